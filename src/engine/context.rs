//! A device with its compiled kernels, shared by every board on it.

use super::kernel::{Access, Flavour};
use super::layout::Limits;
use super::{Board, Kernel, Shape};
use crate::error::Result;
use crate::gpu::{self, Class, Gpu, buffer_entry};
use crate::life::{Edges, Rule, Size};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;

/// A kernel holds megabytes in the driver, so only this many are kept for rules tried in passing.
const MOST_PASSING: usize = 16;

type Slot = Arc<OnceLock<wgpu::ComputePipeline>>;

/// When a leap kernel is compiled, which takes seconds on a software driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiling {
    /// On the spot, once the work asked for repays it.
    WhenRepaid,
    /// On another thread, while shorter leaps go on.
    InBackground,
    /// On the spot, for exactly these leaps and single generations.
    Always(i32),
}

/// Cheap to clone; clones share the device and the kernels, and may differ in the public fields.
#[derive(Clone)]
pub struct Engine {
    pub gpu: Gpu,
    pub shape: Shape,
    pub compiling: Compiling,
    pub(super) limits: Limits,
    /// The work that one submission may hold, in gate operations on single cells.
    pub(super) budget: u64,
    pub(super) groups: Arc<Groups>,
    pub(super) flavour: Flavour,
    pipelines: Arc<Mutex<HashMap<Kernel, Slot>>>,
    compiler: Arc<Mutex<Option<JoinHandle<()>>>>,
}

/// The bind group layouts: the job and side buffers, the board, and two buffers of counts.
pub(super) struct Groups {
    pub job: wgpu::BindGroupLayout,
    pub writable_band: wgpu::BindGroupLayout,
    pub readable_band: wgpu::BindGroupLayout,
    pub counts: wgpu::BindGroupLayout,
}

impl Engine {
    /// An engine with no window, on the named adapter or the best one.
    pub fn headless(adapter: Option<&str>) -> Result<Self> {
        Ok(Self::new(Gpu::open(&gpu::pick_adapter(&gpu::instance(None), adapter, None)?)?))
    }

    pub fn new(gpu: Gpu) -> Self {
        let storage = |binding: u32, read_only: bool| -> wgpu::BindGroupLayoutEntry {
            buffer_entry(binding, wgpu::ShaderStages::COMPUTE, wgpu::BufferBindingType::Storage { read_only })
        };
        let job: wgpu::BindGroupLayoutEntry =
            buffer_entry(0, wgpu::ShaderStages::COMPUTE, wgpu::BufferBindingType::Uniform);
        let groups: Groups = Groups {
            job: gpu.group_layout(&[job, storage(1, false), storage(2, false), storage(3, false)]),
            writable_band: gpu.group_layout(&[storage(0, false)]),
            readable_band: gpu.group_layout(&[storage(0, true)]),
            counts: gpu.group_layout(&[storage(0, false), storage(1, false)]),
        };
        // Some tens of milliseconds on a slow adapter of each class, were every tile awake.
        let (budget, busy_workgroups): (u64, Option<u32>) = match gpu.class {
            Class::Software => {
                let threads: u32 = std::thread::available_parallelism().map_or(1, usize::from) as u32;
                (u64::from(threads) * (7 << 30), Some(threads))
            }
            Class::Integrated => (1 << 37, None),
            Class::Discrete => (1 << 40, None),
        };
        Self {
            shape: Shape::default_for(gpu.class),
            compiling: Compiling::WhenRepaid,
            limits: Limits::of(&gpu.device.limits()),
            budget,
            groups: Arc::new(groups),
            flavour: Flavour { tiles_sleep: true, three_input_gates: gpu.has_three_input_gates(), busy_workgroups },
            pipelines: Arc::default(),
            compiler: Arc::default(),
            gpu,
        }
    }

    /// An engine that keeps no account of what changes, to measure what that account costs.
    /// Its cells are right, but its counts are not kept up to date.
    pub fn sleepless(&self) -> Self {
        self.flavoured(Flavour { tiles_sleep: false, ..self.flavour })
    }

    pub(super) fn flavoured(&self, flavour: Flavour) -> Self {
        Self { flavour, pipelines: Arc::default(), ..self.clone() }
    }

    pub fn source(&self, kernel: Kernel) -> String {
        kernel.source(self.flavour)
    }

    /// Refuses a board that the adapter cannot hold.
    pub fn admit(&self, size: Size) -> Result<()> {
        self.limits.admit(size)
    }

    pub fn largest_square(&self) -> i64 {
        self.limits.largest_square()
    }

    pub(super) fn pipeline(&self, kernel: Kernel) -> wgpu::ComputePipeline {
        let compile = || -> wgpu::ComputePipeline {
            let Groups { job, writable_band, readable_band, counts } = &*self.groups;
            let layout: wgpu::PipelineLayout = match kernel.access() {
                Access::Writes => self.gpu.pipeline_layout(&[job, writable_band]),
                Access::Reads => self.gpu.pipeline_layout(&[job, readable_band]),
                Access::Counts => self.gpu.pipeline_layout(&[job, readable_band, counts]),
            };
            self.gpu.compute_pipeline(kernel.entry_point(), &self.source(kernel), Some(&layout))
        };
        self.slot_for(kernel).get_or_init(compile).clone()
    }

    fn slot_for(&self, kernel: Kernel) -> Slot {
        let mut pipelines: MutexGuard<'_, HashMap<Kernel, Slot>> = locked(&self.pipelines);
        let is_passing =
            |known: &Kernel| -> bool { ![None, Some(Rule::life()), kernel.rule()].contains(&known.rule()) };
        if kernel.rule().is_some()
            && !pipelines.contains_key(&kernel)
            && pipelines.keys().filter(|known| is_passing(known)).count() >= MOST_PASSING
        {
            pipelines.retain(|known: &Kernel, _| !is_passing(known));
        }
        Arc::clone(pipelines.entry(kernel).or_default())
    }

    pub(super) fn is_compiled(&self, kernel: Kernel) -> bool {
        locked(&self.pipelines).get(&kernel).is_some_and(|slot| slot.get().is_some())
    }

    /// Starts compiling a leap on another thread, unless one is being compiled.
    pub(super) fn compile_in_background(&self, rule: Rule, generations: i32) {
        let mut compiler: MutexGuard<'_, Option<JoinHandle<()>>> = locked(&self.compiler);
        if compiler.as_ref().is_some_and(|thread: &JoinHandle<()>| !thread.is_finished()) {
            return;
        }
        let engine: Self = self.clone();
        *compiler = Some(std::thread::spawn(move || {
            if engine.gpu.class == Class::Software
                && let Err(error) = engine.fill_driver_cache(rule, generations)
            {
                log::warn!("could not compile ahead: {error}");
            }
            engine.pipeline(Kernel::evolving(rule, engine.shape, generations));
        }));
    }

    /// lavapipe compiles a kernel at its first dispatch, holding up the queue and so the window.
    /// Running it once on a device of its own leaves the machine code in the driver's cache.
    fn fill_driver_cache(&self, rule: Rule, generations: i32) -> Result<()> {
        let spare: Self = Self::new(Gpu::open(&self.gpu.adapter)?);
        let spare: Self = Self { shape: self.shape, compiling: Compiling::Always(generations), ..spare };
        Board::new(&spare, Size::square(1).centred(), Edges::Dead, rule, 0)?.run(generations as u64)
    }

    /// Waits for the background compiler: a driver may crash if the process ends under it.
    pub fn finish_compiling(&self) {
        if let Some(thread) = locked(&self.compiler).take()
            && thread.join().is_err()
        {
            log::warn!("the background compiler failed");
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
