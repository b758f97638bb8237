//! `cargo xtask test`: everything that a change must pass.

use std::env;
use std::panic::resume_unwind;
use std::path::Path;
use std::thread::{self, Scope, ScopedJoinHandle};

use anyhow::{Result, ensure};
use builder::Toolchain;

use crate::run::{Run, cargo, on_path, step};
use crate::setup::{self, pinned_cargo};
use crate::{firmware, maker, packaged, player, released, rooms, web};

/// The parts of the check, cheapest first.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// rustfmt and clippy
    Lints,
    /// That hex/ and the web player are what the source builds
    Images,
    /// The Rust tests
    Rust,
    /// The Rust tests that need other programs or files
    Outside,
    /// That the crates make a whole program as they would be published, and that it makes new games
    Packaged,
    /// That the last release's fixtures are unchanged
    Released,
    /// The page's lints, and the browser tests
    Web,
}

pub const QUICK: &[Part] = &[Part::Lints, Part::Rust];

/// Gets what is missing, and runs `parts`.
pub fn run(parts: &[Part]) -> Result<()> {
    setup::emulator_packages()?;
    thread::scope(|scope| run_parts(parts, scope))?;
    step("All passed");
    Ok(())
}

fn run_parts<'scope>(parts: &[Part], scope: &'scope Scope<'scope, '_>) -> Result<()> {
    let mut site = None;
    for part in parts {
        match part {
            Part::Lints => lints()?,
            Part::Images => {
                step("Images");
                firmware::check_images(&Toolchain::get()?)?;
                player::check()?;
            }
            Part::Rust => {
                step("Tests");
                cargo("test --locked --workspace --no-run").run()?;
                // From here to the browser tests, a core would often stand idle.
                if parts.contains(&Part::Web) {
                    site = Some(scope.spawn(web::prepare_tests));
                }
                cargo("test --locked --workspace").run()?;
            }
            Part::Outside => tests_with_outside_help()?,
            Part::Packaged => {
                step("The packaged crates");
                packaged::check()?;
                step("A new game, outside the repository");
                maker::check()?;
            }
            Part::Released => released::check()?,
            Part::Web => {
                let mut tests = match site.take() {
                    Some(site) => join(site)?,
                    None => web::prepare_tests()?,
                };
                step("Testing the page in browsers");
                rooms::prepare_tests()?;
                tests.run()?;
            }
        }
    }
    Ok(())
}

fn lints() -> Result<()> {
    setup::linters()?;
    let toolchain = Toolchain::get()?;

    step("Formatting");
    cargo("fmt --all --check").run()?;
    cargo("fmt --all --check --manifest-path firmware/Cargo.toml").run()?;

    step("Lints");
    thread::scope(|scope| {
        // The firmware's lints can use only one core.
        let firmware = scope.spawn(|| firmware::lint(&toolchain));
        pinned_cargo(&toolchain, "clippy --locked --workspace --all-targets")
            .args(["--", "--deny", "warnings"])
            .env_remove("RUSTC_BOOTSTRAP")
            .env("CARGO_INCREMENTAL", "0")
            .run()?;
        join(firmware)
    })
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// Runs those of the ignored tests whose needs this machine meets. Their names say what they need.
fn tests_with_outside_help() -> Result<()> {
    setup::debian_packages(&["avrdude", "sgt-puzzles"])?;
    firmware::write_for_tests(&Toolchain::get()?)?;
    let has_sgt_mines = on_path("sgt-mines") || Path::new("/usr/games/sgt-mines").exists();
    let has_sdk = env::var_os("BLINKS_SDK").is_some_and(|folder| !folder.is_empty());
    let has_replays = env::var_os("MS_TOOLLIB").is_some_and(|folder| !folder.is_empty());
    let has_games = env::var_os("TINYJOYPAD_GAMES").is_some_and(|folder| !folder.is_empty());
    let groups = [
        ("slow_bus", "the 400 kHz images", true),
        ("unshrunk", "the images before shrinking", true),
        ("real_avrdude", "avrdude", on_path("avrdude")),
        ("sgt_mines", "Tatham's Mines", has_sgt_mines),
        ("vendor_bios", "BLINKS_SDK", has_sdk),
        ("public_games", "TINYJOYPAD_GAMES", has_games),
        ("real_replays", "MS_TOOLLIB", has_replays),
    ];
    for (name, need, is_met) in groups {
        if is_met {
            step(&format!("Tests that need {need}"));
            run_ignored(name)?;
        } else {
            step(&format!("Skipped: the tests that need {need}"));
        }
    }
    Ok(())
}

/// Runs the ignored tests with `name` in theirs. Cargo alone would pass a name that none has.
fn run_ignored(name: &str) -> Result<()> {
    let tests = |more| {
        cargo(&format!(
            "test --quiet --locked --workspace --tests -- --ignored {name} {more}"
        ))
    };
    let listing = tests("--list").read()?;
    ensure!(
        lists_a_test(&listing),
        "no ignored test has {name} in its name"
    );
    tests("").run()
}

fn lists_a_test(listing: &str) -> bool {
    listing.lines().any(|line| line.ends_with(": test"))
}

#[cfg(test)]
mod tests {
    use super::lists_a_test;

    #[test]
    fn an_empty_selection_is_noticed() {
        assert!(!lists_a_test("0 tests, 0 benchmarks\n"));
        assert!(lists_a_test("real_avrdude::flashes: test\n"));
    }
}
