//! Planning a leap: fill the ghosts, list the awake pages, evolve them into bit 1, and shift.
//! Any number of generations is a sum of leaps.

use crate::engines::gpu::context::Compiling;
use crate::engines::gpu::kernels::{Kernel, LEAPS, Leap, RuleCode, Shape};
use crate::engines::gpu::pool::{GhostCopyList, Pass, Pool};
use crate::engines::gpu::submit::{BLOCK_COST, MEMORY_COST, Recording};
use crate::life::Rule;

/// A job of fewer generations than this keeps to leaps that divide it, as a change of length wakes every page.
const SHORT_JOB: u64 = 600;

/// Compiling one gate of one generation of a strip takes a software driver as long as this many
/// gate operations on single cells.
const COMPILE_COST: f64 = 2.5e9;

/// A slow compiler takes about this many times as long over a strip.
const SLOW_COMPILE: f64 = 16.0;
/// A modest GPU does about this many cell updates in single generations while the slab kernel is being compiled.
const SLOW_SLAB_UPDATES: f64 = 2e11;

/// A deeper strip than this, in gates, runs no faster, as its code outgrows the processor's caches.
const MOST_STRIP_GATES: u64 = 1500;

fn cost_a_cell(rule: &Rule, generations: i32) -> u64 {
    2 * MEMORY_COST * rule.planes() as u64 + generations as u64 * RuleCode::of(rule).gates as u64
}

fn cells_a_page(pool: &Pool) -> u64 {
    let size = pool.paging().size;
    (size.width * pool.paging().grid.height.map_or(size.height, |height| height.min(size.height))) as u64
}

fn is_compiled(pool: &Pool, rule: &Rule, generations: i32) -> bool {
    generations == 1
        || pool.context.is_compiled(&Kernel::evolving(rule, pool.paging().shape, generations), pool.paging().kind())
}

/// Chooses the best length for the next leap of a job with `remaining` generations, counting the time to compile.
/// `past` is the number of generations run under the rule so far, and predicts how many will be asked for later.
pub fn best_length(pool: &Pool, rule: &Rule, remaining: u64, past: u64, last: Option<i32>) -> i32 {
    let shape = pool.paging().shape;
    let mut fitting = shape.leaps().filter(|&length| length as u64 <= remaining);
    let divides = |length: i32| -> bool { remaining.is_multiple_of(length as u64) };
    // A board with fewer than 16 pages leaves lanes idle, and so takes as long as one with 16.
    let cells = pool.table.len().max(16) as f64 * cells_a_page(pool) as f64;
    // The past counts only if the job is long enough for a long leap.
    let generations = remaining as f64 + if remaining >= LEAPS[0] as u64 { past as f64 } else { 0.0 };
    match (pool.context.compiling, shape) {
        (Compiling::Always(length), _) => {
            Some(length.min(shape.longest_leap())).filter(|&length| length as u64 <= remaining)
        }
        (_, Shape::Subgroups { .. })
            if remaining < SHORT_JOB
                && divides(LEAPS[0])
                && (last == Some(LEAPS[0]) || !divides(shape.longest_leap())) =>
        {
            Some(LEAPS[0])
        }
        (Compiling::WhenRepaid, Shape::Slabs { .. })
            if pool.context.compiles_slowly && cells * generations < SLOW_SLAB_UPDATES =>
        {
            fitting.find(|&length| is_compiled(pool, rule, length))
        }
        (_, Shape::Slabs { .. } | Shape::Subgroups { .. } | Shape::Range(_)) => fitting.next(),
        (_, Shape::Strips { .. }) => {
            let gates = RuleCode::of(rule).gates as u64;
            let stage_cost =
                COMPILE_COST * gates as f64 * if pool.context.compiles_slowly { SLOW_COMPILE } else { 1.0 };
            let cost = |length: i32| -> f64 {
                let compile: f64 = if is_compiled(pool, rule, length) { 0.0 } else { stage_cost * f64::from(length) };
                compile + generations / f64::from(length) * cells * cost_a_cell(rule, length) as f64
            };
            let sensible = fitting.filter(|&length| length <= 6 || length as u64 * gates <= MOST_STRIP_GATES);
            sensible.min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
        }
    }
    .unwrap_or(1)
}

pub fn record_ghosts(pool: &Pool, leap: Leap, recording: &mut Recording) {
    for &GhostCopyList { ref kernel, segment, items, ref group } in &pool.ghost_copies {
        let pass = Pass {
            kernel: kernel.clone(),
            parameters: leap,
            segment,
            extra: Some(group),
            items,
            cost_an_item: 4 * BLOCK_COST,
        };
        pool.record(pass, recording);
    }
}

/// Records all the passes of a leap that come before its shift.
pub fn evolve(pool: &Pool, rule: &Rule, data: Option<&wgpu::BindGroup>, leap: Leap) -> Recording {
    let mut recording = Recording::default();
    record_ghosts(pool, leap, &mut recording);
    let evolve = Kernel::evolving(rule, pool.paging().shape, leap.generations);
    let page_cost = cells_a_page(pool) * cost_a_cell(rule, leap.generations);
    for (segment, slots) in pool.table.segments.iter().enumerate() {
        let (parameters, items) = (leap, slots.len());
        let wake = Pass { kernel: Kernel::Wake, parameters, segment, extra: None, items, cost_an_item: BLOCK_COST };
        pool.record(wake.clone(), &mut recording);
        let evolve =
            Pass { kernel: evolve.clone(), extra: data, items: slots.real_pages(), cost_an_item: page_cost, ..wake };
        pool.record(evolve, &mut recording);
    }
    recording
}

pub fn record_shift(pool: &Pool, leap: Leap, recording: &mut Recording) {
    let cost_an_item = cells_a_page(pool) * MEMORY_COST * pool.paging().planes as u64;
    for (segment, items) in pool.table.segments.iter().map(|segment| segment.real_pages()).enumerate() {
        let shift = Pass { kernel: Kernel::Shift, parameters: leap, segment, extra: None, items, cost_an_item };
        pool.record(shift, recording);
    }
}
