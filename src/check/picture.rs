//! Draws a soup off screen, and compares the pixels with its cells.

use crate::engines::gpu::{Board, GpuContext};
use crate::engines::{Paint, World};
use crate::error::Result;
use crate::life::{Edges, Grid, Point, Rule, Size, Soup};
use crate::view::{Camera, ColourMode, Painter, Scene, THEMES};

const SIZE: Size = Size::new(300, 280);

/// Describes the first pixel that is wrong, if one is.
pub async fn first_wrong_pixel(context: &GpuContext) -> Result<Option<String>> {
    let area = SIZE.centred();
    let soup = Soup::new(0.5, 1);
    let theme = &THEMES[0];
    let mut board = Board::new(context, Grid::bounded(SIZE, Edges::Dead)?, &Rule::life(), 0)?;
    board.paint(&Paint::Fill(area, soup.clone()))?;
    let mut camera = Camera::new([SIZE.width as u32, SIZE.height as u32], false);
    camera.fit(area);
    let mut painter = Painter::new(&context.gpu)?;
    painter.paint(&mut board, &Scene::new(camera, ColourMode::Plain, theme)).await?;
    let pixels = painter.pixels().await?;
    let is_wrong = |(cell, pixel): &(Point, &[u8])| {
        let expected = if soup.is_alive(*cell) { theme.live } else { theme.background };
        // Drivers may round a colour either way.
        expected.iter().zip(*pixel).any(|(part, found)| part.abs_diff(*found) > 1)
    };
    let wrong = area.points().zip(pixels.chunks(4)).find(is_wrong);
    Ok(wrong.map(|(cell, _)| format!("the cell {cell} has the wrong colour")))
}
