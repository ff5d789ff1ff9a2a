//! The Verilog export under other people's simulators: an outside check of ours.

mod support;

use std::path::Path;
use std::process::Command;

use support::{png_pixels, render_in, run_in};

fn plain_pgm(path: &Path) -> Vec<u8> {
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(|value| value.parse().unwrap()).collect()
}

/// Makes the bench also save what the monitor received on its red, green and blue lines.
fn save_colours_too(bench: &Path) {
    let save = r#"$writememh("rg.txt", board.u_MONITOR.m_RG); $writememh("b.txt", board.u_MONITOR.m_B); $finish;"#;
    std::fs::write(bench, std::fs::read_to_string(bench).unwrap().replace("$finish;", save)).unwrap();
}

/// Those colours as a PNG holds them. `weights` is what each bit of a colour adds to its byte.
fn saved_colours(folder: &Path, weights: [u8; 4]) -> Vec<[u8; 4]> {
    let [red_green, blue] = ["rg.txt", "b.txt"].map(|name| {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        let words = text.lines().filter(|line| !line.starts_with("//")).take(256 * 224);
        words.map(|word| u8::from_str_radix(word, 16).unwrap()).collect::<Vec<u8>>()
    });
    let level = |bits: u8| (0..4).map(|bit| (bits >> bit & 1) * weights[bit]).sum();
    red_green.into_iter().zip(blue).map(|(both, blue)| [level(both >> 4), level(both), level(blue), 255]).collect()
}

/// A board, its layers and, if it has a palette, the weights of its resistors.
type Board = (&'static str, &'static [&'static str], Option<[u8; 4]>);

const COMMANDO: Board = ("commando", &["mixed", "sprites"], Some([0x0E, 0x1F, 0x43, 0x8F]));
const GNG: Board = ("gng", &["mixed", "sprites", "scroll"], Some([0x11, 0x22, 0x44, 0x88]));
const DMG: Board = ("dmg", &["mixed"], None);

/// Exports a board, makes the target, and compares each layer and the colours with our own picture.
fn assert_same_frames(target: &str, frames: u32, (id, layers, weights): Board) {
    let input = format!("--board {id}");
    let scratch = tempfile::tempdir().unwrap();
    let folder: &Path = scratch.path();
    run_in(folder, &format!("export {input} --format verilog --out .")).succeeded();
    if weights.is_some() {
        save_colours_too(&folder.join("bench.v"));
    }
    let made =
        Command::new("make").current_dir(folder).args([target, &format!("FRAMES={frames}"), "OPTIMISE=-O1"]).output();
    let made = made.unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    for layer in layers {
        let theirs: Vec<u8> = plain_pgm(&folder.join(format!("{layer}.pgm")));
        let ours: Vec<u8> = render_in(folder, &format!("{input} --frames {frames} --layer {layer}"));
        assert!(ours.iter().any(|&pixel| pixel != ours[0]), "{input}: the {layer} layer is blank");
        let wrong = ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs).count();
        assert_eq!((theirs.len(), wrong), (ours.len(), 0), "{input}: length and wrong pixels in {layer}");
    }
    if let Some(weights) = weights {
        run_in(folder, &format!("render {input} --frames {frames} --out ours.png")).succeeded();
        let (ours, theirs) = (png_pixels(&folder.join("ours.png")), saved_colours(folder, weights));
        let wrong = ours.chunks(4).zip(&theirs).filter(|(ours, theirs)| ours != theirs).count();
        assert_eq!((4 * theirs.len(), wrong), (ours.len(), 0), "{input}: length and wrong colours");
    }
}

#[test]
#[ignore = "needs verilator"]
fn verilator_gives_the_same_commando_frames() {
    assert_same_frames("verilator", 2, COMMANDO);
}

#[test]
#[ignore = "needs verilator"]
fn verilator_gives_the_same_frames_of_a_changed_board() {
    let changed = "commando --change 7D.D=0 --change 8D.A=open --change 7D=163 --change 5K./CLR=0 --change 8L.S=TAKEN1";
    assert_same_frames("verilator", 1, (changed, COMMANDO.1, None));
}

#[test]
#[ignore = "needs verilator"]
fn verilator_gives_the_same_gng_frames() {
    assert_same_frames("verilator", 2, GNG);
}

#[test]
#[ignore = "needs verilator"]
fn verilator_gives_the_same_dmg_frames() {
    assert_same_frames("verilator", 2, DMG);
}

#[test]
#[ignore = "needs iverilog"]
fn icarus_gives_the_same_commando_frames() {
    assert_same_frames("icarus", 1, COMMANDO);
}

#[test]
#[ignore = "needs iverilog"]
fn icarus_gives_the_same_gng_frames() {
    assert_same_frames("icarus", 1, GNG);
}

#[test]
#[ignore = "needs iverilog"]
fn icarus_gives_the_same_dmg_frames() {
    assert_same_frames("icarus", 1, DMG);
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

/// The bench sets the CPU's registers and starts its clock between two edges. The first frames are blank.
#[test]
#[ignore = "needs verilator"]
fn verilator_gives_the_same_frames_of_a_program() {
    assert_same_frames("verilator", 3, ("dmg --scene program", DMG.1, None));
}
