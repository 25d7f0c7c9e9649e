//! Reads a macrocell file, which has one node on each line.

use crate::error::{Error, Result};
use crate::formats::pattern::{Format, Pattern};
use crate::formats::pattern_rule::RuleClues;
use crate::formats::preamble::Preamble;
use crate::formats::rules::name_in;
use crate::formats::text::{Line, Lines, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, after, check_extent, is_words};
use crate::life::{Point, Quadtree};
use crate::words::grouped;

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let mut tree = Quadtree::default();
    lines.next()?;
    while let Some(line) = preamble.next_line(lines, "[M2]")? {
        let row = line.row();
        if let Some(generation) = after(row, "#G ") {
            preamble.set_generation(&line, generation)?;
        } else if after(row, "#FRAME").is_some() {
            return Err(line.error(row, "this is a Golly timeline; save one of its frames as a pattern"));
        } else if name_in(&line).is_some() {
            lines.ahead.push_front(line);
            preamble.take_rest(lines)?;
        } else if row.starts_with(|c: char| c.is_ascii_digit()) {
            branch(&mut tree, &line, row, &mut preamble.rule_clues)?;
        } else if row.starts_with('#') || !row.contains('$') && is_words(row) {
            preamble.take_line(&line)?;
        } else if !row.is_empty() {
            tree.push_leaf(leaf(&line, row)?);
        }
        if tree.len() > MAX_MACROCELL_NODES {
            let limit = grouped(MAX_MACROCELL_NODES as u64);
            return Err(Error::TooLarge(format!("the macrocell file exceeds the limit of {limit} nodes")));
        }
    }
    if preamble.settle()? {
        tree = tree.converted(|state| state % 2);
    }
    let extent = tree.extent();
    if let Some(extent) = extent {
        check_extent(extent)?;
    }
    preamble.position = Some(Point::ZERO);
    preamble.format = Some(Format::Macrocell);
    preamble.finish(std::sync::Arc::new(tree).bands(), extent)
}

fn leaf(line: &Line, text: &str) -> Result<[u8; 8]> {
    let mut rows: [u8; 8] = [0; 8];
    let mut x: usize = 0;
    let mut y: usize = 0;
    for (index, c) in text.char_indices() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(c == '*') << x;
                x += 1;
            }
            '.' | '*' => return Err(line.error(&text[index..], "a leaf node has at most 8 × 8 cells")),
            _ => return Err(line.unexpected(&text[index..], "in a leaf node of ., * and $")),
        }
    }
    Ok(rows)
}

/// Reads a line `level nw ne sw se`. At level 1, which only multi-state rules use, the four quarters are states.
fn branch(tree: &mut Quadtree, line: &Line, text: &str, clues: &mut RuleClues) -> Result<()> {
    let words: Vec<&str> = text.split_ascii_whitespace().take(6).collect();
    let numbers: Option<Vec<u32>> = words.iter().map(|word| word.parse().ok()).collect();
    let Some(&[level @ 1..=u32::MAX, nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(line.error(text, "a node is five numbers: its level, from 1, and its four quarters"));
    };
    if level > MAX_MACROCELL_LEVEL {
        return Err(Error::TooLarge(format!("the pattern is too large: the limit is {MAX_MACROCELL_LEVEL} levels")));
    }
    let mut states: [u8; 4] = [0; 4];
    for (index, number) in [nw, ne, sw, se].into_iter().enumerate().filter(|&(_, number)| number != 0) {
        let fault = |cause: String| -> Error { line.error(words[index + 1], cause) };
        match tree.level_of(number) {
            _ if level == 1 => states[index] = clues.note(number.into(), line, words[index + 1])?,
            None => return Err(fault(format!("node {number} is not defined yet"))),
            Some(found) if found + 1 != level => {
                return Err(fault(format!("node {number} has level {found}, not {}", level - 1)));
            }
            Some(_) => {}
        }
    }
    if level == 1 {
        tree.push_states(states)
    } else {
        tree.push_branch(level, [nw, ne, sw, se])
    }
    Ok(())
}
