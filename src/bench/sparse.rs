//! Small patterns that spread far over the open plane.

use std::process::Command;
use std::time::Instant;

use super::case::universe_on;
use super::processes::{has_bgolly, seconds};
use super::{Record, Row, is_hopper};
use crate::device::Class;
use crate::engines::gpu::{Compiling, GpuContext};
use crate::error::{Error, Result};
use crate::life::{Rect, Size};
use crate::platform::{Block, Watch};
use crate::simulation::Setup;

/// Times a built-in pattern to a generation, in seconds, and checks its population and size there.
fn time(context: &GpuContext, pattern: &str, generation: u64, population: u64, size: Size) -> Result<f64> {
    let mut context = context.clone();
    context.compiling = Compiling::LONGEST;
    let mut universe = universe_on(&context, Some(pattern), &Setup { max_memory: Some(64 << 20), ..Setup::default() })?;
    // The first leaps compile the kernels.
    universe.run_to(240, Watch::NONE).block()?;
    universe.summary().block()?;
    let started = Instant::now();
    universe.run_to(generation, Watch::NONE).block()?;
    let found = universe.summary().block()?;
    if (found.population, found.bounds.map(Rect::size)) != (population, Some(size)) {
        return Err(Error::Mismatch(format!("{pattern} should have {population} cells within {size}")));
    }
    Ok(started.elapsed().as_secs_f64())
}

pub fn sparse(context: &GpuContext, record: Record<'_>) -> Result<()> {
    let gun = time(context, "gosper-gun", 60_000, 36 + 60_000 / 6, Size::new(15_018, 15_005))?;
    record(Row::new("Gosper gun, open plane, 60,000 generations", 60_000.0 / gun, "generations/s"))?;

    let ours = time(context, "r-pentomino", 1_000_000, 116, Size::new(499_949, 499_973))?;
    let row = Row::new("R-pentomino to generation 1,000,000", ours, "seconds");
    if !has_bgolly() {
        return record(if is_hopper(context) { row.compared(1.5 / ours, "as fast as 1.5 s", Some(1.0)) } else { row });
    }
    let scratch = tempfile::tempdir()?;
    std::fs::write(scratch.path().join("r.rle"), "x = 3, y = 3\nb2o$2o$bo!\n")?;
    let arguments = "-a QuickLife -i 1000 -m 1000000 r.rle".split(' ');
    let theirs = seconds(Command::new("bgolly").current_dir(scratch.path()).args(arguments))?;
    let target = if context.gpu.class == Class::Software { 0.02 } else { 1.0 };
    record(row.compared(theirs / ours, "as fast as bgolly", Some(target)))
}
