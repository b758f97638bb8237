//! Games with faults in them, and what `kilocade build` and `kilocade run` must say of each.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use super::kilocade;

/// Runs `kilocade`, which must exit with `status` and say all of `words`. Gives all that it said.
pub fn expect(game: &Path, arguments: &str, status: i32, words: &[&str]) -> Result<String> {
    let output = kilocade(game, arguments).output()?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(
        output.status.code() == Some(status) && words.iter().all(|it| said.contains(it)),
        "`kilocade {arguments}` was to exit with {status} and say {words:?}, but said:\n{said}"
    );
    Ok(said)
}

pub fn check_handheld(game: &Path) -> Result<()> {
    check_package(game)?;
    let (hex, build) = (
        game.join("hex/my-handheld-tinyjoypad.hex"),
        "build --board=tinyjoypad",
    );
    let write =
        |update: &str| fs::write(game.join("src/main.rs"), HANDHELD.replace("UPDATE", update));

    write("self.bar = (self.big as usize % 12) as u8;")?;
    expect(
        game,
        build,
        0,
        &["frame 20, after 0.80 s", "first at x 0, y 0", "16 bits"],
    )?;

    write("for n in 0..900 { self.bar = black_box(self.big / (n + 1)) as u8; }")?;
    let words = [
        "misses its frame rate",
        "Cycles awake",
        "dividing, in __udivmodsi4",
        "my_handheld::Faulty::update",
        "STATE.program.game.cells",
    ];
    expect(game, &format!("{build} --report"), 0, &words)?;

    let panics = "if console.pressed(Keys::UP) { self.cells[usize::from(self.frames) + 99] = 1; }";
    write(&panics.replace("99", "0"))?;
    let size = |arguments: &str| expect(game, arguments, 0, &[]).and_then(|_| Ok(fs::read(&hex)?));
    let (unshrunk, without_log) = (size(&format!("{build} --no-shrink"))?, size(build)?);
    ensure!(
        without_log.len() < unshrunk.len(),
        "--no-shrink changed nothing"
    );
    let log = r#"joypad::log!("frame {} of {}", self.frames, "many");"#;
    write(&format!("{log} {}", panics.replace("99", "0")))?;
    ensure!(
        size(build)? == without_log,
        "log! changed the image that is flashed"
    );
    write(&format!("{log}\n{panics}"))?;
    let words = [
        "src/main.rs:17: frame 3 of many",
        "panicked at src/main.rs:18",
    ];
    expect(game, "run --seconds 1 --keys 500:up:80", 2, &words)?;

    write("self.bar = LEVELS.from(self.frames.into()).byte() + (self.big as u16).isqrt() as u8;")?;
    let words = [
        "B too large",
        "9000 B  my_handheld::LEVELS",
        "B too little room",
        "constants of u16::isqrt in my_handheld::Faulty::update",
    ];
    expect(game, build, 2, &words)?;
    ensure!(
        !hex.exists(),
        "a refused build left the image of an earlier one"
    );
    Ok(())
}

fn check_package(game: &Path) -> Result<()> {
    let manifest = fs::read_to_string(game.join("Cargo.toml"))?
        .replace("authors = []", r#"authors = ["Åsa <a@example.org>", "Bo"]"#)
        .replace("description = \"\"", "description = \"Eat apples.\"")
        .replace("title = \"my-handheld\"", "title = \"Worm II\"");
    fs::write(game.join("Cargo.toml"), manifest.replace("Misc", "Jumping"))?;
    expect(game, "build", 2, &["\"Jumping\"", "Platformer"])?;
    fs::write(game.join("Cargo.toml"), manifest.replace("Misc", "arcade"))?;
    expect(
        game,
        "build --board=arduboy",
        0,
        &["hex/my-handheld.arduboy"],
    )?;
    expect(
        game,
        "flash --board=arduboy --hex=hex/my-handheld-arduboy.hex --output=a.arduboy",
        0,
        &[],
    )?;

    let mut zip = zip::ZipArchive::new(Cursor::new(fs::read(game.join("a.arduboy"))?))?;
    let mut read = |name: &str| {
        let mut bytes = Vec::new();
        zip.by_name(name)?.read_to_end(&mut bytes)?;
        anyhow::Ok(bytes)
    };
    let info: serde_json::Value = serde_json::from_slice(&read("info.json")?)?;
    let text = |pointer| {
        info.pointer(pointer)
            .and_then(|it| it.as_str())
            .unwrap_or_default()
    };
    ensure!(
        ["/title", "/author", "/version", "/genre"].map(text)
            == ["Worm II", "Åsa, Bo", "0.1.0", "Arcade"]
            && text("/description").starts_with("Eat apples.")
            && read(text("/banner"))? != read(text("/screenshots/0/filename"))?,
        "the package does not follow Cargo.toml, or lacks a picture: {info:#}"
    );
    Ok(())
}

pub fn check_blinks(game: &Path) -> Result<()> {
    fs::write(game.join("src/main.rs"), BLINKS)?;
    expect(
        game,
        "build",
        0,
        &["loops for ever", "`kilocade run` names its line"],
    )?;
    let words = [
        "tile 1: src/main.rs:13: tapped, -7 true",
        "tile 1: panicked at src/main.rs:14",
    ];
    expect(
        game,
        "run --tiles 2 --seconds 3 --keys 1500:fire:80",
        2,
        &words,
    )
    .map(drop)
}

/// `big` outgrows 16 bits in frame 20.
const HANDHELD: &str = r#"#![cfg_attr(target_arch = "avr", no_std, no_main)]
#![allow(unused)]
use core::hint::black_box;
use joypad::{Console, Keys};

joypad::flash! { static LEVELS: [u8; 9000] = [7; 9000]; }

#[derive(Clone)]
struct Faulty { frames: u8, bar: u8, big: u32, cells: [u8; 100] }

impl joypad::Game for Faulty {
    const NAME: &str = "Faulty";
    const START: Self = Self { frames: 0, bar: 0, big: 0, cells: [0; 100] };

    fn update(&mut self, console: &mut Console) {
        self.frames = 99.min(self.frames + 1); self.big = black_box(if self.frames < 20 { 0 } else { 100_000 });
        UPDATE
    }

    fn draw(&self, screen: &mut joypad::Screen) {
        screen.fill(0, 0, self.bar, 8 + self.cells[usize::from(self.bar % 64)]);
    }
}

joypad::firmware!(Faulty);

#[cfg(not(target_arch = "avr"))]
fn main() -> std::process::ExitCode {
    terminal::play_handheld::<Faulty>()
}
"#;

const BLINKS: &str = r#"#![no_std]
#![no_main]

#[derive(Default)]
struct Faulty;

impl blinks::Game for Faulty {
    const NAME: &str = "Faulty";
    type Value = u8;

    fn update(&mut self, tile: &mut blinks::Tile<u8>) {
        if tile.touch().is_some() {
            blinks::log!("tapped, {} {}", -7_i8, true);
            tile.share(core::hint::black_box(None).unwrap());
        }
    }

    fn draw(&self, _: &blinks::Tile<u8>, _: blinks::Face) -> blinks::Light {
        blinks::Light::Jump(blinks::Colour::RED)
    }
}

blinks::firmware!(Faulty);
"#;
