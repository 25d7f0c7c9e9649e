//! `lifeshift search`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::analysis::Species;
use crate::api::SearchReport;
use crate::census;
use crate::cli::engine::{EngineChoice, GpuArguments};
use crate::cli::experiment::create_csv;
use crate::cli::search_state::SearchFiles;
use crate::cli::values::{self, Densities};
use crate::cli::{search_report, terminal};
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::files::are_one_file;
use crate::life::{Edges, Grid, Rule, Size, Soup, Symmetry};
use crate::platform::{Threads, Watch};
use crate::search::{BoardSoup, Searcher, SmallSoup, SoupList, new_root};
use crate::simulation::EdgeChoice;
use crate::words::{grouped, printable};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
/// Nearly everything is new at first, so finds are announced only after this time.
const QUIET_START: Duration = Duration::from_secs(1);
const LONGEST_ROOT: usize = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many soups; with several densities, how many at each
    #[arg(long, value_name = "N", value_parser = values::interval)]
    soups: u64,
    /// What the seeds of Catagolue's soups start with [default: a new one, or that of --state]
    #[arg(long, value_name = "TEXT", conflicts_with = "size", allow_hyphen_values = true)]
    root: Option<String>,
    /// One of Catagolue's, such as C1, 8x32 or D2_+1; with --size, one of C2, C4, D2+, D2x, D4+, D4x or D8
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: String,
    /// A two-state rule of range 1
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// Fill boards of this size, in place of Catagolue's 16 × 16 soups on the open plane
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What lies beyond their edge [default: dead]
    #[arg(long, value_parser = values::edges(), requires = "size")]
    edges: Option<EdgeChoice>,
    /// Their density, or a sweep such as 10%..60%:5% [default: 35%]
    #[arg(long, value_name = "DENSITY", value_parser = values::densities, requires = "size")]
    soup: Option<Densities>,
    /// Their first seed [default: 0]
    #[arg(long, value_name = "N", requires = "size")]
    seed: Option<u64>,
    /// What runs them [default: auto]
    #[arg(long, value_enum)]
    engine: Option<EngineChoice>,
    /// How many soups to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::up_to::<1024>)]
    threads: Option<u32>,
    /// Keep the results in this file, and carry on from it if it is there
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Write each soup's seed, density, lifespan and final population to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gpu: GpuArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.csv.as_ref().zip(arguments.state.as_ref()).is_some_and(|(csv, state)| are_one_file(csv, state)) {
        return Err(Error::Usage("--csv and --state name the same file".to_owned()));
    }
    // The options are checked before any file is touched.
    soup_list(arguments, String::new())?;
    terminal::catch_interrupts();
    let csv = arguments.csv.as_deref().map(|path| Ok::<_, Error>((path, create_csv(path, None, None)?))).transpose()?;
    let mut files = SearchFiles::open(arguments.state.as_deref())?;
    let root = arguments.root.clone().or(files.state.root.take()).unwrap_or_else(new_root);
    let soups = soup_list(arguments, root.clone())?;
    files.state.root = arguments.size.is_none().then_some(root);
    let soups = files.begin(soups, csv)?;
    let total = arguments.soups.saturating_mul(soups.variants());
    let threads = Threads::up_to(arguments.threads.unwrap_or(0) as usize);
    let engine = engine_for(arguments, &soups, soups.threads_for_each(&threads))?;
    let mut searcher = Searcher::new(soups.clone(), engine, threads);
    let started = Instant::now();
    let before = files.state.haul.soups;
    let outcome = terminal::with_progress("Searching", async |watch| {
        search(&mut searcher, &soups, total, &mut files, watch).await
    });
    // Whatever has ended the search, the soups that were counted are kept.
    let written = files.finish();
    let haul = &files.state.haul;
    let report = SearchReport::of(haul, &soups, files.state.root.as_deref(), haul.soups - before, started.elapsed());
    if outcome.is_ok() || matches!(outcome, Err(Error::Cancelled)) {
        if arguments.json { terminal::print_json(&report) } else { terminal::print(&search_report::table(&report)) }?;
    }
    written.and(match outcome {
        Err(Error::Cancelled) => Err(Error::Unfinished(format!("interrupted after {} soups", grouped(haul.soups)))),
        outcome => outcome,
    })
}

async fn search(
    searcher: &mut Searcher,
    soups: &SoupList,
    total: u64,
    files: &mut SearchFiles,
    watch: Watch<'_>,
) -> Result<()> {
    let started = Instant::now();
    let mut last_save = started;
    let mut is_failing = false;
    while files.state.haul.soups < total {
        let done = files.state.haul.soups;
        let watch = watch.at(done as f64 / total as f64);
        watch.report(0.0).await?;
        let least_lifespan = if files.has_rows() { 0 } else { files.state.haul.least_lifespan() };
        let mut announce = |species: &Species, number: u64| {
            if started.elapsed() > QUIET_START {
                terminal::tell("new", &format!("{species}, a {}, in {}", species.description(), soups.soup(number)));
            }
        };
        for (number, outcome) in (done..).zip(searcher.run_batch(done..total, least_lifespan, watch).await?) {
            if files.has_rows() {
                files.add_row(&soups.soup(number), &outcome)?;
            }
            files.state.haul.add(&outcome, &mut announce);
        }
        if last_save.elapsed() > BETWEEN_SAVES {
            // Another program, such as a sync client, may hold the file for a while. The next save tries again.
            let saved = files.save();
            if let Err(error) = &saved
                && !is_failing
            {
                terminal::tell("warning", &format!("{error}; the search goes on, and keeps trying to save"));
            }
            is_failing = saved.is_err();
            last_save = Instant::now();
        }
    }
    Ok(())
}

fn soup_list(arguments: &Arguments, root: String) -> Result<SoupList> {
    let usage = |error: Error| Error::Usage(error.to_string());
    let (rule, grid) = Grid::split_off(&arguments.rule).map_err(usage)?;
    if grid.is_some() {
        return Err(Error::Usage(
            "a search takes its board from --size and --edges; leave the suffix off --rule".to_owned(),
        ));
    }
    let rule = rule.parse().and_then(|rule| census::admit(&rule)).map_err(usage)?;
    let Some(size) = arguments.size else {
        let given = arguments.root.as_deref().unwrap_or_default();
        if given.len() > LONGEST_ROOT || printable(given) != given {
            return Err(Error::Usage(format!("--root must be one line of at most {LONGEST_ROOT} bytes")));
        }
        let shape = arguments.symmetry.parse().map_err(Error::Usage)?;
        return Ok(SoupList::Small(SmallSoup { rule, shape, seed: root, is_mirrored: false }));
    };
    let EdgeChoice::Bounded(edges) = arguments.edges.unwrap_or(EdgeChoice::Bounded(Edges::Dead)) else {
        return Err(Error::SizedOpenBoard);
    };
    let symmetry: Symmetry = arguments.symmetry.parse().map_err(Error::Usage)?;
    symmetry.admit(size).map_err(Error::Usage)?;
    let Densities(densities) = arguments.soup.clone().unwrap_or(Densities(vec![Soup::DEFAULT_DENSITY]));
    let grid = Grid::bounded(size, edges)?;
    let first = BoardSoup { rule, grid, density: densities[0], seed: arguments.seed.unwrap_or(0), symmetry };
    Ok(SoupList::Boards(first, densities))
}

/// Chooses the engine. Catagolue's soups are so small that only the CPU suits them.
fn engine_for(arguments: &Arguments, soups: &SoupList, threads: &Threads) -> Result<Engine> {
    let SoupList::Boards(first, _) = soups else { return Ok(Engine::CPU) };
    let gpu = arguments.gpu.clone();
    let size = arguments.size;
    let pinned = arguments.engine.and_then(EngineChoice::pinned);
    let engine = Engine::choose(pinned, None, threads.clone(), move || gpu.context_for(size, None))?;
    engine.admit(&Rule::Binary(first.rule), first.grid)?;
    Ok(engine)
}
