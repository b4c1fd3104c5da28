//! Runs every `console` block of the README and the manual.
//!
//! A line that starts with `$ ` is a command, and the lines below are its output, standard error
//! included. `...` stands for any text within a line, or alone for any lines. A page's commands
//! share one scratch folder, which holds a link to `examples/`.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::{Regex, escape};

use crate::support::Folder;

#[derive(Default)]
struct Example {
    command: String,
    output: String,
}

#[test]
fn the_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (mut count, mut faults) = (0, Vec::new());
    for page in pages(&root) {
        let folder = Folder::new();
        std::os::unix::fs::symlink(root.join("examples"), folder.path("examples")).unwrap();
        for Example { command, output } in examples(&fs::read_to_string(&page).unwrap()) {
            let script = command.replace("cargo run --release -- ", "bfs01 ");
            let printed = folder.shell(&format!("exec 2>&1\n{script}")).stdout;
            if !pattern(&output).is_match(&steady(&printed)) {
                let page = page.file_name().unwrap().display();
                faults
                    .push(format!("{page}:\n$ {command}\nshows:\n{output}but prints:\n{printed}"));
            }
            count += 1;
        }
    }
    assert!(count > 0, "no example was found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn pages(root: &Path) -> Vec<PathBuf> {
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let all = docs.chain([root.join("README.md")]);
    all.filter(|page| page.is_file() && page.extension().is_some_and(|end| end == "md")).collect()
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => {
                    examples.push(Example { command: command.into(), ..Example::default() })
                }
                (None, Some(last)) if last.command.ends_with('\\') => {
                    last.command.extend(["\n", line])
                }
                (None, Some(last)) => last.output.extend([line, "\n"]),
                (None, None) => panic!("output without a command: {line}"),
            }
        }
    }
    examples
}

/// The text without what differs between runs and machines, or cannot be seen on a page.
fn steady(text: &str) -> String {
    let varying = r#"(?m)^search  .*|"kernel": ?"[^"]*"|"seconds": ?\{[^}]*\}"#;
    let masked = Regex::new(varying).unwrap().replace_all(text, "(varies)");
    masked.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn pattern(shown: &str) -> Regex {
    let line = |line: &str| match line {
        "..." => "(?:.*\n)*".into(),
        _ => line.split("...").map(escape).collect::<Vec<_>>().join(".*") + "\n",
    };
    Regex::new(&format!("^{}$", steady(shown).lines().map(line).collect::<String>())).unwrap()
}
