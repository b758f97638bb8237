//! A match: how it begins, how it stands, and the matches that follow from it.

mod landing;
mod seats;

use raid::{Board, Landings, MAX_PLAYERS, Player, Players, Round, Scores, Space, Verdict};
use raid_bots::{Analysis, Ending, Position, Rules, Strength};

pub use self::landing::LandError;
pub use self::seats::STAND_IN;
use crate::map::Map;
use crate::seat::Seat;
use crate::series::Series;

/// The fewest seats in a match.
pub const MIN_SEATS: usize = 2;

/// A match was asked for with too few seats, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a match has {MIN_SEATS} to {MAX_PLAYERS} players, not {0}")]
pub struct SeatCountError(usize);

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won.
    pub verdict: Verdict,
    /// Why it stopped.
    pub ending: Ending,
}

/// A match of Raid. No method tells where a player has landed until the round is revealed.
///
/// It is stored through [`store::save`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    map: Map,
    seats: Vec<Seat>,
    pub(crate) seed: u64,
    position: Position,
    rounds: Vec<Round>,
    pub(crate) secret: Landings,
    conceded: Option<Player>,
    /// The people whose seats a bot has taken over. They take no win from it.
    pub(crate) left: Players,
    /// In a practice match, how many rounds it began with.
    pub(crate) given_rounds: Option<usize>,
    /// The matches of which this is a rematch.
    pub(crate) earlier: Series,
    /// Tells apart matches that were begun alike, such as with one seed.
    pub(crate) stamp: u32,
}

impl Match {
    /// A match on an empty island. The seats take the colours in order, and `seed` decides what
    /// the bots leave to chance.
    pub fn new(map: Map, seats: &[Seat], seed: u64) -> Result<Self, SeatCountError> {
        let fits = (MIN_SEATS..=MAX_PLAYERS).contains(&seats.len());
        fits.then(|| Self::start(map, seats, seed, Rules::default()))
            .ok_or(SeatCountError(seats.len()))
    }

    fn start(map: Map, seats: &[Seat], seed: u64, rules: Rules) -> Self {
        let players = Player::ALL.into_iter().take(seats.len()).collect();
        Self {
            map,
            seats: seats.to_vec(),
            seed,
            position: Position::new(players, rules),
            rounds: Vec::new(),
            secret: Landings::default(),
            conceded: None,
            left: Players::NONE,
            given_rounds: None,
            earlier: Series::default(),
            stamp: 0,
        }
    }

    /// This match from its start, under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self {
            earlier: self.earlier,
            ..Self::start(self.map, &self.seats, self.seed, rules)
        }
    }

    /// This match with another seed for the bots' choices to come.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The next match of the series: the same island and seats, and bots that choose afresh. A
    /// practice match begins again from its own start.
    #[must_use]
    pub fn rematch(&self) -> Self {
        if let (Some(rounds), Some(person)) = (self.given_rounds, self.people().next()) {
            return self
                .practice(rounds, person)
                .with_seed(split_mix(self.seed));
        }
        let rules = Rules::spreading_to_end(self.rules().spreads_to_end);
        Self {
            earlier: self.series(),
            ..Self::start(
                self.map.clone(),
                &self.first_seats(),
                split_mix(self.seed),
                rules,
            )
        }
    }

    pub(crate) fn without_series(self) -> Self {
        let earlier = Series::default();
        Self { earlier, ..self }
    }

    /// The match as it stood after its first `rounds`.
    #[must_use]
    pub fn rewound(&self, rounds: usize) -> Self {
        let mut then = Self::start(self.map.clone(), &self.seats, self.seed, self.rules());
        for round in &self.rounds[..rounds] {
            then.secret = round.landings;
            then.reveal();
        }
        then
    }

    /// A match that goes on from this one's first `rounds`, and sets no record. A person plays
    /// `player`. Bots keep their seats, and hard bots take those of other people.
    pub(crate) fn practice(&self, rounds: usize, player: Player) -> Self {
        let seat = |(other, seat)| match seat {
            _ if other == player => Seat::Person,
            Seat::Person => Seat::Bot(Strength::Hard),
            bot => bot,
        };
        Self {
            seats: self.players().zip(self.first_seats()).map(seat).collect(),
            given_rounds: Some(rounds),
            ..self.rewound(rounds)
        }
    }

    /// If this is a practice match, how many rounds it began with.
    pub fn given_rounds(&self) -> Option<usize> {
        self.given_rounds
    }

    /// Whether this is `earlier` as everyone could see it, or what has become of that.
    pub(crate) fn grew_from(&self, earlier: &Self) -> bool {
        let landings = |round: &Round| round.landings;
        let own = self.rounds.iter().take(earlier.rounds.len()).map(landings);
        let is_same_end =
            (self.conceded, self.rounds.len()) == (earlier.conceded, earlier.rounds.len());
        (self.rules(), self.earlier) == (earlier.rules(), earlier.earlier)
            && self.position.players == earlier.position.players
            && self.map.cells() == earlier.map.cells()
            && own.eq(earlier.rounds.iter().map(landings))
            && (earlier.conceded.is_none() || is_same_end)
    }

    /// What anyone may know of the match: no secret landing, and no seed to predict a bot by.
    #[must_use]
    pub fn public(&self) -> Self {
        Self {
            seed: 0,
            stamp: 0,
            secret: Landings::default(),
            ..self.clone()
        }
    }

    /// When the match ends.
    pub fn rules(&self) -> Rules {
        self.position.rules
    }

    /// The score of the series, with this match once it is over.
    pub fn series(&self) -> Series {
        match self.outcome().map(|outcome| outcome.verdict) {
            Some(Verdict::Victor(victor)) if self.left.contains(victor) => self.earlier,
            Some(verdict) => self.earlier.after(verdict),
            None => self.earlier,
        }
    }

    /// The island.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Who owns each space.
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// How many spaces each player holds.
    pub fn scores(&self) -> Scores {
        self.board().scores()
    }

    /// Where a longship may land, in walking order.
    pub fn open_shore(&self) -> impl Iterator<Item = Space> {
        self.position.open(self.map.terrain())
    }

    /// The rounds revealed so far.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The round being played, from 1, or the last one once the match is over.
    pub fn round_number(&self) -> usize {
        (self.rounds.len() + usize::from(self.outcome().is_none())).max(1)
    }

    /// Starts to work out the odds from the public board, so that everyone gets the same.
    pub fn analysis(&self) -> Analysis {
        Analysis::new(self.map.terrain(), &self.position, 0)
    }

    /// How the match ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let conceded = self.conceded.map(Ending::Conceded);
        let ending = conceded.or_else(|| self.position.ending(self.map.terrain()))?;
        let verdict = self.position.verdict(ending);
        Some(Outcome { verdict, ending })
    }
}

/// One step of SplitMix64, so that seeds close together give unrelated choices.
pub(crate) fn split_mix(seed: u64) -> u64 {
    let mut z = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}
