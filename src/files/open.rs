//! Opening a pattern by its name.

use crate::error::{Error, Result};
use crate::formats::{EXTENSIONS, Pattern, Reading, has_extension, is_apgcode, patterns_in, read, read_text};
use crate::library;
use crate::life::{Areas, CellSource, Cells, Quadtree};
use crate::platform::disk;
use crate::words::{excerpt, printable};
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zip::ZipArchive;

/// Opens a file, a member of a zip (`FILE.zip/MEMBER`), standard input (`-`), a built-in pattern or
/// an apgcode. A file that exists wins.
pub fn open(input: &OsStr, reading: &Reading) -> Result<Pattern> {
    let name = printable(&input.to_string_lossy());
    let path = Path::new(input);
    if name == "-" {
        return named(read(Box::new(io::stdin()), None, reading), "standard input");
    }
    if path.is_dir() || !(path.exists() || disk().is_file(path)) {
        if let Some(entry) = library::find(&name) {
            return entry.pattern(reading);
        }
        if is_apgcode(&name) {
            return named(read_text(&name, reading), &excerpt(&name));
        }
    }
    let zip = path.ancestors().skip(1).find(|parent| !choices_in(parent).is_empty());
    let member = zip.and_then(|zip| Some(path.strip_prefix(zip).ok()?.to_str()?.replace('\\', "/")));
    let pattern = match disk().open(zip.unwrap_or(path)) {
        _ if path.is_dir() => Err(Error::Input("this is a folder, not a pattern file".to_owned())),
        Ok(file) => read(file, member.as_deref(), &Reading { rules: reading.rules.beside(path), ..reading.clone() }),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(&name)),
        Err(error) => Err(error.into()),
    };
    let mut pattern = named(pattern, &name)?;
    if let Some(picture) = &mut pattern.picture {
        picture.name = path.file_name().map(|name| printable(&name.to_string_lossy()));
    }
    Ok(pattern)
}

/// The patterns in a zip, as paths that [`open`] takes. Anything but a zip has none.
pub fn choices_in(path: &Path) -> Vec<PathBuf> {
    let file = disk().is_file(path).then(|| disk().open(path).ok()).flatten();
    let names: Vec<String> = file.and_then(|file| Some(patterns_in(&ZipArchive::new(file).ok()?))).unwrap_or_default();
    names.iter().map(|name| path.join(name.trim_start_matches('/'))).collect()
}

/// Lists the pattern files in and below a folder, sorted by name. Only part of a vast folder is searched.
pub fn patterns_under(folder: &Path) -> Vec<PathBuf> {
    const MOST_ENTRIES: usize = 20_000;
    let is_pattern = |path: &PathBuf| -> bool {
        [EXTENSIONS[0], &["zip"]].iter().any(|kinds| has_extension(&path.to_string_lossy(), kinds))
    };
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    let files = walk.take(MOST_ENTRIES).flatten().filter(|entry| !entry.file_type().is_dir());
    files.map(walkdir::DirEntry::into_path).filter(is_pattern).collect()
}

fn not_found(name: &str) -> Error {
    let missing = |message: String| Error::Io(std::io::Error::new(std::io::ErrorKind::NotFound, message));
    match library::closest(name) {
        Some(entry) => missing(format!("no such file or built-in pattern; did you mean {}?", entry.id)),
        None if name.contains(['.', '/', '\\']) => missing("no such file".to_owned()),
        None => Error::UnknownPattern,
    }
}

/// Names the input in errors, including those that a stream of cells meets later.
fn named(pattern: Result<Pattern>, name: &str) -> Result<Pattern> {
    let pattern = pattern.map_err(|error| error.in_file(name))?;
    Ok(Pattern { cells: Box::new(Named { cells: pattern.cells, name: name.to_owned() }), ..pattern })
}

struct Named {
    cells: Box<dyn CellSource + Send>,
    name: String,
}

impl CellSource for Named {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        self.cells.next_band().map_err(|error| error.in_file(&self.name))
    }

    fn outline(&self) -> Areas<'_> {
        self.cells.outline()
    }

    fn tree(&self) -> Option<Arc<Quadtree>> {
        self.cells.tree()
    }

    fn warning(&self) -> Option<String> {
        self.cells.warning()
    }
}
