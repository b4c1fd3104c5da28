use std::fs;
use std::io::Write;

use bfs01_io::{Error, Input, Output, csv_field};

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

#[cfg(unix)]
#[test]
fn links_to_a_file_that_is_not_there_yet_are_kept() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let [outer, inner, file, circle] =
        ["outer", "sub/inner", "file", "circle"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("sub")).unwrap();
    symlink("sub/inner", &outer).unwrap();
    symlink("../file", &inner).unwrap();
    assert_eq!(Output::destination(&outer), Output::destination(&file));
    Output::write_with(&outer, |out| Ok(out.write_all(b"new")?)).unwrap();
    assert!(outer.is_symlink() && inner.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");

    symlink("circle", &circle).unwrap();
    assert!(Output::create(&circle).is_err() && circle.is_symlink());
}

#[test]
fn an_input_knows_its_file_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [file, other] = ["file", "other"].map(|name| folder.path().join(name));
    fs::write(&file, "same").unwrap();
    let input = Input::path(&file);
    assert!(input.is_stored_at(&folder.path().join("./file")));
    assert!(!input.is_stored_at(&other));
    fs::write(&other, "same").unwrap();
    assert!(!input.is_stored_at(&other) && !Input::stdin().is_stored_at(&other));
}
