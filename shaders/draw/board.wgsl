// Draws the board: straight from its buffer when close, and from bins of counts when far.
// The host defines PLANES, IS_TILED, and MODE with a constant for each colour mode.
// Each segment in view is drawn in turn.
//
// Nothing here branches on `view` alone: lavapipe 22.3 would copy the shader for each draw, and leak it.

#import shared/layout
#import draw/cover
#import draw/tones
#import host/constants

// Mirrors `View` in `src/view/uniform.rs`, which documents the fields.
struct View {
    background: vec4<f32>,
    outside: vec4<f32>,
    lines: vec4<f32>,
    faint: vec4<f32>,
    live: vec4<f32>,
    hot: vec4<f32>,
    dying: vec4<f32>,
    palette: array<vec4<u32>, 64>,
    history_map: vec4<f32>,
    edges: vec4<f32>,
    live_grid: vec4<f32>,
    changing_grid: vec4<f32>,
    corner: vec2<i32>,
    corner_fraction: vec2<f32>,
    step: vec2<f32>,
    page: vec2<i32>,
    live_bins: vec2<i32>,
    changing_bins: vec2<i32>,
    history_decay: vec2<f32>,
    shear: f32,
    pages_across: i32,
    history_trust: vec4<f32>,
    tile_shift: vec2<f32>,
    least_alpha: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> board: array<vec4<u32>>;
// The directory says which slot holds each page in view. See `Directory` in `src/engines/gpu/pool/directory.rs`.
@group(0) @binding(2) var<storage, read> directory: array<u32>;
// From afar this buffer counts the live cells of each bin. Close up it holds the icons of `src/view/icons.rs`.
@group(0) @binding(3) var<storage, read> live_counts: array<u32>;
// This buffer counts the changing cells of each bin. If its grid's unit is 0, the lowest byte is the bin's main state.
@group(0) @binding(4) var<storage, read> changing_counts: array<u32>;
// For trails, this texture keeps the shade, heat and afterglow of each pixel of the last frame.
@group(0) @binding(5) var history: texture_2d<f32>;

struct Pixel {
    @location(0) colour: vec4<f32>,
    // See `FIELD_FORMAT` in `src/view/finish.rs`.
    @location(1) field: vec4<f32>,
    @location(2) history: vec4<f32>,
}

// A place is a whole cell and a fraction of one, for the views that are close enough to read cells.
struct Place {
    cell: vec2<i32>,
    within: vec2<f32>,
}

// These shares of a pixel's cells are alive now, about to die, and about to be born.
struct Shares {
    alive: f32,
    dying: f32,
    born: f32,
    // The mean colour of the live cells, under a rule with more than two states.
    colour: vec3<f32>,
    // The live cells as they were counted, and how much of the pixel counts as having any.
    count: f32,
    presence: f32,
}

// One block of 64 cells, as its words in every plane.
alias Blocks = array<vec4<u32>, PLANES>;

fn offset_of(pixel: vec2<f32>) -> vec2<f32> {
    return view.corner_fraction + pixel * view.step + vec2(pixel.y * view.step.y * view.shear, 0.0);
}

fn place_of(pixel: vec2<f32>) -> Place {
    return Place(view.corner + vec2<i32>(floor(offset_of(pixel))), fract(offset_of(pixel)));
}

fn is_on_board(spot: vec2<f32>) -> bool {
    return all(spot >= view.edges.xy) && all(spot < view.edges.zw);
}

// Returns what must be taken from a spot on a copy of a tiled board to bring it to the board itself.
fn tile_offset(spot: vec2<f32>) -> vec2<f32> {
    let size: vec2<f32> = view.edges.zw - view.edges.xy;
    return f32(IS_TILED) * size * floor((spot + 0.5 - view.edges.xy) / size);
}

fn page_of(cell: vec2<i32>) -> vec2<i32> {
    return vec2<i32>((vec2<f32>(cell) + 0.5) / vec2<f32>(view.page));
}

fn entry_of(page: vec2<i32>) -> u32 {
    return directory[page.y * view.pages_across + page.x];
}

// Loads the block that holds a cell from every plane, and clears any ghost cells beyond the board's edge.
fn load_blocks(entry: u32, page: vec2<i32>, cell: vec2<i32>) -> Blocks {
    let within: vec2<i32> = cell - page * view.page;
    let inside: Cells = first_cells(select(0, i32(view.edges.z) - (cell.x & ~63), f32(cell.y) < view.edges.w));
    var blocks: Blocks;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        let row: i32 = (i32(entry / 2u) * PLANES + plane) * view.page.y + within.y;
        blocks[plane] = board[row * (view.page.x >> 6u) + (within.x >> 6u)] & block_of(inside, inside);
    }
    return blocks;
}

// Merges the planes into one two-state block: any state but 0 is alive, and any change is a birth or a death.
fn merged(blocks: Blocks) -> vec4<u32> {
    var alive: vec4<u32> = blocks[0];
    var changes: vec4<u32> = blocks[0] ^ (blocks[0] >> vec4(1u));
    for (var plane: i32 = 0; plane < PLANES - 1; plane++) { // unrolled
        alive |= blocks[plane + 1];
        changes |= blocks[plane + 1] ^ (blocks[plane + 1] >> vec4(1u));
    }
    return select((alive & vec4(STATE)) | (((alive ^ changes) & vec4(STATE)) << vec4(1u)), blocks[0], PLANES == 1);
}

fn field_of(block: vec4<u32>, column: i32) -> u32 {
    return block[column & 3] >> u32(2 * ((column & 63) >> 2u));
}

fn colour_of(state: u32) -> vec3<f32> {
    return unpack4x8unorm(view.palette[state / 4u][state % 4u]).rgb;
}

fn state_at(blocks: Blocks, column: i32) -> u32 {
    var state: u32 = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        state |= (field_of(blocks[plane], column) & 1u) << u32(plane);
    }
    return state;
}

fn colour_at(blocks: Blocks, column: i32) -> vec3<f32> {
    return colour_of(state_at(blocks, column));
}

// Returns the colour of a state's icon at a point from 0 to 1 across and down. The first pixels are left to the grid.
fn icon_colour(state: u32, own: vec3<f32>, point: vec2<f32>) -> vec3<f32> {
    let side: u32 = live_counts[0];
    let within: vec2<f32> = clamp((point - view.step) / (1.0 - view.step), vec2(0.0), vec2(0.999));
    let pixel = vec2<u32>(within * f32(side));
    let icon: vec4<f32> = unpack4x8unorm(live_counts[1u + ((max(state, 1u) - 1u) * side + pixel.y) * side + pixel.x]);
    return select(mix(mix(view.background.rgb, own, icon.r), icon.rgb, icon.a), own, state == 0u);
}

// Turns a share of cells into a shade, for the colours that look ahead. A lone cell is brightened so that it shows.
fn shade_of(share: f32) -> f32 {
    let presence: f32 = min(share * view.step.x * view.step.y, 1.0);
    let lifted: f32 = max(view.history_trust.w * presence, min(0.12 * presence + 1.5 * sqrt(share), 1.0));
    return mix(share, lifted, smoothstep(0.25, 1.5, view.step.x));
}

fn ramp(shade: f32, full: vec3<f32>) -> vec3<f32> {
    return tone_colour(shade, view.background.rgb, view.faint.rgb, full);
}

// Colours a pixel from the shares of its cells. Its trail continues the history of the pixel at `anchor`.
fn paint(shares: Shares, spot: vec2<f32>, anchor: vec2<f32>) -> Pixel {
    let shade: f32 = select(shade_of(shares.alive), tone_of(shares.alive, shares.presence, view.step.x), MODE <= TRAILS);
    var colour: vec3<f32> = ramp(shade, view.live.rgb);
    var remembered: vec3<f32> = vec3(0.0);
    if MODE == PLAIN && PLANES > 1 {
        // From afar a dark state is lightened, or a thin wire of it would be lost.
        let contrast: vec3<f32> = abs(shares.colour - view.background.rgb);
        let thinness: f32 = 1.0 - smoothstep(0.5, 0.9, shares.alive);
        let most_gain: f32 = 1.0 + 1.5 * thinness * smoothstep(1.0, 4.0, view.step.x);
        let gain: f32 = clamp(0.8 / max(max(contrast.r, contrast.g), max(contrast.b, 0.01)), 1.0, most_gain);
        colour = mix(view.background.rgb, shares.colour, shade * gain);
        // A pure blue is dark to the eye even at full strength, so a hairline of it gains some white.
        const LUMA = vec3(0.25, 0.65, 0.1);
        let lack: f32 = max(0.5 * shade - abs(dot(colour - view.background.rgb, LUMA)), 0.0);
        colour += thinness * smoothstep(4.0, 16.0, view.step.x) * lack * sign(0.5 - dot(view.background.rgb, LUMA));
    } else if MODE == TRAILS {
        let before: vec2<i32> = vec2<i32>(floor(anchor * view.history_map.xy + view.history_map.zw));
        var old: vec3<f32> = vec3(shade, 0.0, 0.0);
        if all(before >= vec2(0)) && all(before < vec2<i32>(textureDimensions(history))) {
            old = textureLoad(history, before, 0).rgb;
        }
        // The shade is rounded as the texture will round it, so that an unchanged shade compares as equal.
        let kept: f32 = round(shade * 2048.0) / 2048.0;
        // After a zoom or a slight pan the old shade is of other cells, and only heat and afterglow carry over.
        old = select(vec3(kept, old.g, old.b * f32(old.b > old.r)), old, view.history_trust.x == 1.0);
        let aged: f32 = f32(view.history_decay.x < 1.0);
        // Subtracting a little as well lets the heat and afterglow decay all the way to nothing.
        let decayed: vec2<f32> = max(old.gb * view.history_decay - aged * 0.004, vec2(0.0));
        // Close up, a birth is hot. From afar, a pixel is hot if its count has changed by about its square root.
        let distance: f32 = smoothstep(1.5, 5.0, view.step.x);
        let birth: f32 = clamp((kept - old.r - 0.01) / max(kept, 0.3), 0.0, 1.0);
        let unrest: f32 = smoothstep(0.35, 1.6, abs(kept - old.r) * min(view.step.x, 64.0) * view.history_trust.y);
        let heat: f32 = max(decayed.x, aged * mix(birth, unrest, distance));
        remembered = round(vec3(kept, heat, max(decayed.y, kept)) * 2048.0) / 2048.0;
        let glowing: vec3<f32> = mix(mix(view.faint.rgb, view.live.rgb, 0.75), view.hot.rgb, remembered.y);
        let ash: f32 = view.history_trust.z * distance * (1.0 - smoothstep(0.45, 0.85, shade));
        colour = ramp(max(shade * (1.0 - 0.6 * ash), 0.26 * remembered.z), glowing);
        colour = mix(colour, view.background.rgb + dot(colour - view.background.rgb, vec3(0.3, 0.5, 0.1)), 0.7 * ash);
        let ember: vec3<f32> = mix(view.dying.rgb, view.hot.rgb, smoothstep(0.55, 1.0, remembered.y) * smoothstep(0.3, 0.7, shade));
        colour = mix(colour, ember, distance * remembered.y * remembered.y * smoothstep(0.25, 0.6, shade));
    } else if MODE == NEXT {
        let all_cells: f32 = shares.alive + shares.born;
        let blend: vec3<f32> = view.live.rgb * max(shares.alive - shares.dying, 0.0) + view.dying.rgb * shares.dying
            + view.hot.rgb * shares.born;
        colour = mix(view.background.rgb, blend / max(all_cells, 1e-12), shade_of(all_cells));
    } else if MODE == ACTIVITY {
        let changing: f32 = shade_of(shares.dying);
        colour = mix(mix(view.background.rgb, view.faint.rgb, 0.8 * shade), view.hot.rgb, changing);
        colour = mix(colour, view.dying.rgb, 0.45 * shade_of(shares.born) * (1.0 - changing));
    }
    let own: vec2<f32> = offset_of(anchor) + vec2<f32>(view.corner);
    let is_beyond: bool = IS_TILED == 0 && !is_on_board(spot) && shade == 0.0;
    let is_copy: bool = IS_TILED == 1 && !is_on_board(own + view.tile_shift);
    let alpha: f32 = select(select(ON_BOARD, ON_COPY, is_copy), BEYOND, is_beyond);
    return Pixel(
        vec4(select(colour, view.outside.rgb, is_beyond), max(alpha, view.least_alpha)),
        vec4(shares.count, shares.presence, 0.0, 0.0),
        vec4(remembered, 1.0),
    );
}

// Returns the cell that is drawn at a place, and the place's offset from that cell's centre.
fn nearest_cell(place: Place, hexagonal: bool) -> Place {
    let from_centre: vec2<f32> = place.within - 0.5;
    var best: vec2<f32> = vec2(0.0);
    if hexagonal {
        // On a hexagonal grid the acute corners of a sheared cell belong to its neighbours.
        let reach: vec2<f32> = vec2(2.0 * from_centre.x - from_centre.y, 2.0 * from_centre.y - from_centre.x);
        let furthest: vec2<bool> = vec2(abs(reach.x) >= abs(reach.y), abs(reach.x) < abs(reach.y));
        best = select(vec2(0.0), sign(reach), furthest & (abs(reach) > vec2(1.0)));
    }
    return Place(place.cell + vec2<i32>(best), from_centre - best);
}

// Draws a view with several pixels a cell, as crisp cells with lines between them when there is room.
fn close(pixel: vec4<f32>, hexagonal: bool, has_icons: bool) -> Pixel {
    // The middle of a pixel often lies on the very side of a square, where rounding would double a line.
    let nudge: f32 = select(1.0 / 256.0, 0.0, hexagonal);
    let nearest: Place = nearest_cell(place_of(pixel.xy + nudge), hexagonal);
    let cell: vec2<i32> = nearest.cell - vec2<i32>(tile_offset(vec2<f32>(nearest.cell)));
    let offset: vec2<f32> = nearest.within;
    let entry: u32 = entry_of(page_of(cell));
    if entry % 2u == 1u {
        discard;
    }
    let blocks: Blocks = load_blocks(entry, page_of(cell), cell);
    let field: u32 = field_of(merged(blocks), cell.x);
    let alive = f32(field & 1u);
    let count: f32 = alive * view.step.x * view.step.y;
    let shares = Shares(alive, f32((field & 3u) == 1u), f32((field & 3u) == 2u), colour_at(blocks, cell.x), count, alive);
    let pixels_from_centre: vec2<f32> = vec2(offset.x - offset.y * view.shear, offset.y) / view.step;
    var result: Pixel = paint(shares, vec2<f32>(cell), pixel.xy - pixels_from_centre);
    if has_icons {
        var sum = vec3(0.0);
        for (var corner: i32 = 0; corner < 4; corner++) { // unrolled
            let point: vec2<f32> = offset + 0.5 + (vec2<f32>(vec2(corner % 2, corner / 2)) - 0.5) * 0.5 * view.step;
            sum += icon_colour(state_at(blocks, cell.x), result.colour.rgb, point);
        }
        result.colour = vec4(sum / 4.0, result.colour.a);
    }
    // A cell about to be born is a dot, which tells it from a live one without colour.
    if MODE == NEXT && shares.born * view.lines.a > 0.0 {
        let outside_dot: f32 = clamp(length(pixels_from_centre) - 0.26 / view.step.x + 0.5, 0.0, 1.0);
        result.colour = mix(result.colour, view.background, outside_dot);
    }

    var line: f32 = f32(any(offset + 0.5 < view.step));
    if hexagonal {
        let reach: f32 = max(abs(offset.x + offset.y), max(abs(2.0 * offset.x - offset.y), abs(2.0 * offset.y - offset.x)));
        line = clamp(1.3 - 0.5 * (1.0 - reach) / view.step.x, 0.0, 1.0);
    }
    line *= view.lines.a * f32(is_on_board(vec2<f32>(cell)));
    result.colour = vec4(mix(result.colour.rgb, view.lines.rgb, line), result.colour.a);
    return result;
}

@fragment
fn squares(@builtin(position) pixel: vec4<f32>) -> Pixel {
    return close(pixel, false, false);
}

@fragment
fn icons(@builtin(position) pixel: vec4<f32>) -> Pixel {
    return close(pixel, false, true);
}

@fragment
fn hexagons(@builtin(position) pixel: vec4<f32>) -> Pixel {
    return close(pixel, true, false);
}

// Returns a window: the 32 cells from an even column on, with the even columns in the low half of the word.
fn window_of(near: Cells, far: Cells, skipped: u32) -> u32 {
    let cells: Cells = (near >> vec2(skipped)) | ((far << vec2(1u)) << vec2(31u - skipped));
    return (cells.x & 0xffffu) | (cells.y << 16u);
}

fn window_mask(count: i32) -> u32 {
    return window_of(first_cells(count), vec2(0u), 0u);
}

// Counts the cells of a 32-cell window that lie under a pixel. The two that its sides cut count in part.
fn weigh(cells: u32, masks: vec3<u32>, cut: vec2<f32>) -> f32 {
    return f32(countOneBits(cells & masks.x)) + dot(vec2<f32>((vec2(cells) & masks.yz) != vec2(0u)), cut);
}

// Returns the colour of the cell at one bit of a 32-cell window, weighted by how much of it the pixel covers.
fn sample(near: Blocks, far: Blocks, column: i32, bit: u32, masks: vec3<u32>, cut: vec2<f32>) -> vec4<f32> {
    let x: i32 = column + i32(2u * (bit & 15u) + ((bit >> 4u) & 1u));
    var blocks: Blocks;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        blocks[plane] = select(near[plane], far[plane], x >= 64);
    }
    return vec4(colour_at(blocks, x), 1.0) * (weigh(1u << (bit & 31u), masks, cut) + 1e-6);
}

// Draws a view with up to eight cells across a pixel. Each cell counts by how much of it the pixel covers.
@fragment
fn middle(@builtin(position) pixel: vec4<f32>) -> Pixel {
    var start: Place = place_of(pixel.xy - 0.5);
    if IS_TILED == 1 {
        // A pixel that would straddle the seam takes the last cells before it.
        start.cell -= vec2<i32>(tile_offset(vec2<f32>(start.cell)));
        let straddles: vec2<bool> = vec2<f32>(start.cell) + start.within + view.step > view.edges.zw;
        start.cell = select(start.cell, vec2<i32>(max(view.edges.zw - ceil(view.step), view.edges.xy)), straddles);
        start.within = select(start.within, vec2(0.0), straddles);
    }
    let end: vec2<f32> = start.within + view.step;
    // Of the pages under the pixel's corners, the first that is there says which segment draws it.
    let page: vec2<i32> = page_of(start.cell);
    let last_page: vec2<i32> = page_of(start.cell + vec2<i32>(end));
    let upper: vec2<u32> = vec2(entry_of(page), entry_of(vec2(last_page.x, page.y)));
    let lower: vec2<u32> = vec2(entry_of(vec2(page.x, last_page.y)), entry_of(last_page));
    let owners: vec2<u32> = select(upper, lower, all(upper == vec2(0u)));
    if select(owners.x, owners.y, owners.x == 0u) % 2u == 1u {
        discard;
    }
    let first: i32 = start.cell.x & 1;
    let last: i32 = first + i32(end.x);
    let masks: vec3<u32> = vec3(
        window_mask(last) & ~window_mask(first),
        window_mask(first + 1) & ~window_mask(first),
        window_mask(last + 1) & ~window_mask(last),
    );
    let cut: vec2<f32> = vec2(-start.within.x, fract(end.x));
    let column: i32 = start.cell.x & 62;

    var sums: vec3<f32> = vec3(0.0);
    var colour: vec3<f32> = vec3(0.0);
    for (var row: i32 = 0; f32(row) < end.y; row++) {
        let cell: vec2<i32> = start.cell + vec2(0, row);
        let is_lower: bool = cell.y >= (page.y + 1) * view.page.y;
        let entries: vec2<u32> = select(upper, lower, is_lower);
        let near: Blocks = load_blocks(entries.x, vec2(page.x, page.y + i32(is_lower)), cell);
        var far = Blocks();
        if column + last >= 64 {
            far = load_blocks(entries.y, vec2(last_page.x, page.y + i32(is_lower)), vec2((cell.x | 63) + 1, cell.y));
        }
        let now: u32 = window_of(states(merged(near)), states(merged(far)), u32(column >> 1u));
        let next: u32 = window_of(next_states(merged(near)), next_states(merged(far)), u32(column >> 1u));
        let height: f32 = min(f32(row + 1), end.y) - max(f32(row), start.within.y);
        sums += height * vec3(weigh(now, masks, cut), weigh(now & ~next, masks, cut), weigh(next & ~now, masks, cut));
        if PLANES > 1 {
            // Two of a row's live cells stand for all of them.
            let covered: u32 = now & (masks.x | masks.z);
            let samples: vec4<f32> = sample(near, far, column, firstTrailingBit(covered), masks, cut)
                + sample(near, far, column, firstLeadingBit(covered), masks, cut);
            colour += height * weigh(now, masks, cut) * samples.rgb / max(samples.a, 1e-6);
        }
    }
    colour /= max(sums.x, 1e-6);
    let cells: f32 = view.step.x * view.step.y;
    let count: f32 = max(sums.x, 0.0);
    sums = max(sums, vec3(0.0)) / cells;
    let shares = Shares(sums.x, sums.y, sums.z, colour, count, min(count / min(cells, 1.0), 1.0));
    let spot: vec2<f32> = vec2<f32>(start.cell) + start.within;
    return with_glow(paint(shares, spot, pixel.xy), spot);
}

fn count_in(changing: bool, bin: vec2<i32>) -> f32 {
    let bins: vec2<i32> = select(view.live_bins, view.changing_bins, changing);
    let is_inside: bool = all(vec2<u32>(bin) < vec2<u32>(bins));
    let index: i32 = select(0, bin.y * bins.x + bin.x, is_inside);
    if changing {
        return f32(changing_counts[index]) * f32(is_inside);
    }
    return f32(live_counts[index]) * f32(is_inside);
}

// Returns the mean count of the bins under a box that starts at `start` and is at most two bins large, and then the
// number of small objects that they may hold. A bin that is partly under the box counts in part.
fn counts_under(changing: bool, start: vec2<f32>, size: vec2<f32>) -> vec2<f32> {
    let grid: vec4<f32> = select(view.live_grid, view.changing_grid, changing);
    let in_bins: vec2<f32> = clamp((start - grid.xy) / grid.z, vec2(-3.0), vec2(1e6));
    let end: vec2<f32> = fract(in_bins) + size / grid.z;
    var sums = vec2(0.0);
    for (var y: i32 = 0; f32(y) < min(end.y, 3.0); y++) {
        for (var x: i32 = 0; f32(x) < min(end.x, 3.0); x++) {
            let corner = vec2<f32>(vec2(x, y));
            let covered: vec2<f32> = max(min(corner + 1.0, end) - max(corner, fract(in_bins)), vec2(0.0));
            let count: f32 = count_in(changing, vec2<i32>(floor(in_bins)) + vec2(x, y));
            sums += covered.x * covered.y * vec2(count, max(min(count, 1.0), count / 4.5));
        }
    }
    return vec2(sums.x * (grid.z / size.x) * (grid.z / size.y), sums.y);
}

// Returns the mean colour of the main states of the four bins nearest to a spot, each weighted by its live cells.
fn main_colour(spot: vec2<f32>) -> vec3<f32> {
    let in_bins: vec2<f32> = clamp((spot - view.live_grid.xy) / view.live_grid.z - 0.5, vec2(-2.0), vec2(1e6));
    // The two grids have bins of one size, but may start at different corners.
    let shift = vec2<i32>(round((view.live_grid.xy - view.changing_grid.xy) / view.live_grid.z));
    var sum = vec4(0.0);
    for (var corner: i32 = 0; corner < 4; corner++) { // unrolled
        let offset = vec2(corner % 2, corner / 2);
        let bin: vec2<i32> = vec2<i32>(floor(in_bins)) + offset;
        let nearness: vec2<f32> = abs(1.0 - vec2<f32>(offset) - fract(in_bins)) + 0.01;
        let other: vec2<i32> = bin + shift;
        let is_inside: bool = all(vec2<u32>(other) < vec2<u32>(view.changing_bins));
        let state: u32 = changing_counts[select(0, other.y * view.changing_bins.x + other.x, is_inside)] & select(0u, 255u, is_inside);
        sum += vec4(colour_of(state), 1.0) * count_in(false, bin) * nearness.x * nearness.y;
    }
    return sum.rgb / max(sum.a, 1e-12);
}

// From afar one changing cell would be one pixel, so activity glows from bins several pixels wide.
fn with_glow(pixel: Pixel, spot: vec2<f32>) -> Pixel {
    if MODE != ACTIVITY {
        return pixel;
    }
    let side: f32 = view.changing_grid.z;
    let count: f32 = counts_under(true, spot - side / 2.0, vec2(side)).x;
    let share: f32 = count * view.changing_grid.w;
    // A glider changes about eight cells; it gets half the glow, and a fire the rest.
    let strength: f32 = 0.5 * smoothstep(0.0, 3.0, count) + 0.5 * min(sqrt(share * 8.0), 1.0);
    let glow: f32 = strength * smoothstep(1.0, 6.0, view.step.x) * f32(is_on_board(spot));
    let tint: vec3<f32> = mix(view.dying.rgb, view.hot.rgb, smoothstep(0.4, 0.9, strength));
    return Pixel(vec4(mix(pixel.colour.rgb, tint, min(1.5 * glow, 1.0)), 1.0), pixel.field, pixel.history);
}

// Draws a view with more than eight cells across a pixel. A pixel reads up to nine bins, whatever the size of the board.
@fragment
fn far(@builtin(position) pixel: vec4<f32>) -> Pixel {
    var start: vec2<f32> = offset_of(pixel.xy - 0.5);
    if IS_TILED == 1 {
        start = max(min(start - tile_offset(start), view.edges.zw - view.step), view.edges.xy);
    }
    let counts: vec2<f32> = counts_under(false, start, view.step);
    var shares = Shares(counts.x * view.live_grid.w, 0.0, 0.0, vec3(0.0), counts.x, min(counts.y, 1.0));
    if MODE == PLAIN && PLANES > 1 {
        shares.colour = main_colour(start + view.step / 2.0);
    } else if MODE == NEXT {
        // The bins know how many cells change, and not which way.
        shares.dying = min(0.5 * counts_under(true, start, view.step).x * view.changing_grid.w, shares.alive);
        shares.born = shares.dying;
    }
    return with_glow(paint(shares, start, pixel.xy), start);
}
