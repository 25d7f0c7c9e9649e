//! Runs soup after soup, on every core.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::outcome::{SoupOutcome, settle_board, settle_small};
use super::soups::{BoardSoup, NamedSoup, SmallSoup};
use crate::census::ClusterBook;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::life::Binary;
use crate::simulation::Watch;

/// A board of up to so many cells is left to one core, beside others. A larger one has the computer to itself.
const LARGEST_SHARED: u64 = 1 << 20;
/// Batches grow until they take about so long, which keeps the cores busy and still lets progress show.
const BATCH_TIME: Duration = Duration::from_millis(400);
const BETWEEN_WATCHES: Duration = Duration::from_millis(20);
const LARGEST_BATCH: u64 = 1 << 16;

/// Which soup each number stands for.
#[derive(Clone)]
pub enum SoupList {
    /// The seed is this soup's, with the number after it.
    Small(SmallSoup),
    /// From this soup's seed on, each seed at each of the densities.
    Boards(BoardSoup, Vec<f64>),
}

impl SoupList {
    pub fn soup(&self, number: u64) -> NamedSoup {
        match self {
            Self::Small(root) => NamedSoup::Small(SmallSoup { seed: format!("{}{number}", root.seed), ..*root }),
            Self::Boards(first, densities) => NamedSoup::Board(BoardSoup {
                seed: first.seed.wrapping_add(number / densities.len() as u64),
                density: densities[(number % densities.len() as u64) as usize],
                ..*first
            }),
        }
    }

    pub fn rule(&self) -> Binary {
        match self {
            Self::Small(root) => root.rule,
            Self::Boards(first, _) => first.rule,
        }
    }

    /// The names of the soups of the first seed.
    pub fn first_names(&self) -> Vec<String> {
        (0..self.variants()).map(|number| self.soup(number).to_string()).collect()
    }

    /// The mirror images of Catagolue's soups, if the rule can tell them apart, and otherwise the same soups.
    pub fn mirrored(&self) -> Self {
        match self {
            Self::Small(root) => Self::Small(SmallSoup { is_mirrored: root.is_handed(), ..root.clone() }),
            Self::Boards(..) => self.clone(),
        }
    }

    /// The soups that there are for each seed.
    pub fn variants(&self) -> u64 {
        if let Self::Boards(_, densities) = self { densities.len() as u64 } else { 1 }
    }

    fn is_shared_out(&self) -> bool {
        !matches!(self, Self::Boards(first, _) if first.grid.area().size().cells() > LARGEST_SHARED)
    }
}

pub struct Searcher {
    soups: SoupList,
    engine: Engine,
    threads: rayon::ThreadPool,
    /// One for each thread.
    books: Vec<Mutex<ClusterBook>>,
    batch: u64,
}

impl Searcher {
    /// With no number of `threads` it takes one for each core.
    pub fn new(soups: SoupList, engine: Engine, threads: Option<usize>) -> Result<Self> {
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build().map_err(std::io::Error::other)?;
        let books: Vec<Mutex<ClusterBook>> =
            (0..threads.current_num_threads()).map(|_| ClusterBook::new(soups.rule(), 0).into()).collect();
        Ok(Self { batch: books.len() as u64, soups, engine, threads, books })
    }

    /// The outcomes of the first few of some soups, in order. Lifespans below `least_lifespan` may be left out.
    pub fn run_batch(
        &mut self,
        numbers: Range<u64>,
        least_lifespan: u64,
        watch: Watch<'_>,
    ) -> Result<Vec<SoupOutcome>> {
        if !self.soups.is_shared_out() {
            return Ok(vec![self.run_one(numbers.start, least_lifespan, watch)?]);
        }
        let started = Instant::now();
        let batch = (numbers.start..numbers.end.min(numbers.start + self.batch)).into_par_iter();
        let is_stopped = AtomicBool::new(false);
        let check = |_| if is_stopped.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) };
        let (sender, receiver) = mpsc::channel();
        let outcomes = self.threads.in_place_scope(|scope| {
            scope.spawn(|_| {
                let outcomes = batch.map(|number| self.run_one(number, least_lifespan, &mut { check })).collect();
                let _ = { sender }.send(outcomes);
            });
            // A soup may take minutes, so this thread listens for a request to stop, and passes it on.
            loop {
                match receiver.recv_timeout(BETWEEN_WATCHES) {
                    Ok(outcomes) => return outcomes,
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Cancelled),
                    Err(RecvTimeoutError::Timeout) => {
                        watch(0.0).inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?
                    }
                }
            }
        });
        if started.elapsed() < BATCH_TIME {
            self.batch = (2 * self.batch).min(LARGEST_BATCH);
        }
        outcomes
    }

    fn run_one(&self, number: u64, least_lifespan: u64, watch: Watch<'_>) -> Result<SoupOutcome> {
        match self.soups.soup(number) {
            NamedSoup::Small(soup) => {
                let book = &self.books[self.threads.current_thread_index().unwrap_or(0)];
                settle_small(&soup, &mut book.lock(), least_lifespan, watch)
            }
            NamedSoup::Board(soup) => settle_board(soup, &self.engine, watch),
        }
    }
}
