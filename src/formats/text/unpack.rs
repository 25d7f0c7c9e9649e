//! Takes a pattern's bytes out of gzip and zip, which are known by their first bytes and never by name.

use std::collections::HashSet;
use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use tempfile::SpooledTempFile;
use zip::ZipArchive;
use zip::read::Config;
use zip::unstable::read::ZipIterable;

use super::limits::{MAX_LAYERS, MAX_NESTED, MAX_TEXT, too_much};
use super::lines::Stream;
use crate::error::{Error, Result};
use crate::platform::disk;
use crate::words::{excerpt, grouped};

/// The extensions of patterns, most certain first: a zip's text files count only if it has no others.
pub const EXTENSIONS: [&[&str]; 2] =
    [&["rle", "mc", "cells", "lif", "life", "mcl", "pbm"], &["json", "csv", "tsv", "txt"]];

/// A message names at most this many of a zip's members.
const MOST_NAMED: usize = 8;

/// A zip or one of its members is kept in memory if it has at most this many bytes, and else in a nameless file.
const MOST_IN_MEMORY: usize = 32 << 20;

pub struct Zip {
    archive: ZipArchive<SpooledTempFile>,
    /// The names that several members share.
    shared_names: HashSet<String>,
}

impl Zip {
    fn open(file: SpooledTempFile) -> Result<Self> {
        let mut archive = ZipArchive::new(file).map_err(damaged)?;
        let mut shared_names = HashSet::new();
        // The archive keeps only the last of the members that share a name, but `ZipIterable` lists them all.
        if archive.has_duplicate_names() {
            let mut file = archive.into_inner();
            let mut listing = ZipIterable::try_new(&mut file, Config::default()).map_err(damaged)?;
            let mut seen = HashSet::new();
            let names = listing.files().map_err(damaged)?.flatten().flat_map(|member| member.name().map(String::from));
            shared_names = names.filter(|name| !seen.insert(name.clone())).collect();
            archive = ZipArchive::new(file).map_err(damaged)?;
        }
        Ok(Self { archive, shared_names })
    }

    fn member(&mut self, name: &str) -> Result<SpooledTempFile> {
        if self.shared_names.contains(name) {
            let cause = format!("this zip file has two members called {}; unpack it and choose one", excerpt(name));
            return Err(Error::Input(cause));
        }
        spooled(self.archive.by_name(name).map_err(damaged)?)
    }

    /// Extracts the member with this name in any letter case, from whichever folder of the zip.
    pub fn file_named(&mut self, wanted: &str) -> Option<Result<SpooledTempFile>> {
        let is_wanted =
            |name: &String| name.rsplit(['/', '\\']).next().is_some_and(|last| last.eq_ignore_ascii_case(wanted));
        let name = self.archive.file_names().flatten().map(String::from).find(is_wanted)?;
        Some(self.member(&name))
    }
}

/// Returns the unpacked bytes, a copy of the first 512, and any zip that they were in. `member` picks from a zip.
pub fn unpack(mut stream: Stream, member: Option<&str>) -> Result<(Stream, Vec<u8>, Option<Zip>)> {
    let mut zip: Option<Zip> = None;
    for layer in 0..=MAX_LAYERS {
        let mut head: Vec<u8> = Vec::new();
        stream.by_ref().take(512).read_to_end(&mut head)?;
        stream = Box::new(Cursor::new(head.clone()).chain(stream));
        stream = match head[..] {
            // One layer of gzip expands a thousand times at most, but two layers a million times.
            [0x1f, 0x8b, ..] => {
                let limit = if layer == 0 { MAX_TEXT } else { MAX_NESTED };
                Box::new(Capped { input: MultiGzDecoder::new(stream), kind: "gzip", limit, length: 0 })
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                Box::new(extract(zip.insert(Zip::open(spooled(stream)?)?), member)?)
            }
            _ => return Ok((stream, head, zip)),
        };
    }
    Err(Error::TooLarge(format!("archives inside archives exceed the limit of {MAX_LAYERS} layers")))
}

/// Whether a name has one of the extensions, in any letter case and perhaps followed by `.gz`.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.to_lowercase().trim_end_matches(".gz").rsplit('.').next().is_some_and(|last| extensions.contains(&last))
}

/// The names of the patterns in a zip.
pub fn patterns_in(zip: &ZipArchive<impl Read + Seek>) -> Vec<String> {
    let having = |extensions: &[&str]| -> Vec<String> {
        let is_pattern = |name: &String| -> bool {
            let own: &str = name.rsplit('/').next().unwrap_or_default();
            !own.starts_with('.') && has_extension(own, extensions)
        };
        zip.file_names().flatten().map(String::from).filter(is_pattern).collect()
    };
    EXTENSIONS.into_iter().map(having).find(|names| !names.is_empty()).unwrap_or_default()
}

fn damaged(error: zip::result::ZipError) -> Error {
    Error::Input(format!("cannot read the zip file: {error}"))
}

fn extract(zip: &mut Zip, member: Option<&str>) -> Result<SpooledTempFile> {
    let names = patterns_in(&zip.archive);
    match (member, &names[..]) {
        (Some(name), _) => zip.member(name),
        (None, [only]) => zip.member(only),
        (None, []) => {
            let all: Vec<String> = zip.archive.file_names().flatten().map(String::from).collect();
            Err(Error::Input(match &all[..] {
                _ if all.iter().any(|name| name.starts_with("xl/") || name == "content.xml") => {
                    "this zip file holds no pattern; save a spreadsheet as CSV".to_owned()
                }
                _ if all.iter().any(|name| has_extension(name, &["lua", "py", "pl"])) => {
                    format!("this zip file holds no pattern, and lifeshift runs no scripts: it has {}", listed(&all))
                }
                [] => "this zip file holds no pattern: it is empty".to_owned(),
                _ => format!("this zip file holds no pattern, only {}", listed(&all)),
            }))
        }
        (None, [first, ..]) => Err(Error::Input(format!(
            "this zip file holds {} patterns: {}. Add one to its path, as in FILE.zip/{}",
            grouped(names.len() as u64),
            listed(&names),
            excerpt(first)
        ))),
    }
}

fn listed(names: &[String]) -> String {
    let more = (names.len() > MOST_NAMED).then(|| format!("and {} more", grouped((names.len() - MOST_NAMED) as u64)));
    names.iter().take(MOST_NAMED).map(|name| excerpt(name)).chain(more).collect::<Vec<String>>().join(", ")
}

/// Copies a stream, because a zip is read out of order and its members cannot outlive it.
fn spooled(input: impl Read) -> Result<SpooledTempFile> {
    let mut file = SpooledTempFile::new(MOST_IN_MEMORY);
    // A host with no disk has no nameless files.
    let limit = if disk().whole_writer().is_some() { MOST_IN_MEMORY as u64 } else { MAX_NESTED };
    io::copy(&mut Capped { input, kind: "zip", limit, length: 0 }, &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// A decoder that stops at a limit, and whose errors say what is at fault.
struct Capped<R> {
    input: R,
    kind: &'static str,
    limit: u64,
    length: u64,
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let kind = self.kind;
        let length = self.input.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other(format!("the {kind} data is truncated")),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                io::Error::other(format!("the {kind} data is damaged: {error}"))
            }
            _ => error,
        })?;
        self.length += length as u64;
        if self.length > self.limit {
            return Err(io::Error::other(too_much(&format!("the content of the {kind} file"), self.limit)));
        }
        Ok(length)
    }
}
