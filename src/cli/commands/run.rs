//! `lifeshift run`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::analysis::INTERVAL;
use crate::api::{Board, Output, Recipe};
use crate::cli::advice::explain;
use crate::cli::board::{self, BoardArguments};
use crate::cli::engine::EngineChoice;
use crate::cli::experiment::{Experiment, ExperimentArguments};
use crate::cli::{terminal, values};
use crate::engines::EngineKind;
use crate::error::{Error, Result};
use crate::files::{PatternFile, unused_path};
use crate::formats::Format;
use crate::life::{MAX_GENERATION, Rect};
use crate::platform::Block;
use crate::simulation::{Start, Verified, run_verified};
use crate::words::{grouped, printable, rounded};

#[derive(clap::Args)]
pub struct Arguments {
    /// How far to run from the input's own generation; 0 converts a file
    #[arg(long, short, value_name = "N", value_parser = values::count, required_unless_present = "until_settled")]
    generations: Option<u64>,
    /// Write the result: .rle, .mc, .cells, .lif, .json or .pbm, each also with .gz, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Compare the GPU with the CPU reference, in sampled regions if the job is large
    #[arg(long)]
    verify: bool,
    /// Whether the markings of a History, Super or Investigator pattern stay and evolve
    #[arg(long, value_name = "BOOL", action = clap::ArgAction::Set, num_args = 0..=1, require_equals = true,
        default_value_t = true, default_missing_value = "true")]
    keep_states: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    experiment: ExperimentArguments,
    #[command(flatten)]
    board: BoardArguments,
}

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
struct Report {
    generation: u64,
    population: u64,
    rule: String,
    bounds: Option<Rect>,
    /// The engine that the run ended on.
    engine: EngineKind,
    adapter: Option<String>,
    seconds: f64,
    cell_updates_per_second: f64,
    /// An engine that skips repeats has no rate of cell updates to tell people of.
    #[serde(skip)]
    skips_repeats: bool,
    /// How much was verified: `every-cell` or `sampled`.
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<&'static str>,
    /// A generation by which the board had settled. Only `--until-settled` gives it, as null if the run ended first.
    #[serde(skip_serializing_if = "Option::is_none")]
    settled_at: Option<Option<u64>>,
    /// The exact generation of settling. It is also null for a board that was too large to keep copies of.
    #[serde(skip_serializing_if = "Option::is_none")]
    lifespan: Option<Option<u64>>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let to_standard_output = arguments.output.as_deref() == Some(Path::new("-"));
    if to_standard_output && arguments.json {
        return Err(Error::Usage("--json and --output - both want standard output; write to a file".to_owned()));
    }
    if arguments.verify && arguments.board.engine.is_some_and(|choice| choice != EngineChoice::Gpu) {
        return Err(Error::Usage("--verify compares the GPU with the CPU, so it needs --engine gpu".to_owned()));
    }
    let mut options = arguments.board.options(!arguments.keep_states);
    if arguments.verify {
        options = options.engine(EngineKind::Gpu);
    }
    let Recipe { pattern, setup, .. } = board::open(arguments.board.input.as_deref(), &options)?;
    let is_matrix = pattern.as_ref().is_some_and(|pattern| pattern.is_matrix);
    let start = Start::new(pattern, &setup)?;
    let is_matrix = is_matrix && start.soup().is_none() && Format::Json.holds_states_of(start.rule());
    terminal::catch_interrupts();
    let stdout = &mut std::io::stdout();
    // The output is opened now, so that an unwritable output is found before a long run.
    let output = match &arguments.output {
        _ if to_standard_output => Some(Output::Stream(if is_matrix { Format::Json } else { Format::Rle }, stdout)),
        path => path.as_deref().map(PatternFile::create).transpose()?.map(Output::File),
    };
    let mut experiment =
        Experiment::new(&arguments.experiment, arguments.board.input.as_deref(), arguments.output.as_deref())?;
    let mut board = board::build(start, &options, arguments.generations)?;
    let target = arguments.generations.map_or(Ok(MAX_GENERATION), |count| board.universe.generation_after(count))?;

    if let Some(output) = &output {
        board.universe.admit(output.format()).block()?;
    }
    let started = Instant::now();
    let (mut verified, mut settler) = (None, None);
    let outcome = board.job("Running", async |universe, watch| {
        if arguments.verify {
            verified = Some(run_verified(universe, target, watch).await?);
        } else if arguments.experiment.until_settled {
            settler = experiment.settle(universe, target, watch).await?;
        } else {
            experiment.run(universe, target, None, watch).await?;
        }
        Ok(())
    });
    // A run that is cut short is still exact as far as it went, and that much is kept.
    let cut_short = match outcome {
        Ok(()) => None,
        Err(error @ Error::CutShort(_)) => Some(explain(&error)),
        Err(Error::Cancelled) => Some(format!("interrupted at generation {}", grouped(board.generation()))),
        Err(error) => return Err(error),
    };
    let mut report = report(&mut board, started, verified)?;
    if arguments.experiment.until_settled {
        let proved_at = settler.is_some().then_some(report.generation);
        // The result is worth keeping even if this second look fails or is interrupted.
        let lifespan = settler.and_then(|settler| {
            terminal::with_progress("Finding the lifespan", async |watch| settler.lifespan(watch).await).ok()?
        });
        report.settled_at = Some(lifespan.map(|lifespan| lifespan.next_multiple_of(INTERVAL)).or(proved_at));
        report.lifespan = Some(lifespan);
    }

    let kept = if output.is_some() { "; that generation was written" } else { "" };
    // A failure to write one file does not cost the other.
    let logged = experiment.finish();
    if let Some((output, path)) = output.zip(arguments.output.as_deref()) {
        write(&mut board, output, path)?;
    }
    logged?;
    if let Some(Verified::Sampled { regions }) = verified {
        let note = format!("too large to verify whole: sampled {regions} regions through their light cones");
        terminal::tell("note", &note);
    }
    if arguments.json {
        terminal::print_json(&report)?;
    } else if !to_standard_output {
        terminal::print(&summary(&report))?;
    }
    match cut_short {
        Some(cause) => Err(Error::Unfinished(format!("{cause}{kept}"))),
        None => Ok(()),
    }
}

fn report(board: &mut Board, started: Instant, verified: Option<Verified>) -> Result<Report> {
    // The count waits for the GPU, so it comes before the clock is read.
    let population = board.population()?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(Report {
        generation: board.generation(),
        population,
        rule: board.rule(),
        bounds: board.bounds()?,
        engine: board.engine(),
        adapter: board.universe.adapter(),
        seconds,
        cell_updates_per_second: board.universe.cell_updates() / seconds.max(1e-9),
        skips_repeats: board.universe.skips_repeats(),
        verified: verified.map(|verified| if verified == Verified::EveryCell { "every-cell" } else { "sampled" }),
        settled_at: None,
        lifespan: None,
    })
}

fn write(board: &mut Board, output: Output<'_>, path: &Path) -> Result<()> {
    let is_file = matches!(output, Output::File(_));
    if is_file && let Err(refusal) = board.universe.admit(output.format()).block() {
        // The box has grown vast during the run, whose result must not be lost.
        let spare = unused_path(path, if board.universe.skips_repeats() { "mc" } else { "rle" });
        write(board, Output::File(PatternFile::create(&spare)?), &spare)?;
        return Err(Error::TooLarge(format!("{refusal}. The result is in {}", printable(&spare.to_string_lossy()))));
    }
    let written = board.write_to(output);
    board::tell_warnings(board);
    written.map_err(|error| if is_file { error } else { error.in_file(terminal::STANDARD_OUTPUT) })
}

fn summary(report: &Report) -> String {
    let extent =
        report.bounds.map_or_else(String::new, |bounds| format!(" within {} at {}", bounds.size(), bounds.corner()));
    let verified = match report.verified {
        Some("sampled") => "\nThe sampled regions agree with the CPU reference.",
        Some(_) => "\nEvery cell agrees with the CPU reference.",
        None => "",
    };
    let settled = match (report.settled_at, report.lifespan.flatten()) {
        (_, Some(lifespan)) => format!("\nSettled since generation {}.", grouped(lifespan)),
        (Some(Some(_)), None) => "\nIt has settled.".to_owned(),
        (Some(None), None) => "\nNot proved to have settled.".to_owned(),
        (None, None) => String::new(),
    };
    let mut worker = report.adapter.clone().unwrap_or_else(|| format!("the {}", report.engine.title()));
    if report.skips_repeats {
        worker = report.engine.title().to_owned();
    } else {
        worker += &format!(", {} cell updates a second", rounded(report.cell_updates_per_second));
    }
    format!(
        "Generation {} of {}: population {}{extent}.{settled}\n{:.3} s on {worker}.{verified}",
        grouped(report.generation),
        report.rule,
        grouped(report.population),
        report.seconds,
    )
}
