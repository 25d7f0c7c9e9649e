//! A few hundred generations of some cells, quickly, on the CPU.

use foldhash::HashSet;

use crate::circuits::RowCircuit;
use crate::life::{BitPlane, PATCH_SIDE, Patch, Point, Rect, low_bits};

const ROWS: usize = PATCH_SIDE as usize;

/// For the next generation and the one after.
pub type Circuits = [RowCircuit; 2];

/// Each generation is written over the one two before, so a patch sleeps when all around it has period 2.
pub struct Future {
    by_parity: [BitPlane; 2],
    /// Every cell that has been alive.
    pub envelope: BitPlane,
    /// The corners of patches.
    awake: HashSet<Point>,
    elapsed: usize,
    /// Nothing lives outside it.
    walls: Rect,
}

impl Future {
    pub fn new(cells: &BitPlane, walls: Rect) -> Self {
        let mut awake: HashSet<Point> = HashSet::default();
        cells.patches().for_each(|(corner, patch)| wake(&mut awake, corner, patch));
        Self { by_parity: [cells.clone(), BitPlane::default()], envelope: cells.clone(), awake, elapsed: 0, walls }
    }

    pub fn cells(&self) -> &BitPlane {
        &self.by_parity[self.elapsed % 2]
    }

    pub fn step(&mut self, circuits: &mut Circuits) {
        let parity: usize = self.elapsed % 2;
        for corner in std::mem::take(&mut self.awake) {
            let next: Patch = self.next_patch(corner, &mut circuits[parity]);
            let old: &Patch = self.by_parity[1 - parity].patch_at(corner);
            if next != *old {
                wake(&mut self.awake, corner, &std::array::from_fn(|row: usize| next[row] ^ old[row]));
                self.by_parity[1 - parity].replace_patch(corner, &next);
                self.envelope.add_column(corner, &next);
            }
        }
        if self.elapsed == 0 {
            // The first cells came from no earlier ones, so nothing says that they will come again.
            self.awake.extend(self.by_parity[0].patches().map(|(corner, _)| corner));
        }
        self.elapsed += 1;
    }

    fn next_patch(&self, corner: Point, circuit: &mut RowCircuit) -> Patch {
        let [left, middle, right]: [[u64; ROWS + 2]; 3] = [-PATCH_SIDE, 0, PATCH_SIDE].map(|x: i64| {
            let mut rows: [u64; ROWS + 2] = [0; ROWS + 2];
            [rows[0], rows[ROWS + 1]] = [-1, PATCH_SIDE].map(|y: i64| self.cells().word_at(corner + Point::new(x, y)));
            rows[1..=ROWS].copy_from_slice(self.cells().patch_at(corner + Point::new(x, 0)));
            rows
        });
        let next: Patch =
            circuit.apply(|y| [middle[y] << 1 | left[y] >> 63, middle[y], middle[y] >> 1 | right[y] << 63]);
        let columns: u64 = low_bits(self.walls.right() - corner.x) & !low_bits(self.walls.x - corner.x);
        std::array::from_fn(
            |y: usize| if self.walls.rows().contains(&(corner.y + y as i64)) { next[y] & columns } else { 0 },
        )
    }
}

/// Adds the patches that have a cell next to one of `changes`.
fn wake(awake: &mut HashSet<Point>, corner: Point, changes: &Patch) {
    for (y, columns) in [(-1, changes[0]), (0, changes.iter().fold(0, |any, row| any | row)), (1, changes[ROWS - 1])] {
        let sides = [(-1, columns & 1), (0, columns), (1, columns >> 63)].into_iter().filter(|&(_, cells)| cells != 0);
        awake.extend(sides.map(|(x, _)| corner + Point::new(x, y) * PATCH_SIDE));
    }
}
