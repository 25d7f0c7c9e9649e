//! Writes a link.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Cues, ENGINES, Link, LinkedView, MOST_CHARACTERS, Subject, VERSION};
use crate::document::Speed;
use crate::error::{Error, Result};
use crate::words::grouped;

/// The characters that are left as they are mean nothing to a shell, to HTML or to a forum's markup.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'/').remove(b':').remove(b'_');

impl Link {
    pub fn too_large() -> Error {
        Error::TooLarge(format!(
            "this board is too large for a link, which holds {} characters; save it as a file",
            grouped(MOST_CHARACTERS as u64)
        ))
    }

    /// Writes the part of an address that follows its `#`.
    pub fn fragment(&self) -> Result<String> {
        let Cues { generation, view, speed, engine, is_paused } = self.cues;
        let values: [(&str, Option<String>); 8] = [
            ("rule", self.rule.clone()),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("symmetry", self.symmetry.map(|symmetry| symmetry.to_string())),
            ("vary", self.vary.map(|variation| variation.to_string())),
            ("generation", generation.map(|generation| generation.to_string())),
            ("engine", ENGINES.into_iter().find(|&(_, kind)| Some(kind) == engine).map(|(name, _)| name.to_owned())),
            ("speed", speed.map(speed_text)),
            ("view", view.map(|LinkedView { centre, span }| format!("{},{},{span:.1}", centre.x, centre.y))),
        ];
        let mut fields = vec![format!("v={VERSION}")];
        fields.extend(match &self.subject {
            Some(Subject::Named(name)) => Some(field("pattern", name)),
            Some(Subject::Soup(density)) => Some(field("soup", &density.to_string())),
            Some(Subject::Text(text)) => Some(shortest_field(text)?),
            None => None,
        });
        fields.extend(values.into_iter().filter_map(|(key, value)| Some(field(key, &value?))));
        if is_paused {
            fields.push("paused".to_owned());
        }
        Some(fields.join("&")).filter(|fragment| fragment.len() <= MOST_CHARACTERS).ok_or_else(Self::too_large)
    }
}

fn field(key: &str, value: &str) -> String {
    format!("{key}={}", utf8_percent_encode(value, ESCAPED))
}

fn shortest_field(text: &str) -> Result<String> {
    let mut packed = Vec::new();
    // Compressing stops as soon as the result is too long for any link.
    ZlibEncoder::new(text.as_bytes(), Compression::default()).take(MOST_CHARACTERS as u64).read_to_end(&mut packed)?;
    let compressed = format!("z={}", URL_SAFE_NO_PAD.encode(packed));
    if compressed.len() < text.len() {
        return Ok(compressed);
    }
    Ok(std::cmp::min_by_key(field("rle", text).replace("%20", "+"), compressed, String::len))
}

fn speed_text(speed: Speed) -> String {
    match speed {
        Speed::PerSecond(rate) => rate.to_string(),
        Speed::Max => "max".to_owned(),
        Speed::PerFrame(power) => format!("{}/frame", 1_u64 << power),
    }
}
