//! Where bytes come from: a file, standard input or memory, gzipped or not.

mod gzip;
mod source;
mod stream;

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use crate::text::{MAX_ROW, Text};
use crate::{Error, Result};
use source::{Device, Source};
pub(crate) use stream::{Seekable, Stream};

/// Something to read, not yet opened. Gzip is recognised and undone.
///
/// ```
/// let input = bfs01_io::Input::path("roads.csv.gz")
///     .on_progress(|progress| eprintln!("{} bytes", progress.done()));
/// assert_eq!(input.name(), "roads.csv.gz");
/// ```
pub struct Input {
    name: String,
    place: Place,
    watchers: Watchers,
    max_unzipped: Option<u64>,
}

enum Place {
    File(PathBuf),
    Stdin,
    Memory(Vec<u8>),
}

#[derive(Clone, Default)]
struct Watchers {
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// How far a read has come, in bytes of the file as it is stored.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// The bytes read so far.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The size of the file; a pipe has none.
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

impl Input {
    /// The file at `path`.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(path.display().to_string(), Place::File(path))
    }

    /// Standard input.
    pub fn stdin() -> Self {
        Self::new("<stdin>".into(), Place::Stdin)
    }

    /// The content of a file, which errors call `name`.
    pub fn bytes(name: &str, content: impl Into<Vec<u8>>) -> Self {
        Self::new(name.into(), Place::Memory(content.into()))
    }

    fn new(name: String, place: Place) -> Self {
        Self { name, place, watchers: Watchers::default(), max_unzipped: None }
    }

    /// Calls `report` after each piece that is read.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.watchers.progress = Some(Arc::new(report));
        self
    }

    /// Asks `stop` before each piece, and fails with [`Cancelled`](crate::ErrorKind::Cancelled)
    /// once it says yes.
    #[must_use]
    pub fn cancel_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.watchers.cancel = Some(Arc::new(stop));
        self
    }

    /// Refuses gzip that expands to more than `bytes`.
    ///
    /// By default it may expand to 256 MiB, and beyond that to 200 times its stored size.
    #[must_use]
    pub fn max_unzipped(mut self, bytes: u64) -> Self {
        self.max_unzipped = Some(bytes);
        self
    }

    /// What errors call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path, if this is a file.
    pub fn file(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Stdin | Place::Memory(_) => None,
        }
    }

    /// Whether writing to `path` would replace this input, be it read through standard input.
    pub fn is_stored_at(&self, path: &Path) -> bool {
        // Opening a pipe would wait for its other end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let own = match &self.place {
            Place::File(file) => open(file),
            Place::Stdin => Handle::stdin().ok(),
            Place::Memory(_) => None,
        };
        own.is_some() && own == open(path)
    }

    /// A file that this one refers to, under the same callbacks and limits.
    pub(crate) fn beside(&self, relative: &Path) -> Self {
        let folder = self.file().and_then(Path::parent).unwrap_or(Path::new(""));
        Self {
            watchers: self.watchers.clone(),
            max_unzipped: self.max_unzipped,
            ..Self::path(folder.join(relative))
        }
    }

    /// Hands `read` the text of a table, whose rows may be a mebibyte long. Errors name the file.
    pub(crate) fn read_rows<T>(self, read: impl FnOnce(&mut Text) -> Result<T>) -> Result<T> {
        let name = self.name.clone();
        let result = self.open().and_then(Stream::into_text).and_then(|mut text| {
            text.set_max_line(MAX_ROW);
            read(&mut text)
        });
        result.map_err(|error| error.in_file(&name))
    }

    pub(crate) fn open(self) -> Result<Stream> {
        crate::memory::keep_spare();
        let opened = || {
            let device = match self.place {
                Place::File(path) => Device::File(File::open(path)?),
                Place::Stdin => Device::Stdin(io::stdin()),
                Place::Memory(content) => Device::Memory(Cursor::new(content)),
            };
            Stream::new(Source::new(device, self.watchers)?, self.max_unzipped)
        };
        opened().map_err(|error: Error| error.in_file(&self.name))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}
