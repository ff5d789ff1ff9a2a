//! The Capcom boards as wholes: against the rules, and against timings known from the wiring.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::rules::{Limits, objects_on_line, render};
use crate::bench::scene::FrameData;
use crate::bench::scene::Scene;
use crate::bench::{Frame, Layer, Session};
use crate::families::capcom::format::{MAP_BYTES, Object, ROM_BYTES};
use crate::families::capcom::reading::{BUFFERS, STORES, Scan};
use crate::package::builtin;
use crate::probe::Reader;

fn session(board: &str, scene: Scene) -> Session {
    Session::new(builtin(board).unwrap(), Arc::new(scene), &[]).unwrap()
}

fn builtin_session(board: &str, name: &str) -> Session {
    session(board, crate::testing::named_scene(board, Some(name)))
}

fn noise(seed: u32, length: usize) -> Arc<Vec<u8>> {
    let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    Arc::new(std::iter::successors(Some(seed), next).map(|state| (state >> 24) as u8).take(length).collect())
}

/// Random bytes, squeezed into a band of lines that is sometimes crowded. Records 94 and 95 are
/// parked: as the 24th on a line they meet the late start, which has a test of its own.
fn random_scene(board: &'static str) -> impl Strategy<Value = Scene> {
    (any::<u32>(), any::<bool>(), any::<u8>(), prop_oneof![Just(40u8), Just(90), Just(255)], 0..512u32, 0..512u32)
        .prop_map(move |(seed, flip, top, band, scroll_x, scroll_y)| {
            let mut scene = crate::testing::named_scene(board, Some("one-sprite"));
            let mut objects = noise(!seed, scene.frames[0].objects.len()).to_vec();
            objects.chunks_mut(4).for_each(|record| record[2] = top.wrapping_add(record[2] % band));
            objects[94 * 4..96 * 4].copy_from_slice(&Object::PARKED.bytes().repeat(2));
            scene.frames = vec![FrameData {
                objects,
                registers: [("SCROLLX".into(), scroll_x), ("SCROLLY".into(), scroll_y)].into(),
            }];
            for (region, length) in [("sprites", 6 * ROM_BYTES), ("tiles", 6 * ROM_BYTES), ("map", MAP_BYTES)] {
                scene.regions.insert(region.into(), noise(seed ^ length as u32, length));
            }
            Scene { flip, ..scene }
        })
}

fn wrong_pixels(session: &mut Session, frame: u32, layers: &[Layer]) -> Vec<(Layer, usize, usize)> {
    let simulated = session.frame(frame).unwrap();
    assert!(simulated.in_sync);
    let compare = |&layer: &Layer| {
        let (found, expected) =
            (&simulated.picture(layer).unwrap().pixels, render(session.scene(), frame, layer, Limits::BOARD).pixels);
        (0..found.len()).filter(move |&at| found[at] != expected[at]).map(move |at| (layer, at % 256, at / 256 + 16))
    };
    layers.iter().flat_map(compare).collect()
}

const ALL_LAYERS: &[Layer] = &[Layer::Sprites, Layer::Scroll, Layer::Mixed];

proptest! {
    #![proptest_config(Config { cases: 16, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1985),
        failure_persistence: None, ..Config::default() })]

    #[test]
    fn commando_agrees_with_the_rules(scene in random_scene("commando").prop_map(Opaque)) {
        let mut session = session("commando", scene.0);
        prop_assert_eq!(wrong_pixels(&mut session, 0, &[Layer::Sprites]).first().copied(), None);
        for line in (16..240).step_by(23) {
            let summary = crate::families::capcom::reading::summarise(&mut session, 0, line).unwrap();
            let wanted = objects_on_line(session.scene(), 0, line, Limits { per_line: usize::MAX, ..Limits::BOARD });
            prop_assert_eq!(summary.slots.len(), wanted.len().min(24));
            prop_assert_eq!([summary.slots, summary.dropped].concat(),
                wanted.iter().map(|found| found.0 as u32).collect::<Vec<_>>());
        }
    }

    #[test]
    fn gng_agrees_with_the_rules_on_every_layer(scene in random_scene("gng").prop_map(Opaque)) {
        prop_assert_eq!(wrong_pixels(&mut session("gng", scene.0), 0, ALL_LAYERS).first().copied(), None);
    }
}

/// Keeps the ROMs out of a failure's message.
struct Opaque(Scene);

impl std::fmt::Debug for Opaque {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "flip {}, {:?}", self.0.flip, self.0.frames[0])
    }
}

#[test]
fn the_scroll_layer_is_right_at_every_fine_position() {
    let mut session = builtin_session("gng", "graveyard");
    for flip in [false, true] {
        session.set_scene(Arc::new(Scene { flip, ..Scene::clone(session.scene()) })).unwrap();
        for frame in 0..8 {
            assert_eq!(wrong_pixels(&mut session, frame, ALL_LAYERS).first(), None, "flip {flip}, frame {frame}");
        }
    }
}

#[test]
fn a_frame_is_the_same_played_to_or_jumped_to() {
    for (board, name) in [("commando", "skirmish"), ("gng", "graveyard")] {
        let (mut played, mut jumped) = (builtin_session(board, name), builtin_session(board, name));
        let frames: Vec<Frame> = (898..=900).map(|number| played.frame(number).unwrap()).collect();
        assert!(frames[1].pictures != frames[2].pictures, "{name} moves");
        assert!(jumped.frame(900).unwrap() == frames[2]);
        assert!(
            jumped.line(900, 137).unwrap().recording.changes(jumped.board.net("DF3").unwrap())
                == played.line(900, 137).unwrap().recording.changes(jumped.board.net("DF3").unwrap())
        );
    }
}

#[test]
fn running_ahead_changes_no_frame_or_line() {
    let [mut eager, mut plain] = [(); 2].map(|()| builtin_session("commando", "skirmish"));
    for (frame, line) in [(0, None), (1, None), (2, Some(100)), (3, None), (2, None), (3, Some(7)), (4, None)] {
        assert!(eager.frame(frame) == plain.frame(frame), "frame {frame}");
        eager.run_ahead();
        assert!(line.is_none_or(|line| eager.line(frame, line) == plain.line(frame, line)), "frame {frame}");
    }
    let crowded = Arc::new(crate::testing::named_scene("commando", Some("crowded")));
    [&mut eager, &mut plain].into_iter().for_each(|session| session.set_scene(crowded.clone()).unwrap());
    assert!(eager.frame(5) == plain.frame(5));
}

#[test]
fn one_object_is_found_drawn_and_shown_on_time() {
    let mut session = builtin_session("commando", "one-sprite");
    let [found, drawn, shown] = [98, 99, 100].map(|line| session.line(0, line).unwrap());
    let reader = |line| Reader { board: session.board, circuit: &session.circuit, line };
    let at = |line, names: &str, h: u32| reader(line).value(names, 2 * (h - 128) + 1);

    assert_eq!(["OB0..8", "DE0..7", "VA0..7", "/HIT"].map(|names| at(&found, names, 138)), [0x16, 0x64, 0x9B, 0]);
    assert_eq!((140..148).filter(|&h| at(&found, "/OBJABWR", h) == 0).collect::<Vec<_>>(), [141, 143, 145, 147]);
    assert_eq!(reader(&found).bytes(STORES[0], found.at_half(60))[0x20..0x24], [0x23, 0x60, 0x64, 0x32]);
    assert_eq!(
        [at(&found, "OB2..8", 148), at(&found, "OBA0..4", 148), at(&found, "/OVER96", 327), at(&found, "/OVER96", 328)],
        [6, 9, 1, 0]
    );
    assert_eq!([128, 130, 132, 134].map(|h| at(&drawn, "DF0..7", h)), [0x23, 0x60, 0x64, 0x32]);
    assert_eq!([132, 136, 140, 144].map(|h| at(&drawn, "OBH4,Vbeta0..3,OBH8,AD0..7", h)), [0x8C0, 0x8C1, 0x8E0, 0x8E1]);
    assert_eq!([at(&drawn, "/1LOAD", 135), at(&drawn, "A1_0..7", 136), at(&drawn, "A1_0..7", 151)], [0, 50, 65]);

    let buffer = reader(&shown).bytes(BUFFERS[0], shown.at_half(0));
    assert!(buffer[50..66].iter().all(|pixel| pixel >> 4 == 0xE) && buffer[54] != 0xEF);
    assert_eq!([at(&shown, "A1_0..7", 318), at(&shown, "OBJ0..7", 318)], [54, buffer[54].into()]);
    assert!(
        reader(&shown).bytes(BUFFERS[0], shown.at_half(783))[..256].iter().all(|&pixel| pixel == 0xFF),
        "reading erases"
    );
}

#[test]
fn the_dma_takes_two_lines() {
    let mut session = builtin_session("commando", "one-sprite");
    let mut change = |line: u32, name: &str| {
        let recorded = session.line(0, line).unwrap();
        128 + recorded.half_of(recorded.recording.changes(session.board.net(name).unwrap())[0].0) / 2
    };
    assert_eq!([change(241, "/AKB"), change(241, "BLEN"), change(243, "BLEN")], [211, 212, 212]);
}

#[test]
fn the_twenty_fifth_object_is_never_tested() {
    let mut session = builtin_session("gng", "crowded");
    let line = session.line(0, 98).unwrap();
    let scan = Scan::read(Reader { board: session.board, circuit: &session.circuit, line: &line });
    assert_eq!((scan.full_at, scan.tests.last().unwrap().record, scan.dropped), (Some(2 * (368 - 128)), 23, vec![24]));
}

#[test]
fn a_late_start_spoils_record_94_on_alternate_lines() {
    for (last, expected) in [(93, vec![]), (94, (101..=115).step_by(2).collect())] {
        let mut scene = crate::testing::named_scene("commando", Some("crowded"));
        let objects = &mut scene.frames[0].objects;
        objects.copy_within(23 * 4..24 * 4, last * 4);
        objects[23 * 4..25 * 4].copy_from_slice(&Object::PARKED.bytes().repeat(2));
        let mut lines: Vec<usize> =
            wrong_pixels(&mut session("commando", scene), 0, &[Layer::Sprites]).iter().map(|wrong| wrong.2).collect();
        lines.dedup();
        assert_eq!(lines, expected, "record {last}");
    }
}

#[test]
fn the_timing_prom_has_the_checksum_that_mame_lists() {
    let session = builtin_session("commando", "one-sprite");
    let prom = session.circuit.memory_of(session.board, session.board.chip("6E").unwrap()).unwrap();
    assert_eq!(crc32fast::hash(&session.powered_state().memories[prom.0 as usize]), 0x0EAF_5158);
}

#[test]
fn every_built_in_scene_shows_something() {
    let mut count = 0;
    for board in ["commando", "gng"] {
        for (name, _) in builtin(board).unwrap().scenes() {
            let scene = crate::testing::named_scene(board, Some(name));
            assert!(
                render(&scene, 0, Layer::Sprites, Limits::BOARD).pixels.iter().any(|&pixel| pixel != 255),
                "{}",
                name
            );
            assert!(
                !objects_on_line(&scene, 0, scene.opening.0 + 2, Limits::BOARD).is_empty(),
                "{} opens on an empty line",
                name
            );
            count += 1;
        }
    }
    assert_eq!(count, 18);
}
