//! Numbers and foreign text, made fit for people to read.

/// Writes a number with commas between its thousands, as in `1,234,567`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Reads a count of up to 2⁶³ − 1, whose thousands may be set apart by commas, spaces or underscores.
pub fn ungrouped(text: &str) -> Option<u64> {
    let groups: Vec<&str> = text.trim().split([',', '_', ' ']).collect();
    let regular = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse::<i64>().ok().filter(|_| regular)?.try_into().ok()
}

/// Reads a count that may also be written as `1e6`, `2.5e3` or `2^20`.
pub fn count_or_power(text: &str) -> Option<u64> {
    let exponent = |digits: &str| -> Option<u32> { digits.trim().parse().ok() };
    if let Some((base, power)) = text.split_once('^') {
        return ungrouped(base)?.checked_pow(exponent(power)?).filter(|&count| count <= 1 << 63);
    }
    let Some((number, power)) = text.split_once(['e', 'E']) else {
        return ungrouped(text).or(text.parse().ok().filter(|&count| count == 1 << 63));
    };
    let (whole, decimals) = number.trim().split_once('.').unwrap_or((number, ""));
    let scale = 10_u64.checked_pow(exponent(power)?.checked_sub(decimals.len() as u32)?)?;
    ungrouped(&format!("{whole}{decimals}"))?.checked_mul(scale).filter(|&count| count <= 1 << 63)
}

/// Makes a sentence of a message: it gains a full stop, and a capital unless it starts with a name such as a file's.
pub fn sentence(text: &str) -> String {
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let (first, rest) = text.split_at_checked(usize::from(is_word)).unwrap_or(("", text));
    format!("{}{rest}{}", first.to_uppercase(), if text.ends_with(['.', '?', '!', '…']) { "" } else { "." })
}

/// Writes a number of bytes in the largest binary unit that suits it.
pub fn bytes(count: u64) -> String {
    scaled(count as f64, 1024.0, &[" bytes", " KiB", " MiB", " GiB", " TiB", " PiB"])
}

/// Writes a rate or a large count to three figures, as in `8.41 billion`.
pub fn rounded(number: f64) -> String {
    scaled(number, 1000.0, &["", " thousand", " million", " billion", " trillion"])
}

fn scaled(mut number: f64, step: f64, units: &[&str]) -> String {
    let mut unit: usize = 0;
    while number >= step && unit + 1 < units.len() {
        number /= step;
        unit += 1;
    }
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    let digits = format!("{number:.decimals$}");
    let digits = if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
    format!("{digits}{}", units[unit])
}

/// Turns text from a file into one line that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| -> bool { c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') };
    text.chars().map(|c| if steers(c) { ' ' } else { c }).collect()
}

/// Makes text [`printable`], and cuts it short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let head = printable(&text.chars().take(LONGEST).collect::<String>());
    if text.chars().nth(LONGEST).is_some() { head + "…" } else { head }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([grouped(0), grouped(-1000), grouped(123_456_789)], ["0", "-1,000", "123,456,789"]);
        assert_eq!([bytes(0), bytes(1536), bytes(100 << 30)], ["0 bytes", "1.5 KiB", "100 GiB"]);
        assert_eq!([rounded(10.0), rounded(8.414e9)], ["10", "8.41 billion"]);
    }

    #[test]
    fn counts_may_be_powers() {
        let read =
            ["1e6", "2.5E3", "2^20", "2 ^ 63", "1,000", "1.25e1", "2^64", "1e19", "e3", "2^-1"].map(count_or_power);
        assert_eq!(
            read,
            [Some(1_000_000), Some(2500), Some(1 << 20), Some(1 << 63), Some(1000), None, None, None, None, None]
        );
    }

    #[test]
    fn foreign_text_cannot_steer_a_terminal() {
        assert_eq!(printable("a\x1b[2J\nb\u{9b}\u{202e}é"), "a [2J b  é");
    }
}
