//! Circuits of gates with two inputs.
//!
//! Every signal is held as its truth table over the 512 blocks of 3 × 3 cells, so finding one to reuse is a comparison.
//! A function that no single gate gives is split on a signal and solved in halves. A short seeded search looks for the
//! order of splits that needs the fewest gates.

use std::collections::BTreeMap;

use self::TwoInputGate::{And, AndNot, Constant, Input, Or, Xor};
use super::formula::OPERANDS;
use super::network::{FIELDS, INPUTS, Network, ThreeInputGate, input_table};
use crate::life::Table;

/// The names of the three rows that the WGSL function `combine` takes.
const ROWS: [&str; 3] = ["above", "here", "below"];

const SEARCH_STEPS: usize = 160;

/// An index into [`Builder::gates`].
type Signal = usize;

const ZERO: Signal = 0;
const ONE: Signal = 1;

#[derive(Clone, Copy, Debug)]
pub enum TwoInputGate {
    Constant(bool),
    /// One of the inputs of a [`Network`], by its number.
    Input(usize),
    And(Signal, Signal),
    AndNot(Signal, Signal),
    Or(Signal, Signal),
    Xor(Signal, Signal),
}

impl TwoInputGate {
    fn operands(self) -> Option<(Signal, &'static str, Signal)> {
        match self {
            Constant(_) | Input(_) => None,
            And(a, b) => Some((a, "& ", b)),
            AndNot(a, b) => Some((a, "& ~", b)),
            Or(a, b) => Some((a, "| ", b)),
            Xor(a, b) => Some((a, "^ ", b)),
        }
    }
}

fn and(a: &Table, b: &Table) -> Table {
    a.zip(b, |a, b| a & b)
}

fn and_not(a: &Table, b: &Table) -> Table {
    a.zip(b, |a, b| a & !b)
}

fn xor(a: &Table, b: &Table) -> Table {
    a.zip(b, |a, b| a ^ b)
}

fn is_empty(table: &Table) -> bool {
    *table == Table::default()
}

/// How to join the two halves of a function that was split on a signal.
#[derive(Clone, Copy)]
enum Join {
    /// Solve both halves, and let the signal choose between them.
    Select,
    /// Solve where the signal is 0, and correct that where it is 1.
    CorrectOnes,
    CorrectZeros,
}

type Plan = Vec<(Signal, Join)>;

#[derive(Clone, Default)]
struct Builder {
    gates: Vec<TwoInputGate>,
    tables: Vec<Table>,
}

impl Builder {
    fn add(&mut self, gate: TwoInputGate) -> Signal {
        let of = |signal: Signal| -> &Table { &self.tables[signal] };
        let table: Table = match gate {
            Constant(value) => Table::from_fn(|_| value),
            Input(input) => input_table(input),
            And(a, b) => and(of(a), of(b)),
            AndNot(a, b) => and_not(of(a), of(b)),
            Or(a, b) => of(a).zip(of(b), |a, b| a | b),
            Xor(a, b) => xor(of(a), of(b)),
        };
        self.tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            self.gates.push(gate);
            self.tables.push(table);
            self.gates.len() - 1
        })
    }

    /// Starts a builder with the inputs and an adder over the neighbours, and returns three orders of splits to try.
    /// For `two_rows` the adder counts the cell too, and first adds the rows that the cell below has as well.
    fn with_adder(two_rows: bool) -> (Self, [Vec<Signal>; 3]) {
        let mut builder = Self::default();
        let mut add = |gate: TwoInputGate| -> Signal { builder.add(gate) };
        add(Constant(false));
        add(Constant(true));
        let [above, here, below]: [[Signal; 7]; 3] =
            std::array::from_fn(|row| std::array::from_fn(|field| add(Input(row * FIELDS.len() + field))));
        let centre = here[1];

        let [first, second, third] =
            if two_rows { [&here[5..], &below[5..], &above[5..]] } else { [&above[5..], &below[5..], &here[3..]] };
        let two_ones = add(Xor(first[0], second[0]));
        let ones = add(Xor(two_ones, third[0]));
        let carries = [add(And(first[0], second[0])), add(And(two_ones, third[0]))];
        let carry = add(Or(carries[0], carries[1]));

        // Four signals are now worth two neighbours each, and are added in pairs.
        let pairs = [(first[1], second[1]), (third[1], carry)];
        let odd = pairs.map(|(a, b)| add(Xor(a, b)));
        let both = pairs.map(|(a, b)| add(And(a, b)));
        let either = pairs.map(|(a, b)| add(Or(a, b)));
        let twos = add(Xor(odd[0], odd[1]));
        let parts = [add(Xor(both[0], both[1])), add(And(odd[0], odd[1]))];
        let fours = add(Or(parts[0], parts[1]));
        let eights = add(And(both[0], both[1]));

        // Life is the AND of the last two gates here: two or three neighbours, and an odd count or a live centre.
        let one_pair = add(Xor(either[0], either[1]));
        add(And(twos, one_pair));
        add(Or(ones, centre));

        let cells: Vec<Signal> =
            vec![centre, above[1], below[1], here[0], here[2], above[0], below[2], above[2], below[0]];
        let by_count = [&[fours, eights, twos, ones], &cells[..]].concat();
        let by_pairs = [&[above[4], below[4], here[4], above[3], below[3], here[3]], &cells[..]].concat();
        (builder, [by_count, by_pairs, cells])
    }

    /// Finds a signal that equals `target` on the blocks in `care`, adding at most one gate.
    fn find(&mut self, target: &Table, care: &Table) -> Option<Signal> {
        let wanted = and(target, care);
        let seen: Vec<Table> = self.tables.iter().map(|table| and(table, care)).collect();
        let having =
            |test: &dyn Fn(&Table) -> bool| -> Vec<Signal> { (0..seen.len()).filter(|&s| test(&seen[s])).collect() };
        let covering = having(&|table| is_empty(&and_not(&wanted, table)));
        let within = having(&|table| is_empty(&and_not(table, &wanted)));
        if let Some(&signal) = within.iter().find(|&&signal| seen[signal] == wanted) {
            return Some(signal);
        }
        let apart = having(&|table| is_empty(&and(table, &wanted)));
        let pair = |firsts: &[Signal], seconds: &[Signal], operation: fn(&Table, &Table) -> Table| {
            let mut pairs = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| (a, b)));
            pairs.find(|&(a, b)| operation(&seen[a], &seen[b]) == wanted)
        };
        let by_table: BTreeMap<[u64; 8], Signal> =
            (0..seen.len()).rev().map(|signal| (seen[signal].0, signal)).collect();
        let gate = (pair(&covering, &covering, and).map(|(a, b)| And(a, b)))
            .or_else(|| pair(&covering, &apart, and_not).map(|(a, b)| AndNot(a, b)))
            .or_else(|| pair(&within, &within, |a, b| a.zip(b, |a, b| a | b)).map(|(a, b)| Or(a, b)))
            .or_else(|| (0..seen.len()).find_map(|a| Some(Xor(a, *by_table.get(&xor(&seen[a], &wanted).0)?))))?;
        Some(self.add(gate))
    }

    /// Builds a signal that equals `target` on `care`. A plan splits on all nine cells, so it never runs out too soon.
    fn solve(&mut self, target: &Table, care: &Table, plan: &[(Signal, Join)]) -> Signal {
        let useful = plan.iter().position(|&(split, _)| {
            !is_empty(&and(care, &self.tables[split])) && !is_empty(&and_not(care, &self.tables[split]))
        });
        if let Some(signal) = self.find(target, care) {
            return signal;
        }
        let (&(split, join), rest) = plan[useful.unwrap_or(0)..].split_first().expect("a single block is a constant");
        let set = and(care, &self.tables[split]);
        let clear = and_not(care, &self.tables[split]);
        let (first, second) = if matches!(join, Join::CorrectZeros) { (&set, &clear) } else { (&clear, &set) };
        let base = self.solve(target, first, rest);
        if let Some(signal) = self.find(target, care) {
            return signal;
        }
        if matches!(join, Join::Select) {
            let other = self.solve(target, second, rest);
            let halves = [self.add(AndNot(base, split)), self.add(And(other, split))];
            return self.find(target, care).unwrap_or_else(|| self.add(Or(halves[0], halves[1])));
        }
        let wrong = self.solve(&xor(target, &self.tables[base]), second, rest);
        let correction = if matches!(join, Join::CorrectOnes) { And(wrong, split) } else { AndNot(wrong, split) };
        let correction = self.add(correction);
        self.add(Xor(base, correction))
    }
}

/// A circuit of two-input gates that computes one rule table.
pub struct Circuit {
    gates: Vec<TwoInputGate>,
    /// The signals that the output depends on, in order; the output is last.
    used: Vec<Signal>,
}

impl Circuit {
    fn build(mut builder: Builder, table: &Table, plan: &Plan) -> Self {
        let everything = builder.tables[ONE];
        let output = builder.solve(table, &everything, plan);
        assert_eq!(builder.tables[output], *table, "a circuit must equal its table");
        let mut needed: Vec<bool> = (0..=output).map(|signal| signal == output).collect();
        for signal in (ZERO..=output).rev() {
            if let (true, Some((a, _, b))) = (needed[signal], builder.gates[signal].operands()) {
                needed[a] = true;
                needed[b] = true;
            }
        }
        Self { gates: builder.gates, used: (0..=output).filter(|&signal| needed[signal]).collect() }
    }

    pub fn size(&self) -> usize {
        self.used.iter().filter(|&&signal| self.gates[signal].operands().is_some()).count()
    }

    /// Searches for a small circuit that computes `table`.
    pub fn smallest(table: &Table, two_rows: bool) -> Self {
        let (builder, orders) = Builder::with_adder(two_rows);
        let attempt = |plan: Plan| -> (Self, Plan) { (Self::build(builder.clone(), table, &plan), plan) };
        let starts = orders.iter().flat_map(|order| {
            [Join::Select, Join::CorrectOnes].map(|join| order.iter().map(|&split| (split, join)).collect::<Plan>())
        });
        let mut best = starts.map(attempt).min_by_key(|(circuit, _)| circuit.size()).expect("six starts");

        let mut random = Random::default();
        // A large circuit gets fewer steps of search, since each is slow and gains it little.
        for _ in 0..SEARCH_STEPS * 60 / best.0.size().max(60) {
            let mut plan = best.1.clone();
            let (split, _) = plan.remove(random.below(plan.len()));
            let place = random.below(plan.len() + 1);
            plan.insert(place, (split, [Join::Select, Join::CorrectOnes, Join::CorrectZeros][random.below(3)]));
            let candidate = attempt(plan);
            if candidate.0.size() <= best.0.size() {
                best = candidate;
            }
        }
        best.0
    }

    /// Writes the statements of the WGSL function `combine`, ending in its `return`.
    pub fn wgsl(&self) -> String {
        let name = |signal: Signal| -> String {
            match self.gates[signal] {
                Constant(value) => format!("vec2({}u)", if value { u32::MAX } else { 0 }),
                Input(input) => format!("{}.{}", ROWS[input / FIELDS.len()], FIELDS[input % FIELDS.len()]),
                _ => format!("s{signal}"),
            }
        };
        let statements = self.used.iter().filter_map(|&signal| {
            let (a, operator, b) = self.gates[signal].operands()?;
            Some(format!("    let s{signal}: Cells = {} {operator}{};\n", name(a), name(b)))
        });
        statements.collect::<String>() + &format!("    return {};\n", name(self.used[self.used.len() - 1]))
    }

    /// Converts the circuit to a network of three-input gates, each of which ignores its third input.
    pub fn network(&self) -> Network {
        let [a, b, _] = OPERANDS;
        let renamed = |signal: Signal| if let Input(input) = self.gates[signal] { input } else { INPUTS + signal };
        let of_two = |x, y, function| ThreeInputGate { operands: [x, y, y].map(renamed), function };
        let gate = |gate: &TwoInputGate| match *gate {
            Constant(value) => ThreeInputGate { operands: [0; 3], function: if value { u8::MAX } else { 0 } },
            Input(input) => ThreeInputGate { operands: [input; 3], function: a },
            And(x, y) => of_two(x, y, a & b),
            AndNot(x, y) => of_two(x, y, a & !b),
            Or(x, y) => of_two(x, y, a | b),
            Xor(x, y) => of_two(x, y, a ^ b),
        };
        let inputs: Vec<Table> = (0..INPUTS).map(input_table).collect();
        Network::of(&self.gates.iter().map(gate).collect::<Vec<_>>(), INPUTS + self.used[self.used.len() - 1], &inputs)
    }
}

/// A generator that gives the same numbers every time, so that a rule always has the same circuit.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.max(1).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}
