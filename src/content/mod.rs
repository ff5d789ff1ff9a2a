//! Stories, sheet pages and lessons: Markdown read into blocks, with every name tied to the netlist.
//!
//! `docs/teaching.md` describes what the Markdown may contain.

pub mod chips;
pub mod condition;
pub mod crop;
pub mod edits;
#[cfg(test)]
mod facts;
pub mod figure;
pub mod glossary;
pub mod goal;
pub mod library;
mod markdown;
pub mod parameters;
pub mod probes;
mod reference;
pub mod search;
pub mod sum;
#[cfg(test)]
mod tests;
pub mod tour;

use std::collections::BTreeMap;

use figure::Figure;
pub use reference::{Reference, ReferenceKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub title: String,
    /// The front matter: lists of names, by key.
    lists: BTreeMap<String, Vec<String>>,
    /// What comes before the first section.
    pub lead: Vec<Block>,
    pub sections: Vec<Section>,
    /// What could not be found or understood. Such a link is left as plain text.
    pub problems: Vec<String>,
}

/// One idea: a second-level heading and what follows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub heading: Vec<Inline>,
    /// What is wrong with the heading's link, if it has one that leads nowhere.
    pub broken_link: Option<String>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    List {
        numbered: bool,
        items: Vec<Vec<Block>>,
    },
    /// Rows of cells, the heading first.
    Table(Vec<Vec<Vec<Inline>>>),
    /// A quotation: its first paragraph is asked, and the rest is kept back.
    Question {
        ask: Vec<Block>,
        answer: Vec<Block>,
    },
    Code(String),
    Figure(Box<Figure>),
    /// A table of these chips, made from the netlist.
    Gates(Vec<Reference>),
    /// What a challenge asks for.
    Goal(Box<goal::Goal>),
    /// Every built-in lesson.
    Lessons,
    /// A box to write a lesson in, and the text that it starts with.
    Editor(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String),
    Code(String),
    /// A word of the glossary.
    Term(glossary::Use),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    Reference(Box<Reference>, Vec<Inline>),
    /// A web address elsewhere.
    External(String, Vec<Inline>),
}

impl Document {
    pub fn list(&self, key: &str) -> &[String] {
        self.lists.get(key).map_or(&[], Vec::as_slice)
    }

    /// The first paragraph, as plain text.
    pub fn summary(&self) -> String {
        text_of(self.lead.iter().take(1))
    }

    pub fn references(&self) -> Vec<&Reference> {
        let mut found: Vec<&Reference> = references_in(&self.lead);
        for section in &self.sections {
            found.extend(section.place());
            found.extend(references_in(&section.blocks));
        }
        found
    }
}

impl Section {
    pub fn title(&self) -> String {
        plain(&self.heading)
    }

    /// Its name in a link.
    pub fn slug(&self) -> String {
        slug(&self.title())
    }

    /// Where the heading links to, as a lesson's steps do.
    pub fn place(&self) -> Option<&Reference> {
        self.heading.iter().find_map(Inline::reference)
    }

    pub fn figure(&self) -> Option<&Figure> {
        self.blocks.iter().find_map(|block| match block {
            Block::Figure(figure) => Some(&**figure),
            _ => None,
        })
    }
}

impl Block {
    /// Each run of text in it, at any depth.
    fn passages(&self) -> Vec<&[Inline]> {
        match self {
            Self::Paragraph(inlines) => vec![inlines],
            Self::List { items, .. } => items.iter().flatten().flat_map(Self::passages).collect(),
            Self::Table(rows) => rows.iter().flatten().map(Vec::as_slice).collect(),
            Self::Question { ask, answer } => ask.iter().chain(answer).flat_map(Self::passages).collect(),
            Self::Code(_) | Self::Figure(_) | Self::Gates(_) | Self::Goal(_) | Self::Lessons | Self::Editor(_) => {
                vec![]
            }
        }
    }
}

impl Inline {
    fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Reference(reference, _) => Some(reference),
            _ => None,
        }
    }

    /// Itself and everything inside it, in reading order.
    fn flattened(&self) -> Vec<&Self> {
        let inside: &[Self] = match self {
            Self::Text(_) | Self::Code(_) | Self::Term(_) => &[],
            Self::Emphasis(inside) | Self::Strong(inside) | Self::Reference(_, inside) | Self::External(_, inside) => {
                inside
            }
        };
        std::iter::once(self).chain(inside.iter().flat_map(Self::flattened)).collect()
    }
}

fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-")
}

fn plain(inlines: &[Inline]) -> String {
    let words = inlines.iter().flat_map(Inline::flattened).filter_map(|inline| match inline {
        Inline::Text(text) | Inline::Code(text) | Inline::Term(glossary::Use { text, .. }) => Some(text.as_str()),
        _ => None,
    });
    words.collect()
}

pub fn text_of<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    blocks.into_iter().flat_map(Block::passages).map(plain).collect::<Vec<String>>().join(" ")
}

fn references_in(blocks: &[Block]) -> Vec<&Reference> {
    let mut found: Vec<&Reference> = vec![];
    for block in blocks {
        found.extend(block.passages().into_iter().flatten().flat_map(Inline::flattened).filter_map(Inline::reference));
        if let Block::Gates(gates) = block {
            found.extend(gates);
        }
    }
    found
}
