//! Threads and memory, and what happens when the system refuses them.

use std::error::Error;

use bfs01::Threads;
use rayon::ThreadPoolBuilder;

/// Runs `work` on `count` threads or on all cores. If they cannot be had, as under a cap on
/// memory, this thread works alone: answers do not depend on it.
pub(crate) fn on_threads<T: Send>(count: Option<usize>, work: impl FnOnce() -> T + Send) -> T {
    let has_threads = match count.map(Threads::new) {
        Some(Ok(threads)) => return threads.run(work),
        Some(Err(_)) => false,
        // An error without a cause says that the pool is there already.
        None => ThreadPoolBuilder::new().build_global().err().is_none_or(|e| e.source().is_none()),
    };
    let _alone = (!has_threads)
        .then(|| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    work()
}

/// `len` copies of `value`, or an error where `vec!` would abort.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> bfs01_io::Result<Vec<T>> {
    collected(std::iter::repeat_n(value, len))
}

pub(crate) fn collected<T>(items: impl Iterator<Item = T>) -> bfs01_io::Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.size_hint().0)?;
    for item in items {
        all.try_reserve(1)?;
        all.push(item);
    }
    Ok(all)
}
