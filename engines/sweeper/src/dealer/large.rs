//! Dealing a large board in one pass, in time linear in its tiles.
//!
//! The dealer plays the board, and where it is stuck it moves a mine between two unknown tiles.
//! That spoils no earlier step (see [`Deduction`]), so nothing is played twice. The safe tiles are
//! kept connected, so none is ever walled in. A seed's board is whatever this finds, so any change
//! here changes every large one.

use super::logic::Logic;
use super::rng::Rng;
use crate::deduction::Deduction;
use crate::solver;
use crate::tiles::offset;
use crate::{Level, Pos};

/// Repairs in a row that settle nothing, before the last steps are taken back.
const PATIENCE: u32 = 40;
/// Failures at one place, before the mines are scattered afresh.
const MOST_REWINDS: u32 = 300;
/// Random tiles that are tried as the other end of a mine's move.
const PARTNER_TRIES: usize = 40;
/// The most unknown tiles for which a deep step is looked for.
const DEEP_ENDING: usize = 64;

pub(super) struct LargeDeal {
    level: Level,
    logic: Logic,
    start: Pos,
    rng: Rng,
    play: Deduction,
}

impl LargeDeal {
    /// Whether each tile is a mine, in reading order.
    pub fn mines(level: Level, logic: Logic, start: Pos, seed: u64) -> Vec<bool> {
        let mut deal = Self {
            level,
            logic,
            start,
            rng: Rng(seed),
            play: Deduction::empty(level),
        };
        deal.scatter();
        while logic != Logic::Luck && !deal.make_solvable() {
            deal.play = Deduction::empty(level);
            deal.scatter();
        }
        let tiles = level.positions();
        tiles.map(|pos| deal.play.has_mine(pos)).collect()
    }

    fn scatter(&mut self) {
        let mut free = Vec::new();
        while self.play.mines_left() < self.level.mines.into() {
            if free.is_empty() {
                let tiles = self.level.positions();
                free.extend(tiles.filter(|&pos| !self.play.has_mine(pos)));
            }
            let pos = free.swap_remove(self.rng.below(free.len() as u32) as usize);
            if !pos.touches(self.start) && (self.logic == Logic::Luck || self.may_change(pos)) {
                self.play.set_mine(pos, true);
            }
        }
    }

    /// False if the last mines jam, as they can on a narrow board.
    fn make_solvable(&mut self) -> bool {
        let opening = self.level.neighbours(self.start).chain([self.start]);
        let opening: Vec<Pos> = opening.collect();
        self.play.settle(&opening);
        let (mut patience, mut rewinds, mut furthest) = (PATIENCE, 0, 0);
        loop {
            let before = self.play.known().len();
            self.play.run(self.logic != Logic::Simple);
            let known = self.play.known().len();
            if known > furthest {
                (furthest, rewinds) = (known, 0);
            }
            if known > before {
                patience = PATIENCE;
            }
            let is_clear = self.play.safe_left() == 0;
            let is_done = match self.logic {
                Logic::Deep => !is_clear && known > before && self.has_deep_ending(),
                _ => is_clear,
            };
            if is_done || rewinds == MOST_REWINDS {
                return is_done;
            } else if is_clear || patience == 0 {
                // Each failure at the same place goes further back.
                rewinds += 1;
                let tiles = 8 + self.rng.below(8 * rewinds) as usize;
                self.play
                    .rewind(known.saturating_sub(tiles).max(opening.len()));
                self.shuffle(tiles / 4);
                patience = PATIENCE;
            } else {
                // In a narrow place more mines would cut the board in two, so only fewer can help.
                self.repair(patience > PATIENCE / 2);
                patience -= 1;
            }
        }
    }

    /// Whether counting arrangements clears the few tiles that pairs have left.
    fn has_deep_ending(&mut self) -> bool {
        if self.play.unknown().len() > DEEP_ENDING {
            return false;
        }
        let known = self.play.known().len();
        while self.play.safe_left() > 0 {
            let safe = solver::readily_safe(&self.play.puzzle());
            if safe.is_empty() {
                self.play.rewind(known);
                self.play.run(true);
                return false;
            }
            self.play.settle(&safe);
            self.play.run(true);
        }
        true
    }

    /// Brings a stuck number one tile nearer to having only mines round it, or none.
    fn repair(&mut self, may_add: bool) {
        let tiles = loop {
            let place = self.rng.below(self.play.border.len() as u32) as usize;
            let number = self.play.border[place];
            let tiles: Vec<Pos> = self.play.unknown_round(number).collect();
            if self.play.is_open(number) && !tiles.is_empty() {
                break tiles;
            }
            self.play.border.swap_remove(place);
        };
        // Mostly go the way that keeps the unknown tiles as dense as the whole board.
        let is_dense = self.play.mines_left() * self.level.tiles()
            > usize::from(self.level.mines) * self.play.unknown().len();
        let adds_mine = may_add && is_dense == (self.rng.below(8) > 0);
        let changeable = |&pos: &Pos| self.play.has_mine(pos) != adds_mine;
        let tiles: Vec<Pos> = tiles.into_iter().filter(changeable).collect();
        let tile = self.rng.pick(&tiles);
        self.swap(tile);
    }

    fn shuffle(&mut self, swaps: usize) {
        for _ in 0..swaps {
            let tile = self.rng.pick(self.play.unknown());
            self.swap(tile);
        }
    }

    /// Makes `tile` change places with a random unknown tile of the other kind, if it can.
    fn swap(&mut self, tile: Pos) {
        if !self.may_change(tile) {
            return;
        }
        let was_mine = self.play.has_mine(tile);
        self.play.set_mine(tile, !was_mine);
        for _ in 0..PARTNER_TRIES {
            let other = self.rng.pick(self.play.unknown());
            if other != tile && self.play.has_mine(other) != was_mine && self.may_change(other) {
                return self.play.set_mine(other, was_mine);
            }
        }
        self.play.set_mine(tile, was_mine);
    }

    /// Whether the safe tiles stay connected if a mine is laid at `pos`, or removed from it.
    fn may_change(&self, pos: Pos) -> bool {
        // The 7x7 tiles round `pos`, a byte to a row.
        const MIDDLE: u64 = 1 << 27;
        let spread = |tiles: u64| {
            let row = tiles << 1 | tiles | tiles >> 1;
            row << 8 | row | row >> 8
        };
        let is_safe = |near: Pos| self.level.contains(near) && !self.play.has_mine(near);
        let places = (0..49).map(|n| (n % 7, n / 7));
        let places = places.filter(|&(x, y)| is_safe(offset(pos, x - 3, y - 3)));
        let safe = places.fold(0, |tiles, (x, y)| tiles | 1 << (8 * y + x)) & !MIDDLE;
        let neighbours = safe & spread(MIDDLE);
        if self.play.has_mine(pos) {
            return neighbours != 0;
        }
        let mut reached = neighbours & neighbours.wrapping_neg();
        while neighbours & !reached != 0 {
            let further = spread(reached) & safe;
            if further == reached {
                return false;
            }
            reached = further;
        }
        true
    }
}
