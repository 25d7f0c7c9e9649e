// In WireWorld a head (1) becomes a tail (2), and a tail becomes wire (3). The circuit finds one or two heads nearby.

#import shared/states
#import host/circuit

fn signals_of(own: States) -> Signals {
    return array(is_state(own, 1u));
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    let fires: Cells = is_state(own, 3u) & combine(above[0], here[0], below[0], odd);
    return array(own[1], (own[0] | own[1]) & ~fires);
}
