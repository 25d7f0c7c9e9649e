//! Two-state rules on the CPU, on vectors of rows of 64 cells.
//!
//! The vectors are explicit. Left to vectorise plain loops, the compiler sometimes gathers each lane from memory, which
//! is five times slower.

use std::sync::Arc;

use fearless_simd::prelude::*;

use crate::life::{Binary, Point, Table};

/// Rows of cells, with their western and eastern neighbours and the two binary digits of the sum of all three.
#[derive(Clone, Copy)]
pub struct Row<V> {
    west: V,
    centre: V,
    east: V,
    ones: V,
    twos: V,
}

impl<V> Row<V> {
    /// Takes the same rows of three words that lie side by side.
    #[inline(always)]
    pub fn between<S: Simd>(before: V, centre: V, after: V) -> Self
    where
        V: SimdInt<S>,
    {
        Self::new(centre << 1 | before >> 63, centre, centre >> 1 | after << 63)
    }

    /// Takes rows whose first and last cells may come out wrong.
    #[inline(always)]
    pub fn alone<S: Simd>(centre: V) -> Self
    where
        V: SimdInt<S>,
    {
        Self::new(centre << 1, centre, centre >> 1)
    }

    #[inline(always)]
    fn new<S: Simd>(west: V, centre: V, east: V) -> Self
    where
        V: SimdInt<S>,
    {
        let (ones, twos) = add_bits(west, east, centre);
        Self { west, centre, east, ones, twos }
    }
}

/// The two binary digits of a sum of three bits.
#[inline(always)]
fn add_bits<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// The number of each cell's live neighbours, as digits that are worth 1, 2, 2 and 4.
#[inline(always)]
fn neighbours<S: Simd, V: SimdInt<S>>([above, here, below]: [Row<V>; 3]) -> [V; 4] {
    let (one, carry) = add_bits(above.ones, here.west ^ here.east, below.ones);
    let (two, four) = add_bits(above.twos, here.west & here.east, below.twos);
    [one, carry, two, four]
}

/// One way to work out the next generation of rows.
pub trait RowRule {
    /// Returns the next states of the middle one of three rows.
    fn next<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, rows: [Row<V>; 3]) -> V;
}

/// The quickest way that suits a rule. A pair has the rule for even generations, and then that for odd ones.
#[derive(Clone)]
pub enum RowCircuit {
    Life([Life; 2]),
    Counting(Arc<[Counting; 2]>),
    Lookup(Arc<[Lookup; 2]>),
}

impl RowCircuit {
    pub fn new(rule: Binary) -> Self {
        match rule.counts() {
            Some(Life::COUNTS) => Self::Life([Life; 2]),
            Some(_) => Self::Counting(Arc::new(rule.tables().each_ref().map(Counting::new))),
            None => Self::Lookup(Arc::new(rule.tables().each_ref().map(Lookup::new))),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Life;

impl Life {
    const COUNTS: [u16; 2] = [0b1000, 0b1100];
}

impl RowRule for Life {
    #[inline(always)]
    fn next<S: Simd, V: SimdInt<S, Element = u64>>(&self, _: S, rows: [Row<V>; 3]) -> V {
        let [one, carry, two, four] = neighbours(rows);
        (two ^ carry) & !four & (one | rows[1].centre)
    }
}

/// A rule that only counts, as a polynomial over XOR and AND in a cell's state and the binary digits of its count.
#[repr(align(64))]
pub struct Counting {
    /// Each product's coefficient fills a vector. Bit 0 of its index stands for the state, and the rest for the digits.
    terms: [[u64; 8]; 18],
}

impl Counting {
    fn new(table: &Table) -> Self {
        let counts = table.counts();
        let lives = |case: usize| u64::from(counts[case % 2] >> (case / 2) & 1);
        // A coefficient is the sum of the outcomes of all the cases whose bits are among its own.
        let coefficient = |term: usize| (0..=term).filter(|case| case & !term == 0).map(lives).sum::<u64>() % 2;
        Self { terms: std::array::from_fn(|term| [coefficient(term).wrapping_neg(); 8]) }
    }

    #[inline(always)]
    fn at_count<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, count: usize, state: V) -> V {
        V::from_slice(simd, &self.terms[2 * count][..V::LEN])
            ^ V::from_slice(simd, &self.terms[2 * count + 1][..V::LEN]) & state
    }

    #[inline(always)]
    fn at_four_counts<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, first: usize, inputs: [V; 3]) -> V {
        let [state, one, two] = inputs;
        let lower = self.at_count(simd, first, state) ^ self.at_count(simd, first + 1, state) & one;
        let upper = self.at_count(simd, first + 2, state) ^ self.at_count(simd, first + 3, state) & one;
        lower ^ upper & two
    }
}

impl RowRule for Counting {
    #[inline(always)]
    fn next<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, rows: [Row<V>; 3]) -> V {
        let [one, carry, two, four] = neighbours(rows);
        let state = rows[1].centre;
        let inputs = [state, one, two ^ carry];
        self.at_four_counts(simd, 0, inputs)
            ^ self.at_four_counts(simd, 4, inputs) & (four ^ two & carry)
            ^ self.at_count(simd, 8, state) & (four & two & carry)
    }
}

/// Any rule, as tables of 16 bytes in which a shuffle looks up one cell of every byte at once.
pub struct Lookup {
    /// A cell and its eastern neighbour pick the table. The row above and the western neighbour pick the byte, and the
    /// row below picks the bit.
    tables: [[u64; 2]; 4],
}

impl Lookup {
    fn new(table: &Table) -> Self {
        const PICKERS: [(i64, i64); 9] = [(-1, 1), (0, 1), (1, 1), (-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0)];
        let bits = PICKERS.map(|(x, y)| Table::bit(Point::new(x, y)));
        let block = |index: usize| (0..9).filter(|picker| index >> picker & 1 == 1).map(|picker| bits[picker]).sum();
        Self { tables: bytemuck::cast(Table::from_fn(|index| table.get(block(index))).0) }
    }

    /// Returns the next state of cell `x` of each byte, in that bit.
    #[inline(always)]
    fn next_at<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, x: u32, rows: [Row<V>; 3]) -> V {
        const EACH_BYTE: u64 = u64::MAX / 255;
        const SINGLE_BITS: [u64; 2] = [0x8040_2010_0804_0201, 0];
        let [above, here, below] = rows;
        let byte = three_around(above, x) & (7 * EACH_BYTE) | (here.west >> x & EACH_BYTE) << 3;
        let bit = looked_up(simd, &SINGLE_BITS, three_around(below, x) & (7 * EACH_BYTE));
        let own_bit = V::splat(simd, EACH_BYTE << x);
        let is_dead = (here.centre & own_bit).to_bytes().simd_eq(0);
        let [first, second, third, fourth] = &self.tables;
        let outcomes = (here.east & own_bit).to_bytes().simd_eq(0).select(
            is_dead.select(looked_up(simd, first, byte).to_bytes(), looked_up(simd, second, byte).to_bytes()),
            is_dead.select(looked_up(simd, third, byte).to_bytes(), looked_up(simd, fourth, byte).to_bytes()),
        );
        let dies = (V::from_bytes(outcomes) & bit).to_bytes().simd_eq(0);
        V::from_bytes(dies.select(V::splat(simd, 0).to_bytes(), own_bit.to_bytes()))
    }
}

/// Moves cell `x` of each byte, between its two neighbours, to the lowest three bits of that byte.
#[inline(always)]
fn three_around<S: Simd, V: SimdInt<S>>(row: Row<V>, x: u32) -> V {
    if x < 2 { row.west >> x } else { row.east >> (x - 2) }
}

#[inline(always)]
fn looked_up<S: Simd, V: SimdInt<S, Element = u64>>(simd: S, table: &[u64; 2], indices: V) -> V {
    V::block_splat(V::Block::from_slice(simd, table)).swizzle_dyn_within_blocks(indices.to_bytes())
}

impl RowRule for Lookup {
    #[inline(always)]
    fn next<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, rows: [Row<V>; 3]) -> V {
        let mut next = V::splat(simd, 0);
        for x in 0..8 {
            next |= self.next_at(simd, x, rows);
        }
        next
    }
}
