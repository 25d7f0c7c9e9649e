//! The egui panels around the board. They read the workbench, and ask for actions.

mod bars;
mod board;
mod context;
mod dialogs;
mod fields;
mod root;
mod side;

pub use root::Panels;
