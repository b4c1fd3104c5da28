//! Runs the command in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_bfs01");

/// Runs `bfs01` with `args`, split at blanks.
pub fn bfs01(args: &str) -> Ran {
    Folder::new().run(args)
}

/// The same, with `input` on standard input.
pub fn piped(input: impl AsRef<[u8]>, args: &str) -> Ran {
    Folder::new().pipe(input, args)
}

/// A file of the public test data. Tests that call this are marked as ignored.
pub fn data(file: &str) -> PathBuf {
    let folder = std::env::var_os("BFS01_TEST_DATA").expect("BFS01_TEST_DATA names a folder");
    std::path::absolute(Path::new(&folder).join(file)).unwrap()
}

/// A scratch folder, which is the working directory of the commands run in it.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, file: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(file), content).unwrap();
        self
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The names of everything in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| {
            entry.unwrap().file_name().into_string().unwrap()
        };
        let mut files: Vec<_> = fs::read_dir(&self.0).unwrap().map(name).collect();
        files.sort();
        files
    }

    pub fn run(&self, args: &str) -> Ran {
        self.pipe("", args)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, args: &str) -> Ran {
        finish(self.command(PROGRAM).args(args.split_whitespace()), input.as_ref())
    }

    /// Runs `bfs01 SUBCOMMAND FILE ARGS`, for a file whose path may hold blanks.
    pub fn run_on(&self, subcommand: &str, file: &Path, args: &str) -> Ran {
        finish(self.command(PROGRAM).arg(subcommand).arg(file).args(args.split_whitespace()), b"")
    }

    /// Runs a script with `bfs01` on the path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let programs = Path::new(PROGRAM).parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap_or_default());
        finish(self.command("sh").env("PATH", path).args(["-c", script]), b"")
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }
}

fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command may refuse before it has read everything.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap().into()
    })
}

/// A command that has ended. Each method first checks the exit status.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

impl Ran {
    /// Standard output, without the last line end.
    #[track_caller]
    pub fn exited(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self.stdout.trim_end_matches('\n').into()
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exited(0)
    }

    #[track_caller]
    pub fn json(self, status: i32) -> Value {
        serde_json::from_str(&self.exited(status)).unwrap()
    }

    /// Checks that nothing was answered, and that the message has each of `words`.
    #[track_caller]
    pub fn refused(self, status: i32, words: &[&str]) {
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in {self:#?}");
        }
        assert_eq!(self.exited(status), "");
    }
}
