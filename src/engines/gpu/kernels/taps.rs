//! How `shaders/leap/range.wgsl` adds up a wide neighbourhood: by what changes as it moves down.

use std::collections::BTreeMap;

use super::shape::{LANES, Shape};
use super::structs::Tap;
use crate::life::RangeRule;

/// A tap spans at most this many cells, so that its sums for a whole block need only 128 cells of the row.
const WIDEST: i32 = 63;
/// Loading and lining up a block of one plane takes about as long as this many gates.
const LOAD_GATES: usize = 60;
/// lavapipe silently ends an invocation's loops after 65,535 turns in all.
const MOST_TURNS: i32 = 60_000;

pub struct Taps {
    /// The taps, with those of the lowest row first.
    pub taps: Vec<Tap>,
    /// The most cells that one tap spans.
    pub width: i32,
    /// The number of rows from one total to the next. A chequered neighbourhood changes least over two.
    stride: i32,
    total_digits: i32,
    weight_digits: i32,
    /// The operations that the taps take for 32 cells.
    pub gates: usize,
}

fn digits_of(number: i32) -> i32 {
    number.max(1).ilog2() as i32 + 1
}

/// Finds the cells whose weight changes as the neighbourhood moves down `stride` rows, by row and size of change.
fn changes(rule: &RangeRule, stride: i32) -> BTreeMap<(i32, i32), Vec<i32>> {
    let mut rows: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    for (run, (row, sign)) in
        rule.runs.iter().flat_map(|run| [(run, (run.row as i32, 1)), (run, (run.row as i32 - stride, -1))])
    {
        let weights = rows.entry(row).or_insert_with(|| vec![0; 2 * rule.range as usize + 1]);
        for x in run.columns.clone() {
            weights[(x + rule.range) as usize] += sign * run.weight;
        }
    }
    let mut changes: BTreeMap<(i32, i32), Vec<i32>> = BTreeMap::new();
    for (row, weights) in rows {
        for (x, weight) in (-rule.range as i32..).zip(weights).filter(|&(_, weight)| weight != 0) {
            changes.entry((row, weight)).or_default().push(x);
        }
    }
    changes
}

impl Taps {
    /// Finds the cheapest taps for a rule, by trying every width and both strides.
    pub fn of(rule: &RangeRule, planes: usize) -> Self {
        let with_stride = |stride: i32| {
            let changes = changes(rule, stride);
            (1..=WIDEST).map(move |width| Self::new(rule, &changes, width, stride, planes))
        };
        with_stride(1).chain(with_stride(2)).min_by_key(|taps| taps.gates).expect("there are some widths")
    }

    fn new(rule: &RangeRule, changes: &BTreeMap<(i32, i32), Vec<i32>>, width: i32, stride: i32, planes: usize) -> Self {
        let mut taps: Vec<Tap> = Vec::new();
        for (&(y, weight), columns) in changes.iter().rev() {
            let mut rest: &[i32] = columns;
            while let Some(&x) = rest.first() {
                let within: &[i32];
                (within, rest) = rest.split_at(rest.partition_point(|&column| column < x + width));
                let mask: u64 = within.iter().map(|column| 1 << (column - x)).sum();
                taps.push(Tap { x, y, weight, low_mask: mask as u32, high_mask: (mask >> 32) as u32 });
            }
        }
        let total_digits = digits_of(rule.totals().end() - rule.totals().start());
        let weight_digits = digits_of(taps.iter().map(|tap| tap.weight.abs()).max().unwrap_or(0));
        let loads = LOAD_GATES * planes * if width == 1 { 2 } else { 3 };
        let gates = taps.len().max(1) * (loads + (8 * width + 6 * total_digits * weight_digits) as usize);
        Self { taps, width, stride, total_digits, weight_digits, gates }
    }

    /// Whether every tap takes all the cells that it spans.
    pub fn are_solid(&self) -> bool {
        self.taps.iter().all(|tap| (tap.low_mask.count_ones() + tap.high_mask.count_ones()) as i32 == self.width)
    }

    /// Chooses how many parts a page's rows are cut into, and how many taps one turn of the kernel's loop takes. The
    /// walk down a part should be long compared with its run-up, and the kernel should be small.
    pub fn parts_and_batch(&self, shape: Shape) -> (i32, i32) {
        let rows = shape.page_rows();
        let range = shape.range();
        let most = LANES / shape.page_blocks() / self.stride;
        let usual: i32 = 1 << (rows / (4 * range).max(32)).clamp(1, most).ilog2();
        let turns = |(parts, batch): (i32, i32)| {
            ((2 * range + rows / parts) / self.stride + 1) * (self.taps.len() as i32 / batch + 3)
        };
        let mut choices = [usual, most].into_iter().flat_map(|parts| [1, 2, 4, 8].map(|batch| (parts, batch)));
        choices.find(|&choice| turns(choice) <= MOST_TURNS).unwrap_or((most, 32))
    }

    /// The kernel's constants, and its taps padded to a whole number of batches.
    pub fn for_kernel(&self, rule: &RangeRule, shape: Shape) -> (Vec<(&'static str, i32)>, Vec<Tap>) {
        let (parts, batch) = self.parts_and_batch(shape);
        let mut taps = self.taps.clone();
        taps.resize(taps.len().max(1).next_multiple_of(batch as usize), Tap::default());
        let constants = vec![
            ("TAPS", taps.len() as i32),
            ("BATCH", batch),
            ("PARTS", parts),
            ("STRIDE", self.stride),
            ("SUM_DIGITS", digits_of(self.width)),
            ("TOTAL_DIGITS", self.total_digits),
            ("WEIGHT_DIGITS", self.weight_digits),
            ("EMPTY_TOTAL", -rule.totals().start()),
        ];
        (constants, taps)
    }

    /// How many invocations share a page.
    pub fn lanes_a_page(&self, shape: Shape) -> i32 {
        shape.page_blocks() * self.stride * self.parts_and_batch(shape).0
    }
}
