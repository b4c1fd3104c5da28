//! How many cores a search may use. Only this module knows of rayon, or whether there are threads.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::{Error, Result};

/// A pool of threads for the searches made inside [`run`](Self::run).
///
/// Without one, large searches and batches share rayon's current pool, which by default has a
/// thread for each core. Answers never depend on the number of threads. Without the feature
/// `threads`, all work is done on the calling thread.
///
/// ```
/// use bfs01::{Line, Query, Threads};
///
/// let cost = Threads::new(1)?.run(|| Line::default().cost(&Query::between(5, 17)))?;
/// assert_eq!(cost, Some(2));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Debug)]
pub struct Threads(#[cfg(feature = "threads")] rayon::ThreadPool);

impl Threads {
    /// The largest count that [`new`](Self::new) accepts.
    pub const MAX: usize = 1024;

    /// Starts `count` threads, or one for each core if `count` is 0.
    pub fn new(count: usize) -> Result<Self> {
        if count > Self::MAX {
            return Err(Error::TooLarge { what: "threads", limit: Self::MAX as u64 });
        }
        #[cfg(not(feature = "threads"))]
        return Ok(Self());
        #[cfg(feature = "threads")]
        (rayon::ThreadPoolBuilder::new().num_threads(count).build().map(Self))
            .map_err(|cause| Error::invalid(format!("cannot start threads: {cause}")))
    }

    /// Runs `work` on this pool, and waits for it.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        #[cfg(not(feature = "threads"))]
        return work();
        #[cfg(feature = "threads")]
        self.0.install(work)
    }
}

/// The number of threads that the current search may use.
pub(crate) fn count() -> usize {
    #[cfg(feature = "threads")]
    {
        // Rayon panics if it is left to start its global pool and the system refuses the threads.
        // That error has a cause, and the error of a pool that has already started has none.
        static STARTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            let failure = rayon::ThreadPoolBuilder::new().build_global().err();
            failure.is_none_or(|failure| std::error::Error::source(&failure).is_none())
        });
        if rayon::current_thread_index().is_some() || *STARTED {
            return rayon::current_num_threads();
        }
    }
    1
}

/// Runs the jobs on the pool, or a lone job on this thread, and gives their results in order.
pub(crate) fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "threads")]
    if jobs.len() > 1 && count() > 1 {
        return jobs.into_par_iter().with_max_len(1).map(work).collect();
    }
    jobs.into_iter().map(work).collect()
}

/// Runs both, side by side if a thread is free.
pub(crate) fn join<T: Send>(a: impl FnOnce() -> T + Send, b: impl FnOnce() -> T + Send) -> (T, T) {
    #[cfg(feature = "threads")]
    if count() > 1 {
        return rayon::join(a, b);
    }
    (a(), b())
}

/// Runs `produce` here, and has other threads `consume` what it hands over, in any order. If they
/// fall behind, this thread helps, so that few items ever wait.
pub(crate) fn pipeline<T: Send, R>(
    consume: impl Fn(T) + Sync,
    produce: impl FnOnce(&dyn Fn(T)) -> R,
) -> R {
    #[cfg(feature = "threads")]
    if count() > 1 {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        const MOST_WAITING: usize = 8;
        let waiting = AtomicUsize::new(0);
        let consume = &|item| {
            consume(item);
            waiting.fetch_sub(1, Relaxed);
        };
        return rayon::in_place_scope(|scope| {
            produce(&|item| match waiting.fetch_add(1, Relaxed) {
                ..MOST_WAITING => scope.spawn(move |_| consume(item)),
                _ => consume(item),
            })
        });
    }
    produce(&consume)
}

/// Calls `work(number, chunk)` on the pool for each chunk of `len` items, until one fails.
pub(crate) fn try_chunks<T: Send>(
    items: &mut [T],
    len: usize,
    work: impl Fn(usize, &mut [T]) -> Result<()> + Send + Sync,
) -> Result<()> {
    let work = |(number, chunk)| work(number, chunk);
    #[cfg(feature = "threads")]
    if items.len() > len && count() > 1 {
        return items.par_chunks_mut(len).enumerate().try_for_each(work);
    }
    items.chunks_mut(len).enumerate().try_for_each(work)
}

/// Sets each item to `work(its index)` on the pool, until one fails.
pub(crate) fn try_fill<T: Send>(
    items: &mut [T],
    work: impl Fn(usize) -> Result<T> + Send + Sync,
) -> Result<()> {
    try_chunks(items, 1, |index, slot| work(index).map(|item| slot[0] = item))
}

/// Cuts the first `len` items off `unclaimed`, for one job to write.
pub(crate) fn claim<'a, T>(unclaimed: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let claimed;
    (claimed, *unclaimed) = std::mem::take(unclaimed).split_at_mut(len);
    claimed
}
