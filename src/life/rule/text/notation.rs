//! The strings of two-state rules on the 3 × 3 neighbourhood.

use crate::life::rule::hensel;
use crate::life::rule::table::{Neighbourhood, Table};
use base64::Engine as _;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use std::collections::BTreeSet;

/// MAP strings use base64 with the padding stripped. As in Golly, the spare bits of the last digit are ignored.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

const NEIGHBOURHOODS: [Neighbourhood; 3] = [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal, Neighbourhood::Moore];

/// A value, or what is wrong with its text.
pub(super) type Parsed<T> = Result<T, String>;

/// Golly reads a hexagonal MAP in one order for a rule with two states, and in another for one with more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MapOrder {
    TwoStates,
    MoreStates,
}

/// Parses a two-state rule into its table, and the neighbourhood that it was spelled for.
pub(super) fn parse(text: &str, order: MapOrder) -> Parsed<(Table, Neighbourhood)> {
    if let Some((prefix, digits)) = text.split_at_checked(3)
        && prefix.eq_ignore_ascii_case("map")
    {
        return parse_map(digits, order);
    }
    let lower = text.to_lowercase();
    let number: Option<u32> = lower.strip_prefix('w').and_then(|digits| digits.parse().ok());
    number.map_or_else(|| parse_counts(&lower), parse_wolfram)
}

/// Parses a Life-like or Hensel rule, given in lower case.
fn parse_counts(text: &str) -> Parsed<(Table, Neighbourhood)> {
    let (lists, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(lists), _) => (lists, Neighbourhood::VonNeumann),
        (_, Some(lists)) => (lists, Neighbourhood::Hexagonal),
        _ => (text, Neighbourhood::Moore),
    };
    let (first, second) = lists
        .split_once(['/', '_'])
        .unwrap_or_else(|| lists.split_at(lists.rfind(['b', 's']).filter(|&at| at > 0).unwrap_or(lists.len())));
    if !lists.contains(['b', 's', '/']) {
        return Err("write births and survivals as in B3/S23".to_owned());
    }
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    let births = parse_list(births.strip_prefix('b').unwrap_or(births), neighbourhood)?;
    let survivals = parse_list(survivals.strip_prefix('s').unwrap_or(survivals), neighbourhood)?;
    let lives = |block: usize| -> bool { if block & Table::CENTRE == 0 { births } else { survivals }.get(block) };
    Ok((Table::from_fn(lives), neighbourhood))
}

/// The blocks whose neighbours a list such as `2-a3` picks.
fn parse_list(list: &str, neighbourhood: Neighbourhood) -> Parsed<Table> {
    let mut picked = Table::default();
    let mut rest: &str = list;
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(10).ok_or_else(|| format!("expected a neighbour count, not {digit:?}"))?;
        let most = neighbourhood.mask().count_ones();
        if count > most {
            return Err(format!("a cell has only {most} neighbours, not {count}"));
        }
        let modifiers: &str;
        (modifiers, rest) = rest[1..].split_at(rest[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len() - 1));
        let letters = modifiers.strip_prefix('-').unwrap_or(modifiers);
        let has_count = |block: &usize| -> bool { (block & neighbourhood.mask()).count_ones() == count };
        if modifiers == "-" {
            return Err(format!("letters must follow \"{count}-\""));
        }
        let letter_of =
            if neighbourhood == Neighbourhood::Hexagonal { hensel::hexagonal_letter } else { hensel::letter };
        for letter in letters.chars() {
            if neighbourhood == Neighbourhood::VonNeumann {
                return Err("von Neumann rules take no letters".to_owned());
            }
            if neighbourhood == Neighbourhood::Hexagonal && !"omp".contains(letter) {
                return Err("hexagonal rules take no letters but o, m and p".to_owned());
            }
            if !(0..Table::BLOCKS).filter(has_count).any(|block| letter_of(block) == Some(letter)) {
                return Err(format!("there is no arrangement {letter:?} of {count} neighbours"));
            }
        }
        let inverted = letters.len() != modifiers.len() || letters.is_empty();
        let named = |block: usize| -> bool { letter_of(block).is_some_and(|letter| letters.contains(letter)) };
        picked = Table::from_fn(|block| picked.get(block) || has_count(&block) && named(block) != inverted);
    }
    Ok(picked)
}

/// The index of a block's bit in a MAP string, which lists only the cells of its neighbourhood.
fn map_index(block: usize, neighbourhood: Neighbourhood, order: MapOrder) -> usize {
    if (neighbourhood, order) == (Neighbourhood::Hexagonal, MapOrder::TwoStates) {
        // In Golly's two-state hexagonal order the block's bottom row comes first, and its top row last.
        return (block & 0o003) << 5 | (block & 0o070) >> 1 | block >> 7;
    }
    let used = (0..9).rev().filter(|bit| (neighbourhood.mask() | Table::CENTRE) >> bit & 1 == 1);
    used.fold(0, |index: usize, bit: usize| index << 1 | block >> bit & 1)
}

fn map_bytes(neighbourhood: Neighbourhood) -> usize {
    (2 << neighbourhood.mask().count_ones()) / 8
}

fn parse_map(digits: &str, order: MapOrder) -> Parsed<(Table, Neighbourhood)> {
    const FORM: &str = "MAP must be followed by 86 base64 digits (22 for hexagonal, 6 for von Neumann)";
    let bytes = BASE64.decode(digits.trim_end_matches('=')).map_err(|_| FORM)?;
    let neighbourhood =
        NEIGHBOURHOODS.into_iter().find(|&candidate| map_bytes(candidate) == bytes.len()).ok_or(FORM)?;
    let table: Table = Table::from_fn(|block| {
        let index = map_index(block, neighbourhood, order);
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    Ok((table, neighbourhood))
}

/// Builds one of Golly's one-dimensional rules, in which live cells stay and each row is born from the one above.
fn parse_wolfram(number: u32) -> Parsed<(Table, Neighbourhood)> {
    if number > 254 || number % 2 == 1 {
        return Err("a Wolfram rule is an even number from 0 to 254".to_owned());
    }
    let lives = |block: usize| -> bool { block & Table::CENTRE != 0 || number >> (block >> 6) & 1 == 1 };
    Ok((Table::from_fn(lives), Neighbourhood::Moore))
}

/// Returns the plainest exact spelling of a table, for one of the neighbourhoods in `choices`, largest first.
pub(super) fn canonical(table: &Table, choices: &[Neighbourhood], order: MapOrder) -> String {
    let spellings = choices.iter().map(|&neighbourhood| {
        let [births, survivals] = [0, Table::CENTRE].map(|centre| spell_list(table, neighbourhood, centre));
        format!("B{births}/S{survivals}{}", neighbourhood.suffix())
    });
    let is_faithful = |text: &String| parse_counts(&text.to_lowercase()).is_ok_and(|(found, _)| found == *table);
    spellings.filter(is_faithful).min_by_key(|text| text.contains(char::is_lowercase)).unwrap_or_else(|| {
        let smallest = choices.iter().rfind(|candidate| candidate.suffices_for(table));
        spell_map(table, *smallest.unwrap_or(&Neighbourhood::Moore), order)
    })
}

/// Spells the births (`centre` 0) or the survivals of a table, assuming that counts and letters can say them.
fn spell_list(table: &Table, neighbourhood: Neighbourhood, centre: usize) -> String {
    let mut list = String::new();
    for count in 0..=8 {
        let letters = |alive: bool| -> BTreeSet<Option<char>> {
            (0..Table::BLOCKS)
                .filter(|&block| block & !neighbourhood.mask() == 0 && block.count_ones() == count)
                .filter(|&block| table.get(block | centre) == alive)
                .map(hensel::letter)
                .collect()
        };
        let picked = letters(true);
        let left = letters(false);
        if picked.is_empty() {
            continue;
        }
        list += &count.to_string();
        if left.len() + 1 < picked.len() && !left.is_empty() {
            list.push('-');
            list.extend(left.into_iter().flatten());
        } else if !left.is_empty() {
            list.extend(picked.into_iter().flatten());
        }
    }
    list
}

fn spell_map(table: &Table, neighbourhood: Neighbourhood, order: MapOrder) -> String {
    let mut bytes: Vec<u8> = vec![0; map_bytes(neighbourhood)];
    for block in (0..Table::BLOCKS).filter(|&block| table.get(block)) {
        let index = map_index(block, neighbourhood, order);
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}
