use std::fs;
use std::io::Write;

use bfs01_io::{Error, Output, csv_field};

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "old").unwrap();
    let error = Output::write_with(&path, |out| {
        out.write_all(&[b'x'; 1 << 20])?;
        Err(Error::new("gave up"))
    });
    assert!(error.unwrap_err().to_string().ends_with("out.csv: gave up"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    Output::write_with(&link, |out| Ok(out.write_all(b"new")?)).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn names_stay_text_in_csv() {
    for (name, written) in [
        ("Zürich", "Zürich"),
        ("-5", "-5"),
        ("-5+cmd", "'-5+cmd"),
        ("@SUM(A1,B1)", "\"'@SUM(A1,B1)\""),
        ("\t=1", "\"'\t=1\""),
        ("a;=1", "\"a;=1\""),
        ("say \"hi\"", "\"say \"\"hi\"\"\""),
        ("\x1b[31mred\u{202e}", r"\u{1b}[31mred\u{202e}"),
    ] {
        assert_eq!(csv_field(name), written);
    }
}
