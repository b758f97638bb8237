//! Finished games in the real program: exports, imports, and windows that are killed at work.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{scope, sleep};
use std::time::Duration;

use pty::{Signal, Terminal};
use serde_json::{Value, json};
use tempfile::TempDir;

const EXPORT: &str = include_str!("../../keepers/mines/tests/fixtures/export-v1.json");

/// A data folder, with room beside it for files.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::create_dir(home.path("data")).unwrap();
        home
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kilocade"));
        command.arg("mines").args(arguments).current_dir(&self.0);
        command.env("KILOCADE_DATA_DIR", self.path("data"));
        command
    }

    /// What it printed, or as the error, what it complained of.
    fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        match output.status.success() {
            true => Ok(text(output.stdout)),
            false => Err(text(output.stderr)),
        }
    }

    /// When each finished game ended. Each must be there once.
    fn ends(&self) -> BTreeSet<u64> {
        let file: Value = serde_json::from_str(&self.run(&["export", "-"]).unwrap()).unwrap();
        let [results, moves] = [("results", "/0"), ("moves", "/of/0")].map(|(list, ended)| {
            let rows = file["data"][list].as_array().unwrap().iter();
            let ends = rows.map(|row| row.pointer(ended).unwrap().as_u64().unwrap());
            Vec::from_iter(ends.filter(|&ended| ended > 0))
        });
        let ends = BTreeSet::from_iter(moves.iter().copied());
        // Two windows may win in one millisecond, but the games from files all end apart.
        for list in [results, moves] {
            let old = Vec::from_iter(list.into_iter().filter(|&end| end <= 1500));
            assert_eq!(
                old.len(),
                BTreeSet::from_iter(&old).len(),
                "a game is doubled"
            );
        }
        ends
    }
}

/// The results and the moves of the fixture's won game, as it would have ended at each of `ends`.
fn games(ends: impl Iterator<Item = u64>) -> (Vec<Value>, Vec<Value>) {
    let file: Value = serde_json::from_str(EXPORT).unwrap();
    let game = |ended: u64| {
        let (mut result, mut moves) = (
            file["data"]["results"][2].clone(),
            file["data"]["moves"][0].clone(),
        );
        (result[0], moves["of"][0], moves["game"]["begun"]) =
            (ended.into(), ended.into(), ended.into());
        (result, moves)
    };
    ends.map(game).unzip()
}

fn export_of((results, moves): (Vec<Value>, Vec<Value>)) -> String {
    let data = json!({ "results": results, "moves": moves });
    json!({ "kind": "mines-export", "version": 1, "data": data }).to_string()
}

#[test]
fn an_export_never_takes_the_place_of_games_that_it_lacks() {
    let home = Home::new();
    let backup = home.path("backup.json");
    let refusals = [
        (EXPORT, "games or records that are not here"),
        (&EXPORT[..400], "cut off"),
        ("a letter", "something else"),
    ];
    for (text, cause) in refusals {
        fs::write(&backup, text).unwrap();
        let error = home.run(&["export", "backup.json"]).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&backup).unwrap(), text);
    }
    fs::write(&backup, EXPORT).unwrap();
    home.run(&["import", "backup.json"]).unwrap();
    home.run(&["export", "backup.json"]).unwrap();
    let news = Home::new()
        .run(&["import", backup.to_str().unwrap()])
        .unwrap();
    assert!(
        news.starts_with("Imported 2 finished games, 1 started game"),
        "{news}"
    );
}

#[test]
fn an_export_fails_if_any_game_cannot_be_read() {
    for damaged in ["data/games.db", "data/mines-game.1-00000000.json", "data"] {
        let home = Home::new();
        fs::remove_dir(home.path(damaged)).ok();
        fs::write(home.path(damaged), [b'x'; 600]).unwrap();
        let error = home.run(&["export", "new.json"]).unwrap_err();
        assert!(
            error.contains(damaged) && !home.path("new.json").exists(),
            "{error}"
        );
    }
}

#[test]
fn a_version_1_database_opens_whole() {
    let home = Home::new();
    let fixture = include_bytes!("../../keepers/sqlite/tests/fixtures/games-v1.db");
    fs::write(home.path("data/games.db"), fixture).unwrap();
    assert!(home.run(&["rawvf"]).unwrap().contains("Time: 4.000"));
    let error = home.run(&["rawvf", "3"]).unwrap_err();
    assert!(error.contains("finished only 2"), "{error}");
    fs::write(home.path("all.json"), EXPORT).unwrap();
    let news = home.run(&["import", "all.json"]).unwrap();
    assert!(news.starts_with("Imported 1 started game"), "{news}");
}

#[test]
fn five_windows_that_are_killed_while_they_migrate_import_and_win_lose_and_double_nothing() {
    let home = &Home::new();
    for page in 0..20 {
        let (results, moves) = games((1..=30).map(|game| 30 * page + game));
        for (kind, rows) in [("mines-results", results), ("mines-moves", moves)] {
            let text = json!({ "kind": kind, "version": 1, "data": rows }).to_string();
            fs::write(
                home.path(format!("data/{kind}.{}-00000000.json", page + 1)),
                text,
            )
            .unwrap();
        }
    }
    fs::write(home.path("more.json"), export_of(games(301..=1500))).unwrap();

    let import = move |first_wait: u64| {
        for round in 0..5 {
            let mut command = home.command(&["import", "more.json"]);
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            sleep(Duration::from_millis(first_wait << round));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        home.run(&["import", "more.json"]).unwrap();
    };
    // Each board has one mine, and one safe tile past it at the end of its row.
    let win = move |board: &str| {
        for waits_to_see in [false, true, false, true] {
            let mut terminal = Terminal::start(&home.command(&[board]), 80, 24).unwrap();
            terminal.wait_for("Shared board").unwrap();
            sleep(Duration::from_millis(400));
            terminal.send("\x1b[F ").unwrap();
            if waits_to_see {
                terminal.wait_for("Cleared in").unwrap();
            }
            terminal
                .signal(Signal::KILL)
                .unwrap()
                .exit_status()
                .unwrap();
        }
    };
    scope(|scope| {
        scope.spawn(|| import(20));
        scope.spawn(|| import(30));
        scope.spawn(|| win("4x1:0,0,u2"));
        scope.spawn(|| win("8x1:0,0,u02"));
        for _ in 0..4 {
            let ends = home.ends();
            assert!(
                (1..=600).all(|end| ends.contains(&end)),
                "an export lacks old games"
            );
        }
    });

    let ends = home.ends();
    assert!(ends.iter().copied().take(1500).eq(1..=1500));
    assert!((1504..=1508).contains(&ends.len()), "{} games", ends.len());
    let count = home.run(&["rawvf", "9999"]).unwrap_err();
    let games: usize = count.trim().rsplit(' ').next().unwrap().parse().unwrap();
    assert!((1504..=ends.len()).contains(&games), "{count}");
}
