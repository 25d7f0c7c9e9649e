//! Parses every spelling of every family of rules, and writes each rule in one canonical spelling.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::notation::{self, MapOrder, Parsed};
use super::{names, range_notation};
use crate::error::Error;
use crate::life::rule::binary::Binary;
use crate::life::rule::marked::{Marked, Marking};
use crate::life::rule::range::RangeRule;
use crate::life::rule::table::{Neighbourhood, Table};
use crate::life::rule::von_neumann::von_neumann_named;
use crate::life::rule::{MOST_STATES, Rule};
use crate::words::excerpt;

/// Whether a text is meant to spell out what a rule does, and is not a name.
pub fn is_notation(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    lower.starts_with("map")
        || lower.contains(['/', ',', '|'])
        || lower.trim_start_matches(['b', 's', 'r', 'g', 'w']).chars().next().is_none_or(|c| c.is_ascii_digit())
}

/// Parses a rule's notation or a built-in name. It does not look for rule files.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Word processors turn the minus sign of a Hensel rule into a dash.
        let plain = text.split_whitespace().collect::<String>().replace(['−', '–', '‑'], "-");
        parse(&plain).map_err(|cause| Error::Rule {
            rule: excerpt(text.trim()),
            cause: if is_notation(text) { cause } else { "it is not the name of a known rule".to_owned() },
        })
    }
}

fn parse(text: &str) -> Parsed<Rule> {
    let text = names::string_of(text).unwrap_or(text);
    let lower = text.to_ascii_lowercase();
    if let Some(file) = von_neumann_named(&lower) {
        return Ok(Rule::File(file));
    }
    if let Some(family) = foreign_family(&lower) {
        return Err(format!("it is a {family} rule, and lifeshift does not run that family"));
    }
    if let Some((even, odd)) = text.split_once('|') {
        return by_turns(even, odd);
    }
    for marking in Marking::ALL {
        if let Some(base) = lower.strip_suffix(&format!("{marking:?}").to_lowercase()).map(|base| &text[..base.len()]) {
            let (table, near): (Table, Neighbourhood) =
                notation::parse(names::string_of(base).unwrap_or(base), MapOrder::MoreStates)
                    .map_err(|cause| format!("{marking:?} must follow a two-state rule of range 1; {cause}"))?;
            return Ok(Rule::Marked(Marked { base: Binary::new((table, near)), marking, near }));
        }
    }
    if text.is_empty() {
        return Err("it is empty; Life is B3/S23".to_owned());
    }
    if range_notation::is_range(&lower) {
        return of_range(range_notation::parse(&lower)?);
    }
    match (notation::parse(text, MapOrder::TwoStates), split_states(text)) {
        (Err(_), Some((base, states))) => decaying(Binary::new(notation::parse(&base, MapOrder::MoreStates)?), states),
        (parsed, _) => parsed.map(|parsed| Rule::Binary(Binary::new(parsed))),
    }
}

/// Names the family of a lower-case rule string, if that is one that other programs run and lifeshift does not.
fn foreign_family(text: &str) -> Option<&'static str> {
    let marks: String = text.chars().filter(|c| !c.is_ascii_digit() && !"/_".contains(*c)).collect();
    let counts = marks.trim_start_matches(['g', 'c']).replace('c', "").replace(['x', 'y', 'z'], "");
    let mut suffixes = ["bs", "sb", ""].iter().filter_map(|lists| counts.strip_prefix(lists));
    let is_triangular = suffixes.any(|suffix| ["l", "le", "lv", "li", "lo"].contains(&suffix));
    Some(match text {
        _ if !text.contains(|c: char| c.is_ascii_digit()) => return None,
        _ if is_triangular || text.ends_with(",nl") => "triangular",
        _ if marks.starts_with("m,") || marks.starts_with("ms,d") => "Margolus",
        _ if text.starts_with("2pca4,") => "partitioned (PCA)",
        _ if text.starts_with("3d") && text.contains('/') => "three-dimensional",
        _ if marks == "bsfkl" => "BSFKL",
        _ => return None,
    })
}

/// Parses two rules that take turns, the first in even generations.
fn by_turns(even: &str, odd: &str) -> Parsed<Rule> {
    let is_plain = |rule: Binary| !rule.has_b0() && !rule.is_two_rules();
    match (parse(even)?, parse(odd)?) {
        (Rule::Binary(even), Rule::Binary(odd))
            if is_plain(even) && is_plain(odd) && even.hexagonal == odd.hexagonal =>
        {
            Ok(Rule::Binary(Binary { odd: Some(odd.table).filter(|_| even != odd), ..even }))
        }
        _ => {
            Err("alternating rules must be two, each of two states and range 1, on the same grid and without B0"
                .to_owned())
        }
    }
}

/// Splits a Generations string into that of its two-state rule and its number of states.
fn split_states(text: &str) -> Option<(String, u32)> {
    let is_digit = |c: char| -> bool { c.is_ascii_digit() };
    let (lists, rest) = match text.strip_prefix(['g', 'G']) {
        Some(rest) => ("", rest),
        None => text
            .rsplit_once('/')
            .map(|(lists, rest)| (lists, rest.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(rest)))?,
    };
    let tail = rest.trim_start_matches(is_digit);
    let is_whole =
        lists.is_empty() != (lists.contains(['/', 's', 'S']) || lists.to_ascii_lowercase().starts_with("map"));
    let digits = Some(&rest[..rest.len() - tail.len()]).filter(|digits| is_whole && !digits.is_empty())?;
    let is_suffix =
        if lists.is_empty() { text.starts_with(['g', 'G']) } else { ["", "h", "H", "v", "V"].contains(&tail) };
    is_suffix.then(|| (format!("{lists}{tail}"), digits.parse().unwrap_or(u32::MAX)))
}

const NO_B0: &str = "empty space cannot come alive (B0) under a rule with more than two states";

fn decaying(base: Binary, states: u32) -> Parsed<Rule> {
    match u16::try_from(states) {
        Ok(2) => Ok(Rule::Binary(base)),
        Ok(3..=MOST_STATES) if base.has_b0() => Err(NO_B0.to_owned()),
        Ok(states @ 3..=MOST_STATES) => Ok(Rule::Generations(base, states)),
        _ => Err(format!("a Generations rule has from 2 to the limit of {MOST_STATES} states")),
    }
}

/// Turns a Larger than Life rule into a `Rule`. At range 1 it becomes an ordinary rule, which runs far faster.
fn of_range(rule: RangeRule) -> Parsed<Rule> {
    if rule.range > 1 {
        let is_refused = rule.states > 2 && rule.is_listed(false, 0);
        return if is_refused { Err(NO_B0.to_owned()) } else { Ok(Rule::Range(Arc::new(rule))) };
    }
    let table: Table = Table::from_fn(|block| {
        let cells =
            rule.runs.iter().flat_map(|run| run.columns.clone().map(move |x| (4 - 3 * run.row - x, run.weight)));
        rule.is_listed(block & Table::CENTRE != 0, cells.map(|(bit, weight)| weight * (block >> bit & 1) as i32).sum())
    });
    let hexagonal = rule.is_hexagonal && Neighbourhood::Hexagonal.suffices_for(&table);
    decaying(Binary { table, hexagonal, odd: None }, rule.states.into())
}

/// Writes the rule's one canonical string.
impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Neighbourhood::{Hexagonal, Moore, VonNeumann};
        let order = if self.states() == 2 { MapOrder::TwoStates } else { MapOrder::MoreStates };
        let plainest = |base: &Binary| {
            let choices: &[Neighbourhood] = if base.hexagonal { &[Hexagonal] } else { &[Moore, VonNeumann] };
            let turns = std::iter::once(base.table).chain(base.odd);
            turns.map(|table| notation::canonical(&table, choices, order)).collect::<Vec<String>>().join("|")
        };
        match self {
            Self::Binary(base) => out.write_str(&plainest(base)),
            Self::Generations(base, states) => {
                match plainest(base).strip_prefix('B').and_then(|lists| lists.split_once("/S")) {
                    Some((births, rest)) => {
                        let (survivals, suffix) = rest.split_at(rest.trim_end_matches(['H', 'V']).len());
                        write!(out, "{survivals}/{births}/{states}{suffix}")
                    }
                    None => write!(out, "{}/{states}", plainest(base)),
                }
            }
            Self::Marked(Marked { base, marking, .. }) if *base == Binary::life() => write!(out, "Life{marking:?}"),
            Self::Marked(Marked { base, marking, near }) => {
                write!(out, "{}{marking:?}", notation::canonical(&base.table, &[*near], order))
            }
            Self::Range(rule) => out.write_str(&rule.canonical),
            Self::File(file) => out.write_str(&file.name),
        }
    }
}
