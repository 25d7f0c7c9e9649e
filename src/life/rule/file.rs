//! What a rule file defines.

use std::collections::BTreeMap;

use super::icons::Icons;
use crate::life::geometry::Point;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleFile {
    pub name: String,
    pub tree: Tree,
    pub is_hexagonal: bool,
    /// The sRGB colours of the states that the file gives one.
    pub colours: BTreeMap<u8, [u8; 3]>,
    pub names: BTreeMap<u8, String>,
    pub icons: Icons,
    /// It is empty for a rule that is built in and has no file.
    pub text: String,
    /// Whether it came with a pattern, and so is saved with it.
    pub is_embedded: bool,
}

/// A decision tree, which asks for the state of one cell after another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tree {
    pub states: u16,
    /// The cells that it asks for, in order, from the one that is being evolved.
    pub questions: Vec<Point>,
    /// A node has an entry for each state: where the next node starts or, after the last question, the
    /// next state. The root comes last.
    pub entries: Vec<u32>,
}

impl Tree {
    pub fn root(&self) -> u32 {
        (self.entries.len() - usize::from(self.states)) as u32
    }

    pub fn next_state(&self, state_at: impl Fn(Point) -> u8) -> u8 {
        let ask = |node: u32, &at: &Point| -> u32 { self.entries[node as usize + usize::from(state_at(at))] };
        self.questions.iter().fold(self.root(), ask) as u8
    }
}
