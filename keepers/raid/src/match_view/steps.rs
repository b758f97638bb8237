//! Which step follows which, as the match goes on and each scene ends.

use raid::{Player, Space};

use super::MatchView;
use super::types::{MatchStep, VisibleState};
use crate::animation::Animation;

/// How long a round without a choice stays on show, and any scene when nothing may move.
const PAUSE_MS: u32 = 600;

impl MatchView {
    /// Takes in the match as it is now. Its new rounds are animated, and another match starts afresh.
    pub fn follow(&mut self, visible: VisibleState) {
        if !visible.game.grew_from(self.game()) {
            *self = self.successor(visible);
            return;
        }
        if visible == self.visible {
            return;
        }
        self.visible = visible;
        self.changed();
        let has_new_round =
            self.shown_rounds < self.game().rounds().len() || self.game().outcome().is_some();
        let is_confirmed = |&(player, space): &(Player, Space)| {
            let own = self.visible.own;
            self.visible.landed.contains(player)
                && own.is_none_or(|own| own == space)
                && self.visible.unsent.is_none()
        };
        match (self.step, self.pending_landing.filter(is_confirmed)) {
            (MatchStep::Over | MatchStep::Reviewing, _) => {}
            (step, _) if step.is_scene() => {}
            _ if has_new_round => self.go_on(),
            (MatchStep::Choosing(_) | MatchStep::Waiting, Some((player, space))) => {
                self.dock(player, space)
            }
            (MatchStep::Choosing(player), _) if self.next_person() == Some(player) => {}
            (MatchStep::Reading, _) if !self.has_anyone_here_landed() => {}
            _ if self.turn() == self.step => {}
            _ => self.enter(self.turn()),
        }
    }

    /// Nothing of one step stays for the next, least of all where its player was aiming.
    pub(super) fn enter(&mut self, step: MatchStep) {
        if step != self.step || step != MatchStep::Forced {
            self.guard.screen_changed();
        }
        self.step = step;
        (self.aim, self.pending_landing, self.hint) = (None, None, None);
        (self.asks_to_concede, self.is_watching_again) = (false, false);
        self.place_cursor();
        self.changed();
    }

    fn play(&mut self, step: MatchStep, animation: impl FnOnce(&Self) -> Animation) {
        self.enter(step);
        self.animation = if self.is_still || step == MatchStep::Forced {
            Animation::pause(self.game().map(), self.shown_board(), PAUSE_MS)
        } else {
            animation(self)
        };
    }

    fn dock(&mut self, player: Player, space: Space) {
        self.play(MatchStep::Landing(player), |own| {
            Animation::landing(own.game().map(), own.shown_board(), player, space)
        });
        self.pending_landing = Some((player, space));
    }

    /// Stages the last of the rounds that have come on stage.
    pub(super) fn reveal(&mut self) {
        let had_choice = self.game().had_choice(self.shown_rounds - 1);
        let step = if had_choice {
            MatchStep::Revealing
        } else {
            MatchStep::Forced
        };
        self.play(step, |own| {
            let round = &own.game().rounds()[own.shown_rounds - 1];
            Animation::reveal(own.game().map(), &round.before, round.landings)
        });
    }

    pub(super) fn end_scene(&mut self) {
        self.animation = Animation::still(self.game().map(), self.shown_board());
        match self.step {
            MatchStep::Counting => self.enter(MatchStep::Over),
            _ => self.go_on(),
        }
    }

    fn go_on(&mut self) {
        let game = self.game();
        let unseen = self.shown_rounds..game.rounds().len();
        if !unseen.is_empty() {
            // Someone who has been away wants the latest news, not all of it.
            let latest = unseen.clone().rfind(|&round| game.had_choice(round));
            (self.shown_rounds, self.is_reveal_requested) =
                (latest.unwrap_or(unseen.start) + 1, false);
            self.reveal();
        } else if let Some(outcome) = game.outcome() {
            self.play(MatchStep::Counting, |own| {
                Animation::count(own.game().map(), own.game().board(), outcome)
            });
        } else if self.step == MatchStep::Revealing {
            self.enter(self.after_round());
        } else {
            self.enter(self.turn());
        }
    }

    /// A group reads the round before anyone looks away. With no motion, so does a newcomer, who
    /// has had no time to learn what a reveal is.
    pub(super) fn after_round(&self) -> MatchStep {
        let is_lesson = self.is_still && self.shown_rounds == 1 && !self.visible.here.is_empty();
        let is_lesson = is_lesson && self.game().given_rounds().is_none();
        let is_unread = self.shown_rounds > 0 && !self.has_anyone_here_landed();
        if is_unread && (self.is_shared() || is_lesson) {
            MatchStep::Reading
        } else {
            self.turn()
        }
    }

    pub(super) fn turn(&self) -> MatchStep {
        let is_alone = self.is_remote || self.visible.here.only().is_some();
        match self.next_person() {
            Some(player) if self.is_shared() => MatchStep::HandOver(player),
            Some(player) => MatchStep::Choosing(player),
            None if is_alone || self.is_reveal_requested || self.awaited().next().is_some() => {
                MatchStep::Waiting
            }
            // With only bots this is the watcher's pause to read the account.
            None => MatchStep::Gather,
        }
    }

    pub(super) fn awaited(&self) -> impl Iterator<Item = Player> {
        let players = self.game().players();
        players.filter(|&player| !self.visible.landed.contains(player))
    }

    fn next_person(&self) -> Option<Player> {
        self.awaited().find(|&p| self.visible.here.contains(p))
    }

    fn has_anyone_here_landed(&self) -> bool {
        let VisibleState { here, landed, .. } = self.visible;
        here.iter().any(|player| landed.contains(player))
    }
}
