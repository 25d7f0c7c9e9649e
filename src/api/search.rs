//! Running many soups. The field names are also those of the command line's JSON.

use std::time::Duration;

use serde::Serialize;

use super::options::Options;
use crate::census;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::life::Rule;
use crate::platform::Instant;
use crate::search::{Haul, ObjectTally, Searcher, SmallSoup, SoupList};

/// What the soups of a [`search`] have come to. [`Board::open`](crate::Board::open) takes a soup's name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SearchReport {
    /// The rule that the soups ran under.
    pub rule: String,
    /// What the seeds of Catagolue's soups start with.
    pub root: Option<String>,
    /// The number of soups.
    pub soups: u64,
    /// Each kind of object that was left, the commonest first.
    pub objects: Vec<Found>,
    /// The ten soups that took longest to settle, the longest first.
    pub longest_lived: Vec<LongLived>,
    /// The number of soups that did not settle within the limits. Their objects are not counted.
    pub unsettled: u64,
    /// The names of the first ten soups that did not settle.
    pub unsettled_soups: Vec<String>,
    /// The speed of the search.
    pub soups_per_second: f64,
}

/// One kind of object in a [`SearchReport`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// Catagolue's code for the object.
    pub apgcode: String,
    /// The object's usual name.
    pub name: Option<String>,
    /// One of `still-life`, `oscillator`, `spaceship`, `linear-growth` and `unsteady-growth`.
    pub kind: String,
    /// The generations after which the object repeats.
    pub period: u64,
    /// How many were left in all.
    pub count: u64,
    /// The names of the first three soups that left one.
    pub soups: Vec<String>,
}

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LongLived {
    /// The soup's name.
    pub soup: String,
    /// The generation from which its population repeats.
    pub lifespan: u64,
}

/// Runs Catagolue's 16 × 16 soups on the open plane until each has settled, and adds up their objects. The seeds are
/// `root` followed by 0, 1 and so on, and `symmetry` is one of Catagolue's, such as `"C1"` or `"D2_+1"`. Of the options,
/// the rule, the threads and the progress count.
///
/// ```
/// let report = lifeshift::search("example", "C1", 100, &lifeshift::Options::new().threads(0))?;
/// assert_eq!(report.objects[0].name.as_deref(), Some("Block"));
/// # Ok::<(), lifeshift::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Rule`] unless the rule has two states and range 1, and [`Error::Usage`] for an unknown symmetry or for
/// options that give a bounded grid.
pub fn search(root: &str, symmetry: &str, count: u64, options: &Options) -> Result<SearchReport> {
    let setup = options.open(None)?.setup;
    let (rule, grid) = setup.rule.unwrap_or((Rule::life(), None));
    if grid.is_some() || setup.size.is_some() || setup.edges.is_some() {
        return Err(Error::Usage("Catagolue's soups run on the open plane, so give no size or grid".to_owned()));
    }
    let shape = symmetry.parse().map_err(Error::Usage)?;
    let soups =
        SoupList::Small(SmallSoup { rule: census::admit(&rule)?, shape, seed: root.to_owned(), is_mirrored: false });
    let mut searcher = Searcher::new(soups.clone(), Engine::CPU, options.threads.clone());
    let mut haul = Haul::default();
    let started = Instant::now();
    options.job("Searching", async |watch| {
        while haul.soups < count {
            let watch = watch.at(haul.soups as f64 / count as f64);
            watch.report(0.0).await?;
            for outcome in searcher.run_batch(haul.soups..count, haul.least_lifespan(), watch).await? {
                haul.add(&outcome, &mut |_, _| {});
            }
        }
        Ok(())
    })?;
    Ok(SearchReport::of(&haul, &soups, Some(root), count, started.elapsed()))
}

impl SearchReport {
    /// The speed is that of the soups that were run `just_now`, in this `time`.
    pub(crate) fn of(haul: &Haul, soups: &SoupList, root: Option<&str>, just_now: u64, time: Duration) -> Self {
        let names = |numbers: &[u64]| numbers.iter().map(|&number| soups.soup(number).to_string()).collect();
        let found = |(apgcode, tally): (&str, &ObjectTally)| Found {
            apgcode: apgcode.to_owned(),
            name: tally.name.clone(),
            kind: tally.kind.clone(),
            period: tally.period,
            count: tally.count,
            soups: names(&tally.soups),
        };
        let long_lived =
            |&(lifespan, number): &(u64, u64)| LongLived { soup: soups.soup(number).to_string(), lifespan };
        Self {
            rule: Rule::Binary(soups.rule()).to_string(),
            root: root.map(str::to_owned),
            soups: haul.soups,
            objects: haul.commonest_first().into_iter().map(found).collect(),
            longest_lived: haul.longest_lived.iter().map(long_lived).collect(),
            unsettled: haul.unsettled,
            unsettled_soups: names(&haul.unsettled_soups),
            soups_per_second: just_now as f64 / time.as_secs_f64().max(1e-9),
        }
    }
}
