//! Rectangles of cells as packed bits, which is the fastest way in and out.

use super::board::{Board, require_matrix_of};
use crate::engines::Paint;
use crate::error::{Error, Result};
use crate::life::{BitPlane, Cells, Rect};
use crate::platform::{Block, large_vec};

impl Board {
    /// The states of an area, as one plane for each binary digit from the lowest, up to the last that any cell there
    /// has. A plane holds rows from the top, each in whole bytes, with the leftmost cell in the lowest bit.
    ///
    /// ```
    /// use lifeshift::{Board, Options, Rect};
    ///
    /// let mut board = Board::empty(&Options::new().rule("Brian's Brain"))?;
    /// let area = Rect::new(5, 0, 3, 1);
    /// board.write_bits(area, &[[0b001], [0b100]])?;
    /// assert_eq!(board.read(area)?, [[1, 0, 2]]);
    /// assert_eq!(board.read_bits(area)?, [[0b001], [0b100]]);
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    pub fn read_bits(&mut self, area: Rect) -> Result<Vec<Vec<u8>>> {
        require_matrix_of(area)?;
        let cells = self.universe.read(area).block()?;
        let packed = |plane: &BitPlane| {
            // Packing writes up to a word past the end of a row.
            let mut bytes = large_vec(plane_length(area) as usize + size_of::<u64>());
            plane.pack(area, &mut bytes);
            bytes
        };
        Ok(cells.planes().iter().map(packed).collect())
    }

    /// Replaces the cells of an area with planes such as [`Self::read_bits`] gives. With no planes it kills them all.
    /// The errors are those of [`Self::write`].
    pub fn write_bits(&mut self, area: Rect, planes: &[impl AsRef<[u8]>]) -> Result<()> {
        self.require_on_board(area)?;
        let rule = self.universe.rule();
        let length = plane_length(area);
        if planes.iter().any(|plane| plane.as_ref().len() as u64 != length) {
            return Err(Error::Input(format!("each plane of {} cells must have {length} bytes", area.size())));
        }
        if planes.len() > rule.planes() {
            return Err(Error::ForeignStates);
        }
        let cells = Cells::from_planes(planes.iter().map(|plane| BitPlane::from_packed(area, plane.as_ref())));
        self.require_states_of(&cells)?;
        if length == 0 { Ok(()) } else { self.paint(vec![Paint::clear(area), Paint::Add(cells.into())]) }
    }

    pub(super) fn require_states_of(&self, cells: &Cells) -> Result<()> {
        let states = self.states();
        let may_be_foreign = 1 << cells.planes().len() > states;
        if may_be_foreign && !cells.converted(|state| (u16::from(state) >= states).into()).is_empty() {
            return Err(Error::ForeignStates);
        }
        Ok(())
    }
}

fn plane_length(area: Rect) -> u64 {
    (area.width as u64).div_ceil(8).saturating_mul(area.height as u64)
}
