//! From an argument or a paste to a level, a board, a position or a replay.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use formats::{LARGEST_FILE, Opened, ReadError, Recording};
use sweeper::coach::Position;
use sweeper::{Board, LEVELS, Level, Logic, custom_level};
use terminal::window;
use url::Url;

pub fn parse_logic(text: &str) -> Result<Logic> {
    let names = Vec::from_iter(Logic::ALL.iter().map(|logic| logic.name()));
    Logic::named(text).with_context(|| format!("use {}", names.join(", ")))
}

pub fn parse_level(text: &str) -> Result<Level> {
    let names = Vec::from_iter(LEVELS.iter().map(|(name, _)| name.to_lowercase()));
    let text = text.to_lowercase();
    if let Some(index) = names.iter().position(|name| *name == text) {
        return Ok(LEVELS[index].1);
    }
    match text.split(['x', ':']).map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(width), Ok(height), Ok(mines)] => Ok(custom_level(width, height, mines)?),
        _ => bail!(
            "use {}, or WIDTHxHEIGHT:MINES such as 30x24:200",
            names.join(", ")
        ),
    }
}

pub fn read_board(argument: &OsStr) -> Result<Board> {
    let text = argument.to_string_lossy();
    ensure!(
        Path::new(argument).exists() || parse_level(&text).is_err(),
        "{text} is a level, not a board; play it with `kilocade mines --level {text}`"
    );
    read(argument, "board", Some("a game id"), &formats::read_board)
}

pub fn read_position(argument: &OsStr, mines: Option<u16>) -> Result<Position> {
    let parse = |bytes: &[u8]| formats::read_position(bytes, mines);
    read(argument, "position", Some("a grid of several rows"), &parse)
}

pub fn read_recording(argument: &OsStr) -> Result<Recording> {
    read(argument, "replay", None, &Recording::parse)
}

/// Reads a paste. A file that is dropped on a terminal comes as its path, quoted or escaped, or
/// as a `file:` URL.
pub fn read_paste(text: &str) -> Result<Opened> {
    let path = text.trim().trim_matches(['\'', '"']);
    let url = Url::parse(path).ok().filter(|url| url.scheme() == "file");
    let linked = url.and_then(|url| url.to_file_path().ok());
    let paths = [path.into(), path.replace('\\', "").into()];
    let mut paths = paths.into_iter().chain(linked);
    match paths.find(|path| path.is_absolute() && path.is_file()) {
        Some(path) => Ok(Opened::parse(&bytes_of(File::open(path)?)?)?),
        None => Ok(Opened::parse(text.as_bytes())?),
    }
}

/// Reads standard input, the file of that name if there is one, or else the argument itself, where
/// that can be `inline`.
fn read<T>(
    argument: &OsStr,
    what: &str,
    inline: Option<&str>,
    parse: &dyn Fn(&[u8]) -> Result<T, ReadError>,
) -> Result<T> {
    let path = Path::new(argument);
    if argument == "-" {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Enter and Ctrl-D"
            };
            window::report(&format!("type or paste a {what}, then {end}"));
        }
        let read = bytes_of(io::stdin()).and_then(|bytes| Ok(parse(&bytes)?));
        return read.with_context(|| format!("the {what} on standard input cannot be read"));
    }
    if path.exists() {
        let read = || -> Result<T> { Ok(parse(&bytes_of(File::open(path)?)?)?) };
        return read().with_context(|| format!("the {what} in {} cannot be read", path.display()));
    }
    let Some(inline) = inline else {
        bail!("there is no file {}", path.display());
    };
    // A mistyped name such as "1" or "x" must not pass for a grid of one row.
    let text = argument.to_string_lossy();
    let is_like_an_id = text.contains([':', '#', '%', '=']) && !text.contains('\\');
    let is_like_hex = text.split(' ').count() > 3 && text.split(' ').all(|word| word.len() == 2);
    ensure!(
        is_like_an_id || is_like_hex || text.contains('\n'),
        "there is no file {}, and that is not {inline} either",
        path.display()
    );
    parse(text.as_bytes()).with_context(|| format!("the {what} cannot be read"))
}

/// One byte more than any reader takes is enough for it to refuse.
fn bytes_of(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(LARGEST_FILE as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
