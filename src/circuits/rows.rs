//! A circuit run on the CPU, each gate on many rows of 64 cells at once.

use super::network::FIELDS;
use super::two_input::{Circuit, Gate};
use crate::life::Table;

#[derive(Clone)]
pub struct RowCircuit<const ROWS: usize> {
    /// With operands that are places in `signals`, and the place of each result.
    gates: Vec<(Gate, usize)>,
    output: usize,
    /// Each field of the inputs, which has a row more above and below, and then each gate.
    signals: Vec<u64>,
}

impl<const ROWS: usize> RowCircuit<ROWS> {
    /// An input has a row more above and below.
    const PITCH: usize = ROWS + 2;

    pub fn new(table: &Table) -> Self {
        let mut circuit = Self { gates: Vec::new(), output: 0, signals: vec![0; FIELDS.len() * Self::PITCH] };
        let mut places: foldhash::HashMap<usize, usize> = Default::default();
        for (signal, gate) in Circuit::quickly(table).gates_in_use() {
            circuit.output = circuit.signals.len();
            match gate {
                Gate::Input { row, field } => circuit.output = field * Self::PITCH + row,
                Gate::Constant(value) => circuit.signals.extend([if value { u64::MAX } else { 0 }; ROWS]),
                _ => {
                    circuit.gates.push((gate.with_operands(|operand| places[&operand]), circuit.output));
                    circuit.signals.extend([0; ROWS]);
                }
            }
            places.insert(signal, circuit.output);
        }
        circuit
    }

    /// The next generation. `row` gives each of `ROWS + 2` rows as its cells' western neighbours,
    /// its cells, and their eastern neighbours.
    #[inline(always)]
    pub fn apply(&mut self, row: impl Fn(usize) -> [u64; 3]) -> [u64; ROWS] {
        let inputs: &mut [u64] = &mut self.signals[..FIELDS.len() * Self::PITCH];
        for index in 0..Self::PITCH {
            let [west, centre, east] = row(index);
            let ones = west ^ east;
            let twos = west & east;
            for (field, word) in
                [west, centre, east, ones, twos, ones ^ centre, twos | ones & centre].into_iter().enumerate()
            {
                inputs[field * Self::PITCH + index] = word;
            }
        }
        for &(gate, place) in &self.gates {
            let (known, results) = self.signals.split_at_mut(place);
            match gate {
                Gate::And(a, b) => Self::combine(&known[a..], &known[b..], results, |a, b| a & b),
                Gate::AndNot(a, b) => Self::combine(&known[a..], &known[b..], results, |a, b| a & !b),
                Gate::Or(a, b) => Self::combine(&known[a..], &known[b..], results, |a, b| a | b),
                Gate::Xor(a, b) => Self::combine(&known[a..], &known[b..], results, |a, b| a ^ b),
                Gate::Constant(_) | Gate::Input { .. } => {}
            }
        }
        let output: &[u64] = &self.signals[self.output..][..ROWS];
        std::array::from_fn(|index| output[index])
    }

    #[inline(always)]
    fn combine(a: &[u64], b: &[u64], results: &mut [u64], operation: impl Fn(u64, u64) -> u64) {
        for ((result, &a), &b) in results[..ROWS].iter_mut().zip(&a[..ROWS]).zip(&b[..ROWS]) {
            *result = operation(a, b);
        }
    }
}
