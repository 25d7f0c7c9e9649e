//! Finds out what patterns come to: one at a time for `identify`, and soup after soup for `search` and the hunt.

mod birth;
mod catagolue;
mod ending;
mod findings;
mod fronts;
mod haul;
mod outcome;
mod runner;
mod soups;
#[cfg(test)]
mod tests;
mod unsteady;

pub use birth::birth_of;
pub use catagolue::{SoupShape, new_root};
pub use findings::Findings;
pub use haul::{Haul, ObjectTally};
#[cfg(test)]
pub use outcome::settle_board;
pub use outcome::{SoupOutcome, Specimen};
pub use runner::{Searcher, SoupList};
pub use soups::{BoardSoup, NamedSoup, SmallSoup};
