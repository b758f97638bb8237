//! Raid as a player meets it.

mod keeping;
mod learning;
mod room;

use clap::Parser;
use raid::MAX_TILES;
use raid_keeper::{Keeper, MIN_TILES, Map, Match, Seat};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use terminal::window::testing::Player;
use terminal::window::{Button, Host, Input, Key, Screen, Theme};

use super::screen::MatchScreen;
use super::viewport::Viewport;
use super::{Arguments, open};
use crate::database;

const PICK: &str = "ick a free shore space";
/// Long enough for a landing, the bots and a reveal or a count.
const SCENE_MS: u64 = 6000;
const SETTLING_MS: u64 = 400;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    arguments: Arguments,
}

fn parse(flags: &str) -> Result<Arguments, clap::Error> {
    Flags::try_parse_from(format!("raid {flags}").split_whitespace()).map(|flags| flags.arguments)
}

fn with(flags: &str) -> impl FnOnce(&mut Host) -> Box<dyn Screen> {
    |host| parse(flags).unwrap().first_screen(host).unwrap()
}

fn start_in(theme: Theme, flags: &str) -> Player {
    let mut player = Player::start(theme, with(flags));
    player.wait(SETTLING_MS);
    player
}

fn start(flags: &str) -> Player {
    start_in(Theme::TrueColour, flags)
}

fn is_over(player: &Player) -> bool {
    player.text().contains("R rematch")
}

fn every_map() -> impl Iterator<Item = Map> {
    let random = (MIN_TILES..=MAX_TILES).map(|tiles| Map::random(tiles, tiles as u64).unwrap());
    Map::named().chain(random)
}

#[test]
fn enter_alone_plays_a_whole_match_against_a_bot() {
    let mut player = Player::start(Theme::TrueColour, open);
    insta::assert_snapshot!("set_up", player.text());
    player
        .press(Key::Enter)
        .sees("Blue (you)")
        .sees("Yellow (normal bot)")
        .wait(SETTLING_MS);
    for _ in 0..20 {
        if !is_over(&player) {
            player.sees(PICK).press(Key::Enter).wait(3 * SCENE_MS);
        }
    }
    insta::assert_snapshot!("result", player.text());
    player.type_keys("r").sees("Round 1").sees(PICK);
}

#[test]
fn the_mouse_alone_sets_up_and_plays_a_match() {
    let mut player = Player::start(Theme::TrueColour, open);
    player.click_on("Normal bot").sees("Hard bot");
    player.click_on("Start");
    for _ in 0..100 {
        if player.text().contains("Enter land") {
            let mark = if player.text().matches('○').count() > 1 {
                "○"
            } else {
                "×"
            };
            player.wait(400).click_on(mark).sees("Landed in secret");
        }
        player
            .wait(SETTLING_MS)
            .input(Input::Click(Button::Left, Position::new(1, 1)));
    }
    player.click_on("R rematch").sees("Round 1");
}

#[test]
fn four_players_read_the_whole_account_without_colour() {
    let mut player = start_in(
        Theme::Plain,
        "--island midgard --seats person,easy,easy,easy --seed 4",
    );
    for _ in 0..3 {
        player.press(Key::Down).press(Key::Enter).wait(SCENE_MS);
    }
    insta::assert_snapshot!("four_without_colour", player.text());
}

#[test]
fn a_refused_click_says_why_and_lands_nothing() {
    let mut player = start("--seed 1");
    player.input(Input::Click(Button::Left, Position::new(28, 11)));
    player
        .sees("That space is inland")
        .press(Key::Enter)
        .wait(SCENE_MS);
    player.click_on("B  Blue").sees(PICK);
    player.input(Input::Click(Button::Left, Position::new(16, 3)));
    player.sees("That space is taken").sees("Round 2");
}

#[test]
fn the_screen_is_the_same_for_the_next_person_wherever_the_last_one_went() {
    let screens_after = |tabs: usize| -> [Buffer; 2] {
        let mut player = start("--island vinland --seats person,person");
        player.sees("Blue's turn").press(Key::Enter).wait(400);
        for _ in 0..tabs {
            player.press(Key::Tab);
        }
        player
            .press(Key::Enter)
            .wait(SCENE_MS)
            .sees("Yellow's turn");
        [
            player.window.clone(),
            player.press(Key::Enter).window.clone(),
        ]
    };
    for tabs in [1, 25, 40] {
        assert_eq!(screens_after(tabs), screens_after(0));
    }
}

#[test]
fn quitting_keeps_a_secret_landing_and_a_reveal_under_way() {
    let mut player = start("--seats person,person");
    player.press(Key::Enter).wait(SETTLING_MS);
    player.press(Key::Tab).press(Key::Enter);
    let mut player = player.restart(open);
    player
        .sees("Yellow's turn")
        .press(Key::Enter)
        .wait(400)
        .press(Key::Enter)
        .wait(SCENE_MS);
    let mut player = player.restart(open);
    player
        .sees("Everyone has landed")
        .press(Key::Enter)
        .wait(500);
    let mut player = player.restart(open);
    player
        .sees("That was round 1")
        .sees("Blue captured tile 1,")
        .sees("north-east.");
}

#[test]
fn conceding_asks_first_and_the_next_set_up_remembers_the_match() {
    let mut player = start("--island serpent --seats person,hard");
    player
        .type_keys("c")
        .sees("Concede and")
        .press(Key::Enter)
        .sees(PICK);
    player
        .type_keys("cy")
        .sees("Concede and")
        .wait(SETTLING_MS)
        .type_keys("y")
        .wait(SCENE_MS)
        .sees("Yellow wins. Blue conceded.");
    player
        .restart(open)
        .sees("New match")
        .sees("Serpent")
        .sees("Hard bot");
}

#[test]
fn the_island_grows_with_the_players_until_one_is_chosen() {
    let mut player = Player::start(Theme::TrueColour, open);
    player.press(Key::Down).press(Key::Down);
    player.press(Key::Right).sees("Midgard");
    player.press(Key::Up).press(Key::Left).sees("Serpent");
    player.press(Key::Down).press(Key::Right).sees("Serpent");
}

#[test]
fn among_three_a_bot_plays_on_for_whoever_concedes() {
    let mut player = start("--seats person,person,person");
    player.press(Key::Enter).wait(SETTLING_MS);
    player.type_keys("c").sees("let a bot play on");
    player.wait(SETTLING_MS).type_keys("y");
    player.sees("Blue (normal bot)").sees("Yellow's turn");
}

#[test]
fn a_skip_that_comes_just_too_late_lands_nothing() {
    let mut player = start("--seed 1");
    player.press(Key::Enter);
    for _ in 0..200 {
        if !player.text().contains(PICK) {
            player.wait(50);
        }
    }
    player.sees("Round 2").press(Key::Enter).sees(PICK);
    player.wait(400).press(Key::Enter).sees("Landed in secret");
}

#[test]
fn a_double_press_lands_nothing_for_the_next_person() {
    let mut player = start("--seats person,person");
    player
        .press(Key::Enter)
        .wait(100)
        .press(Key::Enter)
        .sees(PICK);
    player
        .wait(SETTLING_MS)
        .press(Key::Enter)
        .sees("Landed in secret");
}

#[test]
fn the_rules_fit_their_page() {
    let mut player = start("--seed 1");
    insta::assert_snapshot!(
        "how_to_play",
        player.type_keys("?").sees("shelf of matches.").text()
    );
    player.press(Key::Down).sees("How to play");
    player.press(Key::Esc).sees(PICK);
}

#[test]
fn wasd_and_f1_work_in_the_set_up_and_the_match() {
    let mut player = Player::start(Theme::TrueColour, open);
    player.type_keys("sd").sees("Atoll").type_keys("aw ");
    player.type_keys("d").sees("(tile 1, north-east: +3)");
    player.press(Key::F(1)).sees("How to play");
}

#[test]
fn flags_choose_the_island_and_the_seats_in_any_letter_case() {
    for (flags, map) in [
        ("--island FJORDS", Map::by_name("Fjords")),
        ("", Ok(Map::for_seats(4))),
        ("--island 30", Map::random(30, 7)),
        ("--island Random", Map::random(19, 7)),
    ] {
        let arguments = parse(&format!("{flags} --seed 7 --seats Person,EASY,normal,hard"));
        let expected = Match::new(map.unwrap(), &Seat::ALL, 7).ok();
        assert_eq!(arguments.unwrap().game(0).unwrap(), expected);
    }
}

#[test]
fn bad_flags_name_their_cause() {
    for (flags, cause) in [
        ("--island 3", "4 to 62 tiles, not 3"),
        ("--island mordor", "no island called \"mordor\""),
        ("--seats person", "2 to 4 players, not 1"),
        ("--seats easy,easy,easy,easy,easy", "2 to 4 players, not 5"),
        ("--seats person,wily", "easy, normal or hard, not \"wily\""),
    ] {
        let game = parse(flags)
            .map_err(Into::into)
            .and_then(|flags| flags.game(0));
        let error = game.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_space_of_every_island_has_its_own_mark_which_a_click_finds() {
    let areas = [(80, 21), (110, 33), (170, 50)].map(|(w, h)| Rect::new(0, 1, w, h));
    for (number, map) in every_map().enumerate() {
        assert!(
            Viewport::fits(&map, areas[0]),
            "{} tiles",
            map.cells().len()
        );
        let viewport = Viewport::new(&map, areas[number % areas.len()]);
        for space in map.island().spaces() {
            assert_eq!(
                viewport.space_at(viewport.mark(space).unwrap()),
                Some(space)
            );
        }
    }
}

#[test]
fn a_wide_island_scrolls_with_the_cursor_or_shows_whole() {
    let mut player = start("--island vinland --seed 1");
    assert!(!player.sees("▶").text().contains("18"));
    for _ in 0..20 {
        player.press(Key::Right);
    }
    player
        .sees("18")
        .click_on("◀")
        .click_on("◀")
        .click_on("◀")
        .sees("19");
    insta::assert_snapshot!("whole_of_vinland", player.type_keys("z").text());
    player
        .press(Key::Enter)
        .wait(2 * SCENE_MS)
        .sees("Round 2 · Blue 3, Yellow 3");
}

#[test]
fn mashed_keys_clicks_and_resizes_leave_a_match_that_resumes() {
    let letters = " cyrnzvlmx?".chars().map(Key::Char);
    let moves = [
        Key::Left,
        Key::Right,
        Key::Up,
        Key::Down,
        Key::Tab,
        Key::BackTab,
    ];
    let keys: Vec<Key> = letters.chain(moves).chain([Key::Enter; 8]).collect();
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let seats = [Seat::Person, Seat::Person, Seat::ALL[1]];
        let game = Match::new(Map::random(rng.usize(4..=62), seed).unwrap(), &seats, seed);
        let mut player = Player::start(Theme::Indexed, |host| {
            let mut keeper = Keeper::open(&database::store(host));
            keeper.start(game.unwrap());
            Box::new(MatchScreen::new(keeper))
        });
        for _ in 0..400 {
            let at = Position::new(rng.u16(..70), rng.u16(..23));
            match rng.u8(..20) {
                0 => player.resize(rng.u16(78..120), rng.u16(24..40)),
                1..=3 => player.input(Input::Click(Button::Left, at)),
                4..=5 => player.input(Input::Hover(at)),
                6..=8 => player.wait(100),
                _ => player.press(keys[rng.usize(..keys.len())]),
            };
        }
        let mut player = player.restart(open);
        assert!(!player.sees("Raid · ").text().contains("cannot be opened"));
    }
}
