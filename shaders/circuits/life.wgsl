// Defines Life's `combine` for leaps on adapters that do any function of three words in one instruction. It takes two
// instructions for a row's sums, and seven more. Equivalent spellings differ in speed by up to a sixth on NVIDIA's
// compiler, so measure any change.

#import shared/evolving

fn ones(row: Row) -> Cells {
    return row.west ^ (row.east ^ row.centre);
}

fn twos(row: Row) -> Cells {
    return row.east ^ ((row.west ^ row.east) & (row.east ^ row.centre));
}

// A cell lives on if its 3 × 3 block has three live cells, or has four and the cell is one of them.
fn combine(above: Row, here: Row, below: Row, odd: bool) -> Cells {
    let odd_ones: Cells = ones(above) ^ (ones(here) ^ ones(below));
    let mixed_ones: Cells = (ones(here) ^ ones(below)) | (ones(above) ^ ones(below));
    let odd_twos: Cells = twos(above) ^ (twos(here) ^ twos(below));
    let most_twos: Cells = (twos(above) | twos(here)) & ((twos(above) & twos(here)) | twos(below));
    // A search found these gates. `ruled_out` is clear exactly where the block has none, three or four live cells.
    let partial: Cells = odd_twos | (most_twos & odd_ones);
    let ruled_out: Cells = (partial ^ mixed_ones) | (mixed_ones & most_twos);
    return (odd_ones | here.centre) & ~ruled_out;
}
