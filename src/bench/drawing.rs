//! What watching costs, with the window's own pacing and painter and no window.

use std::time::Instant;

use super::kernels::squared;
use super::{Record, Row, UPDATES, on_software};
use crate::app::{Pictures, WORK_SLICE};
use crate::device::Class;
use crate::document::{Command, Document, Speed};
use crate::engines::Engine;
use crate::engines::gpu::{Compiling, GpuContext, LEAPS};
use crate::error::Result;
use crate::life::{Rect, Size, Soup};
use crate::platform::{Block, Watch};
use crate::simulation::{Setup, Start, Universe};
use crate::view::{Camera, ColourMode, Scene, THEMES, WorldRenderer};

fn soup(context: &GpuContext, side: i64) -> Result<(Universe, Option<Soup>)> {
    let mut context = context.clone();
    context.compiling = Compiling::LONGEST;
    let start = Start::new(None, &Setup { size: Some(Size::square(side)), ..Setup::default() })?;
    let soup = start.soup();
    Ok((start.build(&Engine::Gpu(context), Watch::NONE).block()?.0, soup))
}

fn overview(board: Rect) -> Scene {
    let mut camera = Camera::new([1280, 720], false);
    camera.fit(board);
    Scene::new(camera, ColourMode::Trails, &THEMES[0])
}

/// Runs at maximum speed for some generations, and returns generations and pictures a second.
fn watch(document: &mut Document, pictures: &mut Pictures, generations: u64, panning: bool) -> Result<(f64, f64)> {
    let started = Instant::now();
    let end = document.generation() + generations;
    let mut scene = overview(document.universe().grid().area());
    let mut drawn: f64 = 0.0;
    while pictures.generation < end {
        if pictures.work(document, &mut |_| (scene, None), Instant::now() + WORK_SLICE, end)? {
            drawn += 1.0;
            scene.camera.pan([if panning { 1.0 } else { 0.0 }, 0.0]);
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok((generations as f64 / seconds, drawn / seconds))
}

/// Pictures a second while panning and zooming out of a paused board.
fn pan_paused(context: &GpuContext, side: i64) -> Result<f64> {
    const FRAMES: u32 = 20;
    let universe = soup(context, side)?.0;
    let mut renderer = WorldRenderer::new(context)?;
    let mut scene = overview(universe.grid().area());
    renderer.paint(&universe, &scene).block()?;
    context.gpu.finish().block()?;
    let started = Instant::now();
    for _ in 0..FRAMES {
        scene.camera.zoom_at([100.0, 100.0], 0.99);
        renderer.paint(&universe, &scene).block()?;
    }
    context.gpu.finish().block()?;
    Ok(f64::from(FRAMES) / started.elapsed().as_secs_f64())
}

pub fn drawing(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let (mut universe, soup) = soup(context, 2 * side)?;
    let generations = if context.gpu.class == Class::Software { 8 } else { 40 } * LEAPS[0] as u64;
    let mut run = |generations: u64| -> Result<f64> {
        let started = Instant::now();
        universe.run_to(universe.generation() + generations, Watch::NONE).block()?;
        universe.finish().block()?;
        Ok(generations as f64 / started.elapsed().as_secs_f64())
    };
    run(LEAPS[0] as u64)?;
    let headless = run(generations)?;

    // Nothing here goes back, so the soup can stand for the start of the history.
    let mut document = Document::new(universe, soup)?;
    let mut pictures = Pictures::new(context)?;
    document.apply(Command::SetSpeed(Speed::Max))?;
    document.apply(Command::RunOrPause)?;
    watch(&mut document, &mut pictures, LEAPS[0] as u64, false)?;
    let (watched, _) = watch(&mut document, &mut pictures, generations, false)?;
    let row = Row::new(
        format!("Watching {} at maximum speed", squared(2 * side)),
        watched * Size::square(2 * side).cells() as f64,
        UPDATES,
    );
    record(row.compared(watched / headless, "headless", on_software(context, 0.5)))?;
    let (_, redraws) = watch(&mut document, &mut pictures, generations / 2, true)?;
    record(Row::new("Panning it meanwhile", redraws, "pictures/s").compared(
        redraws,
        "one a second",
        on_software(context, 5.0),
    ))?;

    match pan_paused(context, 8 * side) {
        Ok(large) => {
            let row = Row::new(format!("Panning and zooming a paused {}", squared(8 * side)), large, "pictures/s");
            record(row.compared(large / pan_paused(context, side)?, "the main size", None))
        }
        Err(error) if error.is_lack_of_room() => Ok(()),
        Err(error) => Err(error),
    }
}
