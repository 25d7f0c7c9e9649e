// Advances many small tori by one generation, each under its own rule. A workgroup has a whole torus, so a barrier can
// stand between evolve and shift, and a step is one dispatch.
//
// Column c is the two-bit field c % 16 of word c / 16. A torus is a plane of its live cells, and
// then a plane for each binary digit of how long its dying cells have been dying.

#import host/constants

const STATE = 0x55555555u;
const LANES = 64u;
// A lane walks down this many rows of a torus.
const STRIP = 16u;

struct Wall {
    side: u32,
    words_across: u32,
    planes: u32,
}

// Mirrors `RuleParams` in `src/atlas/wall.rs`. Births and survivals have a bit for each number of neighbours.
struct RuleParams {
    births: u32,
    survivals: u32,
    // The age at which a dying cell is gone in the next generation; 0 if cells die at once.
    last_age: u32,
    // This flag is 1 if the neighbours' arrangement matters. `table`, a bit for each 3 × 3 block, then decides.
    has_letters: u32,
    table: array<u32, 16>,
}

@group(0) @binding(0) var<storage, read> wall: Wall;
@group(0) @binding(1) var<storage, read> rules: array<RuleParams>;
@group(0) @binding(2) var<storage, read_write> cells: array<atomic<u32>>;

// A row holds sixteen cells, and how many live neighbours each has to its left and right.
struct Row {
    alive: u32,
    beside: u32,
    // Each field has its cell's western neighbour in bit 0, and its eastern neighbour in bit 1.
    sides: u32,
}

fn load_row(start: u32, column: u32) -> Row {
    let end: u32 = min(16u * column + 16u, wall.side);
    let west: u32 = (16u * column + wall.side - 1u) % wall.side;
    let east: u32 = end % wall.side;
    let alive: u32 = atomicLoad(&cells[start + column]) & STATE;
    let from_west: u32 = (atomicLoad(&cells[start + west / 16u]) >> (2u * (west % 16u))) & 1u;
    let from_east: u32 = (atomicLoad(&cells[start + east / 16u]) & 1u) << (2u * ((end - 1u) % 16u));
    let to_west: u32 = (alive << 2u) | from_west;
    let to_east: u32 = (alive >> 2u) | from_east;
    return Row(alive, to_west + to_east, to_west | (to_east << 1u));
}

// Returns a cell and its two neighbours in the row as three bits. The cell's field starts at `bit`.
fn three_of(row: Row, bit: u32) -> u32 {
    return ((row.sides >> bit) & 1u) | (((row.alive >> bit) & 1u) << 1u) | (((row.sides >> bit) & 2u) << 1u);
}

// Returns the cells of the row `here` that the torus's table lets live.
fn by_table(torus: u32, above: Row, here: Row, below: Row) -> u32 {
    var lives: u32 = 0u;
    for (var bit: u32 = 0u; bit < 32u; bit += 2u) {
        let block: u32 = (three_of(above, bit) << 6u) | (three_of(here, bit) << 3u) | three_of(below, bit);
        lives |= ((rules[torus].table[block / 32u] >> (block % 32u)) & 1u) << bit;
    }
    return lives;
}

fn all_if(bits: u32, bit: u32) -> u32 {
    return 0u - ((bits >> bit) & 1u);
}

fn pick(by: u32, clear: u32, is_set: u32) -> u32 {
    return (clear & ~by) | (is_set & by);
}

// Returns the cells whose number of neighbours, given by its binary `digits`, has a bit set in `counts`.
fn among(counts: u32, digits: vec4<u32>) -> u32 {
    let even = vec4(all_if(counts, 0u), all_if(counts, 2u), all_if(counts, 4u), all_if(counts, 6u));
    let odd = vec4(all_if(counts, 1u), all_if(counts, 3u), all_if(counts, 5u), all_if(counts, 7u));
    let pairs: vec4<u32> = (even & vec4(~digits.x)) | (odd & vec4(digits.x));
    let below_eight: u32 = pick(digits.z, pick(digits.y, pairs.x, pairs.y), pick(digits.y, pairs.z, pairs.w));
    return pick(digits.w, below_eight, all_if(counts, 8u));
}

// Adds three words that have a count from 0 to 3 in each field, and returns the binary digits of the sums.
fn digits_of_sum(a: u32, b: u32, c: u32) -> vec4<u32> {
    let ones: u32 = (a & STATE) + (b & STATE) + (c & STATE);
    let twos: u32 = ((a >> 1u) & STATE) + ((b >> 1u) & STATE) + ((c >> 1u) & STATE);
    let carry: u32 = (ones >> 1u) & twos;
    return vec4(ones, (ones >> 1u) ^ twos, (twos >> 1u) ^ carry, (twos >> 1u) & carry);
}

// Ages the dying cells of a word, adds the `stricken` cells to them, and returns the cells that were already dying.
fn decay(word: u32, last_age: u32, stricken: u32) -> u32 {
    let plane_words: u32 = wall.side * wall.words_across;
    var dying: u32 = 0u;
    var staying: u32 = 0u;
    for (var plane: u32 = 1u; plane < wall.planes; plane++) {
        let digit: u32 = atomicLoad(&cells[word + plane * plane_words]);
        dying |= digit;
        staying |= digit ^ all_if(last_age, plane - 1u);
    }
    var carry: u32 = dying | stricken;
    for (var plane: u32 = 1u; plane < wall.planes; plane++) {
        let digit: u32 = atomicLoad(&cells[word + plane * plane_words]);
        atomicStore(&cells[word + plane * plane_words], (digit ^ carry) & staying);
        carry &= digit;
    }
    return dying;
}

@compute @workgroup_size(LANES)
fn advance(@builtin(workgroup_id) torus: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let births: u32 = rules[torus.x].births;
    let survivals: u32 = rules[torus.x].survivals;
    let last_age: u32 = rules[torus.x].last_age;
    let has_letters: bool = rules[torus.x].has_letters == 1u;
    let across: u32 = wall.words_across;
    let first: u32 = torus.x * wall.planes * wall.side * across;

    // Evolve: read bit 0 of the neighbours, and put the next state in bit 1.
    for (var strip: u32 = lane; strip / across * STRIP < wall.side; strip += LANES) {
        let column: u32 = strip % across;
        let top: u32 = strip / across * STRIP;
        let inside: u32 = STATE >> (2u * (max(16u * column + 16u, wall.side) - wall.side));
        var above: Row = load_row(first + (top + wall.side - 1u) % wall.side * across, column);
        var here: Row = load_row(first + top * across, column);
        for (var y: u32 = top; y < min(top + STRIP, wall.side); y++) {
            let below: Row = load_row(first + select(y + 1u, 0u, y + 1u == wall.side) * across, column);
            let digits: vec4<u32> = digits_of_sum(above.beside + above.alive, here.beside, below.beside + below.alive);
            var lives: u32 = pick(here.alive, among(births, digits), among(survivals, digits));
            // A software driver would pay for the table even where no torus uses it.
            if ANY_LETTERS == 1 && has_letters {
                lives = by_table(torus.x, above, here, below);
            }
            let survivors: u32 = here.alive & lives;
            let word: u32 = first + y * across + column;
            let dying: u32 = decay(word, last_age, here.alive & ~survivors);
            let born: u32 = lives & inside & ~(here.alive | dying);
            atomicStore(&cells[word], here.alive | ((survivors | born) << 1u));
            above = here;
            here = below;
        }
    }
    storageBarrier();

    // Shift: the next state becomes the state.
    for (var word: u32 = first + lane; word < first + wall.side * across; word += LANES) {
        atomicStore(&cells[word], (atomicLoad(&cells[word]) >> 1u) & STATE);
    }
}
