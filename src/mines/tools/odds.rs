//! `kilocade mines odds`.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use sweeper::coach::{Mark, Tip};
use sweeper::words::place;
use sweeper::{Pos, Scene, Spot, Study, Tile};

use crate::mines::source::read_position;

/// The most safe tiles that get a reason each.
const PROOFS: usize = 30;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// A file, the rows themselves, or - for standard input
    #[arg(allow_hyphen_values = true)]
    position: OsString,
    /// The number of mines on the whole board, flagged ones too
    #[arg(long)]
    mines: Option<u16>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    /// The text, and whether it has the odds.
    pub fn report(self) -> Result<(String, bool)> {
        let study = Study::new(read_position(&self.position, self.mines)?);
        let text = if self.json {
            as_json(&study)
        } else {
            as_text(&study)
        };
        Ok((text, study.odds().is_some()))
    }
}

fn as_text(study: &Study) -> String {
    let scene = study.scene();
    let mut text = format!("{}\n{}\n", grid(&scene), study.summary());
    if study.position().mines().is_none() {
        text += "For exact ones, give the number of mines on the whole board with --mines.\n";
    }
    text += &format!("{}\n", study.tip().text(false));
    let mut others = study.tiles_with(0.0);
    others.retain(|&pos| Some(pos) != scene.cursor);
    for &pos in others.iter().take(PROOFS) {
        let tip = study.position().explain(pos, study.odds());
        let name = |at: Pos| match study.position().tile(at) {
            Tile::Number(number) => format!("the {number} at {}", place(at)),
            _ => place(at),
        };
        let mut reasons = Vec::from_iter(numbers(&tip).map(name));
        reasons.extend(
            tip.text(false)
                .contains("mine count")
                .then(|| "the mine count".into()),
        );
        text += &format!(
            "Also safe: {}, from {}.\n",
            place(pos),
            reasons.join(" and ")
        );
    }
    text
}

/// Percentages on the covered tiles, under the numbers of the columns.
fn grid(scene: &Scene) -> String {
    let cell = |spot: &Spot| match (spot.tile, spot.odds, spot.mark) {
        (Tile::Number(number), _, Some(Mark::Proof)) => format!("[{number}]"),
        (Tile::Number(0), ..) => ". ".into(),
        (Tile::Number(number), ..) => format!("{number} "),
        (Tile::Mine, ..) | (_, Some(100), _) => "* ".into(),
        (_, Some(0), _) => "ok ".into(),
        (_, Some(percent), _) => format!("{percent}%"),
        _ => "? ".into(),
    };
    let columns = (1..=scene.level.width).map(|column| format!("{column:>3} "));
    let digits = scene.level.height.to_string().len().max(2);
    let margin = " ".repeat(digits + 1);
    let rule = "-".repeat(4 * usize::from(scene.level.width));
    let mut text = format!("{margin} {}\n", columns.collect::<String>().trim_end());
    text += &format!("{margin}+{rule}\n");
    for (row, spots) in (1..).zip(scene.spots.chunks(scene.level.width.into())) {
        let cells: String = spots
            .iter()
            .map(|spot| format!("{:>4}", cell(spot)))
            .collect();
        text += &format!("{row:>digits$} |{}\n", cells.trim_end());
    }
    text
}

fn as_json(study: &Study) -> String {
    let (position, level) = (study.position(), study.position().level());
    let mut rows = vec![vec![Value::Null; level.width.into()]; level.height.into()];
    for (pos, chance) in study.odds().iter().flat_map(|odds| odds.iter()) {
        rows[usize::from(pos.y)][usize::from(pos.x)] = chance.into();
    }
    let pair = |pos: Pos| [pos.x, pos.y];
    let proof = |pos: Pos| {
        let tip = position.explain(pos, study.odds());
        let numbers = Vec::from_iter(numbers(&tip).map(pair));
        json!({"tile": pair(pos), "numbers": numbers, "why": tip.text(false)})
    };
    let tiles_with = |chance| study.tiles_with(chance).into_iter();
    let object = json!({
        "width": level.width,
        "height": level.height,
        "mines": position.mines(),
        "odds": study.odds().map(|_| rows),
        "safe": Vec::from_iter(tiles_with(0.0).map(pair)),
        "certain_mines": Vec::from_iter(tiles_with(1.0).map(pair)),
        "proofs": Vec::from_iter(tiles_with(0.0).take(PROOFS).map(proof)),
        "best": study.best().map(pair),
        "win_chance": position.win_chance(),
        "advice": study.tip().text(false),
    });
    format!("{object}\n")
}

fn numbers(tip: &Tip) -> impl Iterator<Item = Pos> {
    let marks = tip.marks.iter().filter(|(_, mark)| *mark == Mark::Proof);
    marks.map(|&(pos, _)| pos)
}
