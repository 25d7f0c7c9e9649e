//! Keeps what hunts have found from one run to the next.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::json::{self, JsonError};
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::life::{Binary, Rect, Rule};
use crate::search::{NamedSoup, SoupOutcome, Specimen};

const FILE_NAME: &str = "collection.json";
const VERSION: u32 = 1;
const ADVICE: &str = "move it away to start a new one";

/// The collection is saved as JSON, so fields may be added but never renamed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Collection {
    version: u32,
    pub rules: BTreeMap<String, Finds>,
}

/// Holds the finds under one rule, by their apgcodes.
#[derive(Clone, Default, Serialize, Deserialize)]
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
    /// The object was first seen in this soup, at `generation` and `place`.
    pub soup: String,
    pub generation: u64,
    pub place: Rect,
}

impl Finds {
    pub fn add_soup(&mut self, soup: &NamedSoup, outcome: &SoupOutcome) {
        self.soups += 1;
        for Specimen { species, count, place } in outcome.objects.iter().flatten() {
            if let Some(known) = self.objects.get_mut(&species.apgcode) {
                known.count += count;
                continue;
            }
            let find = Find {
                name: species.name.map(str::to_owned),
                kind: species.kind.to_owned(),
                period: species.period,
                count: *count,
                soup: soup.to_string(),
                generation: outcome.generation,
                place: *place,
            };
            self.objects.insert(species.apgcode.clone(), find);
        }
    }

    /// Adds other finds, and gives the codes of those that are new.
    pub fn add(&mut self, other: &Self) -> Vec<String> {
        self.soups += other.soups;
        let mut news = Vec::new();
        for (code, find) in &other.objects {
            match self.objects.get_mut(code) {
                Some(known) => known.count += find.count,
                None => {
                    self.objects.insert(code.clone(), find.clone());
                    news.push(code.clone());
                }
            }
        }
        news
    }
}

impl Find {
    /// Gives a key that sorts the rarest finds first, and among equally rare ones the more intricate.
    pub fn rank(&self, code: &str) -> impl Ord + use<> {
        (self.count, Reverse((self.period, code.len())))
    }
}

impl Collection {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let refusal = |error: JsonError| match error {
            JsonError::Unreadable(error) => Error::from(error),
            JsonError::Damaged(cause) => Error::Input(format!("the collection is damaged ({cause}); {ADVICE}")),
        };
        let read = || -> Result<Self> {
            // The version is read alone first, because a later version's other fields may have another shape.
            let any: serde_json::Value = json::read_or_default(&path).map_err(refusal)?;
            if any["version"].as_u64() > Some(VERSION.into()) {
                return Err(Error::Input("this collection is from a later version of lifeshift".to_owned()));
            }
            json::read_or_default(&path).map_err(refusal)
        };
        read().map_err(|error| error.in_file(path.display()))
    }

    /// Adds finds to the file, which other windows may be adding to as well. Gives the updated collection, and the
    /// codes that are new in it.
    pub fn add(folder: &Path, rule: Binary, finds: &Finds) -> Result<(Self, Vec<String>)> {
        let path = folder.join(FILE_NAME);
        let blame = |error: io::Error| Error::from(error).in_file(path.display());
        let _lock = json::lock(&path).map_err(blame)?;
        let mut collection = Self::read(folder)?;
        collection.version = VERSION;
        let news = collection.rules.entry(Rule::Binary(rule).to_string()).or_default().add(finds);
        let mut file = AtomicFile::create(&path)?;
        file.write_all(&serde_json::to_vec(&collection).map_err(io::Error::from)?).map_err(blame)?;
        file.commit_or_discard()?;
        Ok((collection, news))
    }
}
