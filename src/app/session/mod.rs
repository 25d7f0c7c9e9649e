//! Holds the open boards, and the workbench that carries out actions on them.

mod availability;
mod dispatch;
mod export;
mod export_preview;
mod file_actions;
mod finished_jobs;
mod hunting;
mod linking;
mod paste;
mod recovery;
mod rule_folders;
mod save_flow;
mod scheduler;
mod tab;
mod tab_tour;
mod tabs;
mod ui_state;
mod workbench;

pub use availability::{applies, is_on};
pub use export_preview::ExportPreview;
pub use hunting::Hunting;
pub use rule_folders::RuleFolders;
pub use tab::Tab;
pub use tabs::OtherTabs;
pub use ui_state::{Message, Offer, UiState};
pub use workbench::Workbench;
