//! What bounds a search: the part of a query that a kernel sees.

use std::fmt;
use std::sync::Arc;

use crate::{Error, Result};

/// The number of states that a plain loop visits between two looks at the cancel callback.
pub(crate) const POLL_INTERVAL: usize = 1 << 14;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub max_cost: Option<u64>,
    pub any_path: bool,
    pub cancel: Option<Cancel>,
}

impl Options {
    /// The dearest total that counts as reached.
    #[inline]
    pub fn limit(&self) -> u64 {
        self.max_cost.unwrap_or(u64::MAX)
    }

    /// The same options with a cost limit of at most `limit`.
    pub fn capped(&self, limit: u64) -> Self {
        Self { max_cost: Some(self.limit().min(limit)), ..self.clone() }
    }

    #[inline]
    pub fn check_cancelled(&self) -> Result<()> {
        match &self.cancel {
            Some(Cancel(cancelled)) if cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Cancel(pub Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cancel")
    }
}
