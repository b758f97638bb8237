//! TinyMinez's screens, as a player meets them.

mod improving;
mod mouse;
mod opening;
mod storing;

use std::fs;

use formats::{game_id, read_board};
use mines_keeper::Keeper;
use ratatui::layout::Position;
use sweeper::{Board, LEVELS, Level, Pos};
use tempfile::TempDir;
use terminal::window::testing::Player;
use terminal::window::{Button, Host, Input, Key, Screen, Theme};

use super::game::Game;
use super::shared::keeper;
use super::{handheld, open};
use crate::home::Home;

/// Long enough for a new screen to settle.
const A_MOMENT: u64 = 300;

fn start(theme: Theme, choose: impl FnOnce(&mut Keeper)) -> Player {
    let mut player = Player::start(theme, |host| {
        let mut keeper = keeper(host);
        choose(&mut keeper);
        Box::new(Game::new(keeper))
    });
    player.wait(A_MOMENT);
    player
}

/// Without colour, so that the text shows every tile.
fn on_level(level: Level) -> Player {
    start(Theme::Plain, |keeper| keeper.start(level, None).unwrap())
}

fn small_board() -> Player {
    let board = read_board(b"......\n......\n...*..\n*....*\n..*...").unwrap();
    start(Theme::Plain, |keeper| keeper.open_board(&board))
}

/// The game that another window would resume.
fn stored_game(player: &Player) -> mines_keeper::Game {
    keeper(&player.other_host()).game().clone()
}

/// Starts a game on Warm-up, and after so many milliseconds, clears it by mouse.
fn win_warm_up(player: &mut Player, milliseconds: u64) -> Board {
    let corner = place_of(player, "■");
    player.wait(A_MOMENT).type_keys(" ").wait(milliseconds);
    let board = stored_game(player).board().unwrap();
    for pos in board
        .level()
        .positions()
        .filter(|&pos| !board.has_mine(pos))
    {
        if stored_game(player).tile(pos) == sweeper::Tile::Covered {
            let (x, y) = (5 * u16::from(pos.x), 2 * u16::from(pos.y));
            player.input(Input::Click(
                Button::Left,
                Position::new(corner.x + x, corner.y + y),
            ));
        }
    }
    board
}

fn place_of(player: &Player, symbol: &str) -> Position {
    let index = player
        .window
        .content
        .iter()
        .position(|cell| cell.symbol() == symbol)
        .unwrap();
    player.window.pos_of(index).into()
}

#[test]
fn the_menus() {
    let mut player = Player::start(Theme::Plain, |_| Box::new(Home::default()));
    insta::assert_snapshot!("home", player.text());
    player
        .press(Key::Enter)
        .sees("the first is always safe")
        .press(Key::Esc);
    insta::assert_snapshot!("levels", without_dates(&player.text()));
    insta::assert_snapshot!("help", player.click_on("how to play").text());
    insta::assert_snapshot!("getting_better", player.press(Key::Tab).text());
    insta::assert_snapshot!("custom", player.press(Key::Esc).click_on("Custom").text());
    player
        .press(Key::Esc)
        .press(Key::Esc)
        .sees("the first is always safe");
    player
        .press(Key::Esc)
        .click_on("Other games")
        .sees("two tiny consoles");
    assert!(!player.click_on("quit").is_running());
}

fn without_dates(text: &str) -> String {
    text.replace(&jiff::ZonedDateTime::now().date().to_string(), "YYYY-MM-DD")
}

#[test]
fn a_hint_a_loss_and_a_replay() {
    let mut player = small_board();
    let opening = player.text();
    player.type_keys("c").sees("when the game ends");
    player.type_keys("h").sees("H more");
    insta::assert_snapshot!("hint", player.type_keys("hh").text());
    player
        .type_keys("f")
        .press(Key::Home)
        .press(Key::PageDown)
        .wait(7100)
        .type_keys("w ");
    insta::assert_snapshot!("loss", player.text());
    assert_eq!(player.wait(A_MOMENT).click_on("replay").text(), opening);
}

#[test]
fn a_win_by_mouse_sets_a_record_that_is_kept() {
    let mut player = on_level(Level::ALL[0]);
    let board = win_warm_up(&mut player, 12_300);
    player.sees(&format!(
        "Cleared in 0:12.3, without flags. 3BV {}, ZiNi {}. A new record!",
        board.three_bv(),
        sweeper::zini(&board.covered())
    ));
    player
        .sees("3BV/s")
        .sees("% efficiency")
        .sees(&game_id(&board));
    player
        .restart(open)
        .sees("Warm-up")
        .sees("Best 0:12.3")
        .sees("Mines left 5");
}

#[test]
fn every_level_fits_the_smallest_window_whole() {
    for &(_, level) in LEVELS {
        let text = on_level(level).text();
        assert_eq!(
            text.matches('■').count(),
            level.positions().count(),
            "{text}"
        );
    }
}

#[test]
fn a_large_board_scrolls_with_the_cursor_and_by_its_arrows() {
    let mut player = on_level(Level::new(64, 40, 255));
    insta::assert_snapshot!("scrolled", player.text());
    player.press(Key::Home).press(Key::PageUp).sees("▼ 25 more");
    assert!(!player.text().contains(['▲', '◂']));
    player
        .click_on("▼")
        .sees("▲ 7 more")
        .click_on("▸")
        .sees("◂");
    let corner = place_of(&player, "■");
    player
        .input(Input::Hover(corner))
        .sees("▲ 7 more")
        .type_keys(" ");
    assert_eq!(stored_game(&player).cursor(), Pos::new(19, 7));
    assert!(!player.resize(140, 50).text().contains(['▲', '▼', '◂', '▸']));
}

#[test]
fn the_far_corner_of_the_largest_board_is_drawn() {
    let mut player = on_level(Level::new(Level::MAX_SIDE, Level::MAX_SIDE, 4000));
    player.press(Key::End).press(Key::PageDown).sees("▲");
    assert!(!player.text().contains(['▼', '▸']));
}

#[test]
fn a_game_resumes_with_its_flags_cursor_and_clock() {
    let mut player = small_board();
    player
        .type_keys("wf")
        .wait(65_000)
        .type_keys("d?")
        .wait(9_000);
    let mut player = player.restart(open);
    player.sees("Mines left 3").sees("Time 1:05").type_keys("f");
    assert_eq!(stored_game(&player).cursor(), Pos::new(1, 4));
}

#[test]
fn the_custom_form_refuses_the_impossible_and_remembers_the_rest() {
    let mut player = Player::start(Theme::Plain, open);
    player
        .press(Key::Esc)
        .click_on("Custom")
        .type_keys("20")
        .press(Key::Down)
        .type_keys("20")
        .press(Key::Down);
    player
        .type_keys("392")
        .sees("391")
        .press(Key::Left)
        .press(Key::Enter)
        .sees("too dense");
    player
        .press(Key::Backspace)
        .press(Key::Enter)
        .sees("Custom · 20x20, 39 mines");
    player.restart(open).sees("20x20, 39 mines");
}

#[test]
fn a_damaged_save_gets_a_message_and_a_new_game() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("mines-game.json"), "{\"kind\":").unwrap();
    let mut player = Player::start_in(folder, Theme::Plain, open);
    player
        .sees("cannot be opened: it is damaged")
        .type_keys(" ")
        .sees("the first is always safe");
}

#[test]
fn a_hidden_board_takes_no_moves_and_no_time() {
    let mut player = small_board();
    let before = player.text();
    player
        .resize(79, 24)
        .sees("too small")
        .type_keys("w ")
        .wait(5_000);
    assert_eq!(player.resize(80, 24).text(), before);
}

#[test]
fn tiles_stay_apart_in_256_colours() {
    let mut player = start(Theme::Indexed, |keeper| {
        keeper.start(Level::ALL[6], None).unwrap()
    });
    let ground = |player: &Player, x: u16| player.window[(x, 3)].bg;
    assert_ne!(ground(&player, 10), ground(&player, 12));
    player.press(Key::Home).press(Key::PageUp).type_keys(" ss");
    assert_ne!(ground(&player, 10), ground(&player, 12));
    assert!(
        ![10, 12]
            .iter()
            .any(|&x| ground(&player, x) == ground(&player, 0))
    );
}

#[test]
fn mashing_keys_and_resizing_breaks_nothing() {
    let mut rng = fastrand::Rng::with_seed(1);
    let named = [
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Enter,
        Key::Esc,
        Key::End,
        Key::PageDown,
        Key::Tab,
    ];
    let mut player = on_level(Level::new(64, 64, 255));
    for _ in 0..3000 {
        if !player.is_running() {
            player = player.restart(open);
        }
        let at = Position::new(rng.u16(..100), rng.u16(..30));
        match rng.u8(..40) {
            0 => player
                .resize(rng.u16(..80), rng.u16(..24))
                .resize(rng.u16(80..200), rng.u16(24..70)),
            1..4 => player.wait(300).input(Input::Hover(at)),
            4..12 => player.input(Input::Click(
                rng.choice([Button::Left, Button::Right, Button::Middle])
                    .unwrap(),
                at,
            )),
            12..26 => player.press(rng.choice(named).unwrap()),
            _ => player.press(Key::Char(
                rng.choice(b"  ffhhnrcm?19uyopvbxy")
                    .copied()
                    .unwrap()
                    .into(),
            )),
        };
        assert!(
            !player.text().contains("cannot be opened"),
            "a save was unreadable"
        );
    }
}

fn handheld(host: &mut Host) -> Box<dyn Screen> {
    handheld::open(host)
}

#[test]
fn the_handheld_plays_by_keys_and_keeps_its_game() {
    let mut player = Player::start(Theme::Plain, handheld);
    player
        .sees("Press fire")
        .type_keys(" ")
        .sees("12 by 8 with 5 mines");
    player
        .type_keys("ddd")
        .sees("with 20 mines")
        .type_keys("  ")
        .sees("empty. 20 mines left");
    let mut search = "dddddddddddds".chars().cycle().take(8 * 13);
    assert!(search.any(|key| player.press(Key::Char(key)).text().contains(": covered")));
    player
        .type_keys("f")
        .sees("flagged. 19 mines left")
        .type_keys("m")
        .sees("Menu: resume");
    let mut player = player.restart(handheld);
    if !player.text().contains("mines left") {
        player.type_keys(" ");
    }
    player.sees("19 mines left").wait(121_000).sees("Asleep");
}

#[test]
fn a_click_on_the_handheld_steers_to_that_tile() {
    let mut player = Player::start(Theme::Plain, handheld);
    player
        .click_on("( fire )")
        .click_on("( fire )")
        .sees("covered. 5 mines left");
    let frame = place_of(&player, "╭");
    let tile = |x: u16, y: u16| Position::new(frame.x + 1 + 4 * x, frame.y + 1 + 2 * y);
    player
        .input(Input::Click(Button::Left, tile(14, 0)))
        .sees("covered");
    player
        .input(Input::Click(Button::Left, tile(1, 7)))
        .sees("Column 2, row 8: empty");
}
