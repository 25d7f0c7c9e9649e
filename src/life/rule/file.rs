//! What a rule file defines.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use foldhash::HashSet;

use super::icons::Icons;
use crate::life::geometry::Point;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleFile {
    pub name: String,
    pub tree: Tree,
    pub is_hexagonal: bool,
    /// The sRGB colour of each state that the file gives a colour.
    pub colours: BTreeMap<u8, [u8; 3]>,
    pub names: BTreeMap<u8, String>,
    pub icons: Icons,
    /// The file's text, which is empty for a built-in rule that has no file.
    pub text: String,
    /// Whether the file came with a pattern, and so is saved with it.
    pub is_embedded: bool,
    /// What was odd in the file, and how it was read.
    pub warnings: Vec<String>,
}

/// A tree may take megabytes, so only the name is hashed.
impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// A decision tree, which asks for the state of one cell after another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tree {
    pub states: u16,
    /// The cells that the tree asks about, in order, as offsets from the cell that is being evolved.
    pub questions: Vec<Point>,
    /// A node has an entry for each state: where the next node starts or, after the last question, the
    /// next state. The root comes last.
    pub entries: Vec<u32>,
}

impl Tree {
    pub fn root(&self) -> u32 {
        (self.entries.len() - usize::from(self.states)) as u32
    }

    /// The entries of a node that a cell in the state `own` can come to.
    pub fn entries_for(&self, node: u32, depth: usize, own: u8) -> &[u32] {
        let entries = &self.entries[node as usize..][..usize::from(self.states)];
        if self.questions[depth] == Point::ZERO { &entries[usize::from(own)..][..1] } else { entries }
    }

    /// The states that a cell in the state `own` can have next.
    pub fn outcomes(&self, own: u8) -> Vec<u8> {
        let mut nodes = vec![self.root()];
        for depth in 0..self.questions.len() {
            let below: HashSet<u32> =
                nodes.into_iter().flat_map(|node| self.entries_for(node, depth, own)).copied().collect();
            nodes = below.into_iter().collect();
        }
        nodes.sort_unstable();
        nodes.into_iter().map(|state| state as u8).collect()
    }

    pub fn next_state(&self, state_at: impl Fn(Point) -> u8) -> u8 {
        let ask = |node: u32, &at: &Point| -> u32 { self.entries[node as usize + usize::from(state_at(at))] };
        self.questions.iter().fold(self.root(), ask) as u8
    }
}
