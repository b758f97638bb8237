//! Kilocade's developer commands: `cargo xtask --help` lists them.

mod bundle;
mod check;
mod firmware;
mod guide;
#[cfg(test)]
mod links;
mod maker;
mod packaged;
mod player;
mod released;
mod repository;
mod rooms;
mod run;
mod setup;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use builder::{Toolchain, wrap_rustc};
use clap::{Parser, ValueEnum};

use crate::firmware::Console;
use crate::run::{Run, cargo};

/// Kilocade's developer commands
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Get what is missing, then check formatting, lint, and run every test
    Test {
        /// Only what is quick, for use between edits: formatting, lints and the Rust tests
        #[arg(long)]
        quick: bool,
        /// Run one part only
        #[arg(long, value_name = "PART", conflicts_with = "quick")]
        only: Option<check::Part>,
    },
    /// Build the images in hex/ and print flash and RAM against each limit
    Firmware {
        /// Build for this console only
        console: Option<Console>,
        /// Build the TinyJoypad images with a 400 kHz bus, for fussy panels, into target/hex/
        #[arg(long, conflicts_with = "console")]
        bus_400khz: bool,
        /// Build the images that the rig's ignored tests read, under target/
        #[arg(long, conflicts_with_all = ["console", "bus_400khz"])]
        for_tests: bool,
    },
    /// Build the site in dist/ and serve it, with rooms, on localhost
    Web {
        /// Build it without serving it
        #[arg(long)]
        build_only: bool,
        /// Let the local network in, and print the address as a QR code
        #[arg(long, conflicts_with = "build_only")]
        lan: bool,
        /// For development: larger WebAssembly, which is rebuilt in seconds
        #[arg(long)]
        quick: bool,
    },
    /// Rebuild the web player that the program carries, in src/web_player/built/
    Player,
    /// Print the figures that the docs quote
    Bench {
        /// Use the sample sizes that the docs quote, not small ones
        #[arg(long)]
        full: bool,
        /// Measure one section only
        #[arg(long, value_name = "SECTION")]
        only: Option<String>,
        /// Another TinyJoypad image, to measure beside ours
        other_hex: Option<PathBuf>,
    },
    /// Remake the opening book of Raid's solver
    Book,
    /// Remake the pictures in docs/pictures/
    Pictures,
    /// Make the release archive in target/bundle/
    Bundle,
}

fn main() -> ExitCode {
    let outcome = wrap_rustc().unwrap_or_else(|| {
        perform(Task::parse())?;
        Ok(ExitCode::SUCCESS)
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Player => player::write(),
        Task::Bundle => bundle::write(),
        Task::Test {
            only: Some(part), ..
        } => check::run(&[part]),
        Task::Test { quick: true, .. } => check::run(check::QUICK),
        Task::Test { .. } => check::run(check::Part::value_variants()),
        Task::Firmware {
            bus_400khz: true, ..
        } => {
            let folder = firmware::write_slow_bus_images(&Toolchain::get()?)?;
            println!("They are in {}", folder.display());
            Ok(())
        }
        Task::Firmware {
            for_tests: true, ..
        } => firmware::write_for_tests(&Toolchain::get()?),
        Task::Firmware { console, .. } => firmware::write_images(console),
        Task::Web {
            build_only,
            lan,
            quick,
        } => {
            let build = if quick {
                web::build_quickly
            } else {
                web::build
            };
            let site = build()?;
            if build_only {
                Ok(())
            } else {
                rooms::serve(&site, lan)
            }
        }
        Task::Bench {
            full,
            only,
            other_hex,
        } => bench(full, only.as_deref(), other_hex),
        Task::Book => cargo("run --release --package kilocade-raid-bots --example book").run(),
        Task::Pictures => bench_program("pictures")?
            .run()
            .and_then(|()| web::pictures()),
    }
}

fn bench(full: bool, only: Option<&str>, other_hex: Option<PathBuf>) -> Result<()> {
    match only {
        Some("rooms") => return rooms::bench(full),
        Some("web") => return web::bench(full),
        _ => {}
    }
    let other_hex = other_hex.map(std::path::absolute).transpose()?;
    bench_program("figures")?
        .args(full.then_some("--full"))
        .args(only.map(|section| format!("--only={section}")))
        .args(&other_hex)
        .run()?;
    if matches!(only, None | Some("emulator")) {
        web::bench_emulator(full, other_hex.as_deref())?;
    }
    if only.is_none() {
        rooms::bench(full)?;
        web::bench(full)?;
    }
    Ok(())
}

fn bench_program(name: &str) -> Result<std::process::Command> {
    setup::emulator_packages()?;
    let mut command = cargo("run --release --package kilocade-bench --bin");
    command.args([name, "--"]);
    Ok(command)
}
