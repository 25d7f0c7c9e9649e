// Lists the rows of pages that this leap must evolve. A cell that the last leap left unchanged, along
// with everything within reach of it, would come out of an equal leap unchanged again, so it sleeps.
// After a different leap or rule (`leap.restart`) only pages with nothing alive nearby may sleep.

#import shared/pages
#import shared/leap

@compute @workgroup_size(LANES)
fn wake(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot: i32 = span.first + i32(id.x);
    if slot >= span.end {
        return;
    }
    if slot == 0 {
        atomicStore(&awake.counts[1 - leap.side], 0);
    }

    var bands: u32 = select(0u, ALL_ACTIVITY, TILES_SLEEP == 0);
    for (var direction: i32 = 0; direction < 9; direction++) { // unrolled
        // Read the activity of the neighbour from which this page lies in `direction`.
        let activity: u32 = atomicLoad(&activities[pages[slot].around[8 - direction]].activity[leap.side]);
        let nearest = vec3(bands_of(span.rows - 1, span.rows), activity, bands_of(0, 1));
        if (activity & ((1u << u32(direction)) | select(0u, OCCUPIED, leap.restart != 0u))) != 0u {
            bands |= select(nearest[direction / 3], ALL_ACTIVITY, leap.restart != 0u);
        }
    }
    bands >>= FIRST_BAND;

    // OCCUPIED is carried over, because only a leap over all of a page can find that it is empty.
    let is_real: bool = pages[slot].is_real != 0u;
    let carried: u32 = select(0u, OCCUPIED, is_real && leap.restart == 0u);
    atomicStore(&activities[slot].activity[1 - leap.side], atomicLoad(&activities[slot].activity[leap.side]) & carried);

    let top: i32 = max(i32(firstTrailingBit(bands)) * band_rows() - leap.generations * RANGE, 0);
    let bottom: i32 = min(i32(firstLeadingBit(bands) + 1u) * band_rows() + leap.generations * RANGE, tile_of(slot).rows);
    if is_real && bands != 0u && top < bottom {
        awake.rows[atomicAdd(&awake.counts[leap.side], 1)] = AwakeRows(slot, top, bottom);
    }
}
