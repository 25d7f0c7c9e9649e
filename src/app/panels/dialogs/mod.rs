//! Shows the modal dialogs.

mod atlas;
mod commands;
mod export;
mod forms;
mod help;
mod modal;
mod transitions;
mod wall;

pub use modal::{DialogParts, Dialogs};
