//! `bfs01 template`: a 0-1 BFS in one file, for an online judge.

use clap::ValueEnum;

use crate::failure::{Result, Status};
use crate::stdout;

pub(crate) const EXAMPLE: &str = "\
The file has a 0-1 BFS function, and a `main` that solves Baekjoon 13549 with it.

Example:
  bfs01 template cpp > main.cpp && g++ -O2 main.cpp && echo 5 17 | ./a.out";

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Language {
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "c++")]
    Cpp,
    Java,
    #[value(alias = "py")]
    Python,
}

pub(crate) fn print(language: Language) -> Result<Status> {
    let source = match language {
        Language::Rust => include_str!("../templates/main.rs"),
        Language::Cpp => include_str!("../templates/main.cpp"),
        Language::Java => include_str!("../templates/Main.java"),
        Language::Python => include_str!("../templates/main.py"),
    };
    stdout::print(|out| out.write_all(source.as_bytes()))?;
    Ok(Status::Answered)
}
