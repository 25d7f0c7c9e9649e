//! The work that the window hands to another thread.

use std::path::{Path, PathBuf};

use super::pasting::{Pasted, read_paste};
use crate::analysis::{self, without_trails};
use crate::app::contents::{Contents, TourPlace, Written, rules_for};
use crate::app::input::{Action, Export, Leaving};
use crate::app::source::{Home, Opened, Source};
use crate::app::storage::Find;
use crate::app::task::Task;
use crate::app::viewing::CensusBrowser;
use crate::census::Census;
use crate::check::Report;
use crate::document::{Command, Document, MOST_PATCHES, Mark, Speed, hot_spots, selected, too_large_a_piece};
use crate::engines::Engine;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::export::{self, Film, Target, TourFilm, export_tour};
use crate::files::PatternFile;
use crate::formats::{self, Format, Header, Notes, Rulebook, Snapshot};
use crate::life::{Cells, Grid, Rect, Rule};
use crate::search::{Findings, NamedSoup, birth_of};
use crate::simulation::{Reader, Universe, Watch};
use crate::tour::{Anchor, read_script};
use crate::view::Scene;

/// What a job leaves for the window's thread to do.
pub enum Finished {
    Opened(Box<Opened>),
    Saved(Home, Mark, Written, Option<Leaving>),
    /// Text for the clipboard, and whether its cells are to be cleared.
    Copied(String, bool),
    Named(String),
    Identified(Box<Findings>),
    Pasted(Box<Pasted>),
    HotSpots(Vec<Rect>),
    Counted(CensusBrowser),
    Checked(Report),
    Said(String),
    /// What is to be done next.
    Then(Vec<Action>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Opening,
    Saving,
    /// Waits for the desktop's file dialog, which cannot be cancelled from here.
    Choosing,
    /// Usually ends at once.
    Brief,
    /// Works on a copy, while the board goes on.
    Aside,
}

pub struct Job {
    pub kind: JobKind,
    pub task: Task<Finished>,
}

impl Job {
    fn spawn(kind: JobKind, label: &str, work: impl FnOnce(Watch<'_>) -> Result<Finished> + Send + 'static) -> Self {
        Self { kind, task: Task::spawn(label, work) }
    }

    pub fn open(source: Source, rules: Rulebook, engine: Engine, max_memory: u64) -> Self {
        Self::spawn(JobKind::Opening, "Opening", move |watch| {
            Ok(Finished::Opened(Box::new(source.open(rules, &engine, max_memory, watch)?)))
        })
    }

    /// `rules` are where the rule's file will be looked for when the board is opened again.
    pub fn save(
        document: &Document,
        tour: TourPlace,
        rules: Rulebook,
        path: PathBuf,
        then: Option<Leaving>,
    ) -> Result<Self> {
        let file = PatternFile::create(&path)?;
        let label = format!("Saving {}", path.display());
        let rules = rules_for(&path, rules);
        let home = Home { path, format: Some(file.format) };
        let mark = document.mark();
        let contents = Contents::of(document, tour);
        Ok(Self::spawn(JobKind::Saving, &label, move |watch| {
            let written = contents.write(|_| Ok(file), Some(&rules), 0, watch)?;
            Ok(Finished::Saved(home, mark, written, then))
        }))
    }

    pub fn copy(document: &Document, clears: bool) -> Result<Self> {
        let area = selected(document.selection())?;
        let board = document.share();
        Ok(Self::spawn(JobKind::Brief, "Copying", move |_| {
            let (header, cells) = cut_out(board, area)?;
            Ok(Finished::Copied(as_rle(&header, cells)?, clears))
        }))
    }

    pub fn copy_post(document: &Document, anchor: Anchor) -> Self {
        let selection = document.selection();
        let board = document.share();
        Self::spawn(JobKind::Brief, "Copying", move |_| {
            let whole = board.header();
            let (part, cells) = cut_out(board, selection.unwrap_or(Rect::PLANE))?;
            let mut header = Header { grid: selection.map_or(whole.grid, |_| part.grid), ..whole };
            anchor.adapt(&mut header, cells.summary().bounds.unwrap_or_default().size());
            let text = as_rle(&header, cells)?;
            // The first line has the position and the generation, which mean something only to some scripts.
            let script = read_script(&header.notes.comments, anchor.origin, header.rule);
            let needs_them = script.is_some_and(|script| script.is_timed() || script.names_places());
            let text = if needs_them { &text } else { text.split_once('\n').unwrap_or_default().1 };
            Ok(Finished::Copied(format!("[code]\n{text}[/code]\n"), false))
        })
    }

    /// Reads what is to be pasted on a board with some rule.
    pub fn float(source: Source, rules: Rulebook, rule: Rule, rule_folder: PathBuf) -> Self {
        Self::spawn(JobKind::Brief, "Reading the pattern", move |_| {
            read_paste(source, rules, rule, &rule_folder).map(|pasted| Finished::Pasted(Box::new(pasted)))
        })
    }

    pub fn hot_spots(board: Reader) -> Self {
        Self::spawn(JobKind::Brief, "Looking for activity", move |watch| {
            hot_spots(&board, watch).map(Finished::HotSpots)
        })
    }

    pub fn census(document: &Document) -> Self {
        let board = document.share();
        let version = document.version();
        Self::spawn(JobKind::Brief, "Counting the objects", move |watch| {
            Census::take(&board, watch).map(|census| Finished::Counted(CensusBrowser::new(census, version)))
        })
    }

    pub fn check(gpu_context: GpuContext) -> Self {
        Self::spawn(JobKind::Aside, "Checking the adapter", move |watch| {
            Report::make(&gpu_context, watch).map(Finished::Checked)
        })
    }

    pub fn choose(answer: impl FnOnce() -> Option<Action> + Send + 'static) -> Self {
        Self::spawn(JobKind::Choosing, "Waiting for the file dialog", |_| Ok(Finished::Then(Vec::from_iter(answer()))))
    }

    /// Finds when a find was born, and then has that replayed.
    pub fn birth(find: Find) -> Self {
        /// The replay starts so many generations earlier, at this speed.
        const LEAD: u64 = 60;
        const SPEED: Speed = Speed::PerSecond(15);
        Self::spawn(JobKind::Brief, "Looking for its birth", move |watch| {
            let soup = NamedSoup::named(find.soup.as_ref())?.ok_or(Error::UnknownPattern)?;
            let (generation, place) = birth_of(&soup, find.place, find.generation, find.period, &Engine::Cpu, watch)?;
            let mut actions = Action::way_to(&find, generation.saturating_sub(LEAD), place.grown(12));
            actions.extend([Command::SetSpeed(SPEED), Command::RunOrPause].map(Action::Do));
            Ok(Finished::Then(actions))
        })
    }

    /// Identifies the selection on its own, or else the board, and perhaps `copies` its apgcode.
    pub fn identify(document: &Document, copies: bool) -> Self {
        let selection = document.selection();
        let board = document.share();
        Self::spawn(JobKind::Aside, "Identifying", move |watch| {
            let engine = board.engine().clone();
            let max_memory = board.max_memory();
            let mut subject = match selection {
                Some(area) => cut_out(board, area)
                    .and_then(|(header, cells)| Universe::holding(cells.into(), &engine, header, max_memory)),
                None => Universe::in_place_of(board),
            }?;
            if subject.summary()?.population == 0 {
                return Err(if selection.is_some() {
                    Error::EmptySelection
                } else {
                    Error::Input("the board is empty; draw or open a pattern first".to_owned())
                });
            }
            subject.set_pastes(Default::default());
            if let Some(plain) = without_trails(&subject)? {
                subject = plain;
            }
            let findings = Findings::of(&mut subject, analysis::DEFAULT_LIMIT, watch)?;
            if !copies {
                return Ok(Finished::Identified(Box::new(findings)));
            }
            let said = findings.sentences().join(" ");
            let growth = findings.growth().map(|proved| proved.growth.apgcode.clone());
            let code = findings.species.map(|species| species.apgcode).or(growth);
            code.map(Finished::Named).ok_or_else(|| {
                Error::Input(format!(
                    "{said} Only one small object of a two-state rule, or steady growth, has an apgcode"
                ))
            })
        })
    }

    /// Films a tour on a copy of the board, which is at its start. The frame shows as much as the window does.
    pub fn export_tour(
        gpu_context: GpuContext,
        board: Reader,
        mut film: TourFilm,
        frame: [u32; 2],
        path: &Path,
    ) -> Result<Self> {
        let target = Target::create(path)?;
        film.density *= f64::from(frame[1]) / f64::from(film.scene.camera.size[1]);
        film.scene.camera.size = target.kind().fitting(frame);
        let done = Finished::Said(format!("exported {}", path.display()));
        Ok(Self::spawn(JobKind::Aside, "Exporting", move |watch| {
            export_tour(&gpu_context, &mut Universe::in_place_of(board)?, &film, target, watch).map(|_| done)
        }))
    }

    /// Films a copy of the board, through the window's `scene` stretched to the frame.
    pub fn export(
        gpu_context: GpuContext,
        board: Reader,
        export: Export,
        path: &Path,
        scene: Scene,
        extent: Rect,
    ) -> Result<Self> {
        let Export { frame, follow, generations, every, zoom_in, caption, .. } = export;
        let target = Target::create(path)?;
        // A picture is of the present.
        let frame = target.kind().fitting(frame);
        let generations = if target.kind() == export::Kind::Png { 0 } else { generations };
        let mut view = scene.camera;
        view.set_scale(view.scale() * f64::from(frame[1]) / f64::from(view.size[1]));
        view.size = frame;
        let mut whole = view;
        whole.fit(extent);
        let scene = Scene { camera: if zoom_in { whole } else { view }, ..scene };
        let film = Film {
            scene,
            end: zoom_in.then_some(view),
            follow: follow && !zoom_in,
            generations,
            every,
            fps: None,
            caption,
        };
        let done = Finished::Said(format!("exported {}", path.display()));
        Ok(Self::spawn(JobKind::Aside, "Exporting", move |watch| {
            let mut copy = Universe::in_place_of(board)?;
            let track = film.track(&copy, target.kind(), &mut |_| watch(0.0))?;
            export::export(&gpu_context, &mut copy, &film, &track, target, watch).map(|_| done)
        }))
    }
}

fn as_rle(header: &Header, mut cells: Cells) -> Result<String> {
    let mut text = Vec::new();
    formats::write(Format::Rle, Snapshot { header, summary: cells.summary(), cells: &mut cells }, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The cells of an area, as a pattern that has the board's rule and lies on the open plane.
fn cut_out(board: Reader, area: Rect) -> Result<(Header, Cells)> {
    if board.patches_in(&*board.survey()?, area, MOST_PATCHES) > MOST_PATCHES {
        return Err(too_large_a_piece());
    }
    Ok((Header { grid: Some(Grid::OPEN), notes: Notes::default(), ..board.header() }, board.read(area)?))
}
