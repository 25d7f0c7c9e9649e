//! The policy that decides when another engine is tried, for how long, and whether it has won.

use crate::engines::world::EngineKind;
use crate::life::Rule;

/// A trial may take this share of a job's time, counting the time to come up to `FORESIGHT` times the time so far.
const TRIAL_SHARE: f64 = 0.03;
const FORESIGHT: f64 = 10.0;
/// A window's board is not keeping up if it is more than this many seconds behind its target.
const BEHIND: f64 = 0.25;
/// A GPU's round trips take about this many seconds a generation, however small the board.
const GPU_FLOOR: f64 = 20e-6;
/// No more patches than this are copied for a trial.
const MOST_COPIED: f64 = (1 << 18) as f64;

/// The speed of a run, and how far it has come.
#[derive(Clone)]
pub struct RunProgress {
    pub kind: EngineKind,
    pub rule: Rule,
    /// The seconds of work so far, on any engine.
    pub effort: f64,
    /// The number of generations that the present engine runs in a second.
    pub rate: f64,
    /// The number of generations left until the target.
    pub remaining: f64,
    /// How many times as much work as the present one those generations will be, on average.
    pub slowdown: f64,
}

impl RunProgress {
    /// Estimates the time to the target. HashLife tends to speed up, so its estimate is at most the time so far.
    pub fn seconds_left(&self) -> f64 {
        let at_this_rate = self.remaining / self.rate.max(1e-9);
        if self.kind.keeps_tree() { at_this_rate.min(self.effort) } else { at_this_rate }
    }

    pub fn is_behind(&self) -> bool {
        self.remaining > BEHIND * self.rate
    }

    /// The seconds that a trial of `rival` may take, if it is worth one. `has_gpu` says that an adapter is open.
    pub fn trial_time(&self, rival: EngineKind, has_gpu: bool) -> Option<f64> {
        let share = TRIAL_SHARE * (self.effort + self.seconds_left().min(FORESIGHT * self.effort));
        // Opening an adapter and compiling take some tenths of a second.
        let repays_gpu = if has_gpu { 0.4 } else { 3.0 };
        match rival {
            _ if rival == self.kind => None,
            EngineKind::HashLife => Some(share.max(0.01)),
            // The CPU and the GPU run at steady rates, which a short trial can measure.
            EngineKind::Cpu => Some(share.clamp(0.002, 0.05)),
            EngineKind::Gpu if self.rate * GPU_FLOOR < 1.0 && self.effort + self.seconds_left() > repays_gpu => {
                Some(share.clamp(0.1, 0.5))
            }
            EngineKind::Gpu | EngineKind::Reference => None,
        }
    }

    /// The most patches that may be copied for a trial of `trial_time` seconds.
    pub fn most_copied(&self, trial_time: f64) -> u64 {
        let seconds_a_patch = if self.rule.states() == 2 { 2e-6 } else { 30e-6 };
        (3.0 * trial_time / seconds_a_patch).min(MOST_COPIED) as u64
    }

    /// Whether a rival with this rate is clearly faster. The margins keep a board from going back and forth.
    pub fn yields_to(&self, rival: EngineKind, rate: f64) -> bool {
        if self.kind.keeps_tree() {
            // HashLife may yet speed up without limit, so it gives way only to an engine that would finish soon.
            rate > 2.0 * self.rate && self.slowdown * self.remaining / rate < 1.5 * FORESIGHT * self.effort
        } else {
            rate > if rival.keeps_tree() { 1.2 } else { 1.5 } * self.rate
        }
    }
}

/// The size in cells from which a new board goes straight to the GPU, in a job of the given length.
pub fn cells_for_gpu(rule: &Rule, generations: u64) -> u64 {
    /// The CPU takes a second or two over this many generations of a board that is always worth a GPU.
    const LONG_JOB: u64 = 256;
    let always: u64 = if let Rule::Binary(_) = rule { 1 << 26 } else { 1 << 22 };
    always / (generations / LONG_JOB).clamp(1, 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn progress(kind: EngineKind, effort: f64, rate: f64, remaining: f64) -> RunProgress {
        RunProgress { kind, rule: Rule::life(), effort, rate, remaining, slowdown: 1.0 }
    }

    #[test]
    fn no_two_steady_rates_make_a_board_go_back_and_forth() {
        let kinds = [EngineKind::Gpu, EngineKind::Cpu, EngineKind::HashLife];
        for (one, other) in kinds.into_iter().flat_map(|one| kinds.map(|other| (one, other))) {
            for rate in (0..200).map(|step| 10.0 * 1.03_f64.powi(step)) {
                let leaves = progress(one, 1.0, 100.0, 50.0).yields_to(other, rate);
                assert!(!(leaves && progress(other, 1.0, 0.9 * rate, 50.0).yields_to(one, 110.0)), "{one:?} {rate}");
            }
        }
    }

    #[test]
    fn a_short_job_opens_no_adapter_and_a_trial_is_a_small_share_of_a_long_one() {
        assert_eq!(progress(EngineKind::Cpu, 0.1, 1000.0, 500.0).trial_time(EngineKind::Gpu, false), None);
        assert!(progress(EngineKind::Cpu, 0.1, 1000.0, 50_000.0).trial_time(EngineKind::Gpu, false).is_some());
        let long = progress(EngineKind::Gpu, 10.0, 1000.0, 50_000.0);
        assert!(long.trial_time(EngineKind::HashLife, true).unwrap() < 0.04 * 60.0);
    }
}
