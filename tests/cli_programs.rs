//! Running a program, and timed writes, through the command line.

mod support;

use serde_json::json;
use support::{render_in, run, run_in};

/// A folder with `test.gb`, which blackens the screen, sets B to 3 and $FF82 to 1, waits a frame and a half, and then
/// runs `last`.
fn folder(last: u8) -> tempfile::TempDir {
    let mut rom = vec![0; 0x8000];
    let code = [0x3E, 0xFF, 0xE0, 0x47, 0x06, 3, 0x3E, 1, 0xE0, 0x82, 0x11, 0, 15, 0x1B, 0x7A, 0xB3, 0x20, 0xFB];
    rom[0x100..][..21].copy_from_slice(&[&code[..], &[last, 0x18, 0xFE]].concat());
    rom[0x14D] = 0xE7;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.gb"), &rom).unwrap();
    std::fs::write(folder.path().join("cut.gb"), &rom[..20_000]).unwrap();
    folder
}

#[test]
fn run_stops_at_a_breakpoint_or_after_its_frames() {
    let folder = folder(0x40);
    let run = |options: &str| run_in(folder.path(), &format!("run --board dmg --program test.gb {options}")).json();
    let registers = json!({"a": 0, "f": 128, "b": 3, "c": 19, "d": 0, "e": 0, "h": 1, "l": 77, "sp": 65534, "pc": 274});
    assert_eq!(
        run("--until-breakpoint --peek 0xFF82 --peek ff47 --out frame.pgm"),
        json!({"stopped": "breakpoint", "frame": 1, "registers": registers, "memory": {"0xFF82": 1, "0xFF47": 255}})
    );
    assert!(std::fs::read(folder.path().join("frame.pgm")).unwrap().ends_with(&[3; 160 * 144]));
    let early = run("--until-breakpoint --frames 1");
    assert_eq!([&early["stopped"], &early["frame"], &early["memory"]], [&json!("frames"), &json!(1), &json!({})]);
}

#[test]
fn what_cannot_be_run_is_refused() {
    let folder = folder(0xD3);
    let run = |line: &str| run_in(folder.path(), line);
    run("run --board dmg --program test.gb --out frame.png").refused_naming(&["illegal opcode $D3", "$0112"]);
    assert!(!folder.path().join("frame.png").exists());
    run("run --board dmg --program cut.gb").refused_naming(&["cut.gb", "cut short"]);
    run("run --board dmg").refused_naming(&["--program"]);
    run("run --board gng --program test.gb").refused_naming(&["cannot run programs"]);
    run("run --board dmg --program test.gb --press jump@3").refused_naming(&["--press", "select"]);
    assert_eq!(run("run --board dmg --program test.gb --peek 0x10000").status, 2);
}

#[test]
fn the_other_commands_take_a_program_and_a_frame() {
    let folder = folder(0);
    assert!(render_in(folder.path(), "--board dmg --program test.gb --frame 1") == [3; 160 * 144]);
    assert_eq!(run("lines --board dmg --scene program --frame 4").json()[40]["dropped"], json!([10, 11]));
    let boat = |press: &str| render_in(folder.path(), &format!("--board dmg --scene program --frame 6 {press}"));
    assert!(boat("") != boat("--press right@2-4"));
}

#[test]
fn a_timed_write_changes_the_rest_of_the_frame() {
    let render = |write: &str| render_in(".".as_ref(), &format!("--board dmg --scene one-sprite --reg BGP=0 {write}"));
    assert!(render("--write 100:0:bgp=0xFF") == [&render("")[..100 * 160], &[3; 44 * 160]].concat());
    run("lines --board dmg --write 154:0:SCX=1").refused_naming(&["--write", "153"]);
    run("lines --board dmg --write 1:SCX=1").refused_naming(&["LINE:DOT:REG=VALUE"]);
    run("lines --board gng --write 1:1:SCROLLX=1").refused_naming(&["no timed writes"]);
}
