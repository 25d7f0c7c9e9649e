//! From a name, a stream or a string to a pattern.

use super::detect::{Kind, detect};
use super::gzip::Content;
use super::limits::{MAX_COMMENTS, too_much};
use super::preamble::Preamble;
use super::text::{Line, Place, Text};
use super::{Pattern, apgcode, digit_rows, json, library, lif, macrocell, mcell, pbm, plaintext, rle};
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Rect};
use crate::words::{excerpt, printable};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

/// Reads a pattern in any format, told by its content.
pub fn read(input: impl Read + Send + 'static) -> Result<Pattern> {
    let content: Content = Content::new(input)?;
    match pbm::magic(content.head()) {
        Some(b'4') => return pbm::read_binary(content),
        Some(b'2' | b'3' | b'5' | b'6') => {
            return Err(Error::Input("grey and colour images are not a pattern format; save it as a PBM".to_owned()));
        }
        _ => {}
    }
    let mut text: Text = Text::new(content);
    // Enough to see past the most comments that a file may have.
    const HEAD_BYTES: usize = MAX_COMMENTS + (1 << 16);
    let head: &str = text.ahead(HEAD_BYTES)?;
    let (kind, start): (Kind, usize) = detect(head).map_err(|error: Error| {
        let is_all_comments: bool = head.len() >= HEAD_BYTES
            && head.lines().all(|line: &str| line.trim().is_empty() || line.starts_with(['#', '!']));
        if is_all_comments { too_much("the text before the first cell", MAX_COMMENTS as u64) } else { error }
    })?;
    let mut preamble: Preamble = read_introduction(&head[..start])?;
    if kind == Kind::Json && head.contains("\"rule\"") {
        preamble.warnings.push("only the matrix was read from the JSON, not its rule".to_owned());
    }
    text.advance(start);
    match kind {
        Kind::Apgcode => apgcode::read(&mut text, preamble),
        Kind::DigitRows => digit_rows::read(&mut text, preamble),
        Kind::Json => json::read(&mut text, preamble),
        Kind::Lif => lif::read(&mut text, preamble),
        Kind::Macrocell => macrocell::read(&mut text, preamble),
        Kind::MCell => mcell::read(&mut text, preamble),
        Kind::PlainPbm => pbm::read_plain(&mut text),
        Kind::Plaintext => plaintext::read(&mut text, preamble),
        Kind::Rle => rle::read(&mut text, preamble),
    }
}

/// Takes in the text before a pattern. Its last line is unfinished, and so may be several comments
/// that lost their line breaks.
fn read_introduction(text: &str) -> Result<Preamble> {
    let (whole, mut unfinished): (&str, &str) = text.split_at(text.rfind('\n').map_or(0, |end: usize| end + 1));
    let mut parts: Vec<&str> = whole.split_inclusive('\n').collect();
    while let Some((next, _)) = unfinished.match_indices('#').find(|&(at, _): &(usize, &str)| at > 0) {
        parts.push(&unfinished[..next]);
        unfinished = &unfinished[next..];
    }
    parts.extend(Some(unfinished).filter(|part: &&str| part.starts_with('#')));
    let mut preamble: Preamble = Preamble::default();
    let mut start: Place = Place::START;
    for part in parts {
        preamble.take_line(&Line { start, text: part.trim_end_matches('\n').to_owned() })?;
        start = start.after(part);
    }
    Ok(preamble)
}

/// Reads a pattern from a string, such as the clipboard's.
pub fn read_text(text: &str) -> Result<Pattern> {
    read(Cursor::new(text.to_owned()))
}

/// Opens a file, standard input (`-`), a built-in pattern or an apgcode. A file that exists wins.
pub fn open(input: &OsStr) -> Result<Pattern> {
    let name: String = printable(&input.to_string_lossy());
    let path: &Path = Path::new(input);
    if name == "-" {
        return named(read(io::stdin()), "standard input");
    }
    if path.is_dir() || !path.exists() {
        if let Some(entry) = library::find(&name) {
            return entry.pattern();
        }
        if apgcode::is_code(&name) {
            return named(read_text(&name), &excerpt(&name));
        }
    }
    let pattern: Result<Pattern> = match File::open(path) {
        _ if path.is_dir() => Err(Error::Input("this is a folder, not a pattern file".to_owned())),
        Ok(file) => read(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(&name)),
        Err(error) => Err(error.into()),
    };
    named(pattern, &name)
}

fn not_found(name: &str) -> Error {
    Error::Input(match library::closest(name) {
        Some(entry) => format!("no such file or built-in pattern; did you mean {}?", entry.id),
        None if name.contains(['.', '/', '\\']) => "no such file".to_owned(),
        None => "no such file or built-in pattern; `lifeshift patterns` lists the built-in ones".to_owned(),
    })
}

/// Names the input in errors, including those that a stream of cells meets later.
fn named(pattern: Result<Pattern>, name: &str) -> Result<Pattern> {
    let pattern: Pattern = pattern.map_err(|error: Error| error.in_file(name))?;
    Ok(Pattern { cells: Box::new(Named { cells: pattern.cells, name: name.to_owned() }), ..pattern })
}

struct Named {
    cells: Box<dyn CellSource + Send>,
    name: String,
}

impl CellSource for Named {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        self.cells.read(area).map_err(|error: Error| error.in_file(&self.name))
    }
}
