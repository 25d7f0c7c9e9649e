//! Tells comments, words and cells apart. A line that could be a row of cells, even a damaged one, is never words.

const PICTURE: &str = ".·…*OoXx";

/// Whether a line is a comment. A spreadsheet's error is not, nor a row drawn in `#` and `.`.
pub fn is_comment(row: &str) -> bool {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    let first: &str = row.split(' ').next().unwrap_or_default();
    let is_drawn = first.contains('.') && first.chars().all(|c| c == '#' || PICTURE.contains(c));
    row.starts_with('!')
        || row.starts_with("//")
        || row.starts_with('#') && !is_drawn && !ERRORS.iter().any(|error| row.starts_with(error))
}

/// Whether a line is words, such as a title.
pub fn is_words(row: &str) -> bool {
    has_word(row) && !has_cells(row) && !is_damaged_row(row)
}

/// Whether a line starts as a row of cells does, and runs on into something else.
fn is_damaged_row(row: &str) -> bool {
    let run_of = |cells: &[char]| &row[..row.len() - row.trim_start_matches(cells).len()];
    let picture = run_of(&['.', 'O', '*']);
    let is_one_word = !row.contains(char::is_whitespace);
    let has_both = picture.contains('.') && picture.contains(['O', '*']);
    let starts_as_picture = picture.starts_with('.') || picture.len() > 1 && !picture.starts_with('*');
    has_both && picture.len() > 2 || is_one_word && (starts_as_picture || run_of(&['0', '1']).len() > 1)
}

/// Whether a line is cells and nothing else.
pub fn is_cells(row: &str) -> bool {
    row.len() > 1 && !has_word(row) && has_cells(row) && !row.chars().all(|c| ".…*".contains(c))
}

pub fn starts_picture_row(row: &str) -> bool {
    row.starts_with(|c| c == '#' || PICTURE.contains(c))
}

fn has_word(row: &str) -> bool {
    row.split(|c: char| !c.is_alphabetic()).any(|word| {
        let foreign = word.chars().filter(|&c| !"bBoOxX".contains(c)).count();
        foreign >= 2 && !["true", "false"].iter().any(|value| word.eq_ignore_ascii_case(value))
    })
}

fn has_cells(row: &str) -> bool {
    let is_binary = |token: &str| -> bool { !token.is_empty() && token.chars().all(|c| "01".contains(c)) };
    let is_drawn = |token: &str| -> bool { token.chars().all(|c: char| PICTURE.contains(c)) };
    let is_gap = |c: char| !c.is_alphanumeric() && !PICTURE.contains(c);
    let tokens: Vec<&str> = row.split(is_gap).filter(|token| !token.is_empty()).take(64).collect();
    // "Generation 100" and "3 x 3" are titles.
    let is_row = |token: &&str| -> bool {
        token.len() > 1 && is_drawn(token) && token.contains(['O', 'o', 'X', '*'])
            || is_binary(token) && (token.len() > 1 && token.starts_with('0') || token.len() > 4)
    };
    row.contains('$')
        || tokens.first().is_some_and(|first| is_binary(first) || is_drawn(first) && starts_picture_row(row))
        || tokens.iter().any(is_row)
        || tokens.iter().filter(|token| matches!(**token, "0" | "1")).count() > 1
        || row.split([',', ';', '\t']).any(|field| matches!(field.trim_matches(['"', ' ']), "0" | "1"))
}
