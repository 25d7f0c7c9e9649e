//! The census, the search and the atlas.

use std::time::Instant;

use super::case::universe_on;
use super::{Record, Row, on_software};
use crate::api::{self, Options};
use crate::atlas::{Family, Layout, Wall, WallPainter, WallRule, WallStart};
use crate::census::Census;
use crate::device::Class;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::life::{Edges, Size, Soup};
use crate::platform::{Block, Threads, Watch};
use crate::simulation::{EdgeChoice, Setup};
use crate::view::THEMES;

pub fn census(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let side = if context.gpu.class == Class::Discrete { 4 * side } else { side };
    let options =
        Setup { size: Some(Size::square(side)), edges: Some(EdgeChoice::Bounded(Edges::TORUS)), ..Setup::default() };
    let mut universe = universe_on(context, None, &options)?;
    let started = Instant::now();
    universe.run_to(6000, Watch::NONE).block()?;
    universe.summary().block()?;
    let running = started.elapsed().as_secs_f64();
    let started = Instant::now();
    let census = Census::take(&universe, &Threads::every_core(), Watch::NONE).block()?;
    let counting = started.elapsed().as_secs_f64();
    if side >= 1024 && !census.entries.iter().take(2).any(|entry| entry.species.apgcode == "xs4_33") {
        return Err(Error::Mismatch("blocks should be among the commonest objects".to_owned()));
    }
    let objects: u64 = census.entries.iter().map(|entry| entry.count).sum();
    let rate = objects as f64 / counting;
    record(Row::new("Census of ash", rate, "objects/s").compared(rate / 1e6, "a million", on_software(context, 2.4)))?;
    let row = Row::new(format!("Census of {}", Size::square(side)), counting, "seconds");
    record(row.compared(running / counting, "as fast as its 6,000 generations", on_software(context, 4.0)))
}

/// Times a search of Catagolue's soups of Life and of HighLife, on one core.
pub fn search(record: Record<'_>) -> Result<()> {
    const SOUPS: u64 = 20_000;
    /// apgsearch's soups a second on one core of a 2.8 GHz Xeon with AVX-512.
    const APGSEARCH: f64 = 7400.0;
    let rate = api::search("k_bench", "C1", SOUPS, &Options::new())?.soups_per_second;
    let row = Row::new("Search of C1 soups, one core", rate, "soups/s");
    record(row.compared(rate / APGSEARCH, "7,400, apgsearch's rate on a Xeon", Some(0.67)))?;
    let high_life = api::search("k_bench", "C1", SOUPS, &Options::new().rule("HighLife"))?.soups_per_second;
    let row = Row::new("The same under HighLife", high_life, "soups/s");
    record(row.compared(high_life / rate, "Life's rate", Some(0.33)))
}

/// Times frames of the atlas, each a step and a picture, as the window makes them.
pub fn atlas(context: &GpuContext, record: Record<'_>) -> Result<()> {
    const FRAMES: u64 = 120;
    let gpu = &context.gpu;
    let count = if context.gpu.class == Class::Software { 64 } else { 1024 };
    let mut wall =
        Wall::new(gpu, Family::Around(WallRule::life()).rules(count, 0), 128, WallStart::Soup(Soup::new(0.35, 0)))?;
    let mut painter = WallPainter::new(gpu);
    let order: Vec<usize> = (0..count).collect();
    let layout = Layout::within([920, 680], count as u32, 4, 0);
    let mut started = Instant::now();
    for frame in 0..=FRAMES {
        wall.advance_toward(frame + 1)?;
        painter.paint(&wall, &order, layout, &THEMES[0])?;
        gpu.finish().block()?;
        // The first frame compiles.
        started = if frame == 0 { Instant::now() } else { started };
    }
    let rate = FRAMES as f64 / started.elapsed().as_secs_f64();
    let row = Row::new(format!("Atlas of {count} tori of 128 × 128"), rate, "frames/s");
    record(row.compared(rate / 60.0, "60 a second", Some(1.0)))
}
