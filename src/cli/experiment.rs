//! The options of `lifeshift run` that watch the population on the way.

use std::ffi::OsStr;
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::path::{Path, PathBuf};

use super::values;
use crate::analysis::LifespanFinder;
use crate::error::{Error, Result};
use crate::files::{AtomicFile, are_one_file};
use crate::simulation::{Universe, Watch};
use crate::words::printable;

#[derive(clap::Args)]
#[group(id = "experiment", conflicts_with = "verify")]
pub struct ExperimentArguments {
    /// Log the population to this file, as generation,population
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Generations between rows of the log; a multiple of 24 runs fastest [default: 1]
    #[arg(long, value_name = "N", value_parser = values::interval, requires = "csv")]
    every: Option<u64>,
    /// Stop once the population has repeated for 2,400 generations, or else at --generations
    #[arg(long)]
    pub until_settled: bool,
}

pub struct Experiment {
    log: Option<Log>,
    /// Whether the run is wanted for more than its log, and so goes on if that fails.
    has_output: bool,
    settling: Option<LifespanFinder>,
    /// The generation since which the board has been settled.
    pub settled_at: Option<u64>,
}

impl Experiment {
    /// Opens the log now, so that an unwritable one is found before a long run.
    pub fn new(arguments: &ExperimentArguments, input: Option<&OsStr>, output: Option<&Path>) -> Result<Self> {
        let open = |path: &Path| {
            create_csv(path, input, output).map(|file| Log::new(file, path, arguments.every.unwrap_or(1)))
        };
        let log = arguments.csv.as_deref().map(open).transpose()?;
        Ok(Self { log, has_output: output.is_some(), ..Self::without_log(arguments.until_settled) })
    }

    pub fn without_log(until_settled: bool) -> Self {
        Self { log: None, has_output: false, settling: until_settled.then(LifespanFinder::default), settled_at: None }
    }

    /// The exact generation at which the board settled, if it has.
    pub fn lifespan(&mut self, watch: Watch<'_>) -> Result<Option<u64>> {
        self.settling.as_mut().zip(self.settled_at).map_or(Ok(None), |(finder, since)| finder.lifespan(since, watch))
    }

    /// Advances to `target` or until settled, at full speed between the generations that are counted.
    pub fn run(&mut self, universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<()> {
        let start = universe.generation();
        loop {
            let now = universe.generation();
            let population = universe.summary()?.population;
            let mut stop = target;
            if let Some(log) = self.log.as_mut().filter(|log| log.outcome.is_ok()) {
                let overdue = (now - start) % log.every;
                if overdue == 0 {
                    log.write(&format!("{now},{population}"));
                }
                if log.outcome.is_err() && !self.has_output {
                    return Ok(());
                }
                stop = stop.min(now + (log.every - overdue));
            }
            if let Some(finder) = &mut self.settling {
                self.settled_at = finder.observe(universe, population)?;
                stop = stop.min(finder.settling.next_sample(now));
            }
            if now == target || self.settled_at.is_some() {
                return Ok(());
            }
            let done =
                |share: f64| -> f64 { ((now - start) as f64 + share * (stop - now) as f64) / (target - start) as f64 };
            universe.run_to(stop, &mut |share| watch(done(share)))?;
        }
    }

    /// Puts the log in its place, with the rows that it has.
    pub fn finish(self) -> Result<()> {
        let Some(Log { file, name, outcome, .. }) = self.log else { return Ok(()) };
        match outcome.and_then(|()| file.into_inner().map_err(IntoInnerError::into_error)) {
            Ok(file) => file.commit(),
            // Its reader has all that it wants, as `head` does.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(error) => Err(Error::Io(error).in_file(name)),
        }
    }
}

struct Log {
    file: BufWriter<AtomicFile>,
    name: String,
    every: u64,
    outcome: io::Result<()>,
}

impl Log {
    fn new(file: AtomicFile, path: &Path, every: u64) -> Self {
        let name = printable(&path.to_string_lossy());
        let mut log = Self { file: BufWriter::new(file), name, every, outcome: Ok(()) };
        log.write("generation,population");
        log
    }

    fn write(&mut self, row: &str) {
        self.outcome = writeln!(self.file, "{row}");
    }
}

/// The file for `--csv`, unless that would take the place of another.
pub fn create_csv(csv: &Path, input: Option<&OsStr>, output: Option<&Path>) -> Result<AtomicFile> {
    if csv == Path::new("-") {
        return Err(Error::Usage("--csv needs a file, since the summary goes to standard output".to_owned()));
    }
    for (name, path, dash) in [("the input", input.map(Path::new), "/dev/stdin"), ("--output", output, "/dev/stdout")] {
        // A member of a zip is named through the zip's own path.
        let mut files = path.into_iter().flat_map(|path| if path == "-" { Path::new(dash) } else { path }.ancestors());
        if files.any(|file| !file.is_dir() && are_one_file(file, csv)) {
            return Err(Error::Usage(format!("--csv and {name} name the same file")));
        }
    }
    AtomicFile::create(csv)
}
