//! Runs the window in a browser, which has one thread, no disk, and answers only between turns of its event loop.
//!
//! The scripts in `site/` own the page. They call in through `Program`, and are called through `page`.

mod connection;
mod omissions;
mod opening;
mod page;
mod program;
mod remote;
mod shell;
mod store;
