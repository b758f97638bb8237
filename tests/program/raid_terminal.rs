//! Raid in the real program, in a real pseudo-terminal.
#![cfg(unix)]

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use pty::Terminal;
use tempfile::TempDir;

/// Presses Enter and Space by turns, so that neither looks held, until `text` shows.
fn press_until(terminal: &mut Terminal, text: &str) -> Result<()> {
    let (mut keys, mut pressed) = (["\r", " "].into_iter().cycle(), Instant::now());
    terminal.wait_until(text, |terminal| {
        let is_shown = terminal.text().contains(text);
        // Keys that queue up were pressed at an earlier screen, and so count for nothing.
        if !is_shown && pressed.elapsed() > Duration::from_millis(100) {
            pressed = Instant::now();
            terminal.send(keys.next().unwrap()).unwrap();
        }
        is_shown
    })?;
    Ok(())
}

#[test]
fn the_menu_leads_to_a_match_that_survives_ctrl_c_and_plays_to_its_end() -> Result<()> {
    let folder = TempDir::new()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_kilocade"));
    command.env("KILOCADE_DATA_DIR", folder.path());

    let mut terminal = Terminal::start(&command, 80, 24)?;
    terminal.wait_for("Raid")?.send("\x1b[B\r")?;
    terminal.wait_for("New match")?.send("\r")?;
    press_until(&mut terminal, "Landed in secret")?;
    terminal.send("\x03")?.exit_status()?;

    let mut terminal = Terminal::start(command.arg("raid"), 80, 24)?;
    press_until(terminal.wait_for("Round 2")?, "R rematch")?;
    assert!(terminal.send("q")?.exit_status()?.success());
    Ok(())
}
