//! Answering intents.

use store::press::Press;
use sweeper::{Cover, Pos, Tile};

use super::intent::{Intent, Reply};
use super::state::Keeper;
use crate::daily::Help;
use crate::effect::Effect;
use crate::game::{Action, Origin};
use crate::settings::Settings;

impl Keeper {
    /// Does what a press asks, unless it came too soon to be meant and could not be taken back.
    pub fn act(&mut self, intent: Intent, press: Press) -> Reply {
        let is_meant = self.guard.trusts(press)
            || self.is_harmless(intent)
            || self.risks_no_game(intent) && self.guard.is_on_this_screen(press);
        if !is_meant {
            return Reply::saying("");
        }
        let was_paused = self.is_paused();
        (self.remark, self.is_attended) = (None, true);
        match intent {
            Intent::New => return self.announce(Self::restart),
            Intent::Replay => return self.announce(Self::replay),
            Intent::GoBack => return self.announce(Self::go_back),
            Intent::Disclose => self.disclose(),
            // Nothing is done to a board that cannot be seen: the press only brings it back.
            _ if was_paused => self.set_paused(false),
            Intent::Pause => self.set_paused(true),
            Intent::Hint => self.hint(),
            Intent::Odds => self.toggle_odds(),
            Intent::Undo => return self.play(Action::Undo),
            Intent::Redo => return self.play(Action::Redo),
            Intent::Click(pos) if self.is_open(pos) && !Settings::of(&self.store).click_chords => {
                self.game.waste_click(pos);
                return Reply::saying("");
            }
            Intent::Uncover(pos) | Intent::Click(pos) => return self.play(Action::Uncover(pos)),
            Intent::FlagOrChord(pos) if self.game.is_fresh() => {
                return self.play(Action::Uncover(pos));
            }
            Intent::Chord(pos) => return self.play(Action::Chord(pos)),
            Intent::FlagOrChord(pos) if self.is_open(pos) => {
                return self.play(Action::Chord(pos));
            }
            Intent::Flag(pos) | Intent::FlagOrChord(pos) => return self.play(Action::Flag(pos)),
        }
        Reply::saying(
            self.message()
                .map(|message| message.to_string())
                .unwrap_or_default(),
        )
    }

    /// Pauses with no press, as for a page that was paused when it was last shown.
    pub fn pause(&mut self) {
        if self.game.is_under_way() {
            self.set_paused(true);
        }
    }

    /// Puts the cursor on `pos`, if that is on the board.
    pub fn point_at(&mut self, pos: Pos) {
        self.game.set_cursor(pos);
    }

    /// Moves the cursor, wrapping at the edges.
    pub fn move_cursor(&mut self, right: i8, down: i8) {
        self.game.move_cursor(right, down);
        (self.remark, self.is_attended) = (None, true);
    }

    /// Whether a press that was not meant would cost nothing.
    fn is_harmless(&self, intent: Intent) -> bool {
        match intent {
            Intent::Flag(_) => !self.is_paused(),
            // Only the first of a run costs anything: the record, or the sight of a result.
            Intent::Undo | Intent::Redo => {
                let last = self.game.steps().last().map(|step| step.act);
                matches!(last, Some(Action::Undo | Action::Redo))
                    && !self.game.is_over()
                    && !self.is_paused()
            }
            _ => false,
        }
    }

    /// Whether it only leaves a game that is over or hardly begun, or makes a first move.
    fn risks_no_game(&self, intent: Intent) -> bool {
        match intent {
            Intent::New => !self.game.is_under_way() || self.game.has_only_its_opening(),
            Intent::Uncover(_) | Intent::Click(_) | Intent::FlagOrChord(_) => self.game.is_fresh(),
            _ => false,
        }
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.game.level().contains(pos) && self.game.field().cover(pos) == Cover::Open
    }

    fn announce(&mut self, change: fn(&mut Self)) -> Reply {
        change(self);
        let remark = self.message().map(|message| message.to_string());
        Reply::saying(remark.unwrap_or("New game.".into()))
    }

    fn set_paused(&mut self, is_paused: bool) {
        if !self.game.is_under_way() {
            return self.remark("The clock is not running.");
        }
        // The clock is stored before a pause, so that other windows stop at the same time.
        if !is_paused {
            self.store_pause(false);
        }
        (self.is_paused, self.is_away) = (is_paused, false);
        self.guard.screen_changed();
        self.save();
        self.store_pause(is_paused);
    }

    fn disclose(&mut self) {
        if self.game.is_under_way() && self.board_id().is_none() {
            Help::note(&self.store, &self.game, |help| help.link = true);
            self.game.note(Action::Disclose);
            self.store_game();
            self.guard.screen_changed();
        }
    }

    fn play(&mut self, act: Action) -> Reply {
        if act == Action::Undo && self.game.can_undo() {
            Help::note(&self.store, &self.game, |help| help.undos += 1);
        }
        let (covered, was_over) = (self.covered(), self.game.is_over());
        let effect = match self.game.deal_and_play(act, self.store.now()) {
            Ok(Effect::Nothing) => return self.explain_no_effect(act),
            Ok(effect) => effect,
            Err(refusal) => {
                self.refuse(refusal.to_string());
                return Reply::saying(refusal.to_string());
            }
        };
        if let Origin::DailyReplay(_) = self.game.origin() {
            Help::note(&self.store, &self.game, |help| help.practice = true);
        }
        if self.game.is_over() {
            self.store_result();
        }
        self.store_game();
        if self.game.is_fresh() {
            return Reply {
                effect,
                news: self.news(act, 0),
            };
        }
        self.drop_abandoned();
        self.left = None;
        if self.game.is_over() != was_over {
            self.guard.screen_changed();
        }
        // Flagging the mines that a hint marks must not take the hint away.
        if !matches!(act, Action::Flag(_)) {
            self.coaching.hint.clear();
        }
        self.comment();
        let news = self.news(act, covered.saturating_sub(self.covered()));
        Reply { effect, news }
    }

    fn explain_no_effect(&mut self, act: Action) -> Reply {
        let why = match act {
            Action::Undo => "There is no move to undo.",
            Action::Redo => "There is no move to redo.",
            _ => return Reply::saying(""),
        };
        self.remark(why);
        Reply::saying(why)
    }

    fn news(&self, act: Action, opened: usize) -> String {
        let left = self.game.mines_left();
        let move_made = match (act, self.game.tile(self.game.cursor()), opened) {
            _ if self.game.is_over() => String::new(),
            (Action::Undo, ..) => "Move undone.".into(),
            (_, Tile::Flag, _) => format!("Flagged. {left} left."),
            (_, Tile::Covered, _) => format!("Flag cleared. {left} left."),
            (Action::Uncover(_), Tile::Number(number), 1) => format!("Uncovered: {number}."),
            _ => format!("Uncovered {}.", english::count(opened, "tile")),
        };
        let message = self
            .message()
            .filter(|_| self.game.is_over() || self.coaching.comment.is_some());
        let news = format!(
            "{move_made} {}",
            message.map(|m| m.to_string()).unwrap_or_default()
        );
        news.trim().into()
    }

    fn covered(&self) -> usize {
        let tiles = self.game.level().positions();
        tiles
            .filter(|&pos| self.game.field().cover(pos) != Cover::Open)
            .count()
    }
}
