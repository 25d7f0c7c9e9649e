//! What hunts have found, which is kept from one run to the next.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::census::{Census, Entry};
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::life::{Rect, Rule};
use crate::search::{BoardSoup, NamedSoup};
use crate::words::excerpt;

const FILE_NAME: &str = "collection.json";

/// It is saved as JSON, so fields may be added but never renamed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Collection {
    version: u32,
    pub rules: BTreeMap<String, Finds>,
}

/// The finds under one rule, by their apgcodes.
#[derive(Default, Serialize, Deserialize)]
pub struct Finds {
    pub soups: u64,
    pub objects: BTreeMap<String, Find>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub name: Option<String>,
    pub kind: String,
    pub period: u64,
    pub count: u64,
    /// The name of the soup that had the first one, and when and where that was seen.
    pub soup: String,
    pub generation: u64,
    pub place: Rect,
}

impl Collection {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let read = || match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            bytes => serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes?).0).map_err(|error| {
                Error::Input(format!("the collection is damaged ({error}); move it away to start a new one"))
            }),
        };
        read().map_err(|error| error.in_file(path.display()))
    }

    /// Adds a soup's census to the file, which other windows may be adding to as well. Gives the collection as it then
    /// is, and the names of what is new in it.
    pub fn add(folder: &Path, soup: BoardSoup, census: &Census) -> Result<(Self, Vec<String>)> {
        let path = folder.join(FILE_NAME);
        let blame = |error: io::Error| Error::from(error).in_file(path.display());
        fs::create_dir_all(folder).map_err(blame)?;
        let lock = File::create(path.with_extension("lock")).map_err(blame)?;
        // Where files cannot be locked, the risk is only that of losing one soup's count.
        let _ = lock.lock();
        let mut collection = Self::read(folder)?;
        collection.version = collection.version.max(1);
        let finds = collection.rules.entry(Rule::Binary(soup.rule).to_string()).or_default();
        finds.soups += 1;
        let mut news = Vec::new();
        for Entry { species, count, places } in census.entries.iter().rev() {
            let first = || {
                news.push(species.name.map_or_else(|| excerpt(&species.apgcode), str::to_owned));
                Find {
                    name: species.name.map(str::to_owned),
                    kind: species.kind.to_owned(),
                    period: species.period,
                    count: 0,
                    soup: NamedSoup::Board(soup).to_string(),
                    generation: census.generation,
                    place: places[0],
                }
            };
            finds.objects.entry(species.apgcode.clone()).or_insert_with(first).count += count;
        }
        let mut file = AtomicFile::create(&path)?;
        file.write_all(&serde_json::to_vec(&collection).map_err(io::Error::from)?).map_err(blame)?;
        file.commit().map(|()| (collection, news))
    }
}
