//! A rule file as a whole, and the sections that only say how its states look.

use std::collections::BTreeMap;

use super::icons::read_icons;
use super::{table, tree};
use crate::error::Result;
use crate::formats::text::{Line, after};
use crate::life::RuleFile;
use crate::words::{excerpt, printable};

const MOST_WARNINGS: usize = 3;

/// The rule's name, if this is the line that a rule file starts with.
pub fn name_in(line: &Line) -> Option<&str> {
    after(line.row(), "@RULE").and_then(|rest| rest.split_whitespace().next())
}

pub fn is_definition(line: &Line) -> bool {
    ["@TABLE", "@TREE"].contains(&heading(line).as_str())
}

fn heading(line: &Line) -> String {
    line.row().split([' ', '\t', '#']).next().unwrap_or_default().to_ascii_uppercase()
}

/// Reads the file of the rule that is called `wanted`. As in Golly, it is the file's name that counts.
pub fn read_rule_file(lines: &[Line], wanted: &str, is_embedded: bool) -> Result<RuleFile> {
    let blank = Line { number: 1, ..Line::default() };
    let first = lines.iter().find(|line| !line.code().is_empty()).unwrap_or(&blank);
    let own_name = lines.iter().find_map(name_in);
    let name = own_name.filter(|name| name.eq_ignore_ascii_case(wanted)).unwrap_or(wanted);
    let mut warnings = Vec::from_iter(match own_name {
        Some(own) if own == name => None,
        Some(own) => Some(format!("the file calls itself {}", excerpt(own))),
        None => Some("the file has no @RULE line".to_owned()),
    });
    let definition = (sections_of(lines).find(|section| is_definition(&section[0])))
        .ok_or_else(|| first.error(first.row(), "the rule has no @TABLE or @TREE"))?;
    let (tree, is_hexagonal) = match heading(&definition[0]).as_str() {
        "@TABLE" => table::read(definition, &mut warnings)?,
        _ => (tree::read(definition)?, false),
    };
    if tree.next_state(|_| 0) != 0 {
        let cause = "this rule brings empty space to life; a cell with only 0s around it must stay 0";
        return Err(definition[0].error(definition[0].row(), cause));
    }
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(format!("there are {more} more such oddities"));
    }
    let text = format!("@RULE {name}");
    let file = RuleFile { name: name.into(), tree, is_hexagonal, text, is_embedded, warnings, ..RuleFile::default() };
    // What comes before the first section is not part of the rule.
    let start = lines.iter().position(|line| line.row().starts_with('@')).unwrap_or(0);
    Ok(with_looks(file, &lines[start..]))
}

/// Gives a rule the colours, names and icons in `lines`, and adds those lines to its text.
pub fn with_looks(mut file: RuleFile, lines: &[Line]) -> RuleFile {
    let under = |wanted: &'static str| {
        sections_of(lines).filter(move |lines| heading(&lines[0]) == wanted).flat_map(|lines| &lines[1..])
    };
    file.colours.extend(colours(under("@COLORS"), file.tree.states));
    file.names.extend(under("@NAMES").filter_map(state_name));
    file.icons = Some(read_icons(under("@ICONS"))).filter(|icons| !icons.0.is_empty()).unwrap_or(file.icons);
    let text = lines.iter().filter(|line| name_in(line).is_none()).map(|line| format!("\n{}", printable(&line.text)));
    file.text += text.collect::<String>().trim_end();
    file
}

/// Gives a rule each of the sections `@COLORS`, `@NAMES` and `@ICONS` in `lines` that it does not have already.
pub fn with_missing_looks(file: RuleFile, lines: &[Line]) -> RuleFile {
    let is_missing = |section: &&[Line]| match heading(&section[0]).as_str() {
        "@COLORS" => file.colours.is_empty(),
        "@NAMES" => file.names.is_empty(),
        "@ICONS" => file.icons.0.is_empty(),
        _ => false,
    };
    let missing: Vec<Line> = sections_of(lines).filter(is_missing).flatten().cloned().collect();
    with_looks(file, &missing)
}

fn sections_of(lines: &[Line]) -> impl Iterator<Item = &[Line]> {
    lines.chunk_by(|_, next| !next.row().starts_with('@'))
}

/// Reads the lines of a `@COLORS` section. As in Golly, a line that is no colour is passed over.
fn colours<'a>(lines: impl Iterator<Item = &'a Line>, states: u16) -> BTreeMap<u8, [u8; 3]> {
    let mut colours: BTreeMap<u8, [u8; 3]> = BTreeMap::new();
    for line in lines {
        let numbers: Vec<u8> = line.code().split_whitespace().map_while(|word| word.parse::<u8>().ok()).collect();
        match numbers[..] {
            [_, _, _, _, _, _] => colours.extend((1..states).map(|state| {
                let share = f32::from(state - 1) / f32::from(states.max(3) - 2);
                let part =
                    |from: usize| f32::from(numbers[from]) * (1.0 - share) + f32::from(numbers[from + 3]) * share;
                (state as u8, [0, 1, 2].map(|from| part(from).round() as u8))
            })),
            [state, red, green, blue, ..] => _ = colours.insert(state, [red, green, blue]),
            _ => {}
        }
    }
    colours
}

fn state_name(line: &Line) -> Option<(u8, String)> {
    let (state, name) = line.code().split_once([' ', '\t'])?;
    Some((state.parse().ok()?, excerpt(name.trim())))
}
