use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;
use crate::bench::{Halt, Layer, Session};
use crate::families::capcom::format::{Object, ROM_BYTES, sprite_bits};
use crate::families::capcom::rig::NO_SPRITE;
use crate::families::capcom::rules::{Limits, objects_on_line, render, sprite_at};
use crate::families::dmg::rules as dmg;
use crate::testing::{board, scene, session};

/// Runs a check on seeded cases, with a session that is kept from one to the next.
fn for_all<S: Strategy>(id: &str, cases: u32, strategy: S, check: impl Fn(&mut Session, S::Value)) {
    let config = Config { cases, max_shrink_iters: 0, failure_persistence: None, ..Config::default() };
    let session = std::cell::RefCell::new(session(id, "", &[]));
    let outcome =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha)).run(&strategy, |value| {
            check(&mut session.borrow_mut(), value);
            Ok(())
        });
    outcome.map_err(|error| error.to_string().chars().take(600).collect::<String>()).unwrap();
}

fn assert_sound(steps: &[Decision]) {
    assert!(!steps.is_empty() && steps.iter().all(|step| !step.anomaly), "{steps:#?}");
}

#[test]
fn capcom_pixels_agree_with_the_rule_based_renderer() {
    for id in ["commando", "gng"] {
        let strategy = (vec(any::<[u8; 4]>(), 94), 20..230u32, 20..120u8, any::<bool>());
        for_all(id, 8, strategy, |session, (records, line, spread, flip)| {
            let mut scene = scene(id, "");
            let near = if flip { !(line as u8) } else { line as u8 };
            let gathered = records.iter().map(|&[code, flags, y, x]| [code, flags, near.wrapping_sub(y % spread), x]);
            // Records 94 and 95 stay parked: the board, unlike the rule, can run out of time for them.
            scene.freeze(0).objects = gathered.chain([Object::PARKED.bytes(); 2]).flatten().collect();
            let noise: Vec<u8> = (0..6 * ROM_BYTES as u32)
                .map(|at| crc32fast::hash(&at.wrapping_mul(at).to_le_bytes()))
                .map(|bits| (bits | bits >> 8) as u8)
                .collect();
            scene.regions.insert("sprites".into(), Arc::new(noise.clone()));
            scene.flip = flip;
            session.set_scene(Arc::new(scene.clone())).unwrap();

            let enquiry = crate::testing::enquire(session, 0, line).unwrap();
            let [kept, all] = [Limits::BOARD, Limits::NONE].map(|limits| objects_on_line(&scene, 0, line, limits));
            let mixed = render(&scene, 0, Layer::Mixed, Limits::BOARD).pixels;
            let column = |x: u8| i16::from(if flip { !x } else { x });
            for x in 0..=255 {
                let (pixel, expected) =
                    (enquiry.pixel(x.into(), Layer::Sprites).unwrap(), sprite_at(&scene, &kept, x, line));
                let front = expected.map(|(record, _)| record);
                assert_eq!(
                    (pixel.object, pixel.value),
                    (front.map(|record| record as u32), expected.map_or(NO_SPRITE, |hit| hit.1))
                );
                assert_sound(&pixel.steps);
                let over = all
                    .iter()
                    .filter(|(record, object)| (0..16).contains(&(column(x) - object.x)) && Some(*record) != front);
                let fate = |entry: &(usize, Object)| match sprite_at(&scene, &[*entry], x, line) {
                    _ if !kept.contains(entry) => Fate::SlotsFull,
                    _ if entry.1.code >= 0x300 => Fate::EmptyBank,
                    None => Fate::Transparent,
                    Some(_) => Fate::Covered,
                };
                let losers: Vec<(u32, Fate)> = pixel.losers.iter().map(|loser| (loser.object, loser.fate)).collect();
                assert_eq!(losers, over.map(|entry| (entry.0 as u32, fate(entry))).collect::<Vec<_>>(), "column {x}");
                if let Some((slot, (_, object))) = kept.iter().enumerate().find(|(_, entry)| Some(entry.0) == front) {
                    let mirrored = |place: usize, mirror: bool| if mirror { 15 - place } else { place };
                    let (across, down) = ((column(x) - object.x) as usize, usize::from(near.wrapping_sub(object.y)));
                    let wanted =
                        sprite_bits(object.code, mirrored(across, object.mirror_x), mirrored(down, object.mirror_y));
                    let named = pixel.sources.iter().flat_map(|source| {
                        source.bits.iter().map(|&bit| (source.address as usize, source.byte, bit.into()))
                    });
                    assert_eq!(
                        named.collect::<Vec<_>>(),
                        wanted.map(|(byte, bit)| (byte % ROM_BYTES, noise[byte], bit))
                    );
                    assert_eq!(pixel.slot, Some(8 + slot as u32));
                }
                if id == "gng" {
                    let seen = mixed[(line as usize - 16) * 256 + usize::from(x)] >= 64;
                    assert_eq!(enquiry.pixel(x.into(), Layer::Mixed).unwrap().object, pixel.object.filter(|_| seen));
                }
            }
            for history in enquiry.objects() {
                let among = |list: &[(usize, Object)]| list.iter().any(|entry| entry.0 as u32 == history.object);
                if history.object < 96 {
                    assert_eq!(history.fate == Fate::NoYMatch, !among(&all), "{history:#?}");
                    assert_eq!(history.fate == Fate::SlotsFull, among(&all) && !among(&kept), "{history:#?}");
                }
                assert_eq!(history.fate == Fate::Shown, !history.columns.is_empty(), "{history:#?}");
                assert_sound(&history.steps);
            }
        });
    }
}

#[test]
fn game_boy_pixels_agree_with_the_rule_based_renderer() {
    let strategy = (vec(any::<[u8; 4]>(), 40), vec(any::<u8>(), 0x2000), 0..144u32, 16..60u8, any::<[u8; 2]>());
    for_all("dmg", 12, strategy, |session, (entries, vram, line, spread, [control, scroll])| {
        let mut scene = scene("dmg", "");
        let gathered = entries
            .iter()
            .map(|&[y, x, tile, flags]| [(line as u8 + 16).wrapping_sub(y % spread), x % 176, tile, flags]);
        scene.freeze(0).objects = gathered.flatten().collect();
        scene.regions.insert("vram".into(), Arc::new(vram.clone()));
        scene.set_register("LCDC", u32::from(control & 0x1D | 0x82));
        scene.set_register("SCX", scroll.into());
        session.set_scene(Arc::new(scene.clone())).unwrap();

        let (enquiry, rule) = (crate::testing::enquire(session, 0, line).unwrap(), dmg::Line::new(&scene, 0, line));
        for x in 0..160 {
            let (pixel, expected) = (enquiry.pixel(x.into(), Layer::Mixed).unwrap(), rule.pixel(x));
            assert_eq!(
                (pixel.object, pixel.value),
                (expected.object.map(|entry| entry as u32), expected.shade),
                "{pixel:#?}"
            );
            assert_sound(&pixel.steps);
            let hidden = pixel
                .losers
                .iter()
                .find(|loser| loser.fate == Fate::BehindBackground)
                .map(|loser| loser.object as usize);
            assert_eq!(hidden, expected.foremost.map(|(entry, _)| entry).filter(|_| expected.object.is_none()));
            let over = rule.stored.iter().chain(&rule.dropped).filter(|(_, object)| (x + 8).wrapping_sub(object.x) < 8);
            assert_eq!(pixel.losers.len() + pixel.object.iter().count(), over.count());
            if let Some((_, colour)) = expected.foremost.filter(|_| expected.object.is_some()) {
                let bits =
                    pixel.sources.iter().map(|source| vram[source.address as usize - 0x8000] >> source.bits[0] & 1);
                assert_eq!(bits.collect::<Vec<u8>>(), [colour & 1, colour >> 1]);
            }
        }
        for history in enquiry.objects() {
            let among = |list: &[(usize, _)]| list.iter().any(|entry| entry.0 as u32 == history.object);
            assert_eq!(history.fate == Fate::SlotsFull, among(&rule.dropped), "{history:#?}");
            assert_eq!(history.fate == Fate::NoYMatch, !among(&rule.dropped) && !among(&rule.stored), "{history:#?}");
            assert_eq!(history.fate == Fate::Shown, !history.columns.is_empty(), "{history:#?}");
            assert_sound(&history.steps);
        }
    });
}

/// The figures of the worked example: record 5 at X = 50, Y = 100. The pins are those of Capcom's drawings.
#[test]
fn each_step_lands_on_its_chip_pin_and_dot() {
    let expected = [
        (PipelineStage::Record, ["2A.14", "11E.14"], 106, 11.5),
        (PipelineStage::YMatch, ["2E.8", "10H.6"], 106, 11.5),
        (PipelineStage::Slot, ["7D.14", "5H.14"], 106, 13.5),
        (PipelineStage::Position, ["5L.14", "10L.14"], 107, 8.0),
        (PipelineStage::Fetch, ["8E.11", "3N.11"], 107, 15.5),
        (PipelineStage::Shift, ["10K.4", "5K.4"], 107, 16.5),
        (PipelineStage::Write, ["1L.6", "14L.8"], 107, 16.5),
        (PipelineStage::ReadOut, ["3K.14", "12N.8"], 108, 194.0),
        (PipelineStage::Mix, ["A-1H.12", "A-2E.12"], 108, 195.0),
        (PipelineStage::Palette, ["A-1D.12", "A-6C.9"], 108, 196.0),
    ];
    for (index, id) in ["commando", "gng"].into_iter().enumerate() {
        let enquiry = crate::testing::enquire(&mut session(id, "one-sprite", &[]), 0, 108).unwrap();
        let pixel = enquiry.pixel(58, Layer::Sprites).unwrap();
        let landings = pixel.steps.iter().map(|step| (step.stage, &*step.chip, &*step.net, step.line, step.dot));
        let expected = expected.map(|(stage, pins, line, dot)| {
            let (chip, net) = (pins[index].split_once('.').unwrap().0, board(id).net(pins[index]).unwrap());
            (stage, chip, &*board(id)[net].name, line, dot)
        });
        assert_eq!((pixel.object, pixel.slot, landings.collect::<Vec<_>>()), (Some(5), Some(8), expected.to_vec()));
    }
}

#[test]
fn every_way_of_going_missing_is_named_with_its_chip() {
    let hidden_twin = |objects: &mut Vec<u8>| objects.copy_within(0..4, 4);
    let off_the_left = |objects: &mut Vec<u8>| (objects[1], objects[3]) = (objects[1] | 1, 100);
    let past_the_right = |objects: &mut Vec<u8>| objects[1] = 200;
    type Case<'a> = (&'a str, &'a str, &'a dyn Fn(&mut Vec<u8>), Option<u32>, u32, Fate, &'a str);
    let cases: [Case; 12] = [
        ("commando", "one-sprite", &|_| (), Some(116), 5, Fate::NoYMatch, "2E"),
        ("commando", "crowded", &|_| (), Some(108), 24, Fate::SlotsFull, "8D"),
        ("commando", "bank-3", &|_| (), Some(104), 3, Fate::EmptyBank, "7K"),
        ("commando", "overlap", &off_the_left, Some(108), 0, Fate::Clipped, "5K"),
        ("commando", "overlap", &hidden_twin, Some(108), 1, Fate::Covered, "1L"),
        ("gng", "beyond-96", &|_| (), Some(108), 96, Fate::PastLastRecord, "5F"),
        ("gng", "priority-tile", &|objects| objects[3] = 128, Some(190), 0, Fate::BehindBackground, "A-2E"),
        ("dmg", "eleven", &|_| (), None, 10, Fate::SlotsFull, "BAKY"),
        ("dmg", "one-sprite", &|_| (), Some(140), 0, Fate::NoYMatch, "WOTA"),
        ("dmg", "objects-off", &|_| (), None, 0, Fate::Disabled, "AROR"),
        ("dmg", "eleven", &past_the_right, None, 0, Fate::OffScreen, "YDUG"),
        ("dmg", "lcd-on", &|_| (), Some(0), 0, Fate::NotScanned, "BESU"),
    ];
    for (id, name, edit, line, record, fate, chip) in cases {
        let (mut session, mut scene) = (session(id, name, &[]), scene(id, name));
        edit(&mut scene.freeze(0).objects);
        let line = line.unwrap_or(scene.opening.0);
        session.set_scene(Arc::new(scene)).unwrap();
        let history = crate::testing::enquire(&mut session, 0, line).unwrap().object(record).unwrap();
        assert_eq!((history.fate, &*history.steps.last().unwrap().chip), (fate, chip), "{name}: {history:#?}");
    }
}

#[test]
fn on_a_broken_board_the_history_points_at_the_break() {
    for (fault, culprit) in [
        ("3K=dead", "3K"),
        ("4H=dead", "4H"),
        ("8E=dead", "8E"),
        ("1A=dead", "1A"),
        ("8J=dead", "8J"),
        ("2L=dead", "2L"),
        ("1M=dead", "1M"),
    ] {
        let enquiry = crate::testing::enquire(&mut session("commando", "one-sprite", &[fault]), 0, 108).unwrap();
        let history = enquiry.object(5).unwrap();
        let blamed = history.steps.iter().find(|step| step.anomaly).map(|step| &*step.chip);
        assert_eq!(blamed, Some(culprit), "{history:#?}");
    }
}

#[test]
fn a_pixel_that_a_fault_has_moved_still_leads_to_its_record() {
    let enquiry = crate::testing::enquire(&mut session("commando", "one-sprite", &["5M.D2=1"]), 0, 108).unwrap();
    assert_eq!(enquiry.pixel(58 + 64, Layer::Sprites).unwrap().object, Some(5));
    let vacated = enquiry.pixel(58, Layer::Sprites).unwrap();
    assert_eq!((vacated.object, vacated.losers[0].fate, &*vacated.losers[0].step.chip), (None, Fate::Lost, "5M"));
}

#[test]
fn a_record_that_the_search_never_reaches_is_not_shown_on_the_bus() {
    let history = crate::testing::enquire(&mut session("gng", "crowded", &[]), 0, 108).unwrap().object(60).unwrap();
    let [step] = &history.steps[..] else { panic!("{history:#?}") };
    assert!(step.net == "OVER24" && step.text.contains("stops at 24. Record 60 is never tested"), "{step:?}");
}

/// Tries some faults, and the death of each chip that the healthy answer names.
fn assert_no_healthy_reasons(id: &str, x: u32, line: u32, faults: &[&str]) {
    let ask = |faults: &[&str]| {
        let enquiry = crate::testing::enquire(&mut session(id, "one-sprite", faults), 0, line)?;
        Ok::<_, Halt>((enquiry.pixel(x, Layer::Mixed).unwrap(), enquiry.object(5).unwrap()))
    };
    let (usual, _) = ask(&[]).unwrap();
    let chips = usual.steps.iter().filter(|step| board(id)[board(id).chip(&step.chip).unwrap()].is_logic());
    let deaths: Vec<String> = chips.map(|step| format!("{}=dead", step.chip)).collect();
    for fault in faults.iter().copied().chain(deaths.iter().map(String::as_str)) {
        let (pixel, object) = match ask(&[fault]) {
            Err(Halt::Unrunnable(cause)) if cause.starts_with("no sync") && !faults.contains(&fault) => continue,
            answer => answer.unwrap(),
        };
        let is_spoilt = (pixel.object, pixel.value) != (usual.object, usual.value);
        let is_marked = pixel.steps.iter().chain(pixel.losers.iter().map(|loser| &loser.step)).any(|step| step.anomaly);
        assert!(is_spoilt || !faults.contains(&fault), "{fault} should spoil this pixel");
        assert!(is_marked || !is_spoilt, "{fault}: {pixel:#?}");
        if object.fate != Fate::Shown {
            assert!(object.fate == Fate::Lost && object.steps.iter().any(|step| step.anomaly), "{fault}: {object:#?}");
        }
    }
}

#[test]
fn a_broken_commando_is_never_given_healthy_reasons() {
    assert_no_healthy_reasons("commando", 58, 108, &["7D=dead", "2A=dead"]);
}

#[test]
fn a_broken_gng_is_never_given_healthy_reasons() {
    assert_no_healthy_reasons("gng", 58, 108, &["A-1H=dead"]);
}

#[test]
fn a_broken_dmg_is_never_given_healthy_reasons() {
    assert_no_healthy_reasons("dmg", 43, 44, &["WOTA.y=1", "POKA=dead"]);
}
