//! One soup under many rules at once, each on a small torus of its own.

mod behaviour;
mod picture;
mod rules;
#[cfg(test)]
mod tests;
mod trial;
mod wall;

pub use behaviour::{Behaviour, LAG};
pub use picture::{Layout, WallPainter};
pub use rules::{Family, WallRule};
pub use trial::{TRIAL_GENERATIONS, Trial};
pub use wall::{LARGEST_SIDE, MOST_TORI, Wall, WallSample, WallStart};
