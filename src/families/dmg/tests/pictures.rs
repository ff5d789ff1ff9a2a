//! Whole frames: against the rule-based renderer, and in the built-in scenes.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::bench::Halt;
use crate::circuit::sim::Fault;
use crate::families::dmg::format::{LEFT, WIDTH, lcdc};
use crate::families::dmg::reading::{Cause, Mode};
use crate::families::dmg::rules::{Line, render};

fn fast_session(scene: Scene) -> Session {
    Session::new(board(), Arc::new(scene), &[]).unwrap()
}

/// Noise in VRAM, and objects crowded into a band so that lines overflow and pixels overlap.
fn random_scene(random: &mut TestRng) -> Scene {
    let (top, left) = (random.random_range(0..140), random.random_range(0..120));
    let mut object = |entry: u8| Object {
        y: top + random.random_range(0..24),
        x: if entry.is_multiple_of(2) { left + random.random_range(0..40) } else { random.random_range(0..176) },
        tile: random.random(),
        attributes: random.random(),
    };
    let mut scene = plain(&(0..40).map(&mut object).collect::<Vec<Object>>(), &[]);
    scene.regions.insert("vram".into(), Arc::new((0..VRAM_BYTES).map(|_| random.random()).collect()));
    for name in ["SCX", "SCY", "BGP", "OBP0", "OBP1"] {
        scene.set_register(name, random.random_range(0..256));
    }
    let objects_on = if random.random_bool(0.8) { lcdc::OBJECTS_ON } else { 0 };
    scene.set_register("LCDC", (random.random::<u8>() | lcdc::LCD_ON | objects_on).into());
    scene.set_register("WX", random.random_range(1..166));
    scene.set_register("WY", random.random_range(0..144));
    scene
}

#[track_caller]
fn assert_frame_follows_the_rules(session: &mut Session, frame: u32) {
    let (simulated, wanted) = (session.frame(frame).unwrap(), render(session.scene(), frame));
    let wrong = simulated.pictures[0].pixels.iter().zip(&wanted.pixels).position(|(found, wanted)| found != wanted);
    assert!(simulated.in_sync);
    assert_eq!(wrong.map(|at| (at % WIDTH, at / WIDTH)), None, "{:?}", session.scene().frame(frame).registers);
}

#[test]
fn random_scenes_follow_the_rules() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[89; 32]);
    let mut session = fast_session(plain(&[], &[]));
    let entries = |objects: &[(usize, Object)]| objects.iter().map(|&(entry, _)| entry as u8).collect::<Vec<u8>>();
    let mut overflows = 0;
    for _ in 0..12 {
        let scene = Arc::new(random_scene(&mut random));
        session.set_scene(scene.clone()).unwrap();
        for line in (0..144).step_by(9) {
            let (study, rule) = (Study::new(&mut session, 0, line), Line::new(&scene, 0, line));
            let reading = &study.reading;
            assert_eq!(
                (&reading.stored, reading.dropped().collect()),
                (&entries(&rule.stored), entries(&rule.dropped))
            );
            assert!(rule.mode3_dots().is_none_or(|dots| dots == reading.mode3_dots), "line {line}");
            assert_eq!(reading.dots_lost(|cause| cause != Cause::Unknown), reading.mode3_dots - 167);
            for (column, half) in (0..).zip(&reading.columns) {
                let object_seen = study.taps.object_wins.is_set(&study.line, half.unwrap());
                assert_eq!(object_seen, rule.pixel(column).object.is_some(), "PX {}, line {line}", column + LEFT);
            }
            overflows += rule.dropped.len().min(1);
        }
        assert_frame_follows_the_rules(&mut session, 0);
    }
    assert!(overflows > 8, "only {overflows} lines overflowed");
}

#[test]
fn every_scene_follows_the_rules_and_opens_on_an_event() {
    let scenes = Vec::from_iter(crate::testing::board("dmg").scenes().filter(|(name, _)| *name != "program"));
    let mut session = fast_session(plain(&[], &[]));
    for scene in scenes.iter().map(|(name, _)| builtin(name)) {
        let (name, (line, dot)) = (scene.name.clone(), scene.opening);
        assert!(!scene.about.is_empty());
        session.set_scene(Arc::new(Scene { cold_start: true, ..scene })).unwrap();
        let Reading { fetches, scan, stalls, modes, .. } = Study::new(&mut session, 0, line).reading;
        let happening = match name.as_str() {
            "eleven" | "lineup" => scan.iter().any(|seen| seen.half + 1 == 2 * dot && seen.care && seen.slot.is_none()),
            "objects-off" => scan.iter().any(|seen| seen.slot.is_some() && 86 + u32::from(seen.x) == dot),
            "lcd-on" => modes.iter().any(|(mode, halves)| *mode == Mode::Draw && halves.start == 2 * dot),
            "window" => stalls.iter().any(|stall| stall.cause == Cause::Window && stall.dots.contains(&dot)),
            "x-a7" => stalls.iter().any(|stall| stall.dots.start == dot),
            _ => fetches.iter().any(|fetch| fetch.half == 2 * dot),
        };
        assert!(happening, "{name}: {stalls:?}");
        assert_frame_follows_the_rules(&mut session, 0);
    }
    assert_eq!(scenes.len(), 11);
}

#[test]
fn the_animation_loops_and_a_link_reads_as_playing_there_would() {
    let (mut played, mut linked) = (fast_session(builtin("meadow")), session(builtin("meadow")));
    assert_frame_follows_the_rules(&mut played, 255);
    assert_frame_follows_the_rules(&mut played, 256);
    assert_eq!(Study::new(&mut played, 257, 100).reading, Study::new(&mut linked, 257, 100).reading);
    assert_ne!(render(played.scene(), 255), render(played.scene(), 256));
}

#[test]
fn a_scene_that_cannot_run_is_refused_at_once() {
    let refusal = |scene: Scene| match Session::new(board(), Arc::new(scene), &[]) {
        Err(Halt::Unrunnable(cause)) => cause,
        _ => panic!("not refused"),
    };
    assert!(refusal(plain(&[], &[("LCDC", 0x13)])).contains("LCDC bit 7"));
    assert!(refusal(plain(&[at(8); 41], &[])).contains("164 bytes"));
    assert!(
        refusal(Scene { regions: [("vram".into(), vec![0; 8193].into())].into(), ..plain(&[], &[]) }).contains("8193")
    );
}

#[test]
fn the_panel_depends_on_the_die_s_own_clock_and_sync() {
    let frame = |fault: &str| {
        let faults = Fault::parse(board(), fault).unwrap();
        Session::new(board(), Arc::new(plain(&[at(48)], &[])), &faults).unwrap().frame(0).unwrap()
    };
    assert!(!frame("net:ruze=1").in_sync);
    let unclocked = frame("net:rypo=1");
    assert!(unclocked.in_sync && unclocked.pictures[0].pixels.iter().all(|&shade| shade == 0));
}
