//! Where things fall within a line, and how a reading accounts for every dot of mode 3.

use super::*;
use crate::families::dmg::reading::events::{Cause, Mode, Stall};

#[test]
fn a_bare_line_keeps_its_timetable() {
    let study = Study::of(&[], &[]);
    assert_eq!(study.once("atej", 1), 0.0..1.0);
    assert_eq!(study.reading.modes, [(Mode::Scan, 0..160), (Mode::Draw, 160..507), (Mode::Idle, 507..912)]);
    assert_eq!([8, 167].map(|px| study.once("h0..7", px).start), [94.0, 253.0]);
    assert_eq!((study.once("v0..7", 2).start, study.reading.mode3_dots), (455.0, 173));
}

#[test]
fn each_entry_is_judged_in_its_own_two_dots() {
    let objects: Vec<Object> = (0..40).map(|entry| Object { y: 5 + entry, ..at(100 + entry) }).collect();
    let scan = Study::of(&objects, &[]).reading.scan;
    assert_eq!(scan.len(), 40);
    for (entry, seen) in (0..).zip(scan) {
        assert_eq!((seen.entry, seen.half, seen.y, seen.x), (entry, 4 * u32::from(entry) + 5, 5 + entry, 100 + entry));
        assert_eq!([seen.y_match, seen.care], [(10..=17).contains(&seen.y); 2]);
    }
}

#[test]
fn a_fetch_waits_for_the_background_and_then_takes_six_dots() {
    let study = Study::of(&[Object { attributes: 0x90, ..at(48) }], &[]);
    let stalls =
        [(80..86, Cause::FirstTile), (134..139, Cause::Waiting(Some(0))), (139..145, Cause::Fetching(Some(0)))];
    assert_eq!(study.reading.stalls, stalls.map(|(dots, cause)| Stall { dots, cause }));
    assert_eq!(["latch_sp_bp_b", "latch_sp_bp_a"].map(|strobe| study.once(strobe, 1)), [142.5..143.0, 144.5..145.0]);
    let fetch = study.reading.fetches[0];
    assert_eq!((fetch.px, fetch.tile, fetch.attributes, fetch.row), (48, 3, 0x90, [0xFF; 2]));
}

#[test]
fn starting_the_window_costs_six_dots() {
    let reading = Study::of(&[], &[("LCDC", 0xB3), ("WX", 87), ("WY", 0)]).reading;
    assert_eq!((reading.mode3_dots, reading.dots_lost(|cause| cause == Cause::Window)), (179, 6));
}

#[test]
fn ly_reads_153_for_only_a_few_dots() {
    let study = Study::new(&mut session(plain(&[], &[])), 0, 153);
    assert!(study.once("v0..7", 153).end < 8.0 && study.once("v0..7", 0).end == 456.0);
    assert_eq!(study.reading.modes, [(Mode::VerticalBlank, 0..912)]);
}

#[test]
fn each_moment_is_put_into_words() {
    let reading = Study::of(&[at(48); 11], &[]).reading;
    let told = [
        (0, "The scan"),
        (3, "Entry 0 (Y = 16) is on this line, and goes into slot 0."),
        (23, "Entry 10 (Y = 16) is on this line, but no slot"),
        (25, "Entry 11 (Y = 0) is passed over."),
        (83, "first background tile"),
        (90, "not shown"),
        (94, "Column 0 "),
        (134, "slot 0 matches PX"),
        (145, "entry 0 is loaded into the shifters. Every stage"),
        (146, "fetched for slot 1"),
        (151, "8 stages keep"),
        (400, "finished"),
    ];
    for (dot, words) in told {
        assert!(reading.narrate(2 * dot).contains(words), "dot {dot}: {}", reading.narrate(2 * dot));
    }
}

#[test]
fn the_marks_of_a_load_travel_with_its_pixels() {
    use crate::families::dmg::reading::StageLoad::{Filled, Kept, LeftClear};
    let reading = Study::of(&[48, 50].map(|x| Object { tile: LEFT_HALF, ..at(x) }), &[]).reading;
    let marks = |px| (0..8).rev().filter_map(|stage| reading.fetches[1].effect(stage, px)).collect::<Vec<_>>();
    assert_eq!(marks(50), [Kept, Kept, Filled, Filled, LeftClear, LeftClear, LeftClear, LeftClear]);
    assert_eq!(marks(53), [Filled, LeftClear, LeftClear, LeftClear, LeftClear]);
    assert_eq!(marks(58), []);
}
