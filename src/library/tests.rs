use super::*;
use crate::life::{Cells, Grid, Rule, Table, reference};

/// Live cells as (y, x) in order, on the open plane.
type Live = Vec<(i32, i32)>;

struct Run {
    live: Live,
    rule: Rule,
    /// The states of the cells, which are kept only under the rules that need the reference.
    cells: Cells,
    generation: u64,
}

impl Run {
    fn of(entry: &BuiltInPattern) -> Self {
        let mut pattern = entry.pattern(&Reading::default()).unwrap();
        assert!(pattern.warnings.is_empty());
        assert_eq!(
            pattern.header.rule != Rule::life(),
            ["other rules", "more states", "more range"].contains(&entry.category),
            "{}",
            entry.id
        );
        let cells = pattern.cells.collect_within(u64::MAX).unwrap().unwrap();
        Self { live: live_of(&cells), rule: pattern.header.rule, cells, generation: 0 }
    }

    fn step(&mut self) {
        match &self.rule {
            Rule::Binary(rule) => self.slide(&rule.tables()[self.generation as usize % 2]),
            rule => {
                self.cells = reference::step_cells(&self.cells, rule, Grid::OPEN, self.generation);
                self.live = live_of(&self.cells);
            }
        }
        self.generation += 1;
    }

    fn states(&self) -> Vec<u8> {
        let live = self.live.iter().filter(|_| self.rule.states() > 2);
        live.map(|&(y, x)| self.cells.state_at(crate::life::Point::new(x.into(), y.into()))).collect()
    }

    /// Slides a 3 × 3 block along each row that has live cells near it, skipping the gaps.
    fn slide(&mut self, table: &Table) {
        let live = &self.live;
        let cell = |index: usize| live.get(index).copied().unwrap_or((i32::MAX, 0));
        let mut rows: Vec<i32> = live.chunk_by(|a, b| a.0 == b.0).flat_map(|row| row[0].0 - 1..=row[0].0 + 1).collect();
        rows.sort_unstable();
        rows.dedup();
        let mut next = Vec::with_capacity(live.len() * 2);
        let mut cursors = [0; 3];
        for y in rows {
            let (mut block, mut x) = (0, 0);
            loop {
                let ahead = |row: usize| Some(cell(cursors[row])).filter(|at| at.0 == y - 1 + row as i32);
                x = match block & 0o333 {
                    0 => match (0..3).filter_map(ahead).map(|at| at.1).min() {
                        Some(first) => first,
                        None => break,
                    },
                    _ => x + 1,
                };
                block = block << 1 & 0o666;
                for (row, cursor) in cursors.iter_mut().enumerate() {
                    let alive = usize::from(cell(*cursor) == (y - 1 + row as i32, x));
                    *cursor += alive;
                    block |= alive << (6 - 3 * row);
                }
                if table.get(block) {
                    next.push((y, x - 1));
                }
            }
        }
        self.live = next;
    }

    fn population_at(&mut self, generation: u64) -> u64 {
        while self.generation < generation {
            self.step();
        }
        self.live.len() as u64
    }

    /// The first generation with the starting shape, and how far it has moved.
    fn first_repeat(&mut self, limit: u64) -> Option<(u64, [u64; 2])> {
        let (start, states) = (self.live.clone(), self.states());
        (1..=limit).find_map(|generation| {
            self.step();
            let (down, across) = (self.live.first()?.0 - start[0].0, self.live[0].1 - start[0].1);
            let (a, b) = (u64::from(down.unsigned_abs()), u64::from(across.unsigned_abs()));
            (self.live == moved(&start, down, across) && self.states() == states)
                .then_some((generation, [a.max(b), a.min(b)]))
        })
    }
}

fn live_of(cells: &Cells) -> Live {
    let mut live: Live = cells.live().live_cells().map(|at| (at.y as i32, at.x as i32)).collect();
    live.sort_unstable();
    live
}

fn moved(live: &Live, down: i32, across: i32) -> Live {
    live.iter().map(|(y, x)| (y + down, x + across)).collect()
}

fn does_as_stated(entry: &BuiltInPattern) -> bool {
    let mut run = Run::of(entry);
    match entry.behaviour {
        Behaviour::Still => run.first_repeat(1) == Some((1, [0, 0])),
        Behaviour::Oscillates { period } => run.first_repeat(period) == Some((period, [0, 0])),
        Behaviour::Moves { period, cells } => run.first_repeat(period) == Some((period, cells)),
        Behaviour::Grows { period, cells } => {
            let (mut last, mut streak) = (0, 0);
            (0..if entry.id == "langtons-ant" { 110 } else { 12 }).any(|cycle| {
                let population = run.population_at(cycle * period);
                streak = if population == last + cells { streak + 1 } else { 0 };
                last = population;
                streak == (1000 / period).clamp(2, 8)
            })
        }
        Behaviour::Advances { period, cells } => {
            let [first, second, third] = [0, period, 2 * period].map(|generation| {
                run.population_at(generation);
                let sides: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
                sides.map(|(down, across)| run.live.iter().map(|(y, x)| y * down + x * across).max().unwrap())
            });
            (0..4).any(|side| [second[side] - first[side], third[side] - second[side]] == [cells as i32; 2])
        }
        Behaviour::GrowsQuadratically => {
            // Linear growth would gain the same in both halves.
            let half = if entry.id == "max" { 120 } else { 960 };
            let [first, second, third] = [0, half, 2 * half].map(|generation| run.population_at(generation));
            (third - second) * 10 > (second - first) * 12
        }
        Behaviour::Settles { lifespan } => {
            let populations: Vec<u64> = (lifespan - 1..lifespan + 60).map(|at| run.population_at(at)).collect();
            populations[0] != populations[6] && populations[1..].windows(7).all(|six| six[0] == six[6])
        }
        Behaviour::Dies { lifespan } => run.population_at(lifespan - 1) > 0 && run.population_at(lifespan) == 0,
        Behaviour::Replicates { period } => {
            let start = run.live.clone();
            run.population_at(period);
            let copy = |index: usize, at: &(i32, i32)| moved(&start, at.0 - start[index].0, at.1 - start[index].1);
            let mut copies = [copy(0, &run.live[0]), copy(start.len() - 1, run.live.last().unwrap())].concat();
            copies.sort_unstable();
            copies == run.live
        }
    }
}

#[test]
fn every_pattern_does_what_its_entry_says() {
    let wrong: Vec<&str> = all().iter().filter(|entry| !does_as_stated(entry)).map(|entry| entry.id).collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn every_paragraph_is_an_entry_that_its_names_find() {
    assert_eq!(all().len(), CATALOGUE.lines().filter(|line| line.starts_with("x = ")).count());
    assert!(all().len() >= 60);
    assert_eq!(all().chunk_by(|a, b| a.category == b.category).count(), 10);
    for entry in all() {
        assert!([entry.id, entry.name].iter().all(|name| std::ptr::eq(find(name).unwrap(), entry)), "{}", entry.id);
    }
}

#[test]
fn patterns_are_found_by_any_word_or_a_near_miss() {
    assert!(search("GOSPER").iter().any(|entry| entry.id == "queen-bee-shuttle"));
    assert_eq!(search("c/10")[0].id, "copperhead");
    assert_eq!(find("weekender").unwrap().behaviour.to_string(), "2c/7, period 7");
    for (typed, meant) in [("gosper-gum", "gosper-gun"), ("gosper", "gosper-gun"), ("glidr", "glider")] {
        assert_eq!(closest(typed).unwrap().id, meant);
    }
    assert!(closest("quarterly-report").is_none());
}
