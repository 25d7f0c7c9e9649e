//! The `@TREE` section: three settings, and then a node a line.

use crate::error::{Error, Result};
use crate::formats::text::Line;
use crate::life::{MOST_STATES, Point, Tree};
use crate::words::excerpt;

const QUESTIONS: [(i64, i64); 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

pub fn read(section: &[Line]) -> Result<Tree> {
    let lines = section[1..].iter().filter(|line| !line.code().is_empty());
    let (settings, nodes): (Vec<&Line>, Vec<&Line>) =
        lines.partition(|line| line.code().starts_with(char::is_alphabetic) && line.code().contains('='));
    let setting = |index: usize, is_right: &dyn Fn(usize) -> bool, rule: &str| -> Result<usize> {
        let named = |line: &&Line| line.code().split('=').next().map(str::trim) == Some(SETTINGS[index]);
        let line = settings.iter().copied().find(named).unwrap_or(&section[0]);
        let value: Option<usize> = line.code().split('=').nth(1).and_then(|value| value.trim().parse().ok());
        value
            .filter(|&value| is_right(value))
            .ok_or_else(|| line.error(line.row(), format!("{}= must be {rule}", SETTINGS[index])))
    };
    let states = setting(0, &|states| (2..=MOST_STATES.into()).contains(&states), "from 2 to the limit of 256")?;
    let neighbours = setting(1, &|neighbours| [4, 8].contains(&neighbours), "4 or 8")?;
    setting(2, &|count| count == nodes.len(), &format!("the number of nodes that follow, {}", nodes.len()))?;

    let (mut depths, mut entries): (Vec<usize>, Vec<u32>) = Default::default();
    for line in &nodes {
        let words: Vec<&str> = line.code().split_whitespace().collect();
        if words.len() != 1 + states {
            let cause = format!("a node is its depth and {states} entries, not {}", words.len() - 1);
            return Err(line.error(line.row(), cause));
        }
        let number = |word: &str| -> Result<usize> {
            word.parse().map_err(|_| line.error(word, format!("expected a whole number, not \"{}\"", excerpt(word))))
        };
        let depth = number(words[0])?;
        for word in &words[1..] {
            let entry = number(word)?;
            let fault = |cause: String| -> Error { line.error(word, cause) };
            entries.push(match depth {
                1 if entry < states => entry as u32,
                1 => return Err(fault(format!("there is no state {entry}"))),
                _ if depths.get(entry).is_some_and(|below| below + 1 == depth) => (entry * states) as u32,
                _ => return Err(fault(format!("{entry} is not an earlier node, one less deep than this"))),
            });
        }
        depths.push(depth);
    }
    if depths.last() != Some(&(neighbours + 1)) {
        let last: &Line = nodes.last().unwrap_or(&&section[0]);
        let cause = format!("the last node is the root, and must have depth {}", neighbours + 1);
        return Err(last.error(last.row(), cause));
    }
    let questions = QUESTIONS[8 - neighbours..].iter().map(|&(x, y)| Point::new(x, y));
    Ok(Tree { states: states as u16, questions: questions.collect(), entries })
}
