//! The Verilog export under other people's simulators: an outside check of ours.

mod support;

use std::path::Path;
use std::process::Command;

use support::{render_in, run_in};

fn is_installed(program: &str) -> bool {
    let found = Command::new(program).arg("-V").output().is_ok();
    if !found {
        eprintln!("skipped: {program} is not installed");
    }
    found
}

fn plain_pgm(path: &Path) -> Vec<u8> {
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(|value| value.parse().unwrap()).collect()
}

/// Exports `input`, makes the target, and compares each layer with our own picture.
fn assert_same_frames(target: &str, input: &str, frames: u32, layers: &[&str]) {
    let scratch = tempfile::tempdir().unwrap();
    let folder: &Path = scratch.path();
    run_in(folder, &format!("export {input} --format verilog --out .")).succeeded();
    let made =
        Command::new("make").current_dir(folder).args([target, &format!("FRAMES={frames}"), "OPTIMISE=-O0"]).output();
    let made = made.unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    for layer in layers {
        let theirs: Vec<u8> = plain_pgm(&folder.join(format!("{layer}.pgm")));
        let ours: Vec<u8> = render_in(folder, &format!("{input} --frames {frames} --layer {layer}"));
        assert!(ours.iter().any(|&pixel| pixel != ours[0]), "{input}: the {layer} layer is blank");
        let wrong = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs).count();
        assert_eq!((theirs.len(), wrong), (ours.len(), 0), "{input}: length and wrong pixels in {layer}");
    }
}

const BOARDS: [(&str, &[&str]); 3] =
    [("--board commando", &["sprites"]), ("--board gng", &["mixed", "scroll"]), ("--board dmg", &["mixed"])];

#[test]
fn verilator_gives_the_same_frames() {
    if is_installed("verilator") {
        BOARDS.iter().for_each(|(input, layers)| assert_same_frames("verilator", input, 2, layers));
    }
}

#[test]
fn icarus_gives_the_same_frames() {
    if is_installed("iverilog") {
        BOARDS.iter().for_each(|(input, layers)| assert_same_frames("icarus", input, 1, &layers[..1]));
    }
}

#[test]
fn a_fault_is_built_into_the_wiring() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "export --board commando --fault net:/MATCH=0 --format verilog --out .").succeeded();
    let board = std::fs::read_to_string(folder.path().join("board.v")).unwrap();
    assert!(board.contains("assign \\/MATCH = (1'b0) & 1'b1;"));
}

#[test]
fn the_game_boy_export_carries_its_credit_and_licence() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "export --board dmg --format verilog --out .").succeeded();
    for file in ["README.md", "board.v", "parts.v", "bench.v"] {
        let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains("Furrtek") && text.contains("BY-SA"), "{file}");
    }
}
