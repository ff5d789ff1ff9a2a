//! The pixel planes, the attribute pipes and their loading.

use super::wiring::*;
use super::*;
use crate::bench::{Command, perform};
use crate::circuit::sim::{Engine, word};
use crate::families::dmg::format::{MAPS, attribute};

const PLANE_A: &str = "NYLU PEFU NATY PYJO VARE WEBA VANU VUPY";
const PLANE_B: &str = "NURO MASO LEFE LESU WYHO WORA VAFO WUFY";
const PALETTE_PIPE: &str = "RUGO SATA ROSA SOMY PALU NUKE MODA LYME";
const PRIORITY_PIPE: &str = "VEZO WURU VOSA WYFU XETE WODA VUMO VAVA";

#[test]
fn two_planes_shift_in_zeros_and_feed_the_pixel_mux() {
    for (plane, cells) in [('a', PLANE_A), ('b', PLANE_B)] {
        assert_pipe("const0", cells);
        for (stage, cell) in cells.split(' ').enumerate() {
            assert_eq!(net(cell, "q"), format!("sprite_px_{plane}{stage}"));
        }
    }
    assert_gates("WOXA and2 XYLO VUPY\n XULA and2 XYLO WUFY\n NULY nor2 WOXA XULA");
}

#[test]
fn plane_b_holds_bit_plane_0() {
    for (colour, planes) in [(1, (0x00, 0xFF)), (2, (0xFF, 0x00))] {
        let study = Study::of(&[Object { tile: colour, ..at(48) }], &[]);
        assert_eq!((study.word("sprite_px_a0..7", 145.0), study.word("sprite_px_b0..7", 145.0)), planes);
        assert_eq!(study.shades(40..48), [colour; 8]);
    }
}

#[test]
fn holding_latches_catch_vram_data_after_the_mirror_muxes() {
    let ranks = [
        ("latch_sp_bp_a", "PEFO ROKA MYTU RAMU SELE SUTO RAMA RYDU"),
        ("latch_sp_bp_b", "REWO PEBA MOFO PUDU SAJA SUNY SEMO SEGA"),
    ];
    for (strobe, latches) in ranks {
        for (bit, latch) in latches.split(' ').enumerate() {
            let mux = source(latch, "d");
            assert_eq!((kind(latch), net(latch, "ena"), kind(mux)), ("dlatch_ee_q", strobe, "mux"));
            assert_eq!([net(mux, "d0"), net(mux, "d1")], [format!("md{bit}"), format!("md{}", 7 - bit)]);
        }
    }
    let mirrored = Object { tile: LEFT_HALF, attributes: attribute::MIRROR_X, ..at(48) };
    assert_eq!(Study::of(&[mirrored], &[]).reading.fetches[0].row, [0x0F, 0]);
}

#[test]
fn a_stage_loads_only_while_both_its_plane_bits_are_zero() {
    let (gates, inverters) = ("MEFU MEVE MYZO RUDA VOTO VYSA TORY WOPE", "LESY LOTA LYKU ROBY TYTA TYCO SOKA XOVU");
    for stage in 0..8 {
        let [gate, inverter, a, b] = [gates, inverters, PLANE_A, PLANE_B].map(|row| row.split(' ').nth(stage).unwrap());
        assert_gates(&format!("{gate} or3 XEFY {a} {b}\n {inverter} not_x1 {gate}"));
        assert_eq!(net(inverter, "y"), format!("sprite_on{stage}"));
    }
}

#[test]
fn nothing_loads_or_shifts_until_wuty_pulses() {
    assert_gates("XEFY not_x1 WUTY");
    let study = Study::of(&[at(48)], &[]);
    assert_eq!(study.once("wuty", 1), 145.0..145.5);
    assert_eq!(study.once("sprite_px_a0..7", 0xFF).start, 145.0);
    assert!(study.high("clkpipe").contains(&(134.0..145.5)));
}

#[test]
fn at_equal_x_the_lower_entry_keeps_its_opaque_stages() {
    let study = Study::of(&[Object { tile: LEFT_HALF, ..at(48) }, Object { tile: 2, ..at(48) }], &[]);
    let loads: Vec<(u8, u8)> = study.reading.fetches.iter().map(|fetch| (fetch.entry, fetch.opened)).collect();
    assert_eq!(loads, [(0, 0xFF), (1, 0x0F)]);
    assert_eq!(study.shades(40..48), [1, 1, 1, 1, 2, 2, 2, 2]);
}

#[test]
fn the_smaller_x_is_fetched_first_and_wins_whatever_its_entry() {
    let study = Study::of(&[Object { tile: 1, ..at(52) }, Object { tile: 2, ..at(48) }], &[]);
    let order: Vec<(u8, Option<usize>)> = study.reading.fetches.iter().map(|fetch| (fetch.entry, fetch.slot)).collect();
    assert_eq!(order, [(1, Some(1)), (0, Some(0))]);
    assert_eq!(study.shades(44..52), [2, 2, 2, 2, 1, 1, 1, 1]);
}

#[test]
fn the_background_loads_whole_from_loze_and_luxa_on_three_triggers() {
    assert_gates("NYXU nor3 AVAP MOSU TEVO\n LOZE not_x2 NYXU\n LUXA not_x2 NYXU");
    let planes =
        [("loze", "MYDE NOZO MOJU MACU NEPO MODU NEDA PYBO"), ("luxa", "TOMY TACA SADY RYSA SOBO SETU RALU SOHU")];
    for (strobe, cells) in planes {
        assert_pipe("const0", cells);
        let mut gates: Vec<&str> =
            cells.split(' ').flat_map(|cell| [source(cell, "s_n"), source(cell, "r_n")]).collect();
        gates.sort_unstable();
        assert_eq!(gates, readers(strobe));
    }
}

#[test]
fn the_shifters_outlive_switching_the_lcd_off() {
    let mut session = session(plain(&[at(0xA7)], &[]));
    let mut engine = Reference::new(&session.circuit.clone(), &session.line(0, 2).unwrap().recording.start);
    let order = session.circuit.register(board()[board().chip("BUS").unwrap()].symbols[0], "order").unwrap();
    let switch_off = Command::Set { register: order, value: 1 << 24 | 0xFF40 << 8 | 0x13 };
    perform(&mut engine, &[switch_off, Command::Run { edges: 2000 }]).unwrap();
    let state = engine.snapshot();
    let read = |nets| word(&board().bus(nets).unwrap(), |net| state.levels[net.index()]);
    assert_eq!(["ppu_reset_n", "v0..7", "sprite_px_a0..7", "sprite_px_b0..7"].map(read), [0, 0, 0xFF, 0xFF]);
}

#[test]
fn leftover_pixels_drain_before_column_0_and_vava_does_not_block_them() {
    let study = Study::new(&mut session(plain(&[at(0xA7)], &[])), 0, 2);
    assert_eq!(["sprite_px_a0..7", "sprite_px_priority", "poka"].map(|nets| study.word(nets, 86.0)), [0xFF, 0, 1]);
    let drained = study.once("sprite_px_a0..7", 0).start;
    assert_eq!(study.value(&study.taps.px, drained), 8);
    assert_eq!(study.shades(0..160), [&[0; 159][..], &[3]].concat());
}

#[test]
fn two_more_pipes_carry_attributes_and_take_no_part_in_matching() {
    assert_pipe("const0", PALETTE_PIPE);
    assert_pipe("vypo_const1", PRIORITY_PIPE);
    assert!(PALETTE_PIPE.split(' ').chain(PRIORITY_PIPE.split(' ')).all(|cell| longest_path(cell, "FEPO").is_none()));
    assert_eq!(net("LYME", "q"), "sprite_px_palette");
}

#[test]
fn the_priority_pipe_carries_attribute_bit_7_and_is_no_valid_flag() {
    assert_gates("TEDE nand2 DEPO LESY\n TUWU nand2 DEPO XOVU");
    for (attributes, pipes) in [(0, [0, 0]), (attribute::BEHIND, [0, 0xFF]), (attribute::SECOND_PALETTE, [0xFF, 0])] {
        let study = Study::of(&[Object { tile: LEFT_HALF, attributes, ..at(48) }], &[]);
        assert_eq!([&study.taps.palettes, &study.taps.priorities].map(|pipe| study.value(pipe, 145.0)), pipes);
        assert_eq!(study.value(&study.taps.priorities, 160.0), 0xFF);
    }
}

#[test]
fn vava_lets_background_colours_1_to_3_cover_an_object() {
    assert_gates("RYFU and2 RAJY VAVA\n RUTA and2 TADE VAVA\n POKA nor3 NULY RUTA RYFU");
    for (attributes, shades) in [(0, [2, 2, 2, 2]), (attribute::BEHIND, [2, 1, 1, 1])] {
        let mut scene =
            plain(&[8, 16, 24, 32].map(|x| Object { attributes, ..at(x) }), &[("BGP", 0x54), ("OBP0", 0x80)]);
        Arc::make_mut(scene.regions.get_mut("vram").unwrap())[MAPS[0]..][..4].copy_from_slice(&[0, 1, 2, 3]);
        let seen = Study::new(&mut session(scene), 0, 1).shades(0..32);
        assert_eq!(seen.into_iter().step_by(8).collect::<Vec<u8>>(), shades);
    }
}

#[test]
fn fine_scroll_holds_back_the_pixel_clock() {
    assert_gates("SACU or2 SEGU ROXY");
    let study = Study::of(&[], &[("SCX", 5)]);
    assert_eq!(study.once("h0..7", 1).start, 92.0);
    assert_eq!(study.once("sprite_px_priority", 1), 0.0..456.0);
}
