//! Playing a known board by one and two numbers at a time, in time linear in its tiles.
//!
//! As on the chip, the rules skip their sums and test their conclusions against the mines: a sum
//! comes out exactly when its conclusion is true. A step therefore depends only on the tiles that
//! it settles, and stays valid when mines move among the tiles that are still unknown.

use crate::solver::{Clue, Puzzle};
use crate::tiles::{index, offset};
use crate::{Cover, Field, Level, Pos};

#[derive(Clone, Copy, Default)]
struct Cell {
    has_mine: bool,
    /// Whether its number stays out of sight even once it is known to be safe.
    is_hidden: bool,
    /// Its place in [`Deduction::order`].
    rank: usize,
    /// Whether it is in the queue for single numbers, and in the one for pairs.
    is_queued: [bool; 2],
}

const SINGLES: usize = 0;
const PAIRS: usize = 1;

/// A board, and how far logic has got on it.
pub(crate) struct Deduction {
    level: Level,
    cells: Vec<Cell>,
    /// The known tiles in the order in which they were settled, then the unknown ones.
    order: Vec<Pos>,
    known: usize,
    /// How many tiles were known before each step.
    steps: Vec<usize>,
    mines_left: usize,
    /// The open tiles whose neighbours have changed since each rule was tried on them.
    queues: [Vec<Pos>; 2],
    /// Every open tile that has unknown neighbours, among others that no longer have.
    pub border: Vec<Pos>,
}

impl Deduction {
    /// A board with every tile unknown. `mines` are in reading order.
    pub fn new(level: Level, mines: &[bool]) -> Self {
        let cell = |(rank, &has_mine)| Cell {
            has_mine,
            rank,
            ..Cell::default()
        };
        Self {
            level,
            cells: mines.iter().enumerate().map(cell).collect(),
            order: level.positions().collect(),
            known: 0,
            steps: Vec::new(),
            mines_left: mines.iter().filter(|&&mine| mine).count(),
            queues: Default::default(),
            border: Vec::new(),
        }
    }

    /// The same with no mines.
    pub fn empty(level: Level) -> Self {
        Self::new(level, &vec![false; level.tiles()])
    }

    /// What the player of `field` can work out. Only the tiles that are [shown](Self::show) give
    /// their numbers.
    pub fn watching(field: &Field) -> Self {
        let level = field.level();
        let mines: Vec<bool> = level.positions().map(|pos| field.has_mine(pos)).collect();
        let mut deduction = Self::new(level, &mines);
        for pos in level.positions() {
            deduction.cell(pos).is_hidden = true;
            if field.cover(pos) == Cover::Open {
                deduction.show(pos);
            }
        }
        deduction
    }

    /// Notes that the player has uncovered `pos`.
    pub fn show(&mut self, pos: Pos) {
        self.cell(pos).is_hidden = false;
        self.settle(&[pos]);
        self.queue_round(pos);
    }

    /// Whether single numbers, and pairs too if `uses_pairs`, prove all of `tiles` safe.
    pub fn proves_safe(&mut self, tiles: &[Pos], uses_pairs: bool) -> bool {
        self.run(uses_pairs);
        let is_safe = |&tile: &Pos| self.is_known(tile) && !self.has_mine(tile);
        tiles.iter().all(is_safe)
    }

    pub fn has_mine(&self, pos: Pos) -> bool {
        self.cells[index(self.level, pos)].has_mine
    }

    fn is_known(&self, pos: Pos) -> bool {
        self.cells[index(self.level, pos)].rank < self.known
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.level.contains(pos) && {
            let cell = self.cells[index(self.level, pos)];
            cell.rank < self.known && !cell.has_mine && !cell.is_hidden
        }
    }

    pub fn known(&self) -> &[Pos] {
        &self.order[..self.known]
    }

    pub fn unknown(&self) -> &[Pos] {
        &self.order[self.known..]
    }

    pub fn unknown_round(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let near = self.level.neighbours(pos);
        near.filter(|&near| !self.is_known(near))
    }

    /// How many of the unknown tiles are mines.
    pub fn mines_left(&self) -> usize {
        self.mines_left
    }

    /// How many of the unknown tiles are safe.
    pub fn safe_left(&self) -> usize {
        self.unknown().len() - self.mines_left
    }

    /// Lays or removes a mine on an unknown tile.
    pub fn set_mine(&mut self, pos: Pos, has_mine: bool) {
        self.mines_left = self.mines_left + usize::from(has_mine) - usize::from(self.has_mine(pos));
        self.cells[index(self.level, pos)].has_mine = has_mine;
        self.queue_round(pos);
    }

    /// Takes one step, which makes `tiles` known.
    pub fn settle(&mut self, tiles: &[Pos]) {
        self.steps.push(self.known);
        for &pos in tiles {
            if self.is_known(pos) {
                continue;
            }
            let (rank, other) = (self.cell(pos).rank, self.order[self.known]);
            self.order.swap(rank, self.known);
            self.cell(other).rank = rank;
            self.cell(pos).rank = self.known;
            self.known += 1;
            match self.has_mine(pos) {
                true => self.mines_left -= 1,
                false => self.border.push(pos),
            }
            self.queue_round(pos);
        }
    }

    /// Takes back whole steps until at most `known` tiles are known.
    pub fn rewind(&mut self, known: usize) {
        let before = self.known;
        while self.known > known {
            self.known = self.steps.pop().unwrap_or(0);
        }
        for rank in self.known..before {
            let pos = self.order[rank];
            self.mines_left += usize::from(self.has_mine(pos));
            self.queue_round(pos);
        }
        let waiting = self.queues[SINGLES].iter();
        self.border.extend(waiting);
    }

    /// Takes every step that single numbers allow, and pairs too if `uses_pairs`.
    pub fn run(&mut self, uses_pairs: bool) {
        loop {
            if let Some(pos) = self.pop(SINGLES) {
                let tiles: Vec<Pos> = self.unknown_round(pos).collect();
                let mines = tiles.iter().filter(|&&tile| self.has_mine(tile)).count();
                if mines > 0 && mines < tiles.len() {
                    self.push(PAIRS, pos);
                } else if !tiles.is_empty() {
                    self.settle(&tiles);
                }
            } else if uses_pairs && let Some(pos) = self.pop(PAIRS) {
                if let Some(tiles) = self.by_pair(pos) {
                    self.settle(&tiles);
                    self.push(PAIRS, pos);
                }
            } else {
                return;
            }
        }
    }

    /// What a player who has got this far has left to solve.
    pub fn puzzle(&mut self) -> Puzzle {
        let mut border = std::mem::take(&mut self.border);
        border.retain(|&pos| self.is_open(pos) && self.unknown_round(pos).next().is_some());
        border.sort_unstable_by_key(|&pos| index(self.level, pos));
        border.dedup();
        self.border = border;
        let clue = |&at: &Pos| {
            let mines = self
                .unknown_round(at)
                .filter(|&tile| self.has_mine(tile))
                .count();
            let tiles = self.unknown_round(at).collect();
            Clue { at, mines, tiles }
        };
        let tiles = self.level.positions().filter(|&pos| !self.is_known(pos));
        Puzzle {
            level: self.level,
            clues: self.border.iter().map(clue).collect(),
            tiles: tiles.collect(),
            mines: Some(self.mines_left),
        }
    }

    /// The tiles that `first` and some other number settle together: those beside only one of
    /// them, if one's are all mines and the other's all safe.
    fn by_pair(&self, first: Pos) -> Option<Vec<Pos>> {
        self.unknown_round(first).next()?;
        let others = (0..25).map(|n| offset(first, n % 5 - 2, n / 5 - 2));
        others.filter(|&pos| self.is_open(pos)).find_map(|second| {
            let ours = self.unknown_round(first).filter(|pos| !pos.touches(second));
            let theirs = self.unknown_round(second).filter(|pos| !pos.touches(first));
            let tiles = ours.chain(theirs);
            let side = |pos: Pos| self.has_mine(pos) == pos.touches(first);
            let mut found = Vec::new();
            for tile in tiles {
                if found
                    .first()
                    .is_some_and(|&other| side(other) != side(tile))
                {
                    return None;
                }
                found.push(tile);
            }
            (!found.is_empty()).then_some(found)
        })
    }

    fn cell(&mut self, pos: Pos) -> &mut Cell {
        &mut self.cells[index(self.level, pos)]
    }

    fn queue_round(&mut self, pos: Pos) {
        for near in self.level.neighbours(pos).chain([pos]) {
            if self.is_open(near) {
                self.push(SINGLES, near);
            }
        }
    }

    fn push(&mut self, queue: usize, pos: Pos) {
        if !std::mem::replace(&mut self.cell(pos).is_queued[queue], true) {
            self.queues[queue].push(pos);
        }
    }

    /// The next tile in a queue that is still open.
    fn pop(&mut self, queue: usize) -> Option<Pos> {
        loop {
            let pos = self.queues[queue].pop()?;
            self.cell(pos).is_queued[queue] = false;
            if self.is_open(pos) {
                return Some(pos);
            }
        }
    }
}
