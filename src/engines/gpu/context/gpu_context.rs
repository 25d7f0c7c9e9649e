//! A device with its compiled kernels, shared by every board on it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::background::Background;
use super::cache::Cache;
use super::verdicts::Verdicts;
use crate::device::{self, Allowance, Class, Gpu, buffer_entry};
use crate::engines::gpu::kernels::{Kernel, KernelOptions, PageKind, RuleCode, Shape};
use crate::engines::gpu::paging::Limits;
use crate::error::Result;
use crate::life::{Grid, Rule, Size};

/// A smaller board has too few large pages to keep a GPU busy.
pub const LARGE_BOARD: Size = Size::square(16_384);
/// A kernel holds megabytes in the driver, so only this many are kept for rules tried in passing.
const MOST_PASSING: usize = 16;

type Slot = Arc<OnceLock<wgpu::ComputePipeline>>;

/// When a kernel is compiled and checked, which takes seconds on a software driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiling {
    /// A kernel is compiled on the calling thread, once the work that is asked for repays it.
    WhenRepaid,
    /// A kernel is compiled on another thread, while shorter leaps go on.
    InBackground,
    /// Only leaps of this length and single generations are used, and they are compiled on the calling thread.
    Always(i32),
}

impl Compiling {
    /// Always takes the longest leap that a board's shape has.
    pub const LONGEST: Self = Self::Always(i32::MAX);
}

/// The shapes that have been found fastest on an adapter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestShapes {
    pub usual: Shape,
    /// The shape for a large board that starts full.
    pub when_full: Shape,
    /// The work that the adapter was seen to do in a few milliseconds, in the units of the budget.
    pub budget: u64,
}

/// A device with its kernels. Clones are cheap and share both, but may differ in the public fields.
#[derive(Clone)]
pub struct GpuContext {
    pub gpu: Gpu,
    /// The shape of the boards that are made before the best shapes are known.
    pub shape: Shape,
    pub best_shapes: Arc<OnceLock<BestShapes>>,
    pub compiling: Compiling,
    pub limits: Limits,
    /// The memory that the cells of all boards may take together.
    pub allowance: Allowance,
    pub compiles_slowly: bool,
    pub least_budget: u64,
    pub groups: Arc<Groups>,
    pub options: KernelOptions,
    pipelines: Arc<Mutex<HashMap<(Kernel, PageKind), Slot>>>,
    /// Whether each evolve kernel is compared with the reference before it touches a board.
    pub checks_kernels: bool,
    pub verdicts: Arc<Verdicts>,
    pub cache: Cache,
    pub compiler: Arc<Background>,
    pub tuner: Arc<Background>,
    pub is_closing: Arc<AtomicBool>,
}

/// The layouts of the three bind groups.
pub struct Groups {
    pub uniforms: wgpu::BindGroupLayout,
    pub segment: wgpu::BindGroupLayout,
    /// These are for kernels with one, two and three extra buffers.
    pub extra: [wgpu::BindGroupLayout; 3],
}

impl GpuContext {
    /// Opens a context with no window, on the named adapter or the best one.
    pub async fn headless(adapter: Option<&str>) -> Result<Self> {
        let adapter = device::pick_adapter(&device::instance(None), adapter, None).await?;
        Ok(Self::new(Gpu::open(&adapter).await?))
    }

    pub fn new(gpu: Gpu) -> Self {
        let entry = |binding, ty| buffer_entry(binding, wgpu::ShaderStages::COMPUTE, ty);
        let storage = |binding, read_only| entry(binding, wgpu::BufferBindingType::Storage { read_only });
        let uniform = |binding| entry(binding, wgpu::BufferBindingType::Uniform);
        let groups = Groups {
            uniforms: gpu.group_layout(&[uniform(0), uniform(1)]),
            segment: gpu.group_layout(&[storage(0, false), storage(1, true), storage(2, false), storage(3, false)]),
            extra: [1, 2, 3].map(|count| gpu.group_layout(&[0, 1, 2].map(|binding| storage(binding, false))[..count])),
        };
        // Each budget takes some tens of milliseconds on a slow adapter of its class, if every tile is awake.
        let (least_budget, busy_workgroups): (u64, Option<u32>) = match gpu.class {
            Class::Software => {
                let threads = std::thread::available_parallelism().map_or(1, usize::from) as u32;
                (u64::from(threads) * (7 << 30), Some(threads))
            }
            Class::Integrated => (1 << 37, None),
            Class::Discrete => (1 << 40, None),
        };
        Self {
            shape: Shape::default_for(gpu.class),
            best_shapes: Arc::default(),
            compiling: Compiling::WhenRepaid,
            limits: Limits::of(&gpu.device.limits()),
            allowance: Allowance::of(&gpu),
            compiles_slowly: gpu.compiles_slowly(),
            least_budget,
            groups: Arc::new(groups),
            options: KernelOptions {
                tiles_sleep: true,
                three_input_gates: gpu.has_three_input_gates(),
                busy_workgroups,
            },
            pipelines: Arc::default(),
            // The project's own tests cover Mesa's software driver, but not WARP or SwiftShader.
            checks_kernels: !(gpu.class == Class::Software && gpu.info.name.starts_with("llvmpipe")),
            verdicts: Arc::default(),
            cache: Cache::of(&gpu),
            compiler: Arc::default(),
            tuner: Arc::default(),
            is_closing: Arc::default(),
            gpu,
        }
    }

    /// Returns a context that uses the kernels of one shape without checking them, for tests and timings.
    pub fn unchecked_with(&self, shape: Shape) -> Self {
        let best_shapes = BestShapes { usual: shape, when_full: shape, budget: self.budget() };
        Self { shape, best_shapes: Arc::new(best_shapes.into()), checks_kernels: false, ..self.clone() }
    }

    /// The shape for a new board, which may be known to start full.
    pub fn shape_for(&self, grid: Grid, is_full: bool) -> Shape {
        let Some(&BestShapes { usual, when_full, .. }) = self.best_shapes.get() else { return self.shape };
        let is_large = grid.size().is_some_and(|size| size.cells() >= LARGE_BOARD.cells());
        // Larger pages need more room for ghosts.
        let fits = |&shape: &Shape| grid.size().is_none_or(|size| self.limits.holds(size, shape.into()));
        (is_full && is_large).then_some(when_full).into_iter().chain([usual]).find(fits).unwrap_or(self.shape)
    }

    /// The work that one submission may hold, in gate operations on single cells.
    pub fn budget(&self) -> u64 {
        self.best_shapes.get().map_or(0, |best_shapes| best_shapes.budget).max(self.least_budget)
    }

    pub fn source(&self, kernel: &Kernel, kind: PageKind) -> String {
        kernel.source(kind, self.options)
    }

    /// Binds the buffers that a kernel has besides the segment's.
    pub fn extra_group(&self, buffers: &[&wgpu::Buffer]) -> wgpu::BindGroup {
        let resources: Vec<wgpu::BindingResource<'_>> =
            buffers.iter().map(|buffer| buffer.as_entire_binding()).collect();
        self.gpu.bind(&self.groups.extra[resources.len() - 1], &resources)
    }

    /// Uploads and binds the extra buffer of a rule's evolve kernel, if it has one.
    pub fn data_of(&self, rule: &Rule) -> Result<Option<wgpu::BindGroup>> {
        let data: &[u32] = &RuleCode::of(rule).data;
        if data.is_empty() {
            return Ok(None);
        }
        Ok(Some(self.extra_group(&[&self.gpu.storage_with("rule", data)?])))
    }

    pub fn pipeline(&self, kernel: &Kernel, kind: PageKind) -> wgpu::ComputePipeline {
        let compile = || -> wgpu::ComputePipeline {
            let Groups { uniforms, segment, extra } = &*self.groups;
            let groups: Vec<&wgpu::BindGroupLayout> =
                [uniforms, segment].into_iter().chain(extra[..kernel.extra_buffers()].last()).collect();
            let source = self.source(kernel, kind);
            self.gpu.compute_pipeline(kernel.entry_point(), &source, Some(&self.gpu.pipeline_layout(&groups)))
        };
        self.slot_for(kernel, kind).get_or_init(compile).clone()
    }

    fn slot_for(&self, kernel: &Kernel, kind: PageKind) -> Slot {
        let mut pipelines = self.pipelines.lock();
        let is_passing =
            |(known, _): &(Kernel, PageKind)| ![None, Some(&Rule::life()), kernel.rule()].contains(&known.rule());
        if kernel.rule().is_some()
            && !pipelines.contains_key(&(kernel.clone(), kind))
            && pipelines.keys().filter(|known| is_passing(known)).count() >= MOST_PASSING
        {
            pipelines.retain(|known, _| !is_passing(known));
        }
        Arc::clone(pipelines.entry((kernel.clone(), kind)).or_default())
    }

    pub fn is_compiled(&self, kernel: &Kernel, kind: PageKind) -> bool {
        self.pipelines.lock().get(&(kernel.clone(), kind)).is_some_and(|slot| slot.get().is_some())
    }

    /// Returns a context whose tiles never sleep, to measure what tracking their changes costs. Its cells are right,
    /// but its counts are not kept up to date.
    pub fn sleepless(&self) -> Self {
        self.with_options(KernelOptions { tiles_sleep: false, ..self.options })
    }

    pub fn with_options(&self, options: KernelOptions) -> Self {
        Self { options, pipelines: Arc::default(), verdicts: Arc::default(), ..self.clone() }
    }

    /// A context whose boards all have one shape, if the adapter can run that.
    pub fn with_shape(&self, shape: Shape) -> Result<Self> {
        shape.admit(&self.gpu)?;
        // A driver may lay out the lanes of each pipeline in its own way, so subgroups are checked on any.
        let checks_kernels = self.checks_kernels || matches!(shape, Shape::Subgroups { .. });
        Ok(Self { checks_kernels, ..self.unchecked_with(shape) })
    }

    /// A context whose bindings hold only a few pages of a grid, so that a small board spans several.
    pub fn with_small_bindings(&self, grid: Grid) -> Self {
        let binding = 14 * crate::engines::gpu::paging::Paging::new(grid, self.shape.into()).page_bytes();
        Self { limits: Limits { binding, ..self.limits }, ..self.clone() }
    }

    /// Takes the warnings about wrong kernels that the user has not yet been shown.
    pub fn take_warnings(&self) -> Vec<String> {
        self.verdicts.take_warnings()
    }

    /// Refuses a board that the adapter may not hold when it is full.
    pub fn admit(&self, size: Size, rule: &Rule) -> Result<()> {
        self.limits.admit(size, PageKind::new(self.shape, rule))
    }

    pub fn largest_square(&self, rule: &Rule) -> i64 {
        self.limits.largest_square(PageKind::new(self.shape, rule))
    }

    /// The most memory that a board can have.
    pub fn largest_buffer(&self) -> u64 {
        self.limits.buffer
    }

    /// Ends the work on other threads, because a driver may crash if the process ends during it.
    pub fn finish_compiling(&self) {
        self.is_closing.store(true, Ordering::Relaxed);
        self.compiler.finish();
        self.tuner.finish();
    }
}
