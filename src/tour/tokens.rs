//! Splits a pattern's comments into the words and strings of its script.

use crate::formats::offset_in;
use crate::words::bytes;

/// A script may have this many bytes, as `docs/tours.md` states.
pub const MOST_SCRIPT_BYTES: usize = 2 << 20;
const LONGEST_STRING: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub text: String,
    pub is_string: bool,
    /// The index of the comment that the token starts in, and of its first byte there.
    pub place: (usize, usize),
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        !self.is_string && self.text == word
    }

    /// Reads the token as a number, which may be a fraction such as `-1/3`.
    pub fn number(&self) -> Option<f64> {
        let plain = |text: &str| text.replace(['−', '–'], "-").parse::<f64>().ok();
        let number = match self.text.split_once('/') {
            Some((above, below)) => plain(above)? / plain(below)?,
            None => plain(&self.text)?,
        };
        (!self.is_string && number.is_finite()).then_some(number)
    }
}

#[derive(Default)]
pub struct Tokens {
    pub list: Vec<Token>,
    pub has_script: bool,
    /// Why the script ends early, if it does.
    pub cut_short: Option<String>,
}

impl Tokens {
    /// Finds the tokens of all the `[[ ]]` blocks in some comments. A block or a string may span lines.
    pub fn of(comments: &[String]) -> Self {
        let mut tokens = Self::default();
        let mut is_in_block = false;
        let mut open_string: Option<Token> = None;
        let mut size = 0;
        for (place, word) in words_of(comments) {
            size += if is_in_block { word.len() + 1 } else { 0 };
            if size > MOST_SCRIPT_BYTES {
                tokens.cut_short = Some(format!("it is longer than the limit of {}", bytes(MOST_SCRIPT_BYTES as u64)));
                return tokens;
            }
            if let Some(string) = &mut open_string {
                string.text.push(' ');
                string.text += word;
            } else if word == "[[" || word == "]]" {
                is_in_block = word == "[[";
                tokens.has_script |= is_in_block;
            } else if let Some(text) = word.strip_prefix(['"', '“']).filter(|_| is_in_block) {
                open_string = Some(Token { text: text.to_owned(), is_string: true, place });
            } else if is_in_block {
                let words = word.split(['{', '}']).filter(|part| !part.is_empty());
                tokens.list.extend(words.map(|part| Token { text: part.to_owned(), is_string: false, place }));
            }
            if let Some(string) = open_string.take_if(|string| string.text.ends_with(['"', '”'])) {
                tokens.list.push(closed(string));
            }
        }
        tokens.cut_short = open_string.map(|_| "a string has no closing quote".to_owned());
        tokens
    }
}

pub fn has_script(comments: &[String]) -> bool {
    words_of(comments).any(|(_, word)| word == "[[")
}

fn words_of(comments: &[String]) -> impl Iterator<Item = ((usize, usize), &str)> {
    let lines = comments.iter().enumerate();
    lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| ((number, offset_in(line, word)), word)))
}

fn closed(mut string: Token) -> Token {
    string.text.pop();
    string.text = string.text.trim().replace("\\n", "\n").chars().take(LONGEST_STRING).collect();
    string
}
