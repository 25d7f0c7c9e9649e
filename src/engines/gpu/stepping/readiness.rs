//! Whether an evolve kernel may touch a user's board: it must be compiled and, on a real GPU, must
//! have given the reference's cells on a small board first.

use crate::device::Gpu;
use crate::engines::gpu::context::{Compiling, GpuContext, Verdict};
use crate::engines::gpu::kernels::{Kernel, PageKind, RuleCode, Shape};
use crate::engines::gpu::tuning::{BoardMaker, Comparison, examine};
use crate::error::{Error, Result};
use crate::life::{Edges, Grid, Rule, Size};
use crate::platform::{Block, hold_up};
use crate::words::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    /// The kernel is being compiled or checked on another thread.
    Soon,
    /// The kernel gives wrong cells on this adapter.
    Never,
}

/// The kernel that takes pages of some kind ahead by `leap` generations of a rule.
#[derive(Clone)]
pub struct Evolver {
    pub rule: Rule,
    pub kind: PageKind,
    pub leap: i32,
    pub new_board: BoardMaker,
}

impl Evolver {
    fn kernel(&self) -> Kernel {
        Kernel::evolving(&self.rule, self.kind.shape, self.leap)
    }

    /// Whether the kernel can be used with no compiling or checking. The kernel for one generation compiles in no time.
    pub fn is_at_hand(&self, context: &GpuContext) -> bool {
        self.verdict(context) == Some(Verdict::Right)
            && (self.leap == 1 || context.is_compiled(&self.kernel(), self.kind))
    }

    /// Compiles and checks the kernel, on this thread or on another as the context prefers.
    pub fn prepare(&self, context: &GpuContext) -> Result<Readiness> {
        if let Some(failure) = context.verdicts.take_failure() {
            return Err(failure);
        }
        let verdict = match self.verdict(context) {
            Some(Verdict::Wrong) => Verdict::Wrong,
            _ if context.compiling == Compiling::InBackground && !self.is_at_hand(context) => {
                let theirs = context.clone();
                let evolver = self.clone();
                context.compiler.try_start(async move || evolver.prepare_in_background(&theirs).await);
                hold_up();
                return Ok(Readiness::Soon);
            }
            Some(verdict) => verdict,
            None => self.check(context).block()?,
        };
        match verdict {
            Verdict::Right => Ok(Readiness::Ready),
            Verdict::Wrong if self.leap > 1 => Ok(Readiness::Never),
            Verdict::Wrong => Err(Error::Mismatch(format!(
                "{} gives wrong cells under {} even with the plainest kernel, so the board was left as it was. \
                 Update its driver, or choose another adapter or engine. `lifeshift check` gives a report",
                context.gpu.name(),
                excerpt(&self.rule.to_string())
            ))),
        }
    }

    async fn prepare_in_background(&self, context: &GpuContext) {
        if context.gpu.compiles_late()
            && let Err(error) = self.fill_driver_cache(context).await
        {
            log::warn!("could not compile ahead: {error}");
        }
        context.pipeline(&self.kernel(), self.kind);
        if self.verdict(context).is_none()
            && let Err(error) = self.check(context).await
        {
            context.verdicts.fail(error);
        }
    }

    /// lavapipe compiles a kernel at its first dispatch, holding up the queue and so the window.
    /// Running it once on a device of its own leaves the machine code in the driver's cache.
    async fn fill_driver_cache(&self, context: &GpuContext) -> Result<()> {
        let spare = GpuContext::new(Gpu::open(&context.gpu.adapter).await?);
        let grid = Grid::bounded(Size::square(8), Edges::Dead)?;
        let Self { rule, kind, leap, new_board } = self;
        let comparison =
            Comparison { rule: rule.clone(), grid, area: grid.area(), shape: kind.shape, leap: *leap, leaps: 1 };
        comparison.run(&spare, *new_board).await.map(drop)
    }

    /// Returns the verdict of this run or an earlier one. If the context checks no kernels, all count as right.
    fn verdict(&self, context: &GpuContext) -> Option<Verdict> {
        if !context.checks_kernels {
            return Some(Verdict::Right);
        }
        context.verdicts.get(&self.kernel(), self.kind).unwrap_or_else(|| {
            let remembered = context.cache.read(&context.source(&self.kernel(), self.kind));
            self.note(context, remembered);
            remembered
        })
    }

    async fn check(&self, context: &GpuContext) -> Result<Verdict> {
        let verdict = examine(context, &self.rule, self.kind, self.leap, self.new_board).await?;
        context.cache.write(&context.source(&self.kernel(), self.kind), &verdict);
        self.note(context, Some(verdict));
        Ok(verdict)
    }

    fn note(&self, context: &GpuContext, verdict: Option<Verdict>) {
        context.verdicts.set(&self.kernel(), self.kind, verdict);
        if verdict == Some(Verdict::Wrong) && self.leap > 1 {
            context.verdicts.warn(format!(
                "the kernel {} gives wrong cells on {}, so a plainer and slower one is used. Your cells are exact. \
                 `lifeshift check` gives a report",
                self.kind.shape,
                context.gpu.name()
            ));
        }
    }
}

/// Chooses the kind of page for a new board. If the subgroup kernel is wrong on this adapter, slabs are used.
pub fn kind_for(
    context: &GpuContext,
    grid: Grid,
    rule: &Rule,
    is_full: bool,
    new_board: BoardMaker,
) -> Result<PageKind> {
    let kind = PageKind::new(context.shape_for(grid, is_full), rule);
    let has_subgroups = matches!(kind.shape, Shape::Subgroups { .. }) && RuleCode::of(rule).leaps;
    if has_subgroups
        && (Evolver { rule: rule.clone(), kind, leap: kind.shape.longest_leap(), new_board }).prepare(context)?
            == Readiness::Never
    {
        return Ok(PageKind::new(Shape::FOR_GPUS, rule));
    }
    Ok(kind)
}
