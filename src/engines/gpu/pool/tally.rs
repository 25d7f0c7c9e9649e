//! Each page's population and box, counted by `shaders/cells/tally.wgsl` and read back as a survey.

use std::sync::Arc;

use super::buffer::{Pass, Pool};
use crate::engines::gpu::kernels::{BLOCK_CELLS, Count, Kernel, Tally};
use crate::engines::gpu::submit::{MEMORY_COST, Operation, Recording};
use crate::engines::world::{Counted, Ticket};
use crate::error::Result;
use crate::life::{Point, Rect, Region, Survey};

pub struct Tallies {
    counted: Counted,
    /// There is one for each segment of the pool that has this `identity`.
    buffers: Vec<(wgpu::Buffer, wgpu::BindGroup)>,
    identity: u64,
    /// The tallies include every change up to this stamp, which is all of this revision.
    stamp: u32,
    latest: Option<(u64, Ticket<Survey>)>,
}

impl Tallies {
    pub fn new(counted: Counted) -> Self {
        Self { counted, buffers: Vec::new(), identity: 0, stamp: 0, latest: None }
    }

    /// Has every page counted afresh next time.
    pub fn forget(&mut self) {
        self.stamp = 0;
        self.latest = None;
    }

    /// The survey of the cells as they are, if it has been asked for.
    pub fn current(&self, pool: &Pool) -> Option<&Ticket<Survey>> {
        self.latest.as_ref().filter(|(revision, _)| *revision == pool.revision).map(|(_, ticket)| ticket)
    }

    pub fn survey(&mut self, pool: &mut Pool, recording: &mut Recording) -> Result<Ticket<Survey>> {
        if let Some(ticket) = self.current(pool) {
            return Ok(ticket.clone());
        }
        if self.identity != pool.identity {
            let bytes = (pool.table.capacity * size_of::<Tally>()) as u64;
            let buffer = |_| {
                pool.context
                    .gpu
                    .storage("tallies", bytes)
                    .map(|buffer| (buffer.clone(), pool.context.extra_group(&[&buffer])))
            };
            self.buffers = pool.table.segments.iter().map(buffer).collect::<Result<_>>()?;
            self.identity = pool.identity;
            self.stamp = 0;
        }
        let count = Count { since: self.stamp, counted: self.counted as u32, ..Count::default() };
        let parts = (pool.paging().blocks() * pool.context.options.tally_parts()) as usize;
        let mut ranges = Vec::new();
        for (number, (segment, (buffer, group))) in pool.table.segments.iter().zip(&self.buffers).enumerate() {
            let pass = |kernel: Kernel, items: usize, cells: u64| -> Pass<'_, Count> {
                Pass {
                    kernel,
                    parameters: count,
                    segment: number,
                    extra: Some(group),
                    items,
                    cost_an_item: cells * MEMORY_COST,
                }
            };
            pool.record(pass(Kernel::ClearTally, segment.len(), BLOCK_CELLS as u64), recording);
            pool.record(
                pass(Kernel::Tally, segment.len() * parts, pool.paging().size.cells() / parts as u64),
                recording,
            );
            ranges.push((buffer.clone(), 0..(segment.len() * size_of::<Tally>()) as u64));
        }

        let pages: Vec<Arc<Vec<Option<Point>>>> =
            pool.table.segments.iter().map(|segment| Arc::clone(&segment.pages)).collect();
        let paging = *pool.paging();
        let ticket = Ticket::pending();
        self.stamp = pool.close_stamp();
        self.latest = Some((pool.revision, ticket.clone()));
        let answered = ticket.clone();
        let deliver = move |words: &[u32]| {
            let slots = pages.iter().flat_map(|segment| segment.iter()).zip(bytemuck::cast_slice::<u32, Tally>(words));
            answered.answer(Survey::new(
                slots.filter_map(|(page, tally)| region(paging.area_of((*page)?), tally)).collect(),
            ));
        };
        recording.push(Operation::Read { ranges, deliver: Box::new(deliver) });
        Ok(ticket)
    }
}

fn region(page: Rect, &Tally { population, left, top, right, bottom }: &Tally) -> Option<Region> {
    let cell = |x: i32, y: i32| -> Point { page.corner() + Point::new(x.into(), y.into()) };
    (population > 0)
        .then(|| Region { area: Rect::spanning(cell(left, top), cell(right, bottom)), population: population.into() })
}
