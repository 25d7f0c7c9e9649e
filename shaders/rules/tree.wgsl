// Walks a rule file's decision tree, cell by cell. The tree is a `Tree` of `src/life/rule/file.rs`, and ASKED says
// which cell of the 3 × 3 block each of its QUESTIONS is about.

#import shared/states

@group(2) @binding(0) var<storage, read_write> entries: array<u32>;

const EACH_BYTE = vec2(0x01010101u);

fn signals_of(own: States) -> Signals {
    return own;
}

// Returns the states of the eight cells that lie at `bit` of each byte, as one byte a cell.
fn gathered(planes: States, bit: u32) -> Cells {
    var bytes: Cells = vec2(0u);
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        bytes |= ((planes[plane] >> vec2(bit)) & EACH_BYTE) << vec2(u32(plane));
    }
    return bytes;
}

fn successor(own: States, above: Rows, here: Rows, below: Rows, odd: bool) -> States {
    var answers: array<States, QUESTIONS>;
    var occupied: Cells = vec2(0u);
    for (var question: i32 = 0; question < QUESTIONS; question++) { // unrolled
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
            let row: Row = array(above, here, below)[ASKED[question] / 3][plane];
            answers[question][plane] = array(row.west, row.centre, row.east)[ASKED[question] % 3];
            occupied |= answers[question][plane];
        }
    }

    // Empty space stays empty, so only the bits that have something near them in some byte are walked.
    let halves: u32 = occupied.x | occupied.y | ((occupied.x | occupied.y) >> 16u);
    var next = States();
    for (var bits: u32 = (halves | (halves >> 8u)) & 0xffu; bits != 0u; bits &= bits - 1u) {
        let bit: u32 = firstTrailingBit(bits);
        var nodes = array(vec2<u32>(ROOT), vec2<u32>(ROOT), vec2<u32>(ROOT), vec2<u32>(ROOT));
        for (var question: i32 = 0; question < QUESTIONS; question++) { // unrolled
            let bytes: Cells = gathered(answers[question], bit);
            for (var byte: i32 = 0; byte < 4; byte++) { // unrolled
                let entry: vec2<u32> = nodes[byte] + ((bytes >> vec2(8u * u32(byte))) & vec2(0xffu));
                nodes[byte] = vec2(entries[entry.x], entries[entry.y]);
            }
        }
        let found: Cells = nodes[0] | (nodes[1] << vec2(8u)) | (nodes[2] << vec2(16u)) | (nodes[3] << vec2(24u));
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
            next[plane] |= ((found >> vec2(u32(plane))) & EACH_BYTE) << vec2(bit);
        }
    }
    return next;
}
