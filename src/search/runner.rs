//! Runs soup after soup, on the threads that it is given.

use std::ops::Range;
use std::time::Duration;

use parking_lot::Mutex;

use super::outcome::{SoupOutcome, settle_board, settle_small};
use super::soups::{BoardSoup, NamedSoup, SmallSoup};
use crate::census::ClusterBook;
use crate::engines::Engine;
use crate::error::Result;
use crate::life::Binary;
use crate::platform::{Instant, Threads, Watch};

/// A board of up to this many cells is left to one core, beside others. A larger one has the computer to itself.
const LARGEST_SHARED: u64 = 1 << 20;
/// Batches grow until they take about this long, which keeps the cores busy and still lets progress show.
const BATCH_TIME: Duration = Duration::from_millis(400);
const LARGEST_BATCH: u64 = 1 << 16;

/// Which soup each number stands for.
#[derive(Clone)]
pub enum SoupList {
    /// Catagolue's soups, whose seeds are this soup's seed followed by the number.
    Small(SmallSoup),
    /// Boards with each seed from this soup's on, at each of the densities.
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

    /// Gives the mirror images of Catagolue's soups if the rule can tell them apart, and otherwise the same soups.
    pub fn mirrored(&self) -> Self {
        match self {
            Self::Small(root) => Self::Small(SmallSoup { is_mirrored: root.rule.is_handed(), ..root.clone() }),
            Self::Boards(..) => self.clone(),
        }
    }

    /// The number of soups for each seed.
    pub fn variants(&self) -> u64 {
        if let Self::Boards(_, densities) = self { densities.len() as u64 } else { 1 }
    }

    /// The threads that one soup may use, of those that the whole search has.
    pub fn threads_for_each<'a>(&self, threads: &'a Threads) -> &'a Threads {
        if self.is_shared_out() { &Threads::NONE } else { threads }
    }

    fn is_shared_out(&self) -> bool {
        !matches!(self, Self::Boards(first, _) if first.grid.area().size().cells() > LARGEST_SHARED)
    }
}

pub struct Searcher {
    soups: SoupList,
    engine: Engine,
    threads: Threads,
    /// Each thread keeps what it has learnt of clusters here, between soups.
    books: Vec<Mutex<Option<ClusterBook>>>,
    batch: u64,
}

impl Searcher {
    pub fn new(soups: SoupList, engine: Engine, threads: Threads) -> Self {
        let books: Vec<Mutex<Option<ClusterBook>>> = (0..threads.count()).map(|_| Mutex::default()).collect();
        Self { batch: books.len() as u64, soups, engine, threads, books }
    }

    /// Runs the first few of the soups, and gives their outcomes in order. Lifespans below the least may be left out.
    pub async fn run_batch(
        &mut self,
        numbers: Range<u64>,
        least_lifespan: u64,
        watch: Watch<'_>,
    ) -> Result<Vec<SoupOutcome>> {
        if !self.soups.is_shared_out() {
            return Ok(vec![self.run_one(numbers.start, least_lifespan, watch).await?]);
        }
        let started = Instant::now();
        let batch: Vec<u64> = numbers.take(self.batch as usize).collect();
        let run_one = async |&number: &u64, watch: Watch<'_>| self.run_one(number, least_lifespan, watch).await;
        let outcomes = self.threads.map(&batch, watch, run_one).await;
        if started.elapsed() < BATCH_TIME {
            self.batch = (2 * self.batch).min(LARGEST_BATCH);
        }
        outcomes
    }

    async fn run_one(&self, number: u64, least_lifespan: u64, watch: Watch<'_>) -> Result<SoupOutcome> {
        match self.soups.soup(number) {
            NamedSoup::Small(soup) => {
                let own = &self.books[self.threads.index()];
                let mut book = own.lock().take().unwrap_or_else(|| ClusterBook::new(soup.rule, 0));
                let outcome = settle_small(&soup, &mut book, least_lifespan, watch).await;
                *own.lock() = Some(book);
                outcome
            }
            NamedSoup::Board(soup) => {
                settle_board(soup, &self.engine, self.soups.threads_for_each(&self.threads), watch).await
            }
        }
    }
}
