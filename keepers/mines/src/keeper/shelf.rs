//! Listing the started games, taking them up again and discarding them.

use store::press::Guard;
use store::save;
use store::shelf::{Card, Entry, Shelved};
use sweeper::words::clock_text;
use sweeper::{Daily, Level};

use super::games::{first_game, title_of};
use super::state::Keeper;
use crate::game::{Game, Origin};

impl Keeper {
    /// The games that wait on the shelf, the last played first.
    pub fn cards(&mut self) -> Vec<Card> {
        self.listed = self.shelf.list().iter().map(as_listed).collect();
        self.shelf.cards(self.ticket.as_ref(), |game| {
            let Level { width, height, .. } = game.level();
            let (cleared, clock) = (game.cleared(), clock_text(game.elapsed()));
            let progress = format!("{width}x{height}, {cleared}% clear, {clock}");
            let title = match game.origin() {
                Origin::Daily(day) => format!("Daily board of {}", Daily::from_day(day)),
                Origin::DailyReplay(day) => {
                    format!("Daily board of {}, again", Daily::from_day(day))
                }
                _ => title_of(game).into(),
            };
            game.is_under_way().then_some((title, progress))
        })
    }

    /// Takes up the game on a card.
    pub fn resume(&mut self, card: u32) {
        self.save();
        match self.shelf.find(card) {
            Some(entry) => self.switch_to(entry),
            None => self.refuse("That game has been finished or discarded in another window."),
        }
    }

    /// Drops the game on a card for good. The front end has asked the player. A game that has
    /// gone on since the cards were listed is not the one that was asked about, and stays.
    pub fn discard(&mut self, card: u32) {
        let entry = self.shelf.find(card);
        let Some(entry) = entry.filter(|entry| self.listed.contains(&as_listed(entry))) else {
            return;
        };
        self.shelf.discard(&entry.ticket);
        if self.ticket.is_some() && entry.game.continues(&self.game) {
            let (game, _) = first_game(&self.store, self.dealt_level());
            self.is_paused = false;
            self.show(game, None);
        } else if self.left == Some(card) {
            (self.left, self.remark) = (None, None);
        }
        self.mark_given_away(&entry.game);
    }

    /// Takes the abandoned game off the shelf, unless another window has gone on with it.
    pub(super) fn drop_abandoned(&mut self) {
        let entry = self
            .abandoned
            .take()
            .and_then(|ticket| self.shelf.find(ticket.id()));
        if let Some(entry) = entry.filter(|entry| entry.game.has_only_its_opening()) {
            self.shelf.discard(&entry.ticket);
        }
    }

    pub(super) fn go_back(&mut self) {
        if let Some(card) = self.left {
            self.resume(card);
        }
    }

    pub(super) fn resume_any(&mut self, is_wanted: &dyn Fn(&Game) -> bool) -> bool {
        self.save();
        let entry = self
            .shelf
            .latest(|game| game.is_under_way() && is_wanted(game));
        entry.map(|entry| self.switch_to(entry)).is_some()
    }

    fn switch_to(&mut self, entry: Entry<Game>) {
        self.is_paused = false;
        self.show(entry.game, Some(entry.ticket));
        self.store_pause(false);
        self.store_game();
        self.say_resumed();
    }

    /// The game on the screen as a text, for [`return_to`](Self::return_to) after a reload.
    pub fn bookmark(&self) -> String {
        save::write(&self.game)
    }

    /// Shows the game of a [bookmark](Self::bookmark) as it now is, unless it has been discarded.
    /// The game last played stays so.
    pub fn return_to(&mut self, bookmark: &str) {
        let Ok(game) = save::read::<Game>(bookmark) else {
            return;
        };
        let same = self
            .shelf
            .latest(|other| other.continues(&game) && game.continues(other));
        match same.or_else(|| self.shelf.follow(&game)) {
            Some(entry) => self.show(entry.game, Some(entry.ticket)),
            // Neither a game with no move nor a result has a lasting place on the shelf.
            None if game.steps().is_empty() || game.is_over() => self.show(game, None),
            None => return,
        }
        self.is_paused = self.is_paused_elsewhere();
        if !self.game.steps().is_empty() {
            self.say_resumed();
        }
        self.guard = Guard::default();
    }

    pub(super) fn say_resumed(&mut self) {
        if self.game.is_under_way() && self.coaching.comment.is_none() {
            self.remark("Your game is as you left it.");
        }
    }
}

fn as_listed(entry: &Entry<Game>) -> (u32, usize) {
    (entry.ticket.id(), entry.game.steps().len())
}
