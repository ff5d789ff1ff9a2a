//! One index of terms, chips, nets, parts and prose on every board.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::reference::at_source;
use super::tour::{self, Tour};
use super::{glossary, library, text_of};
use crate::circuit::netlist::{ChipId, Miss, NetId, Place};
use crate::circuit::parts::{self, PartKind};
use crate::link::{Link, Page, Selection};
use crate::package::{self, Package};

const MOST_HITS: usize = 40;
/// Letters of context shown before a word found in prose, and in all.
const LEAD_IN: usize = 30;
const EXCERPT: usize = 130;

/// In the order that equally good hits are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Term,
    Chip,
    Net,
    Part,
    Page,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub kind: Kind,
    pub name: String,
    /// Its part, or the page that it is a section of.
    pub note: String,
    pub link: Link,
    text: String,
    /// Name, note and text in lower case.
    folded: [String; 3],
}

impl Item {
    fn new(kind: Kind, name: &str, note: &str, text: &str, link: Link) -> Self {
        Self {
            kind,
            name: name.into(),
            note: note.into(),
            text: text.into(),
            link,
            folded: [name, note, text].map(fold),
        }
    }

    /// The same place under another name.
    fn renamed(&self, name: &str, note: &str) -> Self {
        Self::new(self.kind, name, note, &self.text, self.link.clone())
    }

    /// Lower is better.
    fn rank(&self, query: &str) -> Option<u8> {
        let [name, note, text] = &self.folded;
        let (bare_name, bare_query) = (bare(name), bare(query));
        let has_every_word =
            |fields: &[&String]| query.split(' ').all(|word| fields.iter().any(|field| field.contains(word)));
        let tests: [&dyn Fn() -> bool; 9] = [
            &|| name == query,
            &|| bare_name == bare_query,
            &|| squashed(query).next().is_some() && squashed(name).eq(squashed(query)),
            &|| !bare_query.is_empty() && bare_name.starts_with(bare_query),
            &|| name.contains(query),
            &|| note.contains(query),
            &|| has_every_word(&[name, note]),
            &|| text.contains(query),
            &|| has_every_word(&[name, note, text]),
        ];
        tests.iter().position(|test| test()).map(|rank| rank as u8)
    }

    /// A reader who is exploring its board keeps their scene and moment.
    pub fn link_from(&self, here: Link) -> Link {
        let stays = here.sheet().is_some()
            && here.original_board() == self.link.board
            && matches!(self.kind, Kind::Chip | Kind::Net);
        if stays { here.showing(self.link.selection.clone()) } else { tour::carried(self.link.clone(), &here) }
    }

    /// The part of its text around the query.
    pub fn excerpt(&self, query: &str) -> String {
        let (query, folded) = (fold(query), &self.folded[2]);
        let found = folded.find(&query).or_else(|| query.split(' ').find_map(|word| folded.find(word))).unwrap_or(0);
        let letters: Vec<char> = self.text.chars().collect();
        let wanted = if letters.len() > EXCERPT { folded[..found].chars().count().saturating_sub(LEAD_IN) } else { 0 };
        let start = letters.iter().take(wanted).rposition(|letter| *letter == ' ').map_or(0, |space| space + 1);
        let end = letters.len().min(start + EXCERPT);
        let dots = |cut: bool| if cut { "…" } else { "" };
        format!("{}{}{}", dots(start > 0), String::from_iter(&letters[start..end]), dots(end < letters.len()))
    }
}

fn fold(text: &str) -> String {
    unquoted(text).to_lowercase()
}

fn unquoted(text: &str) -> String {
    let words = text.split(|sign: char| sign.is_whitespace() || matches!(sign, '"' | '“' | '”' | '`'));
    words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ").replace(['‘', '’'], "'")
}

/// Only its letters and digits, so that `gameboy` is `Game Boy`.
fn squashed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|sign| sign.is_alphanumeric()).map(|sign| sign.to_ascii_lowercase())
}

/// Takes a board's name off either end of a query such as `commando 7D`. A name alone stands for the board's title.
fn on_named_board(query: &str) -> Option<(&'static Package, String)> {
    let named = |words: &[&str]| {
        let words = words.concat().to_lowercase().replace("and", "n");
        let is_it = |name: &String| squashed(&name.to_lowercase().replace("and", "n")).eq(squashed(&words));
        package::all().into_iter().find(|board| is_it(&board.id) || is_it(&board.title))
    };
    let words: Vec<&str> = query.split([' ', ':']).collect();
    let (board, rest) = (1..=words.len().min(3)).find_map(|count| {
        let ((first, after), (before, last)) = (words.split_at(count), words.split_at(words.len() - count));
        named(first).map(|board| (board, after)).or(named(last).map(|board| (board, before)))
    })?;
    Some((board, if rest.is_empty() { board.title.clone() } else { rest.join(" ") }))
}

/// A name as people shorten it: `match` for `/MATCH`, `161` for `74LS161`, `74161`, `SN74HC161N` and `'161`.
fn bare(name: &str) -> &str {
    let name = name.trim_start_matches('/').trim_matches('\'');
    let after_series = name.trim_start_matches("sn").strip_prefix("74").or(name.strip_prefix("ls"));
    let number = after_series.map(|rest| rest.trim_matches(|sign: char| sign.is_ascii_alphabetic()));
    number.filter(|number| number.len() > 1 && number.bytes().all(|digit| digit.is_ascii_digit())).unwrap_or(name)
}

/// What belongs to no board.
static INDEX: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let mut items: Vec<Item> = library::stories(None).iter().flat_map(page_items).collect();
    for entry in glossary::ENTRIES.iter() {
        let item = Item::new(Kind::Term, &entry.term, "", &entry.definition, entry.link());
        items.push(item.clone());
        let others = entry.spellings.iter().chain([&entry.term]).flat_map(|it| [it.clone(), format!("{it}s")]);
        items.extend(others.map(|spelling| item.renamed(&spelling, &format!("see {}", entry.term))));
    }
    items.extend(parts::all().iter().map(|part| {
        Item::new(
            Kind::Part,
            part.name,
            part.title,
            part.about,
            Link { page: Page::Part(part.name), ..Link::default() },
        )
    }));
    items
});

fn board_items(board: &'static Package) -> Vec<Item> {
    let home = Link::to(board, Page::Board);
    let introduction = library::introduction(Some(board)).map(|document| text_of(&document.lead)).unwrap_or_default();
    let mut items = vec![Item::new(Kind::Page, &board.title, &board.subtitle, &introduction, home.clone())];
    items.extend(library::stories(Some(board)).iter().chain(&library::sheet_pages(board)).flat_map(page_items));
    for lesson in Tour::lessons(board) {
        items.push(Item::new(Kind::Page, &lesson.title, "Lesson", &lesson.summary, lesson.start()));
        for at in lesson.positions() {
            let (step, link) = (lesson.step(at), lesson.link(at, &Link::default()));
            let note = format!("{} {} of “{}”", if at.revealed { "Answer" } else { "Step" }, at.step + 1, lesson.title);
            items.push(Item::new(Kind::Page, &step.title, &note, &text_of(&step.words(at.revealed)), link));
        }
    }
    items.extend(board.chip_ids().map(|chip| chip_item(board, chip)));
    for net in board.net_ids().filter(|&net| !board[net].unused) {
        let item = net_item(board, net);
        let on_pins = board[net].connector_pins.iter();
        items.extend(on_pins.map(|on| item.renamed(&on.pin, &format!("of {} carries {}", on.connector, item.name))));
        items.push(item);
    }
    items
}

fn chip_item(board: &'static Package, id: ChipId) -> Item {
    let chip = &board[id];
    let note = format!("{} ({} {})", chip.label, chip.part.name, chip.part.title);
    let other =
        board.namesake(id).map(|other| format!("The other board has this position too: {}. ", board[other].name));
    let text = other.unwrap_or_default() + &chip.role;
    Item::new(Kind::Chip, &chip.name, &note, &text, Link::to(board, Page::Board).showing(Selection::chip(id)))
}

fn net_item(board: &'static Package, net: NetId) -> Item {
    let link = at_source(Link::to(board, Page::Board), Selection::net(net));
    Item::new(Kind::Net, &board[net].name, "", &board[net].about, link)
}

/// What the query names on a board without being its name: a bus, a pin's net, or the meaning of an old name.
fn indirect_items(board: &'static Package, query: &str) -> Vec<Item> {
    let item = |place: Place| match place {
        Place::Chip(chip) => chip_item(board, chip),
        Place::Net(net) => net_item(board, net),
    };
    let chips = board.names().chips(query).map(|chips| chips.into_iter().map(Place::Chip).collect());
    // A cell's name finds the cell, whose output is one click further.
    let is_cell = board.chip(query).is_some_and(|chip| board[chip].part.kind == PartKind::Cell);
    let net = board.names().net(query).map(|net| if is_cell { vec![] } else { vec![Place::Net(net)] });
    let items = |found: Result<Vec<Place>, Miss>| -> Vec<Item> {
        let verb = if query.contains('.') { "is on" } else { "is now" };
        match found {
            Ok(places) => {
                let others = places.into_iter().map(item).filter(|item| !item.name.eq_ignore_ascii_case(query));
                others.map(|item| item.renamed(query, &format!("{verb} {}", item.name))).collect()
            }
            Err(miss) => {
                let explained = |near: Item| Item::new(near.kind, query, "", &format!("{miss}."), near.link);
                miss.nearest.map(item).map(explained).into_iter().collect()
            }
        }
    };
    let bus = board.bus(query).ok().filter(|nets| nets.len() > 1).map(|nets| {
        let (note, about) = (format!("a bus of {} nets", nets.len()), &board[nets[0]].about);
        let link = at_source(Link::to(board, Page::Board), Selection { chips: vec![], nets });
        Item::new(Kind::Net, query, &note, about, link)
    });
    if let Some(bus) = bus { vec![bus] } else { [items(chips), items(net)].concat() }
}

fn page_items(page: &library::Entry) -> Vec<Item> {
    let sections = page.document.sections.iter().map(|section| {
        let text = format!("{} {}", text_of(&section.blocks), section.figure().map_or("", |figure| &figure.caption));
        Item::new(Kind::Page, &section.title(), &page.title, &text, page.link_to(section))
    });
    [Item::new(Kind::Page, &page.title, "", &text_of(&page.document.lead), page.link.clone())]
        .into_iter()
        .chain(sections)
        .collect()
}

/// The best hits, with those on the reader's own board first among equals.
pub fn search(query: &str, board: Option<&Package>) -> Vec<Cow<'static, Item>> {
    let query = unquoted(query);
    let mut hits = on_named_board(&query).map_or(vec![], |(named, rest)| {
        let mut hits = ranked(&rest, Some(named));
        hits.retain(|hit| hit.link.board.is_none_or(|board| board == named));
        hits
    });
    hits.extend(ranked(&query, board));
    let mut best: Vec<Cow<Item>> = vec![];
    for hit in hits {
        if best.len() < MOST_HITS && best.iter().all(|listed| (listed.kind, &listed.link) != (hit.kind, &hit.link)) {
            best.push(hit);
        }
    }
    best
}

fn ranked(query: &str, board: Option<&Package>) -> Vec<Cow<'static, Item>> {
    let indirect = package::all().into_iter().flat_map(|board| indirect_items(board, query)).map(Cow::Owned);
    let query = fold(query);
    if query.is_empty() {
        return vec![];
    }
    let of_boards = package::all().into_iter().flat_map(|board| board.cache.get("", || board_items(board)));
    let ranked = of_boards.chain(INDEX.iter()).map(Cow::Borrowed).chain(indirect).filter_map(|item| {
        let elsewhere = board.is_some() && item.link.board.is_some() && item.link.board != board.map(Package::original);
        Some(((item.rank(&query)?, elsewhere, item.kind), item))
    });
    let mut hits: Vec<((u8, bool, Kind), Cow<Item>)> = ranked.collect();
    hits.sort_by_key(|(rank, _)| *rank);
    hits.into_iter().map(|(_, item)| item).collect()
}
