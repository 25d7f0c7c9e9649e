//! The benchmark. A kernel is checked before it is timed, and a row is compared with another of the same
//! run, since a ratio means more on a noisy machine than a rate does.

mod baseline;
mod case;
mod choosing;
mod cores;
mod deep_time;
mod drawing;
mod exploring;
mod families;
mod kernels;
mod processes;
mod sparse;

use crate::device::Class;
use crate::engines::gpu::GpuContext;
use crate::error::Result;

pub use choosing::choosing;
pub use cores::{cores, vectors};
pub use deep_time::deep_time;
pub use drawing::drawing;
pub use exploring::{atlas, census, search};
pub use families::families;
pub use kernels::{kernels, leap_source, scale, sweep};
pub use processes::{OWN_COMMAND, processes};
pub use sparse::sparse;

const UPDATES: &str = "cell updates/s";

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
pub struct Row {
    pub name: String,
    pub value: f64,
    pub unit: &'static str,
    pub comparison: Option<Comparison>,
}

#[derive(serde::Serialize)]
pub struct Comparison {
    pub ratio: f64,
    pub to: &'static str,
    /// The least ratio that the project aims for on this kind of adapter, at the default size.
    pub target: Option<f64>,
}

/// Takes each row as soon as it is measured.
pub type Record<'a> = &'a mut dyn FnMut(Row) -> Result<()>;

/// Most targets are ratios that mean something only on a software driver.
fn on_software(context: &GpuContext, target: f64) -> Option<f64> {
    (context.gpu.class == Class::Software).then_some(target)
}

/// The cards for which the project has aims of its own.
fn is_hopper(context: &GpuContext) -> bool {
    ["H100", "H200"].iter().any(|card| context.gpu.name().contains(card))
}

impl Row {
    fn new(name: impl Into<String>, value: f64, unit: &'static str) -> Self {
        Self { name: name.into(), value, unit, comparison: None }
    }

    fn compared(self, ratio: f64, to: &'static str, target: Option<f64>) -> Self {
        Self { comparison: Some(Comparison { ratio, to, target }), ..self }
    }
}
