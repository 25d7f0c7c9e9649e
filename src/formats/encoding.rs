//! Turns text in any everyday encoding into UTF-8 with `\n` line ends and plain spaces.

/// Decodes a stream piece by piece; a character or a line end may be split between two pieces.
pub(super) struct Decoder {
    /// Bytes in a code unit: 1, 2 or 4.
    unit: usize,
    big_endian: bool,
    /// Carriage returns held back until it is known whether a line feed follows.
    returns: usize,
}

impl Decoder {
    /// Goes by the byte-order mark or, without one, by the zero bytes of an ASCII first character.
    pub fn for_head(head: &[u8]) -> Self {
        let (unit, big_endian): (usize, bool) = match head {
            [0xff, 0xfe, 0, 0, ..] => (4, false),
            [0, 0, 0xfe, 0xff, ..] => (4, true),
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=255, _, ..] => (2, false),
            [0xfe, 0xff, ..] | [0, 1..=127, _, 1..=255, ..] => (2, true),
            _ => (1, false),
        };
        Self { unit, big_endian, returns: 0 }
    }

    /// Moves the whole characters of `bytes` to `text`, and leaves an unfinished one for next time.
    pub fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool, text: &mut String) {
        let used: usize = if self.unit == 1 { self.narrow(bytes, is_last, text) } else { self.wide(bytes, text) };
        bytes.drain(..used);
    }

    /// UTF-8, with any stray byte read as Windows-1252.
    fn narrow(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> usize {
        let mut used: usize = 0;
        for chunk in bytes.utf8_chunks() {
            let valid: &str = chunk.valid();
            if self.returns == 0 && valid.is_ascii() && !valid.contains('\r') && !valid.contains(END_OF_FILE) {
                text.push_str(valid);
            } else {
                valid.chars().for_each(|c: char| self.push(c, text));
            }
            used += valid.len();
            if !is_last && used + chunk.invalid().len() == bytes.len() {
                break;
            }
            chunk.invalid().iter().for_each(|&byte: &u8| self.push(windows_1252(byte), text));
            used += chunk.invalid().len();
        }
        used
    }

    /// UTF-16 or UTF-32.
    fn wide(&mut self, bytes: &[u8], text: &mut String) -> usize {
        let big_endian: bool = self.big_endian;
        let join = |value: u32, &byte: &u8| -> u32 { value << 8 | u32::from(byte) };
        let value =
            |unit: &[u8]| -> u32 { if big_endian { unit.iter().fold(0, join) } else { unit.iter().rfold(0, join) } };
        let mut units = bytes.chunks_exact(self.unit).map(value).peekable();
        while let Some(mut code) = units.next() {
            if (0xd800..0xdc00).contains(&code) {
                if units.peek().is_none() {
                    return (bytes.len() / self.unit - 1) * self.unit;
                }
                if let Some(low) = units.next_if(|low: &u32| (0xdc00..0xe000).contains(low)) {
                    code = 0x10000 + ((code & 0x3ff) << 10 | low & 0x3ff);
                }
            }
            self.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), text);
        }
        bytes.len() / self.unit * self.unit
    }

    #[inline]
    fn push(&mut self, c: char, text: &mut String) {
        if c == '\r' {
            self.returns += 1;
            // Twice-converted files end lines in \r\r\n, so two may have to wait, but no more.
            if self.returns > 2 {
                self.returns -= 1;
                text.push('\n');
            }
            return;
        }
        let returns: usize = std::mem::take(&mut self.returns);
        if returns > 0 && c != '\n' {
            text.extend(std::iter::repeat_n('\n', returns));
        }
        match c {
            END_OF_FILE | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            _ if !c.is_ascii() && c.is_whitespace() => text.push(' '),
            _ => text.push(c),
        }
    }
}

/// Ctrl+Z, with which DOS programs ended a file.
const END_OF_FILE: char = '\x1a';

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    FROM_0X80.chars().nth(usize::from(byte.wrapping_sub(0x80))).unwrap_or(char::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_may_end_anywhere() {
        let source = "\u{feff}é🙂\r\na\rb\r\r\nc\u{a0}d\r\re";
        let little: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = source.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let widest: Vec<u8> = source.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        for bytes in [source.as_bytes(), &little, &big, &widest] {
            let (mut decoder, mut pending, mut text) = (Decoder::for_head(bytes), Vec::new(), String::new());
            for (index, &byte) in bytes.iter().enumerate() {
                pending.push(byte);
                decoder.decode(&mut pending, index + 1 == bytes.len(), &mut text);
            }
            assert_eq!(text, "é🙂\na\nb\nc d\n\ne");
        }
    }
}
