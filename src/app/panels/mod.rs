//! The egui panels around the board. They read the workbench, and ask for actions.

mod about;
mod atlas;
mod census;
mod commands;
mod dialogs;
mod fields;
mod forms;
mod graph;
mod help;
mod library;
mod menus;
mod notices;
mod remote;
mod root;
mod states;
mod thumbnails;
mod transport;
mod wall;

pub use root::Panels;
