//! The egui panels around the board. They read the workbench, and change it through actions.

mod about;
mod bars;
mod dialogs;
mod forms;
mod graph;
mod library;
mod notices;
mod root;
mod states;

pub use root::Panels;
