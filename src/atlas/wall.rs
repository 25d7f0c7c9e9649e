//! The tori on the GPU: one buffer of two-bit cells, laid out as `shaders/atlas.wgsl` says.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::behaviour::Behaviour;
use super::rules::WallRule;
use crate::device::{Gpu, Readback};
use crate::error::{Error, Result};
use crate::life::{Binary, Point, Rect, Size, Soup};
use crate::shader::assemble;
use crate::words::{bytes, grouped};

pub const MOST_TORI: usize = 4096;
pub const LARGEST_SIDE: u32 = 1024;
const MOST_BYTES: u64 = 256 << 20;
pub fn step_source(any_letters: bool) -> String {
    assemble("atlas", &[("ANY_LETTERS", any_letters.into())], &[])
}

fn any_letters(rules: &[WallRule]) -> bool {
    rules.iter().any(|rule| rule.counts().is_none())
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct RuleParams {
    pub births: u32,
    pub survivals: u32,
    pub last_age: u32,
    pub has_letters: u32,
    pub table: [u32; 16],
}

#[derive(Clone, Copy)]
pub struct WallLayout {
    pub side: u32,
    pub words_across: u32,
    pub planes: u32,
}

impl WallLayout {
    fn plane_words(self) -> usize {
        (self.side * self.words_across) as usize
    }

    fn torus_words(self) -> usize {
        self.planes as usize * self.plane_words()
    }
}

/// What every torus starts with.
#[derive(Clone, Debug, PartialEq)]
pub enum WallStart {
    Soup(Soup),
    Pattern(Arc<Vec<Point>>),
}

pub struct Wall {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    pub rules: Vec<WallRule>,
    pub generation: u64,
    pub shape: WallLayout,
    pub cells: wgpu::Buffer,
    /// The bind groups for even and odd generations, whose tables differ under some B0 rules.
    groups: [wgpu::BindGroup; 2],
    /// A sample of the present generation that is on its way.
    sampling: Option<Readback>,
}

impl Wall {
    pub fn new(gpu: &Gpu, rules: Vec<WallRule>, side: u32, start: WallStart) -> Result<Self> {
        let pipeline = gpu.compute_pipeline("advance", &step_source(any_letters(&rules)), None);
        Self::with_pipeline(gpu, pipeline, rules, side, start)
    }

    /// Makes a wall of the same size under other rules. It reuses the kernel unless only one has rules with letters.
    pub fn successor(&self, rules: Vec<WallRule>, start: WallStart) -> Result<Self> {
        if any_letters(&rules) != any_letters(&self.rules) {
            return Self::new(&self.gpu, rules, self.shape.side, start);
        }
        Self::with_pipeline(&self.gpu, self.pipeline.clone(), rules, self.shape.side, start)
    }

    /// Makes a wall with the same rules on tori of another size.
    pub fn with_side(&self, side: u32, start: WallStart) -> Result<Self> {
        Self::with_pipeline(&self.gpu, self.pipeline.clone(), self.rules.clone(), side, start)
    }

    fn with_pipeline(
        gpu: &Gpu,
        pipeline: wgpu::ComputePipeline,
        rules: Vec<WallRule>,
        side: u32,
        start: WallStart,
    ) -> Result<Self> {
        let oldest = rules.iter().map(|rule| rule.states - 2).max().unwrap_or(0);
        let shape =
            WallLayout { side, words_across: side.div_ceil(16), planes: 1 + u16::BITS - oldest.leading_zeros() };
        let size = 4 * (rules.len() * shape.torus_words()) as u64;
        let limit = MOST_BYTES.min(gpu.device.limits().max_storage_buffer_binding_size);
        if size > limit {
            return Err(Error::TooLarge(format!(
                "{} tori of {} would take {}, and the limit is {}; choose fewer or smaller ones",
                grouped(rules.len() as u64),
                Size::square(side.into()),
                bytes(size),
                bytes(limit)
            )));
        }
        let mut torus: Vec<u32> = vec![0; shape.torus_words()];
        let area = Size::square(side.into()).centred();
        let live: Vec<Point> = match start {
            WallStart::Soup(soup) => area.points().filter(|&at| soup.is_alive(at)).collect(),
            WallStart::Pattern(cells) => {
                let middle = Rect::bounding(cells.iter().copied()).unwrap_or_default().centre();
                cells.iter().map(|&at| at - middle).filter(|&at| area.contains(at)).collect()
            }
        };
        for Point { x, y } in live.into_iter().map(|at| at - area.corner()) {
            torus[(y * i64::from(shape.words_across) + x / 16) as usize] |= 1 << (2 * (x % 16));
        }
        let cells = gpu.storage_with("wall of rules", &torus.repeat(rules.len()))?;
        let sizes = gpu.storage_with("wall's sizes", &[side, shape.words_across, shape.planes])?;
        let group = |parity: usize| -> Result<wgpu::BindGroup> {
            let parameters: Vec<RuleParams> = rules.iter().map(|&rule| parameters_of(rule, parity)).collect();
            let parameters = gpu.storage_with("rules", &parameters)?;
            let resources = [&sizes, &parameters, &cells].map(wgpu::Buffer::as_entire_binding);
            Ok(gpu.bind(&pipeline.get_bind_group_layout(0), &resources))
        };
        let groups = [group(0)?, group(1)?];
        Ok(Self { groups, gpu: gpu.clone(), pipeline, rules, generation: 0, shape, cells, sampling: None })
    }

    /// Submits a short piece of the way to a later generation.
    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        self.sampling = None;
        let end = target.min(self.generation + ((32 << 20) / self.cells.size()).clamp(1, 240));
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        for generation in std::mem::replace(&mut self.generation, end)..end {
            pass.set_bind_group(0, &self.groups[(generation % 2) as usize], &[]);
            pass.dispatch_workgroups(self.rules.len() as u32, 1, 1);
        }
        drop(pass);
        self.gpu.submit(encoder)
    }

    /// Reads every torus back, and waits for the GPU to do so.
    pub async fn sample(&self) -> Result<WallSample> {
        let words = Readback::words_of(&self.gpu, &self.cells).await?;
        Ok(WallSample { shape: self.shape, words })
    }

    /// Gives a sample as [`Self::sample`] does, or `None` if it has yet to arrive and this thread may not wait.
    pub fn try_to_sample(&mut self) -> Result<Option<WallSample>> {
        let readback = self.sampling.take().map_or_else(|| Readback::of_buffer(&self.gpu, &self.cells), Ok)?;
        if !readback.poll()? {
            self.sampling = Some(readback);
            return Ok(None);
        }
        Ok(Some(WallSample { shape: self.shape, words: readback.take(<[u32]>::to_vec)? }))
    }
}

fn parameters_of(rule: WallRule, parity: usize) -> RuleParams {
    let table = Binary::from(rule.transitions).tables()[parity];
    let [births, survivals] = table.counts().map(u32::from);
    // The shader reads a block with its rows mirrored, which an isotropic rule does not notice.
    let table = bytemuck::cast(table.0);
    let has_letters = rule.counts().is_none().into();
    RuleParams { births, survivals, last_age: u32::from(rule.states) - 2, has_letters, table }
}

/// The cells of a wall at one generation.
pub struct WallSample {
    shape: WallLayout,
    words: Vec<u32>,
}

impl WallSample {
    /// Lists one word of a torus from each plane.
    fn digits(&self, torus: usize, word: usize) -> impl Iterator<Item = u32> {
        let length = self.shape.torus_words();
        self.words[torus * length..][word..length].iter().step_by(self.shape.plane_words()).copied()
    }

    pub fn population(&self, torus: usize) -> u64 {
        let live = (0..self.shape.plane_words()).map(|word| self.digits(torus, word).fold(0, |any, digit| any | digit));
        live.map(|cells| u64::from(cells.count_ones())).sum()
    }

    /// Judges a torus's rule. `other` is the wall [`super::LAG`] generations before or after.
    pub fn behaviour(&self, torus: usize, other: &Self, explodes: bool) -> Behaviour {
        Behaviour::of(self.population(torus), self.restless_share(torus, other), explodes)
    }

    /// The share of a torus's squares of 8 × 8 cells that differ in another sample.
    pub fn restless_share(&self, torus: usize, other: &Self) -> f64 {
        let side = self.shape.side as usize;
        let across = self.shape.words_across as usize;
        let mut changes: Vec<u32> = vec![0; side.div_ceil(8) * across];
        for word in 0..self.shape.plane_words() {
            let pairs = self.digits(torus, word).zip(other.digits(torus, word));
            changes[word / across / 8 * across + word % across] |=
                pairs.fold(0, |any, (ours, theirs)| any | ours ^ theirs);
        }
        let restless = bytemuck::cast_slice::<u32, u16>(&changes).iter().filter(|&&square| square != 0).count();
        restless as f64 / side.div_ceil(8).pow(2) as f64
    }

    /// The state of a cell, counted from the torus's top-left one.
    #[cfg(test)]
    pub fn state_at(&self, torus: usize, Point { x, y }: Point) -> u8 {
        let digits = self.digits(torus, (y * i64::from(self.shape.words_across) + x / 16) as usize);
        let bits: u32 = digits.enumerate().map(|(plane, word)| (word >> (2 * (x % 16)) & 1) << plane).sum();
        if bits < 2 { bits as u8 } else { (bits / 2 + 1) as u8 }
    }
}
