//! Plays the game on simulated tiles, and checks their lights.

use blinks::Colour;
use minesweeper::{COUNT, COVERED, FLAG, Minesweeper};
use play::table::{Air, Gesture, Place, Table};

const TILES: usize = 12;

/// Three rows of four tiles, after a first tap on tile 0. The air loses a fifth of all packets.
fn opened(seed: u64) -> Table<Minesweeper> {
    let mut table = Table::empty(seed);
    table.set_air(Air::lossy(0.2));
    for n in 0..TILES as i32 {
        let (tile, cell) = (table.add(), (n % 4, n / 4));
        table.place(tile, Place { cell, turn: 0 }).unwrap();
    }
    table.advance(2000);
    touch(&mut table, 0, Gesture::Tap);
    table
}

fn touch(table: &mut Table<Minesweeper>, tile: usize, gesture: Gesture) {
    table.gesture(tile, gesture);
    table.advance(gesture.millis() + 2500);
}

fn mines(table: &Table<Minesweeper>) -> Vec<usize> {
    let has_mine = |&tile: &usize| table.state(tile).game().has_mine();
    (0..TILES).filter(has_mine).collect()
}

/// How many of a tile's faces have this colour.
fn faces(table: &Table<Minesweeper>, tile: usize, colour: Colour) -> usize {
    let colours = table.colours(tile);
    colours.iter().filter(|&&it| it == colour).count()
}

/// A game with a mine in it that is not yet won.
fn under_way() -> Table<Minesweeper> {
    let is_open = |table: &Table<_>| {
        mines(table)
            .iter()
            .any(|&it| faces(table, it, COVERED) == 6)
    };
    (0..20).map(opened).find(is_open).unwrap()
}

#[test]
fn the_first_tap_is_safe_and_lights_a_face_for_each_mine_beside_it() {
    for table in (0..8).map(opened) {
        let mines = mines(&table);
        let beside = mines.iter().filter(|mine| [1, 4].contains(mine)).count();
        assert!(!mines.contains(&0));
        assert_eq!(faces(&table, 0, COUNT), beside);
        if beside == 0 {
            assert_eq!(faces(&table, 1, COVERED) + faces(&table, 4, COVERED), 0);
        }
    }
}

#[test]
fn a_flag_guards_a_mine_and_without_it_the_blast_reaches_every_tile() {
    let mut table = under_way();
    let mines = mines(&table);
    touch(&mut table, mines[0], Gesture::DoubleTap);
    touch(&mut table, mines[0], Gesture::Tap);
    assert_eq!(faces(&table, mines[0], FLAG), 3);

    touch(&mut table, mines[0], Gesture::DoubleTap);
    touch(&mut table, mines[0], Gesture::Tap);
    for tile in 0..TILES {
        let [red, green, blue] = table.colours(tile)[0].levels();
        assert_eq!((red == 31, green, blue), (mines.contains(&tile), 0, 0));
    }
}

#[test]
fn uncovering_every_safe_tile_wins_and_a_tap_starts_again() {
    let mut table = under_way();
    let mines = mines(&table);
    for tile in (0..TILES).filter(|tile| !mines.contains(tile)) {
        if faces(&table, tile, COVERED) == 6 {
            assert_eq!(faces(&table, mines[0], FLAG), 0);
            touch(&mut table, tile, Gesture::Tap);
        }
    }
    table.advance(3000);
    assert!(mines.iter().all(|&mine| faces(&table, mine, FLAG) == 6));

    touch(&mut table, 0, Gesture::Tap);
    assert!((0..TILES).all(|tile| faces(&table, tile, COVERED) == 6));
}

#[test]
fn a_long_field_is_not_won_while_its_far_end_is_covered() {
    let mut table: Table<Minesweeper> = Table::empty(1);
    for n in 0..30 {
        let (tile, cell) = (table.add(), (n, 0));
        table.place(tile, Place { cell, turn: 0 }).unwrap();
    }
    table.advance(2000);
    touch(&mut table, 15, Gesture::Tap);
    let (mines, safe): (Vec<_>, Vec<_>) =
        (0..30).partition(|&tile| table.state(tile).game().has_mine());
    for tile in safe {
        if faces(&table, tile, COVERED) == 6 {
            assert_eq!(faces(&table, mines[0], FLAG), 0);
            touch(&mut table, tile, Gesture::Tap);
        }
    }
    table.advance(8000);
    assert!(mines.iter().all(|&mine| faces(&table, mine, FLAG) == 6));
}
