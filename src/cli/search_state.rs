//! What a search keeps on disk: its state, so that it can be carried on, and a row for each soup.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::search::{Haul, NamedSoup, SoupList, SoupOutcome};
use crate::words::excerpt;

const VERSION: u32 = 1;
const HEADINGS: [&str; 4] = ["seed", "density", "lifespan", "population"];

/// It is saved as JSON, so fields may be added but never renamed.
#[derive(Default, Serialize, Deserialize)]
pub struct SearchState {
    version: u32,
    /// The names of the soups of the first seed, which tell one search from another.
    first_soups: Vec<String>,
    pub root: Option<String>,
    /// How much of the file of rows is for the soups in the haul, if the search has rows.
    row_bytes: Option<u64>,
    pub haul: Haul,
}

pub struct SearchFiles {
    pub state: SearchState,
    /// Where the state is kept, and the lock that keeps a second search from it.
    kept: Option<(PathBuf, File)>,
    /// The rows so far, and the file that they end up in.
    rows: Option<(csv::Writer<File>, AtomicFile)>,
}

impl SearchFiles {
    /// Reads the state, if there is one yet.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { state: SearchState::default(), kept: None, rows: None }) };
        let read = || -> Result<Self> {
            drop(AtomicFile::create(path)?);
            let lock = File::create(path.with_added_extension("lock"))?;
            if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                return Err(Error::Input("another search is using this state".to_owned()));
            }
            let state: SearchState = match fs::read(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => SearchState::default(),
                bytes => serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes?).0).map_err(|error| {
                    Error::Input(format!("this is not the state of a search ({error}); name another file"))
                })?,
            };
            if state.version > VERSION {
                return Err(Error::Input("this state is from a later version of lifeshift".to_owned()));
            }
            Ok(Self { state, kept: Some((path.to_owned(), lock)), rows: None })
        };
        read().map_err(|error| error.in_file(path.display()))
    }

    /// Refuses to add one search's soups to another's haul.
    pub fn begin(&mut self, soups: &SoupList, csv: Option<AtomicFile>) -> Result<()> {
        let state = &mut self.state;
        let first_soups: Vec<String> = (0..soups.variants()).map(|number| soups.soup(number).to_string()).collect();
        if state.haul.soups > 0 && state.first_soups != first_soups {
            let known = excerpt(&state.first_soups.join(", "));
            return Err(Error::Usage(format!(
                "--state has another search, which starts with {known}; give the same options, or another file"
            )));
        }
        if state.haul.soups > 0 && state.row_bytes.is_some() != csv.is_some() {
            let cause = if csv.is_some() {
                "began without --csv, so its first soups have no rows"
            } else {
                "keeps rows, so give --csv again"
            };
            return Err(Error::Usage(format!("the search in --state {cause}")));
        }
        state.version = VERSION;
        state.first_soups = first_soups;
        let Some(target) = csv else { return Ok(()) };
        let length = state.row_bytes.filter(|_| state.haul.soups > 0).unwrap_or(0);
        let file = match &self.kept {
            Some((path, _)) => open_rows(&path.with_added_extension("rows"), length)?,
            None => tempfile::tempfile()?,
        };
        let mut writer = csv::Writer::from_writer(file);
        if length == 0 {
            writer.write_record(HEADINGS).map_err(io::Error::from)?;
        }
        self.rows = Some((writer, target));
        Ok(())
    }

    pub fn has_rows(&self) -> bool {
        self.rows.is_some()
    }

    pub fn add_row(&mut self, soup: &NamedSoup, outcome: &SoupOutcome) -> Result<()> {
        let Some((writer, _)) = &mut self.rows else { return Ok(()) };
        let (seed, density) = match soup {
            // A spreadsheet would take such a seed for a formula.
            NamedSoup::Small(soup) if soup.seed.starts_with(['=', '+', '-', '@']) => (format!("'{}", soup.seed), 0.5),
            NamedSoup::Small(soup) => (soup.seed.clone(), 0.5),
            NamedSoup::Board(soup) => (soup.seed.to_string(), soup.density),
        };
        Ok(writer.serialize((seed, density, outcome.lifespan, outcome.population)).map_err(io::Error::from)?)
    }

    /// The rows reach the disk first, so a state never counts more of them than there are.
    pub fn save(&mut self) -> Result<()> {
        let Some((path, _)) = &self.kept else { return Ok(()) };
        if let Some((writer, _)) = &mut self.rows {
            writer.flush()?;
            writer.get_ref().sync_data()?;
            self.state.row_bytes = Some(writer.get_ref().metadata()?.len());
        }
        let mut file = AtomicFile::create(path)?;
        let text = serde_json::to_vec(&self.state).map_err(io::Error::from)?;
        file.write_all(&text).map_err(|error| Error::from(error).in_file(path.display()))?;
        file.commit()
    }

    /// Saves the state, and puts the rows in their place.
    pub fn finish(&mut self) -> Result<()> {
        self.save()?;
        let Some((writer, mut target)) = self.rows.take() else { return Ok(()) };
        let mut rows = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        rows.rewind()?;
        io::copy(&mut rows, &mut target)?;
        target.commit()
    }
}

/// Drops any rows that were written after the state was last saved.
fn open_rows(path: &Path, length: u64) -> Result<File> {
    let open = || -> Result<File> {
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        if file.metadata()?.len() < length {
            return Err(Error::Input(
                "the search's rows are missing from this file; put it back, or start afresh".to_owned(),
            ));
        }
        file.set_len(length)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok(file)
    };
    open().map_err(|error| error.in_file(path.display()))
}
