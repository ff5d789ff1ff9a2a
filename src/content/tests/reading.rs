//! Markdown, figures and edits, on small examples.

use std::collections::BTreeMap;

use super::board;
use crate::bench::scene::editing::records;
use crate::content::edits::Edits;
use crate::content::{Block, Document, text_of};
use crate::link::{Link, Page};
use crate::probe::LineSummary;
use crate::testing::format_of;

fn parse(text: &str) -> Document {
    Document::parse(text, &Link::to(board("commando"), Page::Board))
}

fn links(document: &Document) -> Vec<String> {
    document.references().iter().map(|reference| reference.link.to_string()).collect()
}

#[test]
fn names_become_links() {
    let document = parse("[7D], *[gng:5H]*, `/MATCH` and [both](chip:7D,8D)");
    assert_eq!(text_of(&document.lead), "7D, 5H, /MATCH and both");
    assert_eq!(
        links(&document),
        ["#/commando/2?chip=7D", "#/gng/2?chip=5H", "#/commando/1?net=/MATCH", "#/commando/2?chip=7D&chip=8D"]
    );
}

#[test]
fn a_moment_is_in_the_scene_of_the_figure_that_follows_it() {
    let document =
        parse("## A\n[x](@98:10.5 \"/HIT=0\") [y](@edges/99?chip=5K)\n\n```figure\nscene: crowded\nat: 98\n```");
    assert_eq!(
        links(&document),
        ["#/commando/2?net=/HIT&scene=crowded&line=98&dot=10.5", "#/commando/5?chip=5K&scene=edges&line=99"]
    );
}

#[test]
fn whatever_does_not_exist_is_a_problem() {
    let wrong = [
        "[99Z]",
        "`NOPE`",
        "[a](@nowhere/98)",
        "[a](@262)",
        "[a](@98:500)",
        "[a](#/commando/8)",
        "[a](javascript:alert(1))",
        "> a question alone",
        "```gates\nFEPO\n```",
        "```figure\nscene: edges\nat: 9\nwobble: 1\n```",
        "```figure\nscene: edges\nat: 9\nsheet: 7D 5K\n```",
        &">".repeat(5000),
    ];
    for text in wrong {
        assert_eq!(parse(text).problems.len(), 1, "{text}");
    }
}

#[test]
fn markup_stays_text() {
    let document = parse("<script>alert(1)</script>\n\nx <img src=x onerror=y>");
    assert!(document.lead.iter().all(|block| matches!(block, Block::Paragraph(_))));
    assert_eq!(text_of(&document.lead), "<script>alert(1)</script>\n x <img src=x onerror=y>");
}

#[test]
fn one_move_means_the_same_on_every_board() {
    let edits = Edits { places: [(0, (-3, 60))].into(), count: Some(1), ..Edits::default() };
    for id in ["commando", "dmg"] {
        let format = format_of(id);
        let scene = edits.apply(format, &crate::testing::named_scene(id, Some("lineup")));
        assert_eq!(format.corner(records(&scene)[0]), [-3, 60]);
        assert_eq!(records(&scene)[1], format.parked);
        let flags = format.layout(if id == "dmg" { 3 } else { 1 });
        assert_eq!((flags.iter().map(|(_, bits)| bits).sum::<u8>(), flags.len()), (8, if id == "dmg" { 5 } else { 6 }));
    }
}

#[test]
fn a_line_is_told_in_runs() {
    let summary = LineSummary { line: 7, slots: vec![0, 1, 2, 5, 6], dropped: vec![9], figures: BTreeMap::new() };
    assert_eq!(
        summary.sentence(format_of("gng").nouns),
        "Line 7 uses 5 slots, for records 0–2, 5, 6. Dropped: record 9."
    );
}
