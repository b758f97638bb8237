//! A board for the page to draw.

use serde::Serialize;
use sweeper::coach::Mark;
use sweeper::tiles::index;
use sweeper::words::clock_text;
use sweeper::{Scene, Spot, Status, Tile};
use tsify::Tsify;

/// Tiles are counted row by row.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SceneView {
    width: u8,
    height: u8,
    /// A character a tile: a digit, `#` covered, `F` flag, `*` mine, `!` the mine that went off, or
    /// `X` a wrong flag.
    tiles: String,
    /// Likewise: `s` safe, `r` risky, `m` a mine, `p` proof, `u` support, `h` shared, or a space.
    marks: String,
    /// Each tile's chance of a mine as a percentage, or -1. It is empty while no odds show.
    odds: Vec<i8>,
    cursor: Option<usize>,
    #[tsify(type = r#""playing" | "won" | "lost""#)]
    status: &'static str,
    mines_left: i32,
    clock: String,
}

impl From<&Scene> for SceneView {
    fn from(scene: &Scene) -> Self {
        let spots = scene.spots.iter();
        let has_odds = scene.spots.iter().any(|spot| spot.odds.is_some());
        let odds = spots.clone().filter(|_| has_odds);
        Self {
            width: scene.level.width,
            height: scene.level.height,
            tiles: spots.clone().map(character).collect(),
            marks: spots.map(mark).collect(),
            odds: odds
                .map(|spot| spot.odds.map_or(-1, u8::cast_signed))
                .collect(),
            cursor: scene.cursor.map(|pos| index(scene.level, pos)),
            status: match scene.status {
                Status::Playing => "playing",
                Status::Won => "won",
                Status::Lost => "lost",
            },
            mines_left: scene.mines_left,
            clock: clock_text(scene.time),
        }
    }
}

fn character(spot: &Spot) -> char {
    match spot.tile {
        Tile::Covered => '#',
        Tile::Flag => 'F',
        Tile::Number(number) => char::from(b'0' + number),
        Tile::Mine => '*',
        Tile::Blast => '!',
        Tile::WrongFlag => 'X',
    }
}

fn mark(spot: &Spot) -> char {
    match spot.mark {
        Some(Mark::Safe) => 's',
        Some(Mark::Risky) => 'r',
        Some(Mark::Mine) => 'm',
        Some(Mark::Proof) => 'p',
        Some(Mark::Support) => 'u',
        Some(Mark::Shared) => 'h',
        _ => ' ',
    }
}
