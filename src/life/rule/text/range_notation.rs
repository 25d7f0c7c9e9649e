//! Parses Larger than Life strings, given in lower case, in the LtL, HROT, Evans and Catagolue notations.

use std::ops::RangeInclusive;

use super::notation::Parsed;
use crate::life::geometry::{Point, Rect};
use crate::life::rule::MOST_STATES;
use crate::life::rule::range::{RangeRule, Run};

const MOST_RANGE: i64 = 500;
/// Shapes other than a square have this lower limit, because a kernel takes several steps for each of their rows.
const MOST_SHAPED_RANGE: i64 = 128;
/// Gaussian weights have the lowest limit, because they differ from cell to cell and each takes a kernel a step.
const MOST_GAUSSIAN_RANGE: i64 = 20;
const LONGEST: usize = 4000;
const FORM: &str = "Larger than Life is written as R5,C0,M1,S34..58,B34..45,NM or as R5,C2,S33-57,B34-45";

type List = Vec<RangeInclusive<i32>>;

/// The fields of a Larger than Life string, in any notation.
struct Fields<'a> {
    range: i64,
    states: u16,
    /// Whether the totals count the cell itself, which HROT does not say.
    middle: Option<bool>,
    births: List,
    survivals: List,
    shape: &'a str,
}

pub(super) fn is_range(text: &str) -> bool {
    let is_numbered = |rest: &str| -> bool { rest.starts_with(|c: char| c.is_ascii_digit()) };
    let after_states = text.strip_prefix('g').map_or(text, |rest| rest.trim_start_matches(char::is_numeric));
    after_states.strip_prefix('r').is_some_and(is_numbered) || is_numbered(text) && text.contains(',')
}

pub(super) fn parse(text: &str) -> Parsed<RangeRule> {
    if text.len() > LONGEST {
        return Err(format!("it is longer than the limit of {LONGEST} characters"));
    }
    let fields =
        if text.contains(",b") { keyed(text) } else { in_numbers(text).or_else(|| in_masks(text)) }.ok_or(FORM)?;
    let Fields { range, states, shape, .. } = fields;
    let most = match shape {
        "m" => MOST_RANGE,
        "g" => MOST_GAUSSIAN_RANGE,
        _ => MOST_SHAPED_RANGE,
    };
    if !(1..=most).contains(&range) {
        return Err(format!("the range must be from 1 to the limit of {most} for this neighbourhood"));
    }
    if states > MOST_STATES {
        return Err(format!("the limit is {MOST_STATES} states"));
    }
    let runs = runs_of(shape, range)?;
    let has_middle = runs.iter().any(|run| run.row == 0 && run.columns.contains(&0));
    let counts_itself = i32::from(fields.middle == Some(true));
    let surplus = match shape {
        _ if shape.starts_with('w') => 0,
        // The cell's own weight always counts, and M1 counts the cell once more.
        "g" => -counts_itself,
        _ => i32::from(has_middle) - counts_itself,
    };
    let survivals = fields.survivals.iter().map(|listed| listed.start() + surplus..=listed.end() + surplus);
    let rule = RangeRule {
        range,
        states: states.max(2),
        lists: [fields.births.clone(), survivals.collect()],
        full: runs.iter().map(Run::total).sum(),
        runs,
        is_hexagonal: shape.ends_with('h') || ["a", "3"].contains(&shape),
        canonical: fields.canonical(),
    };
    let highest = *rule.totals().end();
    for (listed, most) in (fields.births.iter().map(|listed| (listed, highest + i32::from(surplus < 0))))
        .chain(fields.survivals.iter().map(|listed| (listed, highest - surplus)))
    {
        let (from, to) = (*listed.start(), *listed.end());
        if from > to || to > most {
            return Err(format!("counts must run upward to at most {most}, not from {from} to {to}"));
        }
    }
    Ok(rule)
}

fn number<T: From<u16>>(digits: &str) -> Option<T> {
    count(digits).map(|count| T::from(count.try_into().unwrap_or(u16::MAX)))
}

/// Parses a count. An absurdly large count is clamped, so that it is refused as too large and not as malformed.
fn count(digits: &str) -> Option<i32> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(i32::MAX).min(999_999_999))
}

/// Parses the LtL and HROT notations, in which each field starts with a letter.
fn keyed(text: &str) -> Option<Fields<'_>> {
    let (text, shape) = text.split_once(",n").unwrap_or((text, "m"));
    let (head, lists) = text.strip_prefix('r')?.split_once(",s")?;
    let (survivals, births) = lists.split_once(",b")?;
    let (head, middle): (&str, Option<bool>) = match head.split_once(",m") {
        Some((head, digit @ ("0" | "1"))) => (head, Some(digit == "1")),
        None if !lists.contains("..") => (head, None),
        _ => return None,
    };
    let (range, states) = head.split_once(",c")?;
    let item = |item: &str| -> Option<RangeInclusive<i32>> {
        let (from, to) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        Some(count(from)?..=count(to)?)
    };
    let list = |list: &str| -> Option<List> { list.split(',').filter(|part| !part.is_empty()).map(item).collect() };
    let births = list(births)?;
    let survivals = list(survivals)?;
    let is_regular = middle.is_none() || births.len() == 1 && survivals.len() == 1;
    is_regular.then_some(Fields { range: number(range)?, states: number(states)?, middle, births, survivals, shape })
}

/// Parses Evans's notation and Catagolue's, which list the same numbers in the same order.
fn in_numbers(text: &str) -> Option<Fields<'_>> {
    let marks: String = text.chars().filter(|c: &char| !c.is_ascii_digit()).collect();
    let parts: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).collect();
    let (states, parts): (&str, &[&str]) = match marks.as_str() {
        ",,,," => ("0", &parts),
        "rbtst" => ("0", &parts[1..]),
        "grbtst" => (parts[1], &parts[2..]),
        _ => return None,
    };
    let list = |first: usize| -> Option<List> { Some(vec![count(parts[first])?..=count(parts[first + 1])?]) };
    let range = number(parts[0])?;
    let states = number(states)?;
    Some(Fields { range, states, middle: Some(true), births: list(1)?, survivals: list(3)?, shape: "m" })
}

/// Parses Catagolue's HROT, whose births and survivals are hexadecimal masks. The lowest bit is for one neighbour.
fn in_masks(text: &str) -> Option<Fields<'_>> {
    let (states, rest) = text.split_once('r')?;
    let (range, masks) = rest.split_once('b')?;
    let (births, survivals) = masks.split_once('s')?;
    let range: i64 = number(range)?;
    let list = |mask: &str| -> Option<List> {
        let digits = hexadecimal(mask).ok().filter(|digits| digits.len() as i64 == range * (range + 1))?;
        let bits = digits.into_iter().rev().flat_map(|digit| [0, 1, 2, 3].map(|bit| digit >> bit & 1));
        let counts: Vec<i32> = (1..).zip(bits).filter(|&(_, bit)| bit == 1).map(|(count, _)| count).collect();
        Some(counts.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect())
    };
    let states = if states.is_empty() { 2 } else { number(states.strip_prefix('g')?)? };
    Some(Fields { range, states, middle: None, births: list(births)?, survivals: list(survivals)?, shape: "m" })
}

impl Fields<'_> {
    /// Spells the rule canonically. HROT stays HROT, and the rest become LtL, which every version of Golly reads.
    fn canonical(&self) -> String {
        let item = |listed: &RangeInclusive<i32>| match (listed.start(), listed.end(), self.middle) {
            (from, to, Some(_)) => format!("{from}..{to}"),
            (from, to, None) if from < to => format!("{from}-{to}"),
            (only, ..) => only.to_string(),
        };
        let [survivals, births] =
            [&self.survivals, &self.births].map(|list| list.iter().map(item).collect::<Vec<String>>().join(","));
        let range = self.range;
        let shape = format!(",N{}", self.shape.to_uppercase());
        match self.middle.map(u8::from) {
            Some(middle) => {
                let states = if self.states > 2 { self.states } else { 0 };
                format!("R{range},C{states},M{middle},S{survivals},B{births}{shape}")
            }
            None => format!("R{range},C{},S{survivals},B{births}{}", self.states.max(2), shape.trim_end_matches(",NM")),
        }
    }
}

fn runs_of(shape: &str, range: i64) -> Parsed<Vec<Run>> {
    let square = Rect::new(0, 0, 1, 1).grown(range);
    let weights = match shape.trim_end_matches('h').split_at_checked(1) {
        _ if shape.ends_with('l') => return Err("triangular neighbourhoods are not supported".to_owned()),
        Some(("g", "")) => {
            square.points().map(|at| ((range + 1 - at.x.abs()) * (range + 1 - at.y.abs())) as i32).collect()
        }
        Some(("w", digits)) if digits.contains(',') => return Err("weights by state are not supported".to_owned()),
        Some(("w", digits)) => weighted(&hexadecimal(digits)?, square.size().cells() as usize)?,
        Some(("@", digits)) => chosen(&hexadecimal(digits)?, square.size().cells() as usize)?,
        _ => (square.points().map(|at| holds(shape, range, at).map(i32::from)).collect::<Option<_>>())
            .ok_or("the neighbourhoods are M, N, C, 2, B, D, +, X, *, #, H, A, 3, G, @ and W")?,
    };
    let mut runs: Vec<Run> = Vec::new();
    for (Point { x, y }, weight) in square.points().zip(weights).filter(|&(_, weight)| weight != 0) {
        match runs.last_mut() {
            Some(run) if (run.row, run.columns.end, run.weight) == (y, x, weight) => run.columns.end += 1,
            _ => runs.push(Run { row: y, columns: x..x + 1, weight }),
        }
    }
    Ok(runs)
}

fn holds(shape: &str, range: i64, Point { x, y }: Point) -> Option<bool> {
    Some(match shape {
        "m" => true,
        "n" => x.abs() + y.abs() <= range,
        "c" => x * x + y * y <= range * range + range,
        "2" => x * x + y * y <= range * range,
        "b" => (x + y) % 2 != 0,
        "d" => (x + y) % 2 == 0,
        "+" => x * y == 0,
        "x" => x.abs() == y.abs(),
        "*" => x * y == 0 || x.abs() == y.abs(),
        "#" => x.abs() == 1 || y.abs() == 1,
        "h" => (x - y).abs() <= range,
        "a" => x * y == 0 || x == y,
        "3" => x * y == 0 && x + y <= 0 || x == y && x > 0,
        _ => return None,
    })
}

fn hexadecimal(digits: &str) -> Parsed<Vec<i32>> {
    let value = |c: char| c.to_digit(16).map(|digit| digit as i32).ok_or(format!("{c:?} is not a hexadecimal digit"));
    digits.chars().map(value).collect()
}

/// Reads the weights of an `N@` neighbourhood, whose digits have a bit for each cell but the middle one.
fn chosen(digits: &[i32], cells: usize) -> Parsed<Vec<i32>> {
    if digits.len() != cells / 4 {
        return Err(format!("at this range N@ takes {} hexadecimal digits, not {}", cells / 4, digits.len()));
    }
    let mut bits: Vec<i32> = digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1)).collect();
    bits.insert(cells / 2, 0);
    Ok(bits)
}

/// Reads the weights of an `NW` neighbourhood, which has one or two digits a cell. A weight's top bit is its sign.
fn weighted(digits: &[i32], cells: usize) -> Parsed<Vec<i32>> {
    let given = digits.len();
    if given != cells && given != 2 * cells {
        return Err(format!("at this range NW takes {cells} or {} hexadecimal digits, not {given}", 2 * cells));
    }
    let weight = |digits: &[i32]| -> i32 {
        let size: i32 = digits[1..].iter().fold(digits[0] & 7, |high, low| 16 * high + low);
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}
