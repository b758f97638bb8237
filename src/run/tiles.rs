//! A table of emulated Blinks.

use anyhow::Result;
use emulator::tile::Tile;
use image::{Board, Image};
use play::table::{Place, Table};
use terminal::tiles::{View, cells};

use super::load::Loaded;

fn empty_table(board: Board, image: &Image, seed: u64) -> Result<Table<Tile>> {
    let first = Tile::new(board, image)?;
    Ok(Table::with_start(seed, move |serial| {
        first.with_serial(serial)
    }))
}

/// `count` joined tiles. The first lies in the middle.
pub fn table(board: Board, image: &Image, count: usize, seed: u64) -> Result<Table<Tile>> {
    let mut table = empty_table(board, image, seed)?;
    for cell in cells().into_iter().take(count) {
        let tile = table.add();
        table.place(tile, Place { cell, turn: 0 })?;
    }
    Ok(table)
}

pub fn view(game: &Loaded, count: usize, seed: u64) -> Result<View<Tile>> {
    let table = empty_table(game.board, &game.image, seed)?;
    let mut told = None;
    let title = format!("{} · {}", game.name, game.board);
    let news = move |table: &mut Table<Tile>| {
        let fault = first_fault(table);
        let is_new = std::mem::replace(&mut told, fault.clone()) != fault;
        let line = fault.filter(|_| is_new).map(|fault| fault + "\n");
        take_log(table) + &line.unwrap_or_default()
    };
    Ok(View::new(table, count, title, "", Box::new(news)))
}

/// The first tile that has stopped, and why.
pub fn first_fault(table: &Table<Tile>) -> Option<String> {
    (0..table.tiles()).find_map(|tile| table.state(tile).stop_message(tile))
}

/// Every tile's log, as whole lines that name their tile.
pub fn take_log(table: &mut Table<Tile>) -> String {
    let lines = (0..table.tiles()).map(|tile| table.state_mut(tile).take_lines(tile));
    lines.collect()
}
