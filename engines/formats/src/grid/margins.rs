//! What lies round the tiles of a text grid: titles, labels and empty cells.

use super::cells::{Cut, DELIMITERS, Line, Row};
use super::sign::{is_plain, sign, whole_number};
use crate::error::ReadError;

/// The lines between any titles and remarks, less code fences and the edges of a drawn box.
pub(super) fn body(text: &str) -> Result<Vec<Line>, ReadError> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split('\n')) {
        let is_drawn = line.contains(['+', '|']) && line.chars().all(|c| "+-|: ".contains(c));
        let boxed = line.trim().strip_prefix('|');
        let inner = boxed.and_then(|row| row.strip_suffix('|')).unwrap_or(line);
        if !(is_drawn && line.contains("--") || line.trim().starts_with("```")) {
            lines.push((number, inner.to_owned()));
        }
    }
    let has_tiles = |part: &&[Line]| part.iter().any(|(_, line)| tokens(line).count() > 0);
    // In JSON, a line such as `null,` is a cell.
    let is_json = serde_json::from_str::<Vec<serde_json::Value>>(text).is_ok();
    let parts = lines.split(|(_, line)| !is_json && is_prose(line));
    match Vec::from_iter(parts.filter(has_tiles))[..] {
        [] if has_tiles(&&lines[..]) => Err(ReadError::Unknown),
        [_, _, ..] => Err(ReadError::SeveralBoards),
        ref parts => Ok(parts.concat()),
    }
}

pub(super) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let tokens = line.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
    tokens.filter(|token| !token.is_empty())
}

/// Whether it has words, and no more tiles than words. A row with a slip in it is not prose.
fn is_prose(line: &str) -> bool {
    let is_foreign = |c: &char| c.is_alphabetic() && sign(&c.to_string()).is_none();
    let is_word = |token: &&str| token.chars().filter(is_foreign).count() > 1;
    let words = tokens(line).filter(is_word).count();
    let has_emoji_name = tokens(line).any(|token| token.starts_with(':') && is_word(&token));
    words > 0 && words >= tokens(line).filter_map(sign).count() && !has_emoji_name
}

/// Removes a first row and a first column that count up from 0, 1 or A. Three such numbers along
/// an edge are never tiles: the last would have too few neighbours.
pub(super) fn remove_labels(rows: &mut Vec<Row>, cut: Cut) {
    let label = |cell: &String| match cell.to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(i32::from(letter - b'A') + 1),
        _ => whole_number(cell.trim_end_matches(':')),
    };
    let counts_up = |labels: &[Option<i32>], least: usize| {
        let from = |first| (first..).zip(labels).all(|(n, &label)| label == Some(n));
        labels.len() >= least && (from(0) || from(1))
    };
    let is_filled = |at: &usize| rows[*at].1.iter().any(|cell| !cell.is_empty());
    let filled = Vec::from_iter((0..rows.len()).filter(is_filled));
    let [top, next, ..] = filled[..] else { return };
    let header = rows[top].1.iter().filter(|cell| !cell.is_empty());
    let header = Vec::from_iter(header.map(label));
    let side = Vec::from_iter(filled.iter().map(|&at| label(&rows[at].1[0])));
    let is_short = header.len() < rows[next].1.len();
    let has_both = is_short && counts_up(&header, 2) && counts_up(&side[1..], 2);
    let has_header = has_both || cut != Cut::Characters && counts_up(&header, 3);
    let has_side = has_both || cut != Cut::Characters && counts_up(&side[has_header.into()..], 3);
    rows.drain(..if has_header { top + 1 } else { 0 });
    for (_, cells) in rows.iter_mut().filter(|_| has_side) {
        cells.remove(0);
    }
}

/// Whether the spaces in rows of signs, which were spaces or empty cells, are tiles.
pub(super) fn are_spaces_tiles(rows: &[Line], cut: Cut, is_sized: bool) -> Result<bool, ReadError> {
    let all = |test: &dyn Fn(&str) -> bool| rows.iter().all(|(_, row)| test(row));
    let has = |signs: &str| !all(&|row| !row.contains(|sign| signs.contains(sign)));
    if has("0") || !has(" ") {
        return Ok(false);
    } else if cut != Cut::Characters {
        let has_gap = |row: &str| row.strip_suffix(' ').unwrap_or(row).contains(' ');
        let are_tiles = !has(".") && !all(&|row| row.trim().is_empty() || !has_gap(row));
        let is_blank = |(_, row): &Line| row.trim().is_empty();
        let has_empty_end = is_blank(&rows[0]) || is_blank(&rows[rows.len() - 1]);
        return match are_tiles && !is_sized && (has_empty_end || all(&|row| row.ends_with(' '))) {
            true => Err(ReadError::two_readings(
                "a table with a last comma or an empty row",
                "one with tiles there; fill its empty cells, or give its size on a first line",
            )),
            false => Ok(are_tiles),
        };
    }
    let shape = |row: &str| (row.chars().count(), row.find(|sign| sign != ' '));
    let is_even = all(&|row| shape(row).0 == shape(&rows[0].1).0);
    let are_margins = all(&|row| shape(row) == shape(&rows[0].1) && !row.trim().contains(' '));
    let has_plain = !all(&|row| !row.contains(|sign| sign != ' ' && is_plain(sign)));
    match (are_margins, has("12345678"), has_plain || has("HFM?x#")) {
        (true, true, false) => Err(ReadError::two_readings(
            "a grid with spaces round it",
            "one whose spaces are safe tiles; write 0 for those",
        )),
        (true, _, true) => Ok(false),
        (_, has_number, _) => Ok(is_even && (has_number || !has_plain)),
    }
}
