//! Numbers and foreign text, made fit for people to read.

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let digits: String = number.unsigned_abs().to_string();
    let mut text: String = String::from(if number < 0 { "-" } else { "" });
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
    let regular: bool = !groups[0].is_empty() && groups[1..].iter().all(|group: &&str| group.len() == 3);
    groups.concat().parse::<i64>().ok().filter(|_| regular)?.try_into().ok()
}

/// A byte count in the largest binary unit that suits it.
pub fn bytes(count: u64) -> String {
    scaled(count as f64, 1024.0, &[" bytes", " KiB", " MiB", " GiB", " TiB", " PiB"])
}

/// A rate or a large count to three figures: `8.41 billion`.
pub fn rounded(number: f64) -> String {
    scaled(number, 1000.0, &["", " thousand", " million", " billion", " trillion"])
}

fn scaled(mut number: f64, step: f64, units: &[&str]) -> String {
    let mut unit: usize = 0;
    while number >= step && unit + 1 < units.len() {
        number /= step;
        unit += 1;
    }
    let decimals: usize = usize::from(number < 100.0) + usize::from(number < 10.0);
    let digits: String = format!("{number:.decimals$}");
    let digits: &str = if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
    format!("{digits}{}", units[unit])
}

/// Text from a file as one line that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let steers = |c: char| -> bool { c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') };
    text.chars().map(|c: char| if steers(c) { ' ' } else { c }).collect()
}

/// [`printable`] text, cut short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let head: String = printable(&text.chars().take(LONGEST).collect::<String>());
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
    fn foreign_text_cannot_steer_a_terminal() {
        assert_eq!(printable("a\x1b[2J\nb\u{9b}\u{202e}é"), "a [2J b  é");
    }
}
