//! The options of `lifeshift run` that watch the population on the way.

use std::ffi::OsStr;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::values;
use crate::analysis::{Settler, without_trails};
use crate::error::{Error, Result};
use crate::export::Kind;
use crate::files::{AtomicFile, are_one_file};
use crate::formats::Format;
use crate::platform::Watch;
use crate::simulation::Universe;
use crate::words::printable;

#[derive(clap::Args)]
#[group(id = "experiment", conflicts_with = "verify")]
pub struct ExperimentArguments {
    /// Log the population to this file, as generation,population
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Generations between rows of the log; a multiple of 120 runs fastest [default: 1]
    #[arg(long, value_name = "N", value_parser = values::interval, requires = "csv")]
    every: Option<u64>,
    /// Stop once it is proved that the population repeats for ever, or else at --generations
    #[arg(long)]
    pub until_settled: bool,
}

pub struct Experiment {
    log: Option<Log>,
    /// Whether the run is wanted for more than its log, and so goes on if that fails.
    has_output: bool,
}

impl Experiment {
    /// Opens the log now, so that an unwritable one is found before a long run.
    pub fn new(arguments: &ExperimentArguments, input: Option<&OsStr>, output: Option<&Path>) -> Result<Self> {
        let mut log = None;
        if let Some(path) = &arguments.csv {
            let mut file = BufWriter::new(create_csv(path, input, output)?);
            let outcome = writeln!(file, "generation,population");
            let name = printable(&path.to_string_lossy());
            log = Some(Log { file, name, every: arguments.every.unwrap_or(1), outcome });
        }
        Ok(Self { log, has_output: output.is_some() })
    }

    /// Advances to `target` or until the board has settled. If it has, returns the settler that proved so.
    pub async fn settle(&mut self, universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<Option<Settler>> {
        // A trail never settles, so a board without trails is run first, to find how far to go.
        let mut plain = without_trails(universe).await?;
        let mut settler = Settler::new(plain.as_ref().unwrap_or(universe));
        let has_settled = match &mut plain {
            Some(plain) => {
                let has_settled = settler.run(plain, target, watch).await?;
                self.run(universe, plain.generation(), None, watch).await?;
                has_settled && universe.generation() == plain.generation()
            }
            None => self.run(universe, target, Some(&mut settler), watch).await?,
        };
        Ok(has_settled.then_some(settler))
    }

    /// Runs at full speed between the generations that are counted, and says whether the board has settled.
    pub async fn run(
        &mut self,
        universe: &mut Universe,
        target: u64,
        mut settler: Option<&mut Settler>,
        watch: Watch<'_>,
    ) -> Result<bool> {
        let start = universe.generation();
        loop {
            let now = universe.generation();
            let share_at = |generation: u64| (generation - start) as f64 / (target - start).max(1) as f64;
            let mut stop = target;
            if let Some(log) = self.log.as_mut().filter(|log| log.outcome.is_ok()) {
                let overdue = (now - start) % log.every;
                if overdue == 0 {
                    let population = universe.summary().await?.population;
                    log.outcome = writeln!(log.file, "{now},{population}");
                }
                if log.outcome.is_err() && !self.has_output {
                    return Ok(false);
                }
                stop = stop.min(now + (log.every - overdue));
            }
            if let Some(settler) = &mut settler {
                if settler.observe(universe, watch.at(share_at(now))).await? {
                    return Ok(true);
                }
                stop = stop.min(settler.next_stop(now));
            }
            if now == target {
                return Ok(false);
            }
            universe.run_to(stop, watch.part(share_at(now), share_at(stop))).await?;
        }
    }

    /// Puts the log in its place, with the rows that it has.
    pub fn finish(self) -> Result<()> {
        let Some(Log { file, name, outcome, .. }) = self.log else { return Ok(()) };
        let flush = || -> io::Result<AtomicFile> {
            outcome?;
            Ok(file.into_inner()?)
        };
        match flush() {
            Ok(file) => file.commit(),
            // The log's reader has closed the pipe because it has read enough, as `head` does.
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

/// Creates the file for `--csv`, unless that would overwrite the input or the output, or is named as another kind.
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
    const OTHER_KINDS: [&str; 9] = ["gz", "zip", "xls", "xlsx", "ods", "pdf", "svg", "jpg", "jpeg"];
    let is_other = |extension: &OsStr| OTHER_KINDS.iter().any(|other| extension.eq_ignore_ascii_case(other));
    if Kind::of(csv).is_ok() || Format::of_path(csv).is_ok() || csv.extension().is_some_and(is_other) {
        let name = printable(&csv.to_string_lossy());
        return Err(Error::Usage(format!(
            "--csv writes a table of text, and {name} names another kind of file; end it in .csv"
        )));
    }
    AtomicFile::create(csv)
}
