// Only state 1 counts as a neighbour. A cell that does not survive counts up through the other states, and back to 0.

#import shared/states

fn signals_of(own: States) -> Signals {
    return array(is_state(own, 1u));
}

fn decayed(own: States, lives: Cells) -> States {
    let alive: Cells = is_state(own, 1u);
    var carry: Cells = ~(alive | is_state(own, 0u)) | (lives ^ alive);
    var next: States;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        next[plane] = own[plane] ^ carry;
        carry &= own[plane];
    }
    return with_state(next, is_state(next, STATES) & all_or_none(STATES < (1 << PLANES)), 0u);
}
