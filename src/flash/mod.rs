//! `kilocade flash`: from a game's image to a console, by way of avrdude.

mod advice;
mod arduboy;
mod arduino;
mod avrdude;
pub mod files;
mod ports;
mod ready_made;
mod sdk;

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use flasher::{Fault, Link, Programmer};
use image::{Board, Image};
use terminal::window::say;

use self::arduino::Arduino;
use self::avrdude::Avrdude;
use self::ready_made::ReadyMade;

const EXAMPLES: &str = "\
Examples:
  kilocade flash mines                        A TinyJoypad, by a USBasp
  kilocade flash mines --port /dev/ttyACM0    A TinyJoypad, by an Arduino as ISP
  kilocade flash mines --board arduboy        An Arduboy, by its USB cable
  kilocade flash raid                         A Blink, by a USBtinyISP
  kilocade flash raid --board blink328 --sdk Move38-Arduino-Platform --output raid.hex
  kilocade flash --board tinyjoypad --hex hex/snake-tinyjoypad.hex";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    /// A ready-made game. For any other, give --board and --hex
    #[arg(required_unless_present = "hex")]
    game: Option<ReadyMade>,
    /// The console [default: tinyjoypad for mines, blink for raid]
    #[arg(long, ignore_case = true, value_parser = boards())]
    board: Option<Board>,
    /// Flash the game in this hex, ELF, zip or .arduboy file
    #[arg(long, value_name = "FILE")]
    hex: Option<PathBuf>,
    /// Flash that file even if it looks unable to run on the console
    #[arg(long)]
    force: bool,
    /// usbasp, usbtiny, arduino-as-isp, or any other that avrdude knows
    ///
    /// [default: usbasp for a TinyJoypad and usbtiny for a Blink, or arduino-as-isp if there is a
    /// --port. An Arduboy needs none]
    #[arg(long, value_name = "NAME")]
    programmer: Option<String>,
    /// The programmer's or the Arduboy's serial port, such as /dev/ttyACM0 or COM3
    #[arg(long)]
    port: Option<String>,
    /// The port's speed, if it is not the programmer's usual one
    #[arg(long)]
    baud: Option<u32>,
    /// The Blinks SDK, for its BIOS [default: BLINKS_SDK, or the Arduino IDE's copy]
    #[arg(long, value_name = "FOLDER")]
    sdk: Option<PathBuf>,
    /// Print avrdude's command, and run nothing
    #[arg(long)]
    dry_run: bool,
    /// Write the final hex, or an .arduboy package, to this file, and flash nothing
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn boards() -> impl TypedValueParser<Value = Board> {
    let value = |board: &Board| {
        let detail = match board {
            Board::TinyJoypad => " with the usual SSD1306 panel",
            Board::TinyJoypadSh1106 => " with an SH1106 panel, usually a 1.3 inch one",
            Board::Arduboy => ", by its USB cable",
            _ => " in a tile",
        };
        let plural = (*board == Board::Blink).then_some("blinks");
        PossibleValue::new(board.flag())
            .aliases(plural)
            .help(format!("{}{detail}", board.chip().name))
    };
    PossibleValuesParser::new(Board::ALL.iter().map(value))
        .try_map(|flag| Board::from_flag(&flag).ok_or("no such board"))
}

/// A game, and the board that it is to go on.
struct Job {
    title: String,
    board: Board,
    /// The game alone, until a tile's BIOS is joined to it.
    image: Image,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let arduino = Arduino::of_this_user();
        let job = self.with_bios(self.job()?, &arduino)?;
        let name = self.programmer.as_deref();
        let programmer =
            Programmer::new(job.board, name, self.port.clone(), self.baud).map_err(|error| {
                anyhow!("{error}. Connect its USB cable, and leave out --programmer")
            })?;
        if let Some(path) = &self.output {
            ensure!(
                !(self.dry_run && files::is_package(path)),
                "avrdude cannot read a package. With --dry-run, end --output's name with .hex"
            );
            files::write(path, self.hex.as_deref(), &job.title, &job.image, job.board)?;
            say(&format!("Wrote {}.", path.display()));
        }
        if self.dry_run {
            self.print_commands(&programmer, &arduino)
        } else if self.output.is_none() {
            self.flash(&job, programmer, &Avrdude::find(&arduino)?)
        } else {
            Ok(())
        }
    }

    fn job(&self) -> Result<Job> {
        let ready_made = self.game.map(|game| game.on(self.board)).transpose()?;
        let board = ready_made.map(|(board, _)| board).or(self.board);
        let board = board.with_context(|| {
            let flags: Vec<&str> = Board::ALL.iter().map(|board| board.flag()).collect();
            format!(
                "say which console it is for, with --board: {}",
                flags.join(", ")
            )
        })?;
        let (title, image) = match (&self.hex, self.game.zip(ready_made)) {
            (Some(path), _) => {
                self.refuse_to_overwrite(path)?;
                let title = path.file_stem().unwrap_or_default().to_string_lossy();
                (
                    title.into_owned(),
                    files::read_game(path, board, self.force)?,
                )
            }
            (None, Some((game, (_, hex)))) => (game.title().into(), Image::parse(hex.as_bytes())?),
            (None, None) => bail!("name a game, or give its file with --hex"),
        };
        Ok(Job {
            title,
            board,
            image,
        })
    }

    fn with_bios(&self, mut job: Job, arduino: &Arduino) -> Result<Job> {
        if let Some(chip) = job.board.blink() {
            let file = sdk::find_bios(chip, self.sdk.as_deref(), arduino)?;
            self.refuse_to_overwrite(&file)?;
            job.image = sdk::read_bios(&file, chip)?.with_game(&job.image)?;
            say(&format!("The BIOS is from {}.", file.display()));
        }
        Ok(job)
    }

    fn refuse_to_overwrite(&self, input: &Path) -> Result<()> {
        let output = self.output.as_ref().and_then(|it| it.canonicalize().ok());
        ensure!(
            output.is_none() || output != input.canonicalize().ok(),
            "--output would overwrite {}. Choose another name",
            input.display()
        );
        Ok(())
    }

    /// A name for the final image.
    fn file_name(&self, board: Board) -> String {
        let game = self.game.map_or("game", ReadyMade::word);
        let with_bios = board.blink().map_or("", |_| "-with-bios");
        format!("{game}-{}{with_bios}.hex", board.flag())
    }

    fn print_commands(&self, programmer: &Programmer, arduino: &Arduino) -> Result<()> {
        let avrdude = Avrdude::find(arduino).unwrap_or_else(|missing| {
            say(&format!("Note: {missing}."));
            Avrdude::by_name()
        });
        let usual_name = self.file_name(programmer.board);
        let hex = self.output.as_deref().unwrap_or(usual_name.as_ref());
        for arguments in programmer
            .check()
            .into_iter()
            .chain(programmer.runs(hex.as_os_str()))
        {
            writeln!(stdout(), "{}", avrdude.as_typed(&arguments))?;
        }
        if programmer.check().is_some() {
            say(
                "Go on only if the first command succeeds. Unless it prints 255 or 3, the chip is locked: add -e to the second.",
            );
        }
        if self.output.is_none() {
            say(&format!(
                "To run that yourself, first add --output {usual_name}."
            ));
        }
        Ok(())
    }

    fn flash(&self, job: &Job, mut programmer: Programmer, avrdude: &Avrdude) -> Result<()> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let hex = folder.path().join(self.file_name(job.board));
        fs::write(&hex, job.image.to_hex()).context("cannot write a temporary file")?;
        match (programmer.link, &programmer.port) {
            (Link::Bootloader, _) => programmer.port = Some(arduboy::bootloader(programmer.port)?),
            // Without a port, avrdude would talk to whatever is on the computer's first one.
            (Link::Serial, None) => {
                bail!("an Arduino as ISP needs --port. {}", ports::describe_all())
            }
            _ => {}
        }
        let mut runs = programmer.runs(hex.as_os_str());
        if is_locked(&programmer, avrdude)? {
            say("The chip is locked, so it must be erased before its fuses can be set.");
            runs[0].push("-e".into());
        }
        for arguments in runs {
            if let Err(error) = avrdude.run(&arguments)? {
                bail!(advice::for_error(&error, &programmer));
            }
        }
        say(&flasher::success_message(&job.title, job.board, &job.image));
        Ok(())
    }
}

/// Proves the line and reads the lock byte, where a fuse is the first thing to be written.
fn is_locked(programmer: &Programmer, avrdude: &Avrdude) -> Result<bool> {
    let Some(check) = programmer.check() else {
        return Ok(false);
    };
    let printed = avrdude.run(&check)?;
    let printed = printed.map_err(|error| anyhow!(advice::for_error(&error, programmer)))?;
    let locks: Vec<u8> = printed.split_whitespace().flat_map(str::parse).collect();
    let is_steady = locks.iter().all(|&lock| lock == locks[0]);
    ensure!(is_steady, Fault::Unsteady.advice(programmer.board, false));
    Ok(locks.into_iter().any(flasher::is_locked))
}
