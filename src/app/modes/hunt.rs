//! Runs a hunt: other threads search Catagolue's soups, while the board shows one of them after another.

use std::time::Duration;

use crate::app::input::Action;
use crate::app::source::Source;
use crate::app::storage::{Find, Finds};
use crate::app::task::Task;
use crate::census;
use crate::document::{Command, Document, Speed};
use crate::engines::Engine;
use crate::error::Result;
use crate::life::{Binary, Rect, Rule};
use crate::platform::{Instant, Threads, Watch};
use crate::search::{Searcher, SmallSoup, SoupList, SoupShape, new_root};

/// A batch ends after `BATCH_TIME` once it has run `BATCH_SOUPS` soups, and after `LONGEST_BATCH` in any case.
const BATCH_TIME: Duration = Duration::from_secs(1);
const BATCH_SOUPS: u64 = 250;
const LONGEST_BATCH: Duration = Duration::from_secs(30);
/// A soup is on show for about this many seconds.
const SHOW_SECONDS: u64 = 5;
const SLOWEST_SHOW: u64 = 30;
/// The view takes in a soup and the ash that it usually leaves.
const STAGE: Rect = Rect::new(-56, -40, 128, 96);

pub struct Hunt {
    pub rule: Binary,
    soups: SoupList,
    searching: Option<Task<Batch>>,
    on_show: Option<Show>,
    next_show: Option<Show>,
}

/// Holds the finds of one stretch of searching, and what the next stretch starts from.
struct Batch {
    searcher: Searcher,
    next_number: u64,
    finds: Finds,
    /// This soup of the batch took longest to settle, and so has the most to watch.
    liveliest: Option<Show>,
}

/// Names a soup to watch, and the generation to watch it to.
#[derive(Clone)]
struct Show {
    soup: String,
    generation: u64,
    area: Rect,
    has_new_find: bool,
}

/// Says what the window must do next for a hunt.
pub enum HuntStep {
    Wait,
    Open(Vec<Action>),
    Collect(Finds),
    /// The user has turned to another board.
    End,
}

impl Hunt {
    /// Starts a hunt under `rule`, or under Life if a census cannot count that rule's objects.
    pub fn new(rule: &Rule) -> Result<Self> {
        let rule = census::admit(rule).unwrap_or_else(|_| Binary::life());
        let soups = SoupList::Small(SmallSoup { rule, shape: SoupShape("C1"), seed: new_root(), is_mirrored: false });
        // One core is left to the window.
        let threads = (Threads::every_core().count() - 1).max(1);
        let searcher = Searcher::new(soups.clone(), Engine::CPU, Threads::up_to(threads));
        let first = Show { soup: soups.soup(0).to_string(), generation: 300, area: STAGE, has_new_find: false };
        let mut hunt = Self { rule, soups, searching: None, on_show: None, next_show: Some(first) };
        hunt.search_on(searcher, 0);
        Ok(hunt)
    }

    fn search_on(&mut self, searcher: Searcher, first_number: u64) {
        let soups = self.soups.clone();
        self.searching =
            Some(Task::spawn("Hunting", async move |watch| run_batch(searcher, &soups, first_number, watch).await));
    }

    /// Makes the soup of a new find the next one on show.
    pub fn show_next(&mut self, find: &Find) {
        let area = STAGE.union(find.place.grown(16));
        self.next_show = Some(Show { soup: find.soup.clone(), generation: find.generation, area, has_new_find: true });
    }

    /// Moves the hunt on. The board must have carried out all its commands.
    pub fn step(&mut self, document: &mut Document, is_spare: bool) -> Result<HuntStep> {
        if let Some(show) = &self.on_show {
            if document.universe().notes().name.as_ref() != Some(&show.soup) || document.has_unsaved_edits() {
                return Ok(HuntStep::End);
            }
            // The user is not asked to save a run that the hunt made.
            document.set_saved(Some(document.mark()));
        }
        let is_over = |show: &Show| document.is_running() && document.generation() >= show.generation;
        if self.on_show.as_ref().is_none_or(is_over)
            && let Some(show) = self.next_show.take()
        {
            return Ok(HuntStep::Open(self.on_show.insert(show).actions(is_spare)));
        }
        let Some(task) = self.searching.take_if(|task| task.is_finished()) else { return Ok(HuntStep::Wait) };
        let Batch { searcher, next_number, finds, liveliest } = task.finish()?;
        self.search_on(searcher, next_number);
        if !self.next_show.as_ref().is_some_and(|show| show.has_new_find) {
            self.next_show = liveliest;
        }
        Ok(HuntStep::Collect(finds))
    }
}

impl Show {
    fn actions(&self, is_spare: bool) -> Vec<Action> {
        let speed = Speed::PerSecond((self.generation / SHOW_SECONDS).max(SLOWEST_SHOW));
        let mut actions = if is_spare { Vec::new() } else { vec![Action::NewTab] };
        actions.extend([Action::open(Source::Named(self.soup.clone().into())), Action::FlyTo(self.area)]);
        actions.extend([Command::SetSpeed(speed), Command::RunOrPause].map(Action::Do));
        actions
    }
}

async fn run_batch(mut searcher: Searcher, soups: &SoupList, first_number: u64, watch: Watch<'_>) -> Result<Batch> {
    let started = Instant::now();
    let mut finds = Finds::default();
    let mut liveliest: Option<Show> = None;
    while started.elapsed() < if finds.soups < BATCH_SOUPS { LONGEST_BATCH } else { BATCH_TIME } {
        let number = first_number + finds.soups;
        for (number, outcome) in (number..).zip(searcher.run_batch(number..u64::MAX / 2, u64::MAX, watch).await?) {
            let soup = soups.soup(number);
            finds.add_soup(&soup, &outcome);
            if liveliest.as_ref().is_none_or(|show| outcome.objects.is_some() && outcome.generation > show.generation) {
                let generation = if outcome.objects.is_some() { outcome.generation } else { 300 };
                liveliest =
                    Some(Show { soup: soup.to_string(), generation, area: STAGE.grown(40), has_new_find: false });
            }
        }
    }
    Ok(Batch { searcher, next_number: first_number + finds.soups, finds, liveliest })
}

impl Drop for Hunt {
    fn drop(&mut self) {
        if let Some(task) = self.searching.take() {
            task.cancel_if(true);
        }
    }
}
