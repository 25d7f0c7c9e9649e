//! Jobs that wait for a world.

use std::sync::Arc;

use super::interface::World;
use super::ticket::Ticket;
use crate::error::Result;
use crate::life::{Cells, Rect};
use crate::platform::{pause, until};

/// Lets a world work until it has answered a ticket.
pub async fn wait_for<T>(world: &mut (impl World + ?Sized), ticket: &Ticket<T>) -> Result<Arc<T>> {
    ticket.wait(|| world.catch_up()).await
}

pub async fn all_cells(world: &mut (impl World + ?Sized)) -> Result<Arc<Cells>> {
    let ticket = world.read(&[Rect::PLANE]);
    wait_for(world, &ticket).await
}

/// Advances a world to exactly `target`, and waits until nothing is queued.
pub async fn run_to(world: &mut (impl World + ?Sized), target: u64) -> Result<()> {
    while world.generation() < target {
        world.advance_toward(target)?;
        pause().await;
    }
    until(|| world.catch_up()).await
}
