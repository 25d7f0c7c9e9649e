//! Leaves for two-state rules, at a bit a cell.

use std::array::from_fn;
use std::sync::atomic::AtomicU64;

use fearless_simd::Level;

use super::leaf::{Leaf, LeafRule};
use crate::circuits::{NarrowSquare, RowCircuit, Square, WideSquare};
use crate::life::{Quadtree, Rule};

/// Defines a leaf whose rows are each a `$row`, and the rule that steps four such leaves as a `$square`.
macro_rules! bit_leaf {
    ($(#[$attribute:meta])* $leaf:ident, $rule:ident, $row:ty, $square:ident, counts: $counts:literal) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        pub struct $leaf([[$row; 4]; <$row>::BITS as usize / 4]);

        impl $leaf {
            /// Row *y* is lane *y* / `VECTORS` of vector *y* % `VECTORS`, as in the square.
            const VECTORS: usize = <$row>::BITS as usize / 4;

            #[inline(always)]
            fn joined(quarters: &[Self; 4]) -> $square {
                let mut square = [[[[0; 2]; 4]; 2]; Self::VECTORS];
                for (vector, halves) in square.iter_mut().enumerate() {
                    for (half, lanes) in halves.iter_mut().enumerate() {
                        let [west, east] = [quarters[2 * half].0[vector], quarters[2 * half + 1].0[vector]];
                        *lanes = [[west[0], east[0]], [west[1], east[1]], [west[2], east[2]], [west[3], east[3]]];
                    }
                }
                $square(bytemuck::cast(square))
            }

            #[inline(always)]
            fn middle(square: &$square) -> Self {
                Self(from_fn(|vector| from_fn(|lane| (square.0[vector][lane + 2] >> (Self::SIDE / 2)) as $row)))
            }
        }

        impl Leaf for $leaf {
            type Words = [AtomicU64; size_of::<$leaf>() / 8];

            const LEVEL: u8 = <$row>::BITS.ilog2() as u8;

            #[inline(always)]
            fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
                Self(from_fn(|vector| from_fn(|lane| row(0, Self::VECTORS * lane + vector) as $row)))
            }

            #[inline(always)]
            fn row(&self, _: usize, y: usize) -> u64 {
                self.0[y % Self::VECTORS][y / Self::VECTORS].into()
            }

            fn middle_of(quarters: &[Self; 4]) -> Self {
                Self::middle(&Self::joined(quarters))
            }

            fn push_to(&self, tree: &mut Quadtree) {
                tree.push_square(&from_fn::<u32, { <$row>::BITS as usize }, _>(|y| self.row(0, y) as u32));
            }
        }

        #[derive(Clone)]
        pub struct $rule(RowCircuit);

        impl LeafRule for $rule {
            type Leaf = $leaf;

            fn of(rule: &Rule) -> Option<Self> {
                let Rule::Binary(rule) = rule else { return None };
                (rule.counts().is_some() == $counts).then(|| Self(RowCircuit::new(*rule)))
            }

            fn advance(&mut self, quarters: &[$leaf; 4], generations: usize, parity: usize) -> $leaf {
                let mut square = $leaf::joined(quarters);
                square.advance(&self.0, parity..parity + generations, Level::new());
                $leaf::middle(&square)
            }
        }
    };
}

bit_leaf! {
    /// A leaf of 32 × 32 cells, for rules that only count. Their circuits are so short that vectors of rows are stepped
    /// faster than smaller nodes could be looked up.
    #[repr(C, align(64))]
    WideLeaf, WideRule, u32, WideSquare, counts: true
}

bit_leaf! {
    /// A leaf of 16 × 16 cells, for rules that must be looked up in a table.
    #[repr(C, align(32))]
    NarrowLeaf, NarrowRule, u16, NarrowSquare, counts: false
}
