//! `lifeshift check`.

use super::board::GpuArguments;
use super::terminal;
use crate::check::Report;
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
    let engine = arguments.gpu.new_engine()?;
    let report = terminal::with_progress("Checking", |watch| Report::make(&engine, watch))?;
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
