// Fills parts of pages with random cells, one block an invocation. It must agree with `src/life/soup.rs`.

#import shared/layout
#import shared/pages
#import host/density

struct SoupArea {
    slot: i32,
    x: u32,
    y: u32,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

struct SoupParameters {
    key_0: u32,
    key_1: u32,
    threshold: u32,
    highest: u32,
    maps: u32,
    middle_x: u32,
    middle_y: u32,
}

@group(0) @binding(1) var<uniform> parameters: SoupParameters;
@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;
@group(2) @binding(0) var<storage, read_write> areas: array<SoupArea>;

fn scramble(input: vec2<u32>) -> vec2<u32> {
    var value: vec2<u32> = (input ^ (input >> vec2(16u))) * 0x85ebca6bu;
    value = (value ^ (value >> vec2(13u))) * 0xc2b2ae35u;
    return value ^ (value >> vec2(16u));
}

// Maps a cell and all its images under the soup's symmetry to one point, as `Symmetry::fold` does on the host.
fn folded(cell: vec2<u32>) -> vec2<u32> {
    let halves: vec2<i32> = vec2<i32>(2u * cell - vec2(parameters.middle_x, parameters.middle_y));
    var least: vec2<i32> = halves;
    for (var map: i32 = 0; map < 8; map++) { // unrolled
        let flipped: vec2<i32> = select(halves, -halves, vec2((map & 1) != 0, (map & 2) != 0));
        let image: vec2<i32> = select(flipped, flipped.yx, (map & 4) != 0);
        let is_less: bool = image.y < least.y || (image.y == least.y && image.x < least.x);
        least = select(least, image, is_less && ((parameters.maps >> u32(map)) & 1u) == 1u);
    }
    return vec2<u32>(least);
}

fn threshold_of(cell: vec2<u32>) -> u32 {
    if IS_SYMMETRIC == 1 {
        return threshold_at(folded(cell) + vec2(parameters.middle_x, parameters.middle_y), parameters.threshold);
    }
    return threshold_at(2u * cell, parameters.threshold);
}

fn folded_hash(unfolded: vec2<u32>) -> u32 {
    let cell: vec2<u32> = folded(unfolded);
    let row: vec2<u32> = scramble(scramble(cell.yy) + vec2(parameters.key_0, parameters.key_1));
    return scramble(scramble(cell.xx + row.x) ^ row.yy).x;
}

@compute @workgroup_size(LANES)
fn soup(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let area: SoupArea = areas[item / BLOCKS / span.rows];
    let x: i32 = item % BLOCKS;
    let y: i32 = item / BLOCKS % span.rows;
    if y < area.top || y >= area.bottom {
        return;
    }
    let row: vec2<u32> = scramble(scramble(vec2(area.y + u32(y))) + vec2(parameters.key_0, parameters.key_1));
    let first_pair: vec2<u32> = area.x + u32(64 * x) + row.x + vec2(0u, 1u);

    prepare_density();
    var cells: array<Cells, PLANES>;
    for (var bit: u32 = 0u; bit < 32u && parameters.threshold > 0u; bit++) {
        var hash: vec2<u32> = scramble(scramble(first_pair + 2u * bit) ^ row.yy);
        let even: vec2<u32> = vec2(area.x + u32(64 * x) + 2u * bit, area.y + u32(y));
        let odd: vec2<u32> = even + vec2(1u, 0u);
        if IS_SYMMETRIC == 1 {
            hash = vec2(folded_hash(even), folded_hash(odd));
        }
        var state: vec2<u32> = vec2<u32>((hash >> vec2(8u)) < vec2(threshold_of(even), threshold_of(odd)));
        if PLANES > 1 {
            state *= 1u + scramble(hash) % parameters.highest;
        }
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
            cells[plane] |= ((state >> vec2(u32(plane))) & vec2(1u)) << vec2(bit);
        }
    }
    let mask: Cells = first_cells(area.right - 64 * x) & ~first_cells(area.left - 64 * x);
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        let block: i32 = in_plane(block_index(area.slot, x, y), plane);
        board[block] = block_of((states(board[block]) & ~mask) | (cells[plane] & mask), vec2(0u));
    }
    if x == 0 && y == area.top {
        disturb(area.slot);
    }
}
