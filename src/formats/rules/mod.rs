//! Finding a rule by its name, and reading Golly's rule files, which define a rule and give its states colours and names.

mod decisions;
mod icons;
mod rulebook;
mod sections;
mod table;
mod tree;

#[cfg(feature = "app")]
pub use rulebook::golly_folders;
#[cfg(feature = "app")]
pub use rulebook::rule_file_in;
#[cfg(feature = "app")]
pub use rulebook::{RuleText, file_names, is_file_name, rule_lines};
pub use rulebook::{Rulebook, wireworld};
#[cfg(feature = "app")]
pub use sections::{is_definition, name_in, read_rule_file};
