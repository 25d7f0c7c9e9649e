//! A plain picture of a board, drawn on the CPU for a computer that has no adapter.

use super::palette::Palette;
use super::scene::Scene;
use super::theme::{Rgb, mix};
use crate::engines::SquareCount;
use crate::error::{Error, Result};
use crate::life::{Point, Size};
use crate::simulation::Reader;

const LONGEST_SIDE: u32 = 16_384;
/// With more cells than this across a pixel, the engine counts squares of them.
const MOST_CELLS_ACROSS: f64 = 32.0;
/// A pixel with any live cell is at least this bright, and one with this share of live cells is as bright as can be.
const FAINTEST: f32 = 0.3;
const FULL_SHARE: f64 = 0.4;

/// Gives rows of pixels from the top, each as red, green, blue and 255.
pub async fn sketch(universe: &Reader, Scene { camera, theme, .. }: &Scene) -> Result<Vec<u8>> {
    if camera.size.iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
        return Err(Error::Input(format!("each side of a picture must be from 1 to {LONGEST_SIDE} pixels")));
    }
    let frame = Size::new(camera.size[0].into(), camera.size[1].into()).at(Point::ZERO);
    let colours = Palette::of(universe.rule(), theme).colours;
    let cells_across = 1.0 / camera.scale();
    let cells =
        if cells_across <= MOST_CELLS_ACROSS { universe.read(camera.visible()).await? } else { Default::default() };

    // From afar, each pixel has the number of live cells under it, and the state of one of them.
    let mut counts: Vec<(f32, u8)> = vec![(0.0, 0); frame.size().cells() as usize];
    let mut add = |at: Point, population: u64, state: u8| {
        let [x, y] = camera.pixel_of(at, [0.5; 2]).map(|along| along.floor() as i64);
        if frame.contains(Point::new(x, y)) {
            let (count, known_state) = &mut counts[(y * frame.width + x) as usize];
            *count += population as f32;
            *known_state = state;
        }
    };
    if cells_across > MOST_CELLS_ACROSS {
        let level = (cells_across.log2() as u8 - 1).max(4);
        let visit = &mut |SquareCount { area, population, state }| add(area.centre(), population, state);
        universe.count_squares(level, camera.visible(), visit)?;
    } else if cells_across > 1.0 {
        for at in cells.live().live_cells() {
            add(at, 1, if cells.planes().len() > 1 { cells.state_at(at) } else { 1 });
        }
    }

    let colour_of = |(pixel, (count, state)): (Point, (f32, u8))| -> Rgb {
        let cell = camera.cell_at([pixel.x as f64 + 0.5, pixel.y as f64 + 0.5]);
        if count > 0.0 {
            let fullness = (f64::from(count) / (cells_across * cells_across) / FULL_SHARE).min(1.0).sqrt() as f32;
            mix(colours[0], colours[usize::from(state)], FAINTEST + (1.0 - FAINTEST) * fullness)
        } else if !universe.grid().area().contains(cell) {
            theme.outside
        } else {
            colours[if cells_across > 1.0 { 0 } else { usize::from(cells.state_at(cell)) }]
        }
    };
    Ok(frame.points().zip(counts).map(colour_of).flat_map(|[red, green, blue]| [red, green, blue, 255]).collect())
}
