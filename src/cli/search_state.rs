//! What a search keeps on disk: its state, so that it can be carried on, and a row for each soup.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::state_file::StateFile;
use crate::error::{Error, Result};
use crate::files::{AtomicFile, are_one_file, behind_links, parse_json, unused_path};
use crate::search::{Haul, NamedSoup, SoupList, SoupOutcome};
use crate::words::excerpt;

const VERSION: u32 = 2;
const HEADINGS: [&str; 4] = ["seed", "density", "lifespan", "population"];

/// The state is saved as JSON, so fields may be added but never renamed.
#[derive(Default, Serialize, Deserialize)]
pub struct SearchState {
    version: u32,
    /// The names of the soups of the first seed, which tell one search from another.
    first_soups: Vec<String>,
    pub root: Option<String>,
    /// The bytes in the file of rows that belong to the soups in the haul, if the search has rows.
    row_bytes: Option<u64>,
    /// How many times `.rows` follows the state's name in the name of the file of rows, to avoid a name in use.
    #[serde(default)]
    row_suffixes: Option<usize>,
    pub haul: Haul,
}

struct Rows {
    writer: csv::Writer<File>,
    /// The name, for messages, of the file that holds the rows during the search.
    name: String,
    /// The file that the rows end up in.
    target: AtomicFile,
}

impl Rows {
    fn blame(&self, error: impl Into<io::Error>) -> Error {
        Error::Io(error.into()).in_file(&self.name)
    }
}

pub struct SearchFiles {
    pub state: SearchState,
    kept: Option<StateFile>,
    rows: Option<Rows>,
}

impl SearchFiles {
    /// Reads the state, if there is one yet.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { state: SearchState::default(), kept: None, rows: None }) };
        let read = || -> Result<Self> {
            let (kept, bytes) = StateFile::open(path, &json_of(&SearchState::default())?)?;
            let state: SearchState = parse_json(&bytes).map_err(|error| {
                Error::Input(format!("this is not the state of a search ({error}); name another file"))
            })?;
            if state.version > VERSION {
                return Err(Error::Input("this state is from a later version of lifeshift".to_owned()));
            }
            Ok(Self { state, kept: Some(kept), rows: None })
        };
        read().map_err(|error| error.in_file(path.display()))
    }

    /// Gives the soups to go on with, and refuses to add one search's soups to another's haul.
    pub fn begin(&mut self, soups: SoupList, csv: Option<(&Path, AtomicFile)>) -> Result<SoupList> {
        let state = &mut self.state;
        let has_begun = state.haul.soups > 0;
        // Under a rule that tells left from right, version 1 ran the mirror images of Catagolue's soups.
        if state.version == 1 && state.first_soups == soups.first_names() {
            state.first_soups = soups.mirrored().first_names();
        }
        let soups = if state.first_soups == soups.mirrored().first_names() { soups.mirrored() } else { soups };
        if has_begun && state.first_soups != soups.first_names() {
            let known = excerpt(&state.first_soups.join(", "));
            return Err(Error::Usage(format!(
                "--state has another search, which starts with {known}; give the same options, or another file"
            )));
        }
        if has_begun && state.row_bytes.is_some() != csv.is_some() {
            let cause = if csv.is_some() {
                "began without --csv, so its first soups have no rows"
            } else {
                "keeps rows, so give --csv again"
            };
            return Err(Error::Usage(format!("the search in --state {cause}")));
        }
        state.version = VERSION;
        state.first_soups = soups.first_names();
        state.row_bytes = state.row_bytes.filter(|_| has_begun);
        if let Some((path, target)) = csv {
            self.rows = Some(self.open_rows(path, target)?);
        }
        Ok(soups)
    }

    fn open_rows(&mut self, csv: &Path, target: AtomicFile) -> Result<Rows> {
        let length = self.state.row_bytes.unwrap_or(0);
        let (file, name) = match self.rows_path() {
            Some(path) if are_one_file(&path, csv) => {
                return Err(Error::Usage("--csv names the file in which --state keeps its rows".to_owned()));
            }
            Some(path) => {
                // The state claims the name first, so that a kill cannot leave rows that belong to nobody.
                self.save()?;
                (open_rows(&path, length)?, path.display().to_string())
            }
            None => {
                let name = format!("the rows for {}, in {}", target.name(), std::env::temp_dir().display());
                (tempfile::tempfile().map_err(|error| Error::from(error).in_file(&name))?, name)
            }
        };
        let mut rows = Rows { writer: csv::Writer::from_writer(file), name, target };
        if length == 0 {
            rows.writer.write_record(HEADINGS).map_err(|error| rows.blame(error))?;
        }
        Ok(rows)
    }

    /// Where the rows are kept beside the state. A new search never takes a file that is there already.
    fn rows_path(&mut self) -> Option<PathBuf> {
        let given = &self.kept.as_ref()?.path;
        if self.state.row_bytes.is_some() && self.state.row_suffixes.is_none() {
            return Some(given.with_added_extension("rows"));
        }
        let state = behind_links(given);
        let unused = unused_path(&state, "rows");
        let mut paths = std::iter::successors(Some(state), |path| Some(path.with_added_extension("rows")));
        let suffixes = self.state.row_suffixes.or_else(|| paths.clone().position(|path| path == unused))?;
        self.state.row_suffixes = Some(suffixes.clamp(1, 64));
        paths.nth(suffixes.clamp(1, 64))
    }

    pub fn has_rows(&self) -> bool {
        self.rows.is_some()
    }

    pub fn add_row(&mut self, soup: &NamedSoup, outcome: &SoupOutcome) -> Result<()> {
        let Some(rows) = &mut self.rows else { return Ok(()) };
        let (seed, density) = match soup {
            // A spreadsheet would take such a seed for a formula.
            NamedSoup::Small(soup) if soup.seed.starts_with(['=', '+', '-', '@']) => (format!("'{}", soup.seed), 0.5),
            NamedSoup::Small(soup) => (soup.seed.clone(), 0.5),
            NamedSoup::Board(soup) => (soup.seed.to_string(), soup.density),
        };
        rows.writer.serialize((seed, density, outcome.lifespan, outcome.population)).map_err(|error| rows.blame(error))
    }

    pub fn save(&mut self) -> Result<()> {
        if self.kept.is_some() {
            self.count_rows()?;
        }
        let Some(kept) = &mut self.kept else { return Ok(()) };
        kept.replace(&json_of(&self.state)?)
    }

    /// Syncs the rows to disk and notes their length, so that a state never counts more rows than there are.
    fn count_rows(&mut self) -> Result<()> {
        let Some(rows) = &mut self.rows else { return Ok(()) };
        let mut sync = || -> io::Result<u64> {
            rows.writer.flush()?;
            rows.writer.get_ref().sync_data()?;
            Ok(rows.writer.get_ref().metadata()?.len())
        };
        self.state.row_bytes = Some(sync().map_err(|error| rows.blame(error))?);
        Ok(())
    }

    /// Saves the state, and puts the rows in their place.
    pub fn finish(&mut self) -> Result<()> {
        self.count_rows()?;
        let saved = match self.kept.take() {
            Some(kept) => kept.close(&json_of(&self.state)?),
            None => Ok(()),
        };
        let Some(Rows { writer, mut target, .. }) = self.rows.take() else { return saved };
        let mut rows = writer.get_ref();
        let name = target.name().to_string();
        let blame = |error: io::Error| Error::from(error).in_file(&name);
        rows.rewind().map_err(blame)?;
        io::copy(&mut rows, &mut target).map_err(blame)?;
        target.commit().and(saved)
    }
}

fn json_of(state: &SearchState) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(state).map_err(io::Error::from)?)
}

/// Opens the file of rows, and drops any that were written after the state was last saved.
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
