//! `kilocade run`, as a script and as a player use it.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use anyhow::Result;
use flasher::{Game, Package};
use image::instruction::Kind::{Ldi, Out, Rjmp, Sts};
use image::{Board, Image};
use play::handheld::Handheld;
use serde_json::Value;
use tempfile::TempDir;

const SNAKE: &str = include_str!("../../examples/snake/hex/snake-tinyjoypad.hex");
const SNAKE_ARDUBOY: &str = include_str!("../../examples/snake/hex/snake-arduboy.hex");
const SNAKE_SH1106: &str = include_str!("../../examples/snake/hex/snake-tinyjoypad-sh1106.hex");
const MINESWEEPER: &str = include_str!("../../examples/minesweeper/hex/minesweeper-blinks.hex");

/// A folder that holds one file, and the program's data.
fn folder_with(name: &str, bytes: impl AsRef<[u8]>) -> Result<TempDir> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join(name), bytes)?;
    Ok(folder)
}

fn kilocade(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kilocade"));
    command.current_dir(folder).args(arguments.split(' '));
    command.env("KILOCADE_DATA_DIR", folder.path().join("data"));
    command
}

fn json(output: &Output) -> Value {
    let complaint = String::from_utf8_lossy(&output.stderr);
    serde_json::from_slice(&output.stdout).expect(&complaint)
}

/// A PNG's width, and its samples.
fn picture(path: &Path) -> Result<(u32, Vec<u8>)> {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(path)?)).read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    Ok((reader.next_frame(&mut samples)?.width, samples))
}

/// Each frame's length, in hundredths of a second.
fn delays(path: &Path) -> Result<Vec<u16>> {
    let frames = gif::Decoder::new(fs::File::open(path)?)?.into_iter();
    frames.map(|frame| Ok(frame?.delay)).collect()
}

/// The least ELF file that loads `flash`.
fn elf(flash: &[u8]) -> Vec<u8> {
    let size = flash.len() as u32;
    let header = [
        0x464C_457F,
        0x01_0101,
        0,
        0,
        83 << 16 | 2,
        1,
        0,
        52,
        0,
        0,
        32 << 16 | 52,
        1,
        0,
    ];
    let segment = [1, 84, 0, 0, size, size, 5, 1];
    let words = header.into_iter().chain(segment).flat_map(u32::to_le_bytes);
    words.chain(flash.iter().copied()).collect()
}

fn every_kind_of_file() -> Result<[(&'static str, Vec<u8>, &'static str); 4]> {
    Ok([
        ("a.hex", SNAKE.into(), "tinyjoypad"),
        ("a-sh1106.hex", SNAKE_SH1106.into(), "tinyjoypad-sh1106"),
        (
            "a.elf",
            elf(&Image::parse(SNAKE.as_bytes())?.bytes()),
            "tinyjoypad",
        ),
        (
            "a.arduboy",
            Package::new("Snake", SNAKE_ARDUBOY).to_bytes(),
            "arduboy",
        ),
    ])
}

#[test]
fn every_kind_of_file_finds_its_console_and_shows_what_the_host_draws() -> Result<()> {
    let title = Handheld::<snake::Snake>::switch_on(&[], 1).picture();
    let title: Vec<u8> = title
        .bytes()
        .filter(|&it| it != b'\n')
        .map(|it| 255 * u8::from(it == b'#'))
        .collect();
    for (name, bytes, board) in every_kind_of_file()? {
        let folder = folder_with(name, bytes)?;
        let output = kilocade(
            &folder,
            &format!("run {name} --seconds 0.5 --screenshot s.png --json"),
        )
        .output()?;
        assert_eq!(json(&output)["board"], board);
        assert!(
            picture(&folder.path().join("s.png"))? == (128, title.clone()),
            "{name}"
        );
    }
    Ok(())
}

#[test]
fn scripted_keys_play_the_same_game_each_time_and_store_nothing() -> Result<()> {
    let folder = folder_with("a.hex", SNAKE)?;
    let run = || {
        kilocade(
            &folder,
            "run a.hex --seconds 4 --keys 400:fire:80 --gif a.gif --json",
        )
        .output()
    };
    let figures = json(&run()?);
    let number = |name: &str| figures[name].as_f64().unwrap();
    assert!(
        (23.0..=25.5).contains(&number("frames_per_second")),
        "{figures}"
    );
    assert!((5.0..40.0).contains(&number("slowest_frame_ms")));
    assert!((0.05..0.95).contains(&number("asleep")));
    // The snake has eaten the first apple, and saved its best score.
    assert!(number("deepest_stack") > 8.0 && number("eeprom_writes") > 0.0);
    let delays = delays(&folder.path().join("a.gif"))?;
    assert!(delays.len() > 10 && (380..=402).contains(&delays.iter().sum::<u16>()));
    assert_eq!(json(&run()?), figures);
    assert!(!folder.path().join("data").exists());
    Ok(())
}

#[test]
fn fire_taps_the_middle_tile() -> Result<()> {
    let folder = folder_with("a.hex", MINESWEEPER)?;
    let run = |more| {
        kilocade(
            &folder,
            &format!("run a.hex --tiles 3 --seconds 3 --json {more}"),
        )
        .output()
    };
    let covered = Value::from(vec![minesweeper::COVERED.levels().to_vec(); 6]);
    assert_eq!(json(&run("--screenshot a.png")?)["lights"][0], covered);
    let lights = &json(&run("--keys 1200:fire:80 --gif a.gif")?)["lights"];
    assert!(lights[0] != covered && lights.as_array().unwrap().len() == 3);
    assert_eq!(
        picture(&folder.path().join("a.png"))?.1.iter().max(),
        Some(&18)
    );
    assert_eq!(
        delays(&folder.path().join("a.gif"))?.iter().sum::<u16>(),
        300
    );
    Ok(())
}

#[test]
fn a_file_that_cannot_run_is_refused_with_the_reason() -> Result<()> {
    // As avr-gcc starts an Arduboy's program, and then USB is switched on.
    let uses_usb = [
        Ldi.of(28, 0, 0xFF),
        Ldi.of(29, 0, 0x0A),
        Out.of(29, 0, 0x3E),
        Ldi.of(24, 0, 0x80),
        Sts.of(24, 0, 0xD8),
        Rjmp.of(0, 0, !0),
    ];
    let words = uses_usb
        .iter()
        .flat_map(|it| [it.encode().unwrap(), it.k].into_iter().take(it.words()));
    let uses_usb =
        Image::from_bytes(&words.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).to_hex();
    for (file, options, words) in [
        (
            &SNAKE[..1000],
            "",
            "a.hex is damaged: line 23 has the wrong length",
        ),
        ("<html>", "", "is a web page"),
        ("", "", "it holds no data"),
        (
            SNAKE,
            " --board arduboy",
            "built for the TinyJoypad, not the Arduboy",
        ),
        (&uses_usb, "", "Ardens"),
        (MINESWEEPER, " --keys 1:up:5", "its only key is fire"),
        (SNAKE, " --screenshot no/s.png", "cannot write no/s.png"),
    ] {
        let folder = folder_with("a.hex", file)?;
        let output = kilocade(&folder, &format!("run a.hex --seconds 0.2{options}")).output()?;
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(words),
            "{message}"
        );
    }
    Ok(())
}

#[test]
fn no_bytes_crash_the_loaders_or_the_console_that_gets_their_image() -> Result<()> {
    let (mut random, files) = (fastrand::Rng::with_seed(1), every_kind_of_file()?);
    let mut opened = 0;
    for _ in 0..1500 {
        let mut file = files[random.usize(1..4)].1.clone();
        // The headers of an ELF file and of a zip lie at its two ends.
        for _ in 0..random.usize(1..5) {
            let (near, length) = (random.usize(..100), file.len());
            let at = [near, length - 1 - near, random.usize(..length)][random.usize(..3)];
            file[at] = [0, 0xFF, random.u8(..)][random.usize(..3)];
        }
        match random.u8(..8) {
            0 => file.truncate(random.usize(..file.len())),
            1 => random.fill(&mut file[4..]),
            _ => {}
        }
        let game = Game::detect(&file).or_else(|_| Game::open(&file, Board::TinyJoypad));
        if let Some(game) = game.ok().filter(|it| it.board().blink().is_none()) {
            opened += 1;
            let mut console = emulator::Handheld::new(game.board(), game.image(), &[], 1)?;
            let ran = console.run(Duration::from_millis(2));
            assert_eq!(ran.is_ok(), console.fault().is_none());
        }
    }
    assert!((100..1400).contains(&opened), "{opened}");
    Ok(())
}

#[cfg(unix)]
mod in_a_terminal {
    use pty::Terminal;

    use super::*;

    const ASK: &str = "\x1b[?u";
    const PUSH: &str = "\x1b[>15u";
    const POP: &str = "\x1b[<u";

    fn start(folder: &TempDir, options: &str) -> Result<Terminal> {
        let mut command = kilocade(folder, &format!("run {options}"));
        command
            .arg(folder.path().join("a.hex"))
            .env("NO_COLOR", "1");
        Terminal::start(&command, 80, 24)
    }

    #[test]
    fn a_handheld_plays_by_the_kitty_protocol_and_keeps_its_eeprom() -> Result<()> {
        let folder = folder_with("a.hex", SNAKE)?;
        let mut terminal = start(&folder, "--board tinyjoypad")?;
        terminal.wait_for("a · TinyJoypad")?;
        terminal.wait_until("the question", |it| it.output().contains(ASK))?;
        assert!(!terminal.output().contains(PUSH));
        terminal
            .send("\x1b[?0u")?
            .wait_until("the flags", |it| it.output().contains(PUSH))?;
        terminal.wait_until("the title", |it| it.text().contains('⣿'))?;
        // Space goes down and comes up.
        terminal.send("\x1b[32u\x1b[32;1:3u")?;
        let save = folder.path().join("data/game-image-a/handheld-eeprom.json");
        terminal.wait_until("the best score saved", |_| save.exists())?;
        // Control and C.
        assert!(
            terminal
                .send("\x1b[57442;5u\x1b[99;5u")?
                .exit_status()?
                .success()
        );
        assert_eq!(terminal.output().matches(POP).count(), 1);
        assert_eq!(terminal.unusual_modes()?, [""; 0]);
        Ok(())
    }

    #[test]
    fn tiles_play_in_the_view_that_a_makers_game_has() -> Result<()> {
        let folder = folder_with("a.hex", MINESWEEPER)?;
        let mut terminal = start(&folder, "--tiles 1")?;
        terminal.wait_for("·gb[ ]·gb")?.send("2")?.wait_for("·g·")?;
        assert!(terminal.send("q")?.exit_status()?.success());
        assert!(!terminal.output().contains(ASK));
        Ok(())
    }
}
