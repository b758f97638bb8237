//! A finished match as a code for a link: numbers of two digits each, in base 36.

use raid::Player;
use raid_bots::{Ending, Rules};

use crate::game::{Match, split_mix};
use crate::map::Map;
use crate::plain::{numbered_space, space_number};
use crate::seat::Seat;

/// What comes before the code, after the site's address.
const ADDRESS: &str = "#/raid?match=";
const VERSION: usize = 1;
const RADIX: u32 = 36;
/// One more than the largest number of two digits.
const BASE: usize = (RADIX * RADIX) as usize;
/// Added to a cell's coordinates, so that none is negative.
const CELL_OFFSET: i32 = 64;

/// Why a link opens no match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// Its end is missing.
    #[error("This link is cut short. Ask for it again, and copy all of it.")]
    Cut,
    /// It has been changed, or never was one.
    #[error("This link does not hold a match of Raid. Ask for it again, and copy it exactly.")]
    Damaged,
    /// A later release made it.
    #[error("A newer Kilocade made this link. Update this one to open it.")]
    Newer,
}

impl Match {
    /// Once the match is over, what to put after the site's address to open its review.
    pub fn link(&self) -> Option<String> {
        let conceder = match self.outcome()?.ending {
            Ending::Conceded(player) => player.index() + 1,
            Ending::ShoreTaken | Ending::Standstill => 0,
        };
        let rules = self.rules();
        let flags = usize::from(rules.is_patient) + 2 * usize::from(rules.spreads_to_end);
        let mut body = vec![flags, conceder, self.seats().len()];
        let kind = |seat| Seat::ALL.iter().position(|kind| kind == seat);
        body.extend(self.seats().iter().filter_map(kind));
        match Map::named().position(|named| named == *self.map()) {
            Some(place) => body.push(place + 1),
            None => {
                let cells = self.map().cells();
                body.extend([0, cells.len()]);
                let coordinates = cells.iter().flat_map(|&(q, r)| [q, r]);
                body.extend(coordinates.map(|number| (number + CELL_OFFSET) as usize));
            }
        }
        let landings = self.rounds().iter().flat_map(|round| round.landings);
        body.extend(landings.flatten().map(space_number));
        let head = [VERSION, body.len(), check(&body)];
        let numbers = head.into_iter().chain(body);
        let digits = numbers.flat_map(|number| [number as u32 / RADIX, number as u32 % RADIX]);
        let code: String = digits.filter_map(|d| char::from_digit(d, RADIX)).collect();
        Some(format!("{ADDRESS}{code}"))
    }

    /// The match in a link or a bare code, which may be wrapped, quoted or part of a sentence.
    pub fn from_link(text: &str) -> Result<Self, LinkError> {
        let code = match text.split_once("match=") {
            Some((_, code)) => code,
            None if text.contains("#/raid?") => return Err(LinkError::Cut),
            None => text.trim_start_matches(|c: char| !c.is_alphanumeric()),
        };
        let letters = code.chars().filter(|c| !c.is_whitespace());
        let mut digits = letters.map_while(|letter| letter.to_digit(RADIX)).fuse();
        let mut next = || {
            let pair = digits.next().zip(digits.next()).ok_or(LinkError::Cut)?;
            Ok((pair.0 * RADIX + pair.1) as usize)
        };
        match next()? {
            VERSION => {}
            2..10 => return Err(LinkError::Newer),
            _ => return Err(LinkError::Damaged),
        }
        let (length, sum) = (next()?, next()?);
        let body = (0..length).map(|_| next()).collect::<Result<Vec<_>, _>>()?;
        let game = (check(&body) == sum).then(|| replay(&body)).flatten();
        game.ok_or(LinkError::Damaged)
    }
}

fn check(body: &[usize]) -> usize {
    let sum = body.iter().fold(0, |sum, &one| split_mix(sum ^ one as u64));
    (sum % BASE as u64) as usize
}

/// Plays the match again, so that only one that the rules allow can come back.
fn replay(body: &[usize]) -> Option<Match> {
    let mut numbers = body.iter().copied();
    let mut next = || numbers.next();
    let (flags, conceder) = (next()?, next()?);
    let seats = (0..next()?).map(|_| Seat::ALL.get(next()?).copied());
    let seats: Vec<Seat> = seats.collect::<Option<_>>()?;
    let map = match next()? {
        0 => {
            let tiles = next()?;
            let mut coordinate = || Some(next()? as i32 - CELL_OFFSET);
            let cells = (0..tiles).map(|_| coordinate().zip(coordinate()));
            Map::of_cells(cells.collect::<Option<_>>()?).ok()?
        }
        place => Map::named().nth(place - 1)?,
    };
    let mut game = Match::new(map, &seats, 0).ok()?.with_rules(Rules {
        is_patient: flags & 1 != 0,
        spreads_to_end: flags & 2 != 0,
    });
    for landings in numbers.collect::<Vec<_>>().chunks(seats.len()) {
        for (player, &number) in game.players().zip(landings) {
            let space = numbered_space(number);
            game.land(player, space).ok()?;
        }
        game.reveal()?;
    }
    match conceder {
        0 => _ = game.resolve(),
        seat => game.concede(*Player::ALL.get(seat - 1)?),
    }
    game.outcome().map(|_| game)
}
