//! Changing a finished board.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::change::MOST_CHANGES;
use super::*;
use crate::bench::{Halt, Session};
use crate::circuit::draw::lettering::Lettering;
use crate::circuit::draw::{self, Drawing};
use crate::link::Link;
use crate::package::{Package, builtin, builtins};

pub fn changed(id: &str, changes: &str) -> &'static Package {
    let texts: Vec<String> = changes.split_whitespace().map(String::from).collect();
    let (board, refusals) = builtin(id).unwrap().with_changes(&texts);
    assert_eq!(refusals, [""; 0]);
    board
}

/// Of every kind, and on spare sections too.
pub fn randomly_changed(board: &'static Package, count: usize, random: &mut TestRng) -> &'static Package {
    let pins: Vec<ChipPin> = board.chip_ids().flat_map(|chip| ChipPin::all(board, chip)).collect();
    let spare: Vec<ChipPin> = pins.iter().copied().filter(|pin| pin.in_use(board).is_none()).collect();
    let mut change = |_| {
        let [pin, other] = [(); 2].map(|()| {
            let from = if !spare.is_empty() && random.random_ratio(1, 4) { &spare } else { &pins };
            from[random.random_range(0..from.len())]
        });
        let value = match random.random_range(0..5) {
            0 => random.random_range(0..2).to_string(),
            1 => "open".into(),
            2 => other.text(board),
            3 => board.nets[random.random_range(0..board.nets.len())].name.clone(),
            _ => {
                return format!(
                    "{}={}",
                    board[pin.chip].name,
                    board[pin.chip].part.substitutes().last().map_or("", |it| it.name)
                );
            }
        };
        format!("{}={value}", pin.text(board))
    };
    board.with_changes(&(0..count).map(&mut change).collect::<Vec<String>>()).0
}

fn session(board: &'static Package, scene: &str) -> Result<Session, Halt> {
    Session::new(board, board.scene(Some(scene)).unwrap(), &[])
}

fn slots(board: &'static Package) -> Vec<u32> {
    board.family.unwrap().summarise(&mut session(board, "crowded").unwrap(), 0, 100).unwrap().slots
}

/// The input and output of an inverter that Commando does not use.
pub fn spare_inverter() -> [String; 2] {
    let board = builtin("commando").unwrap();
    let inverters = board.chip_ids().filter(|&chip| board[chip].part.name == "74LS04");
    let mut spare = inverters.flat_map(|chip| ChipPin::all(board, chip)).filter(|pin| pin.in_use(board).is_none());
    [(); 2].map(|()| spare.next().unwrap().text(board))
}

#[test]
fn two_straps_make_a_limit_of_sixteen() {
    assert_eq!(slots(changed("commando", "7D.D=0 8D.A=1")), Vec::from_iter(0..16));
    assert_eq!(slots(builtin("commando").unwrap()), Vec::from_iter(0..24));
}

#[test]
fn an_open_ttl_input_reads_high_and_a_spare_gate_works() {
    assert_eq!(slots(changed("commando", "8D.A=open")).len(), 8);
    let [input, output] = spare_inverter();
    for (level, count) in [(0, 8), (1, 24)] {
        // In either order.
        assert_eq!(slots(changed("commando", &format!("8D.A={output} {input}={level}"))).len(), count);
        assert_eq!(slots(changed("commando", &format!("{input}={level} 8D.A={output}"))).len(), count);
    }
}

#[test]
fn a_gate_can_be_put_into_a_wire() {
    let [input, output] = spare_inverter();
    let board = changed("commando", &format!("{input}=8D.QB {output}=OVER24 8D.QB=open"));
    let line = session(board, "crowded").unwrap().line(0, 98).unwrap();
    let level = |name: &str| line.recording.level(board.net(name).unwrap(), line.at_half(0)).is_high();
    assert_eq!((level("8D.QB"), level("OVER24"), board.fights.len()), (false, true, 0));
}

#[test]
fn a_change_is_written_one_way_however_it_was_typed() {
    for typed in ["7d.6=0 8D.3=1", "7D.A=1 7D.d=0 7D.A=0 8d.a=1", "7D.D=8D.B 7D=161 8D.A=7D./CLR"] {
        assert!(changed("commando", typed) == changed("commando", "7D.D=0 8D.A=1"), "{typed}");
    }
    for typed in ["7D=74ls163", "7D='163", "7D=163", "7D=74hc163"] {
        assert_eq!(changed("commando", typed).change_texts(), ["7D=74LS163"]);
    }
    assert!(changed("commando", "7D.D=1 7D.CLK=phibb") == builtin("commando").unwrap());
}

#[test]
fn a_change_that_cannot_be_made_says_why() {
    let board = builtin("commando").unwrap();
    for (text, wanted) in [
        ("7D", "write CHIP.PIN=0"),
        ("7D.D=", "write CHIP.PIN=0"),
        ("7D=0", "name a pin of 7D"),
        ("99Z.1=0", "no chip 99Z"),
        ("7D.Z=0", "7D has no pin Z; it has A, B"),
        ("7D.16=0", "VCC is a supply pin"),
        ("7D.QA=1", "is an output"),
        ("7D.QA=7D.14", "joined to itself"),
        ("7D.D=NOPE", "no net NOPE"),
        ("7D=74LS00", "does not have the pins of a 74LS161; the parts that fit are 74LS163"),
        ("7D=Z99", "no part type Z99"),
    ] {
        let refusal = Change::parse(board, text).unwrap_err();
        assert!(refusal.contains(wanted), "{refusal}");
    }
    let inputs = board.chip_ids().flat_map(|chip| board.pins_of(chip)).filter(|&at| board.pin(at).0.role.reads());
    let many: Vec<String> = inputs.map(|at| format!("{}=open", ChipPin::of(board, at).text(board))).collect();
    let (changes, refusals) = Change::parse_all(board, &many);
    assert!(changes.len() == MOST_CHANGES && refusals.len() == 1 && refusals[0].contains("at most 64"));
}

#[test]
fn a_fight_and_an_oscillation_name_their_nets() {
    let board = changed("commando", "8D.QC=OBA0");
    assert!(
        board.describe_fight(board.fights[0]).starts_with("two outputs fight on OBA0: 7D pin 14 (QA) and 8D pin 12")
    );
    let [input, output] = spare_inverter();
    let board = changed("commando", &format!("{input}={output}"));
    let Err(Halt::Oscillation(_, nets)) = session(board, "crowded") else { panic!("a ring of one gate oscillates") };
    assert_eq!(nets, [board.net(&output).unwrap()]);
}

#[test]
fn a_link_keeps_what_it_can_as_changes_come_and_go() {
    let [input, output] = spare_inverter();
    let text = format!(
        "#/commando/2?net={output}&net=OVER24&change=8D.A={output}&change=7D.D=0&fault={input}=0&fault=9L=dead"
    );
    let (link, notices) = Link::parse(&text);
    assert_eq!((link.to_string(), notices), (text, vec![]));
    let off = link.switching_off(&link.board.unwrap().changes[0]).unwrap();
    assert_eq!(
        off.to_string(),
        format!("#/commando/2?net=OVER24&change=7D.D=0&fault=9L=dead&change-off=8D.A={output}")
    );
    assert_eq!(Vec::from_iter(off.listed_changes().iter().map(|(_, is_on)| *is_on)), [true, false]);
    assert_eq!(
        off.making("8D.3=1").unwrap().to_string(),
        "#/commando/2?net=OVER24&change=7D.D=0&change=8D.A=1&fault=9L=dead"
    );
    assert_eq!(off.undoing_all().unwrap().to_string(), "#/commando/2?net=OVER24&fault=9L=dead");
    assert_eq!(Link::parse("#/commando/5?chip=5K").0.followed_from(&link).board, link.board);
    assert!(Link::parse("#/commando/2?change=7D.QA=0&change=7D.D=0").1[0].starts_with("Left out the change “7D.QA=0”"));
}

#[test]
fn the_sheet_shows_the_new_strap_value_the_cut_and_the_patch_wire() {
    let board = changed("commando", "7D.D=0 7D.ENP=open 7D.ENT=OVER24 8D=163");
    let drawing = Drawing::new(board, board.sheet("2").unwrap());
    let counter = drawing.placement.figures.iter().find(|it| board[board[it.symbol].chip].name == "7D").unwrap();
    assert_eq!(counter.loose_ends.last().unwrap().text.as_ref().unwrap().words, "0");
    let svg = drawing.svg(&Lettering::full(&drawing)).0;
    let count = |text: &str| svg.matches(text).count();
    let kinds = ["tie", "open", "wire", "swap"].map(|kind| count(&format!("data-patch=\"{kind}\"")));
    assert_eq!((kinds, count("class=\"cut\""), count("has been changed")), ([1; 4], 2, 1));
}

#[test]
fn any_changed_board_keeps_its_links_draws_and_explains_itself() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[17; 32]);
    let rounds: u32 = std::env::var("FAULT_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let mut explained = 0;
    for (original, _) in builtins().flat_map(|board| (0..rounds).map(move |round| (board, round))) {
        let board = randomly_changed(original, 8, &mut random);
        let what = format!("{board:?} {:?}", board.change_texts());
        assert!(original.with_changes(&board.change_texts()).0 == board, "{what}");
        for net in board.net_ids() {
            let mut pins = board[net].drivers.iter().chain(&board[net].loads);
            assert!(pins.all(|&at| board.connection(at) == Connection::Net(net)), "{what}");
        }
        for change in &board.changes {
            let sheets = board.sheets_of_chip(change.chip());
            assert!(
                sheets.iter().any(|&sheet| draw::picture(board, sheet, draw::LAPTOP).contains("data-patch=")),
                "{what}"
            );
        }
        let Ok(mut session) = session(board, "one-sprite") else { continue };
        let line = session.scene().opening.0 + 2;
        if let Ok(enquiry) = board.family.unwrap().enquire(&mut session, 0, line) {
            explained += u32::from(!enquiry.objects().is_empty() && enquiry.pixel(52, board.screen.layers[0]).is_ok());
        }
    }
    assert!(explained >= rounds, "{explained}");
}
