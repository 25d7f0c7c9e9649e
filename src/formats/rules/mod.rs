//! Finds a rule by its name, and reads Golly's rule files, which define a rule and how its states look.

mod decisions;
mod icons;
mod rulebook;
mod sections;
mod table;
mod tree;

pub use rulebook::{RuleText, Rulebook, file_names, golly_folders, is_file_name, rule_file_in, rule_lines, wireworld};
pub use sections::{is_definition, name_in, read_rule_file};
