// A workgroup's lanes lie over a page in DOWN rows of ACROSS lanes, and each row is within one subgroup. Lanes are
// numbered by their subgroups, since a driver may deal them out in any order.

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

// Returns the subgroup members to the west and east of a lane. The two ends of a row of lanes meet.
fn beside(lane: Lane) -> vec2<u32> {
    return lane.member / ACROSS * ACROSS + (lane.member + vec2(ACROSS - 1u, 1u)) % ACROSS;
}
