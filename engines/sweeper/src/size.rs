//! The size of a board. Unlike `mines::Level`, it can have over 255 mines.

use crate::Pos;
use crate::tiles::{NEIGHBOURS, offset};

/// A board's size and how many mines it hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    /// Tiles in a row.
    pub width: u8,
    /// Tiles in a column.
    pub height: u8,
    /// Mines on the board.
    pub mines: u16,
}

impl Level {
    /// The longest side of any board.
    pub const MAX_SIDE: u8 = 200;

    /// The levels that the handhelds have too, easiest first.
    pub const ALL: [Self; 7] = {
        let (mut all, mut place) = ([Self::new(0, 0, 0); 7], 0);
        while place < all.len() {
            let level = mines::Level::ALL[place];
            all[place] = Self::new(level.width, level.height, level.mines as u16);
            place += 1;
        }
        all
    };

    /// A level of any size. [`custom_level`](crate::custom_level) checks one.
    pub const fn new(width: u8, height: u8, mines: u16) -> Self {
        Self {
            width,
            height,
            mines,
        }
    }

    /// How many tiles it has.
    pub const fn tiles(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether `pos` is on the board.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// Every tile, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos { x, y }))
    }

    /// The up to eight tiles round `pos`, in reading order.
    #[inline]
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> {
        let near = NEIGHBOURS.iter().map(move |&(x, y)| offset(pos, x, y));
        near.filter(move |&near| self.contains(near))
    }
}
