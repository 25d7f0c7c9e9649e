// Lists the tiles that this leap must evolve. A tile that the last leap left unchanged, along with
// everything within reach of it, would come out of an equal leap unchanged again, so it sleeps.
// After a different leap or rule (`job.restart`) only tiles with nothing alive nearby may sleep.

@compute @workgroup_size(LANES)
fn wake(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    if item >= job.end {
        return;
    }
    if item == 0 {
        atomicStore(&awake[job.band_counters + 1 - job.side], 0);
    }
    let tile: i32 = tile_at(0, job.band_top) + item;
    let place: vec2<i32> = vec2(tile % job.tiles_across, tile / job.tiles_across);

    var stirred: bool = TILES_SLEEP == 0;
    for (var direction: i32 = 0; direction < 9; direction++) { // unrolled
        // The neighbour that has this tile in that direction.
        let other: vec2<i32> = place - vec2(direction % 3 - 1, direction / 3 - 1);
        if all(other >= vec2(0)) && all(other < vec2(job.tiles_across, job.tiles_down)) {
            let activity: u32 = atomicLoad(&tiles[other.y * job.tiles_across + other.x].activity[job.side]);
            stirred |= (activity & ((1u << u32(direction)) | select(0u, OCCUPIED, job.restart != 0u))) != 0u;
        }
    }

    let carried: u32 = select(atomicLoad(&tiles[tile].activity[job.side]), 0u, stirred);
    atomicStore(&tiles[tile].activity[1 - job.side], carried);
    if stirred {
        atomicStore(&awake[job.band_list + atomicAdd(&awake[job.band_counters + job.side], 1)], tile);
    }
}
