//! `kilocade mines export` and `import`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use mines_keeper::{History, ImportError, LARGEST_EXPORT};
use store::database::complete;
use tempfile::NamedTempFile;
use terminal::window::{self, Host, tame};

use super::shared::history;

#[derive(Subcommand)]
pub enum Transfer {
    /// Write your records, history, started games and settings to one file
    Export {
        /// The file to write, or - for standard output
        file: PathBuf,
    },
    /// Merge an exported file, from here or from the page, with what you have
    Import {
        /// The file to read, or - for standard input
        file: PathBuf,
    },
}

impl Transfer {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Export { file } => export(&file),
            Self::Import { file } => import(&file),
        }
    }
}

fn export(path: &Path) -> Result<()> {
    let host = Host::of_user();
    let outcome = write_export(&host, path);
    report_warnings(&host);
    outcome.with_context(|| format!("nothing was exported to {}", path.display()))?;
    if path != "-" {
        println!("Exported to {}.", tame(&path.to_string_lossy()));
    }
    Ok(())
}

fn write_export(host: &Host, path: &Path) -> Result<()> {
    // To the store, a folder that cannot be listed only looks empty.
    let data = host.data_folder();
    if let Err(error) = data.read_dir()
        && error.kind() != ErrorKind::NotFound
    {
        bail!("the data folder {} cannot be read: {error}", data.display());
    }
    let history = history(host);
    let write = |out: &mut dyn Write| -> Result<()> {
        let mut out = BufWriter::new(out);
        complete(history.export(&mut out))?;
        Ok(out.flush()?)
    };
    if path == "-" {
        return write(&mut io::stdout().lock());
    }
    check_replaceable(&history, path)?;
    let folder = path.parent().filter(|folder| *folder != "");
    let folder = folder.unwrap_or(".".as_ref());
    ensure!(folder.is_dir(), "there is no such folder");
    let mut file = NamedTempFile::new_in(folder)?;
    write(&mut file)?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|error| error.error)?;
    Ok(())
}

/// Passes if nothing would be lost with the file at `path`.
fn check_replaceable(history: &History, path: &Path) -> Result<()> {
    const FOREIGN: &str = "it holds something else; choose another name";
    match path.metadata() {
        Err(_) => return Ok(()),
        Ok(file) if !file.is_file() => bail!(FOREIGN),
        Ok(file) if file.len() == 0 => return Ok(()),
        Ok(_) => {}
    }
    match complete(history.count_missing(&|| open(path))) {
        Ok(0) => Ok(()),
        Ok(missing) => bail!(
            "it holds games or records that are not here, {missing} in all; import it first, or choose another name"
        ),
        Err(ImportError::Foreign) => bail!(FOREIGN),
        Err(ImportError::NotSaved(error)) => Err(error.into()),
        Err(error) => {
            bail!("it may hold games that are not here, since {error}; choose another name")
        }
    }
}

fn import(path: &Path) -> Result<()> {
    let host = Host::of_user();
    let import = |path: &Path| -> Result<String> {
        let size = path.metadata()?.len();
        Ok(complete(history(&host).import(size, &|| open(path)))?)
    };
    // An import reads its file more than once, which a pipe does not allow.
    let copy_and_import = |source: &mut dyn Read| {
        let mut copy = NamedTempFile::new()?;
        io::copy(&mut source.take(LARGEST_EXPORT + 1), &mut copy)?;
        import(copy.path())
    };
    let news = match path {
        _ if path == "-" => copy_and_import(&mut io::stdin()),
        _ if path.is_file() => import(path),
        _ => open(path)
            .map_err(Into::into)
            .and_then(|mut pipe| copy_and_import(&mut pipe)),
    };
    report_warnings(&host);
    let news = news.with_context(|| format!("{} cannot be imported", path.display()))?;
    println!("{news}");
    Ok(())
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

fn report_warnings(host: &Host) {
    while let Some(warning) = host.store.next_warning() {
        window::report(&warning);
    }
}
