//! The work that the window hands to another thread.

use super::actions::{Action, Export, Leaving};
use super::source::{Home, Opened, Source};
use super::task::Task;
use crate::analysis;
use crate::document::{Document, Mark};
use crate::error::Result;
use crate::export::{self, Film, Target};
use crate::files::PatternFile;
use crate::life::Rect;
use crate::simulation::{Backend, Universe};
use crate::view::{Camera, Scene};
use std::path::{Path, PathBuf};

/// What a job leaves for the window's thread to do.
pub enum Finished {
    Opened(Box<Opened>),
    Saved(Home, Mark, Option<Leaving>),
    Said(String),
    Then(Option<Action>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Opening,
    Saving,
    /// Waits for the desktop's file dialog, which cannot be cancelled from here.
    Choosing,
    /// Works on a copy, while the board goes on.
    Aside,
}

pub struct Job {
    pub kind: Kind,
    pub task: Task<Finished>,
}

impl Job {
    pub fn open(source: Source, backend: Backend, max_memory: u64) -> Self {
        let task: Task<Finished> = Task::spawn("Opening", move |watch| {
            Ok(Finished::Opened(Box::new(source.open(&backend, max_memory, watch)?)))
        });
        Self { kind: Kind::Opening, task }
    }

    pub fn save(document: &mut Document, path: PathBuf, then: Option<Leaving>) -> Result<Self> {
        let (file, label): (PatternFile, String) = (PatternFile::create(&path)?, format!("Saving {}", path.display()));
        let saved: Finished = Finished::Saved(Home { path, format: Some(file.format) }, document.mark(), then);
        Ok(Self { kind: Kind::Saving, task: Task::save(label, document.universe_mut(), file, saved)? })
    }

    pub fn choose(answer: impl FnOnce() -> Option<Action> + Send + 'static) -> Self {
        Self {
            kind: Kind::Choosing,
            task: Task::spawn("Waiting for the file dialog", |_| Ok(Finished::Then(answer()))),
        }
    }

    pub fn identify(mut subject: Universe) -> Self {
        let task: Task<Finished> = Task::spawn("Identifying", move |watch| {
            Ok(Finished::Said(analysis::identify(&mut subject, analysis::DEFAULT_LIMIT, watch)?.to_string()))
        });
        Self { kind: Kind::Aside, task }
    }

    /// Films a copy of the board, through the window's `scene` stretched to the frame.
    pub fn export(universe: &mut Universe, export: Export, path: &Path, scene: Scene, extent: Rect) -> Result<Self> {
        let Export { frame, follow, generations, every, zoom_in, .. } = export;
        let target: Target = Target::create(path)?;
        let mut view: Camera = scene.camera;
        view.set_scale(view.scale() * f64::from(frame[1]) / f64::from(view.size[1]));
        view.size = frame;
        let mut whole: Camera = view;
        whole.fit(extent);
        let scene: Scene = Scene { camera: if zoom_in { whole } else { view }, ..scene };
        let film: Film = Film { scene, end: zoom_in.then_some(view), follow: follow && !zoom_in, generations, every };
        let (mut copy, done): (Universe, String) = (universe.fork()?, format!("exported {}", path.display()));
        let task: Task<Finished> = Task::spawn("Exporting", move |watch| {
            export::export(&mut copy, &film, target, watch).map(|()| Finished::Said(done))
        });
        Ok(Self { kind: Kind::Aside, task })
    }
}
