//! Helpers for a board's tiles, which are numbered in reading order.

use crate::{Level, Pos};

/// The steps right and down to each neighbour, in reading order.
#[rustfmt::skip]
pub(crate) const NEIGHBOURS: &[(i8, i8)] = &[
    (-1, -1), (0, -1), (1, -1),
    (-1, 0), (1, 0),
    (-1, 1), (0, 1), (1, 1),
];

/// A tile's number, from 0.
pub fn index(level: Level, pos: Pos) -> usize {
    usize::from(pos.y) * usize::from(level.width) + usize::from(pos.x)
}

/// The tile with that number, if the board has so many.
pub fn place_of(level: Level, index: usize) -> Option<Pos> {
    let width = usize::from(level.width);
    (index < level.tiles()).then(|| Pos::new((index % width) as u8, (index / width) as u8))
}

/// The tile so many steps from `pos`. Past the top or left edge it wraps, to outside every board.
#[inline]
pub(crate) fn offset(pos: Pos, right: i8, down: i8) -> Pos {
    Pos {
        x: pos.x.wrapping_add_signed(right),
        y: pos.y.wrapping_add_signed(down),
    }
}

/// The tile so many steps from `pos`, wrapping at the edges.
pub fn stepped(level: Level, pos: Pos, right: i8, down: i8) -> Pos {
    let wrap = |place: u8, step: i8, side: u8| {
        (i16::from(place) + i16::from(step)).rem_euclid(side.into()) as u8
    };
    Pos::new(
        wrap(pos.x, right, level.width),
        wrap(pos.y, down, level.height),
    )
}
