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

/// The quickest of several ways to one answer.
pub fn fastest<T>(ways: impl IntoIterator<Item = Timed<T>>) -> Timed<T> {
    ways.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is a way")
}

/// Times two contenders turn and turn about, five times each, so that both meet the same noise.
pub fn race<A, B>(mut a: impl FnMut() -> A, mut b: impl FnMut() -> B) -> (Timed<A>, Timed<B>) {
    let (a, b) = (0..5).map(|_| (time_briefly(&mut a), time_briefly(&mut b))).unzip();
    (median(a), median(b))
}

/// The mean over a hundredth of a second, or over one run if that takes longer.
fn time_briefly<T>(mut work: impl FnMut() -> T) -> Timed<T> {
    let (start, mut runs) = (Instant::now(), 0.0);
    loop {
        let (answer, seconds) = (black_box(work()), start.elapsed().as_secs_f64());
        runs += 1.0;
        if seconds > 0.01 {
            return Timed { seconds: seconds / runs, answer };
        }
    }
}

fn median<T>(mut runs: Vec<Timed<T>>) -> Timed<T> {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}
