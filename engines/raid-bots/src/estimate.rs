//! Estimates the odds of a position that is too large to solve.
//!
//! Playouts rate every landing. For two players, where playouts are quick enough, the most
//! promising landings then get a second look: each pair of them is played, the position after it
//! is searched in its turn, and the scores are solved as a matrix game.

use fastrand::Rng;

use crate::duel;
use crate::matrix::Matrix;
use crate::odds::{LandingOdds, Odds, SeatOdds};
use crate::playout::Rough;
use crate::position::Position;
use crate::search::Search;
use crate::symmetry::Symmetries;
use crate::terrain::Terrain;

/// How closely a mix keeps to the best landings. See [`Search::new`].
const TOLERANCE: f32 = 0.025;
/// The most steps, and the most passes, for rating the landings.
const STEPS: u32 = 100;
const PASSES: u32 = 300;
/// A second look follows if this many passes are done within [`QUICK_STEPS`].
const QUICK_PASSES: u32 = 120;
const QUICK_STEPS: u32 = 20;
/// How many landings of each player get a second look.
const CANDIDATES: usize = 7;
/// The passes for the position after each pair of them.
const PASSES_AFTER: u32 = 24;
/// The second look's scores are this uncertain, so a mix that seems less safe by as much is no
/// worse, and can punish more.
const NOISE: f64 = 0.05;

pub(crate) struct Estimate {
    terrain: Terrain,
    position: Position,
    rng: Rng,
    steps: u32,
    /// Of this position at first, and then of the one after a pair of candidates.
    search: Option<Search>,
    second_look: Option<SecondLook>,
}

struct SecondLook {
    first: Odds,
    symmetries: Symmetries,
    /// For each player, places in the list of landings.
    candidates: [Vec<usize>; 2],
    /// Blue's score for the pairs of candidates done so far.
    matrix: Matrix,
}

impl Estimate {
    pub fn new(terrain: &Terrain, position: &Position, seed: u64) -> Self {
        Self {
            terrain: terrain.clone(),
            position: position.clone(),
            rng: Rng::with_seed(seed),
            steps: 0,
            search: None,
            second_look: None,
        }
    }

    /// Works for one step, and gives the odds once they are ready.
    pub fn step(&mut self) -> Option<Odds> {
        let Some(look) = &mut self.second_look else {
            return self.rate_landings();
        };
        while let Some(pair) = look.pair(look.matrix.cells.len()) {
            if let Some(score) = look.like_earlier(pair) {
                look.matrix.cells.push(score);
                continue;
            }
            let [blue, yellow] = pair.map(|place| Some(look.first.seats[0].landings[place].space));
            let mut next = self.position.clone();
            next.play(&self.terrain, &[blue, yellow, None, None]);
            // Every pair gets the same random numbers, so that they differ by the landings alone.
            let odds = Odds::if_forced(&self.terrain, &next).or_else(|| {
                let start = || search(&self.terrain, &next, self.rng.clone());
                self.search.get_or_insert_with(start).step(PASSES_AFTER);
                let done = self.search.take_if(|s| s.passes() >= PASSES_AFTER);
                done.map(|search| search.estimate())
            });
            look.matrix.cells.extend(odds.map(|o| o.seats[0].score));
            return None;
        }
        Some(look.odds())
    }

    fn rate_landings(&mut self) -> Option<Odds> {
        let (terrain, position) = (&self.terrain, &self.position);
        let start = || search(terrain, position, self.rng.fork()).pooling(terrain, position);
        let search = self.search.get_or_insert_with(start);
        search.step(PASSES);
        self.steps += 1;
        let is_quick = self.steps <= QUICK_STEPS && search.passes() >= QUICK_PASSES;
        if is_quick && position.is_duel() {
            self.second_look = Some(SecondLook::new(terrain, position, search.estimate()));
            self.search = None;
            return None;
        }
        let is_late = self.steps >= STEPS && search.passes() > 0;
        (is_late || search.passes() >= PASSES).then(|| search.estimate())
    }
}

fn search(terrain: &Terrain, position: &Position, rng: Rng) -> Search {
    let playouts = if position.is_duel() {
        duel::playouts(terrain, position)
    } else {
        Rough::boxed(terrain, position)
    };
    Search::new(terrain, position, playouts, TOLERANCE, rng)
}

impl SecondLook {
    fn new(terrain: &Terrain, position: &Position, first: Odds) -> Self {
        let candidates = [0, 1].map(|side| {
            let landings = &first.seats[side].landings;
            let promise = |&place: &usize| landings[place].score + landings[place].chance;
            let mut places = Vec::from_iter(0..landings.len());
            places.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
            places.truncate(CANDIDATES);
            places
        });
        let open = Vec::from_iter(position.open(terrain));
        Self {
            first,
            symmetries: Symmetries::of(terrain.island(), &position.board, &open),
            matrix: Matrix {
                columns: candidates[1].len(),
                cells: Vec::new(),
            },
            candidates,
        }
    }

    /// The landings of a cell of the matrix, if it has that many.
    fn pair(&self, cell: usize) -> Option<[usize; 2]> {
        let ([rows, columns], width) = (&self.candidates, self.matrix.columns);
        Some([*rows.get(cell / width)?, columns[cell % width]])
    }

    fn like_earlier(&self, pair: [usize; 2]) -> Option<f64> {
        let kind = |pair| self.symmetries.first_like(pair);
        let is_alike = |&cell: &usize| self.pair(cell).map(kind) == Some(kind(pair));
        let cell = (0..self.matrix.cells.len()).find(is_alike)?;
        Some(self.matrix.cells[cell])
    }

    fn odds(&self) -> Odds {
        let matrices = [self.matrix.clone(), self.matrix.reversed()];
        let mixes = [0, 1].map(|side| {
            // Once the winner is certain the scores are all alike, and the first look decides.
            let landings = &self.first.seats[side].landings;
            let bonuses = self.candidates[side]
                .iter()
                .map(|&c| landings[c].chance / 100.0);
            matrices[side].punishing_mix(&bonuses.collect::<Vec<_>>(), NOISE)
        });
        let seat = |side: usize| {
            let scores = matrices[side].scores_against(&mixes[1 - side]);
            let first = &self.first.seats[side].landings;
            let best = |a: f64, b: f64| a.max(b);
            let most = scores.iter().copied().fold(0.0, best);
            let most_at_first = first.iter().map(|l| l.score).fold(f64::MIN_POSITIVE, best);
            let landing = |(place, landing): (usize, &LandingOdds)| {
                let alike = self.symmetries.alike(place);
                let rows = (0..scores.len()).filter(|&r| alike.contains(&self.candidates[side][r]));
                let chance: f64 = rows.clone().fold(0.0, |sum, row| sum + mixes[side][row]);
                let score = rows.map(|row| scores[row]).reduce(best);
                LandingOdds {
                    space: landing.space,
                    chance: chance / alike.len() as f64,
                    score: score.unwrap_or(landing.score / most_at_first * most),
                }
            };
            SeatOdds::new(first.iter().enumerate().map(landing).collect())
        };
        Odds {
            is_exact: false,
            seats: vec![seat(0), seat(1)],
            pairs: Vec::new(),
        }
    }
}
