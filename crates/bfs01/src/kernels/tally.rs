//! Which kernels have run on this thread, and how much they did. Only tests keep the count.

#[cfg(test)]
use std::{cell::RefCell, collections::BTreeMap};

#[cfg(test)]
thread_local!(static WORK: RefCell<BTreeMap<&'static str, usize>> = RefCell::default());

/// `work` is in tiles or states.
#[inline(always)]
pub(crate) fn add(kernel: &'static str, work: usize) {
    #[cfg(test)]
    WORK.with_borrow_mut(|tally| *tally.entry(kernel).or_default() += work);
    let _ = (kernel, work);
}

/// What `search` returns, and the work of each kernel that it ran.
#[cfg(test)]
pub(crate) fn during<T>(search: impl FnOnce() -> T) -> (T, BTreeMap<&'static str, usize>) {
    WORK.take();
    (search(), WORK.take())
}
