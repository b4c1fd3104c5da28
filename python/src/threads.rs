//! Where a call runs once it has let go of the GIL.
//!
//! Short work stays on the calling thread, since handing it over would take longer than doing it.
//! Long work goes to a pool of our own while the caller watches for signals. Unlike rayon's global
//! pool, ours can be resized, and replaced in a forked child, where the old one's threads are gone.

use std::cell::Cell;
use std::mem;
use std::num::NonZero;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::Failure;
use crate::interrupt::{Interrupt, POLL_INTERVAL};

/// Work on fewer cells or arcs than this is short.
const LONG_WORK: usize = 1 << 18;

/// The size to give for a search that may end after a few states, however large its space.
pub const SHORT: usize = 0;
/// The size to give where it is not known, but likely to be large.
pub const LONG: usize = LONG_WORK;

struct Settings {
    /// None for all cores.
    count: Option<usize>,
    forked: bool,
    pool: Option<Arc<ThreadPool>>,
    /// Some call has the pool. Others then keep to their own threads rather than queue behind it.
    in_use: bool,
}

static SETTINGS: Mutex<Settings> =
    Mutex::new(Settings { count: None, forked: false, pool: None, in_use: false });

/// Needing the GIL, as `os.fork` does, the lock can't be held when the process forks.
fn settings(_: Python<'_>) -> MutexGuard<'static, Settings> {
    SETTINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, which touches about `size` cells or arcs, without the GIL.
pub fn run<T: Send, E: Into<Failure> + Send>(
    py: Python<'_>,
    size: usize,
    work: impl FnOnce(&Interrupt) -> Result<T, E> + Send,
) -> PyResult<T> {
    let interrupt = Interrupt::new();
    let outcome = match PoolGuard::acquire(py, size) {
        Some(PoolGuard { ref pool, .. }) => py.detach(|| watch(pool, &interrupt, work)),
        None => py.detach(|| work(&interrupt)),
    };
    interrupt.finish(py)?;
    Ok(outcome.map_err(Into::<Failure>::into)?)
}

fn watch<T: Send>(
    pool: &ThreadPool,
    interrupt: &Interrupt,
    work: impl FnOnce(&Interrupt) -> T + Send,
) -> T {
    let mut outcome = None;
    let (running, ended) = mpsc::channel::<()>();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            outcome = Some(work(interrupt));
            drop(running);
        });
        while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            interrupt.poll();
        }
    });
    outcome.expect("the scope passes on a panic")
}

/// The pool, for as long as one call has it.
struct PoolGuard<'py> {
    py: Python<'py>,
    pool: Arc<ThreadPool>,
}

impl<'py> PoolGuard<'py> {
    /// Takes the pool, or readies the calling thread to work alone.
    fn acquire(py: Python<'py>, size: usize) -> Option<Self> {
        let mut settings = settings(py);
        let long = size >= LONG_WORK;
        if long && !settings.in_use && settings.count != Some(1) {
            if settings.pool.is_none() {
                let count = settings.count.unwrap_or_else(all_cores);
                settings.pool =
                    ThreadPoolBuilder::new().num_threads(count).build().ok().map(Arc::new);
            }
            if let Some(pool) = settings.pool.clone() {
                settings.in_use = true;
                return Some(Self { py, pool });
            }
        }
        // Otherwise rayon's global pool serves the rare short call that wants threads.
        if long || settings.forked || settings.count.is_some() {
            confine_rayon_to_this_thread();
        }
        None
    }
}

impl Drop for PoolGuard<'_> {
    fn drop(&mut self) {
        settings(self.py).in_use = false;
    }
}

/// Makes this thread a pool of one for good, so that parallel iterators on it wake no other.
fn confine_rayon_to_this_thread() {
    thread_local!(static CONFINED: Cell<bool> = const { Cell::new(false) });
    if !CONFINED.replace(true) {
        // It fails only if the thread is in a pool already, which serves as well.
        mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

#[pyfunction]
pub fn set_threads(py: Python<'_>, count: usize) {
    let mut settings = settings(py);
    settings.count = (count > 0).then_some(count);
    settings.pool = None;
}

#[pyfunction]
pub fn get_threads(py: Python<'_>) -> usize {
    settings(py).count.unwrap_or_else(all_cores)
}

/// Called in a forked child. Dropping the pool there would signal threads that don't exist.
#[pyfunction]
pub fn forget_threads(py: Python<'_>) {
    let mut settings = settings(py);
    mem::forget(settings.pool.take());
    settings.in_use = false;
    settings.forked = true;
}

fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
