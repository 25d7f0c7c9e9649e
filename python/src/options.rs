//! The library's options, made from Python's values.

use std::path::PathBuf;

use lifeshift::{Boundary, Engine, Variation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::calls::report;

/// With `None`, the board is on the open plane.
const EDGES: [(&str, Option<Boundary>); 6] = [
    ("dead", Some(Boundary::Dead)),
    ("torus", Some(Boundary::Torus)),
    ("klein", Some(Boundary::KleinBottle)),
    ("cross", Some(Boundary::CrossSurface)),
    ("sphere", Some(Boundary::Sphere)),
    ("open", None),
];
/// With `None`, the board moves to whichever engine is fastest.
const ENGINES: [(&str, Option<Engine>); 5] = [
    ("auto", None),
    ("gpu", Some(Engine::Gpu)),
    ("cpu", Some(Engine::Cpu)),
    ("hashlife", Some(Engine::HashLife)),
    ("reference", Some(Engine::Reference)),
];

#[pyclass(frozen, module = "lifeshift._native")]
pub struct Options(pub lifeshift::Options);

#[pymethods]
impl Options {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "each is one of Python's keywords")]
    fn new(
        rule: Option<String>,
        rule_folder: Option<PathBuf>,
        size: Option<(u32, u32)>,
        edges: Option<&str>,
        engine: &str,
        threads: usize,
        max_memory: Option<u64>,
        vary: Option<&str>,
    ) -> PyResult<Self> {
        let mut options = lifeshift::Options::new().threads(threads).on_progress(report);
        if let Some(rule) = rule {
            options = options.rule(rule);
        }
        if let Some(folder) = rule_folder {
            options = options.rule_folder(folder);
        }
        if let Some((width, height)) = size {
            options = options.size(width, height);
        }
        if let Some(name) = edges {
            options = match named("edges", name, &EDGES)? {
                Some(boundary) => options.boundary(boundary),
                None => options.open_plane(),
            };
        }
        if let Some(engine) = named("engine", engine, &ENGINES)? {
            options = options.engine(engine);
        }
        if let Some(bytes) = max_memory {
            options = options.max_memory(bytes);
        }
        if let Some(name) = vary {
            options = options.vary(name.parse::<Variation>().map_err(PyValueError::new_err)?);
        }
        Ok(Self(options))
    }
}

pub fn name_of(engine: Engine) -> &'static str {
    ENGINES.iter().find(|(_, known)| *known == Some(engine)).map_or("auto", |(name, _)| name)
}

fn named<T: Copy>(keyword: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(known, _)| known).collect();
        PyValueError::new_err(format!("{keyword} must be one of {}, not {name:?}", names.join(", ")))
    })
}
