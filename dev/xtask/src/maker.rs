//! Follows a maker's path, outside the repository: new games, and games made with the last release.

mod faults;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use image::Image;
use walkdir::WalkDir;

use crate::packaged::{self, built, cargo_in};
use crate::run::{Run, root};

/// What Snake and Minesweeper, which new games start as, may take of the flash.
fn most_bytes(board: &str) -> usize {
    match board {
        "arduboy" => 3100,
        "blinks" => 3000,
        _ => 2800,
    }
}

/// The only crates of ours that a maker's game may compile.
const KIT: [&str; 8] = [
    "avr",
    "blinks",
    "english",
    "joypad",
    "joypad-png",
    "play",
    "store",
    "terminal",
];
const HANDHELDS: &[&str] = &["tinyjoypad", "tinyjoypad-sh1106", "arduboy"];
/// Each console, its boards, and the folder in `fixtures/` that the release's `kilocade new` wrote.
const CONSOLES: [(&str, &[&str], &str); 2] = [
    ("handheld", HANDHELDS, "worm"),
    ("blinks", &["blinks"], "field"),
];

/// Uses the program that the check of the packaged crates has built.
pub fn check() -> Result<()> {
    let elsewhere = tempfile::tempdir()?;
    share_firmware_folder()?;
    for (console, boards, released) in CONSOLES {
        let game = elsewhere.path().join(format!("My {console}"));
        let mut new = built("kilocade");
        new.arg("new").arg(&game).args(["--for", console, "--kit"]);
        new.arg(root()).run()?;
        check_dependencies(&game)?;
        test_and_build(&game, &format!("my-{console}"), boards)?;

        let game = elsewhere.path().join(released);
        copy_fixture(released, &game)?;
        test_and_build(&game, released, boards)?;
    }
    check_platformer(&elsewhere.path().join("hop"))?;
    faults::check_handheld(&elsewhere.path().join("My handheld"))?;
    faults::check_blinks(&elsewhere.path().join("My blinks"))
}

/// Lets the games use the `core` that was compiled for our own images.
fn share_firmware_folder() -> Result<()> {
    let (ours, theirs) = (
        root().join("target/firmware"),
        packaged::target().join("firmware"),
    );
    fs::create_dir_all(&ours)?;
    #[cfg(unix)]
    if !theirs.exists() {
        std::os::unix::fs::symlink(ours, &theirs)?;
    }
    Ok(fs::create_dir_all(theirs)?)
}

/// `kilocade` with `arguments`, in a game's folder.
fn kilocade(game: &Path, arguments: &str) -> Command {
    let mut kilocade = built("kilocade");
    kilocade.current_dir(game).args(arguments.split(' '));
    // It builds the game for this computer too, and can use what `cargo_in` has built.
    kilocade.env("CARGO_TARGET_DIR", packaged::target());
    kilocade.env("CARGO_PROFILE_DEV_DEBUG", "false");
    kilocade.env("CARGO_INCREMENTAL", "0");
    kilocade
}

fn test_and_build(game: &Path, name: &str, boards: &[&str]) -> Result<()> {
    cargo_in(game, "test").run()?;
    let said = faults::expect(game, "build", 0, &["Played"])?;
    ensure!(
        !said.contains("warning") && !said.contains("note:"),
        "building {name} said:\n{said}"
    );
    for board in boards {
        let hex = fs::read(game.join(format!("hex/{name}-{board}.hex")))?;
        let bytes = Image::parse(&hex)?.span().end;
        let most = most_bytes(board);
        ensure!(bytes < most, "{name} takes {bytes} B on the {board}");
    }
    Ok(())
}

fn check_platformer(game: &Path) -> Result<()> {
    let mut new = built("kilocade");
    new.arg("new").arg(game).arg("--kit").arg(root());
    new.args(["--for", "handheld", "--from", "platformer"])
        .run()?;
    cargo_in(game, "test").run()?;
    kilocade(game, "build --board tinyjoypad").run()?;

    fs::write(game.join("art/hills.png"), "not a picture")?;
    let refused = kilocade(game, "build --board tinyjoypad").output()?;
    let message = String::from_utf8_lossy(&refused.stderr);
    ensure!(
        !refused.status.success() && message.contains("\"art/hills.png\": it is not a PNG file"),
        "a changed, bad picture was not refused by name:\n{message}"
    );
    Ok(())
}

fn check_dependencies(game: &Path) -> Result<()> {
    let tree = cargo_in(game, "tree --prefix=none").read()?;
    let ours = tree.lines().filter_map(|it| it.strip_prefix("kilocade-"));
    for name in ours.filter_map(|line| line.split(' ').next()) {
        ensure!(KIT.contains(&name), "a new game compiles kilocade-{name}");
    }
    Ok(())
}

/// A fixture finds the kit by a relative path, which must become absolute outside the repository.
fn copy_fixture(name: &str, to: &Path) -> Result<()> {
    let from = root().join("dev/xtask/fixtures").join(name);
    let kit = root().to_string_lossy().replace('\\', "/");
    for entry in WalkDir::new(&from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(&from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            let text = fs::read_to_string(entry.path())?;
            fs::write(copy, text.replace("../../../..", &kit))?;
        }
    }
    fs::copy(root().join("Cargo.lock"), to.join("Cargo.lock"))?;
    Ok(())
}
