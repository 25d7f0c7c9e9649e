//! What forums, chats, mail and web pages put around a pattern.

use super::text::after;

/// No tag is longer, so a reader that sees this many bytes ahead can tell one.
pub(super) const LONGEST_TAG: usize = 256;

const TAG_NAMES: [&str; 16] = [
    "code",
    "pre",
    "quote",
    "spoiler",
    "br",
    "p",
    "div",
    "span",
    "tt",
    "blockquote",
    "textarea",
    "html",
    "body",
    "nowiki",
    "samp",
    "font",
];

/// What follows the BBCode tag, HTML tag or HTML space that `text` starts with.
pub(super) fn after_tag(text: &str) -> Option<&str> {
    let closer: u8 = match text.bytes().next()? {
        b'[' => b']',
        b'<' => b'>',
        _ => return after(text, "&nbsp;"),
    };
    let end: usize = text.bytes().take(LONGEST_TAG).position(|byte: u8| byte == closer)?;
    let name: &str = text[1..end].trim_start_matches('/').split([' ', '=', '/']).next()?;
    TAG_NAMES.iter().any(|known: &&str| known.eq_ignore_ascii_case(name)).then(|| &text[end + 1..])
}

/// A line without the indentation, quoting and markup that it starts with.
pub(super) fn unwrapped_start(mut line: &str) -> &str {
    loop {
        line = line.trim_ascii_start();
        let fenced: Option<&str> = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"));
        match after_tag(line).or_else(|| line.strip_prefix(['>', '`'])) {
            _ if fenced.is_some_and(is_language_name) => return &line[line.len()..],
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

fn is_language_name(text: &str) -> bool {
    text.trim_ascii_end().bytes().all(|byte: u8| byte.is_ascii_alphabetic() || byte == b'~')
}

/// A line without white space or markup at either end.
pub(super) fn unwrapped(line: &str) -> &str {
    let mut line: &str = unwrapped_start(line);
    loop {
        line = line.trim_end_matches([' ', '\t', '`', '\0']);
        let tag: Option<usize> = line.ends_with([']', '>', ';']).then(|| line.rfind(['[', '<', '&'])).flatten();
        match tag {
            Some(start) if after_tag(&line[start..]) == Some("") => line = &line[..start],
            _ => return line,
        }
    }
}

/// Whether a line is words, such as a title, and could not be a damaged row of cells.
pub(super) fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| -> bool {
        let foreign: usize = word.chars().filter(|c: &char| !"bBoOxXyzA".contains(*c)).count();
        foreign >= 2 && word.len() >= 3 && !["true", "false"].contains(&word.to_ascii_lowercase().as_str())
    };
    let starts_as_cells: bool =
        ["0,", "1,", "0;", "1;", "0\t", "1\t", "0 ", "1 0", "1 1", "..", ".O", "O.", ".*", "*."]
            .iter()
            .any(|start: &&str| line.starts_with(start));
    !starts_as_cells && !line.contains('$') && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}
