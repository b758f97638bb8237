//! Players and spaces as plain data, for a front end that is not written in Rust.

use blinks::FACES;
use raid::{Player, Space, colour};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// How to draw a player.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PlayerView {
    index: usize,
    name: &'static str,
    colour: [u8; 3],
}

impl From<Player> for PlayerView {
    fn from(player: Player) -> Self {
        Self {
            index: player.index(),
            name: player.name(),
            colour: colour::of(player).rgb(),
        }
    }
}

/// The number by which a link or a deserialised [`Intent`](crate::Intent) names `space`.
pub fn space_number(space: Space) -> usize {
    usize::from(space.tile) * FACES + usize::from(space.face)
}

pub(crate) fn numbered_space(number: usize) -> Space {
    Space::new(number / FACES, number % FACES)
}

pub(crate) fn space<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Space>, D::Error> {
    let number = Option::<usize>::deserialize(from)?;
    Ok(number.map(numbered_space))
}

pub(crate) fn player<S: Serializer>(player: &Player, to: S) -> Result<S::Ok, S::Error> {
    PlayerView::from(*player).serialize(to)
}

pub(crate) fn any_player<S: Serializer>(player: &Option<Player>, to: S) -> Result<S::Ok, S::Error> {
    player.map(PlayerView::from).serialize(to)
}
