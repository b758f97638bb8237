//! The history as a front end shows it.

use std::time::Duration;

use sweeper::words::time_text;
use sweeper::{Daily, LEVELS, Logic, is_named, level_name, level_size};

use super::finished::Finished;
use super::totals::{LevelTotals, Progress, Totals};
use crate::game::Eligibility;
use crate::records::Records;

/// What all finished games add up to.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    /// How many there are.
    pub games: usize,
    /// Each level that has a game or a record: the named ones in order, then the custom ones.
    pub levels: Vec<LevelStatistics>,
}

/// How a player has done on the boards dealt for one level. A game counts as it first ended.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LevelStatistics {
    /// The level's name, or the size of a custom one.
    pub name: String,
    /// Games finished.
    pub games: usize,
    /// Wins as a percentage of games, once there are any.
    pub win_rate: Option<usize>,
    /// Wins since the last loss.
    pub streak: usize,
    /// The most wins in a row.
    pub best_streak: usize,
    /// The ten best times that could set a record, the best first.
    pub best: Vec<ResultLine>,
    /// All such times in the order played, or with many, the means of equal runs of them. Each is
    /// in milliseconds and in words.
    pub progress: Vec<(u64, String)>,
    /// What a chart of that shows.
    pub caption: String,
}

/// One game in a list.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ResultLine {
    /// The key to its moves. An old record has no game.
    pub game: Option<String>,
    /// The name of its level, or "Daily board" and the like.
    pub title: &'static str,
    /// Whether it was won.
    pub is_won: bool,
    /// The time played, such as "1:07.4".
    pub time: String,
    /// 3BV/s, such as "1.84", or nothing.
    pub speed: String,
    /// Such as "72%", or nothing.
    pub efficiency: String,
    /// Why it set no record, or else its logic, in a word or two.
    pub note: &'static str,
    /// Such as "2026-12-25", or "earlier".
    pub date: String,
}

impl Statistics {
    pub(super) fn of(mut totals: Totals, records: &Records, minutes_east: i32) -> Self {
        for (level, time) in records.all() {
            totals.level(level).push(Finished::bare_record(level, time));
        }
        let place =
            |totals: &LevelTotals| LEVELS.iter().position(|named| named.1 == totals.level());
        totals
            .levels
            .sort_by_key(|level| place(level).unwrap_or(LEVELS.len()));
        let levels = totals.levels.iter();
        Self {
            games: totals.games,
            levels: levels
                .map(|level| LevelStatistics::of(level, minutes_east))
                .collect(),
        }
    }
}

impl LevelStatistics {
    /// The [name](Self::name) that `level` goes by.
    pub fn name_of(level: sweeper::Level) -> String {
        match is_named(level) {
            true => level_name(level).into(),
            false => level_size(level),
        }
    }

    fn of(totals: &LevelTotals, minutes_east: i32) -> Self {
        let (best, means) = (totals.best.iter(), totals.progress.means());
        Self {
            name: Self::name_of(totals.level()),
            games: totals.games,
            win_rate: (100 * totals.wins + totals.games / 2).checked_div(totals.games),
            streak: totals.streak,
            best_streak: totals.best_streak,
            best: best
                .map(|result| ResultLine::of(result, minutes_east))
                .collect(),
            progress: means.map(|millis| (millis, millis_text(millis))).collect(),
            caption: caption(&totals.progress),
        }
    }
}

fn caption(progress: &Progress) -> String {
    let (first, latest) = (millis_text(progress.first), millis_text(progress.latest));
    match progress.run() {
        1 => format!("Winning times from first to latest, {first} to {latest}. Lower is better."),
        run => {
            format!("Winning times, {first} first and {latest} latest. A bar is the mean of {run}.")
        }
    }
}

fn millis_text(millis: u64) -> String {
    time_text(Duration::from_millis(millis))
}

impl ResultLine {
    pub(super) fn of(result: &Finished, minutes_east: i32) -> Self {
        let (measures, is_game) = (result.measures, !result.is_bare_record());
        let efficiency = measures.efficiency().map(|percent| format!("{percent}%"));
        let date = is_game.then(|| Daily::at(result.ended, minutes_east).to_string());
        Self {
            game: is_game.then(|| result.key()),
            title: result.origin.title().unwrap_or(level_name(result.level)),
            is_won: result.is_won,
            time: time_text(measures.time),
            speed: measures
                .speed_text()
                .filter(|_| is_game)
                .unwrap_or_default(),
            efficiency: efficiency.unwrap_or_default(),
            note: match result.eligibility {
                _ if result.follows_undo => Eligibility::Undone.label(),
                Eligibility::Fair => result.logic.map_or("", Logic::name),
                other => other.label(),
            },
            date: date.unwrap_or("earlier".into()),
        }
    }
}
