//! The site: building it into dist/, serving it, and driving it in browsers.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use builder::Toolchain;

use crate::bundle::arduboy;
use crate::run::{Run, cargo, command, on_path, root, step};
use crate::setup::{debian_packages, pinned_cargo};
use crate::{guide, repository};

/// The oldest Node.js that the page's tools run on.
const OLDEST_NODE: [u32; 2] = [20, 19];
const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

/// A panic traps with no message, which the page never showed, and a move is one instruction.
const SMALL_CODE: &str = "-Zunstable-options -Cpanic=immediate-abort -Zlocation-detail=none \
    -Cllvm-args=-max-store-memcpy=1 -Cllvm-args=-max-store-memmove=1 -Cllvm-args=-max-store-memset=1";

const OTHER_ENGINES: [Engine; 2] = [
    Engine {
        variable: "FIREFOX",
        programs: &["firefox-esr", "firefox"],
        packages: &["firefox-esr"],
    },
    Engine {
        variable: "WEBKIT_DRIVER",
        programs: &["WebKitWebDriver"],
        packages: &["webkit2gtk-driver", "xvfb", "xauth"],
    },
];

/// A browser that plays one short test, which is skipped where the system cannot supply it.
struct Engine {
    variable: &'static str,
    programs: &'static [&'static str],
    packages: &'static [&'static str],
}

impl Engine {
    fn find(&self) -> Option<PathBuf> {
        let find = || {
            self.programs
                .iter()
                .find_map(|name| which::which(name).ok())
        };
        let chosen = env::var_os(self.variable).map(PathBuf::from);
        chosen.or_else(find).or_else(|| {
            if let Err(error) = debian_packages(self.packages) {
                eprintln!("note: {error:#}");
            }
            find()
        })
    }
}

/// Builds the site, and gives the folder that holds it.
pub fn build() -> Result<PathBuf> {
    build_with("web")
}

/// The same with WebAssembly that is larger, but rebuilt in seconds.
pub fn build_quickly() -> Result<PathBuf> {
    build_with("web-quick")
}

fn build_with(profile: &str) -> Result<PathBuf> {
    node_packages()?;
    step("Building the site");
    build_module("kilocade-web", "cores", profile)?;
    build_module("kilocade-player", "player", profile)?;
    let generated = generated();
    fs::write(generated.join(arduboy::NAME), arduboy::package(None)?)?;
    let repository = repository::address();
    let flashing = fs::read_to_string(root().join("docs/flashing.md"))?;
    let guide = guide::to_html(&flashing, repository.as_deref());
    fs::write(generated.join("guide.html"), guide)?;
    npm("run build")?
        .env("KILOCADE_REPOSITORY", repository.unwrap_or_default())
        .run()?;
    Ok(root().join("dist"))
}

/// Builds a crate as WebAssembly, and writes its bindings in [`generated`] under `name`. Gives
/// the module as cargo left it.
pub fn build_module(package: &str, name: &str, profile: &str) -> Result<PathBuf> {
    let (target, build) = (
        root().join("target"),
        format!("build --package {package} --profile {profile}"),
    );
    pinned_cargo(&Toolchain::get()?, &build)
        .arg("--target=wasm32-unknown-unknown")
        .env("RUSTFLAGS", SMALL_CODE)
        .args([
            "-Zbuild-std=std,panic_abort",
            "-Zbuild-std-features=optimize_for_size",
        ])
        .arg("--target-dir")
        .arg(&target)
        .run()?;
    let file = package.replace('-', "_");
    let module = target.join(format!("wasm32-unknown-unknown/{profile}/{file}.wasm"));
    // The generator runs for seconds, so optimising it would only waste minutes.
    cargo("run --package kilocade-bindgen --config profile.dev.opt-level=0 --target-dir")
        .arg(target.join("bindgen"))
        .arg("--")
        .args([&module, &generated()])
        .arg(name)
        .run()?;
    Ok(module)
}

/// The folder of what the page imports from the Rust side.
pub fn generated() -> PathBuf {
    package().join("generated")
}

/// Builds the site, checks the page's format, lints and types, and gets the browsers. Gives the
/// command that runs the browser tests.
pub fn prepare_tests() -> Result<Command> {
    build()?;
    step("Linting the page");
    npm("run lint")?.run()?;
    let mut tests = playwright("tests")?;
    for engine in OTHER_ENGINES {
        tests.envs(engine.find().map(|program| (engine.variable, program)));
    }
    Ok(tests)
}

/// Prints the site's size and its frame rate with 62 tiles.
pub fn bench(full: bool) -> Result<()> {
    build()?;
    step("The browser");
    let seconds = if full { "30" } else { "5" };
    let mut bench = playwright("bench")?;
    bench.env("BENCH_SECONDS", seconds);
    if on_path("taskset") {
        bench = on_one_core(&bench);
    } else {
        eprintln!("note: without taskset, the browser is not held to one core");
    }
    bench.run()
}

/// Prints the emulator's speed in Chromium beside that of avr8js, on `image` or a game of ours.
pub fn bench_emulator(full: bool, image: Option<&Path>) -> Result<()> {
    build()?;
    step("The emulator in the browser");
    let mut bench = playwright("emulator-bench")?;
    bench.env("BENCH_SECONDS", if full { "30" } else { "5" });
    bench.envs(image.map(|image| ("BENCH_IMAGE", image))).run()
}

/// Remakes the screenshots in docs/pictures/.
pub fn pictures() -> Result<()> {
    build()?;
    playwright("pictures")?.run()
}

fn on_one_core(program: &Command) -> Command {
    let mut pinned = command("taskset");
    pinned.current_dir(package()).args(["--cpu-list", "0"]);
    pinned.arg(program.get_program()).args(program.get_args());
    pinned.envs(
        program
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    pinned
}

fn package() -> PathBuf {
    root().join("web")
}

pub fn npm(arguments: &str) -> Result<Command> {
    // On Windows npm is a batch file, which only its full name starts.
    let mut npm = command(which::which("npm").context("npm is not on PATH")?);
    npm.current_dir(package())
        .arg("--silent")
        .args(arguments.split_whitespace());
    Ok(npm)
}

fn playwright(project: &str) -> Result<Command> {
    let mut playwright = npm(&format!("run {project}"))?;
    playwright.env("CHROMIUM", chromium()?);
    Ok(playwright)
}

fn chromium() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("CHROMIUM").filter(|path| !path.is_empty()) {
        return which::which(&chosen)
            .with_context(|| format!("CHROMIUM is {}, which is no program", chosen.display()));
    }
    let find = || BROWSERS.iter().find_map(|name| which::which(name).ok());
    if find().is_none() {
        debian_packages(&["chromium", "fonts-liberation"])?;
    }
    find().context("Chromium is not on PATH. Install it, or set CHROMIUM to its path")
}

pub fn node_packages() -> Result<()> {
    if !on_path("node") || !on_path("npm") {
        debian_packages(&["nodejs", "npm"])?;
    }
    let version = command("node").arg("--version").read().unwrap_or_default();
    let [major, minor] = OLDEST_NODE;
    ensure!(
        is_recent(&version),
        "the site is built with Node.js {major}.{minor} or later. Install that, then try again"
    );
    let lock = package().join("package-lock.json");
    let installed = package().join("node_modules/.installed-lock.json");
    if !same_contents(&lock, &installed) {
        step("Installing the page's packages");
        npm("ci --include=dev --loglevel=error")?.run()?;
        fs::copy(lock, installed)?;
    }
    Ok(())
}

fn is_recent(node_version: &str) -> bool {
    let numbers = node_version.trim_start_matches('v').split('.');
    numbers.map_while(|n| n.parse::<u32>().ok()).ge(OLDEST_NODE)
}

fn same_contents(one: &Path, other: &Path) -> bool {
    matches!((fs::read(one), fs::read(other)), (Ok(one), Ok(other)) if one == other)
}

#[cfg(test)]
mod tests {
    use super::is_recent;

    #[test]
    fn node_versions_compare_as_numbers() {
        let versions = ["", "v9.20.0", "v20.9.0", "v20.19.0", "v22.12.0"];
        assert_eq!(versions.map(is_recent), [false, false, false, true, true]);
    }
}
