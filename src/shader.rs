//! Puts a shader together from the files in `shaders/`.
//!
//! WGSL has no modules, so two directives are resolved here:
//!
//! - `#import NAME` brings in `shaders/NAME.wgsl`, once. A name that starts with `host/` is given by the caller, and
//!   `host/constants` declares the caller's constants.
//! - `for (var i: i32 = 0; i < BOUND; i++) { // unrolled` repeats its body with `i` constant. BOUND is a number or a
//!   constant, perhaps less a number. naga adds a counter to every loop, which keeps drivers from unrolling it and so
//!   pushes the arrays that it indexes out of registers.

const UNROLLED: &str = "// unrolled";

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../shaders/", $name, ".wgsl")))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "evolve" "shift" "atlas" "baseline"
    "cells/bins" "cells/changes" "cells/set_cells" "cells/soup" "cells/tally"
    "cells/even_density" "cells/mapped_density"
    "circuits/life" "circuits/life_two_rows"
    "draw/atlas" "draw/blur" "draw/board" "draw/cover" "draw/finish" "draw/heat" "draw/tones"
    "exposure/regrid" "exposure/stamp"
    "leap/ghosts" "leap/range" "leap/slabs" "leap/strips" "leap/subgroups" "leap/wake"
    "rules/decay" "rules/generations" "rules/history" "rules/investigator" "rules/marked" "rules/super" "rules/table"
    "rules/tree" "rules/two_states" "rules/wireworld"
    "shared/atomic_board" "shared/counting" "shared/evolving" "shared/layout" "shared/leap" "shared/pages"
    "shared/plain_board" "shared/states" "shared/subgroups"
];

/// A line of WGSL that brings in a module.
pub fn import(name: &str) -> String {
    format!("#import {name}\n")
}

/// Returns the whole source of the file `main`, given the names and texts of the `host/` modules that it needs.
///
/// The function panics if a shader is malformed, which the tests that validate every shader would show.
pub fn assemble(main: &str, constants: &[(&str, i32)], host_modules: &[(&str, &str)]) -> String {
    let declarations: String = constants.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect();
    let modules = [FILES, host_modules, &[("host/constants", &declarations)]].concat();
    let mut names = vec![main];
    let mut lines = Vec::new();
    let mut done = 0;
    while let Some(&name) = names.get(done) {
        let (_, text) = modules.iter().find(|(known, _)| *known == name).expect("an imported module exists");
        for line in text.lines() {
            match line.strip_prefix("#import ") {
                Some(other) if names.contains(&other) => {}
                Some(other) => names.push(other),
                None => lines.push(line),
            }
        }
        done += 1;
    }
    let lines = without_aliases(&lines);
    unroll(&lines.iter().map(String::as_str).collect::<Vec<&str>>(), constants)
}

/// Spells out every `alias`. naga takes an array with such a name for another type than one without, and then writes
/// SPIR-V that is not valid.
fn without_aliases(lines: &[&str]) -> Vec<String> {
    let aliases: Vec<(&str, &str)> =
        lines.iter().filter_map(|line| line.strip_prefix("alias ")?.split_once(';')?.0.split_once(" = ")).collect();
    let spell_line = |line: &&str| {
        let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        spelled_out(code, &aliases) + comment
    };
    lines.iter().filter(|line| !line.starts_with("alias ")).map(spell_line).collect()
}

fn spelled_out(code: &str, aliases: &[(&str, &str)]) -> String {
    let is_mark = |c: char| !c.is_alphanumeric() && c != '_';
    let spell_word = |piece: &str| {
        let word = piece.trim_end_matches(is_mark);
        match aliases.iter().find(|(name, _)| *name == word) {
            Some((_, meaning)) => spelled_out(meaning, aliases) + &piece[word.len()..],
            None => piece.to_owned(),
        }
    };
    code.split_inclusive(is_mark).map(spell_word).collect()
}

fn unroll(mut lines: &[&str], constants: &[(&str, i32)]) -> String {
    let mut source = String::new();
    while let Some(line) = lines.first() {
        let mut length = 1;
        if line.ends_with(UNROLLED) {
            length = block_length(lines).expect("an unrolled loop is closed");
            let (counter, count) = read_header(line, constants).expect("an unrolled loop has the usual header");
            let body = unroll(&lines[1..length - 1], constants);
            for value in 0..count {
                source += &format!("{{ const {counter}: i32 = {value};\n{body}}}\n");
            }
        } else {
            source.extend([line, "\n"]);
        }
        lines = &lines[length..];
    }
    source
}

/// Counts the lines up to the one that closes the first line's brace.
fn block_length(lines: &[&str]) -> Option<usize> {
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate() {
        let code = line.split("//").next()?;
        depth = depth + code.matches('{').count() - code.matches('}').count();
        if depth == 0 {
            return Some(index + 1);
        }
    }
    None
}

/// Gives a loop's counter and its number of turns.
fn read_header<'a>(line: &'a str, constants: &[(&str, i32)]) -> Option<(&'a str, i32)> {
    let (counter, bound) = line.split("; ").nth(1)?.split_once(" < ")?;
    let value = |term: &str| {
        constants.iter().find(|(name, _)| *name == term).map(|&(_, value)| value).or_else(|| term.parse().ok())
    };
    let (whole, less) = bound.split_once(" - ").unwrap_or((bound, "0"));
    Some((counter, value(whole)? - value(less)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aliases_are_spelled_out_in_code_and_only_as_whole_words() {
        let lines =
            ["alias Ring = array<Cells, 2>;", "alias Cells = vec2<u32>;", "var a: Ring; var b: SetCells; // Cells"];
        assert_eq!(without_aliases(&lines), ["var a: array<vec2<u32>, 2>; var b: SetCells; // Cells"]);
    }

    #[test]
    fn a_module_comes_once_and_a_loop_ends_at_its_own_brace() {
        let main =
            "#import host/a\n#import host/b\nfor (var i: i32 = 0; i < N - 1; i++) { // unrolled\nif i {\n}\n   }\nend";
        let modules = [("host/main", main), ("host/a", "#import host/b\na"), ("host/b", "#import host/constants\nb")];
        let turn = |i| format!("{{ const i: i32 = {i};\nif i {{\n}}\n}}\n");
        assert_eq!(assemble("host/main", &[("N", 3)], &modules), turn(0) + &turn(1) + "end\na\nb\nconst N = 3;\n");
    }
}
