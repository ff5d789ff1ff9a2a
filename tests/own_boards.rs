//! Boards that are not built in, given to the command as a folder or a zip.

mod support;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use support::{example, render_in, run, run_in};
use tempfile::TempDir;

/// Each of a folder's files, by its path there.
fn files_of(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    let read =
        |path: &Path| (path.strip_prefix(folder).unwrap().to_str().unwrap().into(), std::fs::read(path).unwrap());
    entries.map(|entry| read(entry.path())).collect()
}

fn zip_folder(folder: &Path, prefix: &str, to: &Path) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(to).unwrap());
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files_of(folder) {
        zip.start_file(format!("{prefix}{name}"), stored).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
}

/// A folder that holds `copy`: a built-in board under that id, with one replacement in its files.
fn copy_of(id: &str, from: &str, to: &str) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for (name, bytes) in files_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("schematics").join(id)) {
        let text = String::from_utf8(bytes).unwrap().replace(&format!(r#""id": "{id}""#), r#""id": "copy""#);
        let path = scratch.path().join("copy").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text.replace(from, to)).unwrap();
    }
    scratch
}

/// Each signal's value at the end of every dot.
fn settled(folder: &Path, arguments: &str) -> Vec<Vec<u32>> {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().join("trace.csv");
    run_in(folder, &format!("trace {arguments} --out {}", out.display())).succeeded();
    let mut by_dot: BTreeMap<(u32, u32), Vec<u32>> = BTreeMap::new();
    for row in csv::Reader::from_path(out).unwrap().records().map(Result::unwrap) {
        let at = (row[1].parse().unwrap(), row[2].parse::<f64>().unwrap() as u32);
        by_dot.insert(at, row.iter().skip(4).map(|value| value.parse().unwrap()).collect());
    }
    by_dot.into_values().collect()
}

/// The values of the first signal. The trace must have a clock in it, so that no dot is left out.
fn first_signal(folder: &Path, arguments: &str) -> Vec<u32> {
    settled(folder, arguments).iter().map(|values| values[0]).collect()
}

fn examples() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"))
}

#[test]
fn the_decade_counts_to_nine_from_a_folder_or_a_zip_and_can_be_broken() {
    let scratch = example("", "");
    let here = scratch.path();
    zip_folder(&here.join("decade"), "", &here.join("flat.zip"));
    zip_folder(&here.join("decade"), "a/decade/", &here.join("deep.zip"));
    let expected = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].repeat(2);
    for board in ["decade", "decade/", "decade/board.json", "flat.zip", "deep.zip"] {
        assert_eq!(first_signal(here, &format!("--board {board} --lines 2 --nets N0..3,CLK")), expected, "{board}");
    }
    let broken = "--board decade --fault U2=dead --nets N0..3,CLK --frame";
    assert_eq!(first_signal(here, &format!("{broken} 1")), [11, 12, 13, 14, 15, 0, 1, 2, 3, 4]);
    assert_eq!(first_signal(here, &format!("{broken} 1003"))[0], (10 * 1003 + 1) % 16);
}

#[test]
fn a_board_that_runs_free_has_every_export_and_no_picture() {
    let scratch = example("", "");
    let here = scratch.path();
    run_in(here, "route --board decade").succeeded();
    for (format, file) in [("svg", "decade-1.svg"), ("csv", "decade-parts.csv"), ("verilog", "board.v")] {
        run_in(here, &format!("export --board decade --format {format} --out {format}")).succeeded();
        assert!(std::fs::read_to_string(here.join(format).join(file)).unwrap().contains("U1"), "{format}");
    }
    run_in(here, "export --board decade --format kicad --out kicad").succeeded();
    assert_eq!(run_in(here, "chips --board decade").json().as_array().unwrap().len(), 4);
    for command in ["render --out x.png", "lines", "why --x 0 --line 0", "trace --objects decade/1.json --out x.vcd"] {
        run_in(here, &format!("{command} --board decade")).refused_naming(&["runs free", "names no family"]);
    }
}

#[test]
#[ignore = "needs iverilog"]
fn the_verilog_of_a_board_that_runs_free_counts_its_presses() {
    let scratch = tempfile::tempdir().unwrap();
    let presses = "--input PB1=1@3 --input PB1=0@5 --input PB1=1@70 --input PB1=0@71";
    let export = format!("export --board push-counter {presses} --format verilog --out {}", scratch.path().display());
    run_in(examples(), &export).succeeded();
    let bench = scratch.path().join("bench.v");
    let shown = r#"$display("count %b%b%b%b", board.\N3 , board.\N2 , board.\N1 , board.\N0 ); $finish;"#;
    std::fs::write(&bench, std::fs::read_to_string(&bench).unwrap().replace("$finish;", shown)).unwrap();
    let made = std::process::Command::new("make").current_dir(&scratch).args(["icarus", "FRAMES=6"]).output().unwrap();
    assert!(String::from_utf8_lossy(&made.stdout).contains("count 0011"), "{made:?}");
}

#[test]
fn a_copy_of_each_built_in_board_draws_the_same_frames() {
    for id in ["commando", "gng", "dmg"] {
        let scratch = copy_of(id, "", "");
        let here = scratch.path();
        zip_folder(&here.join("copy"), "copy/", &here.join("copy.zip"));
        let frame = |board: &str| render_in(here, &format!("--board {board} --scene lineup --layer mixed"));
        assert!(frame(id).iter().any(|&pixel| pixel != 0) && frame("copy.zip") == frame(id), "{id}");
        let why = |board: &str| run_in(here, &format!("why --board {board} --scene one-sprite --object 5 --line 100"));
        assert_eq!(why("copy").json(), why(id).json());
    }
}

#[test]
fn a_scene_file_in_the_folder_is_one_of_the_boards_scenes() {
    let scratch = copy_of("gng", "", "");
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released/0.1/gng.json");
    std::fs::create_dir(scratch.path().join("copy/scenes")).unwrap();
    std::fs::copy(file, scratch.path().join("copy/scenes/mine.json")).unwrap();
    let frame = |arguments: &str| render_in(scratch.path(), arguments);
    assert!(frame("--board copy --scene MINE") == frame(&format!("--board gng --scene {file}")));
}

#[test]
fn an_unknown_family_is_refused_and_a_board_that_misfits_its_own_runs_free() {
    let unknown = example(r#""sheets""#, r#""bench": "sega", "sheets""#);
    run_in(unknown.path(), "check decade").refused_naming(&["board.json", "sega", "capcom and dmg"]);

    let misfit = copy_of("commando", "/OVER96", "/PAST96");
    run_in(misfit.path(), "render --board copy --out x.png").refused_naming(&["runs free", "/OVER96"]);
    assert_eq!(first_signal(misfit.path(), "--board copy --line 1 --nets H1,6M").len(), 384);
}

#[test]
fn check_names_the_mistakes_in_a_packages_other_files() {
    let scratch = example("", "");
    let write = |name: &str, text: &str| std::fs::write(scratch.path().join("decade").join(name), text).unwrap();
    write("probes.json", r#"{"version": 1, "sheets": {"1": "CKL"}}"#);
    write("board.md", "---\nstories: ../../secret\n---\n\n[U9]\n\n```figure\nat: 0\npicture: 0 0 8 8\n```");
    let named = ["probes.json", "CKL", "U9", "secret.md, which is not there", "has no picture"];
    run_in(scratch.path(), "check decade").refused_naming(&named);
}

#[test]
fn a_boards_text_stays_text_in_its_exports() {
    let scratch = example("Counts from 0 to 9.", "=1+1 <script>");
    let here = scratch.path();
    let board = std::fs::read_to_string(here.join("decade/board.json")).unwrap();
    std::fs::write(here.join("decade/board.json"), board.replace("Decade counter", r"<script> $end\rmodule")).unwrap();
    run_in(here, "route decade").succeeded();
    let exported = |format: &str, file: &str| {
        run_in(here, &format!("export --board decade --format {format} --out {format}")).succeeded();
        std::fs::read_to_string(here.join(format).join(file)).unwrap()
    };
    assert!(exported("csv", "decade-parts.csv").contains(",'=1+1"));
    assert!(!exported("svg", "decade-1.svg").contains("<script"));
    assert!(exported("verilog", "board.v").contains("$end\n// module"));
    assert!(!exported("verilog", "README.md").contains("<script"));
    run_in(here, "trace --board decade --out x.vcd").succeeded();
    assert!(std::fs::read_to_string(here.join("x.vcd")).unwrap().contains("<script> _end_module"));
}

#[test]
fn the_examples_pass_check() {
    for name in ["dumb-vga", "push-counter"] {
        assert_eq!(
            run(&format!("check examples/{name}")).succeeded().stdout,
            format!("{name}: no problems in 1 sheet\n")
        );
    }
}

#[test]
fn switches_move_at_the_dots_given() {
    let inputs = "--input pb1=1@2 --input PB1=0@3 --input SW1=1@29";
    let counts = first_signal(examples(), &format!("--board push-counter {inputs} --lines 2 --nets N0..3,CLK"));
    assert_eq!((&counts[..5], &counts[27..35]), (&[0, 0, 1, 1, 1][..], &[1, 1, 2, 3, 4, 5, 6, 7][..]));
    let refused = |input: &str| run_in(examples(), &format!("trace --board push-counter --input {input} --out x.vcd"));
    refused("U2=1@0").refused_naming(&["no switch or button “U2”"]);
    refused("SW1=on").refused_naming(&["SWITCH=1@DOT"]);
}

/// The figures are those of the author's README, and of the script with which he fills the memory.
#[test]
fn dumb_vga_makes_the_signal_that_its_author_describes() {
    let line = |number: u32| {
        let nets = "HSYNC,VSYNC,colour=BLUE0..1+GREEN0..1+RED0..1,A9..16,CLK";
        settled(examples(), &format!("--board dumb-vga --frame 1 --line {number} --nets {nets}"))
    };
    let dots_with = |line: &[Vec<u32>], signal: usize| Vec::from_iter((0..512).filter(|&dot| line[dot][signal] != 0));
    let seen = line(100);
    assert_eq!((seen.len(), dots_with(&seen, 0), dots_with(&seen, 2)), (512, (0..64).collect(), (112..496).collect()));
    // One row of sync, 14 of back porch, 240 that are seen and one of front porch, each sent twice.
    for (number, sync, colour) in
        [(0, 512, 0), (1, 512, 0), (2, 0, 0), (29, 0, 0), (30, 0, 384), (509, 0, 384), (510, 0, 0)]
    {
        let line = line(number);
        assert_eq!((dots_with(&line, 1).len(), dots_with(&line, 2).len(), line[9][3]), (sync, colour, number / 2));
    }
    // At the medium speed, the four pictures come in the order that they have in the memory.
    let picture =
        |frame: u32| first_signal(examples(), &format!("--board dumb-vga --frame {frame} --nets A17..18,CLK"))[9];
    assert_eq!([3, 4, 8, 12, 16].map(picture), [0, 1, 2, 3, 0]);
    let too_far = run_in(examples(), "trace --board dumb-vga --frame 100000 --out x.vcd");
    too_far.refused_naming(&["too far", "40 million edges"]);
}
