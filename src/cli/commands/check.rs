//! `lifeshift check`.

use crate::check::Report;
use crate::cli::engine::GpuArguments;
use crate::cli::terminal;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gpu: GpuArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let context = arguments.gpu.new_context()?;
    let report = terminal::with_progress("Checking", async |watch| Report::make(&context, watch).await)?;
    if arguments.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print(&report.to_string())?;
    }
    if report.failures() > 0 {
        return Err(Error::Mismatch(format!("{} failed {} of the checks", report.adapter, report.failures())));
    }
    Ok(())
}
