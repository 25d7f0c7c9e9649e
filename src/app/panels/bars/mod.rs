//! Shows the bars around the board.

pub mod menus;
pub mod states;
pub mod transport;
