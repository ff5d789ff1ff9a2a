//! Small boards in links.

use super::{Package, Source, builtins, in_link, open, scene_file};
use crate::circuit::netlist::SheetId;
use crate::link::{Link, Moment, Page};

/// The push counter under another id, since the tests share one registry.
fn push_counter(id: &str) -> &'static Package {
    let read = |name: &str| {
        let text = std::fs::read_to_string(format!("{}/examples/push-counter/{name}", env!("CARGO_MANIFEST_DIR")));
        (name.to_string(), text.unwrap().replace("push-counter", id))
    };
    open(Source::Held(["board.json", "1.json", "1.wires.json"].map(read).into())).unwrap()
}

#[test]
fn every_built_in_board_fits_its_family() {
    assert_eq!(
        Vec::from_iter(builtins().map(|board| board.need_family().unwrap().name())),
        ["capcom", "capcom", "dmg"]
    );
}

#[test]
fn a_scene_file_keeps_timed_writes_and_names_them_only_if_there_are_any() {
    let (board, mut scene) = (crate::testing::board("dmg"), crate::testing::plain_scene("dmg"));
    assert!(!scene_file::write(board, &scene, 0).contains("\"writes\""));
    scene.writes.insert((72, 100), ("SCX".into(), 8));
    let text = scene_file::write(board, &scene, 0);
    assert_eq!(scene_file::read(board, &text).unwrap().writes, scene.writes);
    assert!(scene_file::read(board, &text.replace("\"SCX\",", "\"LY\",")).unwrap_err().contains("no register LY"));
}

#[test]
fn a_link_carries_a_small_board_and_its_switches() {
    let board = push_counter("carried");
    let operate =
        |link: Link, name: &str, dot: u32| link.operating(board.chip(name).unwrap(), Moment::new(0, 0, 2 * dot));
    let link = [("SW1", 4), ("SW1", 20), ("PB1", 31), ("SW1", 9)]
        .into_iter()
        .fold(Link::to(board, Page::Sheet(SheetId(0))), |link, (name, dot)| operate(link, name, dot).unwrap());
    let text = link.to_string();
    assert!(text.starts_with("#/carried/1?input=SW1=1@5&input=SW1=0@10&input=PB1=1@32&input=PB1=0@33&"), "{text}");
    assert_eq!(Link::parse(&text), (link, vec![]));
}

#[test]
fn presses_that_follow_at_once_stay_apart() {
    let board = push_counter("pressed");
    let press =
        |link: Link| link.clone().operating(board.chip("PB1").unwrap(), link.moment(&board.plain_scene())).unwrap();
    let link = press(press(Link::to(board, Page::Sheet(SheetId(0)))));
    let changes = Vec::from_iter(link.inputs.iter().map(|(&(dot, _), &level)| (dot, level)));
    assert_eq!((changes, link.half), (vec![(1, true), (2, false), (3, true), (4, false)], Some(6)));
}

#[test]
fn a_damaged_or_misnamed_board_in_a_link_is_reported() {
    let notice = |packed: &str| Link::parse(&format!("#/nowhere/1?board={packed}")).1.remove(0);
    let packed = in_link::packed(push_counter("damaged")).unwrap();
    assert!(notice(&packed[..200]).contains("cut short"));
    assert!(notice(&packed.replacen('1', "2", 1)).contains("format version 2"));
    assert!(notice(in_link::packed(push_counter("GNG")).unwrap()).contains("“gng” is taken"));
    assert!(Link::parse("#/gng/1").0.board.unwrap().is_built_in());
}

#[test]
fn a_published_repair_links_only_to_the_web() {
    let repair = |link: &str| {
        let text =
            format!(r#"{{"title": "", "credit": "", "found": "", "simulated": "", "faults": [], "link": "{link}"}}"#);
        serde_json::from_str::<super::Repair>(&text).unwrap().link().is_some()
    };
    assert_eq!(["https://example.com", "javascript:alert(1)"].map(repair), [true, false]);
}
