//! What `lifeshift search` prints.

use std::time::Duration;

use crate::analysis::describe_kind;
use crate::life::Rule;
use crate::search::{Haul, ObjectTally, SoupList};
use crate::words::{excerpt, grouped, rounded};

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
pub struct SearchReport<'a> {
    rule: String,
    /// It is null for soups that fill a board.
    root: Option<&'a str>,
    soups: u64,
    objects: Vec<Found<'a>>,
    longest_lived: Vec<LongLived>,
    /// The soups that did not settle within the limits, whose objects are not counted, and the first few of them.
    unsettled: u64,
    unsettled_soups: Vec<String>,
    soups_per_second: f64,
}

#[derive(serde::Serialize)]
struct Found<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    kind: &'a str,
    period: u64,
    count: u64,
    soups: Vec<String>,
}

#[derive(serde::Serialize)]
struct LongLived {
    soup: String,
    lifespan: u64,
}

impl<'a> SearchReport<'a> {
    /// So many of the soups were run `just_now`, in this `time`.
    pub fn of(haul: &'a Haul, soups: &SoupList, root: Option<&'a str>, just_now: u64, time: Duration) -> Self {
        let names = |numbers: &[u64]| numbers.iter().map(|&number| soups.soup(number).to_string()).collect();
        let found = |(apgcode, tally): (&'a str, &'a ObjectTally)| Found {
            apgcode,
            name: tally.name.as_deref(),
            kind: &tally.kind,
            period: tally.period,
            count: tally.count,
            soups: names(&tally.soups),
        };
        let long_lived =
            |&(lifespan, number): &(u64, u64)| LongLived { soup: soups.soup(number).to_string(), lifespan };
        Self {
            rule: Rule::Binary(soups.rule()).to_string(),
            root,
            soups: haul.soups,
            objects: haul.commonest_first().into_iter().map(found).collect(),
            longest_lived: haul.longest_lived.iter().map(long_lived).collect(),
            unsettled: haul.unsettled,
            unsettled_soups: names(&haul.unsettled_soups),
            soups_per_second: just_now as f64 / time.as_secs_f64().max(1e-9),
        }
    }

    pub fn table(&self) -> String {
        let row = |[count, name, kind, soup]: [&str; 4]| format!("{count:>13}  {name:<34} {kind:<20} {soup}\n");
        let mut text = row(["Count", "Object", "Kind", "First in"]);
        for object in &self.objects {
            let name = excerpt(object.name.unwrap_or(object.apgcode));
            text += &row([
                &grouped(object.count),
                &name,
                &describe_kind(object.kind, object.period),
                object.soups.first().map_or("", String::as_str),
            ]);
        }
        text += &format!("\n{:>13}  Soup\n", "Lifespan");
        for LongLived { soup, lifespan } in &self.longest_lived {
            text += &format!("{:>13}  {soup}\n", grouped(*lifespan));
        }
        let objects: u64 = self.objects.iter().map(|object| object.count).sum();
        text += &format!(
            "\nSoups of {}: {}, at {} a second. Objects: {}. Kinds: {}.",
            self.rule,
            grouped(self.soups),
            if self.soups_per_second < 100.0 {
                rounded(self.soups_per_second)
            } else {
                grouped(self.soups_per_second as u64)
            },
            grouped(objects),
            grouped(self.objects.len() as u64)
        );
        if let Some(first) = self.unsettled_soups.first() {
            text += &format!("\nNot settled, and so not counted: {}, such as {first}.", grouped(self.unsettled));
        }
        text
    }
}
