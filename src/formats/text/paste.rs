//! The one step that takes off what forums, chats, mail and web pages put around a pattern.

use std::collections::VecDeque;

use super::line::{FENCE, Line};

const BLOCK_TAGS: [&str; 5] = ["code", "pre", "textarea", "nowiki", "samp"];
const OTHER_TAGS: [&str; 10] = ["quote", "spoiler", "p", "div", "span", "tt", "blockquote", "html", "body", "font"];

#[derive(Default)]
pub struct Unwrapper {
    /// Whether a tag has been seen. Until then, markup in a comment line is left as it is.
    has_seen_tags: bool,
}

impl Unwrapper {
    /// Adds the lines that `line` stands for. The ends of a block of code become [`FENCE`].
    pub fn unwrap(&mut self, mut line: Line, out: &mut VecDeque<Line>) {
        if line.text.bytes().fold(true, |plain, byte| plain & !may_be_markup(byte)) {
            return out.push_back(line);
        }
        while let Some(rest) = line.text.trim_ascii_start().strip_prefix('>') {
            line = line.tail(rest);
        }
        if line.row().starts_with(['#', '!']) && !self.has_seen_tags {
            line.text.retain(|c| c != '\u{feff}');
            return out.push_back(line);
        }
        let text = self.without_tags(&line.text.chars().filter_map(plain).collect::<String>());
        for text in text.strip_suffix('\n').unwrap_or(&text).split('\n') {
            let row = text.trim_ascii();
            let language = row.strip_prefix(FENCE).or_else(|| row.strip_prefix("~~~"));
            let text = match language {
                Some(name) if name.chars().all(|c| c.is_ascii_alphabetic() || c == '~') => FENCE,
                _ => text.trim_matches('`').trim_end_matches('\0'),
            };
            out.push_back(Line { text: text.to_owned(), ..line });
        }
    }

    fn without_tags(&mut self, text: &str) -> String {
        let text = text.replace("&nbsp;", " ");
        let mut bare = String::new();
        let mut rest: &str = &text;
        while let Some(start) = rest.find(['[', '<']) {
            bare += &rest[..start];
            let (replacement, length) = tag(&rest[start..]).unwrap_or((&rest[start..=start], 1));
            self.has_seen_tags |= length > 1;
            bare += replacement;
            rest = &rest[start + length..];
        }
        bare + rest
    }
}

fn may_be_markup(byte: u8) -> bool {
    let is_unusual = (byte >= b'~') | (byte == 0) | (byte == 0x1a);
    is_unusual | (byte | 2 == b'>') | (byte == b'[') | (byte == b'&') | (byte == b'`')
}

/// Returns what replaces the BBCode or HTML tag that `text` starts with, and the tag's length.
fn tag(text: &str) -> Option<(&'static str, usize)> {
    const LONGEST: usize = 256;
    let closer = if text.starts_with('[') { b']' } else { b'>' };
    let end = text.bytes().take(LONGEST).position(|byte| byte == closer)?;
    let name = text[1..end].trim_start_matches('/').split([' ', '=', '/']).next()?.to_ascii_lowercase();
    let replacement = match name.as_str() {
        "br" => "\n",
        name if BLOCK_TAGS.contains(&name) => "\n```\n",
        name => OTHER_TAGS.contains(&name).then_some("")?,
    };
    Some((replacement, end + 1))
}

/// Returns a character as a plain editor would have it, or `None` if it is invisible.
fn plain(c: char) -> Option<char> {
    match c {
        '\x1a' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
