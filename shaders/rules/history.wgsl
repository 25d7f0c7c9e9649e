// Under History the odd states are alive, and state 6 is a wall.

#import shared/states
#import rules/marked
#import host/circuit

fn signals_of(own: States) -> Signals {
    return array(own[0], own[1] & own[2]);
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    let lives: Cells = combine(above[0], here[0], below[0], odd);
    let born: Cells = lives & ~own[0] & ~here[1].centre;
    let dies: Cells = own[0] & (~lives | near_signals(above, here, below)[1]);
    // States 0 and 2 are born as 1, and 4 as 3. State 1 dies as 2, and states 3 and 5 die as 4.
    let plain: Cells = ~(own[1] | own[2]);
    let changes: Cells = born | dies;
    return array(own[0] ^ changes, (own[1] & ~changes) | (born & own[2]) | (dies & plain), (own[2] & ~changes) | (dies & ~plain));
}
