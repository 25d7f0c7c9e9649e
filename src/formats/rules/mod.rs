//! Golly's rule files: sections that define a rule, and give its states colours and names.

mod decisions;
mod rulebook;
mod sections;
mod table;
mod tree;

pub use rulebook::{Rulebook, is_file_name, lines_of, wireworld};
pub use sections::{is_definition, name_in, read_rule_file};
