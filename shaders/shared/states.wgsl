// Cells in any of a rule's STATES. Each file in `rules/` says what neighbours see of a cell, as SIGNALS bits,
// and what the cell becomes:
//     fn signals_of(own: States) -> Signals
//     fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States

#import shared/layout
#import shared/pages
#import shared/evolving
#import host/board

alias States = array<Cells, PLANES>;
alias Signals = array<Cells, SIGNALS>;
alias Rows = array<Row, SIGNALS>;

// Loads the present states of a block, from bit 0 of every plane.
fn load_planes(block: i32) -> States {
    var own: States;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        own[plane] = load_states(in_plane(block, plane));
    }
    return own;
}

// Stores `now` in bit 0 and `next` in bit 1 of a block, and returns its activity.
fn store_next(tile: Tile, x: i32, y: i32, now: States, next: States) -> u32 {
    // Ghost cells that share the last block keep their state.
    let inside: Cells = board_columns(tile, x);
    var changed: Cells = vec2(0u);
    var alive: Cells = vec2(0u);
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        let changes: Cells = (now[plane] ^ next[plane]) & inside;
        store_block(in_plane(block_index(tile.slot, x, y), plane), block_of(now[plane], now[plane] ^ changes));
        changed |= changes;
        alive |= (now[plane] | next[plane]) & inside;
    }
    return activity_of(tile, x, y, y + 1, changed.x | changed.y, alive.x | alive.y);
}

fn prepare_signals(left: Signals, centre: Signals, right: Signals) -> Rows {
    var rows: Rows;
    for (var signal: i32 = 0; signal < SIGNALS; signal++) { // unrolled
        rows[signal] = prepare(left[signal], centre[signal], right[signal]);
    }
    return rows;
}

fn all_or_none(condition: bool) -> Cells {
    return vec2(select(0u, ~0u, condition));
}

fn is_state(own: States, state: u32) -> Cells {
    var alike: Cells = vec2(~0u);
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        alike &= own[plane] ^ all_or_none(((state >> u32(plane)) & 1u) == 0u);
    }
    return alike;
}

// Returns the states with the `chosen` cells put in one `state`.
fn with_state(own: States, chosen: Cells, state: u32) -> States {
    var changed: States;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        changed[plane] = select(own[plane] & ~chosen, own[plane] | chosen, ((state >> u32(plane)) & 1u) == 1u);
    }
    return changed;
}
