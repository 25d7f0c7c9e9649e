// Runs a rule file that is small enough to be a circuit. The host makes `next_by_table` from its decision tree.

#import shared/states

fn signals_of(own: States) -> Signals {
    return own;
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    return next_by_table(above, here, below);
}
