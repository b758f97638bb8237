//! Between a game and what is stored of it. Opening one plays its moves again.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use store::save::{self, SaveError, Stored};
use store::shelf::Shelved;

use super::saved::SavedGame;
use super::state::Game;
use super::step::Action;
use super::version_1::GameV1;
use super::{letters, step};
use crate::history::GameId;

impl Game {
    pub(crate) fn to_saved(&self) -> SavedGame {
        let (start, level) = (&self.start, self.level());
        // Until the mines are laid there are no steps, so flags are kept in the tiles.
        let field = match self.is_fresh() {
            true => self.field(),
            false => &start.field,
        };
        SavedGame {
            level: (level.width, level.height, level.mines),
            origin: start.origin,
            logic: start.logic,
            seed: start.seed,
            begun: start.begun,
            tiles: letters::to_letters(field),
            opening: start.opening.map(|pos| [pos.x, pos.y]),
            clock: start.clock.as_millis() as u64,
            moves: step::write(&self.steps, level),
            cursor: [self.cursor.x, self.cursor.y],
            millis: self.elapsed.as_millis() as u64,
            wasted: self.wasted,
            record: self.is_record,
        }
    }

    pub(crate) fn from_saved(saved: &SavedGame) -> Result<Self, &'static str> {
        let mut game = Self::at(saved.start()?);
        if game.is_fresh() {
            for flag in letters::flags(&saved.tiles, game.level()) {
                game.play(Action::Flag(flag));
            }
        }
        for step in saved.steps(&game.start)? {
            game.elapsed = step.at;
            if !game.record(step.act) {
                return Err("the rules refuse one of its moves");
            }
        }
        game.elapsed = game.elapsed.max(Duration::from_millis(saved.millis));
        game.cursor = saved.place(saved.cursor)?;
        (game.wasted, game.is_record) = (saved.wasted, saved.record);
        Ok(game)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_saved().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_saved(&SavedGame::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl Stored for Game {
    const KIND: &'static str = "mines-game";
    const VERSION: u32 = 3;
    const TITLE: &'static str = "TinyMinez game";

    fn migrate(version: u32, text: &str) -> Result<Self, SaveError> {
        if version > 1 {
            return save::data(text);
        }
        let saved = save::data::<GameV1>(text)?.into();
        Self::from_saved(&saved).map_err(|cause| SaveError::Damaged(cause.into()))
    }
}

impl Shelved for Game {
    fn continues(&self, earlier: &Self) -> bool {
        self.start.begun == earlier.start.begun
            && self.steps.starts_with(&earlier.steps)
            && self.start == earlier.start
    }

    fn start_hash(&self) -> u64 {
        let GameId { board, begun } = GameId::of(self);
        begun.rotate_left(32) ^ u64::from(board)
    }
}
