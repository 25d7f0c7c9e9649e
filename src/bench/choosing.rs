//! `--engine auto` on patterns of each kind, as whole processes beside the best of Golly's algorithms for each.

use std::path::Path;

use super::processes::{geometric_mean, has_bgolly, lifeshift, seconds, time_bgolly, timed};
use super::{Record, Row};
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::files;
use crate::formats::Reading;
use crate::life::Rule;

/// Each board comes with Golly's algorithm, and the power of two of a generation that it reaches in about a second.
const RUNS: [(&str, &str, u32); 8] = [
    ("switch-engine-breeder", "HashLife", 20),
    ("--size 1024 --edges torus", "QuickLife", 10),
    ("--size 256 --edges torus --rule B3/S2-i34q", "QuickLife", 9),
    ("--size 256 --edges torus --rule 345/2/4", "Generations", 8),
    ("--size 512 --edges torus --rule bosco --soup 0.5", "Larger than Life", 10),
    ("wire-counter", "RuleLoader", 14),
    ("langtons-loops", "RuleLoader", 12),
    ("turmite-wedge", "RuleLoader", 18),
];
/// The seconds that a process may take to start.
const START: f64 = 0.25;

pub fn choosing(context: &GpuContext, record: Record<'_>) -> Result<()> {
    if !has_bgolly() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let mut times = Vec::new();
    for (board, algorithm, power) in RUNS {
        seconds(&mut lifeshift(context, folder, &format!("run {board} --engine cpu -g 0 -o start.rle"))?)?;
        write_rule_file(folder)?;
        let arguments = format!("run start.rle --engine auto -g 2^{power} --json");
        let (ours, report) = timed(&mut lifeshift(context, folder, &arguments)?)?;
        let theirs = time_bgolly(folder, "start.rle", algorithm, power, &report)?;
        log::info!("{board} took {ours:.2} s, and {theirs:.2} s in bgolly");
        times.push([ours, theirs]);
    }
    let [ours, theirs] = [0, 1].map(|side| geometric_mean(times.iter().map(|pair| pair[side])));
    let row = Row::new("Auto, mean of eight patterns, process", ours, "seconds");
    record(row.compared(theirs / ours, "as fast as bgolly", Some(2.0)))?;
    let allowed_share = |&[ours, theirs]: &[f64; 2]| ours / (3.0 * theirs + START);
    let worst = times.into_iter().max_by(|a, b| allowed_share(a).total_cmp(&allowed_share(b))).unwrap_or_default();
    let row = Row::new("Auto, the worst of them, process", worst[0], "seconds");
    record(row.compared(1.0 / allowed_share(&worst), "as fast as 3 × bgolly's time + 0.25 s", Some(1.0)))
}

/// Golly wants a rule in a file of its own.
fn write_rule_file(folder: &Path) -> Result<()> {
    let pattern = files::open(folder.join("start.rle").as_os_str(), &Reading::default())?;
    if let Rule::File(file) = pattern.header.rule {
        std::fs::write(folder.join(format!("{}.rule", file.name)), format!("{}\n", file.text))?;
    }
    Ok(())
}
