//! Steady growth as a list of populations shows it. A list alone cannot tell whether the growth will last.

use md5::{Digest, Md5};

/// Catagolue looks for no longer a period of growth.
const LONGEST_PERIOD: usize = 4799;

/// A population that gains the same in every period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    pub period: u64,
    /// The gain from one multiple of the period to the next, which is 0 for a population that merely repeats.
    pub cells: i64,
    pub apgcode: String,
}

impl Growth {
    /// Finds steady growth in the last third of a run, by when the pattern's early life may be over.
    pub fn at_the_end_of(run: &[u64]) -> Option<Self> {
        let start = 2 * run.len() / 3;
        Self::throughout(&run[start..], start as u64)
    }

    /// Finds growth that holds for at least three periods. The `populations` begin `start` generations into a run.
    pub fn throughout(populations: &[u64], start: u64) -> Option<Self> {
        let gain = |index: usize, lag: usize| populations[index + lag] as i64 - populations[index] as i64;
        let gains_repeat = |period: usize, lag: usize| {
            (0..populations.len() - period - lag).all(|index| gain(index, period) == gain(index + lag, period))
        };
        let period = (1..=LONGEST_PERIOD.min(populations.len() / 3)).find(|&period| gains_repeat(period, period))?;
        let lag = (1..period).find(|&lag| period.is_multiple_of(lag) && gains_repeat(period, lag)).unwrap_or(period);
        let [sum, squares, cubes]: [i128; 3] =
            [1, 2, 3].map(|power| (0..period).map(|index| i128::from(gain(index, lag)).pow(power)).sum());
        let digest: String =
            Md5::digest(format!("{squares}#{cubes}")).iter().map(|byte| format!("{byte:02x}")).collect();
        let cells = gain((start.next_multiple_of(period as u64) - start) as usize, period);
        Some(Self { period: period as u64, cells, apgcode: format!("yl{period}_{lag}_{sum}_{digest}") })
    }
}
