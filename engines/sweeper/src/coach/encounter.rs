//! The patterns that a player met in a game, and how each went.

use std::time::Duration;

use super::explanation::Explanation;
use super::pattern::Pattern;
use super::position::Position;
use super::review::Risk;
use super::reviewer::{Event, Reviewer};
use crate::deduction::Deduction;
use crate::solver;
use crate::{Field, Move, Pos, Status};

/// The most tiles that the solver looks over in one game, summed over the moves that single numbers
/// do not prove. That is every such move on a named level.
const BUDGET: usize = 400_000;

/// How a player dealt with a position that logic could solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// They made a provably safe move.
    Found,
    /// They asked for a hint, or the odds.
    Hinted,
    /// They guessed, and the game went on.
    Guessed,
    /// They uncovered a mine.
    Lost,
}

/// One such position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    /// How many events came before its move.
    pub step: usize,
    /// The tile of its move.
    pub tile: Pos,
    /// What proved the move, or else would have proved the easiest one.
    pub pattern: Pattern,
    /// How it went.
    pub outcome: Outcome,
    /// The time since the uncovering before.
    pub time: Duration,
}

/// One for each click or chord of a game that began as `field` at `clock`, but for the `opening` and
/// the guesses that had to be made.
pub fn encounters(
    field: &Field,
    opening: Option<Pos>,
    mut clock: Duration,
    events: &[(Duration, Event)],
) -> Vec<Encounter> {
    let mut game = Reviewer::new(field.clone(), opening);
    let (mut singles, mut budget, mut is_hinted) = (None, BUDGET, false);
    let mut spend = || {
        budget = budget.saturating_sub(field.level().tiles());
        budget > 0
    };
    let mut found = Vec::new();
    for (step, &(at, event)) in events.iter().enumerate() {
        let mut seen = None;
        if let Event::Play(Move::Uncover(pos)) = event
            && Some(pos) != opening
            && (singles.is_some() || spend())
        {
            let singles = singles.get_or_insert_with(|| Deduction::watching(game.field()));
            let mut tiles = game.aimed_at(pos);
            tiles.retain(|&tile| !singles.proves_safe(&[tile], false));
            seen = match tiles.is_empty() {
                true => Some((Pattern::OneNumber, true)),
                false => spend().then(|| pattern_of(game.field(), &tiles)).flatten(),
            };
        }
        game.apply(event);
        if let (Some((pattern, is_safe)), Some((tile, _))) = (seen, game.last()) {
            let outcome = match game.field().status() {
                Status::Lost => Outcome::Lost,
                _ if !is_safe => Outcome::Guessed,
                _ if is_hinted => Outcome::Hinted,
                _ => Outcome::Found,
            };
            found.push(Encounter {
                step,
                tile,
                pattern,
                outcome,
                time: at.saturating_sub(clock),
            });
        }
        match event {
            Event::Hint => is_hinted = true,
            Event::Play(Move::Flag(_)) => {}
            Event::Play(_) => {
                (clock, is_hinted) = (at, false);
                if let (Some(singles), Some((_, changes))) = (&mut singles, game.last()) {
                    changes.iter().for_each(|&(pos, _)| singles.show(pos));
                }
            }
            Event::Undo | Event::Redo(_) => (clock, singles) = (at, None),
        }
    }
    found
}

/// The pattern that a move at `tiles` used or missed, and whether it was provably safe.
fn pattern_of(field: &Field, tiles: &[Pos]) -> Option<(Pattern, bool)> {
    let position = Position::of(field);
    let puzzle = position.puzzle();
    // With no safe tile there was nothing to find, and weighing the guesses is slow.
    solver::safe_tiles(&puzzle).ok()?.first()?;
    let proving = |tile, is_mine| {
        let proof = solver::prove(&puzzle, tile, is_mine).ok()?;
        Some(Explanation::new(&position, proof).pattern)
    };
    match (position.risk(tiles), tiles) {
        _ if !position.has_a_number() => None,
        (Risk::Safe, _) => Some((proving(tiles[0], false)?, true)),
        (Risk::Mine, &[tile]) => Some((proving(tile, true)?, false)),
        (Risk::Mine | Risk::NeedlessGuess(..), _) => {
            Some((position.advice(tiles[0]).pattern?, false))
        }
        _ => None,
    }
}
