//! Runs the checks, and lays their results out for a bug report.

use std::fmt;

use super::{cases, picture};
use crate::device::describe;
use crate::engines::gpu::{Board, GpuContext};
use crate::error::Result;
use crate::platform::Watch;

/// The field names are a promise to the programs that read them.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Report {
    pub adapter: String,
    driver: String,
    /// The fewest lanes in a subgroup, or 0 without subgroups.
    subgroup_size: u32,
    checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
struct Check {
    name: String,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

impl Check {
    /// A check that could not be finished has failed too.
    fn new(name: String, outcome: Result<Option<String>>) -> Self {
        let fault = outcome.unwrap_or_else(|error| Some(error.to_string()));
        Self { name, passed: fault.is_none(), fault }
    }
}

impl Report {
    pub async fn make(context: &GpuContext, watch: Watch<'_>) -> Result<Self> {
        let cases = cases::all(context)?;
        let count = cases.len();
        let mut checks = Vec::new();
        for case in cases {
            watch.report(checks.len() as f64 / count as f64).await?;
            checks.push(Check::new(case.name, case.comparison.run(&case.context, Board::boxed).await));
        }
        checks.push(Check::new("A picture".to_owned(), picture::first_wrong_pixel(context).await));
        let info = &context.gpu.info;
        Ok(Self {
            adapter: describe(info),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            subgroup_size: context.gpu.narrowest_subgroup(),
            checks,
        })
    }

    pub fn failures(&self) -> usize {
        self.checks.iter().filter(|check| !check.passed).count()
    }

    pub fn verdict(&self) -> String {
        match self.failures() {
            0 => format!("All {} checks passed.", self.checks.len()),
            failures => format!("{failures} of {} checks failed.", self.checks.len()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use std::env::consts::{ARCH, OS};
        let system = if OS.is_empty() { ARCH.to_owned() } else { format!("{OS}, {ARCH}") };
        writeln!(out, "lifeshift {} on {system}", env!("CARGO_PKG_VERSION"))?;
        writeln!(out, "Adapter    {}\nDriver     {}\nSubgroups  {}\n", self.adapter, self.driver, self.subgroup_size)?;
        for Check { name, fault, .. } in &self.checks {
            match fault {
                None => writeln!(out, "{name:<44} ok")?,
                Some(fault) => writeln!(out, "{name:<44} FAILED: {fault}")?,
            }
        }
        write!(out, "\n{}", self.verdict())
    }
}
