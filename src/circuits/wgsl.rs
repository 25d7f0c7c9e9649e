//! A two-state rule as WGSL.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::formula::spelling;
use super::network::{FIELDS, INPUTS, Network, Signal, ThreeInputGate, is_own_mirror_image};
use super::rewire::shrink;
use super::two_input::Circuit;
use crate::life::{Binary, Table};
use crate::shader::import;

/// Every rule also pays for this many gates, shifts included, in the shader function `prepare`.
const PREPARE_GATES: usize = 8;
/// Rewiring may take this many steps times gates, which is about a fifth of a second.
const REWIRING_EFFORT: usize = 2_000_000;

pub struct Combine {
    /// The WGSL source of the function `combine`, which gives the next states of a row.
    pub wgsl: String,
    /// The operations for 32 cells and one generation, which measure the time to run and to compile.
    pub gates: usize,
}

impl Combine {
    /// Returns a rule's circuit. The search for one takes a moment, so each rule's circuit is cached.
    pub fn of(rule: Binary) -> Arc<Self> {
        static KNOWN: LazyLock<Mutex<HashMap<Binary, Arc<Combine>>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock();
        Arc::clone(known.entry(rule).or_insert_with(|| Arc::new(Self::search(rule))))
    }

    fn search(rule: Binary) -> Self {
        let mut gates: usize = 0;
        let body = by_parity(rule, |table| {
            let circuit = Circuit::smallest(table, false);
            gates = gates.max(circuit.size());
            circuit.wgsl()
        });
        let wgsl = format!("fn combine(above: Row, here: Row, below: Row, odd: bool) -> Cells {{\n{body}}}\n");
        Self { wgsl, gates: PREPARE_GATES + gates }
    }
}

fn by_parity(rule: Binary, mut statements: impl FnMut(&Table) -> String) -> String {
    let [even, odd] = rule.tables();
    let when_odd = if rule.alternates() { format!("if odd {{\n{}}}\n", statements(&odd)) } else { String::new() };
    when_odd + &statements(&even)
}

/// Writes the WGSL function `combine_two`, which gives the next states of the middle two of four rows.
pub fn for_two_rows(rule: Binary, three_input_gates: bool) -> String {
    const HEAD: &str = "fn combine_two(a: Row, b: Row, c: Row, d: Row, odd: bool) -> array<Cells, 2>";
    if !three_input_gates {
        return format!(
            "{}{HEAD} {{\n    return array(combine(a, b, c, odd), combine(b, c, d, odd));\n}}\n",
            Combine::of(rule).wgsl
        );
    }
    if rule == Binary::life() {
        return import("circuits/life_two_rows");
    }
    format!("{HEAD} {{\n{}}}\n", by_parity(rule, |table: &Table| two_rows(&smallest_network(table))))
}

fn smallest_network(table: &Table) -> Network {
    let start = Circuit::smallest(table, true).network();
    let steps = REWIRING_EFFORT / start.gates.len().max(30);
    let network = shrink(start, steps);
    assert_eq!(network.tables[network.output()], *table, "a circuit must equal its table");
    network
}

fn two_rows(network: &Network) -> String {
    let is_mirrored = is_own_mirror_image(&network.tables[network.output()]);
    let own = network.unshared();
    let name = |signal: Signal, is_lower: bool| -> String {
        let rows = if !is_lower {
            ["a", "b", "c"]
        } else if is_mirrored {
            ["d", "c", "b"]
        } else {
            ["b", "c", "d"]
        };
        match signal {
            ..INPUTS => format!("{}.{}", rows[signal / FIELDS.len()], FIELDS[signal % FIELDS.len()]),
            _ => format!("{}{signal}", if is_lower && own[signal] { "lower" } else { "upper" }),
        }
    };
    let statement = |(signal, is_lower): (Signal, bool)| -> String {
        let ThreeInputGate { operands, function } = network.gates[signal - INPUTS];
        let operand = |index: usize| -> String { name(operands[index], is_lower) };
        let formula = spelling(function).replace('A', &operand(0)).replace('B', &operand(1)).replace('C', &operand(2));
        format!("    let {}: Cells = {formula};\n", name(signal, is_lower))
    };
    let gates = (INPUTS..=network.output()).map(|signal| (signal, false));
    let gates = gates.chain((INPUTS..=network.output()).filter(|&signal| own[signal]).map(|signal| (signal, true)));
    let [upper, lower] = [false, true].map(|is_lower| name(network.output(), is_lower));
    gates.map(statement).collect::<String>() + &format!("    return array({upper}, {lower});\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_of(rule: &str) -> Table {
        rule.parse::<crate::life::Rule>().unwrap().base().unwrap().tables()[0]
    }

    #[test]
    fn well_known_rules_get_small_circuits() {
        for (rule, most) in
            [("Life", 14), ("Day & Night", 26), ("B2/S013V", 20), ("B2-a/S12", 50), ("B3/S2-i34q", 50), ("B2/S34H", 40)]
        {
            let size = Circuit::smallest(&table_of(rule), false).size();
            assert!(size <= most, "{rule} takes {size} gates");
        }
    }

    #[test]
    fn two_rows_need_few_gates_of_three_inputs() {
        for (rule, most) in [("Day & Night", 19), ("B2-a/S12", 23), ("B2/S34H", 20)] {
            let gates = two_rows(&smallest_network(&table_of(rule))).matches("let ").count();
            assert!(gates <= most, "two rows of {rule} take {gates} gates");
        }
    }
}
