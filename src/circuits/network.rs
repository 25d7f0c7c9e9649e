//! A circuit of gates that each do any function of three signals.

use super::formula::length;
use crate::life::Table;

/// The cost of a usual gate. A gate with a longer spelling costs more, as a compiler is likelier to split it.
pub const GATE_COST: usize = 16;

/// The fields of `Row` in `shaders/shared/evolving.wgsl`. The first three are cells, and the rest their sums.
pub const FIELDS: [&str; 7] = ["west", "centre", "east", "pair_ones", "pair_twos", "triple_ones", "triple_twos"];
/// A circuit's inputs are the fields of three rows: the row above, the cell's own, and the row below.
pub const INPUTS: usize = 3 * FIELDS.len();

/// The number of an input or, from [`INPUTS`] on, of a gate.
pub type Signal = usize;

pub fn input_table(input: Signal) -> Table {
    Table::from_fn(|block| {
        let [west, centre, east] = [2, 1, 0].map(|bit| block >> (6 - 3 * (input / FIELDS.len()) + bit) & 1);
        let pair = west + east;
        let triple = west + centre + east;
        [west, centre, east, pair % 2, pair / 2, triple % 2, triple / 2][input % FIELDS.len()] == 1
    })
}

#[derive(Clone, Copy, Debug)]
pub struct ThreeInputGate {
    pub operands: [Signal; 3],
    /// The gate's truth table, which has a bit for each of the eight values of its operands.
    pub function: u8,
}

impl ThreeInputGate {
    pub fn table(&self, tables: &[Table]) -> Table {
        let entries: [u64; 8] = std::array::from_fn(|entry| u64::from(self.function >> entry & 1).wrapping_neg());
        let choose = |by: u64, clear: u64, set: u64| -> u64 { clear & !by | set & by };
        Table(std::array::from_fn(|word| {
            let [a, b, c] = self.operands.map(|signal| tables[signal].0[word]);
            let [first, second, third, fourth] =
                [0, 2, 4, 6].map(|entry| choose(a, entries[entry], entries[entry + 1]));
            choose(c, choose(b, first, second), choose(b, third, fourth))
        }))
    }
}

/// A circuit as a list in which each gate comes after its operands, and the last gate is the output.
#[derive(Clone)]
pub struct Network {
    pub gates: Vec<ThreeInputGate>,
    /// The truth table of every signal.
    pub tables: Vec<Table>,
}

impl Network {
    /// Builds a network of the gates that `output` depends on. `gates` may come in any order.
    pub fn of(gates: &[ThreeInputGate], output: Signal, inputs: &[Table]) -> Self {
        let mut network = Self { gates: Vec::new(), tables: inputs[..INPUTS].to_vec() };
        let mut renamed: Vec<Option<Signal>> =
            (0..INPUTS + gates.len()).map(|signal| (signal < INPUTS).then_some(signal)).collect();
        network.adopt(gates, output, &mut renamed);
        network
    }

    fn adopt(&mut self, gates: &[ThreeInputGate], signal: Signal, renamed: &mut [Option<Signal>]) -> Signal {
        if let Some(known) = renamed[signal] {
            return known;
        }
        let ThreeInputGate { operands, function } = gates[signal - INPUTS];
        let gate = ThreeInputGate { operands: operands.map(|operand| self.adopt(gates, operand, renamed)), function };
        self.tables.push(gate.table(&self.tables));
        self.gates.push(gate);
        *renamed[signal].insert(self.output())
    }

    pub fn output(&self) -> Signal {
        self.tables.len() - 1
    }

    pub fn gate(&self, signal: Signal) -> Option<&ThreeInputGate> {
        self.gates.get(signal.checked_sub(INPUTS)?)
    }

    /// Says which signals the row below must work out for itself, when it runs this circuit upside down. That row can
    /// borrow any signal that sees only the two rows, and treats them alike. If turning the rule upside down changes
    /// it, nothing can be borrowed.
    pub fn unshared(&self) -> Vec<bool> {
        if !is_own_mirror_image(&self.tables[self.output()]) {
            return vec![true; self.tables.len()];
        }
        let mut needed: Vec<bool> = (0..=self.output()).map(|signal| signal == self.output()).collect();
        for signal in (INPUTS..=self.output()).rev() {
            needed[signal] &= !is_shared(&self.tables[signal]);
            if needed[signal] {
                for operand in self.gates[signal - INPUTS].operands {
                    needed[operand] = true;
                }
            }
        }
        needed
    }

    /// The cost of stepping two rows together, including their sums.
    pub fn cost(&self) -> usize {
        let inputs = || self.gates.iter().flat_map(|gate| gate.operands).filter(|&signal| signal < INPUTS);
        let is_used = |&field: &usize| inputs().any(|signal| signal % FIELDS.len() == field);
        let costs = self.gates.iter().map(|gate| GATE_COST / 2 + length(gate.function));
        let times = self.unshared().into_iter().skip(INPUTS).map(|is_own| 1 + usize::from(is_own));
        2 * GATE_COST * (3..FIELDS.len()).filter(is_used).count()
            + costs.zip(times).map(|(cost, times)| cost * times).sum::<usize>()
    }
}

// In a truth table the row above picks the word, the cell's own row the byte, and the row below the bit.

fn is_shared(Table(words): &Table) -> bool {
    let transposed =
        |word: u64| (0..64).fold(0, |all: u64, bit: u32| all | (word >> bit & 1) << (bit % 8 * 8 + bit / 8));
    words.iter().all(|word| *word == words[0]) && transposed(words[0]) == words[0]
}

pub fn is_own_mirror_image(Table(words): &Table) -> bool {
    const EACH_BYTE: u64 = u64::MAX / 255;
    (0..8).all(|above| (0..above).all(|below| (words[above] >> below ^ words[below] >> above) & EACH_BYTE == 0))
}
