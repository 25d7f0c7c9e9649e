//! Finds which rule a pattern is for. The rule is settled last, since a rule file may follow the cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rules::{RuleText, Rulebook, file_names, is_definition, is_file_name, name_in, read_rule_file, rule_lines};
use super::text::{Line, Zip};
use crate::error::{Error, Result};
use crate::life::{Grid, Rule, is_notation};
use crate::words::excerpt;

/// The options for reading a pattern.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub rules: Rulebook,
    /// The rule that the cells will run under, whatever rule the file names.
    pub rule: Option<Rule>,
    /// Whether to drop the markings of History and its kin, where that changes no live cell's fate.
    pub flattens: bool,
}

/// The clues to a pattern's rule that a reader gathers as it goes, to be settled at the end.
#[derive(Default)]
pub struct RuleClues {
    reading: Reading,
    zip: Option<Zip>,
    /// The text of the file's rule, as a line of its own.
    stated: Option<Line>,
    /// Whether the rule has more than two states, so that capital letters in RLE are surely states.
    pub has_many_states: bool,
    /// Where the file first has a cell in each state above 1, as an empty line at that place.
    first_cells: BTreeMap<u8, Line>,
    /// The rule files that came with the cells.
    brought: RuleText,
}

pub struct SettledRule {
    pub rule: Rule,
    /// The notice for the user, if the rule was flattened and only the lowest plane of the cells is to be kept.
    pub flattened: Option<String>,
    /// A notice of which meaning of the rule's name was taken, if the name has two.
    pub doubt: Option<String>,
    /// The lines of any rule files that came with the pattern and were not used.
    pub spare: Vec<Line>,
}

impl RuleClues {
    pub fn new(reading: &Reading, zip: Option<Zip>) -> Self {
        let has_many_states = reading.rule.as_ref().is_some_and(|rule| rule.states() > 2);
        Self { reading: reading.clone(), zip, has_many_states, ..Self::default() }
    }

    /// Records the rule string that the file states, and returns the grid of its suffix.
    pub fn state(&mut self, line: &Line, part: &str) -> Result<Option<Grid>> {
        let (text, grid) = Grid::split_off(part).map_err(|error| line.error(part, error))?;
        self.has_many_states = match text.parse::<Rule>() {
            Ok(rule) => rule.states() > 2,
            Err(_) if is_file_name(text.trim()) => true,
            Err(error) => return Err(line.error(part, error)),
        };
        self.stated = Some(Line { text: text.trim().to_owned(), ..line.tail(part) });
        Ok(grid)
    }

    /// Checks a cell's state, and remembers the start of `part` as its place if it is the first cell in that state.
    pub fn note(&mut self, state: u64, line: &Line, part: &str) -> Result<u8> {
        let state: u8 = state
            .try_into()
            .map_err(|_| line.error(part, format!("a cell is in state {state}, but the highest is 255")))?;
        if state > 1 {
            self.first_cells.entry(state).or_insert_with(|| Line { text: String::new(), ..line.tail(part) });
        }
        Ok(state)
    }

    pub fn is_stated(&self) -> bool {
        self.stated.is_some()
    }

    /// The number of states of the rule that the file has named so far, if that rule can be found yet.
    pub fn stated_states(&self) -> Option<u16> {
        let Some(stated) = &self.stated else { return Some(2) };
        self.reading.rules.find(&stated.text).ok().map(|rule| rule.states())
    }

    /// The number of states of the file's rule, or else of the rule in the options, if cells decay under that rule.
    pub fn decaying_states(&self) -> Option<u16> {
        let stated = self.stated.as_ref().and_then(|stated| stated.text.parse().ok());
        let rule: Rule = stated.or(self.reading.rule.clone())?;
        matches!(rule, Rule::Generations(..) | Rule::Range(_)).then(|| rule.states())
    }

    pub fn bring(&mut self, line: Line) -> Result<()> {
        self.brought.push(line)
    }

    pub fn settle(mut self) -> Result<SettledRule> {
        let name = self.stated.as_ref().map(|stated| stated.text.clone());
        let own = self.own_rule()?;
        let is_brought = matches!(&own, Rule::File(file) if file.is_embedded);
        let doubt = name
            .filter(|_| !is_brought && self.reading.rule.is_none())
            .and_then(|name| self.reading.rules.doubt_about(&name, &own));
        let wants_two = self.reading.rule.as_ref().map_or(self.reading.flattens, |rule| rule.states() == 2);
        if let Rule::Marked(marked) = own {
            self.require_states_of(&own)?;
            if wants_two && self.first_cells.keys().all(|&state| marked.marking.is_harmless(state)) {
                let rule = Rule::Binary(marked.base);
                let name = rule.name().map_or_else(|| rule.to_string(), str::to_owned);
                let notice = format!("{name}{:?} was flattened to {name}: its markings are dropped", marked.marking);
                return Ok(SettledRule { rule, flattened: Some(notice), doubt, spare: self.brought.lines });
            }
            self.first_cells.retain(|&state, _| !wants_two || !marked.marking.is_harmless(state));
        }
        self.require_states_of(self.reading.rule.as_ref().unwrap_or(&own))?;
        Ok(SettledRule { rule: own, flattened: None, doubt, spare: self.brought.lines })
    }

    fn require_states_of(&self, rule: &Rule) -> Result<()> {
        let strangers = self.first_cells.iter().filter(|(state, _)| u16::from(**state) >= rule.states());
        let Some((state, place)) = strangers.min_by_key(|(_, place)| (place.number, place.skipped)) else {
            return Ok(());
        };
        let states = if rule.states() == 2 { "0 and 1".to_owned() } else { format!("0 to {}", rule.states() - 1) };
        let rule = excerpt(&rule.to_string());
        Err(place
            .error(&place.text, format!("a cell is in state {state}, but the rule {rule} has only states {states}")))
    }

    fn own_rule(&mut self) -> Result<Rule> {
        let Some(stated) = self.stated.take() else { return Ok(Rule::life()) };
        let name: &str = &stated.text;
        // The forums add a rule file to LifeHistory patterns, for programs that do not know that rule.
        if is_file_name(name) && !matches!(name.parse(), Ok(Rule::Marked(_))) {
            if let Some(lines) = self.take_brought(name) {
                return Ok(Rule::File(Arc::new(read_rule_file(&lines, name, true)?)));
            }
            for member in file_names(name).into_iter().filter(|_| Rulebook::may_be_file(name)) {
                let Some(file) = self.zip.as_mut().and_then(|zip| zip.file_named(&member)) else { continue };
                let blame = |error: Error| error.in_file(&member);
                let lines = rule_lines(Box::new(file.map_err(blame)?), &member).map_err(blame)?;
                if lines.iter().any(is_definition) {
                    return Ok(Rule::File(Arc::new(read_rule_file(&lines, name, true).map_err(blame)?)));
                }
            }
        }
        match (self.reading.rules.find(name), self.reading.rule.clone()) {
            (Err(error), Some(rule)) if error.is_about_rule() && !is_notation(name) => Ok(rule),
            (Err(error), _) if error.is_about_rule() => Err(stated.locate(name, error)),
            (found, _) => found,
        }
    }

    fn take_brought(&mut self, name: &str) -> Option<Vec<Line>> {
        let is_its_start = |line: &Line| name_in(line).is_some_and(|found| found.eq_ignore_ascii_case(name));
        let start = self.brought.lines.iter().position(is_its_start)?;
        let end = start + 1 + self.brought.lines[start + 1..].iter().take_while(|line| name_in(line).is_none()).count();
        // A rule file that only gives colours to a rule from elsewhere does not define that rule.
        let defines =
            self.reading.rules.find(name).is_err() || self.brought.lines[start..end].iter().any(is_definition);
        defines.then(|| self.brought.lines.drain(start..end).collect())
    }
}
