//! Timing.

use std::hint::black_box;
use std::time::Instant;

/// An answer, and the median of the seconds that it took.
pub struct Timed<T> {
    pub seconds: f64,
    pub answer: T,
}

/// Times `work` at least three times, and until a fifth of a second has gone. Work that takes
/// over three seconds is timed once.
pub fn time<T>(mut work: impl FnMut() -> T) -> Timed<T> {
    let (start, mut runs) = (Instant::now(), Vec::new());
    loop {
        let Timed { seconds, answer } = time_once(&mut work);
        runs.push(seconds);
        let enough = runs.len() >= 3 && runs.len() % 2 == 1 && start.elapsed().as_secs_f64() > 0.2;
        if enough || seconds > 3.0 {
            runs.sort_by(f64::total_cmp);
            return Timed { seconds: runs[runs.len() / 2], answer };
        }
    }
}

/// For rivals that take seconds.
pub fn time_once<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let start = Instant::now();
    let answer = black_box(work());
    Timed { seconds: start.elapsed().as_secs_f64(), answer }
}
