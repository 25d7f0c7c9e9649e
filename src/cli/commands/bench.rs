//! `lifeshift bench`.

use std::io::Write;
use std::path::PathBuf;

use crate::bench::{self, Row};
use crate::cli::engine::GpuArguments;
use crate::cli::terminal;
use crate::device;
use crate::engines::gpu::tuning::autotune;
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::life::{Edges, Grid, Size};
use crate::words::rounded;

#[derive(clap::Args)]
pub struct Arguments {
    /// The side of the main board; other rows use from half to eight times this
    #[arg(long, value_name = "N", default_value_t = 8192, value_parser = clap::value_parser!(i64).range(64..=1 << 20))]
    size: i64,
    /// Time only the kernels, which takes seconds
    #[arg(long)]
    quick: bool,
    /// Time every kernel shape instead, and name the best
    #[arg(long, conflicts_with = "quick")]
    sweep: bool,
    /// Write the leap kernel's WGSL for Life to this file instead
    #[arg(long, value_name = "FILE")]
    dump_shader: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gpu: GpuArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut context = arguments.gpu.new_context()?;
    // The benchmark checks each kernel itself, and must not time a plainer one in its place.
    context.checks_kernels = false;
    terminal::catch_interrupts();
    autotune::tune(&context, &mut terminal::check_interrupt)?;
    if let Some(path) = &arguments.dump_shader {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bench::leap_source(&context).as_bytes())
            .map_err(|error| Error::from(error).in_file(path.display()))?;
        return file.commit();
    }
    let adapter = device::describe(&context.gpu.info);
    let say = |text: &str| -> Result<()> { if arguments.json { Ok(()) } else { terminal::print(text) } };
    let shape_at = |side: i64| {
        Grid::bounded(Size::square(side), Edges::Dead).map(|grid| context.shape_for(grid, true).to_string())
    };
    let shape = shape_at(arguments.size)?;
    let largest = shape_at(8 * arguments.size)?;
    let other = if largest == shape { String::new() } else { format!(", and {largest} for the largest board") };
    say(&format!("{adapter}, shape {shape}{other}. Each kernel is checked against the CPU reference, then timed."))?;

    let mut rows: Vec<Row> = Vec::new();
    let mut record = |row: Row| -> Result<()> {
        say(&line(&row))?;
        rows.push(row);
        terminal::check_interrupt()
    };
    if arguments.sweep {
        let best = bench::sweep(&context, arguments.size, &mut record)?.to_string();
        say(&format!("The best is {best}. Use it with --shape {best}, or set LIFESHIFT_SHAPE."))?;
    } else {
        bench::kernels(&context, arguments.size, &mut record)?;
        if !arguments.quick {
            bench::families(&context, arguments.size, &mut record)?;
            bench::scale(&context, arguments.size, &mut record)?;
            bench::drawing(&context, arguments.size, &mut record)?;
            bench::census(&context, arguments.size, &mut record)?;
            bench::search(&mut record)?;
            bench::atlas(&context, &mut record)?;
            bench::sparse(&context, &mut record)?;
            bench::vectors(&mut record)?;
            bench::cores(arguments.size, &mut record)?;
            bench::deep_time(&context, &mut record)?;
            bench::choosing(&context, &mut record)?;
            bench::processes(&context, arguments.size, &mut record)?;
        }
    }
    if arguments.json {
        let report = serde_json::json!({ "adapter": adapter, "shape": shape, "size": arguments.size, "rows": rows });
        terminal::print_json(&report)?;
    }
    Ok(())
}

fn line(row: &Row) -> String {
    let comparison = row.comparison.as_ref().map_or_else(String::new, |comparison| {
        let verdict = comparison.target.map_or_else(String::new, |target| {
            format!(" (target {target}: {})", if comparison.ratio >= target { "met" } else { "MISSED" })
        });
        format!("{:>6} × {}{verdict}", rounded(comparison.ratio), comparison.to)
    });
    format!("{:<44} {:>14} {:<15} {comparison}", row.name, rounded(row.value), row.unit)
}
