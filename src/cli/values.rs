//! The values that options take.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::formats::Rulebook;
use crate::life::{Edges, Grid, Rule};
use crate::simulation::EdgeChoice;
use crate::words::grouped;

/// A whole number, perhaps with its thousands set apart: `1,000,000` or `1_000_000`; or `1e6` or `2^20`.
pub fn count(text: &str) -> Result<u64, String> {
    crate::words::count_or_power(text).ok_or_else(|| "expected a whole number from 0 to 2^63".to_owned())
}

/// Generations between samples or frames.
pub fn interval(text: &str) -> Result<u64, String> {
    count(text).ok().filter(|&count| count > 0).ok_or_else(|| "expected a whole number from 1".to_owned())
}

pub fn up_to<const MOST: u32>(text: &str) -> Result<u32, String> {
    let number = interval(text).ok().filter(|&number| number <= MOST.into());
    number.map(|number| number as u32).ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
}

pub fn density(text: &str) -> Result<f64, String> {
    let (number, whole): (&str, f64) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a share from 0 to 1, as in 0.35 or 35%".to_owned())
}

#[derive(Clone)]
pub struct Densities(pub Vec<f64>);

/// One density, or a first, a last and a step, as in `10%..60%:5%`.
pub fn densities(text: &str) -> Result<Densities, String> {
    const MOST: f64 = 1001.0;
    let Some((first, rest)) = text.split_once("..") else { return density(text).map(|only| Densities(vec![only])) };
    let (last, step) = rest.split_once(':').ok_or("a sweep needs a step, as in 10%..60%:5%")?;
    let [first, last, step] = [density(first)?, density(last)?, density(step)?];
    let count = ((last - first) / step + 1e-9).floor() + 1.0;
    if !(1.0..=MOST).contains(&count) {
        return Err(format!("a sweep must run upward, through at most {} densities", grouped(MOST as u64)));
    }
    // Rounding gives 0.15 where the sum would be 0.15000000000000002.
    Ok(Densities((0..count as u32).map(|index| ((first + f64::from(index) * step) * 1e9).round() / 1e9).collect()))
}

/// A number of bytes. K, M, G and T are powers of 1,024, with or without `B` or `iB`.
pub fn memory(text: &str) -> Result<u64, String> {
    let lower = text.to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let unit = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1024_f64.powi(power as i32)) as u64),
        _ => Err("expected an amount of memory, as in 512MiB or 2G".to_owned()),
    }
}

/// The text of a rule, which is sound unless it is the name of a file, and its grid.
pub fn rule(text: &str) -> Result<String, String> {
    let (rule, _) = Grid::split_off(text).map_err(|error| error.to_string())?;
    match rule.parse::<Rule>() {
        Err(error) if !Rulebook::may_be_file(rule) => Err(error.to_string()),
        _ => Ok(text.to_owned()),
    }
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

pub fn edges() -> impl TypedValueParser<Value = EdgeChoice> {
    PossibleValuesParser::new(["dead", "torus", "klein", "cross", "sphere", "open"]).map(|name| {
        EdgeChoice::Bounded(match name.as_str() {
            "dead" => Edges::Dead,
            "torus" => Edges::TORUS,
            "klein" => Edges::KLEIN,
            "cross" => Edges::Cross,
            "sphere" => Edges::Sphere,
            _ => return EdgeChoice::Open,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Size;

    #[test]
    fn values_are_read_as_people_type_them() {
        let size = str::parse::<Size>;
        assert_eq!([size("7x8"), size("16×1,000,000")], [Ok(Size::new(7, 8)), Ok(Size::new(16, 1_000_000))]);
        assert_eq!([density("0.35"), density("35%")], [Ok(0.35), Ok(0.35)]);
        assert_eq!([memory("1.5 GiB"), memory("64m"), memory("100")], [Ok(3 << 29), Ok(64 << 20), Ok(100)]);
        assert!(size("0x10").is_err() && size("7,8").is_err() && size("5x").is_err() && count("-1").is_err());
        assert!(density("35").is_err() && density("NaN").is_err() && memory("1 parsec").is_err());
    }
}
