//! Shows the egui panels around the board. The root hands each panel what it shows, and carries out its actions.

mod bars;
mod board;
mod context;
mod dialogs;
mod fields;
mod root;
mod side;

pub use root::Panels;
