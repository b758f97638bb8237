//! How many clicks a board takes: its 3BV, without flags, and its ZiNi, with flags and chords.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tiles::index;
use crate::{Cover, Field, Level, Move, Pos, Status};

/// The fewest clicks that clear a board without flags, and what they are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreeBv {
    /// One for each opening, and one for each tile of an island.
    pub total: u32,
    /// How many of those are no longer needed.
    pub solved: u32,
    /// Groups of tiles with no mine round them.
    pub openings: u32,
    /// Groups of numbers that no opening uncovers.
    pub islands: u32,
}

impl ThreeBv {
    /// That of a game that has reached `field`.
    pub fn of(field: &Field) -> Self {
        let openings = groups(field.level(), &|pos| is_zero(field, pos));
        let islands = groups(field.level(), &|pos| is_island(field, pos));
        let is_open = |tiles: &[Pos]| tiles.iter().all(|&pos| field.cover(pos) == Cover::Open);
        let clicks = clicks(&openings, &islands);
        Self {
            total: clicks.clone().count() as u32,
            solved: clicks.filter(|tiles| is_open(tiles)).count() as u32,
            openings: openings.len() as u32,
            islands: islands.len() as u32,
        }
    }
}

/// The board's greedy ZiNi: an estimate of the fewest clicks that clear it with flags and chords.
///
/// It chords wherever that saves the most clicks, and otherwise makes the next click of the 3BV.
/// Ties go to the leftmost tile and then the highest, as in other programs.
pub fn zini(field: &Field) -> u32 {
    let (level, mut field) = (field.level(), field.clone());
    field.cover_all();
    let openings = groups(level, &|pos| is_zero(&field, pos));
    let islands = groups(level, &|pos| is_island(&field, pos));
    let mut click_of = vec![None; level.tiles()];
    for (click, tiles) in clicks(&openings, &islands).enumerate() {
        for &pos in tiles {
            click_of[index(level, pos)] = Some(click);
        }
    }
    // The clicks saved by a chord at `pos`, if it costs none.
    let saving = |field: &Field, pos: Pos| {
        let block = level.neighbours(pos).chain([pos]);
        let covered = block.filter(|&near| field.cover(near) == Cover::Covered);
        let (mut gained, mut cost) = (Vec::new(), 1);
        for near in covered {
            cost += usize::from(near == pos || field.has_mine(near));
            let click = click_of[index(level, near)];
            gained.extend(click.filter(|click| !gained.contains(click)));
        }
        let saving = gained.len().checked_sub(cost);
        Some((saving.filter(|_| !field.has_mine(pos))?, Reverse(pos)))
    };
    let chords = level.positions().filter_map(|pos| saving(&field, pos));
    let mut chords: BinaryHeap<_> = chords.collect();
    let mut plain = [openings.concat(), islands.concat()].concat();
    plain.sort_unstable_by_key(|&pos| Reverse(pos));
    let mut count = 0;
    while field.status() == Status::Playing {
        let is_covered = |pos: &Pos| field.cover(*pos) == Cover::Covered;
        let mut moves = Vec::new();
        match chords.pop() {
            // An entry whose saving has changed since has a newer one.
            Some(best @ (_, Reverse(pos))) if saving(&field, pos) == Some(best) => {
                let mines = level.neighbours(pos).filter(|&near| field.has_mine(near));
                moves.extend(Some(pos).filter(is_covered).map(Move::Uncover));
                moves.extend(mines.filter(is_covered).map(Move::Flag));
                moves.push(Move::Uncover(pos));
            }
            Some(_) => {}
            None => moves.extend(plain.pop().filter(is_covered).map(Move::Uncover)),
        }
        for action in moves {
            count += 1;
            for (pos, _) in field.play_with_changes(action) {
                let block = level.neighbours(pos).chain([pos]);
                chords.extend(block.filter_map(|near| saving(&field, near)));
            }
        }
    }
    count
}

fn is_zero(field: &Field, pos: Pos) -> bool {
    !field.has_mine(pos) && field.mines_round(pos) == 0
}

fn is_island(field: &Field, pos: Pos) -> bool {
    let mut block = field.level().neighbours(pos).chain([pos]);
    !field.has_mine(pos) && !block.any(|near| is_zero(field, near))
}

/// The tiles that make up each click of the 3BV.
fn clicks<'a>(
    openings: &'a [Vec<Pos>],
    islands: &'a [Vec<Pos>],
) -> impl Iterator<Item = &'a [Pos]> + Clone {
    let numbers = islands.iter().flat_map(|island| island.chunks(1));
    openings.iter().map(Vec::as_slice).chain(numbers)
}

/// The tiles that `belong`, in groups that are joined in eight directions.
fn groups(level: Level, belong: &dyn Fn(Pos) -> bool) -> Vec<Vec<Pos>> {
    let mut is_free: Vec<bool> = level.positions().map(belong).collect();
    let mut take = |pos: &Pos| std::mem::take(&mut is_free[index(level, *pos)]);
    let mut groups = Vec::new();
    for first in level.positions() {
        let mut group = Vec::from_iter(Some(first).filter(&mut take));
        let mut next = 0;
        while let Some(&pos) = group.get(next) {
            group.extend(level.neighbours(pos).filter(&mut take));
            next += 1;
        }
        groups.extend((next > 0).then_some(group));
    }
    groups
}
