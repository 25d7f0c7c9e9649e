//! A block of 64 cells as four words of two-bit fields. This must agree with `shaders/shared/layout.wgsl`.

pub type Block = [u32; 4];

pub const BLOCK_CELLS: i64 = 64;
pub const BLOCK_BYTES: u64 = size_of::<Block>() as u64;

/// Returns the states of a block's cells, from bit 0 of each field, with the leftmost cell in the lowest bit.
pub fn unpack(block: Block) -> u64 {
    (0..4).fold(0, |cells: u64, word: usize| {
        let mut bits = u64::from(block[word] & 0x5555_5555);
        bits = (bits | bits << 16) & 0x0000_5555_0000_5555;
        bits = (bits | bits << 8) & 0x0055_0055_0055_0055;
        bits = (bits | bits << 4) & 0x0505_0505_0505_0505;
        cells | ((bits | bits << 2) & 0x1111_1111_1111_1111) << word
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn column_c_is_field_c_over_4_of_word_c_mod_4() {
        for column in 0..64 {
            let mut block = [0; 4];
            block[column % 4] = 1 << (2 * (column / 4));
            assert_eq!(unpack(block.map(|word| word | 0xaaaa_aaaa)), 1 << column);
        }
    }
}
