//! The keeper of the loose tiles: what it stores, and what it says.

use blinks::FACES;
use fastrand::Rng;
use play::table::Gesture;
use raid::Player;
use raid_keeper::geometry::{Point, centre};
use raid_keeper::table_keeper::{Aim, Signal, TableKeeper};
use store::{Memory, Storage, Store};

use crate::table_window::{BLUE, EAST, HOMES, KEY, WEST, Window, YELLOW};

#[test]
fn a_landing_is_in_store_from_the_moment_that_it_is_confirmed() {
    let mut window = Window::set_up();
    window.drag(BLUE, WEST);
    window.until("Blue has landed");
    assert_eq!(window.table.advice().signal, Some(Signal::Landing));

    let mut window = window.reloaded();
    assert!(window.says("Blue has landed"));
    window.reveal();
    assert_eq!(window.spaces(Player::Blue), 3);
    // The longship that came back against the shore has not landed again.
    assert!(window.says("Land again"), "{:?}", window.table.advice());
}

#[test]
fn a_landing_stays_when_land_is_moved_against_its_space() {
    let mut window = Window::set_up();
    window.land(BLUE, WEST);
    window.drag(4, WEST);
    let mut window = window.reloaded();
    window.reveal();
    assert_eq!(window.spaces(Player::Blue), 4);
}

#[test]
fn saving_goes_on_after_a_tile_is_held_and_then_dragged() {
    let mut window = Window::set_up();
    window.table.press(2);
    window.pass(1500);
    window.drag(2, (1, -2));
    window.land(BLUE, WEST);
    let window = window.reloaded();
    assert_eq!(window.table.places()[2].cell, (1, -2));
    assert!(window.says("Drag the Yellow longship"));
}

#[test]
fn a_reload_at_any_moment_of_a_reveal_gives_the_whole_round_or_none_of_it() {
    let mut window = Window::set_up();
    window.table.set_loss(30);
    window.land(BLUE, WEST);
    window.land(YELLOW, EAST);
    window.table.gesture(3, Gesture::DoubleTap);
    for _ in 0..120 {
        window.pass(40);
        let reloaded = window.reloaded();
        let scores = [Player::Blue, Player::Yellow].map(|player| reloaded.spaces(player));
        let is_before = scores == [0, 0] && reloaded.says("Double tap any");
        assert!(scores == [3, 3] || is_before && !window.says("revealed"));
    }
}

#[test]
fn a_window_that_only_looks_on_writes_nothing_and_follows() {
    let memory = Memory::default();
    let mut fresh = Window::open(&memory);
    fresh.pass(3000);
    assert_eq!(fresh.stored(), None);

    let mut first = Window::set_up();
    first.drag(BLUE, WEST);
    first.until("has landed");
    let (before, mut second) = (first.stored(), first.reloaded());
    second.pass(5000);
    assert_eq!(second.stored(), before);
    assert!(!first.table.follow());

    first.drag(BLUE, HOMES[0]);
    assert!(second.table.follow() && second.says("Drag the Yellow longship"));
    second.land(YELLOW, EAST);
    assert!(first.table.follow() && first.says("Double tap any"));
    first.pass(3000);
    assert!(!second.table.follow());
}

#[test]
fn a_longship_that_cannot_land_is_told_how_to() {
    let mut tapped = Window::set_up();
    tapped.drag(YELLOW, EAST);
    tapped.until("Yellow has landed");
    tapped.tap(YELLOW, Gesture::Tap);

    let mut slept = Window::set_up();
    slept.land(BLUE, WEST);
    slept.drag(YELLOW, EAST);
    slept.until("Yellow has landed");
    slept.reveal();
    slept.table.press(0);
    slept.pass(6500);
    slept.table.release(0);
    slept.pass(2000);
    slept.until("Tap a dark tile");
    slept.tap(0, Gesture::Tap);

    for mut window in [tapped, slept] {
        window.until("longship away first");
        // Straight to another shore is too quick.
        window.drag(YELLOW, (1, -2));
        window.pass(2000);
        assert!(window.says("Red sides"));
        window.drag(YELLOW, HOMES[1]);
        window.until("Wait for its sides");
        window.pass(1800);
        window.land(YELLOW, (1, -2));
    }
}

#[test]
fn a_longship_that_stayed_at_a_contested_space_is_told_to_dock_again() {
    let mut window = Window::set_up();
    window.land(YELLOW, WEST);
    window.pass(2000);
    window.drag(BLUE, WEST);
    window.until("Blue has landed");
    window.reveal();
    assert!(window.says("Pull the Blue longship away first"));
}

#[test]
fn an_answer_stays_until_its_longship_is_pulled_away() {
    let mut window = Window::set_up();
    for (at, answer) in [(WEST, "still points at"), (EAST, "already landed")] {
        window.drag(BLUE, at);
        window.until(answer);
        window.pass(10_000);
        assert!(window.says(answer) && window.table.advice().tile == Some(BLUE));
        window.drag(BLUE, HOMES[0]);
        assert!(window.says("Drag the Yellow longship"));
    }
}

#[test]
fn a_tie_has_its_score_and_a_double_tap_plays_on() {
    let mut window = Window::set_up();
    window.land(BLUE, WEST);
    window.land(YELLOW, EAST);
    window.reveal();
    window.land(BLUE, (1, -2));
    window.tap(0, Gesture::TripleTap);
    window.until("Blue and Yellow tie with 3 spaces each!");
    let mut window = window.reloaded();
    assert!(window.says("Blue and Yellow tie with 3 spaces each!"));
    window.reveal();
    assert!(window.spaces(Player::Blue) > window.spaces(Player::Yellow));
}

#[test]
fn one_person_plays_a_bot_until_the_shore_is_taken() {
    let mut window = Window::set_up();
    window.tap(YELLOW, Gesture::TripleTap);
    window.until("Drag the Yellow bot's longship");
    window.drag(YELLOW, EAST);
    window.until("Yellow is a bot");
    window.drag(YELLOW, HOMES[1]);
    window.land(BLUE, WEST);
    window.until("The bots choose");
    for _ in 0..12 {
        window = window.reloaded();
        window.reveal();
    }
    let advice = window.table.advice();
    assert!(window.says("The shore is taken"), "{advice:?}");
    let spaces = [Player::Blue, Player::Yellow].map(|player| window.spaces(player));
    assert!(spaces[1] > spaces[0], "{spaces:?}");
    let is_full = spaces[0] + spaces[1] == 7 * FACES;
    assert_eq!(window.says("Every space has an owner"), is_full);
}

#[test]
fn every_version_opens() {
    let first = Window::on(include_str!("../fixtures/raid-table-v1.json"));
    assert!(first.says("Yellow has landed"));
    let text = include_str!("../fixtures/raid-table-v2.json");
    let second = Window::on(text);
    assert!(second.says("The bots choose"));
    for window in [&first, &second] {
        assert_eq!((window.spaces(Player::Blue), window.table.loss()), (3, 10));
    }
    let label = second.table.labels().last();
    assert_eq!(label.unwrap(), "Tile 9: Yellow bot's longship, alone");
    let text = include_str!("../fixtures/raid-table-v3.json");
    let mut third = Window::on(text);
    assert!(third.says("Drag the Yellow longship"));
    third.table.set_loss(15);
    assert_eq!(third.stored().unwrap(), text.replace(":10}", ":15}"));
}

#[test]
fn an_impossible_table_is_set_aside() {
    let text = include_str!("../fixtures/raid-table-v2.json");
    for (good, bad) in [
        ("[[0,0]]", "[[0,6]]"),
        ("[[0,0]]", "[[4,0]]"),
        ("[0,3]", "[0,0]"),
        ("[0,3]", "[0,2147483647]"),
        ("\"turn\":3", "\"turn\":6"),
    ] {
        let memory = Memory::default();
        memory.write(KEY, &text.replace(good, bad)).unwrap();
        let store = Store::new(memory, 1);
        assert!(
            TableKeeper::open(store.clone())
                .advice()
                .prompt
                .contains("loose")
        );
        assert!(store.next_warning().is_some(), "{bad}");
    }
}

#[test]
fn whatever_a_hand_does_a_reload_shows_the_table_as_it_comes_to_rest() {
    use Gesture::{DoubleTap, Tap, TripleTap};
    for seed in 0..6 {
        let (mut rng, mut window) = (Rng::with_seed(seed), Window::set_up());
        for _ in 0..40 {
            let (tile, ship) = (rng.usize(..10), rng.usize(BLUE..=YELLOW));
            match rng.u8(..8) {
                0..4 => window.drag(ship, (rng.i32(-3..=3), rng.i32(-3..=3))),
                4 => window.table.rotate(tile, 1),
                _ => window.tap(tile, [Tap, DoubleTap, TripleTap][rng.usize(..3)]),
            }
            window.pass(rng.u32(..2500));
        }
        window.pass(10_000);
        let seen = |window: &Window| {
            let marks = window.table.faces().take(BLUE).flatten();
            let marks: Vec<_> = marks.map(|(_, mark)| mark).collect();
            let labels: Vec<_> = window.table.labels().collect();
            (marks, labels, window.table.places().to_vec())
        };
        assert_eq!(seen(&window.reloaded()), seen(&window), "seed {seed}");
    }
}

#[test]
fn a_resting_finger_is_warned_and_can_slide_off() {
    let mut window = Window::set_up();
    window.land(BLUE, WEST);
    let before = window.stored();
    window.table.press(0);
    window.pass(1500);
    assert!(window.says("starts a new game"));
    window.table.lift(0);
    window.table.put_back(0);
    window.pass(3000);
    assert!(!window.says("starts a new game") && window.stored() == before);
}

#[test]
fn a_stray_tap_on_the_only_persons_longship_is_led_back_to_their_colour() {
    let mut window = Window::set_up();
    window.tap(YELLOW, Gesture::TripleTap);
    window.until("bot's longship to any shore");
    window.drag(YELLOW, EAST);
    window.until("is a bot");
    window.drag(YELLOW, HOMES[1]);
    window.land(BLUE, WEST);
    window.pass(2000);
    window.reveal();
    for _ in 0..2 {
        window.tap(BLUE, Gesture::Tap);
    }
    window.until("until it is Blue again");
    for _ in 0..2 {
        window.tap(BLUE, Gesture::Tap);
    }
    window.until("Land again");
}

#[test]
fn a_player_whose_landing_was_dragged_away_cannot_land_again_after_a_reload() {
    let mut window = Window::set_up();
    window.land(BLUE, WEST);
    let landed_on = window.table.places().iter().position(|p| p.cell == (-1, 0));
    window.drag(landed_on.unwrap(), (-5, 0));
    let mut window = window.reloaded();
    window.drag(BLUE, EAST);
    window.until("already landed");
}

#[test]
fn landings_in_two_windows_are_both_kept_once_a_full_storage_has_room() {
    let mut first = Window::set_up();
    let mut second = first.reloaded();
    first.memory.set_full(true);
    first.land(BLUE, WEST);
    second.land(YELLOW, EAST);
    first.memory.set_full(false);
    first.store.retry();
    second.table.follow();
    second.store.retry();
    first.table.follow();
    second.table.follow();
    for window in [first.reloaded(), first, second] {
        assert!(window.says("Double tap any"), "{:?}", window.table.advice());
    }
}

#[test]
fn a_carried_longship_turns_to_each_space_of_a_notch() {
    let mut window = Window::set_up();
    let (hand, reach) = (centre((1, -2)), Point { x: 9.0, y: 9.0 });
    let aim = Aim { hand, reach };
    window.table.lift(BLUE);
    let turns = [1, 1, -1, -1].map(|sixths| {
        window.table.rotate_held(BLUE, sixths, aim);
        window.table.preview(BLUE, aim).unwrap().turn
    });
    assert!(turns == [1, 2, 1, 2] || turns == [2, 1, 2, 1], "{turns:?}");
}
