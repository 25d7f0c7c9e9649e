//! A world that chooses its engine. It starts on the one that suits the pattern, tries the others on a copy now and
//! then, and moves when one is clearly faster.

mod growth;
mod policy;
mod preference;
mod relocation;
mod timed;
mod world;

pub use preference::{Auto, Preference};
pub use world::AutoWorld;
