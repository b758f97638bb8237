//! From a game's moves to a [`Playback`], with the coach's word on each.

use std::time::Duration;

use super::{Frame, Playback, PointerSample};
use crate::coach::{Event, Guesses, Loss, Mark, Reviewer, Risk, Tip};
use crate::scene::{Scene, Spot};
use crate::tiles::index;
use crate::{Changes, Field, Move, Pos, Status, Tile};

/// Makes a [`Playback`] a step at a time.
pub struct PlaybackBuilder {
    reviewer: Reviewer,
    first: Scene,
    frames: Vec<Frame>,
    /// What is said of the last step.
    tip: Tip,
    sideways: bool,
}

impl PlaybackBuilder {
    /// For a game that begins as `field` at `clock`, on a board whose first move is `opening`. The
    /// words suit a board drawn `sideways`, or not.
    pub fn new(field: Field, opening: Option<Pos>, clock: Duration, sideways: bool) -> Self {
        Self {
            first: Scene::of(&field, clock),
            reviewer: Reviewer::new(field, opening),
            frames: Vec::new(),
            tip: Tip::default(),
            sideways,
        }
    }

    /// Adds a step, at that time on the game's clock.
    pub fn add(&mut self, event: Event, at: Duration) {
        match event {
            Event::Play(action) => {
                let risk = self.reviewer.play(action);
                let mut tip = Tip::plain(&risk.text(self.sideways));
                let named = match risk {
                    Risk::NeedlessGuess(_, safe) => Some((safe, Mark::Safe)),
                    Risk::PoorGuess(_, better) => Some((better.tile, Mark::Risky)),
                    _ => None,
                };
                let field = self.reviewer.field();
                let is_covered = |&(tile, _): &_| !matches!(field.tile(tile), Tile::Number(_));
                tip.marks.extend(named.filter(is_covered));
                self.push_move(action, at, tip, risk.is_guess());
            }
            Event::Redo(action) => {
                self.reviewer.apply(event);
                self.push_move(action, at, Tip::plain("The move was made again."), false);
            }
            Event::Undo => {
                let (pos, changes) = self.reviewer.undo().unwrap_or_default();
                let tip = Tip::plain("The move was taken back.");
                self.push(Some(pos), &changes, at, tip, false);
            }
            Event::Hint => {
                let cursor = self.reviewer.last().map(|(pos, _)| pos);
                let tip = Tip::plain("The coach gave a hint.");
                self.push(cursor, &Changes::new(), at, tip, false);
            }
        }
    }

    /// The coach's count of the guesses so far.
    pub fn guesses(&self) -> Guesses {
        self.reviewer.guesses()
    }

    /// Adds to what is said of the last step.
    pub fn conclude(&mut self, words: &str) {
        if let Some(frame) = self.frames.last_mut() {
            frame.caption = format!("{} {words}", frame.caption).trim_start().into();
        }
    }

    /// The playback, running. The cursor follows the `pointer`, if that was recorded.
    pub fn build(self, pointer: Vec<PointerSample>) -> Playback {
        Playback::new(self.first, self.frames, pointer)
    }

    /// A loss's explanation takes the place of `tip`.
    fn push_move(&mut self, action: Move, at: Duration, tip: Tip, is_guess: bool) {
        let is_lost = self.reviewer.field().status() == Status::Lost;
        let loss = is_lost.then(|| Loss::explain(&self.reviewer.before(), action));
        let tip = loss.flatten().map_or(tip, |loss| loss.tip);
        if let Some((pos, changes)) = self.reviewer.last() {
            self.push(Some(pos), &changes.clone(), at, tip, is_guess);
        }
    }

    fn push(
        &mut self,
        cursor: Option<Pos>,
        changes: &Changes,
        at: Duration,
        tip: Tip,
        is_guess: bool,
    ) {
        let field = self.reviewer.field();
        let last = self.frames.last().map(|frame| (frame.at, frame.status));
        let (earlier, status) = last.unwrap_or((self.first.time, self.first.status));
        // The end of a game, or its undoing, changes how any tile may look.
        let mut tiles: Vec<Pos> = match status == field.status() {
            true => changes.iter().map(|&(pos, _)| pos).collect(),
            false => field.level().positions().collect(),
        };
        tiles.extend(self.tip.marks.iter().chain(&tip.marks).map(|&(pos, _)| pos));
        let spot = |pos| Spot {
            tile: field.tile(pos),
            mark: tip.mark(pos),
            odds: None,
        };
        let change = |pos| (index(field.level(), pos), spot(pos));
        self.frames.push(Frame {
            at: at.max(earlier),
            changes: tiles.into_iter().map(change).collect(),
            cursor,
            status: field.status(),
            mines_left: field.mines_left(),
            caption: tip.text(self.sideways).into(),
            is_guess,
        });
        self.tip = tip;
    }
}
