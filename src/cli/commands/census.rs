//! `lifeshift census`.

use std::path::PathBuf;

use crate::census::{self, Census, SpeciesCount};
use crate::cli::board::{self, BoardArguments};
use crate::cli::experiment::{Experiment, create_csv};
use crate::cli::{terminal, values};
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::life::Point;
use crate::simulation::Universe;
use crate::words::{excerpt, grouped};

/// A gun, or a rule that boils for ever, is counted after so many generations.
const PATIENCE: u64 = 120_000;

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

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
struct Report<'a> {
    generation: u64,
    rule: String,
    population: u64,
    unsettled_cells: u64,
    objects: Vec<Line<'a>>,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    kind: &'a str,
    period: u64,
    count: u64,
    at: [i64; 2],
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = arguments.board.start(true)?;
    census::admit(start.rule()).map_err(|error| Error::Usage(error.to_string()))?;
    terminal::catch_interrupts();
    let csv =
        arguments.csv.as_deref().map(|path| create_csv(path, arguments.board.input.as_deref(), None)).transpose()?;
    let engine = arguments.board.engine_for(&start, arguments.generations)?;
    let mut universe = board::build(start, &engine)?;
    let target = universe.generation_after(arguments.generations.unwrap_or(PATIENCE))?;
    let mut experiment = Experiment::without_log(arguments.generations.is_none());
    match terminal::with_progress("Running", |watch| experiment.run(&mut universe, target, watch)) {
        Ok(()) if arguments.generations.is_none() && !experiment.has_settled() => {
            terminal::tell(
                "note",
                &format!("not settled after {} generations; --generations goes further", grouped(PATIENCE)),
            );
        }
        outcome => outcome?,
    }

    let census = terminal::with_progress("Counting", |watch| Census::take(&universe, watch))?;
    let report = Report {
        generation: census.generation,
        rule: format!("{}{}", universe.rule(), universe.grid()),
        population: census.population,
        unsettled_cells: census.unsettled,
        objects: census.entries.iter().map(|entry| line(entry, &universe)).collect(),
    };
    // A failure to write one does not cost the other.
    let written = csv
        .zip(arguments.csv.as_ref())
        .map_or(Ok(()), |(file, path)| write_csv(file, &report.objects).map_err(|error| error.in_file(path.display())));
    written.and(if arguments.json {
        terminal::print_json(&report)
    } else {
        terminal::print(&table(&report, &census.entries))
    })
}

fn line<'a>(SpeciesCount { species, count, places }: &'a SpeciesCount, universe: &Universe) -> Line<'a> {
    let Point { x, y } = universe.grid().wrapped(places[0].corner());
    Line {
        apgcode: &species.apgcode,
        name: species.name,
        kind: species.kind,
        period: species.period,
        count: *count,
        at: [x, y],
    }
}

fn write_csv(mut file: AtomicFile, lines: &[Line<'_>]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(&mut file);
    let rows = lines.iter().map(|line| (line.apgcode, line.name, line.kind, line.period, line.count, line.at));
    (writer.write_record(["apgcode", "name", "kind", "period", "count", "x", "y"]))
        .and_then(|()| rows.into_iter().try_for_each(|row| writer.serialize(row)))
        .map_err(std::io::Error::from)?;
    writer.flush()?;
    drop(writer);
    file.commit()
}

fn table(report: &Report<'_>, entries: &[SpeciesCount]) -> String {
    let objects: u64 = report.objects.iter().map(|line| line.count).sum();
    let row =
        |[count, name, kind, at, code]: [&str; 5]| format!("{count:>11}  {name:<26} {kind:<16} {at:<18} {code}\n");
    let rows = report.objects.iter().zip(entries).map(|(line, entry)| {
        let at = Point::new(line.at[0], line.at[1]).to_string();
        row([
            &grouped(line.count),
            line.name.unwrap_or_default(),
            &entry.species.description(),
            &at,
            &excerpt(line.apgcode),
        ])
    });
    let heading = (objects > 0).then(|| row(["Count", "Name", "Kind", "One is at", "apgcode"]));
    format!(
        "{}Generation {} of {}. Objects: {}. Kinds: {}. Unsettled cells: {} of {}.",
        heading.into_iter().chain(rows).collect::<String>(),
        grouped(report.generation),
        report.rule,
        grouped(objects),
        grouped(report.objects.len() as u64),
        grouped(report.unsettled_cells),
        grouped(report.population),
    )
}
