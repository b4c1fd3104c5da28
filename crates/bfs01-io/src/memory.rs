//! Growth that fails with an error, not an abort, for everything whose size follows the input.

use std::sync::Mutex;

use crate::Result;

/// Room that is given up when memory runs out, since saying so takes a little.
static SPARE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub(crate) fn keep_spare() {
    let _ = SPARE.lock().map(|mut spare| spare.try_reserve(1 << 20));
}

pub(crate) fn free_spare() {
    let _ = SPARE.lock().map(|mut spare| spare.shrink_to_fit());
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

#[inline]
pub(crate) fn push_str(text: &mut String, more: &str) -> Result<()> {
    text.try_reserve(more.len())?;
    text.push_str(more);
    Ok(())
}

pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let (mut items, mut all) = (items.into_iter(), Vec::new());
    all.try_reserve_exact(items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item))?;
    Ok(all)
}
