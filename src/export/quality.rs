//! How much detail a film gives up for a smaller file.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality(pub u8);

impl Quality {
    pub const RANGE: RangeInclusive<u8> = 1..=100;
    /// At this quality a video's losses are hard to see, and a GIF has none but those of its palette.
    pub const USUAL: Self = Self(80);

    /// The constant rate factor for libx264, which is 18 at the usual quality.
    pub(super) fn rate_factor(self) -> f64 {
        f64::from(250 - 2 * self.0) / 5.0
    }

    /// How far a GIF's pixel may be from its true colour, as a distance between sRGB bytes.
    pub(super) fn tolerance(self) -> u32 {
        Self::USUAL.0.saturating_sub(self.0).into()
    }
}

impl Default for Quality {
    fn default() -> Self {
        Self::USUAL
    }
}
