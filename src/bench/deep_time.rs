//! HashLife on built-in patterns of each kind, as whole processes beside Golly's.

use super::processes::{geometric_mean, has_bgolly, lifeshift, seconds, time_bgolly, timed};
use super::{Record, Row};
use crate::engines::gpu::GpuContext;
use crate::error::Result;

/// Each pattern comes with the power of two of its last generation.
const RUNS: [(&str, u32); 5] =
    [("breeder", 30), ("switch-engine-breeder", 24), ("noahs-ark", 24), ("rabbits", 20), ("soup.lif", 14)];

pub fn deep_time(context: &GpuContext, record: Record<'_>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    seconds(&mut lifeshift(context, folder, "run --size 512 --engine cpu -g 0 -o soup.lif")?)?;
    let (mut ours, mut theirs): (Vec<f64>, Vec<f64>) = Default::default();
    for (input, power) in RUNS {
        seconds(&mut lifeshift(context, folder, &format!("run {input} --engine hashlife -g 0 -o start.mc"))?)?;
        let arguments = format!("run start.mc --engine hashlife -g 2^{power} --json");
        let (time, report) = timed(&mut lifeshift(context, folder, &arguments)?)?;
        ours.push(time);
        if has_bgolly() {
            theirs.push(time_bgolly(folder, "start.mc", "HashLife", power, &report)?);
        }
    }
    let [ours, theirs] = [ours, theirs].map(|times| geometric_mean(times.into_iter()));
    let row = Row::new("HashLife, mean of five patterns, process", ours, "seconds");
    record(if has_bgolly() { row.compared(theirs / ours, "as fast as bgolly", Some(1.0)) } else { row })
}
