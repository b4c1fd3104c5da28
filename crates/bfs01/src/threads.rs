//! How many cores a search may use.

use crate::{Error, Result};

/// A pool of threads for the searches made inside [`run`](Self::run).
///
/// Without one, large searches and batches share rayon's current pool, which by default has a
/// thread for each core. Answers never depend on the number of threads.
///
/// ```
/// use bfs01::{Line, Query, Threads};
///
/// let cost = Threads::new(1)?.run(|| Line::default().cost(&Query::between(5, 17)))?;
/// assert_eq!(cost, Some(2));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Debug)]
pub struct Threads(rayon::ThreadPool);

impl Threads {
    /// The largest count that [`new`](Self::new) accepts.
    pub const MAX: usize = 1024;

    /// Starts `count` threads, or one for each core if `count` is 0.
    pub fn new(count: usize) -> Result<Self> {
        if count > Self::MAX {
            return Err(Error::TooLarge { what: "threads", limit: Self::MAX as u64 });
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        pool.map(Self).map_err(|cause| Error::invalid(format!("cannot start threads: {cause}")))
    }

    /// Runs `work` on this pool, and waits for it.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }
}
