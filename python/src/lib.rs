//! The native half of the Python package. It passes calls on to the library, and `python/lifeshift/` gives them their
//! Python form. `_native.pyi` has the types of all that is here.

#![forbid(unsafe_code)]

mod board;
mod calls;
mod errors;
mod options;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::board::Board;
    use crate::calls::{call, json_of};
    #[pymodule_export]
    use crate::options::Options;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Takes and returns a matrix as its rows, one after another.
    #[pyfunction]
    fn next_generation(python: Python<'_>, cells: &[u8], width: usize) -> PyResult<Vec<u8>> {
        call(python, || {
            let mut matrix: Vec<Vec<u8>> = cells.chunks(width.max(1)).map(Vec::from).collect();
            lifeshift::next_generation(&mut matrix).map(|()| matrix.concat())
        })
    }

    #[pyfunction]
    fn search(python: Python<'_>, root: &str, symmetry: &str, soups: u64, options: &Options) -> PyResult<String> {
        json_of(&call(python, || lifeshift::search(root, symmetry, soups, &options.0))?)
    }

    #[pyfunction]
    fn has_started_driver() -> bool {
        lifeshift::has_started_driver()
    }

    #[pyfunction]
    fn run_command_line(python: Python<'_>, arguments: Vec<OsString>, command: Vec<OsString>) -> u8 {
        python.detach(|| lifeshift::run_command_line_with(arguments, command))
    }
}
