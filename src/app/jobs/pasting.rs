//! What becomes of a text or a pattern that is pasted.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use internment::Intern;

use crate::app::source::Source;
use crate::document::{MOST_PATCHES, too_large_a_piece};
use crate::error::{Error, Result};
use crate::files::{AtomicFile, unused_path};
use crate::formats::{Notes, Pattern, Reading, Rulebook, rule_file_in};
use crate::life::{PATCH_BYTES, Piece, Rule, RuleFile};
use crate::tour::has_script;

pub enum Pasted {
    /// Cells that are to follow the pointer, and any warnings about them.
    Piece(Piece, Vec<String>),
    /// A pattern for another rule than the board's. Its cells come too, if the board's rule has their states.
    ForOtherRule(Rule, Source, Option<Piece>),
    /// A text with a name, comments or a script, and what would become of its cells alone.
    Post { source: Source, has_script: bool, cells: Box<Result<Pasted>> },
    /// A rule file, and where it has been put.
    Installed(Rule, PathBuf),
}

/// `rule` is the board's. A rule file goes to `rule_folder`.
pub fn read_paste(source: Source, rules: Rulebook, rule: Rule, rule_folder: &Path) -> Result<Pasted> {
    if let Source::Text(text) = &source
        && let Some(file) = rule_file_in(text)?
    {
        return install(&file, rule_folder).map(|path| Pasted::Installed(Rule::File(Intern::new(file)), path));
    }
    let read = |rule: Option<Rule>| source.pattern(&Reading { rules: rules.clone(), rule, flattens: false });
    let own = read(None).ok();
    let notes = own.as_ref().map(|own| own.header.notes.clone()).unwrap_or_default();
    let other = own.filter(|own| own.names_rule && own.header.rule.to_string() != rule.to_string());
    let for_board = read(Some(rule)).and_then(piece_of);
    let cells = match other {
        Some(own) => Ok(Pasted::ForOtherRule(own.header.rule, source.clone(), for_board.ok().map(|(piece, _)| piece))),
        None => for_board.map(|(piece, warnings)| Pasted::Piece(piece, warnings)),
    };
    if notes == Notes::default() || !matches!(source, Source::Text(_)) {
        return cells;
    }
    Ok(Pasted::Post { source, has_script: has_script(&notes.comments), cells: Box::new(cells) })
}

fn piece_of(Pattern { mut cells, extent, warnings, .. }: Pattern) -> Result<(Piece, Vec<String>)> {
    let area = extent.ok_or_else(|| Error::Input("that pattern has no live cells; copy one that has".to_owned()))?;
    let cells = cells.collect_within(MOST_PATCHES * PATCH_BYTES)?.ok_or_else(too_large_a_piece)?;
    Ok((Piece { area, cells: cells.into() }, warnings))
}

/// An earlier file of that name, with other text, is kept beside it.
fn install(file: &RuleFile, folder: &Path) -> Result<PathBuf> {
    let blame = |error: std::io::Error| Error::from(error).in_file(folder.display());
    fs::create_dir_all(folder).map_err(blame)?;
    let path = folder.join(format!("{}.rule", file.name));
    let text = format!("{}\n", file.text);
    let mut new = AtomicFile::create(&path)?;
    new.write_all(text.as_bytes()).map_err(blame)?;
    if fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
        fs::copy(&path, unused_path(&path, "old")).map_err(blame)?;
    }
    new.commit().map(|()| path)
}
