//! The rules that a wall can run, and ways to choose many of them.

use crate::error::Error;
use crate::life::{Binary, MOST_STATES, NAMED_RULES, Point, Rule, Soup};
use crate::words::excerpt;
use foldhash::HashSet;

/// A Life-like or Generations rule, as data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counting {
    /// For a birth and for a survival, a bit for each number of neighbours.
    pub counts: [u16; 2],
    pub states: u16,
}

impl TryFrom<Rule> for Counting {
    type Error = Error;

    fn try_from(rule: Rule) -> Result<Self, Error> {
        let counts: Option<[u16; 2]> = match rule {
            Rule::Binary(base) | Rule::Generations(base, _) => base.counts(),
            _ => None,
        };
        counts.map(|counts| Self { counts, states: rule.states() }).ok_or_else(|| Error::Rule {
            rule: excerpt(&rule.to_string()),
            cause: "the atlas has only Life-like and Generations rules that count all eight neighbours".to_owned(),
        })
    }
}

impl Counting {
    pub const LIFE: Self = Self { counts: [0b1000, 0b1100], states: 2 };

    pub fn rule(self) -> Rule {
        let base = Binary::from_counts(self.counts);
        if self.states == 2 { Rule::Binary(base) } else { Rule::Generations(base, self.states) }
    }

    /// Cells cannot both decay and be born from nothing.
    pub fn is_valid(self) -> bool {
        self.states == 2 || (3..=MOST_STATES).contains(&self.states) && self.counts[0] & 1 == 0
    }

    /// With a number of neighbours added to or taken from the births (0) or the survivals (1).
    pub fn toggled(mut self, list: usize, count: usize) -> Self {
        self.counts[list] ^= 1 << count;
        self
    }

    /// Those one change away. B0 is left as it is, since it changes everything.
    fn neighbours(self) -> impl Iterator<Item = Self> {
        let toggled = (1..18).map(move |bit| self.toggled(bit / 9, bit % 9));
        toggled
            .chain([self.states + 1, self.states - 1].map(|states| Self { states, ..self }))
            .filter(|rule| rule.is_valid())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Around(Counting),
    Named,
    Random,
}

impl Family {
    /// Distinct rules: `count` of them, unless there are fewer names.
    pub fn rules(self, count: usize, seed: u64) -> Vec<Counting> {
        let dice = |rule: i64, roll: i64| -> u32 { Soup::new(0.0, seed).hash(Point::new(rule, roll)) };
        let mut seen: HashSet<Counting> = HashSet::default();
        let mut is_new = |rule: &Counting| -> bool { seen.insert(*rule) };
        match self {
            Self::Named => NAMED_RULES
                .iter()
                .filter_map(|(_, rule)| rule.parse::<Rule>().ok()?.try_into().ok())
                .take(count)
                .collect(),
            Self::Random => (0..).map(|rule| random(dice(rule, 0), dice(rule, 1))).filter(is_new).take(count).collect(),
            Self::Around(centre) => {
                let mut rules: Vec<Counting> = Vec::new();
                let mut ring: Vec<Counting> = vec![centre];
                while rules.len() < count {
                    ring.retain(&mut is_new);
                    if rules.len() + ring.len() > count {
                        ring.sort_by_key(|&Counting { counts, states }| {
                            dice(i64::from(counts[0]) << 9 | i64::from(counts[1]), states.into())
                        });
                    }
                    rules.extend(ring.iter().take(count - rules.len()));
                    ring = ring.into_iter().flat_map(Counting::neighbours).collect();
                }
                rules
            }
        }
    }
}

/// Half have decay. Births on few neighbours are left out as far as they only make static.
fn random(bits: u32, more: u32) -> Counting {
    let states = if more & 1 == 0 { 2 } else { 3 + (more >> 24) as u16 % 14 };
    let births = bits & (bits >> 18 | 0b1_1111_1000 & more) & if states == 2 { 0b1_1111_1000 } else { 0b1_1111_1100 };
    let first: u32 = if states == 2 || more & 2 == 0 { 0b1000 } else { 0b100 };
    Counting { counts: [(births | first) as u16, (bits >> 9) as u16 & 0x1ff], states }
}
