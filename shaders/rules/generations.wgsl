// A Generations rule is a two-state circuit whose dead cells decay.

#import shared/states
#import rules/decay
#import host/circuit

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    return decayed(own, combine(above[0], here[0], below[0], odd));
}
