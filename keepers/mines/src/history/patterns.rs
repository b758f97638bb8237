//! What the latest games say of the player: how each pattern went, and the positions to practise.
//!
//! A game is reviewed once, when it is first needed, and only the latest count. So the figures show
//! today's play, and take no longer with many games than with few.

use std::cmp::Reverse;
use std::time::Duration;

use english::count;
use serde::{Deserialize, Serialize};
use store::database::{Access, DatabaseError, Order};
use sweeper::Pos;
use sweeper::coach::{Encounter, Outcome, Pattern};

use super::History;
use super::tables::{Entry, RESULTS};
use crate::game::Game;

/// Each reviewed game's [`Tally`] of each pattern, under its result's key.
const REVIEWS: &str = "mines-reviews";
/// Each [`Puzzle`] that is not solved yet. Keys sort by the start of its game.
pub(crate) const PUZZLES: &str = "mines-puzzles";

const LATEST_GAMES: u32 = 100;
const PUZZLES_A_GAME: usize = 3;
/// The most tiles that are reviewed at one time. A hundred games of Master have fewer.
const TILES_AT_ONCE: usize = 70_000;
/// A move that takes this long is a stall, and a puzzle that takes less is solved.
pub(crate) const SLOW: Duration = Duration::from_secs(10);
/// A longer wait is a break from the game, and counts as this much.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// What a miss is taken to cost, to weigh it against slow moves.
const MISS_MILLIS: u64 = 20_000;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tally {
    met: u64,
    missed: u64,
    /// The time of the moves that were not misses.
    millis: u64,
}

type Review = Vec<(Pattern, Tally)>;

/// A position from a finished game, in which a tile is provably safe.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    /// The key of the game's result.
    pub game: String,
    /// How many of its events lead to the position.
    pub step: usize,
    /// The column and row of the move that the player made there.
    pub tile: [u8; 2],
    pub reason: Reason,
    pub pattern: Pattern,
    /// When it was last tried, in milliseconds since 1970.
    pub tried: Option<u64>,
}

/// Why a position is a puzzle, the gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Lost,
    Guessed,
    Stalled,
}

/// How a player has done with each pattern of late.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Patterns {
    /// Each one that has come up, the easiest first.
    pub lines: Vec<PatternLine>,
    /// The games that this covers, and the pattern that is most worth practising.
    pub advice: String,
}

/// One pattern's figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PatternLine {
    /// "1-2-1", say.
    pub name: &'static str,
    /// How often it came up.
    pub met: u64,
    /// How many of those ended in a loss, a guess or a hint.
    pub missed: u64,
    /// The mean time of the others, such as "2.4 s", or nothing.
    pub time: String,
    /// Whether it is the one that is most worth practising.
    pub is_weakest: bool,
}

impl History {
    /// The figures by pattern, over the latest games.
    pub async fn patterns(&self) -> Result<Patterns, DatabaseError> {
        let reviews = self.review_latest().await?;
        let (tallies, games) = (add_up(&reviews), count(reviews.len(), "game"));
        let weakest = weakest(&tallies);
        let line = |&(pattern, tally): &(Pattern, Tally)| PatternLine {
            name: pattern.name(),
            met: tally.met,
            missed: tally.missed,
            time: tally.mean_millis().map_or(String::new(), |millis| {
                format!("{}.{} s", millis / 1000, millis % 1000 / 100)
            }),
            is_weakest: weakest == Some(pattern),
        };
        let advice = match weakest.map(Pattern::name) {
            _ if tallies.is_empty() => "Finish a game to see how each pattern goes.".into(),
            Some(name) => format!("Most worth practising, by your latest {games}: {name}."),
            None => format!("No pattern held you up in your latest {games}."),
        };
        let lines = tallies.iter().map(line).collect();
        Ok(Patterns { lines, advice })
    }

    /// Up to `limit` puzzles with their keys. At most half have been tried before, and come first.
    /// Among new ones, the weakest pattern's come first, and then the latest.
    pub(crate) async fn puzzles(
        &self,
        limit: usize,
    ) -> Result<Vec<(String, Puzzle)>, DatabaseError> {
        let weakest = weakest(&add_up(&self.review_latest().await?));
        let transaction = self.store.begin(Access::Read).await?;
        let most = LATEST_GAMES * PUZZLES_A_GAME as u32;
        let mut new: Vec<(String, Puzzle)> = transaction
            .load_page(PUZZLES, None, Order::Descending, most)
            .await?;
        let mut chosen = Vec::from_iter(new.extract_if(.., |(_, puzzle)| puzzle.tried.is_some()));
        chosen.sort_by_key(|(_, puzzle)| puzzle.tried);
        chosen.truncate(limit.saturating_sub(new.len()).max(limit / 2));
        new.sort_by_key(|(_, puzzle)| Some(puzzle.pattern) != weakest);
        Ok(chosen.into_iter().chain(new).take(limit).collect())
    }

    /// The reviews of the latest games. Those that are missing are made, and stored with their puzzles.
    async fn review_latest(&self) -> Result<Vec<Review>, DatabaseError> {
        // What is in the database can be shown even if it takes no more.
        let _ = self.add_pending().await;
        let transaction = self.store.begin(Access::Read).await?;
        let latest: Vec<(String, Entry)> = transaction
            .load_page(RESULTS, None, Order::Descending, LATEST_GAMES)
            .await?;
        let (mut reviews, mut missing, mut tiles) = (Vec::new(), Vec::new(), 0);
        for (key, entry) in latest {
            if !entry.is_listed() || !entry.has_moves {
                continue;
            } else if let Some(review) = transaction.load(REVIEWS, &key).await? {
                reviews.push(review);
            } else if tiles < TILES_AT_ONCE {
                tiles += entry.result.level.tiles();
                missing.push(key);
            }
        }
        drop(transaction);
        let mut made = Vec::new();
        for key in missing {
            // A damaged game says so when it is opened, and must not hide the others' figures.
            if let Ok(game) = self.game(&key).await {
                made.push((review(&game, &key), key));
            }
        }
        reviews.extend(made.iter().map(|((review, _), _)| review.clone()));
        if !made.is_empty() {
            let transaction = self.store.begin(Access::Write).await?;
            for ((review, puzzles), key) in &made {
                transaction.save(REVIEWS, key, review)?;
                for (key, puzzle) in puzzles {
                    transaction.save(PUZZLES, key, puzzle)?;
                }
            }
            // If there is no room for them, they are made again next time.
            let _ = transaction.commit().await;
        }
        Ok(reviews)
    }
}

/// A game's review, and its puzzles with their keys.
fn review(game: &Game, key: &str) -> (Review, Vec<(String, Puzzle)>) {
    let mut encounters = game.encounters();
    let tally = |met: &Encounter| {
        let is_found = met.outcome == Outcome::Found;
        let millis = met.time.min(LONGEST_WAIT).as_millis() as u64;
        let (missed, millis) = if is_found { (0, millis) } else { (1, 0) };
        (
            met.pattern,
            Tally {
                met: 1,
                missed,
                millis,
            },
        )
    };
    let review = add_up(&[encounters.iter().map(tally).collect()]);
    let reason = |met: &Encounter| match met.outcome {
        Outcome::Lost => Some(Reason::Lost),
        Outcome::Guessed => Some(Reason::Guessed),
        Outcome::Hinted => Some(Reason::Stalled),
        Outcome::Found => (met.time >= SLOW).then_some(Reason::Stalled),
    };
    encounters.sort_by_key(|met| (reason(met), Reverse(met.time)));
    let puzzle = |met: &Encounter| {
        let puzzle = Puzzle {
            game: key.into(),
            step: met.step,
            tile: [met.tile.x, met.tile.y],
            reason: reason(met)?,
            pattern: met.pattern,
            tried: None,
        };
        Some((format!("{:020}-{:06}", game.begun(), met.step), puzzle))
    };
    let puzzles = encounters.iter().filter_map(puzzle);
    (review, puzzles.take(PUZZLES_A_GAME).collect())
}

/// The sum for each pattern that came up, the easiest first.
fn add_up(reviews: &[Review]) -> Review {
    let mut sums = std::collections::BTreeMap::<Pattern, Tally>::new();
    for &(pattern, tally) in reviews.iter().flatten() {
        let sum = sums.entry(pattern).or_default();
        sum.met += tally.met;
        sum.missed += tally.missed;
        sum.millis += tally.millis;
    }
    sums.into_iter().collect()
}

/// The pattern that cost the most: by its misses, and by taking longer than single numbers do.
fn weakest(tallies: &[(Pattern, Tally)]) -> Option<Pattern> {
    let easiest = tallies
        .iter()
        .find(|(pattern, _)| *pattern == Pattern::OneNumber);
    let usual = easiest
        .and_then(|(_, tally)| tally.mean_millis())
        .unwrap_or(0);
    let cost = |tally: &Tally| {
        let excess = tally.mean_millis().unwrap_or(0).saturating_sub(usual);
        tally.missed * MISS_MILLIS + (tally.met - tally.missed) * excess
    };
    let costly = tallies.iter().filter(|(_, tally)| cost(tally) > 0);
    Some(costly.max_by_key(|(_, tally)| cost(tally))?.0)
}

impl Puzzle {
    /// Where on the board the player was at work.
    pub fn near(&self) -> Pos {
        Pos::new(self.tile[0], self.tile[1])
    }
}

impl Tally {
    fn mean_millis(self) -> Option<u64> {
        self.millis.checked_div(self.met - self.missed)
    }
}
