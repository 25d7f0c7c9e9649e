//! Rules of every family.

mod binary;
mod file;
mod hensel;
mod icons;
mod isotropic;
mod marked;
mod range;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod transitions;
mod von_neumann;

use std::sync::Arc;

pub use binary::Binary;
pub use file::{RuleFile, Tree};
pub use icons::{ICON_SIDES, IconSet, Icons};
pub use isotropic::{Isotropic, TRANSITIONS, Transition};
pub use marked::{Marked, Marking};
pub use range::{RangeRule, Run};
pub use table::Table;
pub use text::{NAMED_RULES, is_notation};
pub use transitions::{decayed, next_marked};

pub const MOST_STATES: u16 = 256;

/// A rule of any family. The clones of a large rule share it, so any rule is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Binary(Binary),
    /// A base rule and a number of states, from 3. A cell that does not survive decays through the states above 1.
    Generations(Binary, u16),
    Marked(Marked),
    Range(Arc<RangeRule>),
    File(Arc<RuleFile>),
}

impl Rule {
    pub fn life() -> Self {
        Self::Binary(Binary::life())
    }

    /// The two-state rule on the 3 × 3 neighbourhood that this rule is built on, if there is one.
    pub fn base(&self) -> Option<Binary> {
        match *self {
            Self::Binary(base) | Self::Generations(base, _) | Self::Marked(Marked { base, .. }) => Some(base),
            Self::Range(_) | Self::File(_) => None,
        }
    }

    pub fn states(&self) -> u16 {
        match self {
            Self::Binary(_) => 2,
            Self::Generations(_, states) => *states,
            Self::Marked(marked) => marked.marking.state_names().len() as u16,
            Self::Range(rule) => rule.states,
            Self::File(file) => file.tree.states,
        }
    }

    /// The number of binary digits in the rule's highest state.
    pub fn planes(&self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }

    /// How many cells away a cell can be felt in one generation.
    pub fn range(&self) -> i64 {
        if let Self::Range(rule) = self { rule.range } else { 1 }
    }

    /// The highest state that a soup's cells get. It is 1 except under a rule file, where no state is special.
    pub fn highest_in_soup(&self) -> u8 {
        if let Self::File(_) = self { (self.states() - 1) as u8 } else { 1 }
    }

    /// Whether even and odd generations follow different tables.
    pub fn alternates(&self) -> bool {
        if let Self::Range(rule) = self { rule.alternates() } else { self.base().is_some_and(|base| base.alternates()) }
    }

    pub fn is_hexagonal(&self) -> bool {
        match self {
            Self::Range(rule) => rule.is_hexagonal,
            Self::File(file) => file.is_hexagonal,
            _ => self.base().is_some_and(|base| base.hexagonal),
        }
    }

    /// Whether the rule is known to treat a pattern and its mirror images alike.
    pub fn is_mirror_symmetric(&self) -> bool {
        !matches!(self, Self::Marked(_) if self.is_hexagonal())
            && self.base().is_some_and(|base| base.is_mirror_symmetric())
    }

    /// Whether the rule marks where cells have been alive.
    pub fn has_envelope(&self) -> bool {
        matches!(self, Self::Marked(marked) if marked.marking != Marking::Investigator)
    }

    /// The rule's well-known name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        let canonical = self.to_string();
        NAMED_RULES.iter().find(|(_, rule)| *rule == canonical).map(|(name, _)| *name)
    }

    /// Returns the rule marked so that its file, if it has one, is saved with the pattern.
    pub fn embedded(&self) -> Self {
        let Self::File(file) = self else { return self.clone() };
        Self::File(Arc::new(RuleFile { is_embedded: true, ..RuleFile::clone(file) }))
    }

    /// The icons that the rule's file gives it, if any.
    pub fn icons(&self) -> Option<&Icons> {
        let Self::File(file) = self else { return None };
        Some(&file.icons).filter(|icons| !icons.0.is_empty())
    }

    /// The warnings about what was odd in the rule's file.
    pub fn warnings(&self) -> Vec<String> {
        let Self::File(file) = self else { return Vec::new() };
        file.warnings.iter().map(|warning| format!("in the rule {}, {warning}", file.name)).collect()
    }

    pub fn state_name(&self, state: u8) -> Option<&str> {
        match self {
            Self::File(file) => file.names.get(&state).map(String::as_str),
            Self::Marked(marked) => marked.marking.state_names().get(usize::from(state)).copied(),
            _ => Some(["dead", "alive", "dying"][usize::from(state.min(2))]),
        }
    }

    /// The state that a cell gets when its board changes to the `other` rule. A state that `other` lacks dies.
    pub fn state_under(&self, other: &Self, state: u8) -> u8 {
        match self {
            Self::Marked(marked) if other.states() == 2 => marked.marking.is_alive(state).into(),
            _ if u16::from(state) < other.states() => state,
            _ => 0,
        }
    }
}
