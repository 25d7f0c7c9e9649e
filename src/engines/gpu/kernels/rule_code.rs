//! What the evolve kernels need of a rule: its file of `shaders/rules/`, its circuits, and any data.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::shape::Shape;
use super::taps::Taps;
use crate::circuits::{Combine, TableCircuit, totals};
use crate::formats::wireworld;
use crate::life::{Binary, Marked, Marking, Point, RangeRule, Rule, Tree};
use crate::shader::import;

/// One step down a decision tree, for 32 cells, costs about as much as this many gates.
const QUESTION_GATES: usize = 600;

/// A rule file with more gates than the first limit is walked as a tree, and one above the second does not leap.
const MOST_TABLE_GATES: usize = 2000;
const MOST_LEAPING_GATES: usize = 400;

#[derive(Default)]
pub struct RuleCode {
    /// The WGSL source of the shader module `host/rule`.
    pub wgsl: String,
    pub constants: Vec<(&'static str, i32)>,
    /// The two-state rule whose function `combine` this code calls, if it calls one.
    pub circuit: Option<Binary>,
    /// What the kernel's extra buffer holds, if it has one.
    pub data: Vec<u32>,
    /// The operations for 32 cells and one generation, which measure the time to run and to compile.
    pub gates: usize,
    /// Whether the code is small enough for a leap kernel to repeat.
    pub leaps: bool,
    /// How many invocations share a page, under a rule with a wide range.
    pub lanes_a_page: i32,
}

impl RuleCode {
    pub fn of(rule: &Rule) -> Arc<Self> {
        static KNOWN: LazyLock<Mutex<HashMap<Rule, Arc<RuleCode>>>> = LazyLock::new(Mutex::default);
        const MOST_KNOWN: usize = 64;
        let mut known = KNOWN.lock();
        if known.len() >= MOST_KNOWN && !known.contains_key(rule) {
            known.clear();
        }
        Arc::clone(known.entry(rule.clone()).or_insert_with(|| Arc::new(Self::new(rule))))
    }

    fn new(rule: &Rule) -> Self {
        let mut code = match rule {
            Rule::Binary(base) => Self::around(*base, "rules/two_states", 1, 0),
            Rule::Generations(base, _) => Self::around(*base, "rules/generations", 1, 5 * rule.planes()),
            Rule::Marked(marked) => Self::marked(*marked),
            Rule::Range(wide) => Self::range(wide, rule.planes()),
            Rule::File(file) if file.tree == wireworld().tree => {
                // Wire fires next to one or two heads. It is no head itself, so only this rule's births matter.
                Self::around(Binary::counting(&[1, 2], &[0, 1]), "rules/wireworld", 1, 6)
            }
            Rule::File(file) => match TableCircuit::of(&file.tree, rule.planes(), MOST_TABLE_GATES) {
                Some(circuit) => Self::table(&circuit, rule.planes()),
                None => Self::tree(&file.tree, rule.planes()),
            },
        };
        code.constants.push(("STATES", rule.states().into()));
        code
    }

    fn around(circuit: Binary, file: &str, signals: i32, more_gates: usize) -> Self {
        Self {
            wgsl: import(file),
            constants: vec![("SIGNALS", signals)],
            circuit: Some(circuit),
            gates: Combine::of(circuit).gates + more_gates,
            leaps: signals <= 2,
            ..Self::default()
        }
    }

    fn marked(Marked { base, marking, near }: Marked) -> Self {
        let (file, signals, gates): (&str, i32, usize) = match marking {
            Marking::History => ("rules/history", 2, 28),
            Marking::Super => ("rules/super", 18, 500),
            Marking::Investigator => ("rules/investigator", 6, 300),
        };
        let mut code = Self::around(base, file, signals, gates);
        code.constants.push(("NEAR", near.mask() as i32));
        code
    }

    fn range(rule: &RangeRule, planes: usize) -> Self {
        let taps = Taps::of(rule, planes);
        let shape = Shape::Range(rule.range as i32);
        let (mut constants, list) = taps.for_kernel(rule, shape);
        constants.push(("SIGNALS", 1));
        Self {
            wgsl: totals::sum_of(taps.width, taps.are_solid()) + &totals::lives(rule),
            constants,
            data: bytemuck::cast_slice(&list).to_vec(),
            gates: taps.gates,
            lanes_a_page: taps.lanes_a_page(shape),
            ..Self::default()
        }
    }

    fn table(circuit: &TableCircuit, planes: usize) -> Self {
        let function = "fn next_by_table(above: Rows, here: Rows, below: Rows) -> States";
        Self {
            wgsl: format!("{}{function} {{\n{}}}\n", import("rules/table"), circuit.wgsl),
            constants: vec![("SIGNALS", planes as i32)],
            gates: circuit.gates + 4 * planes,
            leaps: circuit.gates <= MOST_LEAPING_GATES && planes <= 4,
            ..Self::default()
        }
    }

    fn tree(tree: &Tree, planes: usize) -> Self {
        let root = tree.root() as i32;
        let asked: Vec<String> = tree.questions.iter().map(|Point { x, y }| (4 + 3 * y + x).to_string()).collect();
        Self {
            wgsl: format!("const ASKED = array({});\n{}", asked.join(", "), import("rules/tree")),
            constants: vec![("SIGNALS", planes as i32), ("QUESTIONS", asked.len() as i32), ("ROOT", root)],
            data: tree.entries.clone(),
            gates: QUESTION_GATES * asked.len(),
            ..Self::default()
        }
    }
}
