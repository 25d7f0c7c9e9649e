//! The built-in patterns.

mod behaviour;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::error::Result;
use crate::formats::{Notes, Pattern, Reading, read_text};

pub use behaviour::{Behaviour, speed};

/// The catalogue has a paragraph for each pattern, laid out as the top of its file says.
const CATALOGUE: &str = include_str!("../../assets/patterns.txt");

/// A pattern that is built into the program, with the facts that the library lists about it.
#[derive(Debug)]
pub struct BuiltInPattern {
    /// The name to type to open the pattern, such as `gosper-gun`.
    pub id: &'static str,
    /// The name that people know the pattern by.
    pub name: &'static str,
    /// The heading that the pattern is listed under, such as `still lifes`.
    pub category: &'static str,
    /// One line about the pattern.
    pub description: &'static str,
    /// Who found or built the pattern, where that is known.
    pub discoverer: Option<&'static str>,
    /// What the pattern does, as a test confirms.
    pub behaviour: Behaviour,
    rle: &'static str,
}

impl BuiltInPattern {
    fn parse(paragraph: &'static str) -> Option<Self> {
        let (facts, rest) = paragraph.split_once('\n')?;
        let (description, rle) = rest.split_once('\n')?;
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
    pub fn pattern(&self, reading: &Reading) -> Result<Pattern> {
        let mut pattern = read_text(self.rle, reading)?;
        pattern.header.notes = Notes {
            name: Some(self.name.to_owned()),
            author: self.discoverer.map(str::to_owned),
            comments: vec![self.description.to_owned()],
        };
        Ok(pattern)
    }
}

/// Every built-in pattern, a category at a time.
pub fn all() -> &'static [BuiltInPattern] {
    // Git may check the catalogue out with Windows line ends.
    static TEXT: LazyLock<String> = LazyLock::new(|| CATALOGUE.replace('\r', ""));
    static ENTRIES: LazyLock<Vec<BuiltInPattern>> =
        LazyLock::new(|| TEXT.split("\n\n").skip(1).filter_map(BuiltInPattern::parse).collect());
    &ENTRIES
}

/// The patterns that mention `word` in their name, category, description, discoverer or behaviour.
pub fn search(word: &str) -> Vec<&'static BuiltInPattern> {
    let word = word.trim().to_lowercase();
    let mentions = |entry: &&BuiltInPattern| -> bool {
        let behaviour = entry.behaviour.to_string();
        [entry.id, entry.name, entry.category, entry.description, entry.discoverer.unwrap_or(""), &behaviour]
            .iter()
            .any(|field| field.to_lowercase().replace('-', " ").contains(&word.replace('-', " ")))
    };
    all().iter().filter(mentions).collect()
}

/// The pattern with this id or name, in any letter case and with or without its hyphens and spaces.
pub fn find(name: &str) -> Option<&'static BuiltInPattern> {
    let name = bare(name);
    all().iter().find(|entry| bare(entry.id) == name || bare(entry.name) == name)
}

/// The pattern that a mistyped name most likely meant.
pub fn closest(name: &str) -> Option<&'static BuiltInPattern> {
    const LEAST_LIKENESS: f64 = 0.6;
    let name = bare(name.split('.').next()?);
    let likeness = |known: &str| -> f64 {
        let known = bare(known);
        let as_part = if name.len() >= 4 && known.contains(&name) { LEAST_LIKENESS } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&known, &name).max(as_part)
    };
    (all().iter().rev().map(|entry| (likeness(entry.id).max(likeness(entry.name)), entry)))
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, entry)| entry)
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\''], "")
}

/// David Griffeath's cyclic rule as a rule file: a cell takes the next state, going round, if one of its four nearest
/// neighbours is in that state.
pub fn cyclic_table(states: u16) -> String {
    let all: Vec<String> = (0..states).map(|state| state.to_string()).collect();
    let mut text = format!(
        "@RULE Cyclic{states}\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:permute\n\
         var a={{{}}}\nvar b={{a}}\nvar c={{a}}\n",
        all.join(",")
    );
    for state in 0..states {
        text += &format!("{state},{0},a,b,c,{0}\n", (state + 1) % states);
    }
    text
}
