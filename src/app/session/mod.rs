//! The open boards, and the workbench that carries out actions on them.

mod availability;
mod export;
mod hunting;
mod paste;
mod tab;
mod tab_tour;
mod tabs;
mod ui_state;
mod workbench;

pub use availability::{applies, is_on};
pub use ui_state::{Message, Offer, UiState};
pub use workbench::Workbench;
