//! The options of `lifeshift run` that watch the population on the way.

use super::values;
use crate::analysis::Settling;
use crate::error::{Error, Result};
use crate::formats::AtomicFile;
use crate::simulation::{Universe, Watch};
use crate::words::printable;
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::path::{Path, PathBuf};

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
    settling: Option<Settling>,
    /// The generation since which the board has been settled.
    pub settled_at: Option<u64>,
}

impl Experiment {
    /// Opens the log now, so that an unwritable one is found before a long run.
    pub fn new(arguments: &ExperimentArguments) -> Result<Self> {
        let open = |path: &Path| -> Result<Log> { Log::create(path, arguments.every.unwrap_or(1)) };
        let log: Option<Log> = arguments.csv.as_deref().map(open).transpose()?;
        Ok(Self { log, settling: arguments.until_settled.then(Settling::default), settled_at: None })
    }

    /// Advances to `target` or until settled, at full speed between the generations that are counted.
    pub fn run(&mut self, universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<()> {
        let start: u64 = universe.generation();
        loop {
            let (now, population): (u64, u64) = (universe.generation(), universe.census()?.population);
            let mut stop: u64 = target;
            if let Some(log) = &mut self.log {
                let overdue: u64 = (now - start) % log.every;
                if overdue == 0 {
                    log.write(&format!("{now},{population}"))?;
                }
                stop = stop.min(now + (log.every - overdue));
            }
            if let Some(settling) = &mut self.settling {
                self.settled_at = settling.observe(now, population);
                stop = stop.min(settling.next_sample(now));
            }
            if now == target || self.settled_at.is_some() {
                return Ok(());
            }
            let done =
                |share: f64| -> f64 { ((now - start) as f64 + share * (stop - now) as f64) / (target - start) as f64 };
            universe.run_to(stop, &mut |share: f64| watch(done(share)))?;
        }
    }

    /// Puts the log in its place, with the rows that it has.
    pub fn finish(self) -> Result<()> {
        let Some(Log { file, name, .. }) = self.log else { return Ok(()) };
        let blame = |failure: IntoInnerError<BufWriter<AtomicFile>>| Error::Io(failure.into_error()).in_file(&name);
        file.into_inner().map_err(blame)?.commit()
    }
}

struct Log {
    file: BufWriter<AtomicFile>,
    name: String,
    every: u64,
}

impl Log {
    fn create(path: &Path, every: u64) -> Result<Self> {
        if path == Path::new("-") {
            return Err(Error::Usage("--csv needs a file, since the summary goes to standard output".to_owned()));
        }
        let name: String = printable(&path.to_string_lossy());
        let mut log: Self = Self { file: BufWriter::new(AtomicFile::create(path)?), name, every };
        log.write("generation,population").map(|()| log)
    }

    fn write(&mut self, row: &str) -> Result<()> {
        writeln!(self.file, "{row}").map_err(|error: io::Error| Error::Io(error).in_file(&self.name))
    }
}
