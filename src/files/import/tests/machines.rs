//! Files of a whole machine, files of the wrong kind, and the scene that a table is shown in.

use super::*;
use crate::families::capcom::memory_map::MAME_LUA_LINE;

fn noise(length: usize) -> Vec<u8> {
    (0..length as u32).map(|index| crc32fast::hash(&index.to_le_bytes()) as u8).collect()
}

#[test]
fn mame_addresses_from_zero_are_not_offsets() {
    let memory = noise(0x3000);
    let dump = |length: usize| rows(&memory[..length], 16, 1, false, true, |at| format!("{at:04X}: "));
    assert!(
        objects("gng", dump(0x200)).unwrap_err().contains("1E00 is missing; in MAME, type save objects.bin,1e00,200")
    );
    assert!(objects("commando", dump(0x180)).unwrap_err().contains("FE00 is missing"));
    for bytes in [dump(0x3000).into(), memory.clone()] {
        let scene = load("gng", Role::Unstated, vec![file("ram", bytes)]).unwrap().scene;
        assert!(scene.frame(0).objects == memory[0x1E00..0x2000] && scene.region("map") == Some(&memory[0x2800..]));
    }
}

#[test]
fn a_cartridge_is_told_from_a_dump_that_begins_with_one() {
    let cartridge = |mut bytes: Vec<u8>| {
        bytes[0x104..0x10A].copy_from_slice(b"\xCE\xED\x66\x66\xCC\x0D");
        bytes[0x148] = 1;
        bytes
    };
    let mut memory = cartridge(save_state::address_space(&save_state(b"GD  ")).unwrap());
    assert_eq!(objects("dmg", memory.clone()), Ok(vec![9; 160]));
    let sum = memory.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    memory[0x14E..0x150].copy_from_slice(&sum.to_be_bytes());
    for bytes in [memory, cartridge(noise(0x1_0000)), cartridge(vec![0xFF; 0x1_0000]), cartridge(noise(0x8000))] {
        assert!(objects("dmg", bytes).unwrap_err().contains("is a Game Boy cartridge"));
    }
}

#[test]
fn the_upper_half_and_both_banks_of_vram_are_read() {
    let memory = save_state::address_space(&save_state(b"GD  ")).unwrap();
    let scene = load("dmg", Role::Objects, vec![file("upper", &memory[0x8000..])]).unwrap().scene;
    assert_eq!((&scene.frame(0).objects[..], scene.frame(0).register("WX")), (&[9; 160][..], 99));
    let scene = load("dmg", Role::Graphics, vec![file("banks", &memory[0x8000..0xC000])]).unwrap().scene;
    assert_eq!(scene.region("vram"), Some(&[7; 8192][..]));
}

#[test]
fn locked_memory_and_a_dark_lcd_load_with_a_warning() {
    let mut memory = save_state::address_space(&save_state(b"GD  ")).unwrap();
    let open = |memory: &[u8]| load("dmg", Role::Objects, vec![file("all", memory)]).unwrap();
    assert_eq!(open(&memory).warnings, [""; 0]);
    memory[0xFE00..0xFEA0].fill(0xFF);
    memory[0xFF40] = 0x17;
    let Imported { scene, warnings, .. } = open(&memory);
    assert!(warnings[1].contains("OAM is FF") && warnings[1].contains("type gv"), "{warnings:?}");
    assert!(warnings[0].contains("LCD was off") && scene.frame(0).register("LCDC") == 0x97);
    let dmg = builtin("dmg").unwrap();
    assert_eq!(debugger_commands(dmg.family.unwrap().memory_map(&dmg.screen))[0].1, "gv");
}

#[test]
fn what_is_not_read_is_named_in_every_role() {
    let state = save_state(b"GD  ");
    for (bytes, cause) in [
        ([b"\x1F\x8B\x08\0{", &noise(900)[..]].concat(), "is compressed with gzip; unpack it"),
        ([b"Rar!\x1A\x07\x01\0", &noise(900)[..]].concat(), "is a RAR archive; unpack it"),
        ([&[0; 257], &b"ustar"[..], &[0; 8192 - 262]].concat(), "is a tar archive; unpack it"),
        (b"{\\rtf1\\ansi FE00: 10 20\n}".to_vec(), "save it as plain text"),
        (state[..state.len() - 20].to_vec(), "save state that is cut short"),
    ] {
        for role in [Role::Objects, Role::Graphics, Role::Scene, Role::Unstated] {
            let message = load("dmg", role, vec![file("it", bytes.clone())]).unwrap_err();
            assert!(message.contains(cause), "{role:?}: {message}");
        }
    }
    assert_eq!(objects("dmg", [0x1F, 0x8B, 8, 0].repeat(40)), Ok([0x1F, 0x8B, 8, 0].repeat(40)));
}

#[test]
fn a_bad_scene_file_is_refused_in_plain_words() {
    let board = builtin("dmg").unwrap();
    let good = scene_file::write(board, &crate::testing::plain_scene("dmg"), 0);
    for (text, cause) in [
        (good.replace("\"flip\": false", "\"flip\": \"no\""), "\"flip\" must be true or false"),
        (good.replace("\"SCX\": 0", "\"SCX\": -1"), "\"SCX\" in \"registers\" must be a whole number"),
        (good.replace("\"objects\": [", "\"objects\": [[1, 2],"), "sprite 0 in \"objects\" must be text"),
        (good.replace("\"flip\"", "\"flop\""), "has a field \"flop\""),
        (good.replace("\"board\"", "\"bored\""), "has no \"board\""),
        (good.replace("\"version\"", "// mine\n\"version\""), "the JSON breaks at line 3"),
        (good[..400].into(), "cut short"),
        (good.clone() + &" ".repeat(2 << 20), "limit of 2 MB"),
    ] {
        let message = load("dmg", Role::Unstated, vec![file("scene", text)]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let chosen = board_for(&[file("notes", "hello"), file("scene", good)]);
    assert_eq!(chosen.map(|board| &board.id[..]), Some("dmg"));
}

#[test]
fn a_table_takes_nothing_from_a_built_in_scene_but_keeps_what_the_user_changed() {
    let (board, meadow) = (builtin("dmg").unwrap(), crate::testing::named_scene("dmg", None));
    let open = |scene: &Scene, stock: Option<&Scene>, length: usize| {
        import(board, scene, stock, vec![(Role::Unstated, file("dump", vec![5; length]))]).unwrap().scene
    };
    let usual = crate::testing::plain_scene("dmg").frame(0).registers.clone();
    assert_ne!(meadow.frame(0).registers, usual);
    let with_vram = open(&meadow, Some(&meadow), 8192);
    let mut both = open(&with_vram, Some(&meadow), 160);
    assert_eq!((&both.frame(0).registers, both.region("vram")), (&usual, Some(&[5; 8192][..])));
    both.set_register("SCY", 77);
    assert_eq!(open(&both, Some(&meadow), 160).frame(0).register("SCY"), 77);
    assert_eq!(open(&meadow, None, 160).frame(0).registers, meadow.frame(0).registers);
}

/// Stands in for MAME's `manager.machine.memory.shares[tag]:read_u8(offset)`.
const MAME: &str = r#"
    local function share(byte)
        return { read_u8 = function(_, offset) assert(offset >= 0 and offset < 256) return byte(offset) end }
    end
    local shares = {
        [":palette_ext"] = share(function(n) return n end),
        [":palette"] = share(function(n) return 255 - n end),
    }
    manager = { machine = { memory = { shares = shares } } }
"#;

#[test]
#[ignore = "needs lua5.4"]
fn the_lua_line_saves_a_palette_that_is_read() {
    assert!(include_str!("../../../../docs/your-files.md").contains(MAME_LUA_LINE));
    let scratch = tempfile::tempdir().unwrap();
    let mut lua = std::process::Command::new("lua5.4");
    let status = lua.args(["-e", MAME, "-e", MAME_LUA_LINE]).current_dir(&scratch).status();
    assert!(status.expect("lua5.4 runs").success());
    let saved = file("palette.bin", std::fs::read(scratch.path().join("palette.bin")).unwrap());
    for role in [Role::Unstated, Role::Graphics] {
        let scene = load("gng", role, vec![saved.clone()]).unwrap().scene;
        assert_eq!([scene.palette[0x4A], scene.palette[0xF0]], [[0x44, 0xAA, 0xBB], [0xFF, 0, 0]]);
        assert_eq!(scene.frame(0).objects, crate::testing::plain_scene("gng").frame(0).objects);
    }
}
