//! Running an image with no window, for scripts and tests.
//!
//! Every run starts with a blank EEPROM and the same noise, so the same command gives the same
//! result, and it stores nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use emulator::tile::Tile;
use emulator::{Gif, Handheld, Key};
use play::table::Table;
use serde_json::{Value, json};
use terminal::window::tame;

use super::load::Loaded;
use super::script::Script;
use super::tile_picture::TilePicture;
use super::tiles;

const SEED: u64 = 1;
/// How often the log and the faults are looked at, and a table is filmed.
const STEP: Duration = Duration::from_millis(40);
/// A handheld that ends no frame for so long is filmed anyway.
const LONGEST_FRAME: Duration = Duration::from_millis(120);
/// A log that never ends its line is broken after about so many bytes.
const LONGEST_LINE: usize = 1000;
/// How a debug image starts the line that tells of a panic.
const PANIC: &str = "panicked at ";

/// What a run leaves behind.
#[derive(clap::Args)]
pub struct Recording {
    /// Write the last picture as a PNG
    #[arg(long, value_name = "F.png", requires = "seconds")]
    screenshot: Option<PathBuf>,
    /// Write the whole run as a GIF
    #[arg(long, value_name = "F.gif", requires = "seconds")]
    gif: Option<PathBuf>,
    /// Enlarge the screenshot and the GIF this many times
    #[arg(long, value_name = "TIMES", default_value_t = 1, requires = "seconds", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    /// Print the figures as JSON
    #[arg(long, requires = "seconds")]
    json: bool,
}

/// A handheld, or a table of tiles.
trait Machine {
    fn now(&self) -> Duration;
    fn set_key(&mut self, key: Key, is_down: bool);
    /// Runs for `limit` or less, and films if it is recording.
    fn advance(&mut self, limit: Duration);
    fn take_log(&mut self) -> String;
    fn fault(&self) -> Option<String>;
    fn png(&self) -> Result<Vec<u8>>;
    fn gif(&mut self) -> Result<Vec<u8>>;
    /// As JSON fields, and in words.
    fn figures(&self) -> (Value, String);
}

pub fn run(
    game: &Loaded,
    tiles: usize,
    length: Duration,
    script: &Script,
    recording: &Recording,
) -> Result<()> {
    let (films, scale) = (recording.gif.is_some(), recording.scale);
    let mut machine: Box<dyn Machine> = if game.board.blink().is_some() {
        ensure!(
            script.keys().all(|key| key == Key::Fire),
            "a Blink has one button, so its only key is fire. That presses the middle tile"
        );
        Box::new(TableRun {
            table: tiles::table(game.board, &game.image, tiles, SEED)?,
            picture: TilePicture::new(tiles, scale),
            films,
        })
    } else {
        Box::new(HandheldRun {
            handheld: Handheld::new(game.board, &game.image, &[], SEED)?,
            film: films.then(|| Gif::new(scale)),
            filmed_at: Duration::ZERO,
            scale,
        })
    };
    // Tiles keep time in whole milliseconds.
    let length = Duration::from_millis((length.as_secs_f64() * 1000.0).round().max(1.0) as u64);
    let fault = play(&mut *machine, length, script);

    if let Some(path) = &recording.screenshot {
        write(path, &machine.png()?)?;
    }
    if let Some(path) = &recording.gif {
        write(path, &machine.gif()?)?;
    }
    let ((mut figures, words), seconds) = (machine.figures(), machine.now().as_secs_f64());
    figures["board"] = game.board.flag().into();
    figures["seconds"] = seconds.into();
    figures["fault"] = json!(fault);
    let _ = match recording.json {
        true => writeln!(io::stdout(), "{figures:#}"),
        false => writeln!(
            io::stdout(),
            "{seconds:.2} s on the {}: {words}",
            game.board
        ),
    };
    match fault {
        Some(fault) => bail!("{}, after {seconds:.2} s: {fault}", game.name),
        None => Ok(()),
    }
}

/// Plays to the end or to a fault, which it gives. The log goes to standard error.
fn play(machine: &mut dyn Machine, length: Duration, script: &Script) -> Option<String> {
    let (mut changes, mut open) = (script.changes().into_iter().peekable(), String::new());
    while machine.now() < length {
        while let Some((_, key, is_down)) = changes.next_if(|it| it.0 <= machine.now()) {
            machine.set_key(key, is_down);
        }
        let next = changes.peek().map_or(length, |it| it.0.min(length));
        machine.advance(STEP.min(next - machine.now()));
        open += &machine.take_log();
        if open.len() > LONGEST_LINE && !open.contains('\n') {
            open.push('\n');
        }
        let lines: String = open
            .drain(..open.rfind('\n').map_or(0, |at| at + 1))
            .collect();
        for line in lines.lines() {
            let message = line
                .strip_prefix("tile ")
                .and_then(|it| it.split_once(": "));
            if message.map_or(line, |it| it.1).starts_with(PANIC) {
                return Some(line.to_owned());
            }
            let _ = writeln!(io::stderr(), "{}", tame(line));
        }
        if let Some(fault) = machine.fault() {
            return Some(fault);
        }
    }
    None
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

struct HandheldRun {
    handheld: Handheld,
    film: Option<Gif>,
    filmed_at: Duration,
    scale: u8,
}

impl Machine for HandheldRun {
    fn now(&self) -> Duration {
        self.handheld.now()
    }

    fn set_key(&mut self, key: Key, is_down: bool) {
        self.handheld.set_key(key, is_down);
    }

    fn advance(&mut self, limit: Duration) {
        let Some(film) = &mut self.film else {
            let _ = self.handheld.run(limit);
            return;
        };
        // A picture from the middle of a frame would be torn.
        let frames = self.handheld.statistics().frames;
        let _ = self.handheld.run_frame(limit);
        let now = self.handheld.now();
        if self.handheld.statistics().frames > frames || now >= self.filmed_at + LONGEST_FRAME {
            film.add(&self.handheld.screen(), now);
            self.filmed_at = now;
        }
    }

    fn take_log(&mut self) -> String {
        self.handheld.take_log()
    }

    fn fault(&self) -> Option<String> {
        self.handheld.fault().map(|fault| fault.to_string())
    }

    fn png(&self) -> Result<Vec<u8>> {
        Ok(emulator::png(&self.handheld.screen(), self.scale))
    }

    fn gif(&mut self) -> Result<Vec<u8>> {
        let mut film = self.film.take().context("nothing was filmed")?;
        if self.filmed_at.is_zero() {
            film.add(&self.handheld.screen(), Duration::ZERO);
        }
        Ok(film.finish(self.now()))
    }

    fn figures(&self) -> (Value, String) {
        let it = self.handheld.statistics();
        let slowest = it.slowest_frame.map(|time| time.as_secs_f64() * 1000.0);
        let json = json!({
            "frames": it.frames,
            "frames_per_second": rounded(it.frames_per_second),
            "slowest_frame_ms": slowest.map(rounded),
            "asleep": rounded(it.asleep),
            "deepest_stack": it.deepest_stack,
            "eeprom_writes": it.eeprom_writes,
        });
        let words = format!(
            "{:.1} frames a second{}, asleep for {:.0}% of the time, {} B of stack, {} EEPROM writes",
            it.frames_per_second,
            slowest.map_or_else(String::new, |ms| format!(", the slowest {ms:.1} ms")),
            100.0 * it.asleep,
            it.deepest_stack,
            it.eeprom_writes,
        );
        (json, words)
    }
}

struct TableRun {
    table: Table<Tile>,
    picture: TilePicture,
    films: bool,
}

impl Machine for TableRun {
    fn now(&self) -> Duration {
        Duration::from_millis(self.table.now())
    }

    fn set_key(&mut self, _: Key, is_down: bool) {
        match is_down {
            true => self.table.press(0),
            false => self.table.release(0),
        }
    }

    fn advance(&mut self, limit: Duration) {
        if self.films {
            self.picture.record(&self.table);
        }
        self.table.advance(limit.as_millis() as u32);
    }

    fn take_log(&mut self) -> String {
        tiles::take_log(&mut self.table)
    }

    fn fault(&self) -> Option<String> {
        tiles::first_fault(&self.table)
    }

    fn png(&self) -> Result<Vec<u8>> {
        self.picture.png(&self.table)
    }

    fn gif(&mut self) -> Result<Vec<u8>> {
        self.picture.gif(self.now())
    }

    fn figures(&self) -> (Value, String) {
        let tiles = || 0..self.table.tiles();
        let stack = tiles()
            .map(|tile| self.table.state(tile).deepest_stack())
            .max()
            .unwrap_or(0);
        let lights = tiles().map(|tile| self.table.colours(tile).map(|colour| colour.levels()));
        let json = json!({ "deepest_stack": stack, "lights": lights.collect::<Vec<_>>() });
        (json, format!("{} tiles, {stack} B of stack", tiles().len()))
    }
}
