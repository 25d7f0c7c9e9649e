//! Turns keys and gestures into actions.

mod actions;
mod backlog;
pub mod keys;
mod layout;
mod tool_state;

pub use actions::{
    Action, Dialog, Export, Gesture, Leaving, Look, Purpose, Request, SidePanel, Tool, TourRequest, Visit,
};
pub use backlog::{Backlog, restore_shift_delete};
pub use keys::{Control, Group, MENUS};
pub use layout::KeyboardLayout;
pub use tool_state::{Floating, ToolState};
