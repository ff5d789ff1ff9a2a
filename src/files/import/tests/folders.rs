//! Archives of every kind, and folders that hold more than was asked for.

use super::*;

fn fixture(name: &str) -> File {
    file(name, std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

#[test]
fn each_compression_that_mame_reads_gives_the_same_roms() {
    let sprites = |name: &str| load("commando", Role::Graphics, vec![fixture(name)]).unwrap().scene.regions;
    assert!(sprites("roms.7z") != crate::testing::plain_scene("commando").regions);
    for name in ["archives/ppmd.7z", "archives/lzma.zip", "archives/zstandard.zip"] {
        assert!(sprites(name) == sprites("roms.7z"), "{name}");
    }
}

#[test]
fn an_archive_that_is_not_read_says_why_and_nothing_else() {
    for (archive, cause) in [
        (fixture("archives/password.zip"), "needs a password"),
        (fixture("archives/password.7z"), "needs a password"),
        (fixture("archives/password-names.7z"), "needs a password"),
        (fixture("archives/bzip2.zip"), "its compression"),
        (file("cut.7z", &fixture("roms.7z").bytes[..100]), "cut short"),
        (file("set.rar", *b"Rar!\x1A\x07\0"), "is a RAR archive"),
    ] {
        let message = load("commando", Role::Graphics, vec![archive]).unwrap_err();
        assert!(message.contains(cause) && !message.contains("missing"), "{message}");
    }
}

#[test]
fn a_broken_or_large_file_beside_a_whole_set_is_only_a_warning() {
    let mut files = gng_set(0, "roms/", 0);
    files.push(file("roms/other.zip", *b"PK\x03\x04 cut"));
    let warnings = load("gng", Role::Graphics, files.clone()).unwrap().warnings;
    assert!(matches!(&warnings[..], [only] if only.starts_with("ignored roms/other.zip: cannot be unpacked")));
    let message = load("gng", Role::Graphics, files[1..].to_vec()).unwrap_err();
    assert!(message.contains("other.zip") && message.contains("socket 4N"), "{message}");

    let describe = |&(name, size): &(&str, u64)| (name.to_string(), size);
    let mut sizes = vec![("film.mp4", 1 << 30), ("gg17.bin", 16384)];
    assert!(leave_out_large(&mut sizes, describe).unwrap()[0].starts_with("ignored film.mp4"));
    assert_eq!(sizes, [("gg17.bin", 16384)]);
    assert!(leave_out_large(&mut vec![("film.mp4", 1 << 30)], describe).is_err());
}

#[test]
fn a_dump_among_roms_is_used_and_a_program_rom_is_not() {
    let extras = [file("roms/objects.bin", [3; 512]), file("roms/program.bin", [4; 8192])];
    let files = [&gng_set(0, "roms/", 0)[..], &extras].concat();
    for role in [Role::Unstated, Role::Graphics] {
        for files in [files.clone(), vec![file("gng.zip", zipped(&files))]] {
            let Imported { scene, warnings, .. } = load("gng", role, files).unwrap();
            assert_eq!(scene.frame(0).objects, [3; 512]);
            assert!(warnings.iter().any(|warning| warning.contains("program.bin: could be a ROM or a dump")));
        }
    }
    let stated = files.into_iter().map(|file| (Role::Graphics, file)).chain([(Role::Objects, file("mine", [5; 512]))]);
    let plain = crate::testing::plain_scene("gng");
    let imported = import(builtin("gng").unwrap(), &plain, Some(&plain), stated.collect()).unwrap();
    assert_eq!((&imported.scene.frame(0).objects[..], imported.warnings.len()), (&[5; 512][..], 0));
}

#[test]
fn a_game_boy_folder_may_hold_other_things() {
    let others = [file("game/notes.txt", "Level 2\n"), file("game/.DS_Store", [0; 9]), file("game/z.sav", [1; 8192])];
    let folder =
        |vram: usize| [&[file("game/oam.bin", [3; 160]), file("game/vram.bin", vec![4; vram])], &others[..]].concat();
    for role in [Role::Unstated, Role::Graphics] {
        let scene = load("dmg", role, folder(8192)).unwrap().scene;
        assert!(scene.frame(0).objects == [3; 160] && scene.region("vram") == Some(&[4; 8192]));
        assert!(load("dmg", role, folder(8000)).unwrap_err().starts_with("game/vram.bin: holds 8000"));
    }
    let two = load("dmg", Role::Unstated, vec![file("a", [1; 160]), file("b", [2; 160])]).unwrap();
    assert_eq!(
        (two.notes, two.warnings),
        (vec!["b: OAM".into()], vec!["a and b both give OAM; the second is used".into()])
    );
}
