//! Catagolue's name for an object: its kind, and the shortest spelling of its cells.

use super::identity::{Cycle, Identity};
use crate::life::{Binary, Point, Rect, Rule};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// A phase whose box, with a cell all round, has more cells than this is not spelled.
const MOST_CELLS: u64 = 40_000;
/// The kind of a gun, a puffer or a rake that a search has found.
pub const LINEAR_GROWTH: &str = "linear-growth";
/// The kind of a soup whose growth never becomes steady.
pub const UNSTEADY_GROWTH: &str = "unsteady-growth";
const NAMES: &str = include_str!("../../assets/objects.txt");

/// A kind of still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Species {
    pub apgcode: String,
    pub name: Option<&'static str>,
    /// One of the names that [`Identity::kind`] gives, [`LINEAR_GROWTH`] or [`UNSTEADY_GROWTH`].
    pub kind: &'static str,
    pub period: u64,
    /// The live cells, in the phase and orientation that the apgcode spells.
    pub cells: Vec<Point>,
}

impl Species {
    /// Makes the species of a gun, a puffer or a rake, which has no one shape.
    pub fn growing(apgcode: String, period: u64) -> Self {
        let name = (apgcode == "yl144_1_16_afb5f3db909e60548f086e22ee3353ac").then_some("Block-laying switch engine");
        Self { apgcode, name, kind: LINEAR_GROWTH, period, cells: Vec::new() }
    }

    /// Makes the species that stands for a whole class of growth. It has no period, which is given as 0.
    pub fn growing_unsteadily(apgcode: &str, name: &'static str) -> Self {
        Self { apgcode: apgcode.to_owned(), name: Some(name), kind: UNSTEADY_GROWTH, period: 0, cells: Vec::new() }
    }

    /// Describes the species in words, such as `p2 oscillator`.
    pub fn description(&self) -> String {
        describe_kind(self.kind, self.period)
    }
}

impl std::fmt::Display for Species {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let code = crate::words::excerpt(&self.apgcode);
        out.write_str(&self.name.map_or(code.clone(), |name| format!("{name} ({code})")))
    }
}

/// Describes a kind of object in words, such as `p2 oscillator`.
pub fn describe_kind(kind: &str, period: u64) -> String {
    let words = kind.replace('-', " ");
    if kind == "still-life" || kind == UNSTEADY_GROWTH { words } else { format!("p{period} {words}") }
}

/// Names the objects of one rule.
#[derive(Clone)]
pub struct Namer {
    rule: Binary,
    symmetries: Vec<[Point; 2]>,
}

impl Namer {
    pub fn new(rule: Binary) -> Self {
        Self { rule, symmetries: rule.symmetries() }
    }

    /// Names an object, given its live cells in each generation of its cycle.
    pub fn species(&self, phases: &[Vec<Point>], cycle: Cycle) -> Species {
        let (letter, number): (char, u64) = match cycle {
            Cycle { period: 1, displacement: Point::ZERO, .. } => ('s', phases[0].len() as u64),
            Cycle { period, displacement, .. } => (if displacement == Point::ZERO { 'p' } else { 'q' }, period),
        };
        // A code must give the object back when it is opened, which is at an even generation.
        let is_any_phase_even = !self.rule.alternates() || cycle.period % 2 == 1;
        let usable = (cycle.from_generation..).zip(phases).filter(|(at, _)| at % 2 == 0 || is_any_phase_even);
        let turned = usable.flat_map(|(_, cells)| {
            self.symmetries.iter().map(|[x, y]| cells.iter().map(|&at| Point::new(x.dot(at), y.dot(at))).collect())
        });
        let spelled = turned.filter_map(|cells: Vec<Point>| Some((spelling(&cells)?, cells)));
        let (apgcode, cells): (String, Vec<Point>) =
            match spelled.min_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b))) {
                Some((strips, cells)) => (format!("x{letter}{number}_{strips}"), cells),
                None => (format!("ov_{letter}{number}"), phases[0].clone()),
            };
        let rule = Rule::Binary(self.rule);
        let is_this =
            |code: &str| code.strip_prefix(&apgcode).is_some_and(|rest| rest.is_empty() || rest == format!("/{rule}"));
        // The usual names apply only on the square grid.
        let name = named_objects().find(|(code, _)| is_this(code) && !rule.is_hexagonal()).map(|(_, name)| name);
        Species { apgcode, name, kind: Identity::Repeats(cycle).kind(), period: cycle.period, cells }
    }
}

/// Lists each apgcode that has a usual name, with that name.
pub fn named_objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

/// Spells cells as an apgcode does: in strips five rows high, with a digit for each column.
fn spelling(cells: &[Point]) -> Option<String> {
    let area = Rect::bounding(cells.iter().copied()).filter(|area| area.grown(1).size().cells() <= MOST_CELLS)?;
    let mut strips: Vec<Vec<usize>> = vec![vec![0; area.width as usize]; (area.height as usize).div_ceil(5)];
    for at in cells.iter().map(|&at| at - area.corner()) {
        strips[at.y as usize / 5][at.x as usize] |= 1 << (at.y % 5);
    }
    Some(strips.iter().map(|columns| strip(columns)).collect::<Vec<String>>().join("z"))
}

fn strip(columns: &[usize]) -> String {
    let mut text = String::new();
    let mut zeros: usize = 0;
    for &column in columns {
        if column == 0 {
            zeros += 1;
            continue;
        }
        text += &"yz".repeat(zeros.saturating_sub(1) / 39);
        match zeros - zeros.saturating_sub(1) / 39 * 39 {
            few @ 0..4 => text += ["", "0", "w", "x"][few],
            many => text.extend(['y', DIGITS[many - 4].into()]),
        }
        text.push(DIGITS[column].into());
        zeros = 0;
    }
    text
}
