//! What watching costs, with the window's own pacing and painter and no window.

use std::time::{Duration, Instant};

use super::cores::soup_text;
use super::kernels::squared;
use super::{Record, Row, UPDATES, is_hopper, on_software};
use crate::api::{Board, Options};
use crate::app::{Pictures, WORK_SLICE};
use crate::device::Class;
use crate::document::{Command, Document, Speed};
use crate::engines::gpu::{Compiling, GpuContext, LEAPS};
use crate::engines::{Auto, Engine, Preference};
use crate::error::Result;
use crate::formats::{Reading, read_text};
use crate::life::{Rect, Size, Soup, Summary};
use crate::platform::{Block, Threads, Watch};
use crate::simulation::{EdgeChoice, Setup, Start, Timing, Universe};
use crate::view::{Camera, ColourMode, Scene, THEMES, WorldRenderer};

fn soup(context: &GpuContext, side: i64) -> Result<(Universe, Option<Soup>)> {
    let mut context = context.clone();
    context.compiling = Compiling::LONGEST;
    let start = Start::new(None, &Setup { size: Some(Size::square(side)), ..Setup::default() })?;
    let soup = start.soup();
    Ok((start.build(&Engine::Gpu(context), Watch::NONE).block()?.0, soup))
}

fn overview(board: Rect, colours: ColourMode) -> Scene {
    let mut camera = Camera::new([1280, 720], false);
    camera.fit(board);
    Scene::new(camera, colours, &THEMES[0])
}

/// Runs at maximum speed for some generations, and returns generations and pictures a second.
fn watch(document: &mut Document, pictures: &mut Pictures, generations: u64, panning: bool) -> Result<(f64, f64)> {
    let started = Instant::now();
    let end = document.generation() + generations;
    let mut scene = overview(document.universe().grid().area(), ColourMode::Auto);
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

/// Runs a board for some generations, and returns how many it did in a second.
fn run(universe: &mut Universe, generations: u64) -> Result<f64> {
    let started = Instant::now();
    universe.run_to(universe.generation() + generations, Watch::NONE).block()?;
    universe.finish().block()?;
    Ok(generations as f64 / started.elapsed().as_secs_f64())
}

fn expose(universe: &mut Universe, context: &GpuContext, colours: ColourMode) {
    match overview(universe.grid().area(), colours).focus() {
        Some(focus) => universe.expose(&context.gpu, focus, Timing::ByClock),
        None => universe.stop_exposing(),
    }
}

/// Compares a dense run that keeps a long exposure with one that does not.
fn exposure_cost(context: &GpuContext, side: i64) -> Result<Row> {
    const ROUNDS: usize = 3;
    let generations = 32 * LEAPS[0] as u64;
    let mut best = [0.0_f64; 2];
    for round in 0..2 * ROUNDS {
        let mut universe = soup(context, side)?.0;
        expose(&mut universe, context, [ColourMode::Plain, ColourMode::Exposure][round % 2]);
        run(&mut universe, LEAPS[0] as u64)?;
        best[round % 2] = best[round % 2].max(run(&mut universe, generations)?);
    }
    let name = format!("Life with the long exposure, {}", squared(side));
    let row = Row::new(name, best[1] * Size::square(side).cells() as f64, UPDATES);
    Ok(row.compared(best[1] / best[0], "without it", Some(0.9)))
}

/// Returns the pictures a second while panning and zooming out of a paused board.
fn pan_paused(context: &GpuContext, universe: &Universe, colours: ColourMode) -> Result<f64> {
    const FRAMES: u32 = 20;
    let mut renderer = WorldRenderer::new(context)?;
    let mut scene = overview(universe.grid().area(), colours);
    renderer.paint(universe, &scene).block()?;
    context.gpu.finish().block()?;
    let started = Instant::now();
    for _ in 0..FRAMES {
        scene.camera.zoom_at([100.0, 100.0], 0.99);
        renderer.paint(universe, &scene).block()?;
    }
    context.gpu.finish().block()?;
    Ok(f64::from(FRAMES) / started.elapsed().as_secs_f64())
}

pub fn drawing(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    record(exposure_cost(context, side)?)?;
    watching(context, side, record)?;
    record(with_slow_frames(context)?)?;
    if is_hopper(context) {
        watching_the_largest(context, side, record)?;
    }
    match largest_board(context, side, record) {
        Err(error) if error.is_lack_of_room() => Ok(()),
        outcome => outcome,
    }
}

/// Times a soup headless, and then sets it going at the maximum speed. Returns its generations a second headless.
fn start_watching(context: &GpuContext, side: i64, generations: u64) -> Result<(Document, Pictures, f64)> {
    let (mut universe, soup) = soup(context, side)?;
    run(&mut universe, LEAPS[0] as u64)?;
    let headless = run(&mut universe, generations)?;

    // Nothing here goes back, so the soup can stand for the start of the history.
    let mut document = Document::new(universe, soup)?;
    let mut pictures = Pictures::new(context)?;
    document.apply(Command::SetSpeed(Speed::Max))?;
    document.apply(Command::RunOrPause)?;
    watch(&mut document, &mut pictures, LEAPS[0] as u64, false)?;
    Ok((document, pictures, headless))
}

fn watching(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let generations = if context.gpu.class == Class::Software { 8 } else { 40 } * LEAPS[0] as u64;
    let (mut document, mut pictures, headless) = start_watching(context, 2 * side, generations)?;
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
    ))
}

fn watching_the_largest(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let generations = 40 * LEAPS[0] as u64;
    let (mut document, mut pictures, headless) = start_watching(context, 8 * side, generations)?;
    let (watched, redraws) = watch(&mut document, &mut pictures, generations, false)?;
    let name = format!("For this card: watching {}", squared(8 * side));
    let row = Row::new(name, watched * Size::square(8 * side).cells() as f64, UPDATES);
    record(row.compared(watched / headless, "headless", Some(0.8)))?;
    record(Row::new("Its pictures", redraws, "pictures/s").compared(redraws / 60.0, "60 a second", Some(1.0)))
}

/// Times a soup on the open plane at the maximum speed, on whichever engine the window picks, while every frame is slow.
fn with_slow_frames(context: &GpuContext) -> Result<Row> {
    const GENERATIONS: u64 = 1 << 20;
    const FRAME: Duration = Duration::from_millis(100);
    let text = soup_text(3072)?;
    let mut board = Board::parse(&text, &Options::new().threads(0).open_plane())?;
    let started = Instant::now();
    board.advance(GENERATIONS)?;
    let headless = started.elapsed().as_secs_f64();

    let auto = Auto::with_open_gpu(Preference::GpuWhileItKeepsUp, Threads::every_core(), context.clone());
    let start = Start::new(
        Some(read_text(&text, &Reading::default())?),
        &Setup { edges: Some(EdgeChoice::Open), ..Setup::default() },
    )?;
    let mut document = Document::new(start.build(&Engine::Auto(auto), Watch::NONE).block()?.0, None)?;
    let mut pictures = Pictures::new(context)?;
    pictures.frame_cost = FRAME;
    pictures.moves_by_itself = true;
    let scenes = &mut |summary: Summary| (overview(summary.bounds.unwrap_or_default(), ColourMode::Auto), None);
    // The first picture compiles the painter.
    while !pictures.work(&mut document, scenes, Instant::now() + WORK_SLICE, GENERATIONS)? {}
    document.apply(Command::SetSpeed(Speed::Max))?;
    document.apply(Command::RunOrPause)?;
    let started = Instant::now();
    while document.generation() < GENERATIONS {
        if pictures.work(&mut document, scenes, Instant::now() + WORK_SLICE, GENERATIONS)? {
            std::thread::sleep(FRAME);
        }
    }
    let watched = started.elapsed().as_secs_f64();
    let row = Row::new("Watching an open soup, with frames of 0.1 s", watched, "seconds");
    Ok(row.compared(headless / watched, "as fast as headless", Some(0.5)))
}

fn largest_board(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let usual = pan_paused(context, &soup(context, side)?.0, ColourMode::Trails)?;
    let mut universe = soup(context, 8 * side)?.0;
    let large = pan_paused(context, &universe, ColourMode::Trails)?;
    let row = Row::new(format!("Panning and zooming a paused {}", squared(8 * side)), large, "pictures/s");
    record(row.compared(large / usual, "the main size", None))?;

    expose(&mut universe, context, ColourMode::Exposure);
    run(&mut universe, LEAPS[0] as u64)?;
    let exposed = pan_paused(context, &universe, ColourMode::Exposure)?;
    record(Row::new("The same with the long exposure", exposed, "pictures/s").compared(exposed / large, "trails", None))
}
