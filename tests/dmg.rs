//! The Game Boy through the command line.

mod support;

use support::{assert_matches_case, case_arguments, cases, render_in, run, run_in};

/// Each case's folder, with the arguments that describe it from there.
fn inputs() -> Vec<(std::path::PathBuf, String)> {
    let cases = cases("dmg");
    assert!(cases.len() >= 16);
    let input = |case| format!("--board dmg --objects objects.bin --graphics vram.bin {}", case_arguments(case));
    cases.iter().map(|case| (case.clone(), input(case))).collect()
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_case_matches_in_every_pixel() {
    for (case, input) in inputs() {
        assert_matches_case(&render_in(&case, &input), &case);
    }
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_case_matches_in_slots_drops_and_mode_3() {
    for (case, input) in inputs() {
        let expected: serde_json::Value =
            serde_json::from_slice(&std::fs::read(case.join("lines.json")).unwrap()).unwrap();
        assert_eq!(run_in(&case, &format!("lines {input}")).json(), expected, "{}", case.display());
    }
}

#[test]
fn the_mixed_layer_is_the_shades_too() {
    let render = |layer: &str| render_in(".".as_ref(), &format!("--board dmg --scene lcd-on {layer}"));
    let shades = render("");
    assert_eq!((shades.len(), shades.iter().max()), (160 * 144, Some(&3)));
    assert!(shades == render("--layer mixed"));
}

#[test]
fn an_lcd_that_is_off_is_reported_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "render --board dmg --reg LCDC=0x13 --out frame.pgm").refused_naming(&["LCDC bit 7"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    run("lines --board dmg --reg LCDC=0").refused_naming(&["LCDC bit 7"]);
}

#[test]
fn chips_lists_the_cells_by_their_die_names() {
    let chips = run("chips --board dmg").json();
    let part = |id: &str| chips.as_array().unwrap().iter().find(|chip| chip["id"] == id).unwrap()["part"].clone();
    assert_eq!(["CARE", "FOCO", "FEPO", "SACU", "VAVA"].map(part), ["and3", "nand4", "or2", "or2", "dffsr"]);
}

/// Sheets 1 to 10 have the cells that they had then, so only the other two files are kept.
#[test]
fn a_copy_of_the_board_from_before_it_had_a_bus_draws_the_same_frames() {
    let (root, folder) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let sheets = (1..=10).map(|sheet| format!("schematics/dmg/{sheet}.json"));
    let kept = ["board", "a1"].map(|file| format!("tests/fixtures/released/0.2/dmg/{file}.json"));
    for file in sheets.chain(kept).map(|file| root.join(file)) {
        std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    for scene in ["--scene lcd-on", "--scene meadow --frames 3"] {
        let render = |board: &str| render_in(folder.path(), &format!("--board {board} {scene}"));
        assert!(render(".") == render("dmg"), "{scene}");
    }
}
