//! A field as it is stored: a letter for each tile, in reading order.

use sweeper::tiles::index;
use sweeper::{Cover, Field, Level, Pos};

/// The letter for each tile: whether it has a mine, and what the player has done to it.
const LETTERS: [(char, (bool, Cover)); 6] = [
    ('.', (false, Cover::Covered)),
    ('*', (true, Cover::Covered)),
    ('f', (false, Cover::Flagged)),
    ('F', (true, Cover::Flagged)),
    ('o', (false, Cover::Open)),
    ('X', (true, Cover::Open)),
];

pub(super) fn to_letters(field: &Field) -> String {
    let letter = |pos: Pos| {
        let tile = (field.has_mine(pos), field.cover(pos));
        Some(LETTERS.iter().find(|(_, meaning)| *meaning == tile)?.0)
    };
    field.level().positions().filter_map(letter).collect()
}

pub(super) fn from_letters(letters: &str, level: Level) -> Option<Field> {
    let meaning = |letter: char| Some(LETTERS.iter().find(|(known, _)| *known == letter)?.1);
    let tiles: Vec<(bool, Cover)> = letters.chars().map(meaning).collect::<Option<_>>()?;
    if tiles.len() != level.tiles() {
        return None;
    }
    Field::restore(level.width, level.height, |pos| tiles[index(level, pos)])
        .filter(|field| field.level() == level)
}

/// The flags of a field that has no mines yet.
pub(super) fn flags(letters: &str, level: Level) -> impl Iterator<Item = Pos> {
    let tiles = level.positions().zip(letters.chars());
    tiles.filter_map(|(pos, letter)| (letter == 'f').then_some(pos))
}
