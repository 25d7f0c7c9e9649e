//! The shortest way to spell each function of three words.

use std::sync::LazyLock;

/// The truth tables of the three operands themselves. Bit *i* is the value when the operands are the bits of *i*.
pub const OPERANDS: [u8; 3] = [0xaa, 0xcc, 0xf0];

static SPELLINGS: LazyLock<Vec<(usize, String)>> = LazyLock::new(shortest_spellings);

/// Spells the function with this truth table in WGSL, with `A`, `B` and `C` for its operands.
pub fn spelling(function: u8) -> &'static str {
    &SPELLINGS[usize::from(function)].1
}

/// Measures a function's spelling, as four for each binary operator and one for each negation.
pub fn length(function: u8) -> usize {
    SPELLINGS[usize::from(function)].0
}

/// Finds the shortest spellings by joining the known ones with every operator, until none gets shorter.
fn shortest_spellings() -> Vec<(usize, String)> {
    let mut best: Vec<(usize, String)> = vec![(usize::MAX / 4, String::new()); 256];
    for (function, name) in OPERANDS.into_iter().zip(["A", "B", "C"]) {
        best[usize::from(function)] = (0, name.to_owned());
    }
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for (a, b) in (0..256).flat_map(|a| (a..256).map(move |b| (a, b))) {
            let joined = best[a].0 + best[b].0 + 4;
            for (function, size, operator) in
                [(a & b, joined, "&"), (a | b, joined, "|"), (a ^ b, joined, "^"), (255 - a, best[a].0 + 1, "~")]
            {
                if size < best[function].0 {
                    let text = if operator == "~" {
                        format!("~{}", best[a].1)
                    } else {
                        format!("({} {operator} {})", best[a].1, best[b].1)
                    };
                    best[function] = (size, text);
                    has_improved = true;
                }
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Evaluates the operand at the front of `text`, and consumes it.
    fn value(text: &mut std::str::Chars<'_>) -> u8 {
        match text.next().unwrap() {
            '~' => !value(text),
            '(' => {
                let left = value(text);
                let operator = text.next().unwrap();
                let right = value(text);
                let _ = text.next();
                [left & right, left | right, left ^ right]["&|^".find(operator).unwrap()]
            }
            name => [0b1010_1010, 0b1100_1100, 0b1111_0000]["ABC".find(name).unwrap()],
        }
    }

    #[test]
    fn every_spelling_is_its_function() {
        for function in 0..=u8::MAX {
            assert_eq!(value(&mut spelling(function).replace(' ', "").chars()), function);
        }
    }
}
