//! What a rule makes of a soup, told by how much of its torus is still changing.

/// The generations between the two samples of a wall that are compared: a multiple of the common periods.
pub const LAG: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Behaviour {
    Chaotic,
    Settles,
    Explodes,
    Dies,
}

impl Behaviour {
    /// `restless` is the share of 8 × 8 squares that differ between two samples. A trial says if the rule `explodes`.
    pub fn of(population: u64, restless: f64, explodes: bool) -> Self {
        match restless {
            _ if explodes => Self::Explodes,
            _ if population == 0 => Self::Dies,
            ..0.05 => Self::Settles,
            _ => Self::Chaotic,
        }
    }

    pub fn name(self) -> &'static str {
        ["chaotic", "settles", "explodes", "dies"][self as usize]
    }
}
