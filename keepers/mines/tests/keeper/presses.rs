//! Which presses count.

use std::time::Duration;

use mines_keeper::{Effect, Eligibility, Intent};
use store::press::Press;
use sweeper::{Level, Pos, Status, Tile};

use crate::window::{EASY, MIDDLE, SMALL_MINE, Window};

#[test]
fn a_press_just_after_a_dialog_costs_nothing() {
    let mut window = Window::opened();
    let flag = window.covered(true)[1];
    window.does(Intent::Flag(flag));
    let (before, mine) = (window.game().clone(), window.covered(true)[0]);
    let stray = Press::new(Duration::from_millis(60), Duration::from_millis(200));
    let moves = [Intent::Uncover, Intent::Chord, Intent::FlagOrChord].map(|intent| intent(mine));
    let others = [
        Intent::Undo,
        Intent::Hint,
        Intent::Odds,
        Intent::Disclose,
        Intent::New,
        Intent::Replay,
    ];
    for intent in moves.into_iter().chain(others) {
        window.act(intent, stray);
        assert_eq!(*window.game(), before, "{intent:?}");
    }
}

#[test]
fn the_second_half_of_a_double_press_does_not_hide_a_result() {
    let mut window = Window::opened();
    window.lose();
    for intent in [Intent::Replay, Intent::Undo] {
        window.presses_at_once(intent);
        assert_eq!(window.game().status(), Status::Lost, "{intent:?}");
    }
}

#[test]
fn ten_quick_restarts_are_all_obeyed_and_leave_one_game() {
    let mut window = Window::opened();
    window.lose();
    for _ in 0..10 {
        window.presses_at_once(Intent::New);
        assert!(window.game().is_fresh());
        assert_eq!(
            window.presses_at_once(Intent::Click(MIDDLE)),
            Effect::Uncovered(0)
        );
    }
    assert_eq!((window.cards().len(), window.lines().len()), (1, 1));
}

#[test]
fn a_flag_before_the_first_move_stays_and_guards_its_tile() {
    let mut window = Window::new();
    assert_eq!(window.does(Intent::Flag(MIDDLE)), Effect::Flagged);
    assert_eq!(window.does(Intent::Click(MIDDLE)), Effect::Nothing);
    assert!(window.game().is_fresh() && !window.game().can_undo());
    window.does(Intent::Flag(MIDDLE));
    let tiles = Vec::from_iter(EASY.positions().filter(|&pos| pos != MIDDLE));
    tiles
        .iter()
        .for_each(|&pos| _ = window.does(Intent::Flag(pos)));
    window.does(Intent::Click(MIDDLE));
    let game = window.another().game().clone();
    let mut mines = tiles
        .into_iter()
        .filter(|&pos| window.board().has_mine(pos));
    assert!(mines.all(|pos| game.tile(pos) == Tile::Flag));
}

#[test]
fn a_flag_before_the_first_move_is_stored_and_leaves_no_game_on_the_shelf() {
    let mut window = Window::new();
    window.does(Intent::Flag(MIDDLE));
    let mut later = window.another();
    assert!(later.game().is_fresh() && later.cards().is_empty());
    assert_eq!(later.game().tile(MIDDLE), Tile::Flag);
    later.does(Intent::Flag(MIDDLE));
    assert_eq!(later.another().game().tile(MIDDLE), Tile::Covered);
    later.does(Intent::Click(MIDDLE));
    assert_eq!(later.another().cards().len(), 1);
}

#[test]
fn a_left_click_on_a_number_chords_unless_that_is_turned_off() {
    let mut window = Window::on_small_board();
    window.does(Intent::Flag(SMALL_MINE));
    window.set_click_chords(false);
    assert_eq!(window.does(Intent::Click(Pos::new(3, 0))), Effect::Nothing);
    window.set_click_chords(true);
    assert_eq!(
        window.does(Intent::Click(Pos::new(3, 0))),
        Effect::Uncovered(1)
    );
}

#[test]
fn a_window_comes_back_to_what_it_showed() {
    let mut one = Window::opened();
    let mut other = one.another();
    let steps: [fn(&mut Window); 4] = [
        |_| {},
        |window| _ = window.does(Intent::Replay),
        |window| window.lose(),
        |window| window.start(Level::ALL[6], None).unwrap(),
    ];
    for step in steps {
        step(&mut one);
        one.save();
        other.start(EASY, None).unwrap();
        other.does(Intent::Click(MIDDLE));
        let mut reloaded = one.another();
        reloaded.return_to(&one.bookmark());
        assert_eq!(reloaded.scene(), one.scene());
    }
}

#[test]
fn a_link_to_a_board_with_no_mines_is_refused() {
    let mut window = Window::new();
    window.open_link("4x4:0,0,u0000");
    window.assert_says("no mines");
    assert!(window.game().is_fresh());
}

#[test]
fn fast_play_is_never_slowed() {
    let mut window = Window::opened();
    window.win(0);
    assert_eq!(
        (window.game().elapsed(), window.game().eligibility()),
        (Duration::ZERO, Eligibility::Fair)
    );
}

#[test]
fn a_held_key_acts_on_one_screen_only() {
    let mut window = Window::opened();
    let board = window.board();
    window.does(Intent::Replay);
    for held in (500..3000).step_by(100) {
        window.wait(if held == 500 { 500 } else { 100 });
        window.act(
            Intent::New,
            Press::new(Duration::from_millis(held), Duration::MAX),
        );
    }
    assert_eq!(window.board(), board);
}

#[test]
fn a_chord_uncovers_only_round_a_number_and_a_flag_never_does() {
    let mut window = Window::on_small_board();
    let (number, beside) = (Pos::new(3, 0), Pos::new(4, 1));
    assert_eq!(window.does(Intent::Chord(SMALL_MINE)), Effect::Nothing);
    assert_eq!(
        window.does(Intent::FlagOrChord(SMALL_MINE)),
        Effect::Flagged
    );
    assert_eq!(window.does(Intent::Flag(number)), Effect::Nothing);
    assert_eq!(window.game().tile(beside), Tile::Covered);
    assert_eq!(window.does(Intent::Chord(number)), Effect::Uncovered(1));
    assert_eq!(window.game().tile(beside), Tile::Number(1));

    let mut fresh = Window::new();
    assert_eq!(fresh.does(Intent::Chord(MIDDLE)), Effect::Nothing);
    assert!(fresh.game().is_fresh());
}
