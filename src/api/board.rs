//! Boards that take matrices of states in, and give them out.

use parking_lot::Mutex;

use super::error::Error;
use crate::engines::gpu::{Board, GpuContext, tuning};
use crate::engines::{World, add_cells, all_cells, wait_for};
use crate::formats::Rulebook;
use crate::life::{Binary, Cells, Edges, Grid, Rule, Size, generation_after, reference};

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
pub fn next_generation(board: &mut [Vec<u8>]) -> Result<(), Error> {
    size_of_matrix(board, 2)?;
    reference::step(board, &Binary::life().tables()[0], Edges::Dead);
    Ok(())
}

fn size_of_matrix(matrix: &[Vec<u8>], states: u16) -> Result<Size, Error> {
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

/// What lies beyond the edges of a [`GpuBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boundary {
    /// Dead cells.
    Dead,
    /// The opposite edge.
    Torus,
}

/// A board on the best adapter. All boards in a process share one device.
///
/// ```
/// use lifeshift::{Boundary, GpuBoard};
///
/// let blinker = [vec![0, 1, 0], vec![0, 1, 0], vec![0, 1, 0]];
/// let mut board = GpuBoard::new(&blinker, "B3/S23", Boundary::Dead)?;
/// board.advance(101)?;
/// assert_eq!(board.to_matrix()?, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
/// assert_eq!((board.generation(), board.population()?), (101, 3));
/// # Ok::<(), lifeshift::Error>(())
/// ```
///
/// Any method that returns a `Result` gives [`Error::Gpu`] if the device fails.
pub struct GpuBoard(Mutex<Board>);

// Programs rely on both, and the mutex is there for the second.
const _: fn(&GpuBoard) -> &(dyn Send + Sync) = |board| board;

impl GpuBoard {
    /// Uploads a matrix of states, which for most rules are 0 and 1. `rule` is any rule without a grid
    /// suffix, such as `"B3/S23"`, `"HighLife"`, `"Star Wars"`, `"LifeHistory"`, `"WireWorld"` or
    /// `"R5,C2,S33-57,B34-45"`. It may also be the whole text of a rule file, from its `@RULE` on, or
    /// the name of one that Golly has installed.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for an empty or ragged matrix or a state that the rule lacks, [`Error::Rule`] for a bad
    /// rule, [`Error::Gpu`] if there is no adapter, and [`Error::TooLarge`] if the board does not fit.
    pub fn new(matrix: &[Vec<u8>], rule: &str, boundary: Boundary) -> Result<Self, Error> {
        let rule = rule_named(rule)?;
        let size = size_of_matrix(matrix, rule.states())?;
        if size.cells() == 0 {
            return Err(Error::Input("the matrix is empty, and a board needs at least one cell".to_owned()));
        }
        let edges = if boundary == Boundary::Torus { Edges::TORUS } else { Edges::Dead };
        full_board(matrix, rule, size, edges).map(|board| Self(board.into())).map_err(Error::of)
    }

    /// Runs for some generations, and returns when the GPU has finished.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        generation_after(self.generation(), generations)
            .and_then(|_| self.0.get_mut().run(generations))
            .map_err(Error::of)
    }

    /// The number of generations run so far.
    pub fn generation(&self) -> u64 {
        self.0.lock().generation()
    }

    /// The number of cells that are not 0, counted on the GPU.
    pub fn population(&mut self) -> Result<u64, Error> {
        let board = self.0.get_mut();
        let survey = board.survey().and_then(|ticket| wait_for(board, &ticket)).map_err(Error::of)?;
        Ok(survey.summary.population)
    }

    /// Reads the board back as a matrix of states.
    pub fn to_matrix(&mut self) -> Result<Vec<Vec<u8>>, Error> {
        let board = self.0.get_mut();
        let area = board.paging().grid.area();
        Ok(all_cells(board).map_err(Error::of)?.matrix(area))
    }
}

/// Creating devices in parallel crashes some drivers, and sharing one also shares its kernels.
fn rule_named(text: &str) -> Result<Rule, Error> {
    Rulebook::default().find_or_read(text).map_err(|error| match Grid::split_off(text) {
        Ok((_, Some(_))) if error.is_about_rule() => Error::Rule {
            rule: text.to_owned(),
            cause: "the matrix and the boundary give the grid, so leave its suffix off".to_owned(),
        },
        _ => Error::of(error),
    })
}

fn full_board(matrix: &[Vec<u8>], rule: Rule, size: Size, edges: Edges) -> crate::error::Result<Board> {
    let grid = Grid::bounded(size, edges)?;
    grid.admit(rule)?;
    let mut board = Board::new(&shared_context()?, grid, rule, 0)?;
    add_cells(&mut board, Cells::from_matrix(grid.area().corner(), matrix).into())?;
    Ok(board)
}

/// Creating devices in parallel crashes some drivers, and sharing one also shares its kernels.
fn shared_context() -> crate::error::Result<GpuContext> {
    static SHARED: Mutex<Option<GpuContext>> = Mutex::new(None);
    let mut shared = SHARED.lock();
    if let Some(context) = shared.as_ref().filter(|context| context.gpu.check().is_ok()) {
        return Ok(context.clone());
    }
    let context = GpuContext::headless(None)?;
    tuning::recall(&context);
    Ok(shared.insert(context).clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    const _: () = can_cross_threads::<GpuBoard>();
    const fn can_cross_threads<T: Send + Sync>() {}

    #[test]
    fn a_vertical_blinker_turns_horizontal() {
        let mut board = vec![vec![0, 1, 0]; 3];
        next_generation(&mut board).unwrap();
        assert_eq!(board, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
    }

    #[test]
    fn a_board_has_as_many_states_as_its_rule() {
        let mut board = GpuBoard::new(&[vec![2, 1, 3, 3]], "WireWorld", Boundary::Dead).unwrap();
        board.advance(2).unwrap();
        assert_eq!((board.to_matrix().unwrap(), board.population().unwrap()), (vec![vec![3, 3, 2, 1]], 4));
        assert!(matches!(GpuBoard::new(&[vec![3]], "Brian's Brain", Boundary::Dead), Err(Error::Input(_))));
    }

    #[test]
    fn a_grid_suffix_is_refused_with_its_cause() {
        let refusal = GpuBoard::new(&[vec![1]], "B3/S23:T9,9", Boundary::Torus).err().unwrap();
        assert!(matches!(refusal, Error::Rule { cause, .. } if cause.contains("suffix")));
    }

    #[test]
    fn an_empty_matrix_is_left_alone_and_a_bad_one_refused_untouched() {
        for (matrix, cause) in [
            (vec![], None),
            (vec![vec![], vec![]], None),
            (vec![vec![1, 1], vec![1]], Some("row 1 has 1 cells")),
            (vec![vec![1, 1], vec![1, 2]], Some("cell 1 of row 1 is 2")),
        ] {
            let mut board = matrix.clone();
            let message = next_generation(&mut board).err().map(|error| error.to_string());
            assert_eq!((message.is_some(), &board), (cause.is_some(), &matrix));
            assert!(message.unwrap_or_default().contains(cause.unwrap_or_default()));
        }
    }
}
