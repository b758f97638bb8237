//! Getting what a fresh machine lacks, or naming the command that would.

use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use builder::Toolchain;

use crate::run::{Run, command, in_root, on_path, step};

/// What simavr needs in order to build.
const EMULATOR_PACKAGES: [&str; 6] = [
    "libclang-dev",
    "libelf-dev",
    "libzstd-dev",
    "zlib1g-dev",
    "pkg-config",
    "make",
];

/// Gets the system packages that the emulator builds with.
pub fn emulator_packages() -> Result<()> {
    debian_packages(&EMULATOR_PACKAGES)
}

/// Installs those of Debian's `packages` that are missing. Other systems are only told of them.
pub fn debian_packages(packages: &[&str]) -> Result<()> {
    if !on_path("dpkg-query") || !on_path("apt-get") {
        let packages = packages.join(" ");
        eprintln!("note: this needs your system's equivalents of Debian's {packages}");
        return Ok(());
    }
    // apt refuses a second user, and the site is prepared beside the tests.
    static APT: Mutex<()> = Mutex::new(());
    let _turn = APT.lock();
    let missing = packages.iter().copied().filter(|name| !installed(name));
    let missing: Vec<&str> = missing.collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    let is_root = command("id").arg("-u").read()? == "0";
    ensure!(
        is_root || command("sudo").args(["-n", "true"]).succeeds(),
        "some system packages are missing. Install them, then try again:\n\n    \
         sudo apt-get update && sudo apt-get install {names}\n"
    );
    step(&format!("Installing {names}"));
    let apt_get = || {
        let mut apt_get = command(if is_root { "env" } else { "sudo" });
        apt_get.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        apt_get
    };
    apt_get().arg("update").run()?;
    let install = ["install", "--yes", "--no-install-recommends"];
    apt_get().args(install).args(missing).run()
}

fn installed(package: &str) -> bool {
    let mut query = command("dpkg-query");
    query.args(["--show", "--showformat=${db:Status-Status}", package]);
    let answer = query.output();
    answer.is_ok_and(|answer| answer.stdout.starts_with(b"installed"))
}

/// Gets rustfmt and clippy.
pub fn linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !command("cargo").args([subcommand, "--version"]).succeeds() {
            let add = ["component", "add", component];
            let added = command("rustup").args(add).run();
            added.with_context(|| format!("{component} is missing"))?;
        }
    }
    Ok(())
}

/// The pinned compiler's cargo, to be run in the top folder.
pub fn pinned_cargo(toolchain: &Toolchain, arguments: &str) -> Command {
    in_root(toolchain.cargo(arguments))
}
