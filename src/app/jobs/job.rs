//! Defines the jobs that the window hands to another thread.

use std::path::{Path, PathBuf};

use super::pasting::{Pasted, read_paste};
use crate::analysis::{self, without_trails};
use crate::app::contents::{Contents, Written, rules_for};
use crate::app::input::{Action, Leaving, Purpose};
use crate::app::source::{Home, Opened, Source};
use crate::app::storage::Find;
use crate::app::task::Task;
use crate::app::viewing::{CensusBrowser, working_part};
use crate::census::Census;
use crate::check::Report;
use crate::document::{Command, Document, MOST_PATCHES, Mark, Speed, hot_spots, selected, too_large_a_piece};
use crate::engines::Engine;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::{self, Format, Header, Notes, Rulebook, Snapshot};
use crate::life::{Cells, Grid, Rect, Rule};
use crate::platform::{Threads, Watch};
use crate::search::{Findings, NamedSoup, birth_of};
use crate::simulation::{Reader, Universe};
use crate::tour::{Anchor, read_script};

/// Holds a job's result, for the window's thread to act on.
pub enum Finished {
    Opened(Box<Opened>),
    Saved(Saved),
    /// Holds text for the clipboard, and whether the copied cells are to be cleared.
    Copied(String, bool),
    Apgcode(String),
    Link(String),
    Identified(Box<Findings>),
    Pasted(Box<Pasted>),
    HotSpots(Vec<Rect>),
    /// Holds the part of a thin pattern that is changing, if any is.
    WorkingPart(Option<Rect>),
    Counted(CensusBrowser),
    Checked(Report),
    Said(String),
    /// Holds the actions that follow the job.
    Then(Vec<Action>),
}

/// Describes a finished save: its file, the document's mark when it began, and where the user was going.
pub struct Saved {
    pub home: Home,
    pub mark: Mark,
    pub written: Written,
    pub then: Option<Leaving>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Opening,
    Saving,
    /// The job waits for the desktop's file dialog, which cannot be cancelled from here.
    Choosing,
    /// The job usually ends at once.
    Brief,
    /// The job works on a copy, while the board goes on.
    Aside,
}

/// Asks the user for a file, perhaps starting in a folder, with a suggested name. The job's result is what follows.
pub type Chooser = Box<dyn Fn(Purpose, Option<&Path>, &str) -> Job + Send>;

pub struct Job {
    pub kind: JobKind,
    pub task: Task<Finished>,
}

impl Job {
    pub fn spawn(
        kind: JobKind,
        label: &str,
        job: impl AsyncFnOnce(Watch<'_>) -> Result<Finished> + Send + 'static,
    ) -> Self {
        Self { kind, task: Task::spawn(label, job) }
    }

    pub fn open(source: Source, rules: Rulebook, engine: Engine, max_memory: u64) -> Self {
        Self::spawn(JobKind::Opening, "Opening", async move |watch| {
            Ok(Finished::Opened(Box::new(source.open(rules, &engine, max_memory, watch).await?)))
        })
    }

    /// `rules` are where the rule's file will be looked for when the board is opened again.
    pub fn save(contents: Contents, mark: Mark, rules: Rulebook, path: PathBuf, then: Option<Leaving>) -> Result<Self> {
        let file = PatternFile::create(&path)?;
        let label = format!("Saving {}", path.display());
        let rules = rules_for(&path, rules);
        let home = Home { path, format: Some(file.format) };
        Ok(Self::spawn(JobKind::Saving, &label, async move |watch| {
            let written = contents.write(async |_| Ok(file), Some(&rules), 0, watch).await?;
            Ok(Finished::Saved(Saved { home, mark, written, then }))
        }))
    }

    pub fn copy(document: &Document, clears: bool) -> Result<Self> {
        let area = selected(document.selection())?;
        let board = document.share();
        Ok(Self::spawn(JobKind::Brief, "Copying", async move |_| {
            let (header, cells) = cut_out(board, area).await?;
            Ok(Finished::Copied(as_rle(&header, cells).await?, clears))
        }))
    }

    pub fn copy_post(document: &Document, anchor: Anchor) -> Self {
        let selection = document.selection();
        let board = document.share();
        Self::spawn(JobKind::Brief, "Copying", async move |_| {
            let whole = board.header();
            let (part, cells) = cut_out(board, selection.unwrap_or(Rect::PLANE)).await?;
            let mut header = Header { grid: selection.map_or(whole.grid, |_| part.grid), ..whole };
            anchor.adapt(&mut header, cells.summary().bounds.unwrap_or_default().size());
            let text = as_rle(&header, cells).await?;
            // The first line has the position and the generation, which mean something only to some scripts.
            let script = read_script(&header.notes.comments, anchor.origin, &header.rule);
            let needs_them = script.is_some_and(|script| script.is_timed() || script.names_places());
            let text = if needs_them { &text } else { text.split_once('\n').unwrap_or_default().1 };
            Ok(Finished::Copied(format!("[code]\n{text}[/code]\n"), false))
        })
    }

    /// Reads a pattern that is to be pasted on a board whose rule is `rule`.
    pub fn float(source: Source, rules: Rulebook, rule: Rule, rule_folder: PathBuf) -> Self {
        Self::spawn(JobKind::Brief, "Reading the pattern", async move |_| {
            read_paste(source, rules, &rule, &rule_folder).map(|pasted| Finished::Pasted(Box::new(pasted)))
        })
    }

    pub fn hot_spots(board: Reader) -> Self {
        Self::spawn(JobKind::Brief, "Looking for activity", async move |watch| {
            hot_spots(&board, watch).await.map(Finished::HotSpots)
        })
    }

    pub fn working_part(board: Reader) -> Self {
        Self::spawn(JobKind::Brief, "Looking for the part that is working", async move |watch| {
            let bounds = board.summary().await?.bounds;
            let spots = hot_spots(&board, watch).await?;
            Ok(Finished::WorkingPart(bounds.and_then(|bounds| working_part(bounds, &spots))))
        })
    }

    pub fn census(document: &Document, threads: &Threads) -> Self {
        let board = document.share();
        let version = document.version();
        // The job has a pool of its own, so that no board has to wait for it.
        let threads = Threads::up_to(threads.count());
        Self::spawn(JobKind::Brief, "Counting the objects", async move |watch| {
            Census::take(&board, &threads, watch)
                .await
                .map(|census| Finished::Counted(CensusBrowser::new(census, version)))
        })
    }

    pub fn check(gpu_context: GpuContext) -> Self {
        Self::spawn(JobKind::Aside, "Checking the adapter", async move |watch| {
            Report::make(&gpu_context, watch).await.map(Finished::Checked)
        })
    }

    /// Waits for a file dialog's `answer`, which is the action that follows.
    pub fn choose(answer: impl FnOnce() -> Option<Action> + Send + 'static) -> Self {
        Self::spawn(JobKind::Choosing, "Waiting for the file dialog", async |_| {
            Ok(Finished::Then(Vec::from_iter(answer())))
        })
    }

    /// Works out when a find formed in its soup, and then has that moment replayed.
    pub fn birth(find: Find) -> Self {
        /// The replay starts this many generations before the birth.
        const LEAD: u64 = 60;
        const SPEED: Speed = Speed::PerSecond(15);
        Self::spawn(JobKind::Brief, "Looking for its birth", async move |watch| {
            let soup = NamedSoup::named(find.soup.as_ref())?.ok_or(Error::UnknownPattern)?;
            let (generation, place) =
                birth_of(&soup, find.place, find.generation, find.period, &Engine::CPU, watch).await?;
            let mut actions = Action::way_to(&find, generation.saturating_sub(LEAD), place.grown(12));
            actions.extend([Command::SetSpeed(SPEED), Command::RunOrPause].map(Action::Do));
            Ok(Finished::Then(actions))
        })
    }

    /// Identifies the selection on its own, or else the board. With `copies` its apgcode goes to the clipboard.
    pub fn identify(document: &Document, copies: bool) -> Self {
        let selection = document.selection();
        let board = document.share();
        Self::spawn(JobKind::Aside, "Identifying", async move |watch| {
            let engine = board.engine().clone();
            let max_memory = board.max_memory();
            let mut subject = match selection {
                Some(area) => {
                    let (header, cells) = cut_out(board, area).await?;
                    Universe::holding(cells.into(), &engine, header, max_memory).await?
                }
                None => Universe::in_place_of(board).await?,
            };
            if subject.summary().await?.population == 0 {
                let empty_board = || Error::Input("the board is empty; draw or open a pattern first".to_owned());
                return Err(if selection.is_some() { Error::EmptySelection } else { empty_board() });
            }
            subject.set_pastes(Default::default());
            if let Some(plain) = without_trails(&subject).await? {
                subject = plain;
            }
            let findings = Findings::of(&mut subject, analysis::DEFAULT_LIMIT, watch).await?;
            if !copies {
                return Ok(Finished::Identified(Box::new(findings)));
            }
            let said = findings.sentences().join(" ");
            let growth = findings.growth().map(|proved| proved.growth.apgcode.clone());
            let code = findings.species.map(|species| species.apgcode).or(growth);
            let limit = "Only one small object of a two-state rule, or steady growth, has an apgcode";
            code.map(Finished::Apgcode).ok_or_else(|| Error::Input(format!("{said} {limit}")))
        })
    }
}

async fn as_rle(header: &Header, mut cells: Cells) -> Result<String> {
    let mut text = Vec::new();
    formats::write(Format::Rle, Snapshot { header, summary: cells.summary(), cells: &mut cells }, &mut text).await?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Reads the cells of an area, as a pattern that has the board's rule and lies on the open plane.
async fn cut_out(board: Reader, area: Rect) -> Result<(Header, Cells)> {
    if board.patches_in(&*board.survey().await?, area, MOST_PATCHES) > MOST_PATCHES {
        return Err(too_large_a_piece());
    }
    Ok((Header { grid: Some(Grid::OPEN), notes: Notes::default(), ..board.header() }, board.read(area).await?))
}
