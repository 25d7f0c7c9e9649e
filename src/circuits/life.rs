//! Life's own circuit on the CPU, on 64 cells of a row at a time.

/// The two binary digits of a sum of three bits.
#[inline(always)]
pub fn add_bits(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// The next states of a row's cells. `above` and `below` are the sums of the three neighbours in those rows.
#[inline(always)]
pub fn next_life(above: (u64, u64), [west, centre, east]: [u64; 3], below: (u64, u64)) -> u64 {
    let (odd, carry) = add_bits(above.0, west ^ east, below.0);
    let (two, four) = add_bits(above.1, west & east, below.1);
    (two ^ carry) & !four & (odd | centre)
}
