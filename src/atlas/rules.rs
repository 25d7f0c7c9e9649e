//! The rules that a wall can run, and ways to choose many of them.

use std::sync::LazyLock;

use foldhash::HashSet;

use crate::analysis::RuleRange;
use crate::error::Error;
use crate::life::{Binary, Isotropic, MOST_STATES, NAMED_RULES, Point, Rule, Soup, TRANSITIONS};
use crate::words::excerpt;

/// An isotropic rule, with any number of states that decay as in Generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WallRule {
    pub transitions: Isotropic,
    pub states: u16,
}

impl TryFrom<&Rule> for WallRule {
    type Error = Error;

    fn try_from(rule: &Rule) -> Result<Self, Error> {
        let transitions = match rule {
            Rule::Binary(base) | Rule::Generations(base, _) => base.isotropic(),
            _ => None,
        };
        transitions.map(|transitions| Self { transitions, states: rule.states() }).ok_or_else(|| Error::Rule {
            rule: excerpt(&rule.to_string()),
            cause: "the atlas has only Life-like, isotropic and Generations rules on squares".to_owned(),
        })
    }
}

/// The transitions for each number of neighbours: nine for births, and then nine for survivals.
static WHOLE_COUNTS: LazyLock<[Isotropic; 18]> =
    LazyLock::new(|| std::array::from_fn(|index| Isotropic::of_count(index >= 9, index as u32 % 9)));

impl WallRule {
    pub fn life() -> Self {
        Self::counting([0b1000, 0b1100], 2)
    }

    /// `counts` have a bit for each number of neighbours, for a birth and for a survival.
    fn counting(counts: [u16; 2], states: u16) -> Self {
        Self { transitions: Isotropic::of(|one| counts[usize::from(one.is_survival)] >> one.count & 1 == 1), states }
    }

    /// Returns the numbers of neighbours for births and for survivals as bits, if nothing but the number matters.
    pub fn counts(self) -> Option<[u16; 2]> {
        let bits =
            |lists: &[Isotropic]| lists.iter().rfold(0, |bits, &all| bits << 1 | u16::from(self.transitions.has(all)));
        Some([bits(&WHOLE_COUNTS[..9]), bits(&WHOLE_COUNTS[9..])])
            .filter(|&counts| Self::counting(counts, self.states) == self)
    }

    pub fn rule(self) -> Rule {
        let base = Binary::from(self.transitions);
        if self.states == 2 { Rule::Binary(base) } else { Rule::Generations(base, self.states) }
    }

    /// Cells cannot both decay and be born from nothing.
    pub fn is_valid(self) -> bool {
        self.states == 2 || (3..=MOST_STATES).contains(&self.states) && !self.transitions.has(Isotropic::of_block(0))
    }

    pub fn toggled(self, some: Isotropic) -> Self {
        Self { transitions: self.transitions.toggled(some), ..self }
    }

    /// Lists the rules that differ from this one by one of the `changes`, or by one state.
    fn neighbours(self, changes: &[Isotropic]) -> impl Iterator<Item = Self> {
        let by_states = [self.states + 1, self.states - 1].map(|states| Self { states, ..self });
        changes.iter().map(move |&change| self.toggled(change)).chain(by_states).filter(|rule| rule.is_valid())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The rules nearest to one, by whole numbers of neighbours. Around a rule with letters that is by transitions.
    Around(WallRule),
    ByTransitions(WallRule),
    /// The least and the greatest rule of a range, and others between them.
    Within(RuleRange),
    Named,
    Random,
}

impl Family {
    /// Lists `count` distinct rules, unless the family has fewer.
    pub fn rules(self, count: usize, seed: u64) -> Vec<WallRule> {
        let dice = |rule: i64, roll: i64| Soup::new(0.0, seed).hash(Point::new(rule, roll));
        let mut seen = HashSet::default();
        let is_new = |rule: &WallRule| seen.insert(*rule);
        match self {
            Self::Named => {
                let named =
                    NAMED_RULES.iter().filter_map(|(_, rule)| WallRule::try_from(&rule.parse::<Rule>().ok()?).ok());
                // Rules with letters come last, where they move no other rule's place on the wall.
                let (plain, lettered): (Vec<WallRule>, Vec<WallRule>) = named.partition(|rule| rule.counts().is_some());
                plain.into_iter().chain(lettered).take(count).collect()
            }
            Self::Random => (0..).map(|rule| random(dice(rule, 0), dice(rule, 1))).filter(is_new).take(count).collect(),
            // B0 is left as it is, since it changes everything.
            Self::Around(centre) if centre.counts().is_some() => nearest(centre, &WHOLE_COUNTS[1..], count, dice),
            Self::Around(centre) | Self::ByTransitions(centre) => {
                let singles: Vec<Isotropic> = (1..TRANSITIONS.len()).map(|place| Isotropic(1 << place)).collect();
                nearest(centre, &singles, count, dice)
            }
            Self::Within(RuleRange { least, greatest }) => {
                let bits = |rule: i64, first: i64| {
                    (first..first + 4).fold(0_u128, |bits, roll| bits << 32 | u128::from(dice(rule, roll)))
                };
                // With half of the free transitions nearly every rule would explode, so each has a quarter.
                let between =
                    (0..64 * count as i64).map(|rule| Isotropic(least.0 | greatest.0 & bits(rule, 0) & bits(rule, 4)));
                let rules =
                    [least, greatest].into_iter().chain(between).map(|transitions| WallRule { transitions, states: 2 });
                rules.filter(is_new).take(count).collect()
            }
        }
    }
}

/// Takes the rules one change from `centre`, then two, and so on. The dice choose among the furthest.
fn nearest(centre: WallRule, changes: &[Isotropic], count: usize, dice: impl Fn(i64, i64) -> u32) -> Vec<WallRule> {
    let mut seen = HashSet::default();
    let mut rules = Vec::new();
    let mut ring = vec![centre];
    loop {
        ring.retain(|&rule| seen.insert(rule));
        if rules.len() + ring.len() > count {
            ring.sort_by_cached_key(|rule| match rule.counts() {
                Some([births, survivals]) => dice(i64::from(births) << 9 | i64::from(survivals), rule.states.into()),
                None => (0..4).fold(u32::from(rule.states), |hash, part| {
                    dice((rule.transitions.0 >> (32 * part)) as i64, hash.into())
                }),
            });
        }
        rules.extend(ring.iter().take(count - rules.len()));
        if rules.len() == count {
            return rules;
        }
        ring = ring.into_iter().flat_map(|rule| rule.neighbours(changes)).collect();
    }
}

/// Makes a random rule, with decay in half of the cases. Births on few neighbours, which make noise, are left out.
fn random(bits: u32, more: u32) -> WallRule {
    let states = if more & 1 == 0 { 2 } else { 3 + (more >> 24) as u16 % 14 };
    let births = bits & (bits >> 18 | 0b1_1111_1000 & more) & if states == 2 { 0b1_1111_1000 } else { 0b1_1111_1100 };
    let first: u32 = if states == 2 || more & 2 == 0 { 0b1000 } else { 0b100 };
    WallRule::counting([(births | first) as u16, (bits >> 9) as u16 & 0x1ff], states)
}
