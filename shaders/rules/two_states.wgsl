// A two-state rule needs nothing but its circuit.

#import shared/states
#import host/circuit

fn signals_of(own: States) -> Signals {
    return own;
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    return array(combine(above[0], here[0], below[0], odd));
}
