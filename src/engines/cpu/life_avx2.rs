//! Steps a tile under Life, four rows at a time. This is `circuits::next_life` in AVX2's own instructions, since the
//! compiler makes poor vectors of rows that overlap.

use std::arch::x86_64::__m256i;

use pulp::cast;
use pulp::x86::V3;

use super::bit_changes::{BitChanges, windows};
use crate::life::Patch;

type FourRows = __m256i;

#[derive(Clone, Copy)]
pub struct LifeAvx2(V3);

impl LifeAvx2 {
    /// Returns `None` on a processor that lacks AVX2.
    pub fn new() -> Option<Self> {
        V3::try_new().map(Self)
    }

    /// Steps the `due` rows of the middle tile into `next`, and returns what changed. No wall may cross the tile.
    #[inline(always)]
    pub fn step(self, around: [&Patch; 9], due: u64, next: &mut Patch) -> BitChanges {
        let V3 { avx, avx2, .. } = self.0;
        let zero = avx._mm256_setzero_si256();
        let mut columns = zero;
        let mut rows = 0;
        for top in windows::<4>(due) {
            let above =
                self.sum(self.with_sides([above(around, 0, top), above(around, 1, top), above(around, 2, top)]));
            let below =
                self.sum(self.with_sides([below(around, 0, top), below(around, 1, top), below(around, 2, top)]));
            let [west, centre, east] =
                self.with_sides([load(around[3], top), load(around[4], top), load(around[5], top)]);
            let (odd, carry) = self.sum([above.0, avx2._mm256_xor_si256(west, east), below.0]);
            let (two, four) = self.sum([above.1, avx2._mm256_and_si256(west, east), below.1]);
            let two_or_three = avx2._mm256_andnot_si256(four, avx2._mm256_xor_si256(two, carry));
            let stepped = avx2._mm256_and_si256(two_or_three, avx2._mm256_or_si256(odd, centre));

            let differences = avx2._mm256_xor_si256(stepped, load(next, top));
            let unchanged = avx._mm256_movemask_pd(cast(avx2._mm256_cmpeq_epi64(differences, zero)));
            rows |= (unchanged as u64 ^ 0b1111) << top;
            columns = avx2._mm256_or_si256(columns, differences);
            next[top..top + 4].copy_from_slice(&cast::<FourRows, [u64; 4]>(stepped));
        }
        let [a, b, c, d]: [u64; 4] = cast(columns);
        BitChanges { rows, columns: a | b | c | d }
    }

    /// Takes the same rows of three tiles, and returns the middle tile's cells between their west and east neighbours.
    #[inline(always)]
    fn with_sides(self, [west, centre, east]: [FourRows; 3]) -> [FourRows; 3] {
        let avx2 = self.0.avx2;
        [
            avx2._mm256_or_si256(avx2._mm256_slli_epi64::<1>(centre), avx2._mm256_srli_epi64::<63>(west)),
            centre,
            avx2._mm256_or_si256(avx2._mm256_srli_epi64::<1>(centre), avx2._mm256_slli_epi64::<63>(east)),
        ]
    }

    /// The two binary digits of a sum of three bits.
    #[inline(always)]
    fn sum(self, [a, b, c]: [FourRows; 3]) -> (FourRows, FourRows) {
        let avx2 = self.0.avx2;
        let one_of_two = avx2._mm256_xor_si256(a, b);
        let carry = avx2._mm256_or_si256(avx2._mm256_and_si256(a, b), avx2._mm256_and_si256(one_of_two, c));
        (avx2._mm256_xor_si256(one_of_two, c), carry)
    }
}

#[inline(always)]
fn load(tile: &Patch, top: usize) -> FourRows {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&tile[top..top + 4]))
}

/// Loads the four rows that start one above `top`, from the western, middle or eastern `column` of tiles.
#[inline(always)]
fn above(around: [&Patch; 9], column: usize, top: usize) -> FourRows {
    let tile = around[3 + column];
    if top == 0 { cast([around[column][63], tile[0], tile[1], tile[2]]) } else { load(tile, top - 1) }
}

#[inline(always)]
fn below(around: [&Patch; 9], column: usize, top: usize) -> FourRows {
    let tile = around[3 + column];
    if top == 60 { cast([tile[61], tile[62], tile[63], around[6 + column][0]]) } else { load(tile, top + 1) }
}
