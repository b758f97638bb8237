//! The rules: a field of tiles and the moves that change it.
//!
//! They are the handheld's rules, on a heap: a move costs only as much as the tiles that it changes.

use crate::tiles::index;
use crate::{Cover, Level, Move, Pos, Status, Tile};

/// The tiles that a move changed, each with the cover that it had before.
pub type Changes = Vec<(Pos, Cover)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    has_mine: bool,
    cover: Cover,
    /// The mines round it.
    number: u8,
}

impl Cell {
    const EMPTY: Self = Self {
        has_mine: false,
        cover: Cover::Covered,
        number: 0,
    };
    /// Beyond the edge all is open and empty, so no rule has an edge case.
    const OUTSIDE: Self = Self {
        cover: Cover::Open,
        ..Self::EMPTY
    };
}

/// A board in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    level: Level,
    cells: Vec<Cell>,
    flags: i32,
    open_safe: i32,
    open_mines: i32,
    flags_stop_floods: bool,
}

impl Field {
    /// A covered field with no mines laid yet. `None` if a side is zero or too long.
    pub fn new(level: Level) -> Option<Self> {
        let fits = |side| (1..=Level::MAX_SIDE).contains(&side);
        (fits(level.width) && fits(level.height)).then(|| Self {
            level,
            cells: vec![Cell::EMPTY; level.tiles()],
            flags: 0,
            open_safe: 0,
            open_mines: 0,
            flags_stop_floods: false,
        })
    }

    /// A covered field with the given mines. `None` as for [`new`](Self::new).
    pub fn with_mines(width: u8, height: u8, has_mine: impl Fn(Pos) -> bool) -> Option<Self> {
        let mut field = Self::new(Level::new(width, height, 0))?;
        let level = field.level;
        for pos in level.positions().filter(|&pos| has_mine(pos)) {
            field.level.mines += 1;
            field.cells[index(level, pos)].has_mine = true;
            for near in level.neighbours(pos) {
                field.cells[index(level, near)].number += 1;
            }
        }
        Some(field)
    }

    /// A game at any stage, from each tile's [`has_mine`](Self::has_mine) and
    /// [`cover`](Self::cover). `None` as for [`new`](Self::new).
    pub fn restore(width: u8, height: u8, tile: impl Fn(Pos) -> (bool, Cover)) -> Option<Self> {
        let mut field = Self::with_mines(width, height, |pos| tile(pos).0)?;
        let mut changes = Changes::new();
        for pos in field.level.positions() {
            changes.push((pos, field.set_cover(pos, tile(pos).1)));
        }
        field.flood(&mut changes);
        Some(field)
    }

    /// The same field under the rule of most other programs: a flood leaves flags where they are.
    pub fn with_flags_stopping_floods(mut self) -> Self {
        self.flags_stop_floods = true;
        self
    }

    /// The field's size and number of mines.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Whether the game is won, lost or still on.
    pub fn status(&self) -> Status {
        if self.open_mines > 0 {
            Status::Lost
        } else if self.safe_left() == 0 {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// How many safe tiles are still covered.
    pub fn safe_left(&self) -> usize {
        let known = self.open_safe as usize + usize::from(self.level.mines);
        self.cells.len().saturating_sub(known)
    }

    /// How many flags are set.
    pub fn flags(&self) -> usize {
        self.flags as usize
    }

    /// Mines less flags: negative with too many flags, and zero after a win.
    pub fn mines_left(&self) -> i32 {
        match self.status() {
            Status::Won => 0,
            _ => i32::from(self.level.mines) - self.flags,
        }
    }

    /// Whether a mine lies at `pos`. A hint or a solver must ask [`tile`](Self::tile) instead.
    pub fn has_mine(&self, pos: Pos) -> bool {
        self.cell(pos).has_mine
    }

    /// How many mines lie round `pos`, covered or not. That too is not for a hint or a solver.
    pub fn mines_round(&self, pos: Pos) -> u8 {
        self.cell(pos).number
    }

    /// What the player has done at `pos`.
    pub fn cover(&self, pos: Pos) -> Cover {
        self.cell(pos).cover
    }

    /// What the player sees at `pos`.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        let cell = self.cell(pos);
        match (cell.cover, cell.has_mine, self.status()) {
            (Cover::Open, true, _) => Tile::Blast,
            (Cover::Open, false, _) => Tile::Number(cell.number),
            (Cover::Flagged, false, Status::Lost) => Tile::WrongFlag,
            (Cover::Flagged, ..) | (_, true, Status::Won) => Tile::Flag,
            (_, true, Status::Lost) => Tile::Mine,
            _ => Tile::Covered,
        }
    }

    /// Makes a move, and says whether it changed anything. The mines must be laid before the
    /// first `Uncover`. Off the board, or once the game is over, a move does nothing.
    pub fn play(&mut self, action: Move) -> bool {
        !self.play_with_changes(action).is_empty()
    }

    /// The same, giving what it changed.
    pub fn play_with_changes(&mut self, action: Move) -> Changes {
        let (Move::Uncover(pos) | Move::Flag(pos)) = action;
        let mut changes = Changes::new();
        if self.status() != Status::Playing || !self.level.contains(pos) {
            return changes;
        }
        match (action, self.cover(pos)) {
            (Move::Flag(_), Cover::Covered) => {
                changes.push((pos, self.set_cover(pos, Cover::Flagged)));
            }
            (Move::Flag(_), Cover::Flagged) => {
                changes.push((pos, self.set_cover(pos, Cover::Covered)));
            }
            (Move::Uncover(_), Cover::Covered) => {
                changes.push((pos, self.set_cover(pos, Cover::Open)));
            }
            (Move::Uncover(_), Cover::Open) if self.has_its_flags(pos) => {
                self.uncover_round(pos, false, &mut changes);
            }
            _ => {}
        }
        self.flood(&mut changes);
        changes
    }

    /// Takes back the last move, given what it changed.
    pub fn revert(&mut self, changes: &[(Pos, Cover)]) {
        for &(pos, cover) in changes {
            self.set_cover(pos, cover);
        }
    }

    /// Starts the same board again, with the opening at `start` uncovered.
    pub fn replay(&mut self, start: Pos) {
        self.cover_all();
        self.play(Move::Uncover(start));
    }

    /// Covers every tile and clears every flag.
    pub fn cover_all(&mut self) {
        for cell in &mut self.cells {
            cell.cover = Cover::Covered;
        }
        (self.flags, self.open_safe, self.open_mines) = (0, 0, 0);
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Cell {
        match self.level.contains(pos) {
            true => self.cells[index(self.level, pos)],
            false => Cell::OUTSIDE,
        }
    }

    /// Gives the cover that the tile had.
    fn set_cover(&mut self, pos: Pos, cover: Cover) -> Cover {
        let cell = &mut self.cells[index(self.level, pos)];
        let before = std::mem::replace(&mut cell.cover, cover);
        for (cover, change) in [(before, -1), (cover, 1)] {
            match cover {
                Cover::Covered => {}
                Cover::Flagged => self.flags += change,
                Cover::Open if cell.has_mine => self.open_mines += change,
                Cover::Open => self.open_safe += change,
            }
        }
        before
    }

    fn has_its_flags(&self, pos: Pos) -> bool {
        let near = self.level.neighbours(pos);
        let flags = near.filter(|&near| self.cover(near) == Cover::Flagged);
        flags.count() == usize::from(self.mines_round(pos))
    }

    fn uncover_round(&mut self, pos: Pos, takes_flags: bool, changes: &mut Changes) {
        for near in self.level.neighbours(pos) {
            let cover = self.cover(near);
            if cover == Cover::Covered || takes_flags && cover == Cover::Flagged {
                changes.push((near, self.set_cover(near, Cover::Open)));
            }
        }
    }

    /// Uncovers the tiles round each open zero among `changes`, which serves as the queue.
    fn flood(&mut self, changes: &mut Changes) {
        let mut next = 0;
        while let Some(&(pos, _)) = changes.get(next) {
            if self.tile(pos) == Tile::Number(0) {
                self.uncover_round(pos, !self.flags_stop_floods, changes);
            }
            next += 1;
        }
    }
}
