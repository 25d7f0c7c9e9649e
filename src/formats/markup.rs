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

/// Whether `text` starts with the end of a block of code, or the NUL that ends a C string.
pub(super) fn ends_block(text: &str) -> bool {
    ["[/", "</pre", "</code", "```", "\0"].iter().any(|end: &&str| after(text, end).is_some())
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
    !starts_as_cells
        && !is_mostly_cells(line)
        && !line.contains('$')
        && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether a line is a row of a 0/1 matrix, though some of its values may be wrong.
pub(super) fn is_mostly_cells(line: &str) -> bool {
    let separators: &[char] = if line.contains([',', ';', '\t']) { &[',', ';', '\t'] } else { &[' '] };
    let fields = || line.split(separators).take(64);
    let cells: usize = fields().filter(|field: &&str| matches!(field.trim_matches(['"', ' ']), "0" | "1")).count();
    // "Generation 0" is a title.
    cells * 2 >= fields().count() && (cells > 1 || separators.len() > 1)
}

/// Whether a line is a comment. A spreadsheet's error is not, nor a picture drawn in `#` and `.`.
pub(super) fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    let is_picture: bool = line.contains('.') && line.chars().all(|c: char| c == '#' || c == '.');
    !is_picture
        && (line.starts_with(['#', '!']) || line.starts_with("//"))
        && !ERRORS.iter().any(|error: &&str| line.starts_with(error))
}
