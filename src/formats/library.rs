//! The built-in patterns.

use super::{Notes, Pattern, read_text};
use crate::error::Result;
use crate::words::grouped;
use std::fmt;
use std::sync::LazyLock;

/// A paragraph for each pattern, laid out as the top of the file says.
const CATALOGUE: &str = include_str!("../../assets/patterns.txt");

/// A built-in pattern.
#[derive(Debug)]
pub struct Entry {
    /// What to type to open it, such as `gosper-gun`.
    pub id: &'static str,
    /// Its usual name.
    pub name: &'static str,
    /// The heading that it is listed under, such as `still lifes`.
    pub category: &'static str,
    /// One line about it.
    pub description: &'static str,
    /// Who found or built it, where that is known.
    pub discoverer: Option<&'static str>,
    /// What it does, as a test confirms.
    pub behaviour: Behaviour,
    rle: &'static str,
}

/// What a pattern does when it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It never changes.
    Still,
    /// It repeats in place.
    Oscillates {
        /// The generations in a cycle.
        period: u64,
    },
    /// It repeats somewhere else.
    Moves {
        /// The generations in a cycle.
        period: u64,
        /// How far a cycle takes it, the longer axis first.
        cells: [u64; 2],
    },
    /// In the end its population rises by the same amount in every cycle.
    Grows {
        /// The generations in a cycle.
        period: u64,
        /// The rise.
        cells: u64,
    },
    /// Its population grows as the square of the time.
    GrowsQuadratically,
    /// It churns, then leaves only objects that repeat.
    Settles {
        /// The generation from which the population repeats.
        lifespan: u64,
    },
    /// It vanishes.
    Dies {
        /// The first generation with no cells.
        lifespan: u64,
    },
    /// It becomes two copies of itself.
    Replicates {
        /// The generations that this takes.
        period: u64,
    },
}

impl Behaviour {
    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let kind: &str = words.next()?;
        let numbers: Vec<u64> = words.map(|word: &str| word.parse().ok()).collect::<Option<_>>()?;
        Some(match (kind, numbers.as_slice()) {
            ("still", []) => Self::Still,
            ("oscillates", &[period]) => Self::Oscillates { period },
            ("moves", &[period, along, across]) => Self::Moves { period, cells: [along, across] },
            ("grows", &[period, cells]) => Self::Grows { period, cells },
            ("quadratic", []) => Self::GrowsQuadratically,
            ("settles", &[lifespan]) => Self::Settles { lifespan },
            ("dies", &[lifespan]) => Self::Dies { lifespan },
            ("replicates", &[period]) => Self::Replicates { period },
            _ => return None,
        })
    }
}

/// A few words, such as `c/4 diagonal, period 4`.
impl fmt::Display for Behaviour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match *self {
            Self::Still => "still".to_owned(),
            Self::Oscillates { period } => format!("period {period}"),
            Self::Moves { period, cells } => format!("{}, period {period}", speed(period, cells)),
            Self::Grows { period, cells } => format!("gains {cells} cells every {period}"),
            Self::GrowsQuadratically => "quadratic growth".to_owned(),
            Self::Settles { lifespan } => format!("settles after {}", grouped(lifespan)),
            Self::Dies { lifespan } => format!("dies after {lifespan}"),
            Self::Replicates { period } => format!("copies itself in {period}"),
        })
    }
}

fn speed(period: u64, [along, across]: [u64; 2]) -> String {
    if across != 0 && across != along {
        return format!("({along},{across})c/{period}");
    }
    let divides_both = |factor: &u64| -> bool { along.is_multiple_of(*factor) && period.is_multiple_of(*factor) };
    let factor: u64 = (1..=along).rfind(divides_both).unwrap_or(1);
    let cells: String = if along == factor { String::new() } else { (along / factor).to_string() };
    let time: String = if period == factor { String::new() } else { format!("/{}", period / factor) };
    format!("{cells}c{time}{}", if across == 0 { "" } else { " diagonal" })
}

impl Entry {
    fn parse(paragraph: &'static str) -> Option<Self> {
        let (facts, rest): (&str, &str) = paragraph.split_once('\n')?;
        let (description, rle): (&str, &str) = rest.split_once('\n')?;
        let mut fields = facts.split('|').map(str::trim);
        Some(Self {
            id: fields.next()?,
            name: fields.next()?,
            category: fields.next()?,
            behaviour: Behaviour::parse(fields.next()?)?,
            discoverer: fields.next(),
            description,
            rle,
        })
    }

    /// The cells, with the name, discoverer and description as their notes.
    pub fn pattern(&self) -> Result<Pattern> {
        let mut pattern: Pattern = read_text(self.rle)?;
        pattern.header.notes = Notes {
            name: Some(self.name.to_owned()),
            author: self.discoverer.map(str::to_owned),
            comments: vec![self.description.to_owned()],
        };
        Ok(pattern)
    }
}

/// Every built-in pattern, a category at a time.
pub fn all() -> &'static [Entry] {
    // Git may check the catalogue out with Windows line ends.
    static TEXT: LazyLock<String> = LazyLock::new(|| CATALOGUE.replace('\r', ""));
    static ENTRIES: LazyLock<Vec<Entry>> =
        LazyLock::new(|| TEXT.split("\n\n").skip(1).filter_map(Entry::parse).collect());
    &ENTRIES
}

/// The patterns that mention `word` in their name, category, description, discoverer or behaviour.
pub fn search(word: &str) -> Vec<&'static Entry> {
    let word: String = word.trim().to_lowercase();
    let mentions = |entry: &&Entry| -> bool {
        let behaviour: String = entry.behaviour.to_string();
        [entry.id, entry.name, entry.category, entry.description, entry.discoverer.unwrap_or(""), &behaviour]
            .iter()
            .any(|field: &&str| field.to_lowercase().replace('-', " ").contains(&word.replace('-', " ")))
    };
    all().iter().filter(mentions).collect()
}

/// The pattern with this id or name, in any letter case and with or without its hyphens and spaces.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name: String = bare(name);
    all().iter().find(|entry: &&Entry| bare(entry.id) == name || bare(entry.name) == name)
}

/// The pattern that a mistyped name most likely meant.
pub(super) fn closest(name: &str) -> Option<&'static Entry> {
    const LEAST_LIKENESS: f64 = 0.6;
    let name: String = bare(name.split('.').next()?);
    let likeness = |known: &str| -> f64 {
        let known: String = bare(known);
        let as_part: f64 = if name.len() >= 4 && known.contains(&name) { LEAST_LIKENESS } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&known, &name).max(as_part)
    };
    (all().iter().rev().map(|entry: &Entry| (likeness(entry.id).max(likeness(entry.name)), entry)))
        .filter(|&(likeness, _): &(f64, &Entry)| likeness >= LEAST_LIKENESS)
        .max_by(|a: &(f64, &Entry), b: &(f64, &Entry)| a.0.total_cmp(&b.0))
        .map(|(_, entry): (f64, &Entry)| entry)
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\''], "")
}
