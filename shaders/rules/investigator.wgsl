// Under Investigator, states 0 and 1 follow the rule, among fixed and blinking cells that sway it.

#import shared/states
#import rules/marked
#import host/circuit

const ALIVE_TO_DEAD = 0;
const ALIVE_TO_LIVING = 1;
const KILLER = 2;
const PARENT = 3;
// A helper counts toward a birth only if a cell in state 1 is near too.
const HELPER = 4;
const ONE = 5;

fn is_either(own: States, first: u32, second: u32) -> Cells {
    return is_state(own, first) | is_state(own, second);
}

fn signals_of(own: States) -> Signals {
    let helper: Cells = is_either(own, 15u, 16u);
    let alive: Cells = is_either(own, 1u, 2u) | is_either(own, 4u, 6u) | is_either(own, 8u, 10u) | is_state(own, 12u) | helper;
    return array(
        alive | is_either(own, 17u, 19u),
        alive | is_either(own, 18u, 20u),
        is_either(own, 2u, 3u) | is_either(own, 6u, 7u) | is_either(own, 14u, 16u),
        is_either(own, 8u, 9u) | is_either(own, 12u, 13u) | is_state(own, 14u),
        helper,
        is_state(own, 1u),
    );
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    let near: Signals = near_signals(above, here, below);
    let is_born: Cells = near[PARENT]
        | (combine(above[ALIVE_TO_DEAD], here[ALIVE_TO_DEAD], below[ALIVE_TO_DEAD], odd) & (near[ONE] | ~near[HELPER]));
    let survives: Cells = ~near[KILLER] & combine(above[ALIVE_TO_LIVING], here[ALIVE_TO_LIVING], below[ALIVE_TO_LIVING], odd);
    var next: States = own;
    next[0] ^= (is_state(own, 0u) & is_born) | (is_state(own, 1u) & ~survives)
        | is_either(own, 6u, 7u) | is_either(own, 10u, 11u) | is_either(own, 12u, 13u);
    return with_state(with_state(next, is_state(own, 19u), 20u), is_state(own, 20u), 19u);
}
