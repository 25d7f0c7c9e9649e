//! One soup under many rules at once, each on a small torus of its own.

mod behaviour;
mod picture;
mod rules;
#[cfg(test)]
mod tests;
mod wall;

pub use behaviour::{Behaviour, LAG};
pub use picture::{Layout, WallPainter};
pub use rules::{Family, WallRule};
pub use wall::{LARGEST_SIDE, MOST_TORI, Wall, WallSample, WallStart};
