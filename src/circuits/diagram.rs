//! A rule file's decision tree as logic gates on the binary digits of the states.
//!
//! For each state of the cell itself, and each state that it can change to, there is a diagram that says when it does.
//! The diagrams are small even where the whole tree is not, since most transitions depend on few things. A node of a
//! diagram asks whether one neighbour is in some set of states.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::network::FIELDS;
use crate::life::{Point, Tree};

/// A tree with more entries than this would need too many gates, and would take long to find that out.
const MOST_ENTRIES: usize = 1 << 19;

/// The index of a gate in the builder's list, which stands for that gate's output.
type Signal = usize;
const NEVER: Signal = 0;
const ALWAYS: Signal = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum DigitGate {
    Constant(bool),
    /// A binary digit of the state of the cell at an offset.
    Digit(Point, usize),
    Not(Signal),
    And(Signal, Signal),
    Or(Signal, Signal),
    Xor(Signal, Signal),
}

/// A rule file's circuit, as the WGSL statements that give a cell's next state and their number of gates.
pub struct TableCircuit {
    pub wgsl: String,
    pub gates: usize,
}

impl TableCircuit {
    /// Compiles a decision tree, or returns `None` if the circuit would have more than `most_gates`.
    pub fn of(tree: &Tree, planes: usize, most_gates: usize) -> Option<Self> {
        if tree.entries.len() > MOST_ENTRIES {
            return None;
        }
        let mut builder = Builder { tree, planes, gates: Vec::new(), numbers: HashMap::default() };
        builder.add(DigitGate::Constant(false));
        builder.add(DigitGate::Constant(true));
        let mut flips = vec![NEVER; planes];
        for own in (0..tree.states).map(|state| state as u8) {
            let is_own = builder.is_among(Point::ZERO, &|state| Some(state == own));
            for next in tree.outcomes(own).into_iter().filter(|&next| next != own) {
                let when = builder.leads_to(tree.root(), 0, own, next, &mut HashMap::default(), 3 * most_gates)?;
                let changes = builder.and(is_own, when);
                for plane in (0..planes).filter(|plane| (own ^ next) >> plane & 1 == 1) {
                    flips[plane] = builder.or(flips[plane], changes);
                }
            }
        }
        let outputs: Vec<Signal> = (0..planes)
            .map(|plane| {
                let digit = builder.add(DigitGate::Digit(Point::ZERO, plane));
                builder.add(DigitGate::Xor(digit, flips[plane]))
            })
            .collect();
        Some(builder.spell(&outputs)).filter(|circuit| circuit.gates <= most_gates)
    }
}

struct Builder<'a> {
    tree: &'a Tree,
    planes: usize,
    /// Each gate comes after its operands.
    gates: Vec<DigitGate>,
    numbers: HashMap<DigitGate, Signal>,
}

impl Builder<'_> {
    fn add(&mut self, gate: DigitGate) -> Signal {
        *self.numbers.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.gates.len() - 1
        })
    }

    fn and(&mut self, a: Signal, b: Signal) -> Signal {
        match (a.min(b), a.max(b)) {
            (NEVER, _) => NEVER,
            (ALWAYS, other) => other,
            (first, second) => self.add(DigitGate::And(first, second)),
        }
    }

    fn or(&mut self, a: Signal, b: Signal) -> Signal {
        match (a.min(b), a.max(b)) {
            (NEVER, other) => other,
            (ALWAYS, _) => ALWAYS,
            (first, second) => self.add(DigitGate::Or(first, second)),
        }
    }

    /// Builds the signal that the cell at `at` is in a `wanted` state. A state that gives `None` may go either way.
    fn is_among(&mut self, at: Point, wanted: &dyn Fn(u8) -> Option<bool>) -> Signal {
        let answers: Vec<Option<bool>> = (0..1_u16 << self.planes)
            .map(|state| (state < self.tree.states).then(|| wanted(state as u8)).flatten())
            .collect();
        self.by_digits(at, &answers)
    }

    /// Builds the signal that gives each state its answer, by splitting the states on their highest digit.
    fn by_digits(&mut self, at: Point, answers: &[Option<bool>]) -> Signal {
        if !answers.contains(&Some(true)) {
            return NEVER;
        }
        if !answers.contains(&Some(false)) {
            return ALWAYS;
        }
        let (low, high) = answers.split_at(answers.len() / 2);
        if low.iter().zip(high).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b)) {
            return self.by_digits(at, &low.iter().zip(high).map(|(a, b)| a.or(*b)).collect::<Vec<_>>());
        }
        let digit = self.add(DigitGate::Digit(at, low.len().ilog2() as usize));
        let not_digit = self.add(DigitGate::Not(digit));
        match (self.by_digits(at, low), self.by_digits(at, high)) {
            (ALWAYS, when_set) => self.or(not_digit, when_set),
            (when_clear, ALWAYS) => self.or(digit, when_clear),
            (when_clear, when_set) => {
                let halves = [self.and(not_digit, when_clear), self.and(digit, when_set)];
                self.or(halves[0], halves[1])
            }
        }
    }

    /// Builds the signal that the neighbours lead from `node` to the state `next`. Gives up past `most_gates`.
    fn leads_to(
        &mut self,
        node: u32,
        depth: usize,
        own: u8,
        next: u8,
        known: &mut HashMap<(u32, usize), Signal>,
        most_gates: usize,
    ) -> Option<Signal> {
        let Some(&at) = self.tree.questions.get(depth) else {
            return Some(if node == u32::from(next) { ALWAYS } else { NEVER });
        };
        if let Some(&signal) = known.get(&(node, depth)) {
            return Some(signal);
        }
        let mut below = Vec::new();
        for entry in self.tree.entries_for(node, depth, own).to_vec() {
            below.push(self.leads_to(entry, depth + 1, own, next, known, most_gates)?);
        }
        let mut signal = NEVER;
        for rest in below.iter().copied().collect::<BTreeSet<Signal>>() {
            // A state that is sure to lead to `next` may be let through along with any other.
            let wanted = |state: u8| match below.get(usize::from(state)) {
                Some(&ALWAYS) if rest != ALWAYS => None,
                found => found.map(|&found| found == rest),
            };
            let is_asked_for = self.is_among(at, &wanted);
            let term = self.and(is_asked_for, rest);
            signal = self.or(signal, term);
        }
        known.insert((node, depth), signal);
        (self.gates.len() <= most_gates).then_some(signal)
    }

    fn spell(&self, outputs: &[Signal]) -> TableCircuit {
        let mut is_used: Vec<bool> = (0..self.gates.len()).map(|signal| outputs.contains(&signal)).collect();
        let mut statements = Vec::new();
        let mut gates = 0;
        for (signal, &gate) in self.gates.iter().enumerate().rev() {
            if !is_used[signal] {
                continue;
            }
            let (formula, operands) = match gate {
                DigitGate::Constant(value) => (format!("all_or_none({value})"), vec![]),
                DigitGate::Digit(Point { x, y }, plane) => {
                    let row = ["above", "here", "below"][(y + 1) as usize];
                    (format!("{row}[{plane}].{}", FIELDS[(x + 1) as usize]), vec![])
                }
                DigitGate::Not(a) => (format!("~s{a}"), vec![a]),
                DigitGate::And(a, b) => (format!("s{a} & s{b}"), vec![a, b]),
                DigitGate::Or(a, b) => (format!("s{a} | s{b}"), vec![a, b]),
                DigitGate::Xor(a, b) => (format!("s{a} ^ s{b}"), vec![a, b]),
            };
            gates += operands.len() / 2;
            for operand in operands {
                is_used[operand] = true;
            }
            statements.push(format!("    let s{signal}: Cells = {formula};\n"));
        }
        statements.reverse();
        let results: Vec<String> = outputs.iter().map(|signal| format!("s{signal}")).collect();
        TableCircuit { wgsl: format!("{}    return array({});\n", statements.concat(), results.join(", ")), gates }
    }
}
