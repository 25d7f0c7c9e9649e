//! What a pattern does: whether it repeats, settles or grows for ever.

mod apgcode;
mod forecast;
mod growth;
mod identify;
mod identity;
mod rule_range;
mod settling;
mod state;
#[cfg(test)]
pub mod tests;
mod trails;
mod walker;

#[cfg(test)]
pub use apgcode::named_objects;
pub use apgcode::{LINEAR_GROWTH, Namer, Species, UNSTEADY_GROWTH, describe_kind};
pub use forecast::Forecast;
#[cfg(test)]
pub use growth::GrowerKind;
pub use growth::{Grower, Growth, ProvedGrowth};
pub use identify::{DEFAULT_LIMIT, identify, species_of};
pub use identity::{Cycle, Identity};
pub use rule_range::RuleRange;
pub use settling::{INTERVAL, Lull, Settler};
pub use trails::without_trails;
