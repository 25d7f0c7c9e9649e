// Shows the host how lanes really lie. Each counts itself, and names the two that it finds beside it.

@group(0) @binding(0) var<storage, read_write> found: array<atomic<u32>>;

@compute @workgroup_size(PAGE_LANES)
fn probe(lane: Lane) {
    let number: u32 = number_of(lane);
    let west: u32 = subgroupShuffle(number, beside(lane).x);
    let east: u32 = subgroupShuffle(number, beside(lane).y);
    atomicAdd(&found[3u * (number % PAGE_LANES)], 1u + number / PAGE_LANES);
    atomicStore(&found[3u * (number % PAGE_LANES) + 1u], west);
    atomicStore(&found[3u * (number % PAGE_LANES) + 2u], east);
}
