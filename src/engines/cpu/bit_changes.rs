//! Which rows of a two-state tile have changed, and which must therefore be stepped.

/// The changes to a tile, as a bit for each row that has one and a bit for each column that has one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BitChanges {
    pub rows: u64,
    pub columns: u64,
}

impl BitChanges {
    #[inline(always)]
    pub fn note(&mut self, y: usize, differences: u64) {
        self.rows |= u64::from(differences != 0) << y;
        self.columns |= differences;
    }

    /// Tells `wake` which rows of which of the 3 × 3 tiles around can feel the changes.
    #[inline(always)]
    pub fn reach(self, mut wake: impl FnMut(usize, u64)) {
        if self.rows == 0 {
            return;
        }
        self.reach_column(1, &mut wake);
        if self.columns & 1 != 0 {
            self.reach_column(0, &mut wake);
        }
        if self.columns >> 63 != 0 {
            self.reach_column(2, &mut wake);
        }
    }

    #[inline(always)]
    fn reach_column(self, column: usize, wake: &mut impl FnMut(usize, u64)) {
        let rows = self.rows;
        wake(3 + column, rows << 1 | rows | rows >> 1);
        if rows & 1 != 0 {
            wake(column, 1 << 63);
        }
        if rows >> 63 != 0 {
            wake(6 + column, 1);
        }
    }
}

/// Covers the `due` rows with windows of `ROWS` rows, and gives the top of each. The last may overlap the one before.
#[inline(always)]
pub fn windows<const ROWS: usize>(mut due: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let top = (due != 0).then(|| (due.trailing_zeros() as usize).min(64 - ROWS))?;
        due &= !(((1 << ROWS) - 1) << top);
        Some(top)
    })
}
