//! The library's board, with its methods in terms that Python can pass.

use std::path::PathBuf;
use std::sync::Mutex;

use lifeshift::{Engine, Error, Placement, Rect, View};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::calls::{call, json_of};
use crate::options::{Options, name_of};

/// The x, y, width and height of a rectangle.
type Area = (i64, i64, i64, i64);
/// A picture's width and height, the area that it shows, and its theme.
type Look = (u32, u32, Option<Area>, Option<String>);

#[pyclass(frozen, module = "lifeshift._native")]
pub struct Board {
    /// This is `None` only while it is dropped.
    board: Mutex<Option<lifeshift::Board>>,
    /// The process that made the board. A forked one has a copy of the board, but not of its GPU.
    process: u32,
}

impl Board {
    fn made_by(python: Python<'_>, make: impl FnOnce() -> Result<lifeshift::Board, Error> + Send) -> PyResult<Self> {
        let made = Self { board: Mutex::new(Some(call(python, make)?)), process: std::process::id() };
        made.with(python, |_| Ok(()))?;
        Ok(made)
    }

    fn is_lost_in_fork(&self, board: &lifeshift::Board) -> bool {
        board.engine() == Engine::Gpu && self.process != std::process::id()
    }

    /// Lends the board. It never waits for another thread, since after a fork that thread would be gone.
    fn lend<T>(&self, borrower: impl FnOnce(&mut lifeshift::Board) -> PyResult<T>) -> PyResult<T> {
        let in_use = || PyRuntimeError::new_err("this board is in use by another thread, or a fault has spoilt it");
        let mut guard = self.board.try_lock().map_err(|_| in_use())?;
        let board = guard.as_mut().ok_or_else(in_use)?;
        if self.is_lost_in_fork(board) {
            let cause = "this board is on the GPU of the process that this one was forked from. Pass it by pickling, or \
                start processes with multiprocessing's \"spawn\"";
            return Err(PyOSError::new_err(cause));
        }
        borrower(board)
    }

    /// Works with the board while the GIL is released, and then passes its warnings on.
    fn with<T: Send>(
        &self,
        python: Python<'_>,
        work: impl FnOnce(&mut lifeshift::Board) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (outcome, warnings) = self.lend(|board| Ok((call(python, || work(board))?, board.take_warnings())))?;
        for warning in warnings {
            // The level names the caller of the Python method that called this.
            python.import("warnings")?.call_method1("warn", (warning, python.None(), 2))?;
        }
        Ok(outcome)
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        let board = self.board.get_mut().ok().and_then(Option::take);
        if let Some(lost) = board.filter(|board| self.is_lost_in_fork(board)) {
            // Freeing its buffers would wait for a driver that is gone.
            std::mem::forget(lost);
        }
    }
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn open(python: Python<'_>, name: PathBuf, options: &Options) -> PyResult<Self> {
        Self::made_by(python, || lifeshift::Board::open(name, &options.0))
    }

    #[staticmethod]
    fn parse(python: Python<'_>, text: &str, options: &Options) -> PyResult<Self> {
        Self::made_by(python, || lifeshift::Board::parse(text, &options.0))
    }

    #[staticmethod]
    fn empty(python: Python<'_>, options: &Options) -> PyResult<Self> {
        Self::made_by(python, || lifeshift::Board::empty(&options.0))
    }

    #[staticmethod]
    fn soup(python: Python<'_>, density: f64, seed: u64, options: &Options) -> PyResult<Self> {
        Self::made_by(python, || lifeshift::Board::soup(density, seed, &options.0))
    }

    fn copy(&self, python: Python<'_>) -> PyResult<Self> {
        self.lend(|board| Self::made_by(python, || board.try_clone()))
    }

    fn rule(&self) -> PyResult<String> {
        self.lend(|board| Ok(board.rule()))
    }

    fn states(&self) -> PyResult<u16> {
        self.lend(|board| Ok(board.states()))
    }

    fn engine(&self) -> PyResult<&'static str> {
        self.lend(|board| Ok(name_of(board.engine())))
    }

    fn generation(&self) -> PyResult<u64> {
        self.lend(|board| Ok(board.generation()))
    }

    fn population(&self, python: Python<'_>) -> PyResult<u64> {
        self.with(python, lifeshift::Board::population)
    }

    fn bounds(&self, python: Python<'_>) -> PyResult<Option<Area>> {
        Ok(self.with(python, lifeshift::Board::bounds)?.map(area_of))
    }

    fn extent(&self, python: Python<'_>) -> PyResult<Area> {
        self.with(python, lifeshift::Board::extent).map(area_of)
    }

    fn advance(&self, python: Python<'_>, generations: u64) -> PyResult<()> {
        self.with(python, |board| board.advance(generations))
    }

    fn settle(&self, python: Python<'_>, limit: u64) -> PyResult<bool> {
        self.with(python, |board| board.settle(limit))
    }

    fn lifespan(&self, python: Python<'_>, limit: u64) -> PyResult<Option<u64>> {
        self.with(python, |board| board.lifespan(limit))
    }

    /// Returns the populations as the bytes of 64-bit numbers, in this computer's order.
    fn populations(&self, python: Python<'_>, generations: u64, every: u64) -> PyResult<Vec<u8>> {
        self.with(python, |board| {
            Ok(board.populations(generations, every)?.into_iter().flat_map(u64::to_ne_bytes).collect())
        })
    }

    fn read_bits(&self, python: Python<'_>, area: Area) -> PyResult<Vec<Vec<u8>>> {
        self.with(python, |board| board.read_bits(rect_of(area)))
    }

    fn write_bits(&self, python: Python<'_>, area: Area, planes: Vec<PyBackedBytes>) -> PyResult<()> {
        self.with(python, |board| board.write_bits(rect_of(area), &planes))
    }

    fn place(
        &self,
        python: Python<'_>,
        pattern: &Self,
        corner: (i64, i64),
        turn: i32,
        flip: bool,
        phase: u64,
    ) -> PyResult<()> {
        let (x, y) = corner;
        let placement = Placement::at(x, y).phase(phase).turned(turn);
        let placement = if flip { placement.flipped() } else { placement };
        pattern.lend(|pattern| self.with(python, |board| board.place(pattern, placement)))
    }

    /// Returns the JSON of what was found, and the same in words.
    fn identify(&self, python: Python<'_>, limit: u64) -> PyResult<(String, String)> {
        let found = self.with(python, |board| board.identify(limit))?;
        Ok((json_of(&found)?, found.description))
    }

    fn census(&self, python: Python<'_>) -> PyResult<String> {
        json_of(&self.with(python, lifeshift::Board::census)?)
    }

    fn save(&self, python: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.with(python, |board| board.save(path))
    }

    fn to_rle(&self, python: Python<'_>) -> PyResult<String> {
        self.with(python, lifeshift::Board::to_rle)
    }

    fn picture(&self, python: Python<'_>, look: Look) -> PyResult<Vec<u8>> {
        self.with(python, |board| board.picture(&view_of(look)))
    }

    fn to_png(&self, python: Python<'_>, look: Look) -> PyResult<Vec<u8>> {
        self.with(python, |board| board.to_png(&view_of(look)))
    }

    fn save_picture(&self, python: Python<'_>, path: PathBuf, look: Look) -> PyResult<()> {
        self.with(python, |board| board.save_picture(path, &view_of(look)))
    }

    fn save_film(&self, python: Python<'_>, path: PathBuf, look: Look, generations: u64, every: u64) -> PyResult<()> {
        self.with(python, |board| board.save_film(path, &view_of(look), generations, every))
    }
}

fn area_of(Rect { x, y, width, height }: Rect) -> Area {
    (x, y, width, height)
}

fn rect_of((x, y, width, height): Area) -> Rect {
    Rect::new(x, y, width, height)
}

fn view_of((width, height, area, theme): Look) -> View {
    let mut view = View::new(width, height);
    if let Some(area) = area {
        view = view.area(rect_of(area));
    }
    if let Some(theme) = theme {
        view = view.theme(theme);
    }
    view
}
