//! Lets Ctrl-C stop work that runs without the GIL.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the GIL back may have to wait for another thread, so it is done no more often than this.
pub const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Carries an exception from a signal handler to every thread of one call.
#[derive(Clone)]
pub struct Interrupt(Arc<State>);

struct State {
    caller: ThreadId,
    last_poll: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Interrupt {
    pub fn new() -> Self {
        let (caller, last_poll) = (thread::current().id(), Mutex::new(Instant::now()));
        Self(Arc::new(State { caller, last_poll, raised: OnceLock::new() }))
    }

    /// Whether to stop. Only the calling thread can run Python's signal handlers.
    pub fn poll(&self) -> bool {
        let State { caller, last_poll, raised } = &*self.0;
        if raised.get().is_none() && thread::current().id() == *caller {
            let mut last_poll = last_poll.lock().expect("only the caller locks it");
            if last_poll.elapsed() >= POLL_INTERVAL {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    raised.get_or_init(|| error);
                }
                *last_poll = Instant::now();
            }
        }
        raised.get().is_some()
    }

    /// The argument for a `cancel_when`.
    pub fn check(&self) -> impl Fn() -> bool + Send + Sync + 'static {
        let interrupt = self.clone();
        move || interrupt.poll()
    }

    /// Raises what a handler raised, even if the work went on to finish.
    pub fn finish(self, py: Python<'_>) -> PyResult<()> {
        self.0.raised.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}
