//! Squares of cells that are run for several generations in vectors. In each generation one more ring of cells at the
//! edge goes wrong.
//!
//! Each lane holds rows that follow one another. The rows above and below a vector's rows are then simply the vectors
//! before and after it, except at the first and the last.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8, u64x4, u64x8};

use super::rows::{Row, RowCircuit, RowRule};

/// 64 × 64 cells, in which row *y* is lane *y* / 8 of vector *y* % 8.
#[repr(align(64))]
pub struct WideSquare(pub [[u64; 8]; 8]);

/// 32 × 32 cells, in which row *y* is lane *y* / 4 of vector *y* % 4.
#[repr(align(32))]
pub struct NarrowSquare(pub [[u32; 8]; 4]);

pub trait Square {
    fn step<S: Simd>(&mut self, simd: S, rule: &impl RowRule);

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, rules: &[impl RowRule; 2], generations: Range<usize>) {
        for generation in generations {
            self.step(simd, &rules[generation % 2]);
        }
    }

    fn advance(&mut self, circuit: &RowCircuit, generations: Range<usize>, level: Level) {
        match circuit {
            RowCircuit::Life(rules) => dispatch!(level, simd => self.run(simd, rules, generations)),
            RowCircuit::Counting(rules) => dispatch!(level, simd => self.run(simd, rules, generations)),
            RowCircuit::Lookup(rules) => dispatch!(level, simd => self.run(simd, rules, generations)),
        }
    }
}

impl Square for WideSquare {
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, rule: &impl RowRule) {
        let before = u64x8::load_array(simd, self.0[7]).rotate_elements_right::<1>().to_array();
        let after = u64x8::load_array(simd, self.0[0]).rotate_elements_left::<1>().to_array();
        for part in 0..8 / S::u64s::LEN {
            let lanes = part * S::u64s::LEN..(part + 1) * S::u64s::LEN;
            let mut above = Row::alone(S::u64s::from_slice(simd, &before[lanes.clone()]));
            let mut here = Row::alone(S::u64s::from_slice(simd, &self.0[0][lanes.clone()]));
            for vector in 0..7 {
                let below = Row::alone(S::u64s::from_slice(simd, &self.0[vector + 1][lanes.clone()]));
                rule.next(simd, [above, here, below]).store_slice(&mut self.0[vector][lanes.clone()]);
                (above, here) = (here, below);
            }
            let below = Row::alone(S::u64s::from_slice(simd, &after[lanes.clone()]));
            rule.next(simd, [above, here, below]).store_slice(&mut self.0[7][lanes]);
        }
    }
}

impl Square for NarrowSquare {
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, rule: &impl RowRule) {
        // Two rows share a word. They meet only at their edges, which go wrong anyway.
        let mut vectors = [u32x8::load_array(simd, self.0[3]).rotate_elements_right::<1>(); 6];
        for (vector, lanes) in vectors[1..].iter_mut().zip(self.0) {
            *vector = u32x8::load_array(simd, lanes);
        }
        vectors[5] = vectors[1].rotate_elements_left::<1>();
        for (index, lanes) in self.0.iter_mut().enumerate() {
            let above: Row<u64x4<S>> = Row::alone(vectors[index].bitcast());
            let rows = [above, Row::alone(vectors[index + 1].bitcast()), Row::alone(vectors[index + 2].bitcast())];
            *lanes = rule.next(simd, rows).bitcast::<u32x8<S>>().to_array();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::circuits::vector_widths;
    use crate::life::{Edges, Point, Rect, Rule, Soup, reference};

    #[test]
    fn every_vector_width_gives_the_references_cells_under_every_kind_of_circuit() {
        let area = Rect::new(0, 0, 64, 64);
        for (seed, name) in (0..).zip(["B3/S23", "B36/S23", "B1358/S0248", "B017/S1", "B2-a/S12", "B2/S34H", "W30"]) {
            let Ok(rule @ Rule::Binary(binary)) = name.parse() else { panic!("{name}") };
            let cells = Soup::new(if seed == 2 { 0.7 } else { 0.4 }, seed).cells(area, 1);
            let start = *cells.live().patch_at(Point::ZERO);
            let expected = *reference::run_cells(&cells, area, &rule, Edges::Dead, 1, 7).live().patch_at(Point::ZERO);
            for (width, level) in vector_widths() {
                let mut wide = WideSquare(from_fn(|vector| from_fn(|lane| start[8 * lane + vector])));
                wide.advance(&RowCircuit::new(binary), 1..8, level);
                for (y, row) in expected.into_iter().enumerate().take(57).skip(7) {
                    assert_eq!((wide.0[y % 8][y / 8] ^ row) << 7 >> 14, 0, "{name} with {width}");
                }
                let mut narrow = NarrowSquare(from_fn(|vector| from_fn(|lane| start[4 * lane + vector] as u32)));
                narrow.advance(&RowCircuit::new(binary), 1..8, level);
                for (y, row) in expected.into_iter().enumerate().take(25).skip(7) {
                    assert_eq!((narrow.0[y % 4][y / 4] ^ row as u32) << 7 >> 14, 0, "{name} with {width}");
                }
            }
        }
    }
}
