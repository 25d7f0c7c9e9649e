// How a workgroup's lanes lie over a page: ACROSS of them side by side, all in one subgroup, and
// DOWN such rows. Lanes are numbered by their subgroups, since a driver may deal them out in any order.

#import host/constants

const PAGE_LANES = u32(ACROSS * DOWN);

struct Lane {
    @builtin(subgroup_id) subgroup: u32,
    @builtin(subgroup_size) size: u32,
    @builtin(subgroup_invocation_id) member: u32,
}

fn number_of(lane: Lane) -> u32 {
    return lane.subgroup * lane.size + lane.member;
}

// The members to the west and east. A row's two ends meet.
fn beside(lane: Lane) -> vec2<u32> {
    return lane.member / ACROSS * ACROSS + (lane.member + vec2(ACROSS - 1u, 1u)) % ACROSS;
}
