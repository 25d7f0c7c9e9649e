//! Alan Hensel's letters for the arrangements of a cell's live neighbours.

use super::table::Table;
use std::sync::LazyLock;

/// The bit of each neighbour in a 3 × 3 block, clockwise from north.
const CLOCKWISE: [usize; 8] = [0o200, 0o100, 0o010, 0o001, 0o002, 0o004, 0o040, 0o400];

/// One arrangement of each class with up to four neighbours, as places in [`CLOCKWISE`].
const EXAMPLES: &str = "c7 e0 c17 e06 a07 i26 k27 n15 c157 e026 a067 i017 k025 n167 j016 q015 r267 y257 \
    c1357 e0246 a0167 i1267 k0257 n0157 j0256 q0125 r0267 y1257 t2567 w0156 z1256";

/// The letter of every 3 × 3 block. A block with no live neighbours, or with all eight, has none.
static LETTERS: LazyLock<[Option<char>; Table::BLOCKS]> = LazyLock::new(|| {
    let mut letters: [Option<char>; Table::BLOCKS] = [None; Table::BLOCKS];
    for example in EXAMPLES.split_whitespace() {
        let places: Vec<usize> = example.bytes().skip(1).map(|digit| usize::from(digit - b'0')).collect();
        for turn in [0, 2, 4, 6] {
            // Seven steps clockwise are one step back, which mirrors the arrangement.
            for direction in [1, 7] {
                let block: usize = places.iter().map(|place| CLOCKWISE[(place * direction + turn) % 8]).sum();
                let complement = if places.len() < 4 { block ^ 0o757 } else { block };
                for block in [block, complement] {
                    letters[block] = example.chars().next();
                    letters[block | Table::CENTRE] = letters[block];
                }
            }
        }
    }
    letters
});

pub fn letter(block: usize) -> Option<char> {
    LETTERS[block]
}

/// The letter of a block on hexagons: o, m and p say how two to four live neighbours lie around the ring of six.
pub fn hexagonal_letter(block: usize) -> Option<char> {
    const RING: [usize; 6] = [0o200, 0o010, 0o001, 0o002, 0o040, 0o400];
    let ring = RING.iter().fold(0_u32, |ring, bit| ring << 1 | u32::from(block & bit != 0));
    // Four live neighbours have the same letter as the two dead ones.
    let ring = if ring.count_ones() == 4 { ring ^ 0b111_111 } else { ring };
    let pairs_apart = |steps: u32| (ring & (ring << steps | ring >> (6 - steps))).count_ones();
    match (ring.count_ones(), pairs_apart(1), pairs_apart(3)) {
        (2, 1, _) | (3, 2, _) => Some('o'),
        (2, 0, 0) | (3, 1, _) => Some('m'),
        (2 | 3, 0, _) => Some('p'),
        _ => None,
    }
}
