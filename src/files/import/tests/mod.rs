//! The readers, on files made here in each form that people bring.

mod as_text;
mod folders;
mod machines;

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::share::Shared;
use super::*;
use crate::bench::scene::FrameData;
use crate::families::capcom::format::ROM_BYTES;
use crate::package::{built_in, builtin};

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    File { name: name.into(), bytes: bytes.into() }
}

fn load(board: &str, role: Role, files: Vec<File>) -> Result<Imported, String> {
    let (plain, files) = (crate::testing::plain_scene(board), files.into_iter().map(|file| (role, file)).collect());
    import(builtin(board).unwrap(), &plain, Some(&plain), files)
}

fn objects(board: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<u8>, String> {
    load(board, Role::Objects, vec![file("table", bytes)]).map(|imported| imported.scene.frame(0).objects.clone())
}

/// Text-like enough that the text column often looks like hex.
fn table() -> Vec<u8> {
    (0..384usize)
        .map(|index| if index / 16 % 3 == 0 { b"12 ab|:CD 4F"[index % 12] } else { (index * 89 / 7) as u8 })
        .collect()
}

fn rows(table: &[u8], row: usize, group: usize, swap: bool, text: bool, address: impl Fn(usize) -> String) -> String {
    let line = |(index, bytes): (usize, &[u8])| {
        let word =
            |group: &[u8]| hex::encode_upper(if swap { group.iter().rev().copied().collect() } else { group.to_vec() });
        let shown: String = bytes
            .iter()
            .filter(|_| text)
            .map(|&byte| if (32..127).contains(&byte) { byte as char } else { '.' })
            .collect();
        format!("{} {}  {shown}\n", address(index * row), bytes.chunks(group).map(word).collect::<Vec<_>>().join(" "))
    };
    table.chunks(row).enumerate().map(line).collect()
}

fn mame_dump(group: usize, text: bool) -> String {
    rows(&table(), 16, group, true, text, |offset| format!("{:04X}: ", 0xFE00 + offset))
}

fn text_forms() -> Vec<String> {
    let plain = |separator: &str, prefix: &str| {
        table()
            .chunks(4)
            .map(|record| record.iter().map(|byte| format!("{prefix}{byte:02x}{separator}")).collect::<String>() + "\n")
            .collect::<String>()
    };
    vec![
        mame_dump(1, true),
        mame_dump(1, false),
        mame_dump(2, true),
        mame_dump(8, false),
        rows(&table(), 4, 1, false, true, |offset| format!("{:04X}: ", 0xFE00 + offset)),
        rows(&table(), 20, 1, false, true, |offset| format!("{:04X}: ", 0xFE00 + offset)),
        rows(&table(), 16, 2, false, true, |offset| format!("{offset:08x}:")),
        rows(&table(), 16, 4, true, true, |offset| format!("{offset:08x}:")),
        rows(&table(), 16, 1, false, true, |offset| format!("{offset:08x} ")) + "00000180\n",
        rows(&table(), 16, 2, true, false, |offset| format!("{offset:07x}")) + "0000180\n",
        plain(" ", ""),
        plain("", ""),
        plain(";", "$"),
        format!("unsigned char table[] = {{\n{}}};\n", plain(", ", "0x")),
        hex::encode(table()),
    ]
}

#[test]
fn every_text_form_survives_editors_and_forums() {
    let manglings: [fn(&str) -> Vec<u8>; 13] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "\r").into(),
        |text| text.to_lowercase().into(),
        |text| text.replace(' ', "\t").into(),
        |text| {
            text.lines()
                .map(|line| format!("> {}\n\n", line.split_whitespace().collect::<Vec<_>>().join(" ")))
                .collect::<String>()
                .into()
        },
        |text| format!("Level 2, saved 25 Dec 2026: my table\n\n{text}\nThanks, Ada\n").into(),
        |text| text.replace(' ', "\u{A0}").into(),
        |text| format!("12:30 level one\n{text}\n14:05 posted\n").into(),
        |text| format!("Here it is: [CODE]{}[/CODE] any ideas?", text.trim_end()).into(),
        |text| format!("Byte dump\n```text\n{text}\n```\n").into(),
        |text| format!("<pre><code class=x>{}</code></pre>", text.trim_end()).into(),
    ];
    let mut wrong: Vec<String> = vec![];
    for (form, text) in text_forms().iter().chain(&as_text::more_forms()).enumerate() {
        for (mangling, mangle) in manglings.iter().enumerate() {
            let read = objects("commando", mangle(text)).map(|bytes| bytes == table());
            wrong.extend((read != Ok(true)).then(|| format!("form {form}, mangling {mangling}: {read:?}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_star_repeats_the_row_before_it() {
    let text = "00000000  01 02 03 04 01 02 03 04  01 02 03 04 01 02 03 04  |................|\n*\n00000180\n";
    assert_eq!(objects("commando", text), Ok([1, 2, 3, 4].repeat(96)));
}

#[test]
fn a_bad_table_is_refused_with_its_cause() {
    let dump = mame_dump(1, false);
    let without = |row: usize| {
        dump.lines()
            .enumerate()
            .filter(|(index, _)| *index != row)
            .map(|(_, line)| format!("{line}\n"))
            .collect::<String>()
    };
    let cases: [(Vec<u8>, &str); 12] = [
        (vec![0; 383], "holds 383 bytes, but the sprite table is 384"),
        (vec![], "holds 0 bytes"),
        (without(3).into(), "line 4: the bytes from address FE30 to FE3F are missing"),
        (without(0).into(), "FE00 is missing"),
        (without(23).into(), "FF70 is missing"),
        (dump.replace("FE20: ", "FE20: 00 ").into(), "line 3: the row at FE20 has more than the 16 bytes"),
        (dump.repeat(2).into(), "line 25: address FE00 is repeated"),
        ("8D12 5A14\n".repeat(96).into(), "either byte order"),
        ("23 60 6G 32\n".repeat(96).into(), "line 1: “6G” is not a hex byte"),
        ("Dear reader, hello.\n".repeat(20)[..384].into(), "text with no rows of hex"),
        (zipped(&[]), "is an archive"),
        (dump.replace("FE20: ", "\x1B[32mFE20:\x1B[0m ").into(), "colour codes"),
    ];
    for (bytes, cause) in cases {
        let message = objects("commando", bytes).unwrap_err();
        assert!(message.starts_with("table: ") && message.contains(cause), "{message}");
    }
    assert!(objects("gng", vec![0; 2048]).unwrap_err().ends_with("this looks like the tile map"));
}

#[test]
fn raw_tables_that_resemble_text_are_raw() {
    for table in
        [vec![0xFF; 384], [0xFF, 0xFE, 0xF8, 0x41].repeat(96), vec![b' '; 384], [0x41, 0x30, 0xF8, 0x0A].repeat(96)]
    {
        assert_eq!(objects("commando", table.clone()), Ok(table));
    }
}

fn zipped(files: &[File]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(vec![]));
    for File { name, bytes } in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Files under one naming, each filled with its socket's number and `fill`.
fn gng_set(naming: usize, folder: &str, fill: u8) -> Vec<File> {
    let names = builtin("gng").unwrap().roms.as_ref().unwrap().names().swap_remove(naming);
    (0..).zip(names).map(|(socket, name)| file(&format!("{folder}{name}"), vec![fill + socket; ROM_BYTES])).collect()
}

fn first_bytes(files: Vec<File>, region: &str) -> Result<Vec<u8>, String> {
    load("gng", Role::Graphics, files)
        .map(|imported| imported.scene.region(region).unwrap().iter().step_by(ROM_BYTES).copied().collect())
}

/// Rewrites a file's last four bytes so that it has this CRC32.
fn forged(mut bytes: Vec<u8>, crc: u32) -> Vec<u8> {
    let body = bytes.len() - 4;
    let unwind = |state: u32, _| if state >> 31 == 1 { (state ^ 0xEDB8_8320) << 1 | 1 } else { state << 1 };
    let tail = (0..32).fold(!crc, unwind) ^ !crc32fast::hash(&bytes[..body]);
    bytes[body..].copy_from_slice(&tail.to_le_bytes());
    bytes
}

#[test]
fn every_naming_fills_the_same_sockets() {
    for naming in 0..8 {
        assert_eq!(first_bytes(gng_set(naming, "", 0), "sprites"), Ok(vec![0, 1, 2, 3, 4, 5]), "naming {naming}");
        assert_eq!(first_bytes(gng_set(naming, "", 0), "tiles"), Ok(vec![10, 11, 8, 9, 6, 7]), "naming {naming}");
    }
}

#[test]
fn split_merged_and_nested_sets_give_the_set_that_was_meant() {
    let parent = file("gng.zip", zipped(&gng_set(0, "", 0)));
    let own = |folder: &str| {
        gng_set(2, folder, 100).into_iter().filter(|file| !file.name.ends_with(".bin")).collect::<Vec<File>>()
    };
    let clone = file("makaimur.zip", zipped(&own("")));
    let merged = [own("makaimur/"), gng_set(1, "makaimurbbl/", 50), gng_set(0, "", 0)].concat();
    let shouting: Vec<File> =
        gng_set(0, "a/b/", 0).into_iter().map(|rom| file(&rom.name.to_uppercase(), rom.bytes)).collect();
    for files in [
        vec![file("gng.zip", zipped(&merged))],
        merged,
        vec![file("all.zip", zipped(&[file("x.zip", zipped(&shouting))]))],
    ] {
        assert_eq!(first_bytes(files, "sprites"), Ok(vec![0, 1, 2, 3, 4, 5]));
    }
    for files in [vec![parent.clone(), clone.clone()], vec![clone.clone(), parent]] {
        assert_eq!(first_bytes(files, "sprites"), Ok(vec![100, 1, 2, 103, 4, 5]));
    }
    assert!(
        first_bytes(vec![clone], "sprites")
            .unwrap_err()
            .starts_with("makaimur.zip: sprite ROMs of Ghosts'n Goblins are missing: gg16.bin (socket 3N)")
    );
}

#[test]
fn a_checksum_beats_a_name() {
    let mut files = gng_set(0, "", 0);
    files.push(file("mystery.rom", forged([vec![70; ROM_BYTES], vec![71; ROM_BYTES]].concat(), 0xDBF0_5081)));
    files.push(file("gg1.bin", forged(vec![72; ROM_BYTES], 0x7780_A925)));
    assert_eq!(first_bytes(files, "sprites"), Ok(vec![70, 71, 2, 3, 4, 72]));
}

#[test]
fn a_bad_set_is_refused_with_its_cause() {
    let mut short = gng_set(0, "", 0);
    short[1].bytes.truncate(100);
    let nested = (0..4).fold(file("inner", [0]), |inner, _| file("a.zip", zipped(&[inner])));
    let crowd: Vec<File> = (0..=MOST_FILES).map(|index| file(&index.to_string(), [])).collect();
    let mut lying = zipped(&[file("big", [0; 64])]);
    let directory = lying.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    lying[directory + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    for (files, cause) in [
        (short, "gg16.bin: holds 100 bytes"),
        (gng_set(0, "", 0)[..11].to_vec(), "missing: gg6.bin (socket 1B)"),
        (
            vec![file("two.zip", zipped(&[gng_set(0, "a/", 0), gng_set(0, "b/", 50)].concat()))],
            "either could be socket 4N",
        ),
        (vec![file("cut.zip", &zipped(&gng_set(0, "", 0))[..300])], "cut.zip: cannot be unpacked"),
        (vec![nested], "nested more than 3 deep"),
        (vec![file("many.zip", zipped(&crowd))], "limit of 5000 files"),
        (vec![file("huge.zip", lying)], "limit of 32 MB"),
    ] {
        let message = first_bytes(files, "sprites").unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn commando_takes_its_colours_from_the_proms() {
    let names = builtin("commando").unwrap().roms.as_ref().unwrap().names().swap_remove(0);
    let files = (0..).zip(names).map(|(socket, name)| {
        file(name, if socket < 6 { vec![0; ROM_BYTES] } else { vec![[0xFF, 1, 8][socket - 6]; 256] })
    });
    let imported = load(
        "commando",
        Role::Unstated,
        files.chain([file("readme.txt", "Hello\n"), file("table.bin", table())]).collect(),
    )
    .unwrap();
    assert_eq!((imported.scene.palette[130], imported.fittings.len()), ([255, 14, 143], 9));
    assert_eq!(imported.scene.frame(0).objects, table());
}

fn save_state(model: &[u8; 4]) -> Vec<u8> {
    let mut core = vec![0; 0xD0];
    core[..8].copy_from_slice(&[&[1, 0, 1, 0], &model[..]].concat());
    (core[0x18 + 0x40], core[0x18 + 0x43], core[0x18 + 0x4B]) = (0x97, 5, 99);
    for (field, value) in [(0xA0, 0x2000u32), (0xA4, 0), (0xB0, 0xA0), (0xB4, 0x2000)] {
        core[field..][..4].copy_from_slice(&value.to_le_bytes());
    }
    [
        &[7; 0x2000][..],
        &[9; 0xA0],
        b"NAME\x02\0\0\0hi",
        b"CORE\xD0\0\0\0",
        &core,
        b"END \0\0\0\0",
        &0x20A0u32.to_le_bytes(),
        b"BESS",
    ]
    .concat()
}

#[test]
fn a_game_boy_comes_whole_from_a_save_state_or_a_memory_dump() {
    for bytes in [save_state(b"GDB "), save_state::address_space(&save_state(b"GD  ")).unwrap()] {
        for role in [Role::Objects, Role::Graphics, Role::Unstated] {
            let scene = load("dmg", role, vec![file("game", bytes.clone())]).unwrap().scene;
            assert_eq!((&scene.frame(0).objects[..], scene.region("vram").unwrap()), (&[9; 160][..], &[7; 8192][..]));
            assert_eq!(["LCDC", "SCX", "WX"].map(|name| scene.frame(0).register(name)), [0x97, 5, 99]);
        }
    }
    assert!(objects("dmg", save_state(b"CCE ")).unwrap_err().contains("Game Boy Color"));
    assert!(objects("dmg", &save_state(b"GDB ")[100..]).unwrap_err().contains("damaged save state"));
}

fn edited_scene() -> impl Strategy<Value = (&'static str, FrameData, String, bool)> {
    (
        proptest::sample::select(built_in::IDS),
        proptest::collection::vec(any::<u8>(), 512),
        any::<u8>(),
        ".{0,40}",
        any::<bool>(),
    )
        .prop_map(|(board, bytes, value, title, flip)| {
            let mut frame_data = crate::testing::plain_scene(board).frame(0).clone();
            frame_data.objects = bytes[..frame_data.objects.len()].to_vec();
            frame_data.registers.values_mut().for_each(|register| *register = value.into());
            (board, frame_data, title, flip)
        })
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn scenes_and_links_round_trip((id, frame_data, title, flip) in edited_scene()) {
        let (board, base) = (builtin(id).unwrap(), crate::testing::plain_scene(id));
        let mut scene = Scene { name: String::new(), title, flip, frames: vec![frame_data.clone()], ..base.clone() };
        prop_assert!(Shared::of(&scene, 0, &base).graphics == share::Graphics::BuiltIn);
        scene.regions.values_mut().for_each(|region| Arc::make_mut(region)[5] ^= 1);
        let text = format!("\u{FEFF}My scene\n{}", scene_file::write(board, &scene, 0)).replace('\n', "\r\n");
        prop_assert!(scene_file::read(board, &text) == Ok(scene.clone()));

        let shared = Shared::decode(&Shared::of(&scene, 0, &base).encode()).unwrap();
        let received = shared.apply(board, &base).unwrap();
        prop_assert!(shared.graphics.is_withheld() && received.frames == [frame_data]
            && received.regions == base.regions);
        let painted = Shared::decode(&Shared::with_painting(&scene, &base).encode()).unwrap();
        prop_assert!(painted.apply(board, &base).unwrap().regions == scene.regions);
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("FUZZ_CASES").map_or(1500, |cases| cases.parse().unwrap())))]

    /// Good files with bytes changed, cut out or copied in: any answer will do, but it must name the file.
    #[test]
    fn damaged_files_are_read_or_refused(
        pick in any::<prop::sample::Index>(),
        board in proptest::sample::select(built_in::IDS),
        role in proptest::sample::select(&[Role::Objects, Role::Tiles, Role::Graphics, Role::Scene,
            Role::Unstated][..]),
        edits in proptest::collection::vec((any::<prop::sample::Index>(), 0..4, any::<u8>()), 1..6),
    ) {
        static SEEDS: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(|| {
            let scene = scene_file::write(builtin("dmg").unwrap(), &crate::testing::plain_scene("dmg"), 0);
            let link = Shared { frame_data: FrameData::default(), graphics: share::Graphics::BuiltIn }.encode();
            let seven_zip = include_bytes!("../../../../tests/fixtures/roms.7z").to_vec();
            let texts = text_forms().into_iter().chain(as_text::more_forms()).chain([scene, link]);
            texts.map(Vec::from).chain([save_state(b"GD  "), zipped(&gng_set(0, "", 0)), seven_zip]).collect()
        });
        let mut bytes = pick.get(&SEEDS).clone();
        for (place, kind, value) in edits {
            let at = place.index(bytes.len() + 1);
            let end = bytes.len().min(at + usize::from(value));
            match kind {
                0 => bytes.insert(at, b"0F:* \n{|x"[usize::from(value) % 9]),
                1 => drop(bytes.drain(at..end)),
                2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
                _ => bytes.iter_mut().rev().skip(at % 300).take(1).for_each(|byte| *byte = value),
            }
        }
        let _ = Shared::decode(&String::from_utf8_lossy(&bytes));
        if let Err(message) = load(board, role, vec![file("damaged", bytes)]) {
            prop_assert!(message.starts_with("damaged"), "{}", message);
        }
    }
}
