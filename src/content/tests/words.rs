//! The glossary, and searching as people type.

use crate::content::glossary::{ENTRIES, Marker};
use crate::content::search::{Kind, search};
use crate::content::tour::Tour;
use crate::content::{Inline, library, plain};
use crate::link::Link;
use crate::package::builtin;

#[test]
fn terms_are_marked_as_whole_words_and_lose_no_text() {
    let text = "Sprites use DMA, a sprite table and two's complement; spritely é or dma, and a sprite.";
    let inlines = Marker::default().text(text);
    let term = |inline: &Inline| match inline {
        Inline::Term(used) => Some((used.entry.term.as_str(), used.is_first)),
        _ => None,
    };
    assert_eq!(
        Vec::from_iter(inlines.iter().filter_map(term)),
        [("sprite", true), ("DMA", true), ("sprite table", true), ("two’s complement", true), ("sprite", false)]
    );
    assert_eq!(plain(&inlines), text);
}

#[test]
fn every_term_has_a_short_definition_that_search_finds_first() {
    assert!(ENTRIES.len() >= 70);
    for entry in ENTRIES.iter() {
        assert!(entry.definition.ends_with('.') && entry.definition.len() < 200, "{}", entry.term);
        assert_eq!(Link::parse(&entry.link().to_string()), (entry.link(), vec![]));
        assert_eq!(search(&entry.term, builtin("dmg"))[0].link, entry.link(), "{}", entry.term);
    }
}

#[test]
fn search_finds_what_people_type() {
    let links = |query: &str| Vec::from_iter(search(query, builtin("dmg")).iter().map(|hit| hit.link.to_string()));
    for (queries, wanted) in [
        (&["74161", "74HC161", "SN74LS161N", "ls161"][..], "#/parts/74LS161"),
        (&["gameboy", "Game Boy", "DMG"], "#/dmg"),
        (&["ghosts and goblins", "gng"], "#/gng"),
        (&["commando 7D", "7d Commando", "commando:7D"], "#/commando/2?chip=7D"),
        (&["Ghosts'n Goblins 7D", "gng 7d"], "#/gng/2?chip=7D"),
        (&["multiplexers"], "#/glossary?section=selector"),
    ] {
        queries.iter().for_each(|query| assert_eq!(links(query)[0], wanted, "{query}"));
    }
    assert!(!links("slot counter").is_empty());
    assert_eq!([links("\"slot counter\""), links("“slot counter”")], [links("slot counter"), links("slot counter")]);
    let bus = search("DF0..7", builtin("gng")).remove(0);
    assert_eq!((bus.kind, bus.link.board, bus.link.selection.nets.len()), (Kind::Net, builtin("gng"), 8));
}

#[test]
fn search_finds_every_caption_and_opens_a_lesson_at_the_step() {
    for board in crate::package::builtins() {
        let finds = |text: &str, link: Link| search(text, Some(board)).iter().any(|hit| hit.link == link);
        let story = library::stories(Some(board)).remove(0);
        for section in &story.document.sections {
            assert!(section.figure().is_none_or(|figure| finds(&figure.caption, story.link_to(section))));
        }
        for lesson in Tour::lessons(board) {
            for at in lesson.positions().filter(|at| !at.revealed) {
                assert!(finds(&lesson.step(at).title, lesson.link(at, &Link::default())), "{}", lesson.title);
            }
        }
    }
}
