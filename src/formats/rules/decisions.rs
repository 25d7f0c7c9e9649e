//! Turns a list of transitions, of which the first that matches wins, into a decision tree.
//!
//! A node of the tree stands for what is left of the transitions that the answers so far have not ruled out.

use foldhash::HashMap;

use crate::life::{Point, Tree};

/// `docs/rules.md` states these limits on the size of a table.
const MOST_RESTS: usize = 2_000_000;
const MOST_ENTRIES: usize = 1 << 24;
const MOST_STEPS: usize = 400_000_000;
/// Keeping a candidate in memory counts as this many steps.
const KEEPING_STEPS: usize = 12;

const TOO_LARGE: &str = "the table expands past the limit; it may fit with fewer repeated variables, or as a @TREE";

type Built<T> = Result<T, &'static str>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: &[u8]) -> Self {
        let mut words: [u64; 4] = [0; 4];
        for state in states.iter() {
            words[usize::from(state / 64)] |= 1 << (state % 64);
        }
        Self(words)
    }

    fn has(&self, state: u16) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

/// The rest of a transition: its demands on the cells that the tree has not yet asked about.
struct Rest {
    /// Each way for the next cell to match: the number of a set of states, and that of the rest that is then left.
    ways: Vec<(u32, u32)>,
    /// Whether the transition matches whatever the remaining cells are.
    is_certain: bool,
    next: u8,
    /// The step at which this rest was last made a candidate, which keeps it from being listed twice.
    listed: usize,
}

#[derive(Default)]
pub struct Decisions {
    states: u16,
    /// The distinct sets of states. The first set has every state.
    sets: Vec<StateSet>,
    set_numbers: HashMap<StateSet, u32>,
    rests: Vec<Rest>,
    /// The number of each rest, by the sets that remain and the next state.
    rest_numbers: HashMap<(Vec<u32>, u8), u32>,
    /// The transitions in order, each as the number of the cell's own set of states and the number of its rest.
    transitions: Vec<(u32, u32)>,
    entries: Vec<u32>,
    /// These two maps find where an existing node starts, by its candidates or by its depth and entries.
    by_candidates: HashMap<Vec<u32>, u32>,
    by_entries: HashMap<(usize, Vec<u32>), u32>,
    steps: usize,
}

impl Decisions {
    pub fn new(states: u16) -> Self {
        let mut decisions = Self { states, ..Self::default() };
        decisions.number_of(StateSet::of(&(0..states).map(|state| state as u8).collect::<Vec<u8>>()));
        decisions
    }

    fn number_of(&mut self, set: StateSet) -> u32 {
        *self.set_numbers.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as u32 - 1
        })
    }

    /// Adds a transition. With `permutes`, which must be the same in every call, neighbours may come in any order.
    pub fn add(&mut self, own: StateSet, neighbours: &[StateSet], permutes: bool, next: u8) -> Built<()> {
        let mut sets: Vec<u32> = neighbours.iter().map(|&set| self.number_of(set)).collect();
        if permutes {
            sets.sort_unstable();
        }
        let transition = (self.number_of(own), self.rest(sets, permutes, next));
        self.transitions.push(transition);
        if self.rests.len().max(self.transitions.len()) > MOST_RESTS { Err(TOO_LARGE) } else { Ok(()) }
    }

    fn rest(&mut self, sets: Vec<u32>, permutes: bool, next: u8) -> u32 {
        let key = (sets, next);
        if let Some(&number) = self.rest_numbers.get(&key) {
            return number;
        }
        let sets: &[u32] = &key.0;
        let firsts = (0..sets.len()).filter(|&place| place == 0 || permutes && sets[place] != sets[place - 1]);
        let way =
            |place: usize| (sets[place], self.rest([&sets[..place], &sets[place + 1..]].concat(), permutes, next));
        let ways: Vec<(u32, u32)> = firsts.map(way).collect();
        self.rests.push(Rest { ways, is_certain: sets.iter().all(|&set| set == 0), next, listed: 0 });
        self.rest_numbers.insert(key, self.rests.len() as u32 - 1);
        self.rests.len() as u32 - 1
    }

    /// Builds the tree. Its first question is about the cell itself, which stays as it is if no transition matches.
    pub fn into_tree(mut self, questions: Vec<Point>) -> Built<Tree> {
        let anything: Vec<StateSet> = vec![self.sets[0]; questions.len() - 1];
        for state in (0..self.states).map(|state| state as u8) {
            self.add(StateSet::of(&[state]), &anything, false, state)?;
        }
        let ways = std::mem::take(&mut self.transitions);
        self.node_of(&ways, questions.len())?;
        Ok(Tree { states: self.states, questions, entries: self.entries })
    }

    /// Builds the node that chooses among some ways, with `depth` questions to go, and returns where it starts.
    fn node_of(&mut self, ways: &[(u32, u32)], depth: usize) -> Built<u32> {
        let mut entries: Vec<u32> = Vec::new();
        for state in 0..self.states {
            let candidates = self.candidates(ways, state)?;
            match depth {
                1 => entries.push(self.rests[candidates[0] as usize].next.into()),
                _ => entries.push(self.node_for(candidates, depth - 1)?),
            }
        }
        let all = &mut self.entries;
        let start = *self.by_entries.entry((depth, entries)).or_insert_with_key(|(_, entries)| {
            all.extend(entries);
            (all.len() - entries.len()) as u32
        });
        if self.entries.len() > MOST_ENTRIES { Err(TOO_LARGE) } else { Ok(start) }
    }

    fn node_for(&mut self, candidates: Vec<u32>, depth: usize) -> Built<u32> {
        if let Some(&start) = self.by_candidates.get(&candidates) {
            return Ok(start);
        }
        let ways: Vec<(u32, u32)> =
            candidates.iter().flat_map(|&rest| &self.rests[rest as usize].ways).copied().collect();
        let start = self.node_of(&ways, depth)?;
        self.steps += KEEPING_STEPS * (candidates.len() + 16);
        self.by_candidates.insert(candidates, start);
        Ok(start)
    }

    /// Lists the rests that are left after a cell in `state`, once each, up to the first that is sure to match.
    fn candidates(&mut self, ways: &[(u32, u32)], state: u16) -> Built<Vec<u32>> {
        self.steps += ways.len() + 16;
        let mut candidates: Vec<u32> = Vec::new();
        for &(_, number) in ways.iter().filter(|(set, _)| self.sets[*set as usize].has(state)) {
            let rest = &mut self.rests[number as usize];
            if std::mem::replace(&mut rest.listed, self.steps) != self.steps {
                candidates.push(number);
            }
            if rest.is_certain {
                break;
            }
        }
        if self.steps > MOST_STEPS { Err(TOO_LARGE) } else { Ok(candidates) }
    }
}
