//! Foresees how a pattern's growth will slow down an engine that steps every cell.

/// The populations of a run at two moments, each with the generations that had been run by then.
#[derive(Default)]
pub struct Growth {
    samples: [Option<(f64, f64)>; 2],
}

impl Growth {
    pub fn note(&mut self, elapsed: u64, population: u64) {
        self.samples = [self.samples[1], Some((elapsed as f64, population as f64))];
    }

    pub fn is_known(&self) -> bool {
        self.samples[0].is_some()
    }

    /// How many times as long as the present generation the `remaining` ones will take, on average. The population is
    /// taken to go on following a power of time, which on a plane is at most the second.
    pub fn slowdown(&self, remaining: f64) -> f64 {
        let [Some((then, before)), Some((now, population))] = self.samples else { return 1.0 };
        if then == 0.0 || now <= then || population <= before || remaining == 0.0 {
            return 1.0;
        }
        let power = ((population / before).ln() / (now / then).ln()).min(2.0);
        let more = remaining / now;
        ((1.0 + more).powf(power + 1.0) - 1.0) / ((power + 1.0) * more)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slowdown_is_the_mean_of_the_populations_to_come() {
        for power in 0..3 {
            let population = |generation: u64| 7 * generation.pow(power);
            let mut growth = Growth::default();
            for generation in [400, 1000] {
                growth.note(generation, population(generation));
            }
            let mean = (1000..9000).map(population).sum::<u64>() as f64 / 8000.0;
            assert!((growth.slowdown(8000.0) * population(1000) as f64 / mean - 1.0).abs() < 0.001);
        }
    }
}
