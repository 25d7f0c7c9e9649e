//! The board: its buffers, and the state that its operations share.

use super::census::Tallies;
use super::job::{Job, Tile};
use super::layout::GHOST_ROWS;
use super::leap::Leap;
use super::pyramid::Pyramid;
use super::queue::{Dispatch, JOB_STRIDE, MAX_DISPATCHES};
use super::{Band, Engine, Layout};
use crate::error::Result;
use crate::life::{Edges, Point, Rect, Rule};
use std::collections::VecDeque;
use std::num::NonZeroU64;

/// A board is idle, evolving or shifting. While it evolves, bit 0 is still a whole generation and
/// the leap can be abandoned. Once a shift has begun it must finish before the cells are read.
pub struct Board {
    pub(super) engine: Engine,
    pub(super) layout: Layout,
    /// The part of the plane that the board covers.
    pub(super) area: Rect,
    pub(super) edges: Edges,
    pub(super) rule: Rule,
    /// Counts a leap from the moment that its shift is queued.
    pub(super) generation: u64,

    /// The one buffer of two-bit cells.
    pub(super) cells: wgpu::Buffer,
    pub(super) tiles: wgpu::Buffer,
    pub(super) awake: wgpu::Buffer,
    pub(super) jobs: wgpu::Buffer,
    pub(super) job_group: wgpu::BindGroup,
    pub(super) writable_bands: Vec<wgpu::BindGroup>,
    pub(super) readable_bands: Vec<wgpu::BindGroup>,

    /// The leap whose evolve is under way.
    pub(super) leap: Option<Leap>,
    /// The length of the look ahead that bit 1 holds.
    pub(super) looking_ahead: Option<i32>,
    /// Dispatches that go before anything else and are never dropped: a shift, a fill, a count.
    pub(super) urgent: VecDeque<Dispatch>,
    /// The length of the last leap, if an equal one may trust the tiles' activity.
    pub(super) last_leap: Option<i32>,
    pub(super) side: i32,
    /// Generations run under this rule: what a deeper kernel would have sped up.
    pub(super) generations_run: u64,

    /// Changed tiles get this stamp. It goes up whenever someone counts.
    pub(super) stamp: u32,
    /// Goes up whenever the cells may have changed.
    pub(super) revision: u64,
    /// Nothing has been written yet, so every cell is dead.
    pub(super) untouched: bool,
    pub(super) tallies: Tallies,
    pub(super) pyramids: [Pyramid; 2],
}

impl Board {
    /// An empty board.
    pub fn new(engine: &Engine, area: Rect, edges: Edges, rule: Rule, generation: u64) -> Result<Self> {
        let Engine { gpu, groups, .. } = engine;
        let layout: Layout = Layout::plan(area.size(), engine.shape, engine.limits)?;
        let cells: wgpu::Buffer = gpu.storage("board", Layout::bytes_for(area.size()))?;
        let tiles: wgpu::Buffer = gpu.storage("tile table", layout.tiles() as u64 * size_of::<Tile>() as u64)?;
        let awake: wgpu::Buffer =
            gpu.storage("tile list", 4 * (2 * layout.bands.len() as u64 + layout.tiles() as u64))?;
        let rim_words: i64 =
            if edges == Edges::Dead { 1 } else { i64::from(4 * GHOST_ROWS * layout.blocks) + 2 * area.height };
        let rim: wgpu::Buffer = gpu.storage("rim", 4 * rim_words as u64)?;
        let job_usage: wgpu::BufferUsages = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let jobs: wgpu::Buffer = gpu.buffer("job list", (MAX_DISPATCHES * JOB_STRIDE) as u64, job_usage)?;

        let job: wgpu::BufferBinding<'_> =
            wgpu::BufferBinding { buffer: &jobs, offset: 0, size: NonZeroU64::new(JOB_STRIDE as u64) };
        let job_group: wgpu::BindGroup = gpu.bind(
            &groups.job,
            &[
                wgpu::BindingResource::Buffer(job),
                tiles.as_entire_binding(),
                awake.as_entire_binding(),
                rim.as_entire_binding(),
            ],
        );
        let bind_bands = |group: &wgpu::BindGroupLayout| -> Vec<wgpu::BindGroup> {
            layout.bands.iter().map(|band: &Band| gpu.bind(group, &[binding_of(&cells, band)])).collect()
        };
        let board: Self = Self {
            writable_bands: bind_bands(&groups.writable_band),
            readable_bands: bind_bands(&groups.readable_band),
            tallies: Tallies::new(engine, &layout)?,
            engine: engine.clone(),
            layout,
            area,
            edges,
            rule,
            generation,
            cells,
            tiles,
            awake,
            jobs,
            job_group,
            leap: None,
            looking_ahead: None,
            urgent: VecDeque::new(),
            last_leap: None,
            side: 0,
            generations_run: 0,
            stamp: 1,
            revision: 0,
            untouched: true,
            pyramids: Default::default(),
        };
        gpu.check().map(|()| board)
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rows of one band, for a render pass to read.
    pub fn band_binding(&self, band: &Band) -> wgpu::BindingResource<'_> {
        binding_of(&self.cells, band)
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.settle()?;
        self.abandon_leap();
        (self.rule, self.last_leap, self.generations_run) = (rule, None, 0);
        Ok(())
    }

    /// Puts the board, cells and all, elsewhere on the plane.
    pub fn move_corner(&mut self, corner: Point) {
        self.area = self.area.size().at(corner);
        self.tallies.census = None;
    }

    /// Renumbers the present generation, as when an earlier state has been written back.
    pub fn set_generation(&mut self, generation: u64) -> Result<()> {
        self.settle()?;
        self.abandon_leap();
        (self.generation, self.last_leap) = (generation, None);
        Ok(())
    }

    /// Carries on from a board that this one replaces, so that its kernels stay in use.
    pub fn inherit_history(&mut self, old: &Self) {
        self.generations_run = old.generations_run;
    }

    pub(super) fn job(&self) -> Job {
        Job { side: self.side, stamp: self.stamp, ..Job::for_board(&self.layout, self.edges) }
    }

    /// Returns the stamp that every change so far has at most; later changes get a higher one.
    pub(super) fn close_stamp(&mut self) -> u32 {
        self.stamp += 1;
        self.stamp - 1
    }
}

fn binding_of<'a>(cells: &'a wgpu::Buffer, band: &Band) -> wgpu::BindingResource<'a> {
    let size: Option<NonZeroU64> = NonZeroU64::new(band.bytes.end - band.bytes.start);
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: cells, offset: band.bytes.start, size })
}
