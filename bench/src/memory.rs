//! Peak memory, as the operating system counts it.
#![allow(unsafe_code)]

/// Has all threads share one heap, as only that one gives all its free memory back. Call it first.
pub fn use_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this sets an option of the allocator, before any other thread exists.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
}

/// How far `work` raises the resident memory of the process, in bytes; NaN where that is unknown.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn peak_bytes<T>(work: impl FnOnce() -> T) -> f64 {
    let status = |field: &str| -> Option<f64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix(field))?;
        Some(1024.0 * kilobytes.trim_end_matches("kB").trim().parse::<f64>().ok()?)
    };
    // SAFETY: this only returns free memory to the system, so that `work` cannot reuse it unseen.
    unsafe { libc::malloc_trim(0) };
    let before = std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| status("VmRSS:"));
    let _answer = std::hint::black_box(work());
    before.zip(status("VmHWM:")).map_or(f64::NAN, |(before, peak)| (peak - before).max(0.0))
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn peak_bytes<T>(_: impl FnOnce() -> T) -> f64 {
    f64::NAN
}
