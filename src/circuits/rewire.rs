//! Shrinks a network by a seeded random walk. Each step builds one gate anew, from other signals and
//! at most one new gate, so that it is right wherever the output can tell. Gates that nothing then
//! uses fall away.

use super::network::{GATE_COST, INPUTS, Network, Signal, ThreeInputGate};
use super::two_input::Random;
use crate::life::Table;

/// The walk takes a step that costs one gate more with a chance of one in this number.
const RELUCTANCE: f64 = 12.0;

pub fn shrink(start: Network, steps: usize) -> Network {
    let mut random = Random::default();
    let mut best = (start.cost(), start);
    let mut now = best.clone();
    for _ in 0..steps {
        let Some(next) = step(&now.1, &mut random) else { continue };
        let cost = next.cost();
        let dearer_by = (cost as f64 - now.0 as f64) / GATE_COST as f64;
        if cost <= best.0 + 6 * GATE_COST
            && random.below(1 << 20) as f64 <= f64::from(1 << 20) * RELUCTANCE.powf(-dearer_by)
        {
            now = (cost, next);
        }
        if now.0 < best.0 {
            best = now.clone();
        }
    }
    best.1
}

/// A demand on a signal: the 3 × 3 blocks for which it must be set, and those for which it must be clear.
#[derive(Clone, Copy)]
struct Demand {
    set: Table,
    clear: Table,
}

impl Demand {
    fn within(&self, part: &Table) -> Self {
        Self { set: self.set.zip(part, |a, b| a & b), clear: self.clear.zip(part, |a, b| a & b) }
    }

    /// Splits the demand by the four pairs of values that two signals can have.
    fn split(&self, a: &Table, b: &Table) -> [Self; 4] {
        let flips = |values: u64| [values & 1, values >> 1].map(|value| value.wrapping_sub(1));
        [0, 1, 2, 3].map(flips).map(|[first, second]| self.within(&a.zip(b, |a, b| (a ^ first) & (b ^ second))))
    }

    /// Finds the outputs that meet the demand where `signal` is clear (bit 0) and where it is set (bit 4), if there are
    /// any. An output that may be either is taken from `whim`.
    fn met_by(&self, signal: &Table, whim: u8) -> Option<u8> {
        let mut seen: [u64; 4] = [0; 4];
        for ((set, clear), signal) in self.set.0.iter().zip(self.clear.0).zip(signal.0) {
            seen =
                [seen[0] | set & !signal, seen[1] | clear & !signal, seen[2] | set & signal, seen[3] | clear & signal];
        }
        let value = |set: u64, clear: u64, whim: u8| {
            (set == 0 || clear == 0).then_some(u8::from(set != 0 || clear == 0 && whim & 1 == 1))
        };
        Some(value(seen[0], seen[1], whim)? | value(seen[2], seen[3], whim >> 4)? << 4)
    }
}

/// Finds a gate's truth table that meets a demand, given that demand split by two operands, and the `third` operand.
fn function_for(parts: &[Demand; 4], third: &Table, whim: u8) -> Option<u8> {
    (0..4).try_fold(0, |function: u8, part: usize| Some(function | parts[part].met_by(third, whim >> part)? << part))
}

fn step(network: &Network, random: &mut Random) -> Option<Network> {
    let chosen = INPUTS + random.below(network.gates.len());
    let (demand, usable) = demand_on(network, chosen);
    let operands_of = |signal: Signal| network.gate(signal).into_iter().flat_map(|gate| gate.operands);
    let near: Vec<Signal> = operands_of(chosen).flat_map(|signal| operands_of(signal).chain([signal; 2])).collect();
    let pick = |random: &mut Random| -> Signal {
        let from: &[Signal] = if random.below(5) == 0 { &usable } else { &near };
        from[random.below(from.len())]
    };
    let complete = |demand: &Demand, [a, b]: [Signal; 2], random: &mut Random| -> Option<ThreeInputGate> {
        let parts = demand.split(&network.tables[a], &network.tables[b]);
        let whim = random.below(256) as u8;
        let mut thirds = usable.iter().cycle().skip(random.below(usable.len())).take(usable.len());
        thirds.find_map(|&c| {
            Some(ThreeInputGate { operands: [a, b, c], function: function_for(&parts, &network.tables[c], whim)? })
        })
    };

    let mut gates = network.gates.clone();
    let [a, b] = [pick(random), pick(random)];
    gates[chosen - INPUTS] = match complete(&demand, [a, b], random) {
        Some(gate) => gate,
        None => {
            // A new third operand must tell the blocks apart wherever the other two do not, either way round.
            let parts = demand.split(&network.tables[a], &network.tables[b]);
            let helper =
                (0..8).find_map(|_| complete(&any_telling(&parts, random), [pick(random), pick(random)], random))?;
            gates.push(helper);
            let function = function_for(&parts, &helper.table(&network.tables), random.below(256) as u8)?;
            ThreeInputGate { operands: [a, b, network.output() + 1], function }
        }
    };
    Some(Network::of(&gates, network.output(), &network.tables))
}

fn any_telling(parts: &[Demand; 4], random: &mut Random) -> Demand {
    let open = parts.iter().filter(|part| part.set != Table::default() && part.clear != Table::default());
    open.fold(Demand { set: Table::default(), clear: Table::default() }, |all, &Demand { set, clear }| {
        let (set, clear) = if random.below(2) == 0 { (set, clear) } else { (clear, set) };
        Demand { set: all.set.zip(&set, |a, b| a | b), clear: all.clear.zip(&clear, |a, b| a | b) }
    })
}

/// Returns what the output demands of the `chosen` signal, and the signals that do not depend on that one.
fn demand_on(network: &Network, chosen: Signal) -> (Demand, Vec<Signal>) {
    let mut flipped = network.tables.clone();
    let mut depends: Vec<bool> = vec![false; network.tables.len()];
    flipped[chosen] = Table(flipped[chosen].0.map(|word| !word));
    depends[chosen] = true;
    for (signal, gate) in (INPUTS..).zip(&network.gates) {
        if gate.operands.iter().any(|&operand| depends[operand]) {
            flipped[signal] = gate.table(&flipped);
            depends[signal] = true;
        }
    }
    let matters = flipped[network.output()].zip(&network.tables[network.output()], |a, b| a ^ b);
    let demand = Demand { set: network.tables[chosen], clear: flipped[chosen] }.within(&matters);
    (demand, (0..depends.len()).filter(|&signal| !depends[signal]).collect())
}
