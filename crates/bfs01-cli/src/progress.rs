//! Signs of life on a terminal, for work that takes long enough to wonder about.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bfs01_io::Input;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// Runs `reader` under a bar of the bytes that it has taken from `input`.
pub(crate) fn reading<T>(input: Input, reader: impl FnOnce(Input) -> T) -> T {
    let template = match input.file() {
        Some(file) if file.is_file() => "reading {wide_bar} {bytes} of {total_bytes}, {elapsed}",
        _ => "reading {spinner} {bytes}, {elapsed}",
    };
    showing(template, |bar| {
        reader(input.on_progress(move |progress| {
            bar.set_length(progress.total().unwrap_or_default());
            bar.set_position(progress.done());
        }))
    })
}

/// Runs `work` under a spinner that says what it is `doing`.
pub(crate) fn busy<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    showing(&format!("{doing} {{spinner}} {{elapsed}}"), |_| work())
}

fn showing<T>(template: &str, work: impl FnOnce(ProgressBar) -> T) -> T {
    let bar = ProgressBar::hidden();
    if !io::stderr().is_terminal() {
        return work(bar);
    }
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are well formed"));
    let (working, ended) = mpsc::channel::<()>();
    let shown = bar.clone();
    thread::scope(|scope| {
        scope.spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    shown.tick();
                }
                shown.finish_and_clear();
            }
        });
        // Dropped when the work ends, even by a panic, which wakes the other thread.
        let _working = working;
        work(bar)
    })
}
