//! Rates of the kernels: by rule and edges, by size, by shape, and with tiles asleep.

use std::time::Instant;

use super::baseline::Baseline;
use super::case::{Case, LONGEST, ROUNDS, life, universe_on};
use super::{Record, Row, UPDATES, is_hopper, on_software};
use crate::device::Class;
use crate::engines::gpu::{GpuContext, Kernel, Shape};
use crate::error::Result;
use crate::life::{Edges, Grid, Rule, Size};
use crate::platform::{Block, Watch};
use crate::simulation::Setup;
use crate::words::grouped;

pub fn squared(side: i64) -> String {
    format!("{}²", grouped(side))
}

pub fn leap_source(context: &GpuContext) -> String {
    let shape = context.shape_for(Grid::OPEN, false);
    context.source(&Kernel::evolving(&Rule::life(), shape, shape.longest_leap()), shape.into())
}

pub fn kernels(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    context.admit(Size::square(side), &Rule::life())?;
    Baseline::check(&context.gpu)?;
    let baseline = Baseline::new(&context.gpu, side)?;
    let mut cases = [
        life(context, side)?,
        Case::new(context, side, "Life", Edges::Dead, 1)?,
        Case::new(context, side, "Life", Edges::TORUS, LONGEST)?,
        Case::new(context, side, "Day & Night", Edges::Dead, LONGEST)?,
        Case::new(context, side, "B2-a/S12", Edges::Dead, LONGEST)?,
        life(&context.sleepless(), side)?,
    ];
    let mut plain: f64 = 0.0;
    for _ in 0..ROUNDS {
        plain = plain.max(baseline.run(if context.gpu.class == Class::Software { 1 } else { 20 })?);
        cases.iter_mut().try_for_each(Case::time)?;
    }

    let [life, single, torus, day_and_night, hensel, sleepless] = cases.map(|case| case.best);
    record(Row::new("Plain baseline", plain, UPDATES))?;
    for (name, rate, other, to, target) in [
        (&*format!("Life, dead edges, {}", squared(side)), life, plain, "the baseline", 400.0),
        ("Life, one generation a leap", single, plain, "the baseline", 35.0),
        ("Life, torus", torus, life, "Life", 0.9),
        ("Day & Night", day_and_night, life, "Life", 0.6),
        ("Hensel rule B2-a/S12", hensel, life, "Life", 0.25),
        ("Life, keeping account of sleeping tiles", life, sleepless, "without", 0.95),
    ] {
        record(Row::new(name, rate, UPDATES).compared(rate / other, to, on_software(context, target)))?;
    }
    Ok(())
}

/// Times a board eight times as wide, where the adapter has room, and a lone gun on a board twice as wide.
pub fn scale(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let mut usual = life(context, side)?;
    match life(context, 8 * side) {
        Ok(mut large) => {
            for _ in 0..2 {
                usual.time()?;
                large.time()?;
            }
            let row = Row::new(format!("Life, dead edges, {}", squared(8 * side)), large.best, UPDATES);
            record(row.compared(large.best / usual.best, "the main size", on_software(context, 0.8)))?;
            if is_hopper(context) && 8 * side == 65_536 {
                hopper_aims(context, record)?;
            }
        }
        Err(cause) if cause.is_lack_of_room() => log::warn!("left out the largest board: {cause}"),
        Err(error) => return Err(error),
    }

    let size = Size::square(2 * side);
    let mut soup = life(context, size.width)?;
    let full_rate = soup.best_of(2)?;
    let setup = Setup { size: Some(size), ..Setup::default() };
    let mut gun = universe_on(soup.board.context(), Some("gosper-gun"), &setup)?;
    gun.finish().block()?;
    let started = Instant::now();
    gun.run_to(5000, Watch::NONE).block()?;
    gun.finish().block()?;
    let rate = 5000.0 / started.elapsed().as_secs_f64();
    let row = Row::new(format!("Gosper gun on {}, 5,000 generations", squared(size.width)), rate, "generations/s");
    record(row.compared(rate * size.cells() as f64 / full_rate, "a full soup", on_software(context, 30.0)))
}

/// Times the rates that the project aims for on an H100 or H200, on 65,536².
fn hopper_aims(context: &GpuContext, record: Record<'_>) -> Result<()> {
    let rate = |rule: &str, edges: Edges, leap: i32| -> Result<f64> {
        Case::new(context, 65_536, rule, edges, leap)?.best_of(ROUNDS)
    };
    let life = rate("Life", Edges::Dead, LONGEST)?;
    let single_target = context.gpu.name().contains("H200").then_some(3.2);
    for (name, rate, (other, to), target) in [
        ("Life, dead edges", life, (1e12, "a trillion"), Some(28.0)),
        ("Life, torus", rate("Life", Edges::TORUS, LONGEST)?, (1e12, "a trillion"), Some(28.0)),
        ("Day & Night", rate("Day & Night", Edges::Dead, LONGEST)?, (life, "Life"), Some(0.7)),
        ("Hensel rule B2-a/S12", rate("B2-a/S12", Edges::Dead, LONGEST)?, (life, "Life"), Some(0.55)),
        ("One generation a leap", rate("Life", Edges::Dead, 1)?, (1e12, "a trillion"), single_target),
    ] {
        record(Row::new(format!("At that size: {name}"), rate, UPDATES).compared(rate / other, to, target))?;
    }
    Ok(())
}

/// Times Life in every shape, and returns the fastest.
pub fn sweep(context: &GpuContext, side: i64, record: Record<'_>) -> Result<Shape> {
    let mut best: (f64, Shape) = (0.0, context.shape);
    // Strips spill hundreds of registers on a GPU, and its compiler can take minutes over them.
    let suits =
        |shape: &Shape| -> bool { context.gpu.class == Class::Software || !matches!(shape, Shape::Strips { .. }) };
    for context in Shape::ALL.into_iter().filter(suits).filter_map(|shape| context.with_shape(shape).ok()) {
        let shape = context.shape;
        let rate = life(&context, side)?.best_of(ROUNDS)?;
        record(Row::new(shape.to_string(), rate, UPDATES))?;
        if rate > best.0 {
            best = (rate, shape);
        }
    }
    Ok(best.1)
}
