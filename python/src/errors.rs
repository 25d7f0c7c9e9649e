//! The library's errors as Python's exceptions.

use std::io::ErrorKind;

use lifeshift::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};

pub fn exception_for(error: &Error) -> PyErr {
    let message = error.to_string();
    match error.root() {
        // The kind picks the subclass of `OSError`, and the message keeps the file's name.
        Error::Io(cause) if cause.kind() != ErrorKind::InvalidData => std::io::Error::new(cause.kind(), message).into(),
        Error::UnknownPattern => std::io::Error::new(ErrorKind::NotFound, message).into(),
        Error::NoAdapter | Error::Gpu(_) => PyOSError::new_err(message),
        Error::CutShort(stop) | Error::NoRepeat(stop) if stop.is_lack_of_room() => PyMemoryError::new_err(message),
        root if root.is_lack_of_room() => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
