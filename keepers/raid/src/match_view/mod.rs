//! A match as one screen shows it.

mod drawing;
mod input;
mod steps;
mod types;
mod words;

use std::time::Duration;

use raid::{Board, Player, Round, Space};

pub use self::types::{
    Command, Intent, MatchStep, NextAction, PressHint, ScoreRow, SpaceView, VisibleState,
};
use store::press::Guard;

use crate::aiming;
use crate::animation::Animation;
use crate::game::Match;
use crate::puzzles::Puzzle;
use crate::review::Review;

/// The most time that one call makes up for, so that a stalled front end does not stall again.
pub(super) const LONGEST_ADVANCE_MS: u32 = 100;

/// How a space came to be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InputDevice {
    Mouse,
    Keys,
    Finger,
}

/// Everything on a match's screen: whose turn it is, the reveals, the aim and the review.
///
/// It follows a [`VisibleState`], so it holds no secret that its screen may not show, and it changes no
/// match: it answers an [`Intent`] with a [`Command`], and blinks a landing back once it is stored.
pub struct MatchView {
    visible: VisibleState,
    /// Whether the match is held elsewhere, and goes on without waiting for this screen.
    is_remote: bool,
    is_still: bool,
    has_cursor: bool,
    step: MatchStep,
    animation: Animation,
    /// How many rounds have been shown or begun.
    shown_rounds: usize,
    is_watching_again: bool,
    /// Whether the people have called for the reveal.
    is_reveal_requested: bool,
    aim: Option<(Space, InputDevice)>,
    /// The landing that was asked for, until it has been blinked back.
    pending_landing: Option<(Player, Space)>,
    hint: Option<PressHint>,
    asks_to_concede: bool,
    review: Option<Review>,
    /// What the review has on the island.
    reviewed: Option<Round>,
    /// How this screen's player has fared against such rivals, for the result.
    record: Option<String>,
    guard: Guard,
    revision: u32,
}

impl MatchView {
    /// A screen on a match that is held elsewhere, for one player or for a watcher.
    pub fn remote(visible: VisibleState) -> Self {
        Self::new(visible, true)
    }

    pub(super) fn new(visible: VisibleState, is_remote: bool) -> Self {
        let game = &visible.game;
        let mut view = Self {
            animation: Animation::still(game.map(), game.board()),
            shown_rounds: game.rounds().len(),
            visible,
            is_remote,
            is_still: false,
            has_cursor: false,
            step: MatchStep::Over,
            is_watching_again: false,
            is_reveal_requested: false,
            aim: None,
            pending_landing: None,
            hint: None,
            asks_to_concede: false,
            review: None,
            reviewed: None,
            record: None,
            guard: Guard::default(),
            revision: 0,
        };
        if view.game().outcome().is_none() {
            view.step = view.after_round();
        }
        view
    }

    /// Shows each scene as one still picture, for those who want no motion.
    pub fn set_still(&mut self, is_still: bool) {
        self.is_still = is_still;
    }

    /// Begins each turn with an aim, as a screen does that is played by keys.
    pub fn set_cursor(&mut self, has_cursor: bool) {
        self.has_cursor = has_cursor;
        self.place_cursor();
    }

    fn place_cursor(&mut self) {
        if self.has_cursor && matches!(self.step, MatchStep::Choosing(_)) {
            self.aim = self.first_aim().map(|space| (space, InputDevice::Keys));
        }
    }

    /// Near the chooser's last landing, which is public by now or theirs alone to see.
    fn first_aim(&self) -> Option<Space> {
        let player = self.chooser()?;
        let last = self.shown_round().and_then(|r| r.landings[player.index()]);
        // In a puzzle, the space beside it may be the answer.
        let last = last.filter(|_| self.open_puzzle().is_none());
        match self.visible.unsent.or(self.visible.own).or(last) {
            Some(space) => aiming::nearest(self.game(), space),
            None => self.game().open_shore().next(),
        }
    }

    /// Who may aim and land now. With a screen of their own, they may until the reveal.
    pub fn chooser(&self) -> Option<Player> {
        match self.step {
            MatchStep::Choosing(player) => Some(player),
            MatchStep::Waiting if self.is_remote => self.visible.here.only(),
            _ => None,
        }
    }

    pub(super) fn set_record(&mut self, record: Option<String>) {
        self.record = record;
    }

    /// The chooser's landing that is still on its way.
    fn unsent(&self) -> Option<(Player, Space)> {
        self.chooser().zip(self.visible.unsent)
    }

    /// The public match. It runs ahead of the screen while rounds wait to be shown.
    pub fn game(&self) -> &Match {
        &self.visible.game
    }

    /// What the screen is showing.
    pub fn step(&self) -> MatchStep {
        self.step
    }

    /// A number that changes whenever anything does but the [looks](Self::look) in a scene.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether [`Self::advance`] has something to show or to work out.
    pub fn is_busy(&self) -> bool {
        self.step.is_scene() || self.review.as_ref().is_some_and(Review::is_thinking)
    }

    /// What takes this one's place on the screen, for another match.
    pub(super) fn successor(&self, visible: VisibleState) -> Self {
        let mut next = Self::new(visible, self.is_remote);
        (next.is_still, next.revision) = (self.is_still, self.revision);
        next.set_cursor(self.has_cursor);
        next.screen_changed();
        next
    }

    /// Lets time pass: the tiles run, and the review works out its odds.
    pub fn advance(&mut self, elapsed_ms: u32) {
        self.guard.tick(Duration::from_millis(elapsed_ms.into()));
        let elapsed_ms = elapsed_ms.min(LONGEST_ADVANCE_MS);
        if let Some(review) = &mut self.review {
            if review.think(elapsed_ms) {
                self.redraw_review();
            }
        } else if self.step.is_scene() {
            let landings = self.shown_round().map(|round| round.landings);
            let landings = landings.unwrap_or_default();
            let progress = self.animation.milestones(landings);
            if self.animation.advance(elapsed_ms) {
                self.end_scene();
            } else if self.animation.milestones(landings) != progress {
                self.changed();
            }
        }
    }

    /// Whether the match is to be [resolved](Match::resolve) as soon as it can be.
    pub(super) fn wants_reveal(&self) -> bool {
        let is_forced = !self.game().has_choice() && self.game().outcome().is_none();
        self.step == MatchStep::Waiting || is_forced
    }

    fn changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    /// Notes that the screen has just come into view, so that a press may not be meant for it.
    pub fn screen_changed(&mut self) {
        self.guard.screen_changed();
        self.changed();
    }

    /// Whether several people pass this screen round.
    pub fn is_shared(&self) -> bool {
        self.visible.here.iter().count() > 1
    }

    /// Brings the island into line with the review, or with its end.
    fn redraw_review(&mut self) {
        let reviewed = self.review.as_ref().map(Review::drawn_round);
        if reviewed != self.reviewed {
            self.reviewed = reviewed;
            self.animation = Animation::still(self.game().map(), self.shown_board());
        }
        self.changed();
    }

    /// The puzzle that this match began as, with its place in the list, until it has been answered.
    pub fn open_puzzle(&self) -> Option<(usize, &'static Puzzle)> {
        let is_open = self.game().given_rounds() == Some(self.shown_rounds);
        Puzzle::of(self.game()).filter(|_| is_open && self.game().outcome().is_none())
    }

    /// The latest round on show.
    fn shown_round(&self) -> Option<&Round> {
        let played = self.game().rounds()[..self.shown_rounds].last();
        self.reviewed.as_ref().or(played)
    }

    fn shown_board(&self) -> &Board {
        let first = self.game().rounds().first();
        let empty = first.map_or(self.game().board(), |round| &round.before);
        self.shown_round().map_or(empty, |round| &round.after)
    }
}
