// Defines Life's `combine_two` for adapters that do any function of three words in one instruction. It takes two for a
// row's sums, three that both rows share, and four more for each row. The generator finds about as few, but NVIDIA's
// compiler keeps them whole in only some spellings, so count its instructions after any change.

#import shared/evolving

fn finish_row(outer: Row, centre: Cells, b: Row, c: Row, both: array<Cells, 3>) -> Cells {
    let carry: Cells = (both[0] & outer.triple_ones) | (both[1] & (both[0] | outer.triple_ones));
    let three_or_four: Cells = (outer.triple_twos | (carry & both[2])) ^ (carry | both[2]);
    return three_or_four & (centre | (outer.triple_ones ^ (b.triple_ones ^ c.triple_ones)));
}

fn combine_two(a: Row, b: Row, c: Row, d: Row, odd: bool) -> array<Cells, 2> {
    let first: Cells = (c.triple_twos & ~b.triple_ones) | (b.triple_twos & (c.triple_twos | ~b.triple_ones));
    let second: Cells = (c.triple_ones | first) & (b.triple_ones | (c.triple_ones & first));
    let third: Cells = (c.triple_twos & b.triple_twos) | (~first & (c.triple_twos ^ b.triple_twos));
    return array(finish_row(a, b.centre, b, c, array(first, second, third)), finish_row(d, c.centre, b, c, array(first, second, third)));
}
