//! The result of one game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sweeper::{Level, Logic, Measures, Status};

use crate::fnv;
use crate::game::{Eligibility, Game, Origin};

/// A result. Two that are equal are one game, filed twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Columns", into = "Columns")]
pub(crate) struct Finished {
    /// The time of day at its end, or 0 for a record whose game is not known.
    pub ended: u64,
    /// The [hash](GameId::board) of its board.
    pub board: u32,
    pub level: Level,
    pub origin: Origin,
    pub logic: Option<Logic>,
    pub eligibility: Eligibility,
    pub is_won: bool,
    /// Whether the game had ended before, and was played on by an undo.
    pub follows_undo: bool,
    pub measures: Measures,
}

/// A list is less than half as long as an object, and there are thousands.
#[derive(Serialize, Deserialize)]
struct Columns(
    u64,
    u32,
    (u8, u8, u16),
    Origin,
    Option<Logic>,
    Eligibility,
    u8,
    u64,
    [u32; 3],
);

impl Finished {
    pub fn of(game: &Game, now: u64) -> Self {
        let mut measures = game.measures();
        measures.time = Duration::from_millis(measures.time.as_millis() as u64);
        Self {
            ended: now.max(1),
            board: GameId::of(game).board,
            level: game.level(),
            origin: game.origin(),
            logic: game.logic(),
            eligibility: game.eligibility(),
            is_won: game.status() == Status::Won,
            follows_undo: game.has_ended_before(),
            measures,
        }
    }

    /// A record whose game is not known, as from before there was a history.
    pub fn bare_record(level: Level, time: Duration) -> Self {
        let (level, millis) = (
            (level.width, level.height, level.mines),
            time.as_millis() as u64,
        );
        Columns(
            0,
            0,
            level,
            Origin::Dealt,
            None,
            Eligibility::Fair,
            1,
            millis,
            [0; 3],
        )
        .into()
    }

    pub fn is_bare_record(&self) -> bool {
        self.ended == 0
    }

    /// What its moves are stored under in an export or a pending page.
    pub fn name(&self) -> Name {
        [
            self.ended,
            self.board.into(),
            self.measures.time.as_millis() as u64,
        ]
    }

    /// Its key in the database. Keys sort by the time of the end.
    pub fn key(&self) -> String {
        let Level {
            width,
            height,
            mines,
        } = self.level;
        match self.is_bare_record() {
            true => format!("{}-{width}x{height}x{mines}", key_of(self.name())),
            false => key_of(self.name()),
        }
    }

    /// Whether it is a win whose time could set a record.
    pub fn is_timed(&self) -> bool {
        self.is_won && self.eligibility == Eligibility::Fair
    }
}

/// A result's time of day, board and time played.
pub(crate) type Name = [u64; 3];

pub(super) fn key_of([ended, board, millis]: Name) -> String {
    format!("{ended:020}-{board:08x}-{millis}")
}

/// What tells one game from another, wherever and however often it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameId {
    /// The FNV-1a hash of each mine's column and row.
    pub board: u32,
    /// When its mines were laid.
    pub begun: u64,
}

impl GameId {
    pub fn of(game: &Game) -> Self {
        let tiles = game.level().positions();
        let mines = tiles.filter(|&pos| game.field().has_mine(pos));
        Self {
            board: fnv::hash(mines.flat_map(|pos| [pos.x, pos.y])),
            begun: game.begun(),
        }
    }

    /// Its key in the database. The games on one board sort together, by their start.
    pub(super) fn key(self) -> String {
        self.prefix() + "."
    }

    /// What sorts just before its key.
    pub(super) fn prefix(self) -> String {
        format!("{:08x}-{:020}", self.board, self.begun)
    }

    /// Whether `key` is that of a game on this one's board.
    pub(super) fn is_board_of(self, key: &str) -> bool {
        key.starts_with(&format!("{:08x}-", self.board))
    }
}

impl From<Finished> for Columns {
    fn from(game: Finished) -> Self {
        let (level, measures) = (game.level, game.measures);
        Self(
            game.ended,
            game.board,
            (level.width, level.height, level.mines),
            game.origin,
            game.logic,
            game.eligibility,
            u8::from(game.is_won) | u8::from(game.follows_undo) << 1,
            measures.time.as_millis() as u64,
            [
                measures.three_bv,
                measures.solved,
                measures.clicks.unwrap_or(0),
            ],
        )
    }
}

impl From<Columns> for Finished {
    fn from(row: Columns) -> Self {
        let Columns(
            ended,
            board,
            (width, height, mines),
            origin,
            logic,
            eligibility,
            end,
            millis,
            counts,
        ) = row;
        let [three_bv, solved, clicks] = counts;
        Self {
            ended,
            board,
            level: Level::new(width, height, mines),
            origin,
            logic,
            eligibility,
            is_won: end & 1 != 0,
            follows_undo: end & 2 != 0,
            measures: Measures {
                three_bv,
                solved,
                clicks: Some(clicks).filter(|&clicks| clicks > 0),
                time: Duration::from_millis(millis),
            },
        }
    }
}
