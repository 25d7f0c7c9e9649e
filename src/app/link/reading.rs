//! Reads a link, and refuses one that is malformed or too large.

use std::collections::HashSet;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::ZlibDecoder;
use percent_encoding::percent_decode_str;

use super::{ENGINES, Link, LinkedView, MOST_CHARACTERS, MOST_TEXT, Subject, VERSION};
use crate::error::{Error, Result};
use crate::life::{Point, Rect};
use crate::words::{bytes, count_or_power, excerpt, grouped};

const SUBJECT_KEYS: [&str; 4] = ["pattern", "rle", "z", "soup"];
const OTHER_KEYS: &str = "rule, seed, symmetry, vary, generation, view, speed, engine, paused, embed and v";

fn fields(fragment: &str) -> impl Iterator<Item = (&str, &str)> {
    fragment.split('&').filter(|field| !field.is_empty()).map(|field| field.split_once('=').unwrap_or((field, "")))
}

impl Link {
    /// Gives the part after the `#`, if a text is an address or a bare fragment that names a board.
    pub fn fragment_in(text: &str) -> Option<&str> {
        let text = text.trim();
        let text = text.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')).unwrap_or(text);
        let (address, fragment) = text.split_once('#')?;
        let is_address = address.is_empty() || address.contains("://") && !address.contains(' ');
        let names_board = fields(fragment).any(|(key, _)| key == "v" || SUBJECT_KEYS.contains(&key));
        (is_address && names_board && fragment.contains('=') && !text.contains('\n')).then_some(fragment)
    }

    /// Whether a fragment asks for the board and its transport alone. This holds even if the rest is malformed.
    #[allow(dead_code, reason = "only a page can be embedded")]
    pub fn is_embedded(fragment: &str) -> bool {
        fields(fragment).any(|(key, _)| key == "embed")
    }

    pub fn parse(fragment: &str) -> Result<Self> {
        Self::parse_fields(fragment).map_err(|error| error.in_file("the link"))
    }

    fn parse_fields(fragment: &str) -> Result<Self> {
        if fragment.len() > MOST_CHARACTERS {
            return Err(Error::TooLarge(format!(
                "it is over the limit of {} characters",
                grouped(MOST_CHARACTERS as u64)
            )));
        }
        // A later version may have other keys, so the version is judged first.
        if fields(fragment).any(|(key, value)| key == "v" && value.parse().is_ok_and(|version: u64| version > VERSION))
        {
            return Err(Error::Input("it is from a later version of lifeshift".to_owned()));
        }
        let mut link = Self::default();
        let mut seen = HashSet::new();
        for (key, value) in fields(fragment) {
            let is_subject = SUBJECT_KEYS.contains(&key);
            if !seen.insert(key) {
                return Err(Error::Input(format!("it gives {} twice", excerpt(key))));
            } else if is_subject && link.subject.is_some() {
                return Err(Error::Input("it may have only one of pattern, rle, z and soup".to_owned()));
            }
            // A plus stands for a space only in a pattern's text. Rules and soups' names have real ones.
            let value = if key == "rle" { value.replace('+', " ") } else { value.to_owned() };
            link.take(key, &percent_decode_str(&value).decode_utf8_lossy())?;
        }
        Ok(link)
    }

    fn take(&mut self, key: &str, value: &str) -> Result<()> {
        let refusal = |cause: &str| Error::Input(format!("cannot use {key}={}: {cause}", excerpt(value)));
        let count = || count_or_power(value).ok_or_else(|| refusal("expected a whole number from 0 to 2^63"));
        match key {
            "v" if value == VERSION.to_string() => {}
            "v" => return Err(refusal("the only version is 1")),
            "embed" | "paused" if !value.is_empty() => return Err(refusal("it takes no value")),
            "embed" => {}
            "paused" => self.cues.is_paused = true,
            "pattern" => self.subject = Some(Subject::Named(value.trim().to_owned())),
            "rle" => self.subject = Some(Subject::Text(value.to_owned())),
            "z" => self.subject = Some(Subject::Text(unpacked(value)?)),
            "soup" => {
                let density = value.parse().ok().filter(|density| (0.0..=1.0).contains(density));
                self.subject = Some(Subject::Soup(density.ok_or_else(|| refusal("expected a density from 0 to 1"))?));
            }
            "rule" => self.rule = Some(value.to_owned()),
            "seed" => self.seed = Some(value.parse().map_err(|_| refusal("expected a whole number"))?),
            "symmetry" => self.symmetry = Some(value.parse().map_err(|cause: String| refusal(&cause))?),
            "vary" => self.vary = Some(value.parse().map_err(|cause: String| refusal(&cause))?),
            "generation" => self.cues.generation = Some(count()?),
            "speed" => self.cues.speed = Some(value.parse().map_err(refusal)?),
            "engine" => {
                let engine = ENGINES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
                self.cues.engine = Some(engine.ok_or_else(|| refusal("expected gpu, cpu or hashlife"))?.1);
            }
            "view" => {
                let form = "expected the column and row of the middle cell and a number of cells across, as in 0,0,100";
                self.cues.view = Some(view_in(value).ok_or_else(|| refusal(form))?);
            }
            _ => {
                let known = SUBJECT_KEYS.join(", ");
                return Err(Error::Input(format!(
                    "\"{}\" is not known. A link takes {known}, {OTHER_KEYS}",
                    excerpt(key)
                )));
            }
        }
        Ok(())
    }
}

fn view_in(text: &str) -> Option<LinkedView> {
    let [x, y, span] = text.split(',').map(str::trim).collect::<Vec<&str>>()[..] else { return None };
    let view = LinkedView { centre: Point::new(x.parse().ok()?, y.parse().ok()?), span: span.parse().ok()? };
    (Rect::PLANE.contains(view.centre) && view.span.is_finite() && view.span > 0.0).then_some(view)
}

fn unpacked(value: &str) -> Result<String> {
    let damaged = || Error::Input("its compressed pattern is damaged or cut short; copy the whole link".to_owned());
    let packed = URL_SAFE_NO_PAD.decode(value.trim_end_matches('=')).map_err(|_| damaged())?;
    let mut text = Vec::new();
    ZlibDecoder::new(&packed[..]).take(MOST_TEXT as u64 + 1).read_to_end(&mut text).map_err(|_| damaged())?;
    if text.len() > MOST_TEXT {
        return Err(Error::TooLarge(format!(
            "its pattern unpacks to more than the limit of {}",
            bytes(MOST_TEXT as u64)
        )));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
