//! The small pictures that stand for a rule's states close up.

/// The sides that icons may have, which are for cells of 8, 16 and 32 pixels.
pub const ICON_SIDES: [usize; 3] = [7, 15, 31];

/// An icon for each state from 1, one below another. The last icon stands for any further states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IconSet {
    pub side: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl IconSet {
    /// Draws grey icons in every size. `covers` takes an icon's number, and a point from -1 to 1 across and down.
    pub fn drawn(count: usize, covers: impl Fn(usize, f32, f32) -> bool) -> Vec<Self> {
        let of_side = |side: usize| {
            let along = |pixel: usize, part: usize| (2.0 * pixel as f32 + 0.5 + part as f32) / side as f32 - 1.0;
            let pixel = |index: usize| {
                let row = index / side;
                let is_covered =
                    |part: &usize| covers(row / side, along(index % side, part % 2), along(row % side, part / 2));
                [((0..4).filter(is_covered).count() * 255 / 4) as u8; 3]
            };
            Self { side, pixels: (0..count * side * side).map(pixel).collect() }
        };
        ICON_SIDES.map(of_side).to_vec()
    }

    /// The icon of a state from 1, row by row.
    pub fn icon(&self, state: u8) -> &[[u8; 3]] {
        self.pixels.chunks(self.side * self.side).take(state.into()).next_back().unwrap_or_default()
    }
}

/// A rule's icons, as a set for each size that it has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Icons(pub Vec<IconSet>);

impl Icons {
    /// The largest icons that fit a cell `pixels` wide, or else the smallest that there are.
    pub fn suiting(&self, pixels: f64) -> Option<&IconSet> {
        let fitting = self.0.iter().filter(|set| set.side as f64 <= pixels).max_by_key(|set| set.side);
        fitting.or(self.0.iter().min_by_key(|set| set.side))
    }

    /// Whether the icons are grey, and so say how much of a state's own colour shows. Others have their own colours.
    pub fn are_grey(&self) -> bool {
        self.suiting(0.0).is_some_and(|set| set.pixels.iter().all(|&[red, green, blue]| red == green && green == blue))
    }
}
