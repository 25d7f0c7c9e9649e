// What every compute kernel is told, and the tiles in which it works. Positions are (block, row),
// counted from the board's top-left; the ghost border lies at block -1, block `blocks`, and
// GHOST_ROWS rows above and below.

// Mirrors `Job` in `src/engine/job.rs`, which documents the fields.
struct Job {
    width: i32,
    height: i32,
    blocks: i32,
    tile_blocks: i32,
    tile_rows: i32,
    tiles_across: i32,
    tiles_down: i32,
    edges: u32,
    shift_x: i32,
    shift_y: i32,
    origin: i32,
    band_top: i32,
    band_bottom: i32,
    band_counters: i32,
    band_list: i32,
    first: i32,
    end: i32,
    generations: i32,
    odd: u32,
    side: i32,
    restart: u32,
    stamp: u32,
    level: u32,
    counts_changes: u32,
    soup_x: i32,
    soup_y: i32,
    soup_key_0: u32,
    soup_key_1: u32,
    soup_threshold: u32,
}

struct Tile {
    // What the last leap did here (at `job.side`), and what this one does (at the other index).
    // Bits 0 to 8 say which of the 3 × 3 tiles around may feel a change, read row by row.
    activity: array<atomic<u32>, 2>,
    // The board's stamp when the tile last changed.
    stamp: atomic<u32>,
}

const CHANGED = 1u << 4u;
const OCCUPIED = 1u << 9u;

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> tiles: array<Tile>;
// For each band, two counters and a list of the tiles that are awake.
@group(0) @binding(2) var<storage, read_write> awake: array<atomic<i32>>;

// Where a block is in the bound band. Positions past the ghost border give its last block.
fn block_index(x: i32, y: i32) -> i32 {
    return job.origin + min(y, job.height + GHOST_ROWS - 1) * (job.blocks + 2) + min(x, job.blocks);
}

// The cells of a block that are within the board's width.
fn board_columns(x: i32) -> Cells {
    return first_cells(select(job.width - 64 * x, 0, x < 0));
}

fn tile_at(x: i32, y: i32) -> i32 {
    return y / job.tile_rows * job.tiles_across + x / job.tile_blocks;
}

// Blocks from `left` and rows from `top`, up to but not including `right` and `bottom`.
struct Region {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

// Whether a place in the band's list of awake tiles is past this job's part of it.
fn is_past_end(place: i32) -> bool {
    return place >= min(job.end, atomicLoad(&awake[job.band_counters + job.side]));
}

// The tile at a place in that list, or -1 past its end.
fn awake_tile(place: i32) -> i32 {
    if is_past_end(place) {
        return -1;
    }
    return atomicLoad(&awake[job.band_list + place]);
}

// A tile's part of the board; that of tile -1 has no rows.
fn region_of(tile: i32) -> Region {
    let left: i32 = max(tile, 0) % job.tiles_across * job.tile_blocks;
    let top: i32 = max(max(tile, 0) / job.tiles_across * job.tile_rows, job.band_top);
    let bottom: i32 = select(min(top + job.tile_rows, job.height), top, tile < 0);
    return Region(left, top, min(left + job.tile_blocks, job.blocks), bottom);
}

// One invocation's part of an awake tile: block `x` of the rows from `top` up to `bottom`.
struct Share {
    number: i32,
    tile: Region,
    x: i32,
    top: i32,
    bottom: i32,
}

// A gang of workgroups shares as many tiles. Each takes the same rows of them all, so that where the
// tiles lie side by side, its lanes touch one run of memory.
fn gang_size() -> i32 {
    return LANES / job.tile_blocks;
}

// Where in the list the tiles of a workgroup's gang start.
fn gang_start(group: i32) -> i32 {
    let gang: i32 = gang_size();
    return job.first + group / gang * gang;
}

fn share_of(group: i32, lane: i32) -> Share {
    let gang: i32 = gang_size();
    let number: i32 = awake_tile(gang_start(group) + lane / job.tile_blocks);
    let tile: Region = region_of(number);
    let rows: i32 = (job.tile_rows + gang - 1) / gang;
    let x: i32 = tile.left + lane % job.tile_blocks;
    let top: i32 = min(tile.top + group % gang * rows, tile.bottom);
    return Share(number, tile, x, top, select(top, min(top + rows, tile.bottom), x < tile.right));
}
