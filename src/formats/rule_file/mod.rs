//! Golly's rule files: sections that define a rule, and give its states colours and names.

mod decisions;
mod sections;
mod table;
mod tree;

pub(super) use sections::{is_definition, name_in, read};
