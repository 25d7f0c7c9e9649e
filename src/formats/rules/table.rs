//! The `@TABLE` section: three settings, variables, and a transition a line.

use std::collections::BTreeMap;

use super::decisions::{Decisions, StateSet};
use crate::error::{Error, Result};
use crate::formats::text::{Line, after, offset_in};
use crate::life::{MOST_STATES, Point, Tree};
use crate::words::excerpt;

struct Neighbourhood {
    name: &'static str,
    /// The neighbours in the order of a line, which goes around the cell.
    ring: &'static [(i64, i64)],
    /// Each symmetry besides none and permute, as its name, its number of turns, and whether it has mirror images.
    symmetries: &'static [(&'static str, usize, bool)],
}

const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        ring: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &[("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true)],
    },
    Neighbourhood {
        name: "Moore",
        ring: &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("rotate4", 4, false),
            ("rotate8", 8, false),
            ("rotate4reflect", 4, true),
            ("rotate8reflect", 8, true),
            ("reflect_horizontal", 1, true),
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        ring: &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true)],
    },
    Neighbourhood { name: "oneDimensional", ring: &[(-1, 0), (1, 0)], symmetries: &[("reflect", 2, false)] },
];

struct TransitionReader<'a> {
    states: u16,
    neighbours: usize,
    /// The orders in which a line's neighbours are read, or `None` if they may come in any order.
    orders: Option<Vec<Vec<usize>>>,
    variables: BTreeMap<&'a str, Vec<u8>>,
    decisions: Decisions,
    warnings: &'a mut Vec<String>,
}

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// Reads a `@TABLE` section, and returns its decision tree and whether it is for hexagons.
pub fn read(section: &[Line], warnings: &mut Vec<String>) -> Result<(Tree, bool)> {
    let lines = section[1..].iter().filter(|line| !line.code().is_empty());
    let (settings, body): (Vec<&Line>, Vec<&Line>) =
        lines.partition(|line| SETTINGS.iter().any(|key| value_of(line, key).is_some()));
    let (line, value) = setting(&settings, "n_states", &section[0])?;
    let states: u16 = (leading_number(line, value, warnings)
        .and_then(|states| states.try_into().ok())
        .filter(|states| (2..=MOST_STATES).contains(states)))
    .ok_or_else(|| line.error(value, format!("n_states must be from 2 to the limit of {MOST_STATES}")))?;
    let (line, value) = setting(&settings, "neighborhood", &section[0])?;
    let neighbourhood = (NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(value)))
        .ok_or_else(|| line.error(value, "the neighborhoods are vonNeumann, Moore, hexagonal and oneDimensional"))?;
    let (line, value) = setting(&settings, "symmetries", &section[0])?;
    let orders = neighbourhood.orders(value).map_err(|cause| line.error(value, cause))?;

    let neighbours = neighbourhood.ring.len();
    let decisions = Decisions::new(states);
    let mut reader = TransitionReader { states, neighbours, orders, variables: BTreeMap::new(), decisions, warnings };
    for line in body {
        match after(line.code(), "var").filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(definition) => reader.define(line, definition)?,
            // A line of words with a colon was meant as a setting or a remark, and cannot be a transition.
            None if line.code().contains(':') && !reader.starts_transition(line) => {
                let number = line.number;
                reader.warnings.push(format!("line {number} is no setting and no transition, and was passed over"));
            }
            None => reader.add(line)?,
        }
    }
    let questions = [(0, 0)].iter().chain(neighbourhood.ring).map(|&(x, y)| Point::new(x, y));
    let tree =
        reader.decisions.into_tree(questions.collect()).map_err(|cause| section[0].error(section[0].row(), cause))?;
    Ok((tree, neighbourhood.name == "hexagonal"))
}

fn value_of<'a>(line: &'a Line, key: &str) -> Option<&'a str> {
    Some(after(line.code(), key)?.trim_start().strip_prefix(':')?.trim())
}

/// Reads the number that a word starts with. As in Golly, whatever follows the digits is ignored, with a warning.
fn leading_number(line: &Line, word: &str, warnings: &mut Vec<String>) -> Option<u64> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = word[..word.len() - rest.len()].parse().ok()?;
    if !rest.is_empty() {
        warnings.push(format!("line {} has \"{}\", which was read as {number}", line.number, excerpt(word)));
    }
    Some(number)
}

/// Finds the line and the value of the setting `key`, which must have exactly one value.
fn setting<'a>(settings: &[&'a Line], key: &str, heading: &Line) -> Result<(&'a Line, &'a str)> {
    let value = |line: &&'a Line| Some((*line, value_of(line, key)?));
    let mut found = settings.iter().filter_map(value);
    let first =
        found.next().ok_or_else(|| heading.error(heading.row(), format!("the table needs a line \"{key}:\"")))?;
    match found.find(|(_, other)| *other != first.1) {
        Some((line, other)) => Err(line.error(other, format!("the table gives \"{key}\" twice"))),
        None => Ok(first),
    }
}

impl Neighbourhood {
    fn orders(&self, symmetry: &str) -> std::result::Result<Option<Vec<Vec<usize>>>, String> {
        if symmetry.eq_ignore_ascii_case("permute") {
            return Ok(None);
        }
        let known = || [("none", 1, false)].iter().chain(self.symmetries);
        let Some(&(_, turns, is_mirrored)) = known().find(|(name, ..)| name.eq_ignore_ascii_case(symmetry)) else {
            let names: Vec<&str> = known().map(|(name, ..)| *name).collect();
            return Err(format!("the symmetries of {} are {} and permute", self.name, names.join(", ")));
        };
        let length = self.ring.len();
        // Stepping by one place short of a lap goes backward round the ring, which mirrors it.
        let steps = [1, length - 1].into_iter().take(1 + usize::from(is_mirrored));
        let order = move |step: usize, turn: usize| {
            (0..length).map(|place| (place * step + turn * length / turns) % length).collect()
        };
        Ok(Some(steps.flat_map(|step| (0..turns).map(move |turn| order(step, turn))).collect()))
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split([',', ' ', '\t']).filter(|word| !word.is_empty()).collect()
}

impl<'a> TransitionReader<'a> {
    fn values(&mut self, line: &Line, word: &str) -> Result<Vec<u8>> {
        if let Some(values) = self.variables.get(word) {
            return Ok(values.clone());
        }
        match leading_number(line, word, self.warnings) {
            Some(state) if state < self.states.into() => Ok(vec![state as u8]),
            Some(state) => Err(line.error(word, format!("there is no state {state}: n_states is {}", self.states))),
            _ => {
                Err(line.error(word, format!("\"{}\" is neither a state nor a variable defined above", excerpt(word))))
            }
        }
    }

    fn define(&mut self, line: &'a Line, definition: &'a str) -> Result<()> {
        let fault = || -> Error { line.error(line.row(), "a variable is defined as in var a={1,2}") };
        let (name, members) = definition.split_once('=').ok_or_else(fault)?;
        let mut values: Vec<u8> = Vec::new();
        for word in members.split(['{', '}']).flat_map(words) {
            let new: Vec<u8> = self.values(line, word)?.into_iter().filter(|value| !values.contains(value)).collect();
            values.extend(new);
        }
        if values.is_empty() {
            return Err(fault());
        }
        self.variables.insert(name.trim(), values);
        Ok(())
    }

    fn starts_transition(&self, line: &Line) -> bool {
        let first = words(line.code()).first().copied().unwrap_or_default();
        self.variables.contains_key(first) || first.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Splits a transition into the cell, its neighbours and the next state. As in Golly, a remark may follow.
    fn fields(&mut self, line: &'a Line) -> Result<Vec<&'a str>> {
        let mut fields = words(line.code());
        let wanted = self.neighbours + 2;
        let first = fields.first().copied().unwrap_or_default();
        if first.len() > 3 && first.bytes().all(|byte| byte.is_ascii_digit()) {
            fields = first.split_inclusive(|_| true).collect();
        }
        let extra =
            fields.get(wanted).filter(|&extra| self.variables.contains_key(extra) || extra.parse::<u64>().is_ok());
        // An extra field that only a space sets apart is a remark, and any other is one state too many.
        let is_remark = |extra: &str| {
            let before = &line.text[..offset_in(&line.text, extra)];
            before.ends_with([' ', '\t']) && !before.trim_end().ends_with(',')
        };
        if fields.len() < wanted || extra.is_some_and(|extra| !is_remark(extra)) {
            let cause = format!("a transition has {wanted} states in this neighborhood, not {}", fields.len());
            return Err(line.error(line.row(), cause));
        }
        if let Some(extra) = extra {
            let extra = excerpt(extra);
            self.warnings.push(format!("line {} goes on with \"{extra}\", which was taken for a remark", line.number));
        }
        fields.truncate(wanted);
        Ok(fields)
    }

    /// Adds a transition for each way to give values to the variables that the line has more than once.
    fn add(&mut self, line: &'a Line) -> Result<()> {
        let fields = self.fields(line)?;
        let values: Vec<Vec<u8>> = fields.iter().map(|word| self.values(line, word)).collect::<Result<_>>()?;
        let first_of = |field: usize| fields.iter().position(|other| *other == fields[field]).unwrap_or(field);
        let output = fields.len() - 1;
        if first_of(output) == output && values[output].len() > 1 {
            let cause = "a variable can be the next state only if the line has it as an input too";
            return Err(line.error(fields[output], cause));
        }
        // Golly counts through the variables in the order of their names, which decides between two matches.
        let mut bound: Vec<usize> = (0..=output).filter(|&field| first_of(field) != field).map(first_of).collect();
        bound.sort_by_key(|&field| fields[field]);
        bound.dedup();
        let mut sets: Vec<StateSet> = values.iter().map(|values| StateSet::of(values)).collect();
        let ways = bound.iter().map(|&field| values[field].len()).fold(1, usize::saturating_mul);
        for mut number in 0..ways {
            let mut next = values[output][0];
            for &variable in &bound {
                let value = values[variable][number % values[variable].len()];
                number /= values[variable].len();
                for field in (0..output).filter(|&field| first_of(field) == variable) {
                    sets[field] = StateSet::of(&[value]);
                }
                next = if first_of(output) == variable { value } else { next };
            }
            self.add_variants(&sets[..output], next).map_err(|cause| line.error(line.row(), cause))?;
        }
        Ok(())
    }

    fn add_variants(&mut self, sets: &[StateSet], next: u8) -> std::result::Result<(), &'static str> {
        let Some(orders) = &self.orders else { return self.decisions.add(sets[0], &sets[1..], true, next) };
        for order in orders {
            let ring: Vec<StateSet> = order.iter().map(|place| sets[1 + place]).collect();
            self.decisions.add(sets[0], &ring, false, next)?;
        }
        Ok(())
    }
}
