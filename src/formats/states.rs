//! Cell states above 1: refused under a two-state rule, flattened under History and Super rules.

use crate::error::Result;
use crate::life::{Grid, Rule, parse_rule_and_grid};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum States {
    #[default]
    Two,
    History,
    Super,
}

impl States {
    /// Reads a file's rule, which may be a two-state rule with markings, such as `LifeHistory`.
    pub fn parse_rule(text: &str) -> Result<(Rule, Option<Grid>, Self)> {
        let (name, suffix): (&str, &str) = text.split_at(text.find(':').unwrap_or(text.len()));
        let name: &str = name.trim_end();
        for (ending, states) in [("history", Self::History), ("super", Self::Super)] {
            if name.to_ascii_lowercase().ends_with(ending)
                && let Ok((rule, grid)) =
                    parse_rule_and_grid(&format!("{}{suffix}", &name[..name.len() - ending.len()]))
            {
                return Ok((rule, grid, states));
            }
        }
        parse_rule_and_grid(text).map(|(rule, grid): (Rule, Option<Grid>)| (rule, grid, Self::Two))
    }

    /// Whether a cell in this state is alive, or why it has no two-state meaning.
    pub fn is_alive(self, state: u64) -> std::result::Result<bool, String> {
        match (self, state) {
            (_, 0 | 1) | (Self::History, 2..=5) | (Self::Super, 2..=5 | 7..=25) => Ok(state % 2 == 1),
            (Self::Two, _) => Err(format!("a cell is in state {state}, but the rule has only states 0 and 1")),
            (_, 6) => {
                Err("state 6 is a boundary cell that kills its neighbours, which two states cannot do".to_owned())
            }
            _ => Err(format!("a {self:?} rule has no state {state}")),
        }
    }

    pub fn notice(self, rule: Rule) -> Option<String> {
        let name: String = rule.name().map_or_else(|| rule.to_string(), str::to_owned);
        (self != Self::Two).then(|| format!("{name}{self:?} was flattened to {name}: its markings are dropped"))
    }
}
