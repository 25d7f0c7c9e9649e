//! Matrices of states, and the plainest way to step one.

use crate::error::{Error, Result};
use crate::life::{Binary, Edges, Size, reference};

/// Advances a matrix of 0s and 1s by one generation of Conway's Life, in place, on the CPU.
/// Cells outside the matrix are dead, and an empty matrix is left alone.
///
/// ```
/// let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
/// lifeshift::next_generation(&mut board)?;
/// assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
/// # Ok::<(), lifeshift::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the rows differ in length or a cell is neither 0 nor 1. The matrix is then
/// unchanged.
pub fn next_generation(board: &mut [Vec<u8>]) -> Result<()> {
    size_of_matrix(board, 2)?;
    reference::step(board, &Binary::life().tables()[0], Edges::Dead);
    Ok(())
}

/// Refuses a matrix that is ragged, or has a state that a rule of this many lacks.
pub fn size_of_matrix(matrix: &[Vec<u8>], states: u16) -> Result<Size> {
    let width = matrix.first().map_or(0, Vec::len);
    for (y, row) in matrix.iter().enumerate() {
        if row.len() != width {
            return Err(Error::Input(format!(
                "the matrix is ragged: row {y} has {} cells and row 0 has {width}",
                row.len()
            )));
        }
        if let Some(x) = row.iter().position(|&cell| u16::from(cell) >= states) {
            let allowed = if states == 2 { "0 or 1".to_owned() } else { format!("from 0 to {}", states - 1) };
            return Err(Error::Input(format!("cell {x} of row {y} is {}, not {allowed}", row[x])));
        }
    }
    Ok(Size::new(width as i64, matrix.len() as i64))
}
