//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Result};

/// A buffered file that takes its place only on [`finish`](Self::finish).
///
/// Until then an existing file is untouched, and dropping the `Output` leaves nothing behind.
/// On Linux the draft has no name, so not even a killed process leaves anything. Pipes and
/// devices cannot be replaced, and are written directly; `-` is standard output.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("costs.csv");
/// let mut output = bfs01_io::Output::create(&path)?;
/// writeln!(output, "node,cost")?;
/// assert!(!path.exists());
/// output.finish()?;
/// assert!(path.exists());
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Debug)]
pub struct Output {
    name: String,
    writer: BufWriter<Sink>,
}

#[derive(Debug)]
enum Sink {
    Draft(AtomicWriteFile),
    Device(File),
    Stdout(io::Stdout),
}

impl Output {
    /// Starts the file at `path`. A symbolic link is followed, not replaced.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name =
            if Self::is_stdout(path) { "<stdout>".into() } else { path.display().to_string() };
        let sink = Sink::open(path).map_err(|error| Error::from(error).in_file(&name))?;
        let writer = BufWriter::with_capacity(128 << 10, sink);
        Ok(Self { name, writer })
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<()> {
        self.finish_with(|_| Ok(()))
    }

    /// Lets `write` add the content, then puts the file in its place. Errors name the file.
    pub fn finish_with(mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        write(&mut self)
            .and_then(|()| Ok(self.writer.flush()?))
            .and_then(|()| match self.writer.into_parts().0 {
                Sink::Draft(draft) => Ok(draft.commit()?),
                Sink::Device(_) | Sink::Stdout(_) => Ok(()),
            })
            .map_err(|error| error.in_file(&self.name))
    }

    /// [`create`](Self::create) and [`finish_with`](Self::finish_with) in one call.
    pub fn write_with(
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        Self::create(path)?.finish_with(write)
    }

    /// The file that an output at `path` becomes, whether it exists yet or not, with all links
    /// followed. It is the same for any two names of one output.
    pub fn destination(path: &Path) -> PathBuf {
        // As many as Linux follows.
        const MAX_LINKS: usize = 40;
        let folder = |path: &Path| Path::new(".").join(path.parent().unwrap_or(path));
        let follow = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
        let last = iter::successors(Some(path.into()), follow).take(MAX_LINKS + 1).last();
        let last = last.unwrap_or_default();
        let unborn = || Some(fs::canonicalize(folder(&last)).ok()?.join(last.file_name()?));
        fs::canonicalize(&last).ok().or_else(unborn).unwrap_or(last)
    }

    /// Whether `path` stands for standard output.
    pub fn is_stdout(path: &Path) -> bool {
        ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if Output::is_stdout(path) {
            return Ok(Self::Stdout(io::stdout()));
        }
        let is_descriptor = path.starts_with("/dev/fd") || path == Path::new("/dev/stderr");
        // Opening it also keeps us from replacing a file that we may not write to.
        match File::options().append(true).open(path) {
            Ok(file) if is_descriptor || !file.metadata()?.is_file() => Ok(Self::Device(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => AtomicWriteFile::open(Output::destination(path)).map(Self::Draft),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Draft(draft) => draft,
            Self::Device(file) => file,
            Self::Stdout(stdout) => stdout,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
