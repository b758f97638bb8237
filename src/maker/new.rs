//! `kilocade new`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use terminal::window::say;

use super::kit::Kit;

/// An example's last lines, which only hand its source to this program.
const HOOK: &str = "\n#[doc(hidden)]\npub mod template;\n";
/// Cargo keeps these names for its own folders, and the others are the kit's.
const TAKEN: [&str; 5] = ["build", "deps", "examples", "incremental", "kilocade"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make. The game is named after it
    dir: PathBuf,
    /// The console that the game is for
    #[arg(long = "for", value_name = "handheld|blinks", ignore_case = true)]
    console: Console,
    /// The example to start from [default: snake for a handheld, minesweeper for Blinks]
    #[arg(long = "from", value_name = "EXAMPLE", ignore_case = true)]
    example: Option<Example>,
    /// The checkout of Kilocade, or its git URL, to depend on [default: where this program came from]
    #[arg(long, value_name = "PATH|GIT-URL")]
    kit: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Console {
    /// The TinyJoypad and the Arduboy. It starts as Snake, or see --from
    #[value(aliases = ["tinyjoypad", "arduboy"])]
    Handheld,
    /// Blinks tiles. It starts as Minesweeper
    #[value(alias = "blink")]
    Blinks,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Example {
    /// For a handheld: a small game with sprites typed as text
    Snake,
    /// For a handheld: a scrolling game with PNG art, a tile map and music
    Platformer,
    /// For Blinks
    Minesweeper,
}

/// The example that a game starts as.
struct Template {
    /// Its `NAME`. In lower case, this is its crate's.
    game: &'static str,
    files: &'static [(&'static str, &'static str)],
    pictures: &'static [(&'static str, &'static [u8])],
    /// The console's crate, by its folder in a checkout.
    console: &'static str,
    readme: &'static str,
}

impl Console {
    fn template(self, example: Option<Example>) -> Result<Template> {
        let handheld = |game, files, pictures| Template {
            game,
            files,
            pictures,
            console: "consoles/joypad",
            readme: include_str!("handheld.md"),
        };
        Ok(match (self, example) {
            (Self::Handheld, None | Some(Example::Snake)) => {
                handheld("Snake", &snake::template::FILES, &[])
            }
            (Self::Handheld, Some(Example::Platformer)) => {
                use platformer::template::{FILES, PICTURES};
                handheld("Platformer", &FILES, &PICTURES)
            }
            (Self::Blinks, None | Some(Example::Minesweeper)) => Template {
                game: "Minesweeper",
                files: &minesweeper::template::FILES,
                pictures: &[],
                console: "consoles/blinks",
                readme: include_str!("blinks.md"),
            },
            (Self::Handheld, _) => bail!("that example is for Blinks. Use --for blinks"),
            (Self::Blinks, _) => bail!("that example is for a handheld. Use --for handheld"),
        })
    }
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let kit = self.kit.as_deref().map_or_else(Kit::known, Kit::named)?;
        let (template, shown) = (self.console.template(self.example)?, self.dir.display());
        let made = fs::create_dir_all(&self.dir).and_then(|()| self.dir.canonicalize());
        let folder = made.with_context(|| format!("cannot make the folder {shown}"))?;
        // A repository that has just been made counts as empty.
        let mut entries = fs::read_dir(&folder)?.flatten();
        ensure!(
            entries.all(|entry| entry.file_name() == ".git"),
            "{shown} is not empty. Choose a new folder"
        );
        let texts = template.files(&package_name(&folder), &kit);
        let texts = texts.iter().map(|(file, text)| (*file, text.as_bytes()));
        for (file, bytes) in texts.chain(template.pictures.iter().copied()) {
            let path = folder.join(file);
            let written = fs::create_dir_all(path.parent().unwrap_or(&folder))
                .and_then(|()| fs::write(&path, bytes));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        say(&format!(
            "{shown} holds a game of your own, which starts as {}. In that folder:\n\n  \
             cargo run        plays it\n  \
             cargo test       tests it\n  \
             kilocade build   makes the images for real consoles\n\n\
             The game is src/lib.rs.",
            template.game
        ));
        Ok(())
    }
}

impl Template {
    fn files(&self, name: &str, kit: &Kit) -> Vec<(&'static str, String)> {
        let manifest = format!(
            include_str!("manifest.toml"),
            name = name,
            about = match self.console.ends_with("joypad") {
                true => format!(include_str!("about.toml"), name = name),
                false => String::new(),
            },
            console = kit.dependency(self.console),
            terminal = kit.dependency("terminal"),
            play = kit.dependency("keepers/play"),
        );
        let (path, named) = (self.game.to_lowercase() + "::", |name| {
            format!("&str = \"{name}\"")
        });
        let sources = self.files.iter().map(|&(file, text)| {
            let text = text.replace(HOOK, "").replace(&path, "game::");
            // Under the example's name, it would share that game's save, or talk to its tiles.
            (file, text.replace(&named(self.game), &named(name)))
        });
        let others = [
            ("Cargo.toml", manifest),
            (
                "README.md",
                self.readme
                    .replace("EXAMPLE", self.game)
                    .replace("NAME", name)
                    .replacen("TITLE", name, 1),
            ),
            (".gitignore", "/target/\n".into()),
        ];
        let lock = kit.lock_file().map(|text| ("Cargo.lock", text));
        sources.chain(others).chain(lock).collect()
    }
}

/// The folder's name, made fit for cargo and for a file.
fn package_name(folder: &Path) -> String {
    let name = folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let is_fit = |first: &&str| {
        first.starts_with(char::is_alphabetic)
            && !(TAKEN.contains(first) && (words.len() == 1 || *first == "kilocade"))
    };
    if !words.first().is_some_and(is_fit) {
        words.insert(0, "game");
    }
    words.join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_readme_names_the_games_own_files() {
        let template = Console::Blinks.template(None).unwrap();
        let files = template.files("field", &Kit::Published);
        let (_, readme) = files.iter().find(|file| file.0 == "README.md").unwrap();
        assert!(readme.contains("hex/field.html") && readme.contains("hex/field-blinks.hex"));
    }

    #[test]
    fn any_folder_gives_a_name_that_cargo_takes() {
        for (folder, name) in [
            ("/games/My Snake!", "my-snake"),
            ("2048", "game-2048"),
            ("змейка", "game"),
            ("build", "game-build"),
            ("build-it", "build-it"),
            ("kilocade-play", "game-kilocade-play"),
        ] {
            assert_eq!(package_name(folder.as_ref()), name);
        }
    }
}
