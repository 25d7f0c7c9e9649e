//! What watching costs, with the window's own pacing and painter and no window.

use std::time::Instant;

use super::kernels::squared;
use super::{Record, Row, UPDATES, on_software};
use crate::app::{Pictures, WORK_SLICE};
use crate::device::Class;
use crate::document::{Command, Document, Speed};
use crate::engines::Engine;
use crate::engines::gpu::{Board, Compiling, GpuContext, LEAPS};
use crate::error::{Error, Result};
use crate::life::{Rect, Size, Soup};
use crate::simulation::{Options, Start, Universe};
use crate::view::{Camera, ColourMode, Painter, Scene, THEMES};

fn soup(context: &GpuContext, side: i64) -> Result<(Universe, Option<Soup>)> {
    let mut context = context.clone();
    context.compiling = Compiling::LONGEST;
    let start = Start::new(None, &Options { size: Some(Size::square(side)), ..Options::default() })?;
    let soup = start.soup();
    Ok((start.build(&Engine::Gpu(context), &mut |_| Ok(()))?.0, soup))
}

fn overview(board: Rect) -> Scene {
    let mut camera = Camera::new([1280, 720], false);
    camera.fit(board);
    Scene { camera, colours: ColourMode::Trails, theme: &THEMES[0] }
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
    let mut painter = Painter::new(&context.gpu)?;
    let mut scene = overview(universe.grid().area());
    let board: &mut Board = &mut *universe.as_gpu().ok_or(Error::NoAdapter)?;
    painter.paint(board, &scene)?;
    context.gpu.wait()?;
    let started = Instant::now();
    for _ in 0..FRAMES {
        scene.camera.zoom_at([100.0, 100.0], 0.99);
        painter.paint(board, &scene)?;
    }
    context.gpu.wait()?;
    Ok(f64::from(FRAMES) / started.elapsed().as_secs_f64())
}

pub fn drawing(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let (mut universe, soup) = soup(context, 2 * side)?;
    let generations = if context.gpu.class == Class::Software { 8 } else { 40 } * LEAPS[0] as u64;
    let mut run = |generations: u64| -> Result<f64> {
        let started = Instant::now();
        universe.run_to(universe.generation() + generations, &mut |_| Ok(()))?;
        universe
            .as_gpu()
            .ok_or(Error::NoAdapter)?
            .finish()
            .map(|()| generations as f64 / started.elapsed().as_secs_f64())
    };
    let headless = run(LEAPS[0] as u64).and_then(|_| run(generations))?;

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
