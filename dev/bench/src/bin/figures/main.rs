//! Measures and prints the figures that the docs quote. `cargo xtask bench` runs it.

mod bots;
mod dealing;
mod emulator;
mod handheld;
mod hints;
mod history;
mod large;
mod options;
mod solving;
mod table;
mod tiles;
mod winning;

use std::env;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use clap::Parser;

use crate::options::Options;

type Section = (&'static str, fn(&Options) -> Result<()>);

const SECTIONS: &[Section] = &[
    ("handheld", handheld::measure),
    ("emulator", emulator::measure),
    ("table", table::measure),
    ("7-tiles", tiles::measure_small_island),
    ("62-tiles", tiles::measure_large_island),
    ("bots", bots::measure),
    ("solving", solving::measure),
    ("dealing", dealing::measure),
    ("hints", hints::measure),
    ("winning", winning::measure),
    ("history", history::measure),
];

fn main() -> Result<()> {
    let options = Options::parse();
    let Some(only) = &options.only else {
        return SECTIONS.iter().try_for_each(|&(name, _)| run_apart(name));
    };
    let Some((name, measure)) = SECTIONS.iter().find(|(name, _)| name == only) else {
        let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
        let names = names.join(", ");
        bail!("there is no such section. These exist: {names}, rooms, web");
    };
    println!("\n== {name}");
    measure(&options)
}

/// In a process of its own, a section's peak memory is not that of the ones before.
fn run_apart(name: &str) -> Result<()> {
    let mut section = Command::new(env::current_exe()?);
    section.args(["--only", name]).args(env::args_os().skip(1));
    ensure!(section.status()?.success(), "section {name} failed");
    Ok(())
}
