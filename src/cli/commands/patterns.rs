//! `lifeshift patterns`.

use crate::cli::terminal;
use crate::error::{Error, Result};
use crate::library;
use crate::showpieces::Showpiece;

pub fn run(word: &str) -> Result<()> {
    let found = library::search(word);
    let showpieces: Vec<&Showpiece> = Showpiece::search(word).collect();
    let ids = found.iter().map(|entry| entry.id).chain(showpieces.iter().map(|piece| piece.id));
    let Some(width) = ids.map(str::len).max() else {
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
    let tours: String =
        showpieces.iter().map(|piece| format!("  {:width$}  {}\n", piece.id, piece.description())).collect();
    let tours = (!tours.is_empty()).then(|| format!("showpieces, each with a tour\n{tours}"));
    terminal::print(&sections.chain(tours).collect::<Vec<String>>().join("\n"))
}
