//! What a pattern does: whether it repeats, and when a soup has settled.

mod apgcode;
mod identify;
mod identity;
mod lifespan;
mod populations;
mod rule_range;
mod settling;
mod state;
#[cfg(test)]
mod tests;
mod walker;

#[cfg(test)]
pub use apgcode::named_objects;
pub use apgcode::{Namer, Species, describe_kind};
pub use identify::{DEFAULT_LIMIT, identify, species_of};
pub use identity::{Cycle, Identity};
pub use lifespan::LifespanFinder;
pub use populations::{Growth, repeats_from};
pub use rule_range::RuleRange;
pub use settling::Settling;
