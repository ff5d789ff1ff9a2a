//! The pages that are built in, and the order in which they are read.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Document, Section};
use crate::link::{Link, Page};
use crate::netlist::{self, Board, SheetId};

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

pub fn boards() -> impl Iterator<Item = &'static Board> {
    netlist::builtin_ids().iter().filter_map(|id| netlist::builtin(id))
}

/// A board's page or, with no board, the dashboard.
pub fn home(board: Option<&'static Board>) -> Link {
    board.map_or_else(Link::default, |board| Link::to(board, Page::Board))
}

fn path(board: Option<&Board>, name: &str) -> String {
    format!("{}{name}.md", board.map_or(String::new(), |board| format!("{}/", board.id)))
}

pub(super) fn source(board: Option<&Board>, name: &str) -> Option<String> {
    Files::get(&path(board, name)).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}

/// Read when it is first asked for.
pub(super) fn document(board: Option<&'static Board>, name: &str) -> Option<&'static Document> {
    static READ: Mutex<BTreeMap<String, &'static Document>> = Mutex::new(BTreeMap::new());
    let (mut read, path) = (READ.lock().ok()?, path(board, name));
    if !read.contains_key(&path) {
        read.insert(path.clone(), Box::leak(Box::new(Document::parse(&source(board, name)?, &home(board)))));
    }
    read.get(&path).copied()
}

/// A board's introduction or, with no board, the dashboard's.
pub fn introduction(board: Option<&'static Board>) -> Option<&'static Document> {
    document(board, if board.is_some() { "board" } else { "index" })
}

pub(super) fn listed(board: Option<&'static Board>, key: &str) -> &'static [String] {
    introduction(board).map_or(&[], |introduction| introduction.list(key))
}

pub fn story(board: Option<&'static Board>, name: &str) -> Option<Entry> {
    let name = listed(board, "stories").iter().find(|listed| *listed == name)?;
    let document = document(board, &format!("stories/{name}"))?;
    Some(Entry {
        link: Link { page: Page::Story(name.clone()), ..home(board) },
        title: document.title.clone(),
        document,
    })
}

pub fn stories(board: Option<&'static Board>) -> Vec<Entry> {
    listed(board, "stories").iter().filter_map(|name| story(board, name)).collect()
}

pub fn sheet_page(board: &'static Board, sheet: SheetId) -> Option<Entry> {
    let document = document(Some(board), &format!("sheets/{}", board[sheet].name))?;
    let title = format!("Sheet {}: {}", board[sheet].name, board[sheet].title);
    Some(Entry { link: Link::to(board, Page::About(sheet)), title, document })
}

pub fn sheet_pages(board: &'static Board) -> Vec<Entry> {
    board.sheet_ids().filter_map(|sheet| sheet_page(board, sheet)).collect()
}

impl Entry {
    /// The sheets behind a story.
    pub fn sheets(&self) -> Vec<SheetId> {
        self.document.list("sheets").iter().filter_map(|name| self.link.board()?.sheet(name)).collect()
    }

    pub fn link_to(&self, section: &Section) -> Link {
        let mut link = self.link.clone();
        link.set_params("section", vec![section.slug()]);
        link
    }

    /// With the board's name before it, for where that is not plain.
    pub fn full_title(&self) -> String {
        self.link.board().map_or_else(|| self.title.clone(), |board| format!("{}: {}", board.title, self.title))
    }
}

/// The pages before and after this one: stories run on from board to board, and sheets stay on theirs.
pub fn neighbours(link: &Link) -> [Option<Entry>; 2] {
    let pages: Vec<Entry> = match (&link.page, link.board()) {
        (Page::About(_), Some(board)) => sheet_pages(board),
        (Page::Story(_), _) => boards().map(Some).chain([None]).flat_map(stories).collect(),
        _ => vec![],
    };
    let here = pages.iter().position(|page| (page.link.board, &page.link.page) == (link.board, &link.page));
    [-1, 1].map(|step| pages.get(here?.checked_add_signed(step)?).cloned())
}
