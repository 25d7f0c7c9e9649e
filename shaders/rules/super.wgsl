// Super is History with more markings, some of which a newborn cell inherits.

#import shared/states
#import rules/marked
#import host/circuit

const ALIVE = 0;
const WALL = 1;
const ONE_OR_FIVE = 2;
const THREE = 3;
const SEVEN = 4;
const NINE_OR_ELEVEN = 5;
// Four signals from this one on stand for the label states 14, 18, 20 and 22.
const LABELS = 6;
// Eight signals from this one on give the upper four digits of a live state from 9: first where set, then where clear.
const DIGITS = 10;

fn from_nine(own: States) -> Cells {
    return own[0] & (own[3] | own[4]);
}

fn signals_of(own: States) -> Signals {
    let high: Cells = from_nine(own);
    return array(
        own[0], is_state(own, 6u), is_state(own, 1u) | is_state(own, 5u), is_state(own, 3u), is_state(own, 7u),
        is_state(own, 9u) | is_state(own, 11u), is_state(own, 14u), is_state(own, 18u), is_state(own, 20u), is_state(own, 22u),
        high & own[1], high & own[2], high & own[3], high & own[4], high & ~own[1], high & ~own[2], high & ~own[3], high & ~own[4],
    );
}

// Returns the state that the live neighbours give a newborn cell.
fn heir_of(near: Signals) -> States {
    var mixed: Cells = vec2(0u);
    for (var digit: i32 = 0; digit < 4; digit++) { // unrolled
        mixed |= near[DIGITS + digit] & near[DIGITS + 4 + digit];
    }
    let has_one: Cells = (near[DIGITS] | near[DIGITS + 4]) & ~mixed;
    let rival: Cells = near[ONE_OR_FIVE] | (near[THREE] & near[NINE_OR_ELEVEN]) | (near[SEVEN] & ~near[NINE_OR_ELEVEN]);
    let is_thirteen: Cells = near[ALIVE] & ~(near[ONE_OR_FIVE] | near[THREE] | near[NINE_OR_ELEVEN]);
    let heir = States(vec2(~0u), near[DIGITS], near[DIGITS + 1], near[DIGITS + 2], near[DIGITS + 3]);
    let others: Cells = ~has_one | rival;
    return with_state(with_state(heir, others, 1u), others & is_thirteen, 13u);
}

fn with_labels_moved(own: States, near: Signals) -> States {
    var next: States = with_state(own, is_state(own, 14u), 0u);
    next = with_state(next, is_state(own, 16u) & (near[ALIVE] | near[LABELS]), 14u);
    next = with_state(next, is_state(own, 18u) & near[LABELS + 3], 22u);
    next = with_state(next, is_state(own, 20u) & near[LABELS + 1], 18u);
    next = with_state(next, is_state(own, 22u) & near[LABELS + 2], 20u);
    return with_state(next, is_state(own, 24u) & (near[ALIVE] | near[LABELS] | near[LABELS + 1]), 18u);
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    let near: Signals = near_signals(above, here, below);
    let lives: Cells = combine(above[ALIVE], here[ALIVE], below[ALIVE], odd);
    let born: Cells = lives & ~own[0] & ~here[WALL].centre;
    let dies: Cells = own[0] & (~lives | near[WALL]);

    var next: States = with_labels_moved(own, near);
    let heir: States = heir_of(near);
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        next[plane] = (next[plane] & ~born) | (heir[plane] & born);
    }
    next = with_state(next, born & is_state(own, 4u), 3u);
    next = with_state(next, born & is_state(own, 8u), 7u);
    next = with_state(next, dies, 0u);
    for (var pair: i32 = 0; pair < 6; pair++) { // unrolled
        next = with_state(next, dies & is_state(own, u32(2 * pair + 1)), select(u32(2 * pair + 2), 4u, pair == 2));
    }
    let from_thirteen: Cells = own[4] | (own[3] & own[2] & (own[1] | own[0]));
    return with_state(next, near[WALL] & (here[SEVEN].centre | is_state(own, 8u) | from_thirteen), 0u);
}
