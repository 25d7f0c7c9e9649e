//! What a pattern does: whether it repeats, and when a soup has settled.

mod apgcode;
mod identify;
mod identity;
mod rule_range;
mod settling;
mod state;
#[cfg(test)]
mod tests;
mod walker;

#[cfg(test)]
pub use apgcode::named_objects;
pub use apgcode::{Namer, Species};
pub use identify::{DEFAULT_LIMIT, identify, identify_and_name};
pub use identity::{Cycle, Identity};
pub use rule_range::RuleRange;
pub use settling::Settling;
