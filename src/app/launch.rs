//! What the window opens with.

use super::files::{self, Source};
use super::settings::Settings;
use super::workbench::{Workbench, fresh_seed};
use crate::document::{Command, Document, Speed};
use crate::engine::{Compiling, Engine, Shape};
use crate::error::Result;
use crate::formats::Pattern;
use crate::gpu::Class;
use crate::life::{Edges, Size};
use crate::simulation::{Backend, EdgeChoice, Options, Start};
use std::path::PathBuf;

/// The pixels a cell at which an unasked-for soup opens: close enough to see it live.
const OPENING_ZOOM: f64 = 4.0;

/// What the command line asks the window to open.
pub struct Launch {
    pub pattern: Option<Pattern>,
    pub path: Option<PathBuf>,
    pub options: Options,
    pub paused: bool,
    pub speed: Option<Speed>,
    pub fullscreen: bool,
    pub adapter: Option<String>,
    pub shape: Option<Shape>,
}

pub fn first_workbench(mut engine: Engine, launch: Launch) -> Result<Workbench> {
    let Launch { pattern, path, mut options, paused, speed, adapter, shape, .. } = launch;
    (engine.shape, engine.compiling) = (shape.unwrap_or(engine.shape), Compiling::InBackground);
    let sized_to_adapter: bool =
        pattern.is_none() && options.size.is_none() && options.rule.is_none_or(|(_, grid)| grid.is_none());
    let pattern: Option<Pattern> = match options.edges {
        Some(EdgeChoice::Open) if sized_to_adapter && options.density.is_none() => {
            Some(Source::Soup(Box::default()).pattern()?)
        }
        _ if sized_to_adapter => {
            let side: i64 = match engine.gpu.class {
                Class::Software => 2048,
                Class::Integrated => 8192,
                Class::Discrete => 16_384,
            };
            options.size = Some(Size::square(side.min(engine.largest_square())));
            options.edges.get_or_insert(EdgeChoice::Bounded(Edges::TORUS));
            options.seed = options.seed.or(options.density.is_none().then(fresh_seed));
            None
        }
        _ => pattern,
    };
    let (mut document, mut warnings): (Document, Vec<String>) =
        files::load(Start::new(pattern, &options)?, &Backend::Gpu(engine.clone()), path, &mut |_| Ok(()))?;
    document.apply(Command::SetSpeed(speed.unwrap_or(Speed::DEFAULT)))?;
    if !paused && document.census()?.population > 0 {
        document.apply(Command::RunOrPause)?;
    }

    let (settings, damage): (Settings, Option<String>) =
        Settings::path().map(|path: PathBuf| Settings::load(&path)).unwrap_or_default();
    warnings.extend(damage);
    if engine.gpu.class == Class::Software && adapter.is_none() {
        warnings.push("using a software driver; a GPU is far faster".to_owned());
    }
    let mut bench: Workbench = Workbench::new(engine, document, settings)?;
    bench.welcome(&warnings);
    if sized_to_adapter && options.size.is_some() {
        bench.navigation.steer().set_scale(OPENING_ZOOM);
    }
    Ok(bench)
}
