//! A table of emulated Blinks, which all run one image.

use emulator::tile::Tile;
use play::table::{Gesture, Place};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Table {
    table: play::table::Table<Tile>,
}

#[wasm_bindgen]
impl Table {
    /// With no tiles.
    #[wasm_bindgen(constructor)]
    pub fn new(flag: &str, hex: &str, seed: u32) -> Result<Self, JsError> {
        let (board, image) = crate::parse(flag, hex)?;
        let first = Tile::new(board, &image)?;
        let start = move |serial: &[u8]| first.with_serial(serial);
        let table = play::table::Table::with_start(seed.into(), start);
        Ok(Self { table })
    }

    pub fn add(&mut self) -> usize {
        self.table.add()
    }

    #[wasm_bindgen(js_name = removeLast)]
    pub fn remove_last(&mut self) {
        self.table.remove_last();
    }

    pub fn place(&mut self, tile: usize, q: i32, r: i32, turn: u8) -> Result<(), JsError> {
        Ok(self.table.place(tile, Place { cell: (q, r), turn })?)
    }

    /// Takes a tile into the hand. A press on it counts as nothing.
    pub fn lift(&mut self, tile: usize) {
        self.table.let_go(tile);
        self.table.lift(tile);
    }

    pub fn press(&mut self, tile: usize) {
        self.table.press(tile);
    }

    pub fn release(&mut self, tile: usize) {
        self.table.release(tile);
    }

    /// Taps one to three times, or makes a long press for any other number.
    pub fn gesture(&mut self, tile: usize, taps: u8) {
        let gesture = match taps {
            1 => Gesture::Tap,
            2 => Gesture::DoubleTap,
            3 => Gesture::TripleTap,
            _ => Gesture::LongPress,
        };
        self.table.gesture(tile, gesture);
    }

    #[wasm_bindgen(js_name = longPressMs)]
    pub fn long_press_ms() -> u32 {
        blinks::Button::LONG_PRESS_MILLIS.into()
    }

    /// Lets time pass. Throws if a tile's game has stopped.
    pub fn advance(&mut self, millis: u32) -> Result<(), JsError> {
        self.table.advance(millis);
        let fault = |tile| self.table.state(tile).stop_message(tile);
        match (0..self.table.tiles()).find_map(fault) {
            Some(message) => Err(JsError::new(&message)),
            None => Ok(()),
        }
    }

    /// Takes every battery out and puts it back.
    pub fn reset(&mut self) {
        (0..self.table.tiles()).for_each(|tile| self.table.pull_battery(tile));
    }

    /// For each tile, red, green and blue for each face, and then six zeros: it has no marks.
    pub fn faces(&self) -> Vec<u8> {
        let lights = |tile| self.table.colours(tile).into_iter().flat_map(|it| it.rgb());
        (0..self.table.tiles())
            .flat_map(|tile| lights(tile).chain([0; blinks::FACES]))
            .collect()
    }

    /// Whole lines, each after its tile's number.
    #[wasm_bindgen(js_name = takeLog)]
    pub fn take_log(&mut self) -> String {
        let tiles = 0..self.table.tiles();
        let lines = tiles.map(|tile| self.table.state_mut(tile).take_lines(tile));
        lines.collect()
    }
}
