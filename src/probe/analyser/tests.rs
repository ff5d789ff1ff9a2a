use super::wave::duration_text;
use super::*;
use crate::bench::Session;
use crate::circuit::sim::Time;
use crate::package::built_in;
use crate::testing::{board, session};

fn search(
    session: &mut Session,
    signal: &str,
    condition: Condition,
    line: u32,
    backwards: bool,
    glitches: bool,
) -> Outcome {
    let from = Instant { frame: 0, line, time: Time::default() };
    let mut search = Search::new(Signal::parse(session.board, signal).unwrap(), condition, from, backwards, glitches);
    std::iter::repeat_with(|| search.advance(session).unwrap()).flatten().next().unwrap()
}

fn line_and_half(session: &Session, outcome: Outcome) -> (u32, u32) {
    let Outcome::Found(instant) = outcome else { panic!("{outcome:?}") };
    (instant.line, Timebase(session.board.timing).half_of(instant.time))
}

#[test]
fn signals_are_read_as_people_type_them_and_spelt_one_way() {
    let spelt = |id, text| Signal::parse(board(id), text).map(|signal| (signal.spelling, signal.nets.len()));
    for (id, text, spelling, width) in [
        ("commando", " /match ", "/MATCH", 1),
        ("commando", "df0..7", "DF0..7", 8),
        ("commando", "DF", "DF0..7", 8),
        ("commando", "DF7..4", "DF7..4", 4),
        ("commando", "V=v1 V2+V4", "V=V1+V2+V4", 3),
        ("gng", "MA1..10", "MA1..10", 10),
        ("dmg", "MA0..12_N", "ma0..12_n", 13),
    ] {
        assert_eq!(spelt(id, text), Ok((spelling.into(), width)));
        assert_eq!(spelt(id, spelling), spelt(id, text));
    }
    for (text, cause) in
        [("NOPE", "no net NOPE"), ("=1+1=H1", "cannot name"), ("", "0 nets"), ("DF+DE+CD+Valpha+H1", "33 nets")]
    {
        assert!(spelt("commando", text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_chip_is_watched_by_its_buses() {
    let board = board("commando");
    let names: Vec<String> =
        Signal::of_chip(board, board.chip("3K").unwrap()).into_iter().map(|row| row.spelling).collect();
    assert_eq!(names, ["A1_0..7", "D1_0..3", "P1_8", "/1WR"]);
}

#[test]
fn values_are_read_in_the_chosen_radix() {
    let signal = Signal::parse(board("commando"), "OBA0..4").unwrap();
    let read = Radix::ALL.map(|radix| radix.read("10", &signal));
    assert_eq!(read, [Ok(16), Ok(10), Ok(2)]);
    assert_eq!(Radix::Decimal.read(" 0x1F", &signal), Ok(31));
    assert_eq!(Radix::ALL.map(|radix| radix.read("$1F", &signal)), [Ok(31), Ok(31), Ok(31)]);
    assert_eq!(Radix::Decimal.read("32", &signal), Err("OBA0..4 takes a decimal value from 0 to 31".into()));
    assert_eq!(Radix::ALL.map(|radix| radix.write(10, 5)), ["$0A", "10", "01010"]);
}

#[test]
fn every_sheet_has_a_default_set_with_something_of_its_own() {
    for board in built_in::IDS.iter().map(|id| board(id)) {
        assert_eq!(board.problems(), [""; 0]);
        for sheet in board.sheet_ids() {
            let nets = board.default_signals(sheet).into_iter().flat_map(|signal| signal.nets);
            assert!(
                nets.filter(|&net| board.sheets_of_net(net).contains(&sheet)).count() >= 4,
                "{}",
                board[sheet].title
            );
        }
    }
}

#[test]
fn time_is_real_and_can_be_located_again() {
    let [capcom, dmg] = ["commando", "dmg"].map(|id| Timebase(board(id).timing));
    assert_eq!(capcom.line_start(1), 64_000_000);
    assert_eq!(duration_text(dmg.frame_length() as f64), "16.74 ms");
    assert_eq!([1000.0, 166_667.0].map(duration_text), ["1.000 ns", "166.7 ns"]);
    for timebase in [capcom, dmg] {
        for (line, time) in [(0, Time::new(1, 0)), (7, Time::new(2, 9)), (153, Time::new(912, 30))] {
            assert_eq!(timebase.locate(timebase.at(line, time)), (line, time));
        }
        assert!(timebase.at(3, Time::settled(5)) < timebase.at(3, Time::new(6, 0)));
    }
}

#[test]
fn an_interval_counts_the_frames_between_its_ends() {
    let session = &mut session("commando", "one-sprite", &[]);
    let (timebase, blanking) = (Timebase(session.board.timing), Signal::parse(session.board, "LVBL").unwrap());
    let mut next = |condition, from| {
        let mut search = Search::new(blanking.clone(), condition, from, false, false);
        match std::iter::repeat_with(|| search.advance(session).unwrap()).flatten().next().unwrap() {
            Outcome::Found(instant) => instant,
            never => panic!("{never:?}"),
        }
    };
    let fall = next(Condition::Falls, Instant { frame: 0, line: 236, time: Time::default() });
    let rise = next(Condition::Rises, fall);
    for (from, to, text) in [
        (fall, rise, Some("2.432 ms = 14592 dots")),
        (rise, fall, Some("2.432 ms = 14592 dots")),
        (fall, Instant { frame: 60, ..fall }, Some("1.006 s = 6036480 dots")),
        (fall, fall, None),
    ] {
        assert_eq!(timebase.interval_text(from, to).as_deref(), text);
    }
}

#[test]
fn a_search_finds_the_nearest_edge_in_either_direction() {
    let session = &mut session("commando", "one-sprite", &[]);
    for (signal, condition, from, backwards, expected) in [
        ("/HIT", Condition::Falls, 95, false, (98, 20)),
        ("/HIT", Condition::Falls, 117, true, (113, 20)),
        ("/HIT", Condition::Rises, 98, false, (98, 24)),
        ("AD0..9", Condition::Becomes(0x123), 97, false, (99, 8)),
    ] {
        let outcome = search(session, signal, condition, from, backwards, false);
        assert_eq!(line_and_half(session, outcome), expected, "{signal} {condition:?}");
    }
}

#[test]
fn a_search_for_what_never_happens_ends() {
    let session = &mut session("commando", "one-sprite", &[]);
    let never = |reached_start| Outcome::Never { glitches: 0, reached_start };
    assert_eq!(search(session, "FLIP", Condition::Rises, 98, false, true), never(false));
    assert_eq!(search(session, "FLIP", Condition::Rises, 3, true, true), never(true));
}

#[test]
fn a_load_pulse_of_a_few_gate_delays_can_be_found_and_seen() {
    let session = &mut session("dmg", "one-sprite", &[]);
    let (line, timebase) = (session.scene().opening.0, Timebase(session.board.timing));
    let outcome = search(session, "sprite_on4", Condition::Rises, line, false, true);
    assert_eq!(line_and_half(session, outcome).0, line);
    let signal = Signal::parse(session.board, "sprite_on4").unwrap();
    let wave = Wave::of_rows(&[signal], &session.line(0, line).unwrap(), timebase).remove(0);
    let [_, (rise, _), (fall, _)] = wave.changes[..] else { panic!("{wave:?}") };
    assert_eq!(fall - rise, 4 * GATE_DELAY);
    assert_eq!(wave.nearest_change(fall + 1), Some(fall));

    let values = |window: Window| {
        let mut stretches = vec![];
        window.plot(&wave, timebase.line_start(line + 1), 600.0, &mut stretches);
        stretches.iter().map(|stretch| stretch.sample.map(|sample| sample.value)).collect::<Vec<_>>()
    };
    let whole = Window::of_line(line, timebase);
    assert_eq!(values(whole), [Some(0), None, Some(0)]);
    let close = Window::new(rise as f64 - 5000.0, 0.0, timebase);
    assert_eq!(values(close), [Some(0), Some(1), Some(0)]);
    for window in [close, whole, whole.resized(f64::MAX, 0.0, timebase)] {
        assert!((2..=9).contains(&window.ticks(timebase, 600.0).len()), "{:?}", window.ticks(timebase, 600.0));
    }
}

#[test]
fn a_row_keeps_the_pin_or_alias_that_named_it() {
    let board = crate::circuit::netlist::names_tests::renamed_board();
    let rows = Signal::parse_list(&board, "2A.3,old,/24/96tm,cmp.sync,both=4/3h+6MB").unwrap();
    let spellings: Vec<&str> = rows.iter().map(|row| row.spelling.as_str()).collect();
    assert_eq!(spellings, ["2A.3", "old0..2", "/24/96TM", "CMP.SYNC", "both=4/3H+6MB"]);
    assert_eq!(rows[1].nets, board.bus("4/3H,/24/96TM,6MB").unwrap());
    assert_eq!(Signal::parse_list(&board, &spellings.join(",")), Ok(rows));
}
