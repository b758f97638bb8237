//! Judging every move of a game, in time linear in its tiles.

use english::count;

use super::position::Position;
use super::review::Risk;
use crate::deduction::Deduction;
use crate::{Changes, Cover, Field, Move, Pos};

/// The most tiles that the solver looks over in one game, summed over the moves that one or two
/// numbers do not prove. It is a few seconds' work.
const BUDGET: usize = 4_000_000;
/// What each such move costs besides its board's tiles, for a count of every arrangement.
const COUNT_COST: usize = 10_000;

/// A step of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A move that the rules allow.
    Play(Move),
    /// The last move that stands is taken back.
    Undo,
    /// A move is made again after that.
    Redo(Move),
    /// The player sees a hint, or the odds.
    Hint,
}

/// The coach's count of a game's moves that were not provably safe. The first is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guesses {
    /// All of those moves.
    pub all: usize,
    /// Those made while a tile was provably safe, or on a provable mine.
    pub needless: usize,
    /// Moves that the solver's budget did not reach.
    pub unjudged: usize,
}

/// A game that is being played again, with the coach looking on.
pub struct Reviewer {
    field: Field,
    /// The board's first move, which is safe by the rules.
    opening: Option<Pos>,
    /// What one and two numbers prove. An undo drops it, until it is needed again.
    proved: Option<Deduction>,
    /// The moves that stand, each with what it changed.
    moves: Vec<(Pos, Changes)>,
    guesses: Guesses,
    budget: usize,
}

impl Reviewer {
    /// A game that begins as `field`.
    pub fn new(field: Field, opening: Option<Pos>) -> Self {
        Self {
            field,
            opening,
            proved: None,
            moves: Vec::new(),
            guesses: Guesses::default(),
            budget: BUDGET,
        }
    }

    /// The game so far.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The count so far, of undone moves too.
    pub fn guesses(&self) -> Guesses {
        self.guesses
    }

    /// The tile of the last move that stands, and what that move changed.
    pub fn last(&self) -> Option<(Pos, &Changes)> {
        self.moves.last().map(|(pos, changes)| (*pos, changes))
    }

    /// The game as it was before that move.
    pub fn before(&self) -> Field {
        let mut field = self.field.clone();
        field.revert(self.last().map_or(&[], |(_, changes)| changes));
        field
    }

    /// Makes a move that the rules allow, and says what it risked.
    pub fn play(&mut self, action: Move) -> Risk {
        let risk = match action {
            Move::Uncover(pos) => self.judge(pos),
            Move::Flag(_) => Risk::Safe,
        };
        self.guesses.all += usize::from(risk.is_guess());
        self.guesses.needless += usize::from(matches!(risk, Risk::NeedlessGuess(..) | Risk::Mine));
        self.guesses.unjudged += usize::from(risk == Risk::Unknown);
        self.make(action);
        risk
    }

    /// Takes a step without judging it.
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Play(action) | Event::Redo(action) => self.make(action),
            Event::Undo => drop(self.undo()),
            Event::Hint => {}
        }
    }

    fn make(&mut self, action: Move) {
        let (Move::Uncover(pos) | Move::Flag(pos)) = action;
        let changes = self.field.play_with_changes(action);
        if let (Some(proved), Move::Uncover(_)) = (&mut self.proved, action) {
            changes.iter().for_each(|&(pos, _)| proved.show(pos));
        }
        self.moves.push((pos, changes));
    }

    /// Takes the last move back, and gives its tile and what it had changed.
    pub fn undo(&mut self) -> Option<(Pos, Changes)> {
        let (pos, changes) = self.moves.pop()?;
        self.field.revert(&changes);
        self.proved = None;
        Some((pos, changes))
    }

    /// The covered tiles that a click or a chord at `pos` is aimed at.
    pub fn aimed_at(&self, pos: Pos) -> Vec<Pos> {
        let is_covered = |tile: &Pos| self.field.cover(*tile) == Cover::Covered;
        let near = self.field.level().neighbours(pos);
        match self.field.cover(pos) {
            Cover::Open => near.filter(is_covered).collect(),
            _ => vec![pos],
        }
    }

    fn judge(&mut self, pos: Pos) -> Risk {
        let (tiles, cost) = (self.aimed_at(pos), self.field.level().tiles());
        if tiles.iter().all(|&tile| Some(tile) == self.opening) {
            return Risk::Safe;
        }
        if self.proved.is_none() && self.spend(cost) {
            self.proved = Some(Deduction::watching(&self.field));
        }
        let is_proved = |proved: &mut Deduction| proved.proves_safe(&tiles, true);
        if self.proved.as_mut().is_some_and(is_proved) {
            Risk::Safe
        } else if self.spend(cost + COUNT_COST) {
            Position::of(&self.field).risk(&tiles)
        } else {
            Risk::Unknown
        }
    }

    /// False once the budget has run out.
    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.saturating_sub(cost);
        self.budget > 0
    }
}

impl Guesses {
    /// "3 guesses, 1 of them needless."
    pub fn summary(&self) -> String {
        let guesses = match (self.all, self.needless) {
            (0, _) => "No guesses".into(),
            (1, 0) => "1 guess, which had to be made".into(),
            (1, _) => "1 guess, a needless one".into(),
            (all, 0) => format!("{all} guesses, none of them needless"),
            (all, needless) => format!("{all} guesses, {needless} of them needless"),
        };
        match self.unjudged {
            0 => guesses + ".",
            moves => format!("{guesses}; {} not judged.", count(moves, "move")),
        }
    }
}
