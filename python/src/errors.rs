//! The exception for each of the library's errors.

use std::collections::TryReserveError;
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

/// An exception, which `?` makes of any of the library's errors, with the GIL or without.
pub struct Failure(PyErr);

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<TryReserveError> for Failure {
    fn from(error: TryReserveError) -> Self {
        bfs01_io::Error::from(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::Callback(cause) if cause.is::<PyErr>() => {
                *cause.downcast().expect("its type was just checked")
            }
            error => exception(&error, error.to_string()),
        })
    }
}

impl From<bfs01_io::Error> for Failure {
    fn from(error: bfs01_io::Error) -> Self {
        let message = match error.remedy().map(worded) {
            Some(hint) => format!("{error}; {hint}"),
            None => error.to_string(),
        };
        Self(match (error.search_error(), error.kind(), error.io_error()) {
            (Some(cause), ..) => exception(cause, message),
            (_, ErrorKind::Limit, Some(_)) => PyMemoryError::new_err(message),
            (_, ErrorKind::Limit, None) => TooLargeError::new_err(message),
            (_, ErrorKind::Io, Some(cause)) => os_error(cause, error.file(), message),
            _ => PyValueError::new_err(message),
        })
    }
}

fn exception(error: &Error, message: String) -> PyErr {
    match error {
        Error::StateLimit { .. } => StateLimitError::new_err(message),
        Error::OutOfBounds { .. } => OutOfBoundsError::new_err(message),
        Error::TooLarge { .. } => TooLargeError::new_err(message),
        Error::Unverified { .. } => UnverifiedError::new_err(message),
        Error::BlockedSource { cost: Some(_), .. } => {
            PyValueError::new_err(message + "; turn_cost=1 in its place pays for cells and turns")
        }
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
