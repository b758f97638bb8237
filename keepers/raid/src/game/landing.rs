//! A round: the secret landings, and their reveal.

use raid::{MAX_PLAYERS, Player, Players, Refusal, Round, Space};
use raid_bots::{Bot, Strength};

use super::{Match, split_mix};

/// Why a landing changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LandError {
    /// The space touches another tile.
    #[error("That space is inland. Land on one that faces the water.")]
    Inland,
    /// The space has an owner.
    #[error("That space is taken. Land on a free one.")]
    Owned,
    /// The player has landed already, has no seat, or the match is over.
    #[error("It is not your turn to land.")]
    OutOfTurn,
}

impl Match {
    /// Whether `player` has still to land in this round.
    pub fn awaits(&self, player: Player) -> bool {
        self.secret[player.index()].is_none() && self.may_land(player)
    }

    fn may_land(&self, player: Player) -> bool {
        self.position.players.contains(player)
            && self.open_shore().next().is_some()
            && self.outcome().is_none()
    }

    /// Who has landed in this round.
    pub fn landed(&self) -> Players {
        let has_landed = |player: &Player| self.secret_of(*player).is_some();
        self.players().filter(has_landed).collect()
    }

    /// Where `player` has landed in this round, for their eyes alone.
    pub fn secret_of(&self, player: Player) -> Option<Space> {
        self.secret[player.index()].filter(|_| self.conceded.is_none())
    }

    /// Whether the round under way offers more than one space to land on.
    pub fn has_choice(&self) -> bool {
        self.position.has_choice(self.map.terrain())
    }

    /// Whether the round at this place in [`Self::rounds`] did.
    pub(crate) fn had_choice(&self, round: usize) -> bool {
        let before = &self.rounds[round].before;
        let coast = self.map.coast().iter();
        coast
            .filter(|&&space| before.owner(space).is_none())
            .count()
            > 1
    }

    /// Lands in secret. A space that another player chose in this round answers like any other.
    pub fn land(&mut self, player: Player, space: Space) -> Result<(), LandError> {
        if !self.awaits(player) {
            return Err(LandError::OutOfTurn);
        }
        self.choose(player, space)
    }

    /// As [`Self::land`], but takes the place of any landing that `player` has made in this round.
    pub fn choose(&mut self, player: Player, space: Space) -> Result<(), LandError> {
        if !self.may_land(player) {
            return Err(LandError::OutOfTurn);
        }
        self.check_landing(space)?;
        self.secret[player.index()] = Some(space);
        Ok(())
    }

    pub(crate) fn check_landing(&self, space: Space) -> Result<(), LandError> {
        let checked = self.board().check_landing(self.map.island(), space);
        checked.map_err(|refusal| match refusal {
            Refusal::NotShore => LandError::Inland,
            Refusal::Owned => LandError::Owned,
        })
    }

    /// Takes back the landing that `player` has made in this round.
    pub fn withdraw(&mut self, player: Player) {
        if self.may_land(player) {
            self.secret[player.index()] = None;
        }
    }

    /// A bot that will choose a landing for `player` from what everyone can see, if the match
    /// [awaits](Self::awaits) one.
    pub fn bot(&self, player: Player, strength: Strength) -> Option<Bot> {
        let turn = (self.rounds.len() * MAX_PLAYERS + player.index()) as u64;
        let seed = split_mix(split_mix(self.seed) ^ turn);
        self.awaits(player)
            .then(|| Bot::new(self.map.terrain(), &self.position, player, strength, seed))
    }

    /// Plays the round, once every player has landed.
    pub fn reveal(&mut self) -> Option<&Round> {
        if self.outcome().is_some() || self.players().any(|player| self.awaits(player)) {
            return None;
        }
        let landings = std::mem::take(&mut self.secret);
        let round = self.position.play_round(self.map.terrain(), &landings);
        self.rounds.push(round);
        self.rounds.last()
    }

    /// Plays the round if every player has landed, and then each round that offers no choice.
    /// Returns whether it played any.
    pub fn resolve(&mut self) -> bool {
        let before = self.rounds.len();
        loop {
            if !self.has_choice() && self.outcome().is_none() {
                let only = self.open_shore().next();
                self.secret[..self.seats.len()].fill(only);
            }
            if self.reveal().is_none() {
                return self.rounds.len() > before;
            }
        }
    }
}
