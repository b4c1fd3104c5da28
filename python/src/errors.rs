//! The exception for each of the library's errors.

use std::io;

use bfs01::Error;
use bfs01_io::ErrorKind;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyOverflowError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::wording::worded;

import_exception!(bfs01._errors, OutOfBoundsError);
import_exception!(bfs01._errors, StateLimitError);
import_exception!(bfs01._errors, TooLargeError);
import_exception!(bfs01._errors, UnverifiedError);

/// An error that can be raised in Python.
pub trait Raise {
    fn raise(self) -> PyErr;
}

impl Raise for Error {
    fn raise(self) -> PyErr {
        match self {
            Error::Callback(cause) if cause.is::<PyErr>() => {
                *cause.downcast().expect("its type was just checked")
            }
            error => exception(&error, error.to_string()),
        }
    }
}

impl Raise for bfs01_io::Error {
    fn raise(self) -> PyErr {
        let message = match self.remedy().map(worded) {
            Some(hint) => format!("{self}; {hint}"),
            None => self.to_string(),
        };
        if let Some(cause) = self.search_error() {
            return exception(cause, message);
        }
        match (self.kind(), self.io_error()) {
            (ErrorKind::Limit, Some(_)) => PyMemoryError::new_err(message),
            (ErrorKind::Limit, None) => TooLargeError::new_err(message),
            (ErrorKind::Io, Some(cause)) => os_error(cause, self.file(), message),
            _ => PyValueError::new_err(message),
        }
    }
}

fn exception(error: &Error, message: String) -> PyErr {
    match error {
        Error::StateLimit { .. } => StateLimitError::new_err(message),
        Error::OutOfBounds { .. } => OutOfBoundsError::new_err(message),
        Error::TooLarge { .. } => TooLargeError::new_err(message),
        Error::Unverified { .. } => UnverifiedError::new_err(message),
        Error::Overflow => PyOverflowError::new_err(message),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// As `open` would raise it: given `errno`, Python picks the subclass, such as FileNotFoundError.
fn os_error(cause: &io::Error, file: Option<&str>, message: String) -> PyErr {
    match cause.raw_os_error() {
        Some(errno) if cfg!(unix) => {
            let text = cause.to_string().replace(&format!(" (os error {errno})"), "");
            PyOSError::new_err((errno, text, file.map(str::to_owned)))
        }
        _ if cause.kind() == io::ErrorKind::InvalidInput => PyValueError::new_err(message),
        _ => io::Error::new(cause.kind(), message).into(),
    }
}
