//! Whole processes, timed as a user would wait for them.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Instant;

use super::{Record, Row, on_software};
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::files;
use crate::formats::Reading;
use crate::life::{Cells, Grid, Point, Rect};

/// The words that start this program, if it is not an executable of its own.
pub static OWN_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// Makes a command that runs this program on the same adapter and shape.
pub fn lifeshift(context: &GpuContext, folder: &Path, arguments: &str) -> Result<Command> {
    let (program, first_words) = match OWN_COMMAND.get().and_then(|words| words.split_first()) {
        Some((program, words)) => (program.into(), words),
        None => (std::env::current_exe()?, &[][..]),
    };
    let mut command = Command::new(program);
    command.current_dir(folder).args(first_words).args(arguments.split(' '));
    command.arg("--adapter").arg(crate::device::describe(&context.gpu.info));
    command.arg("--shape").arg(context.shape_for(Grid::OPEN, false).to_string());
    Ok(command)
}

pub fn has_bgolly() -> bool {
    Command::new("bgolly").stdin(Stdio::null()).output().is_ok()
}

pub fn seconds(command: &mut Command) -> Result<f64> {
    timed(command).map(|(seconds, _)| seconds)
}

/// The seconds that a command takes, and what it prints.
pub fn timed(command: &mut Command) -> Result<(f64, String)> {
    let started = Instant::now();
    let output = command.stdin(Stdio::null()).output()?;
    if !output.status.success() {
        return Err(Error::Input(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok((started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned()))
}

/// The seconds that one of `bgolly`'s algorithms takes to run a file for 2^power generations. It must reach the
/// population in our own JSON `report`.
pub fn time_bgolly(folder: &Path, file: &str, algorithm: &str, power: u32, report: &str) -> Result<f64> {
    let arguments = format!("-s ./ -M 1024 -i {0} -m {0} {file}", 1_u64 << power);
    let (time, log) =
        timed(Command::new("bgolly").current_dir(folder).args(["-a", algorithm]).args(arguments.split(' ')))?;
    let population = log.split_whitespace().last().unwrap_or_default().replace(',', "");
    if !report.contains(&format!("\"population\":{population},")) {
        return Err(Error::Mismatch(format!("bgolly reached another population than {}", report.trim())));
    }
    Ok(time)
}

pub fn geometric_mean(times: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = times.len() as f64;
    times.product::<f64>().powf(1.0 / count)
}

/// The live cells of a file, moved to the origin: `bgolly` does not save their position.
fn cells_of(path: &Path) -> Result<Cells> {
    let mut pattern = files::open(path.as_os_str(), &Reading::default())?;
    let extent: Rect = pattern.extent.unwrap_or_default();
    Ok(pattern.cells.collect_within(u64::MAX)?.unwrap_or_default().moved(Point::ZERO - extent.corner()))
}

pub fn processes(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let mut first =
        lifeshift(context, folder, "render gosper-gun --generations 1 --frame 1280x720 --output first.png")?;
    // These variables turn off Mesa's and NVIDIA's caches of compiled shaders.
    first.env("MESA_SHADER_CACHE_DISABLE", "true").env("__GL_SHADER_DISK_CACHE", "0");
    record(Row::new("First picture of a gun, caches cold, process", seconds(&mut first)?, "seconds"))?;
    if !has_bgolly() {
        return Ok(());
    }

    let side = (side / 2).min(4096);
    seconds(&mut lifeshift(context, folder, &format!("run --size {side} --edges torus -g 0 -o soup.rle"))?)?;
    let mut ours = lifeshift(context, folder, "run soup.rle -g 1024 -o ours.rle")?;
    // The first run fills the driver's cache of compiled kernels.
    seconds(&mut ours)?;
    let ours = seconds(&mut ours)?;
    let theirs =
        seconds(Command::new("bgolly").current_dir(folder).args("-q -q -m 1024 -o theirs.rle soup.rle".split(' ')))?;
    if cells_of(&folder.join("ours.rle"))? != cells_of(&folder.join("theirs.rle"))? {
        return Err(Error::Mismatch("bgolly reached other cells from the same soup".to_owned()));
    }
    let row = Row::new(format!("{side}² torus file, 1,024 generations, process"), ours, "seconds");
    record(row.compared(theirs / ours, "as fast as bgolly", on_software(context, 8.0)))
}
