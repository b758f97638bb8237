//! `kilocade` without a terminal: help, and the commands for boards, positions and replays.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const REPLAY: &str = "engines/formats/tests/fixtures/game.avf";
const GRID: &str = "...\n...\n..*\n";

/// The exit status, the output and the error output.
fn kilocade(arguments: &[&str], input: &[u8]) -> (i32, Vec<u8>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kilocade"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        output.stdout,
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn answer(arguments: &[&str]) -> (i32, String) {
    let (status, output, errors) = kilocade(arguments, b"");
    assert_eq!(errors, "");
    (status, String::from_utf8(output).unwrap())
}

#[track_caller]
fn assert_refused(arguments: &[&str], input: &[u8], cause: &str) {
    let (status, output, errors) = kilocade(arguments, input);
    assert_eq!((status, output), (2, Vec::new()));
    assert!(errors.contains(cause), "{errors}");
}

#[test]
fn help_has_examples_and_version_has_the_number() {
    for arguments in [&["--help"][..], &["mines", "--help"]] {
        assert!(answer(arguments).1.contains("Examples:\n  kilocade"));
    }
    // Clap drops a full stop at the end of a summary.
    assert!(
        answer(&["mines", "--help"])
            .1
            .contains(r#"rows of "*" and ".""#)
    );
    assert_eq!(
        answer(&["--version"]),
        (0, format!("kilocade {}\n", env!("CARGO_PKG_VERSION")))
    );
}

#[test]
fn the_board_in_the_help_clears() {
    let help = answer(&["mines", "--help"]).1;
    let id = help
        .split_whitespace()
        .find(|word| word.contains(",u"))
        .unwrap();
    assert_eq!(answer(&["mines", "solve", id]).0, 0);
}

#[test]
fn show_prints_the_rows_alone_from_every_format() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("my board");
    for format in ["grid", "id", "plain-id", "mbf"] {
        let (_, written, _) =
            kilocade(&["mines", "show", "-", "--format", format], GRID.as_bytes());
        fs::write(&file, written).unwrap();
        assert_eq!(
            answer(&["mines", "show", file.to_str().unwrap()]),
            (0, GRID.into())
        );
    }
    assert_eq!(answer(&["mines", "show", "3x3:0,0,u008"]), (0, GRID.into()));
    assert_eq!(answer(&["mines", "show", GRID]), (0, GRID.into()));
}

#[test]
fn solve_answers_with_its_status() {
    let yes = "It clears without a guess, from column 1, row 1.\n";
    let no = "It needs a guess: from column 2, row 2, logic leaves 7 safe tiles covered.\n";
    assert_eq!(answer(&["mines", "solve", "3x3:u008"]), (0, yes.into()));
    assert_eq!(answer(&["mines", "solve", "3x3:1,1,u008"]), (1, no.into()));
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for tool in ["show", "solve"] {
        assert_refused(&["mines", tool, "3x3:u00"], b"", "cut off");
        assert_refused(&["mines", tool, "9x9#123"], b"", "a seed");
        for name in ["missing.txt", "x", "C:\\boards\\missing.txt"] {
            assert_refused(&["mines", tool, name], b"", "there is no file");
        }
        assert_refused(
            &["mines", tool, "src"],
            b"",
            "the board in src cannot be read",
        );
        assert_refused(&["mines", tool, "-"], b"...\n....\n...\n", "ragged: line 2");
        assert_refused(
            &["mines", tool, "-"],
            &vec![b' '; (1 << 20) + 1],
            "too large",
        );
    }
    for level in ["expert", "9x9:10"] {
        assert_refused(&["mines", level], b"", &format!("mines --level {level}"));
    }
    assert_refused(
        &["mines", "--level", "9x9:80"],
        b"",
        "from 1 to 57 mines, or at most 27 with deep logic and 72 with luck",
    );
    assert_refused(
        &["mines", "--level", "brutal"],
        b"",
        "expert, master, or WIDTHxHEIGHT:MINES",
    );
    assert_refused(
        &["mines", "--handheld", "3x3:u008"],
        b"",
        "cannot be used with",
    );
}

#[test]
fn playing_without_a_terminal_says_so() {
    for arguments in [&[][..], &["mines"], &["mines", "--handheld"]] {
        assert_refused(arguments, b"", "playing needs a terminal");
    }
}

#[test]
fn deal_prints_ids_that_a_seed_repeats() {
    let deal = |seed: &str| {
        let arguments = [
            "--level", "beginner", "--logic", "deep", "--count", "3", "--seed", seed,
        ];
        answer(&[&["mines", "deal"], &arguments[..]].concat()).1
    };
    let (ids, others) = (deal("1"), deal("2"));
    assert_eq!((ids.lines().count(), &ids), (3, &deal("1")));
    for id in ids.lines() {
        assert!(id.starts_with("9x9:") && !others.contains(id) && ids.matches(id).count() == 1);
        assert_eq!(answer(&["mines", "solve", id]).0, 0);
    }
    let sparse = ["mines", "deal", "--level", "warm-up", "--logic", "deep"];
    assert_refused(&sparse, b"", "too sparse for deep logic");
}

#[test]
fn odds_shows_what_is_safe_and_why() {
    let position = "1111\n????\n????";
    insta::assert_snapshot!(answer(&["mines", "odds", position, "--mines", "3"]).1);
    let text = answer(&["mines", "odds", position, "--json"]).1;
    let object: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(object["odds"][1], json!([1.0, 0.0, 0.0, 1.0]));
    assert_eq!(
        (&object["odds"][2][0], &object["mines"]),
        (&Value::Null, &Value::Null)
    );
    assert_eq!(object["safe"], json!([[1, 1], [2, 1]]));
    assert_eq!(
        (&object["best"], &object["win_chance"]),
        (&json!([1, 1]), &Value::Null)
    );
    let text = answer(&["mines", "odds", "11\n??", "--mines", "1", "--json"]).1;
    let object: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (&object["best"], &object["win_chance"]),
        (&json!([0, 1]), &json!(0.5))
    );
    let clash = "the 1 at column 1, row 1 and the 2 at column 2, row 1 cannot both be right";
    assert_refused(&["mines", "odds", "-"], b"12\n??", clash);
    assert_refused(&["mines", "solve", "-"], b".1.\n...", "kilocade mines odds");
}

#[test]
fn odds_keeps_its_columns_straight_past_row_99() {
    let position = format!("11\n{}", "??\n".repeat(99));
    let text = answer(&["mines", "odds", &position]).1;
    let edges = Vec::from_iter(text.lines().filter_map(|line| line.find(['+', '|'])));
    assert_eq!(edges, [4; 101]);
}

#[test]
fn stats_gives_a_replays_figures_and_keeps_its_name_as_text() {
    let mut replay = fs::read(REPLAY).unwrap();
    let name = replay.windows(3).position(|name| name == b"Ada").unwrap();
    replay.splice(name..name + 3, *b"\x1b[2J\xcd\xf5");
    let print = |arguments: &[&str]| String::from_utf8(kilocade(arguments, &replay).1).unwrap();
    insta::assert_snapshot!(print(&["mines", "stats", "-"]));
    let object: Value = serde_json::from_str(&print(&["mines", "stats", "-", "--json"])).unwrap();
    let expected = json!({
        "width": 5, "height": 6, "mines": 5, "bbbv": 11, "solved_bbbv": 11, "seconds": 3.25,
        "won": true, "left": 8, "right": 3, "double": 2, "openings": 1, "islands": 1,
        "player": "[2J王",
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&object[key], value, "{key}");
    }
    assert_eq!(answer(&["mines", "show", REPLAY]).1.lines().count(), 6);
    assert_refused(&["mines", "stats", "-"], GRID.as_bytes(), "not a replay");
    assert_refused(&["mines", "watch", "missing.avf"], b"", "there is no file");
}
