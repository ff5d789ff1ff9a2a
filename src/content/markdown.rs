//! From Markdown to a [`Document`].

use std::iter::Peekable;
use std::vec::IntoIter;

use pulldown_cmark::{BrokenLink, CodeBlockKind, CowStr, Event, HeadingLevel, Options, Parser, Tag};

use super::figure::Figure;
use super::glossary::Marker;
use super::goal::Goal;
use super::{Block, Document, Inline, Reference, Section, plain};
use crate::link::Link;

/// Reading is recursive, and a teacher's lesson is untrusted.
const DEEPEST_NESTING: usize = 24;
/// The destination given to a bare `[7D]`.
const CHIP_SCHEME: &str = "chip:";

impl Document {
    /// `base` gives the board, and any scene, that names and moments belong to unless they say otherwise.
    pub fn parse(text: &str, base: &Link) -> Self {
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let as_chip =
            |link: BrokenLink| Some((CowStr::from(format!("{CHIP_SCHEME}{}", link.reference)), CowStr::from("")));
        let text = text.trim_start_matches('\u{FEFF}');
        let events: Vec<Event> = Parser::new_with_broken_link_callback(text, options, Some(as_chip)).collect();
        let mut document = Self::default();
        if nesting(&events) > DEEPEST_NESTING {
            document.problems.push(format!("Lists and quotations may be nested at most {DEEPEST_NESTING} deep."));
            return document;
        }
        for part in split_into_sections(events) {
            let figure = figure_text(&part).map(|text| Figure::parse(&text, base));
            let figure = figure.and_then(|figure| figure.map_err(|problem| document.problems.push(problem)).ok());
            let base = figure.as_ref().map_or(base, |figure| &figure.boards[0].link).clone();
            Reader { events: part.into_iter().peekable(), base, figure, broken: None, document: &mut document }.part();
        }
        document
    }
}

fn nesting(events: &[Event]) -> usize {
    let depths = events.iter().scan(0, |depth: &mut usize, event| {
        *depth = *depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn starts_section(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }))
}

fn split_into_sections(events: Vec<Event>) -> Vec<Vec<Event>> {
    events.chunk_by(|_, next| !starts_section(next)).map(<[Event]>::to_vec).collect()
}

/// A section's figure is read first, because the prose before it speaks of its scene.
fn figure_text(events: &[Event]) -> Option<String> {
    let opening = Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced("figure".into())));
    let opens = |event: &Event| *event == opening;
    Some(text_at(events[events.iter().position(opens)? + 1..].iter().cloned()))
}

/// The text up to and including the next event that is not text.
fn text_at<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    events.map_while(|event| if let Event::Text(text) = event { Some(text.to_string()) } else { None }).collect()
}

struct Reader<'a, 'd> {
    events: Peekable<IntoIter<Event<'a>>>,
    base: Link,
    figure: Option<Figure>,
    /// What could be read of the last address that had a mistake in it.
    broken: Option<Link>,
    document: &'d mut Document,
}

impl Reader<'_, '_> {
    fn part(mut self) {
        if self.events.next_if(starts_section).is_none() {
            self.document.lead = self.passage();
            return;
        }
        let heading = self.inlines_to_end();
        let broken_link = self.broken.as_ref().and_then(|_| self.document.problems.pop());
        // Names under a broken heading still belong to its board, or each would be reported too.
        let place = heading.iter().find_map(Inline::reference).map(|place| place.link.clone());
        if let Some(place) = place.or(self.broken.take()) {
            self.base = place;
        }
        let blocks = self.passage();
        self.document.sections.push(Section { heading, broken_link, blocks });
    }

    fn passage(&mut self) -> Vec<Block> {
        let mut blocks = self.blocks();
        Marker::default().blocks(&mut blocks);
        blocks
    }

    /// Reads to the end of whatever holds them.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks: Vec<Block> = vec![];
        loop {
            // The items of a tight list hold their text with no paragraph around it.
            let loose = self.inlines();
            blocks.extend((!loose.is_empty()).then_some(Block::Paragraph(loose)));
            match self.events.next() {
                Some(Event::Start(tag)) => blocks.extend(self.block(tag)),
                _ => return blocks,
            }
        }
    }

    fn block(&mut self, tag: Tag) -> Option<Block> {
        Some(match tag {
            Tag::MetadataBlock(_) => {
                let text = text_at(&mut self.events);
                let lists = text.lines().filter_map(|line| line.split_once(':'));
                let words = |list: &str| list.split_whitespace().map(String::from).collect();
                self.document.lists = lists.map(|(key, list)| (key.into(), words(list))).collect();
                return None;
            }
            Tag::Heading { level: HeadingLevel::H1, .. } => {
                let title = plain(&self.inlines_to_end());
                if self.document.title.is_empty() {
                    self.document.title = title;
                } else {
                    let problem =
                        format!("“# {title}” is left out: one “#” makes the title, and a step starts with “##”.");
                    self.document.problems.push(problem);
                }
                return None;
            }
            Tag::Heading { .. } => Block::Paragraph(vec![Inline::Strong(self.inlines_to_end())]),
            Tag::List(first) => Block::List { numbered: first.is_some(), items: self.children(Self::blocks) },
            Tag::Table(_) => Block::Table(self.children(|row| row.children(Self::inlines_to_end))),
            Tag::BlockQuote(_) => {
                let mut ask = self.blocks();
                let answer = ask.split_off(ask.len().min(1));
                if answer.is_empty() {
                    self.document.problems.push("A question needs an answer, after a line with only “>” on it.".into());
                }
                Block::Question { ask, answer }
            }
            Tag::CodeBlock(kind) => return self.fenced(kind),
            _ => Block::Paragraph(self.inlines_to_end()),
        })
    }

    fn fenced(&mut self, kind: CodeBlockKind) -> Option<Block> {
        let text = text_at(&mut self.events);
        let CodeBlockKind::Fenced(kind) = kind else { return Some(Block::Code(text)) };
        Some(match &*kind {
            "figure" => Block::Figure(Box::new(self.figure.take()?)),
            "gates" => {
                let gates: Result<Vec<Reference>, String> =
                    text.split_whitespace().map(|name| Reference::chips(name, &self.base)).collect();
                Block::Gates(self.noting(gates)?)
            }
            "goal" => {
                let base = self.base.clone();
                let hint = |text: &str| {
                    let read = Document::parse(text, &base);
                    read.problems.into_iter().next().map_or(Ok(read.lead), Err)
                };
                Block::Goal(Box::new(self.noting(Goal::parse(&text, &base, &hint))?))
            }
            "lessons" => Block::Lessons,
            "editor" => Block::Editor(text),
            _ => Block::Code(text),
        })
    }

    /// Reads each element inside the present one, and then its end.
    fn children<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        std::iter::from_fn(|| matches!(self.events.next()?, Event::Start(_)).then(|| read(self))).collect()
    }

    fn inlines_to_end(&mut self) -> Vec<Inline> {
        let inlines = self.inlines();
        self.events.next();
        inlines
    }

    fn inlines(&mut self) -> Vec<Inline> {
        let is_inline = |event: &Event| match event {
            Event::Start(tag) => matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }),
            event => !matches!(event, Event::End(_)),
        };
        let mut inlines: Vec<Inline> = vec![];
        while let Some(event) = self.events.next_if(is_inline) {
            let inline = match event {
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Inline::Text(text.to_string()),
                Event::Code(name) => self.net(&name),
                Event::Start(Tag::Strong) => Inline::Strong(self.inlines_to_end()),
                Event::Start(Tag::Link { dest_url, title, .. }) => self.link(&dest_url, &title),
                Event::Start(_) => Inline::Emphasis(self.inlines_to_end()),
                _ => Inline::Text(" ".into()),
            };
            // A term may run over a line's end or an apostrophe.
            match (inlines.last_mut(), inline) {
                (Some(Inline::Text(before)), Inline::Text(more)) => *before += &more,
                (_, inline) => inlines.push(inline),
            }
        }
        inlines
    }

    fn net(&mut self, name: &str) -> Inline {
        match self.noting(Reference::nets(name, &self.base)) {
            Some(reference) => Inline::Reference(Box::new(reference), vec![Inline::Text(without_board(name).into())]),
            None => Inline::Code(name.into()),
        }
    }

    fn link(&mut self, destination: &str, facts: &str) -> Inline {
        let mut inside = self.inlines_to_end();
        let found = if let Some(names) = destination.strip_prefix(CHIP_SCHEME) {
            if plain(&inside) == names {
                inside = vec![Inline::Text(without_board(names).into())];
            }
            Reference::chips(names, &self.base)
        } else if let Some(moment) = destination.strip_prefix('@') {
            Reference::moment(moment, facts, &self.base)
        } else if destination.contains("#/") {
            Reference::address(destination, facts).inspect_err(|_| self.broken = Some(Link::parse(destination).0))
        } else if destination.starts_with("https://") || destination.starts_with("http://") {
            return Inline::External(destination.into(), inside);
        } else {
            Err(format!("“{destination}” is neither an address in the explorer nor a web address."))
        };
        match self.noting(found) {
            Some(reference) => Inline::Reference(Box::new(reference), inside),
            None => Inline::Text(plain(&inside)),
        }
    }

    fn noting<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|problem| self.document.problems.push(problem)).ok()
    }
}

fn without_board(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, name)| name)
}
