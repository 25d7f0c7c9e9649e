//! Why a cell lives or dies, for people.

use super::geometry::{Point, Rect};
use super::grid::Grid;
use super::rule::{Rule, Table};
use super::storage::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    StaysDead,
    IsBorn,
    Survives,
    /// The cell dies with fewer neighbours than any survivor has.
    DiesLonely,
    DiesCrowded,
    /// The cell dies of its neighbours' number or arrangement, or of a marking.
    Dies,
    Decays,
}

/// Works out the fates of cells at one generation, under a rule that counts neighbours.
pub struct FateFinder {
    rule: Rule,
    grid: Grid,
    generation: u64,
    /// The fewest and the most neighbours that a cell can survive with.
    survivals: Option<(i32, i32)>,
}

/// The bits of a block that a table depends on, less its middle.
fn neighbourhood(table: &Table) -> usize {
    let matters = |bit: &usize| (0..Table::BLOCKS).any(|block| table.get(block) != table.get(block ^ bit));
    (0..9).map(|place| 1 << place).filter(matters).sum::<usize>() & !Table::CENTRE
}

/// The numbers of neighbours with which a dead cell may be born, or a live one survive.
fn counts(rule: &Rule, is_alive: bool, generation: u64) -> Vec<i32> {
    if let Rule::Range(rule) = rule {
        let own = i32::from(is_alive) * rule.own_weight();
        let lives = |count: &i32| rule.lives(is_alive, count + own, generation % 2 == 1);
        return (*rule.totals().start()..=rule.totals().end() - rule.own_weight()).filter(lives).collect();
    }
    let table: Table = rule.base().map(|base| base.tables()[(generation % 2) as usize]).unwrap_or_default();
    let mask = neighbourhood(&table);
    let centre = usize::from(is_alive) * Table::CENTRE;
    let can_live = |count: &i32| {
        (0..Table::BLOCKS).any(|block| (block & mask).count_ones() as i32 == *count && table.get(block & mask | centre))
    };
    (0..=8).filter(can_live).collect()
}

impl FateFinder {
    /// Returns `None` for a rule file, which has no count of neighbours to explain a fate by.
    pub fn new(rule: &Rule, grid: Grid, generation: u64) -> Option<Self> {
        let survivals = counts(rule, true, generation);
        let survivals = survivals.first().copied().zip(survivals.last().copied());
        (!matches!(rule, Rule::File(_))).then_some(Self { rule: rule.clone(), grid, generation, survivals })
    }

    fn is_alive(&self, state: u8) -> bool {
        if let Rule::Marked(marked) = self.rule { marked.marking.is_alive(state) } else { state == 1 }
    }

    /// The live neighbours and the fate of each cell of an area, row by row. `cells` must cover the area's range too.
    pub fn fates(&self, cells: &Cells, area: Rect) -> Vec<(i32, Fate)> {
        let around = area.grown(self.rule.range());
        let now: Cells = Cells::from_fn(around, |at| self.grid.source_of(at).map_or(0, |at| cells.state_at(at)));
        let next = super::reference::run_cells(&now, around, &self.rule, super::grid::Edges::Dead, self.generation, 1);
        let weights = self.weights();
        let states = now.matrix(around);
        let state_at = |at: Point| -> u8 { states[(at.y - around.y) as usize][(at.x - around.x) as usize] };
        let fate = |at: Point| -> (i32, Fate) {
            let count: i32 =
                weights.iter().filter(|(by, _)| self.is_alive(state_at(at + *by))).map(|(_, weight)| weight).sum();
            (count, self.fate(state_at(at), next.state_at(at), count))
        };
        area.points().map(fate).collect()
    }

    fn weights(&self) -> Vec<(Point, i32)> {
        let mut weights: Vec<(Point, i32)> = match &self.rule {
            Rule::Range(rule) => rule
                .runs
                .iter()
                .flat_map(|run| run.columns.clone().map(|x| (Point::new(x, run.row), run.weight)))
                .collect(),
            rule => {
                let mask = rule.base().map_or(0, |base| neighbourhood(&base.tables()[0]));
                Rect::new(-1, -1, 3, 3).points().map(|at| (at, i32::from(mask & Table::bit(at) != 0))).collect()
            }
        };
        weights.retain(|&(by, _)| by != Point::ZERO);
        weights
    }

    fn fate(&self, state: u8, next: u8, count: i32) -> Fate {
        match (self.is_alive(state), self.is_alive(next), self.survivals) {
            (true, true, _) => Fate::Survives,
            (false, true, _) => Fate::IsBorn,
            (true, false, Some((fewest, _))) if count < fewest => Fate::DiesLonely,
            (true, false, Some((_, most))) if count > most => Fate::DiesCrowded,
            (true, false, _) => Fate::Dies,
            _ if state > 1 && !matches!(self.rule, Rule::Marked(_)) => Fate::Decays,
            _ => Fate::StaysDead,
        }
    }

    pub fn explain(&self, count: i32, fate: Fate) -> String {
        let neighbours = format!("{count} live neighbour{}", if count == 1 { "" } else { "s" });
        let (fewest, most): (i32, i32) = self.survivals.unwrap_or_default();
        match fate {
            Fate::StaysDead => format!("With {neighbours}, this cell stays dead."),
            Fate::IsBorn => format!("With {neighbours}, this cell will be born."),
            Fate::Survives => format!("With {neighbours}, this cell will survive."),
            Fate::DiesLonely => format!("This cell will die of loneliness: it has {neighbours}, and needs {fewest}."),
            Fate::DiesCrowded => {
                format!("This cell will die of overcrowding: it has {neighbours}, and can bear {most}.")
            }
            Fate::Dies => format!("With its {neighbours} as they lie, this cell will die."),
            Fate::Decays => "This cell is dying, whatever is near it.".to_owned(),
        }
    }
}

/// Lists counts in words, as in "2 or 3" or "1, 3 or 5 to 8".
fn listed(counts: &[i32]) -> String {
    let words = |run: &[i32]| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(i32::to_string).collect(),
    };
    let mut items: Vec<String> = counts.chunk_by(|a, b| a + 1 == *b).flat_map(words).collect();
    let last: String = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

/// What a rule does, in a few sentences.
pub fn in_words(rule: &Rule) -> String {
    if let Rule::File(file) = rule {
        return format!("A table in {}.rule says what each of {} states becomes.", file.name, rule.states());
    }
    let [births, survivals] = [false, true].map(|is_alive| listed(&counts(rule, is_alive, 0)));
    let mut sentences = vec![
        match births.as_str() {
            "" => "No cell is born.".to_owned(),
            _ => format!("A dead cell is born with {births} live neighbours."),
        },
        match survivals.as_str() {
            "" => "No cell survives.".to_owned(),
            _ => format!("A live one survives with {survivals}, and otherwise dies."),
        },
    ];
    if let Some(base) = rule.base() {
        let [table, _] = base.tables();
        let mask = neighbourhood(&table);
        let likeness = |block: usize| ((block & mask).count_ones(), block & Table::CENTRE);
        let differ = |a: usize| (0..a).any(|b| likeness(a) == likeness(b) && table.get(a) != table.get(b));
        if mask.count_ones() < 8 {
            sentences.push(format!("Only {} neighbours count.", mask.count_ones()));
        }
        if (0..Table::BLOCKS).any(differ) {
            sentences.push("It matters too how they are arranged.".to_owned());
        }
        if base.has_b0() {
            sentences.push("That is for the cells shown, which differ from a living background.".to_owned());
        }
    }
    if rule.alternates() {
        sentences.push("Odd generations have other numbers.".to_owned());
    }
    if rule.range() > 1 {
        sentences.push(format!("Neighbours lie up to {} cells away.", rule.range()));
    }
    match (rule, rule.states() - 2) {
        (Rule::Marked(marked), _) => sentences.push(format!("{:?} adds markings.", marked.marking)),
        (_, 0) => {}
        (_, 1) => sentences.push("Dying takes a generation.".to_owned()),
        (_, generations) => sentences.push(format!("Dying takes {generations} generations.")),
    }
    sentences.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_said_in_words() {
        for (rule, words) in [
            (
                "Life",
                "A dead cell is born with 3 live neighbours. A live one survives with 2 or 3, and otherwise dies.",
            ),
            ("Day & Night", "born with 3 or 6 to 8 live neighbours. A live one survives with 3, 4 or 6 to 8,"),
            ("Brian's Brain", "No cell survives. Dying takes a generation."),
            ("B2/S34H", "Only 6 neighbours count."),
            ("B2-a/S12", "arranged"),
            ("Bosco", "34 to 45 live neighbours. A live one survives with 33 to 57,"),
        ] {
            let said = in_words(&rule.parse().unwrap());
            assert!(said.contains(words), "{said}");
        }
    }

    #[test]
    fn loneliness_is_told_from_overcrowding_even_across_a_seam() {
        let grid = Grid::bounded(crate::life::geometry::Size::square(6), crate::life::grid::Edges::TORUS).unwrap();
        // The cells are a plus, whose left arm is across the edge, and a lone cell.
        let cells =
            [(-3, 0), (-2, 0), (2, 0), (-3, -1), (-3, 1), (0, -3)].map(|(x, y)| Point::new(x, y)).into_iter().collect();
        let judge = FateFinder::new(&Rule::life(), grid, 0).unwrap();
        let fates =
            [(-3, 0), (-2, 0), (0, -3), (-2, 1), (0, 0)].map(|(x, y)| judge.fates(&cells, Rect::new(x, y, 1, 1))[0]);
        assert_eq!(
            fates,
            [
                (4, Fate::DiesCrowded),
                (3, Fate::Survives),
                (0, Fate::DiesLonely),
                (3, Fate::IsBorn),
                (0, Fate::StaysDead)
            ]
        );
    }
}
