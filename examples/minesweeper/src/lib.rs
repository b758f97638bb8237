//! Minesweeper on Blinks. Any tile may hide a mine. A tap uncovers a tile, which lights one face
//! for each mine beside it, and a double tap flags it. A long press starts again.
//!
//! No tile is in charge. Each shares how things stand with it, and works out the rest from what
//! its neighbours share, so a lost packet or a tile that joins late does no harm.

#![no_std]
#![forbid(unsafe_code)]

use blinks::{Colour, Face, Game, Light, Tile, Touch, Value};

/// One tile in so many hides a mine. Beside the first tap, half as many do.
const RARITY: u8 = 4;
/// A field is taken to be at least this many steps wide, so that tiles can be moved in play.
const LEAST_WIDTH: u8 = 12;
/// The ticks that a blast takes to cross a tile, and that an ending shows before a tap clears it.
const FUSE: u8 = 8;
const ENDING: u8 = 60;

/// The colour of a covered tile.
pub const COVERED: Colour = Colour::new(0, 3, 14);
/// The colour of a flag.
pub const FLAG: Colour = Colour::new(31, 10, 0);
/// The colour of the faces that count mines.
pub const COUNT: Colour = Colour::new(24, 24, 20);
/// The colour of an uncovered tile's other faces.
pub const GROUND: Colour = Colour::new(0, 2, 0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Soil {
    /// Nothing is laid until the first tap.
    #[default]
    Fresh,
    First,
    Safe,
    Mine,
    /// Uncovered, with no mine beside it.
    Clear,
    Blast,
}

/// What a tile tells its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct News {
    round: u16,
    soil: Soil,
    /// The steps to the nearest covered safe tile. With none left, it climbs past the field's width.
    steps: u8,
    /// No tile is more steps than this from the first tap.
    reach: u8,
}

impl Value for News {
    const BYTES: usize = 5;
    const BLANK: Self = Self {
        round: 0,
        soil: Soil::Fresh,
        steps: 0,
        reach: 0,
    };

    fn write(self, bytes: &mut [u8]) {
        [bytes[0], bytes[1]] = self.round.to_le_bytes();
        [bytes[2], bytes[3], bytes[4]] = [self.soil as u8, self.steps, self.reach];
    }

    fn read(bytes: &[u8]) -> Self {
        let soil = match bytes[2] {
            1 => Soil::First,
            2 => Soil::Safe,
            3 => Soil::Mine,
            4 => Soil::Clear,
            5 => Soil::Blast,
            _ => Soil::Fresh,
        };
        Self {
            round: u16::from_le_bytes([bytes[0], bytes[1]]),
            soil,
            steps: bytes[3],
            reach: bytes[4],
        }
    }
}

/// One tile of the field.
#[derive(Clone, Debug, Default)]
pub struct Minesweeper {
    news: News,
    has_mine: bool,
    is_open: bool,
    is_flagged: bool,
    is_lost: bool,
    mines_beside: u8,
    /// Ticks since the game was won or lost.
    ended: u8,
}

impl Minesweeper {
    /// Whether this tile hides a mine.
    pub fn has_mine(&self) -> bool {
        self.has_mine
    }

    fn start(&mut self, round: u16) {
        *self = Self::default();
        self.news.round = round;
    }

    fn feel(&mut self, touch: Touch) {
        match touch {
            Touch::LongPress => self.start(self.news.round.saturating_add(1)),
            _ if self.ended == ENDING => self.start(self.news.round.saturating_add(1)),
            _ if self.ended > 0 => {}
            _ if self.news.soil == Soil::Fresh => {
                (self.news.soil, self.is_open) = (Soil::First, true)
            }
            Touch::Taps(1) if !self.is_flagged => {
                (self.is_open, self.is_lost) = (true, self.has_mine)
            }
            Touch::Taps(2) => self.is_flagged = !self.is_flagged,
            _ => {}
        }
    }
}

impl Game for Minesweeper {
    const NAME: &str = "Minesweeper";
    const RULES: &str = "Tap to uncover, and twice to flag. White faces count the mines next door.";
    type Value = News;

    fn update(&mut self, tile: &mut Tile<News>) {
        if let Some(touch) = tile.touch() {
            self.feel(touch);
        }

        let (mut beside, mut nearest) = ([0u8; Soil::Blast as usize + 1], u8::MAX);
        for mut news in tile.neighbours() {
            if news.round > self.news.round {
                return self.start(news.round);
            } else if news.round < self.news.round {
                news = News::BLANK;
            }
            beside[news.soil as usize] += 1;
            nearest = nearest.min(news.steps);
            self.news.reach = self.news.reach.max(news.reach);
        }
        let sees = |soil: Soil| beside[soil as usize] > 0;

        if self.news.soil == Soil::Fresh && (1..beside.len()).any(|soil| beside[soil] > 0) {
            let rarity = if sees(Soil::First) {
                2 * RARITY
            } else {
                RARITY
            };
            self.news.reach = self.news.reach.saturating_add(1);
            self.has_mine = tile.random(rarity) == 0 && !sees(Soil::Clear);
            self.news.soil = if self.has_mine {
                Soil::Mine
            } else {
                Soil::Safe
            };
        }
        self.is_lost |= sees(Soil::Blast);
        if !self.is_lost && !self.has_mine {
            self.is_open |= sees(Soil::Clear);
            self.mines_beside = beside[Soil::Mine as usize];
            if self.is_open && !sees(Soil::Fresh) {
                self.news.soil = if sees(Soil::Mine) {
                    Soil::Safe
                } else {
                    Soil::Clear
                };
            }
        }
        let is_to_do = !self.is_open && !self.has_mine || tile.is_alone();
        let width = self.news.reach.saturating_mul(2).clamp(LEAST_WIDTH, 254);
        self.news.steps = if is_to_do { 0 } else { nearest.min(width) + 1 };

        let is_over = self.is_lost || self.news.steps > width;
        self.ended = if is_over {
            ENDING.min(self.ended + 1)
        } else {
            0
        };
        if self.is_lost && self.ended >= FUSE {
            self.news.soil = Soil::Blast;
        }
        tile.share(self.news);
    }

    fn draw(&self, tile: &Tile<News>, face: Face) -> Light {
        Light::Fade(match (self.is_lost, self.ended) {
            (true, ..FUSE) => return Light::Jump(Colour::WHITE),
            (true, _) if self.has_mine => Colour::RED,
            (true, _) => Colour::new(3, 0, 0),
            (false, 1..) if self.has_mine => FLAG,
            (false, 1..) => return tile.spin(face, Colour::GREEN),
            _ if self.is_open && face.number() < self.mines_beside => COUNT,
            _ if self.is_open => GROUND,
            _ if tile.held() > 0 => return Light::Jump(Colour::BLUE),
            _ if self.is_flagged && face.number().is_multiple_of(2) => FLAG,
            _ => COVERED,
        })
    }
}

#[doc(hidden)]
pub mod template;
