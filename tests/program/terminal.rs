//! The real program in a real pseudo-terminal.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use anyhow::Result;
use pty::{Signal, Terminal};
use tempfile::{NamedTempFile, TempDir};

const BOARD: &str = "5x5:0,0,u0001408";
const RIGHT: &str = "\x1b[C";
/// A bare escape byte would merge with the key after it.
const ESCAPE: &str = "\x1b[27u";

fn kilocade(arguments: &[&str], folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kilocade"));
    // The path holds no sound player but one that a test puts there.
    command
        .args(arguments)
        .env("KILOCADE_DATA_DIR", folder.path())
        .env("PATH", folder.path());
    command
}

fn start(arguments: &[&str], folder: &TempDir) -> Result<Terminal> {
    Terminal::start(&kilocade(arguments, folder), 80, 24)
}

/// A game with a flag set, whose cursor has moved on since: only a save on the way out has that.
fn in_mid_game(folder: &TempDir) -> Result<Terminal> {
    let mut terminal = start(&["mines", BOARD], folder)?;
    terminal
        .wait_for("Mines left 3")?
        .send("waf")?
        .wait_for("Mines left 2")?;
    terminal
        .send(RIGHT)?
        .send("c")?
        .wait_for("when the game ends")?;
    assert_eq!(terminal.unusual_modes()?.len(), 5);
    Ok(terminal)
}

#[track_caller]
fn assert_restored(terminal: &Terminal) {
    assert_eq!(terminal.unusual_modes().unwrap(), [""; 0]);
}

#[track_caller]
fn assert_saved(folder: &TempDir) {
    let files = fs::read_dir(folder.path())
        .unwrap()
        .map(|file| file.unwrap().path());
    let saved: String = files
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect();
    assert!(saved.contains(r#""cursor":[0,4]"#), "{saved}");
}

#[test]
fn q_and_control_c_save_and_restore_the_terminal() -> Result<()> {
    for key in ["q", "Q", "\x03"] {
        let folder = TempDir::new()?;
        let mut terminal = in_mid_game(&folder)?;
        assert!(terminal.send(key)?.exit_status()?.success());
        assert_restored(&terminal);
        assert_saved(&folder);
        start(&["mines"], &folder)?
            .wait_for("as you left it")?
            .wait_for("Mines left 2")?;
    }
    Ok(())
}

#[test]
fn escape_leads_to_the_menu_however_a_game_was_started() -> Result<()> {
    for arguments in [
        &["mines", "--handheld"][..],
        &["raid"],
        &["raid", "--seed", "1"],
    ] {
        start(arguments, &TempDir::new()?)?
            .wait_for("Q quit")?
            .send(&ESCAPE.repeat(3))?
            .wait_for("two tiny consoles")?;
    }
    Ok(())
}

#[test]
fn a_game_travels_to_another_data_folder_in_an_export() -> Result<()> {
    let (home, away, post) = (TempDir::new()?, TempDir::new()?, TempDir::new()?);
    in_mid_game(&home)?.send("q")?.exit_status()?;
    let (file, letter) = (
        post.path().join("my games.json"),
        post.path().join("letter.txt"),
    );
    fs::write(&letter, "Dear Sam")?;
    let run =
        |verb: &str, path: &std::path::Path, folder: &TempDir| -> Result<(Option<i32>, String)> {
            let output = kilocade(&["mines", verb], folder).arg(path).output()?;
            Ok((
                output.status.code(),
                String::from_utf8([output.stdout, output.stderr].concat())?,
            ))
        };
    for (verb, path, folder, status, words) in [
        ("export", &file, &away, 0, "Exported"),
        ("export", &file, &home, 0, "Exported"),
        ("export", &letter, &home, 2, "holds something else"),
        ("import", &letter, &away, 2, "not an export"),
        ("import", &file, &away, 0, "1 started game"),
    ] {
        let (code, said) = run(verb, path, folder)?;
        assert!(
            code == Some(status) && said.contains(words),
            "{verb}: {said}"
        );
    }
    assert_eq!(fs::read_to_string(letter)?, "Dear Sam");
    start(&["mines"], &away)?.wait_for("Mines left 2")?;
    Ok(())
}

#[test]
fn signals_save_and_restore_the_terminal() -> Result<()> {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = TempDir::new()?;
        let mut terminal = in_mid_game(&folder)?;
        assert_eq!(
            terminal.signal(signal)?.exit_status()?.signal(),
            Some(signal.as_raw())
        );
        assert_restored(&terminal);
        assert_saved(&folder);
    }
    Ok(())
}

#[test]
fn closing_the_window_saves_and_ends_the_program() -> Result<()> {
    let folder = TempDir::new()?;
    in_mid_game(&folder)?.hang_up().exit_status()?;
    assert_saved(&folder);
    Ok(())
}

#[test]
fn control_z_lends_the_terminal_to_the_shell() -> Result<()> {
    let folder = TempDir::new()?;
    let mut shell = Command::new("/bin/sh");
    shell
        .arg("-i")
        .env("PS1", "ready> ")
        .env("GAME", env!("CARGO_BIN_EXE_kilocade"));
    let mut terminal = Terminal::start(shell.env("KILOCADE_DATA_DIR", folder.path()), 80, 24)?;
    terminal
        .wait_for("ready>")?
        .send("\"$GAME\"\n")?
        .wait_for("two tiny consoles")?;
    let in_game = terminal.unusual_modes()?;
    terminal.send("\x1a")?.wait_for("Stopped")?;
    // A shell with line editing sets these two itself.
    assert!(
        terminal
            .unusual_modes()?
            .iter()
            .all(|&mode| ["raw", "bracketed paste"].contains(&mode))
    );
    terminal.send("fg\n")?.wait_for("two tiny consoles")?;
    assert_eq!(terminal.unusual_modes()?, in_game);
    Ok(())
}

#[test]
fn a_refused_level_leaves_the_terminal_and_the_saved_game_alone() -> Result<()> {
    let folder = TempDir::new()?;
    in_mid_game(&folder)?.send("q")?.exit_status()?;
    let mut terminal = start(&["mines", "--level", "20x20:250"], &folder)?;
    assert_eq!(
        terminal.wait_for("too dense")?.exit_status()?.code(),
        Some(2)
    );
    assert_restored(&terminal);
    assert_saved(&folder);
    Ok(())
}

#[test]
fn a_failure_to_save_is_not_hidden_by_a_quick_key() -> Result<()> {
    let (folder, file) = (TempDir::new()?, NamedTempFile::new()?);
    let mut command = kilocade(&["mines", BOARD], &folder);
    let mut terminal = Terminal::start(command.env("KILOCADE_DATA_DIR", file.path()), 200, 24)?;
    terminal.wait_for("Mines left 3")?.send("wafx")?;
    terminal.wait_for("Not saved")?;
    assert!(terminal.send("q")?.exit_status()?.success());
    assert_eq!(terminal.text().matches(": not a directory.").count(), 1);
    Ok(())
}

#[test]
fn a_small_window_gets_a_message_until_it_grows() -> Result<()> {
    let folder = TempDir::new()?;
    let mut terminal = Terminal::start(&kilocade(&[], &folder), 60, 20)?;
    terminal.wait_for("needs 80x24, and this is 60x20")?;
    terminal
        .resize(80, 24)?
        .wait_for("TinyMinez")?
        .send("\r")?
        .wait_for("Mines left")?;
    Ok(())
}

#[test]
fn a_key_acts_once_where_its_release_is_reported() -> Result<()> {
    let folder = TempDir::new()?;
    let mut terminal = start(&["mines", BOARD], &folder)?;
    let (press_f, release_f) = ("\x1b[102;1:1u", "\x1b[102;1:3u");
    terminal
        .wait_for("Mines left 3")?
        .send(&format!("wa{press_f}{release_f}m"))?;
    assert!(
        terminal
            .wait_for("Sound is off")?
            .text()
            .contains("Mines left 2")
    );
    Ok(())
}

#[test]
fn pasted_text_is_a_board_in_the_menu_and_never_keys() -> Result<()> {
    let folder = TempDir::new()?;
    let paste = |text: &str| format!("\x1b[200~{text}\x1b[201~");
    let mut terminal = start(&["mines"], &folder)?;
    terminal
        .wait_for("Mines left")?
        .send(&paste("q"))?
        .send(ESCAPE)?
        .wait_for("Paste or drop a board")?;
    terminal.send(&paste("5x5:u00"))?.wait_for("cut off")?;
    terminal
        .send(&paste(BOARD))?
        .wait_for("Shared board · 5x5, 3 mines")?;
    Ok(())
}

#[test]
fn a_click_ends_a_game_whose_id_is_copied_and_printed() -> Result<()> {
    let folder = TempDir::new()?;
    let mut terminal = start(&["mines", BOARD], &folder)?;
    let click_on_the_last_tile = "\x1b[<0;55;18M\x1b[<0;55;18m";
    // By then the screen has settled.
    terminal
        .wait_for("Time 0:01")?
        .send(click_on_the_last_tile)?
        .wait_for("Boom!")?;
    terminal
        .send("c")?
        .wait_for("clipboard")?
        .send("q")?
        .exit_status()?;
    assert!(
        terminal.output().contains("\x1b]52;c;NXg1OjAsMCxt"),
        "5x5:0,0,m in Base64"
    );
    let printed = terminal.text();
    let id = printed.split_whitespace().last().unwrap();
    let plain = kilocade(&["mines", "show", id, "--format", "plain-id"], &folder)
        .output()?
        .stdout;
    assert_eq!(String::from_utf8(plain)?.trim(), BOARD);
    Ok(())
}

#[test]
fn show_asks_for_a_typed_board_and_prints_no_binary() -> Result<()> {
    let folder = TempDir::new()?;
    start(&["mines", "show", "-"], &folder)?
        .wait_for("type or paste a board")?
        .send("0 1 X\n0 1 1\n\x04")?
        .wait_for("..*\n...")?;
    let mut terminal = start(&["mines", "show", BOARD, "--format", "mbf"], &folder)?;
    let status = terminal.wait_for("send it to a file")?.exit_status()?;
    assert_eq!(status.code(), Some(2));
    Ok(())
}

#[test]
fn no_color_sends_no_colour() -> Result<()> {
    let folder = TempDir::new()?;
    let mut terminal = Terminal::start(
        kilocade(&["mines", BOARD], &folder).env("NO_COLOR", "1"),
        80,
        24,
    )?;
    let output = terminal.wait_for("■")?.output();
    assert!(
        !output.contains("38;") && !output.contains("48;"),
        "{output:?}"
    );
    Ok(())
}

/// Stand-ins for two sound players: the first has no sound server, and the second keeps its file.
#[cfg(target_os = "linux")]
#[test]
fn tunes_reach_the_first_player_that_works() -> Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempDir::new()?;
    let keep = r#"cd "$KILOCADE_DATA_DIR"; /bin/cp "$2" new; /bin/mv new heard.wav"#;
    for (name, script) in [("pw-play", "exit 1"), ("aplay", keep)] {
        let path = folder.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}\n"))?;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755))?;
    }
    let heard = folder.path().join("heard.wav");
    let games = [
        (&["mines", BOARD], "Mines left", "waf", mines::Tune::Flag),
        (
            &["mines", "--handheld"],
            "Press fire",
            " ",
            mines::Tune::Select,
        ),
    ];
    for (arguments, ready, keys, tune) in games {
        let mut terminal = start(arguments, &folder)?;
        terminal
            .wait_for(ready)?
            .send(keys)?
            .wait_until("a tune", |_| heard.exists())?;
        let wav = hound::WavReader::open(&heard)?;
        let rate = f64::from(wav.spec().sample_rate);
        let samples: Vec<i16> = wav.into_samples().collect::<Result<_, _>>()?;
        let rises = samples.windows(2).filter(|pair| pair[0] < pair[1]).count();
        let pitch = rises as f64 * rate / samples.len() as f64;
        let notes: Vec<f64> = tune.notes().map(|note| note.hertz.into()).collect();
        let mean = notes.iter().sum::<f64>() / notes.len() as f64;
        assert!((pitch / mean - 1.0).abs() < 0.04, "{pitch} Hz, not {mean}");
        fs::remove_file(&heard)?;
    }
    Ok(())
}
