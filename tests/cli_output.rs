//! What the command line writes, and what it leaves alone.
#![cfg(unix)]

mod support;

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::Path;
use std::process::Command;

use support::run_in;

const TRACE: &str = "trace --board commando --scene one-sprite --line 98";

fn paths(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn an_export_replaces_its_own_files_and_no_others() {
    for format in ["verilog", "svg", "kicad", "csv"] {
        let scratch = tempfile::tempdir().unwrap();
        let export = || run_in(scratch.path(), &format!("export --board commando --format {format} --out ."));
        export().succeeded();
        let files: Vec<_> = paths(scratch.path()).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect();
        // As another release or another scene would have written them.
        files.iter().for_each(|(bytes, path)| fs::write(path, [bytes, &b"\n"[..]].concat()).unwrap());
        export().succeeded();
        assert!(files.iter().all(|(bytes, path)| fs::read(path).unwrap() == *bytes), "{format}");

        files.iter().for_each(|(_, path)| fs::write(path, "My notes on spritescope\n").unwrap());
        let names: Vec<&str> = files.iter().map(|(_, path)| path.file_name().unwrap().to_str().unwrap()).collect();
        export().refused_naming(&names);
        files[1..].iter().for_each(|(_, path)| fs::remove_file(path).unwrap());
        export().refused_naming(&[names[0], "did not write"]);
        assert_eq!((paths(scratch.path()).len(), fs::read(&files[0].1).unwrap().len()), (1, 24));
    }
}

#[test]
fn an_export_of_the_first_release_can_be_written_over() {
    let scratch = tempfile::tempdir().unwrap();
    for path in paths(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/0.1/export-tops")) {
        fs::copy(&path, scratch.path().join(path.file_name().unwrap())).unwrap();
    }
    for format in ["verilog", "svg", "kicad", "csv"] {
        run_in(scratch.path(), &format!("export --board commando --format {format} --out .")).succeeded();
    }
}

#[test]
fn every_format_refuses_a_bad_scene_or_fault() {
    let scratch = tempfile::tempdir().unwrap();
    for (format, option, word) in
        [("svg", "scene", "nowhere"), ("kicad", "fault", "99Z=dead"), ("csv", "objects", "no")]
    {
        run_in(scratch.path(), &format!("export --board commando --format {format} --{option} {word} --out out"))
            .refused_naming(&[&word[..2]]);
    }
    assert!(paths(scratch.path()).is_empty());
}

#[test]
fn out_keeps_a_mode_a_link_and_a_pipe() {
    let scratch = tempfile::tempdir().unwrap();
    let path = |name: &str| scratch.path().join(name);
    let trace = |out: &str| run_in(scratch.path(), &format!("{TRACE} --nets /HIT --out {out}"));
    fs::write(path("real.vcd"), "old").unwrap();
    fs::set_permissions(path("real.vcd"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real.vcd", path("link.vcd")).unwrap();
    trace("link.vcd").succeeded();
    let written = fs::read_to_string(path("real.vcd")).unwrap();
    assert!(path("link.vcd").is_symlink() && written.contains("$timescale"));
    trace("real.vcd").succeeded();
    assert_eq!(fs::metadata(path("real.vcd")).unwrap().permissions().mode() & 0o777, 0o640);

    assert!(Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
    let pipe = path("pipe");
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    trace("pipe").succeeded();
    assert!(fs::metadata(path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), written);
    assert_eq!(trace("/dev/stdout").succeeded().stdout, written);

    fs::set_permissions(path("real.vcd"), fs::Permissions::from_mode(0o440)).unwrap();
    trace("real.vcd").refused_naming(&["read-only"]);
    trace("link.vcd --objects real.vcd").refused_naming(&["also an input"]);
}

#[test]
fn a_reader_that_has_gone_causes_no_panic() {
    for (line, status) in [("chips --board dmg", 0), ("check nowhere", 1), ("--help", 0), ("paint", 2)] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_spritescope"));
        command.args(line.split(' ')).stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(status), "{line}");
    }
}

#[test]
fn two_buses_of_one_name_get_two_names() {
    let scratch = tempfile::tempdir().unwrap();
    let written = |out: &str| {
        run_in(scratch.path(), &format!("{TRACE} --nets B=DF0..1,B=DF2..3,B_2=DF4..5 --out {out}")).succeeded();
        fs::read_to_string(scratch.path().join(out)).unwrap()
    };
    let vcd = written("t.vcd");
    let names: Vec<&str> = vcd.lines().filter_map(|line| line.strip_prefix("$var ")?.split(' ').nth(3)).collect();
    assert_eq!(names, ["B", "B_3", "B_2"]);
    assert!(written("t.csv").starts_with("time_ns,line,dot,gate_delays,B,B_3,B_2\n"));
}
