//! A value for each tile, with quick access to the tiles nearby.

use crate::tiles::{NEIGHBOURS, offset};
use crate::{Level, Pos};

/// Default values this far beyond each edge, so that looking near a tile has no edge case.
const MARGIN: usize = 2;

/// Columns to the right and rows down, each from -2 to 2.
pub(super) type Offset = (i8, i8);

#[derive(Clone)]
pub(super) struct TileMap<T> {
    stride: usize,
    values: Vec<T>,
}

impl<T: Copy + Default> TileMap<T> {
    pub fn new(level: Level) -> Self {
        let stride = usize::from(level.width) + 2 * MARGIN;
        let rows = usize::from(level.height) + 2 * MARGIN;
        Self {
            stride,
            values: vec![T::default(); stride * rows],
        }
    }

    /// The tile at an offset from `pos`, and its value. Off the board the value is the default,
    /// and the position means nothing.
    #[inline]
    pub fn near(&self, pos: Pos, (right, down): Offset) -> (Pos, T) {
        let step = isize::from(down) * self.stride as isize + isize::from(right);
        let near = offset(pos, right, down);
        (
            near,
            self.values[self.index_of(pos).wrapping_add_signed(step)],
        )
    }

    /// The same for all eight neighbours, in reading order.
    #[inline]
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = (Pos, T)> + Clone {
        NEIGHBOURS.iter().map(move |&step| self.near(pos, step))
    }

    /// The values of the 5x5 tiles centred on `pos`.
    pub fn within_two(&self, pos: Pos) -> impl Iterator<Item = T> {
        let corner = self.index_of(pos) - MARGIN * (self.stride + 1);
        (0..5)
            .flat_map(move |row| &self.values[corner + row * self.stride..][..5])
            .copied()
    }
}

impl<T> TileMap<T> {
    #[inline]
    fn index_of(&self, pos: Pos) -> usize {
        (usize::from(pos.y) + MARGIN) * self.stride + usize::from(pos.x) + MARGIN
    }
}

impl<T> std::ops::Index<Pos> for TileMap<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.values[self.index_of(pos)]
    }
}

impl<T> std::ops::IndexMut<Pos> for TileMap<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.index_of(pos);
        &mut self.values[index]
    }
}
