//! The values that a front end draws.

use std::fmt;
use std::time::Duration;

use formats::game_id;
use sweeper::coach::{LESSONS, Tip};
use sweeper::{Daily, Playback, Scene};
use sweeper::{Level, Status, Tile};

use super::games::title_of;
use super::state::Keeper;
use crate::daily::share_line;
use crate::game::{Action, Origin};
use crate::settings::{Settings, Training};
use crate::summary::{result, summary};

/// What kind of thing a [`Message`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    /// A passing remark.
    Remark,
    /// Why something could not be done.
    Refusal,
    /// The coach's word.
    Coach,
    /// A win.
    Won,
    /// A loss.
    Lost,
}

/// What to say beside the board.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Message {
    /// How to show it.
    pub tone: Tone,
    /// The main thing.
    pub text: String,
    /// After a loss, what went wrong. Otherwise it is empty.
    pub detail: String,
    /// After any result, its speed and efficiency. Likewise.
    pub rates: String,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.text, &self.detail, &self.rates].map(String::as_str);
        f.write_str(&Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" "))
    }
}

/// What a menu of levels shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    /// The level last chosen, the custom one, the logic and the sound.
    pub settings: Settings,
    /// Each lesson's title, and whether it has been finished.
    pub lessons: Vec<(&'static str, bool)>,
    /// Today's date.
    pub today: Daily,
    /// Whether today's board has been won or lost.
    pub is_daily_played: bool,
}

impl Keeper {
    /// The board. While the game is paused, every tile shows as covered.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::of(self.game.field(), self.game.elapsed());
        if self.is_paused() {
            scene
                .spots
                .iter_mut()
                .for_each(|spot| spot.tile = Tile::Covered);
            return scene;
        }
        scene.cursor = Some(self.game.cursor());
        if let Some(tip) = self.tip() {
            scene.mark(tip);
        }
        if let Some(odds) = &self.coaching.odds {
            scene.show_odds(odds);
        }
        scene
    }

    /// What to say beside it. With nothing, a front end may tell of its keys.
    pub fn message(&self) -> Option<Message> {
        let say = |tone, text: &str| Message {
            tone,
            text: text.into(),
            detail: String::new(),
            rates: String::new(),
        };
        let tip = self.tip().map(|tip| tip.text(self.is_sideways));
        let is_lesson = matches!(self.game.origin(), Origin::Lesson(_));
        let is_won = self.game.status() == Status::Won;
        let ending = match is_won {
            _ if is_lesson => None,
            true => summary(&self.game, &self.records),
            // What went wrong needs the room.
            false => result(&self.game),
        };
        Some(match (&self.remark, ending, tip) {
            (Some(remark), ..) if remark.is_refusal => say(Tone::Refusal, &remark.text),
            _ if self.is_paused() => say(Tone::Remark, "Paused. The clock has stopped."),
            (Some(remark), ..) => say(Tone::Remark, &remark.text),
            (_, Some(text), _) => Message {
                detail: tip.unwrap_or_default().into(),
                rates: self.game.measures().rates(),
                ..say(if is_won { Tone::Won } else { Tone::Lost }, &text)
            },
            (.., Some(tip)) => say(if is_won { Tone::Won } else { Tone::Coach }, tip),
            _ if self.shows_odds() => say(Tone::Coach, &self.odds_text()),
            _ => return None,
        })
    }

    /// Learns that the board is drawn with its columns for rows, so that words name places so.
    pub fn set_sideways(&mut self, is_sideways: bool) {
        self.is_sideways = is_sideways;
    }

    /// The game to watch, once it is over.
    pub fn playback(&self) -> Option<Playback> {
        self.game
            .is_over()
            .then(|| self.game.playback(self.is_sideways))
    }

    /// Whether the hint that shows has another stage.
    pub fn has_more_hint(&self) -> bool {
        self.coaching.hint.len() > 1
    }

    /// Whether the odds are switched on.
    pub fn shows_odds(&self) -> bool {
        self.coaching.wants_odds && self.game.is_under_way()
    }

    /// Whether [`Intent::GoBack`](crate::Intent::GoBack) leads anywhere.
    pub fn can_go_back(&self) -> bool {
        self.left.is_some()
    }

    /// Whether [`Intent::New`](crate::Intent::New) leads to a lesson.
    pub fn has_next_lesson(&self) -> bool {
        matches!(self.game.origin(), Origin::Lesson(number) if usize::from(number) + 1 < LESSONS.len())
    }

    /// What to call the game: the name of its level, "Daily board", or a lesson's title.
    pub fn title(&self) -> &'static str {
        title_of(&self.game)
    }

    /// The board's id. It gives the mines away, so a game that is under way has it only if it came
    /// from an id, or after [`Intent::Disclose`](crate::Intent::Disclose).
    pub fn board_id(&self) -> Option<String> {
        let is_known = self.game.is_over()
            || self.game.origin() == Origin::Shared
            || self
                .game
                .steps()
                .iter()
                .any(|step| step.act == Action::Disclose);
        self.game
            .board()
            .filter(|_| is_known)
            .map(|board| game_id(&board))
    }

    /// After a daily board: a line to share, which tells nothing of the board.
    pub fn daily_line(&self) -> Option<String> {
        share_line(&self.store, &self.game)
    }

    /// The record for `level`.
    pub fn best(&self, level: Level) -> Option<Duration> {
        self.records.best(level)
    }

    /// Whether tunes play.
    pub fn has_sound(&self) -> bool {
        Settings::of(&self.store).sound
    }

    /// What a menu of levels shows.
    pub fn choices(&self) -> Choices {
        let learnt = Training::lessons(&self.store);
        let lessons = LESSONS.iter().enumerate();
        Choices {
            settings: Settings::of(&self.store),
            lessons: lessons
                .map(|(bit, lesson)| (lesson.title(), learnt >> bit & 1 != 0))
                .collect(),
            today: self.today(),
            is_daily_played: self.daily_result().is_some(),
        }
    }

    fn tip(&self) -> Option<&Tip> {
        self.coaching
            .hint
            .first()
            .or(self.coaching.comment.as_ref())
    }

    fn odds_text(&self) -> String {
        const KEY: &str = "Each covered tile shows its chance of a mine, in percent.";
        let Some(odds) = &self.coaching.odds else {
            return "The numbers are too tangled to work the odds out.".into();
        };
        match odds.text(self.game.cursor()) {
            Some(exact) => format!("{KEY} At the cursor it is {exact}."),
            None => KEY.into(),
        }
    }
}
