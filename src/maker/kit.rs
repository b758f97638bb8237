//! Where a new game gets Kilocade's crates from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// What makes a folder a checkout.
const LANDMARK: &str = "consoles/joypad/Cargo.toml";

#[derive(Debug, PartialEq, Eq)]
pub enum Kit {
    Checkout(PathBuf),
    Git {
        url: String,
        commit: Option<String>,
    },
    /// The published crates, of this program's version.
    Published,
}

impl Kit {
    /// What `--kit` names.
    pub fn named(name: &str) -> Result<Self> {
        if name.contains("://") {
            return Ok(Self::git(name));
        }
        // Cargo does not take git's short form, user@host:path.
        if let Some((host, path)) = name.split_once(':').filter(|it| it.0.contains('@'))
            && !Path::new(name).exists()
        {
            return Ok(Self::git(&format!(
                "ssh://{host}/{}",
                path.trim_start_matches('/')
            )));
        }
        let folder = std::path::absolute(name).context("--kit is empty")?;
        ensure!(
            folder.join(LANDMARK).is_file(),
            "--kit needs a checkout of Kilocade or a git URL, but {name} has no {LANDMARK}"
        );
        // Cargo would take one crate by two spellings of its path for two.
        let real = fs::canonicalize(&folder).ok().filter(|_| cfg!(unix));
        Ok(Self::Checkout(real.unwrap_or(folder)))
    }

    /// Where this program was installed from, the checkout that it is run in, or its release.
    pub fn known() -> Result<Self> {
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
        let here = env::current_dir().unwrap_or_default();
        let mut folders = [built_in].into_iter().chain(here.ancestors());
        let checkout = folders.find(|folder| folder.join(LANDMARK).is_file());
        let checkout = checkout.map(|folder| Self::Checkout(folder.to_owned()));
        let installed = installation_record().and_then(|record| Self::installed_from(&record));
        let tag = concat!("v", env!("CARGO_PKG_VERSION"));
        let released = option_env!("KILOCADE_RELEASED_FROM");
        let released = released.map(|url| Self::git(&format!("{url}#refs/tags/{tag}")));
        // Cargo leaves this file in a package, whose libraries are then published ones too.
        let is_packaged = built_in.join("Cargo.toml.orig").is_file();
        let packaged = is_packaged.then_some(Self::Published);
        installed.or(checkout).or(released).or(packaged).context(
            "this program cannot tell where Kilocade's source is. \
             Name a checkout or a git URL with --kit",
        )
    }

    /// The source in cargo's record of what it has installed, unless that is a folder.
    fn installed_from(record: &str) -> Option<Self> {
        let line = record
            .lines()
            .find(|line| line.starts_with("\"kilocade "))?;
        let source = line.split_once('(')?.1.rsplit_once(")\"")?.0;
        match source.split_once('+')? {
            ("git", url) => Some(Self::git(url)),
            ("registry" | "sparse", _) => Some(Self::Published),
            _ => None,
        }
    }

    /// A URL, which may end in `#COMMIT`.
    fn git(source: &str) -> Self {
        let (url, commit) = source
            .split_once('#')
            .map_or((source, None), |it| (it.0, Some(it.1)));
        Self::Git {
            url: url.split('?').next().unwrap_or(url).to_owned(),
            commit: commit.map(str::to_owned),
        }
    }

    /// The line of a manifest that depends on the crate in this folder of the checkout.
    pub fn dependency(&self, folder: &str) -> String {
        let name = folder.rsplit('/').next().unwrap_or(folder);
        let source = match self {
            Self::Checkout(root) => {
                format!("path = {}", quoted(&root.join(folder).to_string_lossy()))
            }
            Self::Git { url, commit: None } => format!("git = {}", quoted(url)),
            Self::Git {
                url,
                commit: Some(it),
            } => format!("git = {}, rev = {}", quoted(url), quoted(it)),
            Self::Published => format!("version = {}", quoted(env!("CARGO_PKG_VERSION"))),
        };
        format!("{name} = {{ package = \"kilocade-{name}\", {source} }}")
    }

    /// The versions of other crates that the kit is tested with.
    pub fn lock_file(&self) -> Option<String> {
        match self {
            Self::Checkout(root) => fs::read_to_string(root.join("Cargo.lock")).ok(),
            _ => None,
        }
    }
}

/// `cargo install` keeps this beside the `bin` folder.
fn installation_record() -> Option<String> {
    let program = env::current_exe().ok()?;
    fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()
}

/// A TOML string.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() => format!("\\u{:04X}", u32::from(character)),
        _ => character.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_installed_program_knows_its_source() {
        let from = |source: &str| {
            let record = format!("[v1]\n\"kilocade 0.1.0 ({source})\" = [\"kilocade\"]\n");
            Kit::installed_from(&record).map(|kit| kit.dependency("keepers/play"))
        };
        assert_eq!(
            from("git+https://example.org/k.git?branch=b#1f2e").unwrap(),
            r#"play = { package = "kilocade-play", git = "https://example.org/k.git", rev = "1f2e" }"#
        );
        assert!(
            from("registry+https://example.org/index")
                .unwrap()
                .contains("version = ")
        );
        assert_eq!(from("path+file:///src/kilocade"), None);
    }

    #[test]
    fn odd_sources_stay_one_string() {
        let short = Kit::named("me@example.org:games/k.git").unwrap();
        assert_eq!(short, Kit::git("ssh://me@example.org/games/k.git"));
        assert_eq!(quoted("C:\\a \"b\"\n"), r#""C:\\a \"b\"\u000A""#);
    }
}
