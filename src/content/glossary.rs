//! The terms of `content/glossary.md`, and finding them in prose.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Block, Inline, library, slug};
use crate::link::{Link, Page};

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub term: String,
    /// What is marked in prose, in the singular.
    pub spellings: Vec<String>,
    pub definition: String,
}

/// One use of a term.
#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub entry: &'static Entry,
    pub text: String,
    /// Only the first use in a passage is underlined, so that the page stays calm.
    pub is_first: bool,
}

/// In alphabetical order.
pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let source = library::source(None, "glossary").unwrap_or_default().replace('\'', "’");
    let entry = |text: &str| {
        let (heading, definition) = text.split_once('\n')?;
        let mut names = heading.split('|').map(|name| name.trim().to_string());
        let (term, spellings): (String, Vec<String>) = (names.next()?, names.collect());
        let spellings = if spellings.is_empty() { vec![term.clone()] } else { spellings };
        Some(Entry { term, spellings, definition: definition.split_whitespace().collect::<Vec<&str>>().join(" ") })
    };
    let mut entries: Vec<Entry> = source.split("\n## ").skip(1).filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.term.to_lowercase());
    entries
});

impl Entry {
    pub fn slug(&self) -> String {
        slug(&self.term)
    }

    pub fn link(&self) -> Link {
        let mut link = Link { page: Page::Glossary, ..Link::default() };
        link.set_params("section", vec![self.slug()]);
        link
    }

    /// Its hint: the term, and what it means.
    pub fn explanation(&self) -> String {
        format!("{}: {}", self.term, self.definition)
    }
}

fn joins_words(sign: char) -> bool {
    sign.is_alphanumeric() || matches!(sign, '-' | '_' | '/')
}

/// The length in bytes of a spelling, or its plural, at the start of a text. A capital matches only a capital.
fn length_at(text: &str, spelling: &str) -> Option<usize> {
    let mut rest = text.chars();
    let same = |wanted: char, found: char| wanted == found.to_ascii_lowercase() || (wanted, found) == ('’', '\'');
    if !spelling.chars().all(|wanted| rest.next().is_some_and(|found| found == wanted || same(wanted, found))) {
        return None;
    }
    let mut endings = ["", "s", "es"].into_iter().filter_map(|ending| rest.as_str().strip_prefix(ending));
    endings.find(|after| !after.starts_with(joins_words)).map(|after| text.len() - after.len())
}

/// Marks the terms of one passage.
#[derive(Default)]
pub struct Marker {
    seen: BTreeSet<&'static str>,
}

impl Marker {
    pub fn text(&mut self, text: &str) -> Vec<Inline> {
        let (mut inlines, mut done) = (vec![], 0);
        for (start, _) in text.char_indices() {
            if start < done || text[..start].ends_with(joins_words) {
                continue;
            }
            let spelt = ENTRIES.iter().flat_map(|entry| entry.spellings.iter().map(move |spelling| (entry, spelling)));
            let found = spelt.filter_map(|(entry, spelling)| Some((entry, length_at(&text[start..], spelling)?)));
            if let Some((entry, length)) = found.max_by_key(|(_, length)| *length) {
                inlines.extend((done < start).then(|| Inline::Text(text[done..start].into())));
                done = start + length;
                let is_first = self.seen.insert(&entry.term);
                inlines.push(Inline::Term(Use { entry, text: text[start..done].into(), is_first }));
            }
        }
        inlines.extend((done < text.len()).then(|| Inline::Text(text[done..].into())));
        inlines
    }

    pub(super) fn blocks(&mut self, blocks: &mut [Block]) {
        for block in blocks {
            match block {
                Block::Paragraph(inlines) => self.inlines(inlines),
                Block::List { items, .. } => items.iter_mut().for_each(|item| self.blocks(item)),
                Block::Table(rows) => rows.iter_mut().flatten().for_each(|cell| self.inlines(cell)),
                Block::Question { ask, answer } => [ask, answer].into_iter().for_each(|part| self.blocks(part)),
                Block::Code(_)
                | Block::Figure(_)
                | Block::Gates(_)
                | Block::Goal(_)
                | Block::Lessons
                | Block::Editor(_) => {}
            }
        }
    }

    /// A link's words are left alone: they already do something when they are pointed at.
    fn inlines(&mut self, inlines: &mut Vec<Inline>) {
        for mut inline in std::mem::take(inlines) {
            match &mut inline {
                Inline::Text(text) => {
                    inlines.extend(self.text(text));
                    continue;
                }
                Inline::Emphasis(inside) | Inline::Strong(inside) => self.inlines(inside),
                _ => {}
            }
            inlines.push(inline);
        }
    }
}
