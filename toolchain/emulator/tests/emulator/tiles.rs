//! Tiles' images on the table that also plays their Rust code.

use blinks::Colour;
use emulator::Cause;
use emulator::tile::memory::*;
use emulator::tile::{Activity, Tile};
use image::instruction::{Instruction, Kind::*};
use image::{Board, Image};
use play::table::{Gesture, Place, Table};

use crate::program::{Program, jump};

const SEND: u16 = 0x3810;
const DISPLAY: u16 = 0x3820;

/// A row of tiles whose games have just started.
fn row(image: &Image, tiles: i32) -> Table<Tile> {
    let first = Tile::new(Board::Blink, image).unwrap();
    let mut table = Table::<Tile>::with_start(1, move |serial| first.with_serial(serial));
    for column in 0..tiles {
        let (tile, cell) = (table.add(), (column, 0));
        table.place(tile, Place { cell, turn: 0 }).unwrap();
    }
    table.advance(700);
    table
}

fn call(entry: u16) -> Instruction {
    Call.of(0, 0, entry / 2)
}

fn data(table: &Table<Tile>, tile: usize) -> &[u8] {
    table.state(tile).mcu().data()
}

#[test]
fn a_game_shows_its_colours_at_the_pace_of_the_scan_and_sees_clock_and_button() {
    let program = Program::new().set(&[(COLOURS as u16 + 2, 0x3E), (2, 0)]);
    let program = program.then([call(DISPLAY), Inc.of(2, 0, 0), jump(-4)]);
    let mut table = row(&program.image(), 1);
    let mut colours = [Colour::OFF; 6];
    colours[1] = Colour::RED;
    assert_eq!(table.colours(0), colours);

    let frames = data(&table, 0)[2];
    table.gesture(0, Gesture::TripleTap);
    table.advance(1000);
    let data = data(&table, 0);
    assert_eq!(data[2] - frames, 125);
    assert_eq!((data[BUTTON_FLAGS], data[CLICKS]), (0x25, 3));
    assert!(u16::from_le_bytes([data[MILLIS], data[MILLIS + 1]]).abs_diff(1100) < 45);
}

#[test]
fn a_packet_reaches_the_touching_face() {
    // It sends its serial number's first two bytes on face 0.
    let arguments = [(24, 0), (22, 0xF0), (23, 0), (20, 2)];
    let table = row(
        &Program::new().set(&arguments).then([call(SEND)]).image(),
        2,
    );
    let serial = &data(&table, 0)[0xF0..0xF2];
    let received = [&[1, 0, 3, 0x37], serial].concat();
    assert_eq!(data(&table, 1)[receiver(3)..][..6], received);
    assert_ne!(serial, &data(&table, 1)[0xF0..0xF2]);
}

#[test]
fn the_watchdog_gives_each_tile_its_own_noise() {
    let program = Program::new().set(&[(0x60, 0x40)]);
    let mut table = row(&program.then([call(DISPLAY), jump(-3)]).image(), 2);
    let mut noise = [vec![], vec![]];
    for _ in 0..160 {
        table.advance(1);
        (0..2).for_each(|tile| noise[tile].push(data(&table, tile)[ENTROPY]));
    }
    noise.iter_mut().for_each(Vec::dedup);
    assert!((9..=12).contains(&noise[0].len()) && noise[0] != noise[1]);
}

#[test]
fn only_a_press_ends_the_bios_own_sleep() {
    let program = Program::new().set(&[(STAYED_AWAKE as u16, 1)]);
    let mut table = row(&program.then([call(0x3830)]).image(), 1);
    table.advance(5000);
    assert_eq!(table.state(0).activity(), Activity::ColdSleep);
    table.gesture(0, Gesture::Tap);
    table.advance(100);
    assert_eq!(
        (table.state(0).activity(), data(&table, 0)[STAYED_AWAKE]),
        (Activity::Playing, 0)
    );
}

#[test]
fn a_bad_call_stops_the_tile_until_its_battery_is_pulled() {
    let mut table = row(
        &Program::new().set(&[(24, 6)]).then([call(SEND)]).image(),
        1,
    );
    let fault = table.state(0).fault().unwrap();
    assert_eq!(fault.cause, Cause::BadBiosCall("to send on a face above 5"));
    assert_eq!(
        (fault.address, table.colours(0)),
        (SEND.into(), [Colour::RED; 6])
    );
    table.pull_battery(0);
    assert_eq!(table.state(0).fault(), None);
}

#[test]
fn a_game_that_loops_for_ever_is_told_from_one_that_plays() {
    let message = |back| {
        let program = Program::new().then([call(DISPLAY), jump(back)]);
        row(&program.image(), 1).state(0).stop_message(0)
    };
    assert_eq!(message(-3), None);
    let stuck = message(-1).unwrap();
    assert!(stuck.starts_with("tile 1: the program loops for ever"));
}
