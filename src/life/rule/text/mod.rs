//! Rules as people write them. `spelling` tells the families apart, and the others each read one kind of string.

mod names;
mod notation;
mod range_notation;
mod spelling;

pub use names::NAMED_RULES;
pub use spelling::is_notation;
