//! `lifeshift census`.

use std::path::PathBuf;

use crate::analysis::describe_kind;
use crate::api::{Census, ObjectCount};
use crate::census;
use crate::cli::board::{self, BoardArguments};
use crate::cli::experiment::create_csv;
use crate::cli::{terminal, values};
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::life::Point;
use crate::words::{excerpt, grouped};

/// A gun, or a soup that never settles, is counted after this many generations.
const LONGEST_RUN: u64 = 120_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// How far to run before counting [default: until settled]
    #[arg(long, short, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write the objects to this file too
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let options = arguments.board.options(true);
    let start = arguments.board.start(&options)?;
    census::admit(start.rule()).map_err(|error| Error::Usage(error.to_string()))?;
    terminal::catch_interrupts();
    let csv =
        arguments.csv.as_deref().map(|path| create_csv(path, arguments.board.input.as_deref(), None)).transpose()?;
    let mut board = board::build(start, &options, arguments.generations)?;
    if let Some(generations) = arguments.generations {
        board.advance(generations)?;
    } else if !board.settle(LONGEST_RUN)? {
        let note = format!("not settled after {} generations; --generations goes further", grouped(LONGEST_RUN));
        terminal::tell("note", &note);
    }
    let census = board.census()?;
    // A failure to write the file does not cost the report.
    let written = match csv.zip(arguments.csv.as_ref()) {
        Some((file, path)) => write_csv(file, &census.objects).map_err(|error| error.in_file(path.display())),
        None => Ok(()),
    };
    written.and(if arguments.json { terminal::print_json(&census) } else { terminal::print(&table(&census)) })
}

fn write_csv(mut file: AtomicFile, objects: &[ObjectCount]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(&mut file);
    writer.write_record(["apgcode", "name", "kind", "period", "count", "x", "y"]).map_err(std::io::Error::from)?;
    for ObjectCount { apgcode, name, kind, period, count, at } in objects {
        writer.serialize((apgcode, name, kind, period, count, at)).map_err(std::io::Error::from)?;
    }
    writer.flush()?;
    drop(writer);
    file.commit()
}

fn table(census: &Census) -> String {
    let objects: u64 = census.objects.iter().map(|object| object.count).sum();
    let row =
        |[count, name, kind, at, code]: [&str; 5]| format!("{count:>11}  {name:<26} {kind:<16} {at:<18} {code}\n");
    let rows = census.objects.iter().map(|&ObjectCount { ref apgcode, name, kind, period, count, at: [x, y] }| {
        let at = Point::new(x, y).to_string();
        row([&grouped(count), name.unwrap_or_default(), &describe_kind(kind, period), &at, &excerpt(apgcode)])
    });
    let heading = (objects > 0).then(|| row(["Count", "Name", "Kind", "One is at", "apgcode"]));
    format!(
        "{}Generation {} of {}. Objects: {}. Kinds: {}. Unsettled cells: {} of {}.",
        heading.into_iter().chain(rows).collect::<String>(),
        grouped(census.generation),
        census.rule,
        grouped(objects),
        grouped(census.objects.len() as u64),
        grouped(census.unsettled_cells),
        grouped(census.population),
    )
}
