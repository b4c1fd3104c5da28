//! The library's errors as exceptions.

use bfs01::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    type Bfs01Error;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> Bfs01Error;
}

pub type Result<T> = std::result::Result<T, Failure>;

/// The glue throws this once the call has returned, so everything on the way is dropped.
pub struct Failure(Bfs01Error);

impl Failure {
    pub fn new(code: &str, message: &str) -> Self {
        Self(Bfs01Error::new(code, message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::OutOfBounds { .. } => "out-of-bounds",
            Error::BlockedSource { .. } => "blocked-source",
            Error::TooLarge { .. } => "too-large",
            Error::OutOfMemory { .. } => "out-of-memory",
            Error::Overflow => "overflow",
            Error::Unverified { .. } => "unverified",
            _ => "invalid",
        };
        Self::new(code, &error.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0.into()
    }
}
