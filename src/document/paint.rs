//! Changes to cells, in a form that can be kept and made again.

use crate::error::Result;
use crate::life::{Bitmap, CellSource, Point, Rect, Size, Soup};
use crate::simulation::Universe;

pub enum Paint {
    Cells(Bitmap),
    /// Takes no memory however large it is. A soup of density 0 clears.
    Soup(Rect, Soup),
}

impl Paint {
    pub fn clear(area: Rect) -> Self {
        Self::Soup(area, Soup::new(0.0, 0))
    }

    /// The paints that would put the live cells of `area` on a blank board.
    pub fn capture(universe: &mut Universe, area: Rect) -> Result<Vec<Self>> {
        let mut paints: Vec<Self> = Vec::new();
        for chunk in area.intersection(universe.area()).into_iter().flat_map(Rect::chunks) {
            let cells: Bitmap = universe.read(chunk)?;
            paints.extend(cells.census().bounds.map(|live: Rect| Self::Cells(cells.cropped(live))));
        }
        Ok(paints)
    }

    pub fn area(&self) -> Rect {
        match self {
            Self::Cells(cells) => cells.area(),
            Self::Soup(area, _) => *area,
        }
    }

    pub fn bytes(&self) -> u64 {
        size_of::<Self>() as u64 + if let Self::Cells(cells) = self { bitmap_bytes(cells.area().size()) } else { 0 }
    }

    pub fn apply(&self, universe: &mut Universe) -> Result<()> {
        match *self {
            Self::Cells(ref cells) => universe.write(cells),
            Self::Soup(area, soup) if area == universe.area() => universe.fill(soup),
            Self::Soup(area, Soup { threshold: 0, .. }) => {
                let mut chunks = area.intersection(universe.area()).into_iter().flat_map(Rect::chunks);
                chunks.try_for_each(|chunk: Rect| universe.write(&Bitmap::empty(chunk)))
            }
            Self::Soup(area, soup) => {
                universe.reserve(area)?;
                area.chunks().try_for_each(|chunk: Rect| universe.write(&soup.bitmap(chunk)))
            }
        }
    }
}

pub fn bitmap_bytes(size: Size) -> u64 {
    ((size.width as u64).div_ceil(64) * 8).saturating_mul(size.height as u64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

impl Transform {
    /// Turns or flips cells about their middle. Four turns give the same cells in the same place.
    pub fn apply(self, cells: &Bitmap) -> Bitmap {
        let Rect { x, y, width, height } = cells.area();
        let area: Rect = match self {
            Self::Clockwise | Self::Anticlockwise => {
                Rect::new(x + (width - height) / 2, y + (height - width) / 2, height, width)
            }
            Self::FlipLeftRight | Self::FlipTopBottom => cells.area(),
        };
        let mut result: Bitmap = Bitmap::empty(area);
        for from in cells.live_cells().map(|cell: Point| cell - cells.area().corner()) {
            let to: Point = match self {
                Self::Clockwise => Point::new(height - 1 - from.y, from.x),
                Self::Anticlockwise => Point::new(from.y, width - 1 - from.x),
                Self::FlipLeftRight => Point::new(width - 1 - from.x, from.y),
                Self::FlipTopBottom => Point::new(from.x, height - 1 - from.y),
            };
            result.set(area.corner() + to, true);
        }
        result
    }
}
