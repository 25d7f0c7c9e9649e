//! `lifeshift patterns`.

use crate::cli::terminal;
use crate::error::{Error, Result};
use crate::library;

pub fn run(word: Option<&str>) -> Result<()> {
    let found = library::search(word.unwrap_or_default());
    let Some(width) = found.iter().map(|entry| entry.id.len()).max() else {
        let word: &str = word.unwrap_or_default();
        return Err(Error::Input(format!(
            "no built-in pattern mentions \"{word}\"; `lifeshift patterns` lists them all"
        )));
    };
    let sections = found.chunk_by(|a, b| a.category == b.category).map(|entries| {
        let lines = entries.iter().map(|entry| {
            let credit = entry.discoverer.map_or_else(String::new, |name| format!("; {name}"));
            format!("  {:width$}  {} ({}{credit})\n", entry.id, entry.description, entry.behaviour)
        });
        format!("{}\n{}", entries[0].category, lines.collect::<String>())
    });
    terminal::print(&sections.collect::<Vec<String>>().join("\n"))
}
