//! The pages of prose, and the order in which they are read.

use super::{Document, Section};
use crate::circuit::netlist::SheetId;
use crate::link::{Link, Page};
use crate::package::{self, Cache, Package};

#[derive(rust_embed::Embed)]
#[folder = "content"]
pub(super) struct Files;

/// A story or a sheet's page, with its address.
#[derive(Clone)]
pub struct Entry {
    pub link: Link,
    pub title: String,
    pub document: &'static Document,
}

/// A board's page or, with no board, the dashboard.
pub fn home(board: Option<&'static Package>) -> Link {
    board.map_or_else(Link::default, |board| Link::to(board, Page::Board))
}

/// A page of a board's own folder or, with no board, of `content/`.
pub(super) fn source(board: Option<&Package>, name: &str) -> Option<String> {
    let file = format!("{name}.md");
    match board {
        Some(board) => board.source.read(&file).ok()?,
        None => Some(String::from_utf8_lossy(&Files::get(&file)?.data).into()),
    }
}

/// Read when it is first asked for.
pub(super) fn document(board: Option<&'static Package>, name: &str) -> Option<&'static Document> {
    static GENERAL: Cache = Cache::new();
    let board = board.map(Package::original);
    let cache = board.map_or(&GENERAL, |board| &*board.cache);
    cache.get(name, || Some(Document::parse(&source(board, name)?, &home(board)))).as_ref()
}

/// A board's introduction or, with no board, the dashboard's.
pub fn introduction(board: Option<&'static Package>) -> Option<&'static Document> {
    document(board, if board.is_some() { "board" } else { "index" })
}

pub(super) fn listed(board: Option<&'static Package>, key: &str) -> &'static [String] {
    introduction(board).map_or(&[], |introduction| introduction.list(key))
}

pub fn story(board: Option<&'static Package>, name: &str) -> Option<Entry> {
    let name = listed(board, "stories").iter().find(|listed| *listed == name)?;
    let document = document(board, &format!("stories/{name}"))?;
    Some(Entry {
        link: Link { page: Page::Story(name.clone()), ..home(board) },
        title: document.title.clone(),
        document,
    })
}

pub fn stories(board: Option<&'static Package>) -> Vec<Entry> {
    listed(board, "stories").iter().filter_map(|name| story(board, name)).collect()
}

pub fn has_sheet_page(board: &Package, sheet: SheetId) -> bool {
    board.source.has(&format!("sheets/{}.md", board[sheet].name))
}

/// With no prose of its own, a sheet's page still lists its chips.
pub fn sheet_page(board: &'static Package, sheet: SheetId) -> Entry {
    let blank = || board.cache.get("", Document::default);
    let document = document(Some(board), &format!("sheets/{}", board[sheet].name)).unwrap_or_else(blank);
    let title = format!("Sheet {}: {}", board[sheet].name, board[sheet].title);
    Entry { link: Link::to(board, Page::About(sheet)), title, document }
}

pub fn sheet_pages(board: &'static Package) -> Vec<Entry> {
    board.sheet_ids().map(|sheet| sheet_page(board, sheet)).collect()
}

impl Entry {
    /// The sheets behind a story.
    pub fn sheets(&self) -> Vec<SheetId> {
        self.document.list("sheets").iter().filter_map(|name| self.link.board?.sheet(name)).collect()
    }

    pub fn link_to(&self, section: &Section) -> Link {
        let mut link = self.link.clone();
        link.set_params("section", vec![section.slug()]);
        link
    }

    /// With the board's name before it, for where that is not plain.
    pub fn full_title(&self) -> String {
        self.link.board.map_or_else(|| self.title.clone(), |board| format!("{}: {}", board.title, self.title))
    }
}

/// The pages before and after this one: stories run on from board to board, and sheets stay on theirs.
pub fn neighbours(link: &Link) -> [Option<Entry>; 2] {
    let link = Link { board: link.original_board(), page: link.page.clone(), ..Link::default() };
    let pages: Vec<Entry> = match (&link.page, link.board) {
        (Page::About(_), Some(board)) => sheet_pages(board),
        (Page::Story(_), Some(board)) if !board.is_built_in() => stories(Some(board)),
        (Page::Story(_), _) => package::builtins().map(Some).chain([None]).flat_map(stories).collect(),
        _ => vec![],
    };
    let here = pages.iter().position(|page| (page.link.board, &page.link.page) == (link.board, &link.page));
    [-1, 1].map(|step| pages.get(here?.checked_add_signed(step)?).cloned())
}

/// What could not be understood in a board's pages, each with its file.
pub fn problems(board: &'static Package) -> Vec<String> {
    let in_folder =
        |folder: &'static str| listed(Some(board), folder).iter().map(move |name| format!("{folder}/{name}"));
    let wanted: Vec<String> = ["stories", "lessons"].into_iter().flat_map(in_folder).collect();
    let optional = board.sheets.iter().map(|sheet| format!("sheets/{}", sheet.name)).chain(["board".into()]);
    let of = |name: String| match document(Some(board), &name) {
        Some(document) => document.problems.iter().map(|problem| format!("{name}.md: {problem}")).collect(),
        None if wanted.contains(&name) => vec![format!("board.md: lists {name}.md, which is not there")],
        None => vec![],
    };
    let files =
        |folder: &'static str| board.source.list(folder).into_iter().map(move |file| format!("{folder}/{file}"));
    let is_unlisted = |file: &String| file.strip_suffix(".md").is_some_and(|name| wanted.iter().all(|it| it != name));
    let unlisted = ["stories", "lessons"].into_iter().flat_map(files).filter(is_unlisted);
    let unlisted = unlisted.map(|file| format!("{file}: is never shown, because board.md does not list it"));
    optional.chain(wanted.clone()).flat_map(of).chain(unlisted).collect()
}

/// Whether the board has steps for following a line.
pub fn can_follow(board: &Package) -> bool {
    board.family.is_some() && board.source.has("follow.md")
}
