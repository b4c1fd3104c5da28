//! Scratch memory that outlives a search.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Result;

/// Keeps the scratch of finished searches, so that the next one allocates nothing.
///
/// It holds as many as have ever run at once. A clone starts empty.
pub(crate) struct Pool<T> {
    /// Used where they lie, at the price of one lock: enough for one search from both ends.
    first: [Mutex<Option<Box<T>>>; 2],
    rest: Mutex<Vec<Box<T>>>,
}

impl<T> Pool<T> {
    /// Lends a scratch to `work`, just as its last user left it, or else a new one from `make`.
    /// One whose user panicked is never lent again.
    #[inline]
    pub fn with<R>(
        &self,
        make: impl FnOnce() -> Result<T>,
        work: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let mut slot = self.first.iter().find_map(|slot| slot.try_lock().ok());
        let kept = slot.as_mut().map_or_else(|| self.idle().pop(), |slot| slot.take());
        let mut scratch = kept.map_or_else(|| make().map(Box::new), Ok)?;
        let result = work(&mut scratch);
        match &mut slot {
            Some(slot) => **slot = Some(scratch),
            None => self.idle().push(scratch),
        }
        result
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.rest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { first: Default::default(), rest: Mutex::default() }
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pool")
    }
}
