//! A rule's table run on the CPU, on many rows of 64 cells at once.
//!
//! The circuit is a binary decision diagram, in which each node picks between two earlier ones by one cell of the
//! block. All nodes are alike, so the loop over them has no branch to mispredict.

use crate::life::Table;

/// A word for each row, placed so that vector instructions can load it whole.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Signal<const ROWS: usize>([u64; ROWS]);

#[derive(Clone)]
pub struct RowCircuit<const ROWS: usize> {
    /// The nodes that test each bit of a block. A node names the signals to take if the bit is clear, and if it is set.
    levels: [Vec<[u8; 2]>; 9],
    output: u8,
    /// The signals are constant 0, constant 1, and then one for each node. No table needs more than 141 nodes.
    signals: Box<[Signal<ROWS>; 256]>,
}

impl<const ROWS: usize> RowCircuit<ROWS> {
    pub fn new(table: &Table) -> Self {
        let mut outcomes: Vec<u8> = (0..Table::BLOCKS).map(|block| u8::from(table.get(block))).collect();
        let mut first = 2;
        let levels = std::array::from_fn(|_| {
            let mut nodes: Vec<[u8; 2]> = Vec::new();
            let signal_for = |&pair: &[u8; 2]| {
                if pair[0] == pair[1] {
                    return pair[0];
                }
                if !nodes.contains(&pair) {
                    nodes.push(pair);
                }
                first + nodes.iter().take_while(|&&node| node != pair).count() as u8
            };
            outcomes = outcomes.as_chunks().0.iter().map(signal_for).collect();
            first += nodes.len() as u8;
            nodes
        });
        let mut signals = Box::new([Signal([0; ROWS]); 256]);
        signals[1] = Signal([u64::MAX; ROWS]);
        Self { levels, output: outcomes[0], signals }
    }

    /// Returns the next generation of `ROWS` rows. Each of `columns` has `ROWS + 2` rows, and they hold the cells'
    /// western neighbours, the cells themselves, and their eastern neighbours.
    #[inline(always)]
    pub fn apply(&mut self, columns: [&[u64]; 3]) -> [u64; ROWS] {
        let mut next: u8 = 2;
        for (bit, nodes) in self.levels.iter().enumerate() {
            let mut cells = [0; ROWS];
            cells.copy_from_slice(&columns[2 - bit % 3][2 - bit / 3..][..ROWS]);
            for &[if_clear, if_set] in nodes {
                let mut picked = self.signals[usize::from(if_clear)];
                let other = &self.signals[usize::from(if_set)];
                for (y, row) in picked.0.iter_mut().enumerate() {
                    *row ^= (*row ^ other.0[y]) & cells[y];
                }
                self.signals[usize::from(next)] = picked;
                next += 1;
            }
        }
        self.signals[usize::from(self.output)].0
    }
}
