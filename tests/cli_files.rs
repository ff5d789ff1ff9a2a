//! People's own files, through the command line.

mod support;

use std::path::Path;

use support::{assert_matches_case, case_arguments, render_in, run_in, shared};

#[test]
#[ignore = "needs ../shared/cases"]
fn every_sample_gives_its_frame() {
    let samples = shared("user-files/samples.tsv");
    let table = std::fs::read_to_string(&samples).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() >= 34);
    for row in rows {
        let (file, option, case) = (row[0], row[1], shared(&format!("cases/{}", row[2])));
        let (own, sample) =
            (if option == "--tiles" { "tiles.bin" } else { "objects.bin" }, format!("../../../user-files/{file}"));
        let arguments = format!(
            "--board {} --objects objects.bin --graphics ../graphics {}",
            file.split('/').next().unwrap(),
            case_arguments(&case)
        );
        assert_matches_case(&render_in(&case, &arguments.replace(own, &sample)), &case);
    }
}

#[test]
#[ignore = "needs ../shared/cases"]
fn every_awkward_file_gives_its_frame_or_its_cause() {
    let case = shared("cases/dmg/14-random-40");
    let mut count = 0;
    for entry in std::fs::read_dir(shared("user-files/awkward")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let graphics = if name.starts_with("vram") { "" } else { "--graphics vram.bin" };
        let registers = case_arguments(&case).replace("0x", "$");
        let arguments = format!("--board dmg --objects ../../../user-files/awkward/{name} {graphics} {registers}");
        match name.as_str() {
            "32-sprites-db.txt" => run_in(&case, &format!("lines {arguments}")).refused_naming(&["128 bytes"]),
            "state.s0.gz" => run_in(&case, &format!("lines {arguments}")).refused_naming(&["gzip", "unpack"]),
            _ if name.ends_with(".txt") => assert_matches_case(&render_in(&case, &arguments), &case),
            _ => continue,
        }
        count += 1;
    }
    assert!(count >= 12, "{count}");
}

#[cfg(unix)]
#[test]
fn a_rom_folder_may_hold_a_huge_file_and_a_broken_link() {
    let scratch = tempfile::tempdir().unwrap();
    let path = |name: &str| scratch.path().join(name);
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/roms.7z"), path("commando.7z")).unwrap();
    std::fs::File::create(path("film.mp4")).unwrap().set_len(200 << 20).unwrap();
    std::os::unix::fs::symlink("nowhere", path("link")).unwrap();
    let warnings = run_in(scratch.path(), "lines --board commando --graphics .").succeeded().stderr;
    assert!(warnings.contains("ignored ./film.mp4") && warnings.contains("ignored ./link"), "{warnings}");
    run_in(scratch.path(), "lines --board commando --graphics film.mp4").refused_naming(&["limit of 32 MB"]);
}

#[test]
fn a_7z_set_reaches_the_sockets() {
    // The fixture's ROMs are each one byte repeated, which makes every pixel of bank 1 pen 1.
    let pixels = render_in(
        Path::new(env!("CARGO_MANIFEST_DIR")),
        "--board commando --scene one-sprite --graphics tests/fixtures/roms.7z",
    );
    assert_eq!(pixels.iter().filter(|&&pixel| pixel == 2 * 16 + 1).count(), 256);
}

#[test]
fn bad_input_is_named_and_leaves_the_output_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    std::fs::create_dir(folder.join("roms")).unwrap();
    for (name, length) in [("short.bin", 100), ("roms/vt05.7e", 16384), ("frame.pgm", 3)] {
        std::fs::write(folder.join(name), vec![0; length]).unwrap();
    }
    for (arguments, words) in [
        ("--board commando --objects short.bin", &["short.bin", "100", "384"][..]),
        ("--board commando --objects absent.bin", &["absent.bin"]),
        ("--board commando --graphics roms", &["roms", "vt06.8e", "8E"]),
        ("--board commando --tiles short.bin", &["short.bin", "no tile map"]),
        ("--board commando --scene nowhere", &["nowhere", "skirmish"]),
        ("--board commando --scene short.bin", &["short.bin", "not a scene file"]),
        ("--board commando --layer scroll", &["no scroll layer"]),
        ("--board commando --fault 99Z=dead", &["no chip 99Z"]),
        ("--board commando --fault A-2K=dead", &["no sync"]),
        ("--board gng --reg SCROLLX=512", &["SCROLLX", "511"]),
        ("--board gng --reg LCDC=1", &["LCDC", "SCROLLX"]),
        ("--board dmg --flip", &["no screen flip"]),
    ] {
        run_in(folder, &format!("render {arguments} --out frame.pgm")).refused_naming(words);
    }
    run_in(folder, "render --board commando --out frame.jpg").refused_naming(&["frame.jpg", ".png"]);
    assert_eq!(std::fs::read(folder.join("frame.pgm")).unwrap(), [0; 3]);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 3);
    for usage in [
        "render --board nes --out a.png",
        "render --board gng",
        "render --board gng --reg SCROLLX --out a.png",
        "paint",
    ] {
        assert_eq!(run_in(folder, usage).status, 2, "{usage}");
    }
}
