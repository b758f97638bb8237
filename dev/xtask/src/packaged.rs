//! Checks that the crates, as they would be published, make a whole program by themselves.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::run::{Run, VERSION, cargo, command, root};

const PROGRAM: &str = "kilocade";
const LIBRARIES: &[&str] = &[
    "kilocade-avr",
    "kilocade-blinks",
    "kilocade-builder",
    "kilocade-emulator",
    "kilocade-english",
    "kilocade-flasher",
    "kilocade-formats",
    "kilocade-image",
    "kilocade-joypad",
    "kilocade-joypad-png",
    "kilocade-mines",
    "kilocade-mines-keeper",
    "kilocade-minesweeper",
    "kilocade-platformer",
    "kilocade-play",
    "kilocade-raid",
    "kilocade-raid-bots",
    "kilocade-raid-keeper",
    "kilocade-rooms",
    "kilocade-shrink",
    "kilocade-snake",
    "kilocade-sqlite",
    "kilocade-store",
    "kilocade-sweeper",
    "kilocade-terminal",
];

/// Where programs outside the workspace are built. They share it, and so their dependencies.
pub fn target() -> PathBuf {
    root().join("target/packaged")
}

/// Cargo with `arguments` in a `folder` outside the workspace, set to build as fast as it can.
pub fn cargo_in(folder: &Path, arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target());
    cargo.env("CARGO_INCREMENTAL", "0").args([
        "--quiet",
        "--config=profile.dev.opt-level=0",
        "--config=profile.dev.debug=false",
    ]);
    cargo
}

/// A program that [`cargo_in`] has built.
pub fn built(name: &str) -> Command {
    command(target().join(format!("debug/{name}{EXE_SUFFIX}")))
}

/// Packages the crates, builds them outside the repository, and runs the program there.
pub fn check() -> Result<()> {
    let (target, elsewhere) = (target(), tempfile::tempdir()?);
    let crates = || LIBRARIES.iter().copied().chain([PROGRAM]);
    cargo("package --quiet --locked --no-verify --allow-dirty --target-dir")
        .arg(&target)
        .args(crates().map(|name| format!("--package={name}")))
        .run()?;
    for name in crates() {
        // With today's times on the files, so that cargo reuses no earlier build of them.
        let mut tar = command("tar");
        tar.current_dir(&elsewhere).arg("-xmzf");
        tar.arg(target.join(format!("package/{name}-{VERSION}.crate")))
            .run()?;
    }

    let patch = |name| format!("--config=patch.crates-io.{name}.path='../{name}-{VERSION}'");
    cargo_in(
        &elsewhere.path().join(format!("{PROGRAM}-{VERSION}")),
        "build",
    )
    .args(LIBRARIES.iter().map(patch))
    .run()?;
    built(PROGRAM)
        .current_dir(&elsewhere)
        .args(["flash", "mines", "--output", "mines.hex"])
        .run()?;
    let shipped = fs::read(root().join("hex/mines-tinyjoypad.hex"))?;
    ensure!(
        fs::read(elsewhere.path().join("mines.hex"))? == shipped,
        "the packaged program does not carry the shipped image"
    );
    built(PROGRAM)
        .current_dir(&elsewhere)
        .args(["new", "worm", "--for", "handheld"])
        .run()?;
    let manifest = fs::read_to_string(elsewhere.path().join("worm/Cargo.toml"))?;
    ensure!(
        manifest.contains(&format!("\"kilocade-joypad\", version = \"{VERSION}\"")),
        "a game made by the packaged program does not depend on the published crates"
    );
    Ok(())
}
