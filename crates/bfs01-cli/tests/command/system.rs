//! What the operating system can do to a run: close a pipe, fill the disk, interrupt, cap memory.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::support::*;

/// Writes over a gigabyte of distances, after a search that takes no time.
const LONG_WRITE: &str = "line 0 --move +1:1 --max-cost 1 --range 0..1e8 --distances";

#[test]
fn a_closed_pipe_ends_the_run_with_a_message() {
    for args in [
        "line 5 17",
        "line 5 17 --json",
        "line 5 17 --explain",
        "line 5 --distances -",
        "completions bash",
    ] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        drop(reader);
        // A process that another test is starting may hold the other end for a moment.
        while writer.write_all(b"wait").is_ok() {}
        let folder = Folder::new();
        let mut command = folder.command(PROGRAM);
        let ended = command.args(args.split(' ')).stdout(writer).output().unwrap();
        Ran::from(ended).refused(2, &["closed"]);
    }
}

#[test]
fn a_full_disk_spoils_no_file() {
    // A cap on the size of files fails a write part way, as a full disk does.
    let folder = Folder::new().with("d.csv", "old");
    let capped = folder.shell(&format!("trap '' XFSZ; ulimit -f 100; bfs01 {LONG_WRITE} d.csv"));
    capped.refused(2, &["d.csv", "too large"]);
    assert_eq!((folder.read("d.csv"), folder.files()), ("old".into(), vec!["d.csv".into()]));

    folder.run("line 5 --distances /dev/full").refused(2, &["No space left"]);
    folder.shell("bfs01 line 5 17 > /dev/full").refused(2, &["No space left"]);
}

#[test]
fn ctrl_c_in_the_middle_of_a_write_spoils_no_file() {
    let folder = Folder::new().with("d.csv", "old");
    // Tests that run in the background would hand down an ignored SIGINT.
    let mut command = folder.command("env");
    let mut child = command
        .args(["--default-signal=INT", PROGRAM])
        .args(LONG_WRITE.split(' '))
        .arg("d.csv")
        .spawn()
        .unwrap();
    let has_written = |process| {
        let open_files = fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
        open_files.flat_map(|file| fs::metadata(file.path())).any(|file| file.len() > 1 << 20)
    };
    while !has_written(child.id()) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before it could be interrupted");
        std::thread::yield_now();
    }
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!((folder.read("d.csv"), folder.files()), ("old".into(), vec!["d.csv".into()]));
}

#[test]
fn pipes_and_descriptors_are_written_directly() {
    let (folder, run) = (Folder::new(), "bfs01 line 1 --range 1..2 --distances");
    for script in [
        format!("{run} /dev/stdout | cat"),
        format!("{run} /dev/stdout > out; cat out"),
        format!("{run} /dev/fd/3 -q 3>&1"),
        format!("mkfifo fifo; {run} fifo -q & cat fifo"),
    ] {
        assert_eq!(folder.shell(&script).ok(), "node,cost\n1,0\n2,0", "{script}");
    }
}

#[test]
fn an_output_that_cannot_be_made_is_refused_before_the_search() {
    bfs01("line 1 2 --explain --distances no/such/d.csv").refused(2, &["no/such/d.csv"]);
}

#[test]
fn input_past_a_limit_is_refused_within_a_memory_cap() {
    let folder = Folder::new();
    for (input, status, cause) in [
        ("printf 'p sp 1000000000000 1\\na 1 2 1\\n'", 2, "claims 1000000000000 nodes"),
        ("printf 'p sp 2000000000 4000000000\\na 1 2 1\\n'", 2, "cut short"),
        ("printf 'p sp 2000000000 1\\na 1 2 1\\n'", 2, "have no edge"),
        (
            "printf '%%%%MatrixMarket matrix array real general\\n60000 60000\\n1\\n'",
            2,
            "cut short",
        ),
        ("cat /dev/zero", 2, "binary"),
        ("yes | tr -d '\\n'", 3, "longer than the limit"),
        ("(echo '1 \"2'; yes 1 2)", 2, "never closed"),
        ("yes \"1 2 # $(printf %0999d 0)\" | gzip", 3, "--max-unzipped"),
    ] {
        let script = format!("ulimit -v 400000; {input} | bfs01 graph --from 1 --threads 2");
        folder.shell(&script).refused(status, &[cause]);
    }
}

#[test]
fn gaps_between_numbers_cost_no_memory() {
    let script =
        "ulimit -v 200000; echo 1 2147483647 | bfs01 graph --from 1 --to 2147483647 -q --threads 1";
    assert_eq!(Folder::new().shell(script).ok(), "1");
}
