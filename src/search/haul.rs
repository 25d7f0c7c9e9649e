//! What many soups have come to. Soups are known by their numbers, and are added in order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::outcome::{SoupOutcome, Specimen};
use crate::analysis::Species;

/// The number of soups that are remembered for each object, and for each list.
const SAMPLES: usize = 3;
const LISTED: usize = 10;

/// The haul is saved in a search's state, so fields may be added but never renamed.
#[derive(Default, Serialize, Deserialize)]
pub struct Haul {
    pub soups: u64,
    pub objects: BTreeMap<String, ObjectTally>,
    /// Lifespans and their soups, the longest first.
    pub longest_lived: Vec<(u64, u64)>,
    pub unsettled: u64,
    pub unsettled_soups: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct ObjectTally {
    pub name: Option<String>,
    pub kind: String,
    pub period: u64,
    pub count: u64,
    pub soups: Vec<u64>,
}

impl Haul {
    /// Adds the next soup, and shows `new_find` each object that no earlier soup had.
    pub fn add(&mut self, outcome: &SoupOutcome, new_find: &mut dyn FnMut(&Species, u64)) {
        let number = self.soups;
        self.soups += 1;
        let Some(objects) = &outcome.objects else {
            self.unsettled += 1;
            if self.unsettled_soups.len() < LISTED {
                self.unsettled_soups.push(number);
            }
            return;
        };
        for Specimen { species, count, .. } in objects {
            let tally = match self.objects.get_mut(&species.apgcode) {
                Some(tally) => tally,
                None => {
                    new_find(species, number);
                    let &Species { name, kind, period, .. } = &**species;
                    let new = ObjectTally {
                        name: name.map(str::to_owned),
                        kind: kind.to_owned(),
                        period,
                        count: 0,
                        soups: vec![],
                    };
                    self.objects.entry(species.apgcode.clone()).or_insert(new)
                }
            };
            tally.count += count;
            if tally.soups.len() < SAMPLES && tally.soups.last() != Some(&number) {
                tally.soups.push(number);
            }
        }
        if let Some(lifespan) = outcome.lifespan {
            self.longest_lived
                .insert(self.longest_lived.partition_point(|&(known, _)| known >= lifespan), (lifespan, number));
            self.longest_lived.truncate(LISTED);
        }
    }

    /// The shortest lifespan that can still enter the list.
    pub fn least_lifespan(&self) -> u64 {
        self.longest_lived.get(LISTED - 1).map_or(0, |&(lifespan, _)| lifespan)
    }

    pub fn commonest_first(&self) -> Vec<(&str, &ObjectTally)> {
        let mut objects: Vec<(&str, &ObjectTally)> =
            self.objects.iter().map(|(code, tally)| (code.as_str(), tally)).collect();
        objects.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.count));
        objects
    }
}
