// History, Super and Investigator share this code. NEAR has a bit for each neighbour that counts, north-west highest.

#import shared/evolving
#import shared/states

fn near_in(row: Row, bits: u32) -> Cells {
    return (row.west & all_or_none((bits & 4u) != 0u)) | (row.centre & all_or_none((bits & 2u) != 0u))
        | (row.east & all_or_none((bits & 1u) != 0u));
}

// Returns, for each signal, the cells that have a neighbour with that signal.
fn near_signals(above: Rows, here: Rows, below: Rows) -> Signals {
    var near: Signals;
    for (var signal: i32 = 0; signal < SIGNALS; signal++) { // unrolled
        near[signal] = near_in(above[signal], NEAR >> 6u) | near_in(here[signal], NEAR >> 3u) | near_in(below[signal], NEAR);
    }
    return near;
}
