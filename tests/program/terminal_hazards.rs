//! What a terminal, a file's name or a locale can do to the real program.
#![cfg(unix)]

use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use pty::Terminal;
use tempfile::TempDir;

fn kilocade(arguments: &[&str], folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kilocade"));
    command
        .args(arguments)
        .env("KILOCADE_DATA_DIR", folder.path());
    command
}

#[test]
fn q_and_control_c_work_after_a_paste_that_never_ends() -> Result<()> {
    for key in ["q", "\x03"] {
        let folder = TempDir::new()?;
        let mut terminal = Terminal::start(&kilocade(&[], &folder), 80, 24)?;
        terminal.wait_for("Q quit")?.send("\x1b[200~5x5:0,")?;
        // A busy machine may hand the program the first key together with the paste.
        terminal.wait_until("the screen given back", |terminal| {
            thread::sleep(Duration::from_millis(300));
            !terminal.text().contains("Q quit") || terminal.send(key).is_err()
        })?;
        assert_eq!(terminal.unusual_modes()?, [""; 0]);
    }
    Ok(())
}

#[test]
fn escape_codes_in_a_name_are_spelt_out() -> Result<()> {
    let folder = TempDir::new()?;
    let name = "\x1b]0;title\x07\x1b[2J.txt";
    for arguments in [
        &["mines", "solve", name][..],
        &["mines", "show", name],
        &["mines", name],
        &["mines", "solve", "board.txt", name],
        &["flash", "mines", "--hex", name],
        &["raid", "--island", name],
        &[name],
    ] {
        let mut terminal = Terminal::start(&kilocade(arguments, &folder), 80, 24)?;
        assert_eq!(terminal.exit_status()?.code(), Some(2), "{arguments:?}");
        let output = terminal.output();
        assert!(
            !output.contains("\x1b]") && !output.contains("\x1b[2J"),
            "{output:?}"
        );
    }
    Ok(())
}

#[test]
fn a_locale_that_is_not_utf8_gets_ascii_and_a_word() -> Result<()> {
    let folder = TempDir::new()?;
    for (locale, is_utf8) in [("de_DE.ISO-8859-1", false), ("C", false), ("C.utf8", true)] {
        let mut command = kilocade(&["mines"], &folder);
        let mut terminal = Terminal::start(command.env("LC_ALL", locale), 80, 24)?;
        terminal.wait_for("Q quit")?.send("q")?.exit_status()?;
        assert_eq!(terminal.output().is_ascii(), !is_utf8, "{locale}");
        assert_eq!(terminal.text().contains("not UTF-8"), !is_utf8, "{locale}");
    }
    Ok(())
}
