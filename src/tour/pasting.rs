//! Reads the commands of a script that put cells on the board.

use std::sync::Arc;

use foldhash::HashMap;

use super::arguments::Arguments;
use super::tokens::Token;
use crate::engines::cpu::{Conditions, Sandbox};
use crate::formats::{Reading, read_text};
use crate::life::{Cells, Grid, Point, Rect, Rule};
use crate::simulation::{Blend, Paste, Times};

pub const COMMANDS: [&str; 6] = ["RLE", "RECIPE", "PASTE", "PASTET", "PASTEMODE", "PASTEDELTA"];
/// `docs/tours.md` states these limits, which are for all of a script's pastes together.
const MOST_TIMES: u64 = 1_000_000;
const MOST_BYTES: u64 = 128 << 20;
const MOST_TILE_STEPS: u64 = 1 << 20;
/// A paste that acts on its dead cells too may have a box of this many cells.
const LARGEST_BOX: u64 = 2048 * 2048;

/// The name of each blend, in the order of their numbers.
const BLENDS: [&str; 16] = [
    "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011", "NOTX", "1101", "NAND", "ONE",
];
/// Each turn or flip about a pattern's first cell, as the rows of a matrix.
const TURNS: [(&str, [i64; 4]); 8] = [
    ("IDENTITY", [1, 0, 0, 1]),
    ("FLIP", [-1, 0, 0, -1]),
    ("FLIPX", [-1, 0, 0, 1]),
    ("FLIPY", [1, 0, 0, -1]),
    ("SWAPXY", [0, 1, 1, 0]),
    ("SWAPXYFLIP", [0, -1, -1, 0]),
    ("RCW", [0, -1, 1, 0]),
    ("RCCW", [0, 1, -1, 0]),
];

#[derive(Clone)]
struct Stamp {
    cells: Arc<Cells>,
    area: Rect,
}

/// Why a command was not carried out.
pub enum Refusal {
    NotUnderstood,
    /// The command asks for cells from LifeViewer's own random numbers.
    Random,
    TooLarge,
}

type Outcome<T> = Result<T, Refusal>;

pub struct PasteReader {
    rule: Rule,
    stamps: HashMap<String, Stamp>,
    recipes: HashMap<String, Vec<i64>>,
    /// The times, blend and drift apply to the pastes that follow.
    times: Times,
    blend: Blend,
    drift: Point,
    /// The times, bytes and tile steps that the pastes have used so far, to hold against the limits.
    spent: [u64; 3],
    pub pastes: Vec<Paste>,
}

impl PasteReader {
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            stamps: HashMap::default(),
            recipes: HashMap::default(),
            times: Times::Listed([0].into()),
            blend: Blend::OR,
            drift: Point::ZERO,
            spent: [0; 3],
            pastes: Vec::new(),
        }
    }

    /// Carries out one of the [`COMMANDS`].
    pub fn take(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Outcome<()> {
        match command {
            "RLE" => {
                let name = word(arguments)?;
                let (stamp, offset) = self.stamp(arguments)?;
                self.spend([0, stamp.cells.bytes(), 0])?;
                let moved = Stamp { cells: stamp.cells.moved(offset).into(), area: stamp.area.moved(offset) };
                self.stamps.insert(name.to_owned(), moved);
            }
            "RECIPE" => {
                let name = word(arguments)?;
                self.recipes.insert(name.to_owned(), std::iter::from_fn(|| whole(arguments)).collect());
            }
            "PASTE" => self.paste(arguments)?,
            "PASTET" => self.times = self.read_times(arguments)?,
            "PASTEDELTA" => self.drift = point(arguments).ok_or(Refusal::NotUnderstood)?,
            _ => {
                let name = word(arguments)?;
                let number = BLENDS.iter().position(|&known| known == name).map(|number| number as u8);
                let number = number.or((name == "COPY").then_some(Blend::COPY.0)).or_else(|| blend_number(name));
                self.blend = Blend(number.ok_or(Refusal::NotUnderstood)?);
            }
        }
        Ok(())
    }

    fn spend(&mut self, costs: [u64; 3]) -> Outcome<()> {
        for ((spent, cost), limit) in self.spent.iter_mut().zip(costs).zip([MOST_TIMES, MOST_BYTES, MOST_TILE_STEPS]) {
            *spent = spent.saturating_add(cost);
            if cost > 0 && *spent > limit {
                return Err(Refusal::TooLarge);
            }
        }
        Ok(())
    }

    fn read_times(&mut self, arguments: &mut Arguments<'_>) -> Outcome<Times> {
        if arguments.flag("EVERY") {
            let period = arguments.count().filter(|&period| period > 0).ok_or(Refusal::NotUnderstood)?;
            let first = arguments.count().unwrap_or(0);
            return Ok(Times::Every { period, first, last: arguments.count().unwrap_or(u64::MAX), drift: Point::ZERO });
        }
        let mut time = arguments.count().ok_or(Refusal::NotUnderstood)? as i64;
        let mut times = vec![time];
        loop {
            let recipe = arguments.take(|token| self.recipes.get(&token.text)).cloned();
            let Some(delays) = recipe.or_else(|| whole(arguments).map(|delay| vec![delay])) else { break };
            self.spend([delays.len() as u64, 0, 0])?;
            for delay in delays {
                time = time.saturating_add(delay);
                times.push(time);
            }
        }
        times.sort_unstable();
        times.dedup();
        Ok(Times::Listed(times.into_iter().filter_map(|time| time.try_into().ok()).collect()))
    }

    fn paste(&mut self, arguments: &mut Arguments<'_>) -> Outcome<()> {
        let (stamp, mut offset) = self.stamp(arguments)?;
        let mut times = self.times.clone();
        if let Times::Every { drift, .. } = &mut times {
            *drift = self.drift;
        }
        self.add(&stamp, offset, times)?;
        // A slow salvo goes on with pairs of a move along one axis and a delay.
        let Some(axis) = arguments.take(|token| ["XT", "YT"].iter().position(|word| token.is_word(word))) else {
            return Ok(());
        };
        let mut time = match &self.times {
            Times::Listed(times) => times.first().copied().unwrap_or(0),
            Times::Every { first, .. } => *first,
        };
        while let Some(Point { x: way, y: delay }) = point(arguments) {
            offset = offset + [Point::new(way, 0), Point::new(0, way)][axis];
            time = time.saturating_add_signed(delay);
            self.times = Times::Listed([time].into());
            self.add(&stamp, offset, self.times.clone())?;
        }
        Ok(())
    }

    fn add(&mut self, stamp: &Stamp, offset: Point, times: Times) -> Outcome<()> {
        let is_on_plane = Rect::PLANE.contains(offset) && Rect::PLANE.encloses(stamp.area.moved(offset));
        if !is_on_plane || !self.blend.is_sparse() && stamp.area.size().cells() > LARGEST_BOX {
            return Err(Refusal::TooLarge);
        }
        // Every step looks at each recurring paste, so such a paste counts as 100 times.
        self.spend([if let Times::Listed(times) = &times { times.len() as u64 } else { 100 }, 0, 0])?;
        self.pastes.push(Paste { cells: Arc::clone(&stamp.cells), area: stamp.area, offset, blend: self.blend, times });
        Ok(())
    }

    /// Reads a name or some RLE, perhaps with `[generations]` after it, then any place and any turn.
    fn stamp(&mut self, arguments: &mut Arguments<'_>) -> Outcome<(Stamp, Point)> {
        let mut text = word(arguments)?.to_owned();
        if text == "RANDCELLS" {
            return Err(Refusal::Random);
        }
        // Long RLE is broken into several words.
        while !text.contains(['!', '[']) && !self.stamps.contains_key(&text) {
            let Some(more) = arguments.take(|token| is_rle(token).then_some(&token.text)) else { break };
            text += more;
        }
        let (source, age) = match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
            Some((source, age)) => (source, age.parse().map_err(|_| Refusal::NotUnderstood)?),
            None => (text.as_str(), 0),
        };
        let mut stamp = if let Some(named) = self.stamps.get(source) { named.clone() } else { self.decode(source)? };
        let offset = point(arguments).unwrap_or_default();
        if let Some(&(_, matrix)) = arguments.take(|token| TURNS.iter().find(|(name, _)| token.is_word(name))) {
            self.spend([0, 16 * stamp.cells.summary().population, 0])?;
            stamp = turned(&stamp, matrix);
        }
        Ok((if age > 0 { self.evolved(&stamp, age)? } else { stamp }, offset))
    }

    fn decode(&mut self, rle: &str) -> Outcome<Stamp> {
        let reading = Reading { rule: Some(self.rule.clone()), ..Reading::default() };
        let text = format!("x = 0, y = 0\n{}!", rle.trim_end_matches('!'));
        let mut pattern = read_text(&text, &reading).map_err(|_| Refusal::NotUnderstood)?;
        let room = MOST_BYTES.saturating_sub(self.spent[1]);
        let cells = pattern.cells.collect_within(room).ok().flatten().ok_or(Refusal::TooLarge)?;
        self.spend([0, cells.bytes(), 0])?;
        Ok(Stamp { cells: cells.into(), area: pattern.written.at(Point::ZERO) })
    }

    fn evolved(&mut self, stamp: &Stamp, generations: u64) -> Outcome<Stamp> {
        let conditions = Conditions { rule: self.rule.clone(), grid: Grid::OPEN, generation: 0 };
        let mut sandbox = Sandbox::new(&stamp.cells, &conditions).map_err(|_| Refusal::TooLarge)?;
        for _ in 0..generations {
            let before = sandbox.work();
            sandbox.step(None).map_err(|_| Refusal::TooLarge)?;
            self.spend([0, 0, sandbox.work() - before])?;
        }
        let cells = sandbox.cells();
        self.spend([0, cells.bytes(), 0])?;
        Ok(Stamp { area: cells.summary().bounds.unwrap_or_default(), cells: cells.into() })
    }
}

fn turned(stamp: &Stamp, [a, b, c, d]: [i64; 4]) -> Stamp {
    let image = |at: Point| Point::new(a * at.x + b * at.y, c * at.x + d * at.y);
    let cells = Cells::from_states(stamp.cells.live().live_cells().map(|at| (image(at), stamp.cells.state_at(at))));
    Stamp { cells: cells.into(), area: Rect::spanning(image(stamp.area.corner()), image(stamp.area.last())) }
}

/// Parses a blend that is given by its four bits, or by the number that they make.
fn blend_number(text: &str) -> Option<u8> {
    u8::from_str_radix(text, if text.len() == 4 { 2 } else { 10 }).ok().filter(|&number| number < 16)
}

fn is_rle(token: &Token) -> bool {
    let is_more_than_capitals = token.text.contains(|c: char| c.is_ascii_lowercase() || "$.!".contains(c));
    let has_only_items = token.text.chars().all(|c| c.is_ascii_alphanumeric() || "$.![]".contains(c));
    !token.is_string && token.number().is_none() && is_more_than_capitals && has_only_items
}

fn word<'a>(arguments: &mut Arguments<'a>) -> Outcome<&'a str> {
    arguments.take(|token| (!token.is_string).then_some(token.text.as_str())).ok_or(Refusal::NotUnderstood)
}

fn whole(arguments: &mut Arguments<'_>) -> Option<i64> {
    arguments.number().map(|number| number as i64)
}

fn point(arguments: &mut Arguments<'_>) -> Option<Point> {
    Some(Point::new(whole(arguments)?, whole(arguments).unwrap_or(0)))
}
