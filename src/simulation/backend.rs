//! The two engines behind one face.

use crate::engine::{Board, Engine, Layout};
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Census, Edges, Point, Rect, Rule, Size, Soup, reference};
use crate::words::grouped;
use std::collections::TryReserveError;

/// The reference takes a byte a cell, so this is 4 GiB.
const CPU_SIDE: i64 = 1 << 16;
/// What the reference's allocation of a row costs besides its cells.
const CPU_ROW_BYTES: u64 = 48;

#[derive(Clone)]
pub enum Backend {
    Gpu(Engine),
    Cpu,
}

impl Backend {
    pub fn bytes_for(&self, size: Size) -> u64 {
        match self {
            Self::Gpu(_) => Layout::bytes_for(size),
            Self::Cpu => size.cells().saturating_add(CPU_ROW_BYTES * size.height as u64),
        }
    }

    pub fn admit(&self, size: Size) -> Result<()> {
        match self {
            Self::Gpu(engine) => engine.admit(size),
            Self::Cpu if self.bytes_for(size) <= self.bytes_for(Size::square(CPU_SIDE)) => Ok(()),
            Self::Cpu => Err(Error::TooLarge(format!(
                "a {size} board is too large for the CPU engine. The largest square that fits is {0} × {0}",
                grouped(CPU_SIDE)
            ))),
        }
    }

    pub(super) fn board(&self, area: Rect, edges: Edges, rule: Rule, generation: u64) -> Result<AnyBoard> {
        self.admit(area.size())?;
        Ok(match self {
            Self::Gpu(engine) => AnyBoard::Gpu(Box::new(Board::new(engine, area, edges, rule, generation)?)),
            Self::Cpu => {
                let cells: Vec<Vec<u8>> = dead_matrix(area.size())
                    .map_err(|_| Error::TooLarge(format!("a {} board does not fit in the free memory", area.size())))?;
                AnyBoard::Cpu(Box::new(CpuBoard { cells, area, edges, rule, generation }))
            }
        })
    }
}

fn dead_matrix(size: Size) -> std::result::Result<Vec<Vec<u8>>, TryReserveError> {
    let mut rows: Vec<Vec<u8>> = Vec::new();
    rows.try_reserve_exact(size.height as usize)?;
    for _ in 0..size.height {
        let mut row: Vec<u8> = Vec::new();
        row.try_reserve_exact(size.width as usize)?;
        row.resize(size.width as usize, 0);
        rows.push(row);
    }
    Ok(rows)
}

pub(super) struct CpuBoard {
    cells: Vec<Vec<u8>>,
    area: Rect,
    edges: Edges,
    rule: Rule,
    generation: u64,
}

impl CpuBoard {
    fn bitmap(&self, area: Rect) -> Bitmap {
        let state =
            |at: Point| -> bool { self.cells[(at.y - self.area.y) as usize][(at.x - self.area.x) as usize] == 1 };
        Bitmap::from_fn(area, |at: Point| self.area.contains(at) && state(at))
    }

    fn paint(&mut self, area: Rect, is_alive: impl Fn(Point) -> bool) {
        for at in area.intersection(self.area).into_iter().flat_map(Rect::points) {
            self.cells[(at.y - self.area.y) as usize][(at.x - self.area.x) as usize] = is_alive(at).into();
        }
    }
}

pub(super) enum AnyBoard {
    Gpu(Box<Board>),
    Cpu(Box<CpuBoard>),
}

impl AnyBoard {
    pub fn area(&self) -> Rect {
        match self {
            Self::Gpu(board) => board.area(),
            Self::Cpu(board) => board.area,
        }
    }

    pub fn generation(&self) -> u64 {
        match self {
            Self::Gpu(board) => board.generation(),
            Self::Cpu(board) => board.generation,
        }
    }

    /// Does a short piece of work toward a later generation.
    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        match self {
            Self::Gpu(board) => board.advance_toward(target)?,
            Self::Cpu(board) if board.generation < target => {
                reference::step(&mut board.cells, &board.rule.tables()[(board.generation % 2) as usize], board.edges);
                board.generation += 1;
            }
            Self::Cpu(_) => {}
        }
        Ok(())
    }

    pub fn census(&mut self) -> Result<Census> {
        match self {
            Self::Gpu(board) => board.census(),
            Self::Cpu(board) => Ok(board.bitmap(board.area).census()),
        }
    }

    pub fn write(&mut self, cells: &Bitmap) -> Result<()> {
        match self {
            Self::Gpu(board) => board.write(cells)?,
            Self::Cpu(board) => board.paint(cells.area(), |at: Point| cells.get(at)),
        }
        Ok(())
    }

    pub fn fill(&mut self, soup: Soup) -> Result<()> {
        match self {
            Self::Gpu(board) => board.fill(soup)?,
            Self::Cpu(board) => board.paint(board.area, |at: Point| soup.is_alive(at)),
        }
        Ok(())
    }

    pub fn move_corner(&mut self, corner: Point) {
        match self {
            Self::Gpu(board) => board.move_corner(corner),
            Self::Cpu(board) => board.area = board.area.size().at(corner),
        }
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        match self {
            Self::Gpu(board) => board.set_rule(rule)?,
            Self::Cpu(board) => board.rule = rule,
        }
        Ok(())
    }

    pub fn set_generation(&mut self, generation: u64) -> Result<()> {
        match self {
            Self::Gpu(board) => board.set_generation(generation)?,
            Self::Cpu(board) => board.generation = generation,
        }
        Ok(())
    }
}

impl CellSource for AnyBoard {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        match self {
            Self::Gpu(board) => board.read(area),
            Self::Cpu(board) => Ok(board.bitmap(area)),
        }
    }
}
