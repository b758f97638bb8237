//! The subcommands of `kilocade mines` that work on boards, positions and replays.

mod deal;
mod odds;
mod rawvf;
mod stats;

use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{Subcommand, ValueEnum};
use formats::{game_id, plain_game_id, write_grid, write_mbf};
use sweeper::{Board, Verdict};
use terminal::window::Flow;

use super::game::Game;
use super::replay::ReplayScreen;
use super::shared::keeper;
use super::source::{read_board, read_recording};
use crate::home;

#[derive(Subcommand)]
pub enum Tool {
    /// Print a board as rows of "*" and "."
    Show {
        /// A game id, a file, or - for standard input
        board: OsString,
        /// Print it in another format
        #[arg(long, value_enum, default_value_t = Format::Grid)]
        format: Format,
    },
    /// Say whether a board clears without a guess. Exits 0 if so, 1 if not, 2 for bad input
    Solve {
        /// A game id, a file, or - for standard input
        board: OsString,
    },
    /// Print new boards, a game id to a line
    Deal(deal::Arguments),
    /// Say what is safe in a game in progress, why, and the odds
    Odds(odds::Arguments),
    /// Print the figures of a replay in AVF, RMV, EVF or RAWVF
    Stats(stats::Arguments),
    /// Watch a replay in AVF, RMV, EVF or RAWVF, with the coach's review
    Watch {
        /// The replay
        file: OsString,
    },
    /// Print one of your finished games as a RAWVF replay
    Rawvf(rawvf::Arguments),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Rows of "*" and "."
    Grid,
    /// A masked game id
    Id,
    /// A plain game id
    PlainId,
    /// The bytes of an MBF file
    Mbf,
}

impl Tool {
    pub fn run(self) -> Result<ExitCode> {
        let out = &mut io::stdout();
        let mut is_yes = true;
        let written = match self {
            Self::Show {
                format: Format::Mbf,
                ..
            } if out.is_terminal() => {
                bail!("MBF is not text; send it to a file with `> board.mbf`")
            }
            Self::Show { board, format } => out.write_all(&format.write(&read_board(&board)?)),
            Self::Solve { board } => {
                let verdict = read_board(&board)?.solve();
                is_yes = matches!(verdict, Verdict::Clears(_));
                writeln!(out, "{verdict}")
            }
            Self::Deal(arguments) => arguments.ids()?.try_for_each(|id| writeln!(out, "{id}")),
            Self::Odds(arguments) => {
                let report;
                (report, is_yes) = arguments.report()?;
                out.write_all(report.as_bytes())
            }
            Self::Stats(arguments) => out.write_all(arguments.report()?.as_bytes()),
            Self::Rawvf(arguments) => out.write_all(arguments.text()?.as_bytes()),
            Self::Watch { file } => return watch(&file).map(|()| ExitCode::SUCCESS),
        };
        match written.and_then(|()| out.flush()) {
            // A reader such as `head` may leave early.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(error).context("cannot print")
            }
            _ => Ok(ExitCode::from(u8::from(!is_yes))),
        }
    }
}

fn watch(file: &OsString) -> Result<()> {
    let recording = read_recording(file)?;
    home::run_game(|_| {
        Ok(Box::new(ReplayScreen::of_recording(
            &recording,
            |board, host| {
                let mut keeper = keeper(host);
                keeper.open_board(board);
                Flow::Replace(Box::new(Game::new(keeper)))
            },
        )))
    })
}

impl Format {
    fn write(self, board: &Board) -> Vec<u8> {
        match self {
            Self::Grid => write_grid(board).into(),
            Self::Id => (game_id(board) + "\n").into(),
            Self::PlainId => (plain_game_id(board) + "\n").into(),
            Self::Mbf => write_mbf(board),
        }
    }
}
