//! Shows the modal dialogs.

mod atlas;
mod commands;
mod forms;
mod help;
mod modal;
mod transitions;
mod wall;

pub use modal::{DialogParts, Dialogs};
