//! Reads pasted text as cells, as a forum post or as a rule file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::source::Source;
use crate::document::{MOST_PATCHES, too_large_a_piece};
use crate::error::{Error, Result};
use crate::files::{AtomicFile, unused_path};
use crate::formats::{Notes, Pattern, Reading, Rulebook, rule_file_in};
use crate::life::{PATCH_BYTES, Piece, Rule, RuleFile};
use crate::platform::disk;
use crate::tour::has_script;

pub enum Pasted {
    /// The cells are ready to follow the pointer, and come with any warnings.
    Piece(Piece, Vec<String>),
    /// The pattern is for another rule than the board's. Its cells come too, if the board's rule has their states.
    ForOtherRule(Rule, Source, Option<Piece>),
    /// The text has a name, comments or a script. `cells` is the result of pasting only its cells.
    Post { source: Source, has_script: bool, cells: Box<Result<Pasted>> },
    /// The text was a rule file, and has been installed at this path.
    Installed(Rule, PathBuf),
}

/// Reads a paste for a board whose rule is `rule`. A pasted rule file is installed in `rule_folder`.
pub fn read_paste(source: Source, rules: Rulebook, rule: &Rule, rule_folder: &Path) -> Result<Pasted> {
    if let Source::Text(text) = &source
        && let Some(file) = rule_file_in(text)?
    {
        return install(&file, rule_folder).map(|path| Pasted::Installed(Rule::File(Arc::new(file)), path));
    }
    let read = |rule: Option<Rule>| source.pattern(&Reading { rules: rules.clone(), rule, flattens: false });
    let own = read(None).ok();
    let notes = own.as_ref().map(|own| own.header.notes.clone()).unwrap_or_default();
    let other = own.filter(|own| own.names_rule && own.header.rule.to_string() != rule.to_string());
    let for_board = read(Some(rule.clone())).and_then(piece_of);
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

/// Writes a rule file into `folder`. An earlier file with that name and other text is kept beside it.
fn install(file: &RuleFile, folder: &Path) -> Result<PathBuf> {
    let blame = |error: std::io::Error| Error::from(error).in_file(folder.display());
    disk().make_folder(folder).map_err(blame)?;
    let path = folder.join(format!("{}.rule", file.name));
    let text = format!("{}\n", file.text);
    let mut new = AtomicFile::create(&path)?;
    new.write_all(text.as_bytes()).map_err(blame)?;
    if let Some(old) = disk().read(&path).ok().filter(|old| old != text.as_bytes()) {
        let mut kept = AtomicFile::create(&unused_path(&path, "old"))?;
        kept.write_all(&old).map_err(blame)?;
        kept.commit()?;
    }
    new.commit()?;
    Ok(path)
}
