//! Scratch memory that outlives a search.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Result;

/// Keeps the scratch of finished searches, so that the next one allocates nothing.
///
/// It holds as many as have ever run at once. A clone starts empty.
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    /// Lends a scratch to `work`, just as its last user left it, or else a new one from `make`.
    pub fn with<R>(
        &self,
        make: impl FnOnce() -> Result<T>,
        work: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let kept = self.idle().pop();
        let mut scratch = kept.map_or_else(make, Ok)?;
        let result = work(&mut scratch);
        self.idle().push(scratch);
        result
    }

    fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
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
