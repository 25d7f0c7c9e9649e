//! Rates of the rules with more states or more range.

use std::process::Command;

use super::case::{Case, LONGEST, ROUNDS, life};
use super::processes::{has_bgolly, lifeshift, seconds};
use super::{Record, Row, UPDATES, is_hopper};
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::library::cyclic_table;
use crate::life::Edges;

const BOSCO: &str = "Bosco's Rule";
/// Bosco's rule, scaled up.
const RANGE_20: &str = "R20,C0,M1,S472..806,B472..625,NM";

pub fn families(context: &GpuContext, side: i64, record: Record<'_>) -> Result<()> {
    // Planes multiply the memory, and the aims for these cards are for a board that keeps them busy.
    let side = if is_hopper(context) { 4 * side } else { side };
    let mut cases: Vec<Case> = vec![life(context, side)?];
    for rule in ["Star Wars", "Brian's Brain", "WireWorld", BOSCO, RANGE_20, &cyclic_table(14)] {
        cases.push(Case::new(context, side, rule, Edges::Dead, LONGEST)?);
    }
    for _ in 0..ROUNDS {
        cases.iter_mut().try_for_each(Case::time)?;
    }
    let [life, star_wars, brain, wireworld, bosco, wide, cyclic]: [f64; 7] = std::array::from_fn(|row| cases[row].best);

    let with_aims = [
        ("Star Wars", star_wars, 10.0),
        ("Brian's Brain", brain, 10.0),
        ("WireWorld", wireworld, 8.0),
        (BOSCO, bosco, 1.0),
    ];
    for (name, rate, _) in &with_aims[..3] {
        record(Row::new(*name, *rate, UPDATES).compared(rate / life, "Life", Some(0.3)))?;
    }
    let row = Row::new("Cyclic rule of 14 states, as a table", cyclic, UPDATES);
    record(row.compared(cyclic / life, "Life", Some(0.05)))?;
    let row = Row::new("Bosco's rule, range 5", bosco, UPDATES);
    record(if has_bgolly() { row.compared(bosco / bosco_in_bgolly(context)?, "bgolly", Some(2.0)) } else { row })?;
    record(Row::new("Range 20", wide, UPDATES).compared(wide / bosco, "Bosco's rule", Some(0.25)))?;
    for (name, rate, aim) in with_aims.into_iter().filter(|_| is_hopper(context)) {
        let row = Row::new(format!("For this card: {name}"), rate, UPDATES);
        record(row.compared(rate / 1e12, "a trillion", Some(aim)))?;
    }
    Ok(())
}

/// Measures `bgolly`'s cell updates a second under Bosco's rule, leaving out the time to load the soup.
fn bosco_in_bgolly(context: &GpuContext) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    seconds(&mut lifeshift(context, scratch.path(), "run --size 2048 --soup 0.5 --rule bosco -g 0 -o soup.rle")?)?;
    let time = |generations: &str| -> Result<f64> {
        let arguments = ["-q", "-q", "-a", "Larger than Life", "-m", generations, "soup.rle"];
        seconds(Command::new("bgolly").current_dir(scratch.path()).args(arguments))
    };
    Ok(40.0 * 2048.0 * 2048.0 / (time("41")? - time("1")?))
}
