//! Putting one pattern on another.

use super::board::Board;
use crate::engines::Paint;
use crate::error::Result;
use crate::formats::Header;
use crate::life::{Piece, Point, Rect, Transform};
use crate::simulation::Universe;

/// How [`Board::place`] puts a pattern down. It is run, then flipped, then turned, and then moved.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Placement {
    corner: Point,
    phase: u64,
    is_flipped: bool,
    quarter_turns: i32,
}

impl Placement {
    /// Puts the top-left corner of the box around the live cells at (x, y).
    pub fn at(x: i64, y: i64) -> Self {
        Self { corner: Point::new(x, y), phase: 0, is_flipped: false, quarter_turns: 0 }
    }

    /// Runs the pattern alone on the open plane for some generations, under the rule of the board that it goes on.
    pub fn phase(self, generations: u64) -> Self {
        Self { phase: generations, ..self }
    }

    /// Swaps left and right.
    pub fn flipped(self) -> Self {
        Self { is_flipped: !self.is_flipped, ..self }
    }

    /// Turns the pattern clockwise by some quarter turns, or anticlockwise if they are negative.
    pub fn turned(self, quarter_turns: i32) -> Self {
        Self { quarter_turns: quarter_turns.rem_euclid(4), ..self }
    }
}

impl Board {
    /// Paints the live cells of another board over this one's.
    ///
    /// ```
    /// use lifeshift::{Board, Options, Placement};
    ///
    /// let mut board = Board::empty(&Options::new())?;
    /// board.place(&mut Board::parse("3o!", &Options::new())?, Placement::at(10, 20).turned(1))?;
    /// assert_eq!(board.cells()?, [(10, 20, 1), (10, 21, 1), (10, 22, 1)]);
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::write`].
    pub fn place(&mut self, pattern: &mut Self, placement: Placement) -> Result<()> {
        let Placement { corner, phase, is_flipped, quarter_turns } = placement;
        let mut cells = pattern.job("Placing", async |universe, _| universe.read(Rect::PLANE).await)?;
        self.require_states_of(&cells)?;
        if phase > 0 {
            let engine = self.options.engine_for(None, Some(phase))?;
            let header =
                Header { rule: self.universe.rule().clone(), generation: pattern.generation(), ..Header::default() };
            cells = self.job("Placing", async |universe, watch| {
                let mut alone = Universe::holding(cells.into(), &engine, header, universe.max_memory()).await?;
                alone.run_to(alone.generation_after(phase)?, watch).await?;
                alone.read(Rect::PLANE).await
            })?;
        }
        let Some(area) = cells.summary().bounds else { return Ok(()) };
        let flips = is_flipped.then_some(Transform::FlipLeftRight);
        let transforms = flips.into_iter().chain((0..quarter_turns).map(|_| Transform::Clockwise));
        let piece =
            transforms.fold(Piece { area, cells: cells.into() }, |piece, transform| piece.transformed(transform));
        self.require_on_board(piece.area.size().at(corner))?;
        self.paint(vec![Paint::Add(piece.moved(corner - piece.area.corner()).cells)])
    }
}
