//! At the moment that a step leads to, the board shows the levels that the step's text claims.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::bench::{Layer, LineRecording};
use crate::testing::session;

/// A phrase, some nets, and what they must read in a step that has the phrase. No nets means the step's own net.
type Claim = (&'static str, &'static str, fn(&Decision) -> u32);

/// The number that follows some words in a step's text.
fn after(step: &Decision, words: &str) -> u32 {
    let rest = step.text.split_once(words).unwrap().1;
    let (rest, radix) = rest.strip_prefix('$').map_or((rest, 10), |rest| (rest, 16));
    u32::from_str_radix(rest.split(|letter: char| !letter.is_digit(radix)).next().unwrap(), radix).unwrap()
}

/// The four bits behind the red byte of a colour, given what each bit adds.
fn red(step: &Decision, weights: [u32; 4]) -> u32 {
    let byte = u32::from_str_radix(&step.text.split_once('#').unwrap().1[..2], 16).unwrap();
    (0..16).find(|bits: &u32| (0..4).map(|bit| (bits >> bit & 1) * weights[bit]).sum::<u32>() == byte).unwrap()
}

const CAPCOM: &[Claim] = &[
    ("asks for picture", "OB2..8", |step| after(step, "Record ")),
    ("asks for picture", "DE0..7", |step| after(step, ", Y ")),
    ("plus the negated line", "VA0..7", |step| after(step, "line (")),
    ("/MATCH goes low", "", |_| 0),
    ("/MATCH stays high", "", |_| 1),
    ("slot counter reads", "OBA0..4", |step| after(step, "reads ")),
    ("slot counter reads", "/OBJABWR", |_| 0),
    ("OVER24 is high", "", |_| 1),
    ("OVER24 is high", "OB2..8", |step| after(step, "stops at ")),
    ("buffer 1's counter", "P1_0..8", |step| after(step, "loads ")),
    ("buffer 2's counter", "P2_0..8", |step| after(step, "loads ")),
    ("no ROM answers", "AD8..9", |step| after(step, "bank ")),
    ("of each", "AD0..9", |step| after(step, "picture ")),
    ("of each", "DN0..7", |step| after(step, "give ")),
    ("of each", "DL0..7", |step| after(step, " and ")),
    ("The shifters deliver", "COL0..3", |step| after(step, "pen ")),
    ("so it is free", "", |step| step.net.starts_with("FREE").into()),
    ("already holds pen", "", |step| step.net.starts_with("TAKEN").into()),
    ("of buffer 1 gives", "D1_0..3", |step| after(step, "pen ")),
    ("of buffer 2 gives", "D2_0..3", |step| after(step, "pen ")),
    ("palette entry", "SEL0..1", |step| after(step, "entry ") >> 6),
];

const COMMANDO: &[Claim] = &[("The palette puts", "RED0..3", |step| red(step, [0x0E, 0x1F, 0x43, 0x8F]))];

const GNG: &[Claim] = &[
    ("The palette puts", "RED0..3", |step| red(step, [0x11, 0x22, 0x44, 0x88])),
    ("Blanking has already", "", |_| 0),
    ("/OVER96 stops", "", |_| 0),
    ("of the tile map", "MA0..10", |step| after(step, "Address ")),
    ("three ROMs give", "Z7..0", |step| after(step, "pixels: ")),
    ("The tile shifters", "SCRZ,SCRY,SCRX", |step| after(step, "pen ")),
];

const DMG: &[Claim] = &[
    ("The scan reads", "oam_parse_a2..7", |step| after(step, "entry ")),
    ("The scan reads", "oam_b_d0..7_n", |step| 255 - after(step, "has Y ")),
    ("WOTA goes low", "", |_| 0),
    ("WOTA stays high", "", |_| 1),
    ("CARE pulses", "", |_| 1),
    ("CARE pulses", "bese,cuxy,bego,dybe", |step| after(step, "counter at ")),
    ("slot counter has stopped", "", |_| 1),
    ("PX reaches", "", |_| 0),
    ("PX reaches", "h0..7", |step| after(step, "PX reaches ")),
    ("This row of tile", "md0..7", |step| after(step, " and ")),
    ("Both bits of this pixel are 0", "", |_| 0),
    ("its gate opens", "", |_| 1),
    ("its gate stays shut", "", |_| 0),
    ("the last stage", "", |step| (after(step, "colour ") != 0).into()),
    ("the last stage", "sprite_px_b7,sprite_px_a7", |step| after(step, "colour ")),
    ("The window covers", "", |_| 1),
    ("line counter is at", "vyno,vujo,vymu,tufu,taxa,tozo,tate,teke", |step| after(step, "is at ")),
    ("The fetcher reads", "ma0..12_n", |step| !after(step, "map at ") & 0x1FFF),
    ("The fetcher reads", "md0..7", |step| after(step, "finds tile ")),
    ("of that tile", "md0..7", |step| after(step, " and ")),
    ("The background has", "", |step| (after(step, "colour ") != 0).into()),
    ("POKA picks the sprite", "", |_| 1),
    ("POKA picks the background", "", |_| 0),
    ("turns the colour into shade", "remy,ravo", |step| 3 - after(step, "shade ")),
];

/// Checks every step of every pixel and object on some lines, and that each claim was met with.
fn sweep(id: &str, places: &[(&str, u32)], claims: &[Claim]) {
    let (mut met, mut wrong) = (BTreeSet::new(), BTreeSet::new());
    for &(scene, line) in places {
        let mut session = session(id, scene, &[]);
        let (board, enquiry) = (session.board, crate::testing::enquire(&mut session, 0, line).unwrap());
        let pixels = (0..).map_while(|x| enquiry.pixel(x, Layer::Mixed).ok());
        let steps = pixels.flat_map(|pixel| pixel.losers.into_iter().map(|loser| loser.step).chain(pixel.steps));
        let mut lines: HashMap<u32, LineRecording> = HashMap::new();
        for step in steps.chain(enquiry.objects().into_iter().flat_map(|object| object.steps)) {
            let drivers = &board[board.net(&step.net).unwrap()].drivers;
            assert!(drivers.iter().any(|pin| board[board[pin.symbol].chip].name == step.chip), "{step:?}");
            let line = lines.entry(step.line).or_insert_with(|| session.line(0, step.line).unwrap());
            let time = step.exact().unwrap_or(line.at_half((2.0 * step.dot) as u32));
            for &(phrase, nets, claimed) in claims.iter().filter(|claim| step.text.contains(claim.0)) {
                let bus = board.bus(if nets.is_empty() { &step.net } else { nets }).unwrap();
                let shown = line.recording.word(&bus, time);
                met.insert(phrase);
                if shown != claimed(&step) && wrong.insert((phrase, nets)) {
                    eprintln!("{scene}: {nets} reads {shown} at {step:?}");
                }
            }
        }
    }
    let unmet: Vec<&str> = claims.iter().map(|claim| claim.0).filter(|phrase| !met.contains(phrase)).collect();
    assert_eq!((wrong, unmet), (BTreeSet::new(), vec![]));
}

const CAPCOM_PLACES: [(&str, u32); 3] = [("crowded", 108), ("overlap", 109), ("bank-3", 104)];

#[test]
fn commando_steps_lead_to_the_levels_that_they_claim() {
    sweep("commando", &CAPCOM_PLACES, &[CAPCOM, COMMANDO].concat());
}

#[test]
fn gng_steps_lead_to_the_levels_that_they_claim() {
    sweep("gng", &CAPCOM_PLACES, &[CAPCOM, GNG].concat());
}

#[test]
fn dmg_steps_lead_to_the_levels_that_they_claim() {
    sweep("dmg", &[("one-sprite", 44), ("eleven", 44), ("priority", 44), ("window", 140)], DMG);
}

#[test]
fn every_background_pixel_is_the_bit_of_the_tile_that_is_named() {
    // The meadow scrolls by a pixel a frame, and the program by another amount on each line.
    let places = (0..8).map(|frame| ("meadow", frame, 70 + frame)).chain([("window", 0, 140), ("program", 20, 108)]);
    for (scene, frame, line) in places {
        let enquiry = crate::testing::enquire(&mut session("dmg", scene, &[]), frame, line).unwrap();
        let pixels = (0..160).map(|x| enquiry.pixel(x, Layer::Mixed).unwrap()).filter(|pixel| pixel.object.is_none());
        for pixel in pixels {
            let said = |words: &str| pixel.steps.iter().find(|step| step.text.contains(words)).unwrap();
            let (row, bit) = (said("of that tile"), after(said("of that tile"), "is bit "));
            let colour = after(row, "tile is ") >> bit & 1 | (after(row, " and ") >> bit & 1) << 1;
            assert_eq!(colour, after(said("The background has"), "colour "), "{scene}: {pixel:?}");
            assert_eq!(enquiry.bytes_behind(pixel.x)[0].1 as u32, after(said("The fetcher reads"), "map at "));
        }
    }
}
