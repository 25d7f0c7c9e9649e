//! Rules as people write them. `spelling` tells the families apart, and each other module reads one kind of string.

mod names;
mod notation;
mod range_notation;
mod spelling;

pub use names::NAMED_RULES;
pub use spelling::is_notation;
