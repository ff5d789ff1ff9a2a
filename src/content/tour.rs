//! A walk through the explorer, a step at a time: a lesson, or the life of one line.

use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::{Block, Document, Reference, ReferenceKind, Section, library, references_in};
use crate::link::{Link, Page};
use crate::netlist::Board;

/// The most text that a lesson may have, in bytes. Packed, it always fits in a link.
pub const LONGEST_LESSON: usize = 32 * 1024;
/// Starts a lesson that is packed into its link, and gives the version of the packing.
const PACKED: &str = "v1.";
/// Stands in a caption for a sentence on what the followed line holds.
const OBJECTS: &str = "{objects}";

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    pub title: String,
    pub summary: String,
    /// Never empty.
    pub steps: Vec<Step>,
    pub problems: Vec<String>,
    /// The parameter that names the tour in a link, and its value.
    name: (&'static str, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub title: String,
    pub link: Link,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// From 0. Links count from 1.
    pub step: usize,
    pub revealed: bool,
}

impl Tour {
    fn new(document: &Document, name: (&'static str, String)) -> Result<Self, String> {
        let mut problems = document.problems.clone();
        let mut steps: Vec<Step> = vec![];
        for section in &document.sections {
            match Step::new(section) {
                Some(step) => steps.push(step),
                None => {
                    problems.push(format!("The step “{}” is left out: it needs a link to a sheet.", section.title()))
                }
            }
        }
        if steps.is_empty() {
            problems.push("A lesson needs at least one step, such as “## [Title](address of a sheet)”.".into());
            return Err(problems.join(" "));
        }
        let title = if document.title.is_empty() { "Lesson" } else { &document.title };
        Ok(Self { title: title.into(), summary: document.summary(), steps, problems, name })
    }

    pub fn lessons(board: &'static Board) -> Vec<Self> {
        library::listed(Some(board), "lessons").iter().filter_map(|name| Self::lesson(board, name).ok()).collect()
    }

    /// What a link's `lesson` holds: the name of one of the board's, or a whole lesson packed.
    pub fn lesson(board: &'static Board, value: &str) -> Result<Self, String> {
        if let Some(packed) = value.strip_prefix(PACKED) {
            return Self::written(
                &unpack(packed).ok_or("The lesson in this link is damaged. It may have been cut short.")?,
            );
        }
        let name = library::listed(Some(board), "lessons").iter().find(|name| name.eq_ignore_ascii_case(value));
        let document = name.and_then(|name| library::document(Some(board), &format!("lessons/{name}")));
        Self::new(
            document.ok_or_else(|| format!("{} has no lesson “{value}”.", board.title))?,
            ("lesson", value.into()),
        )
    }

    /// A teacher's own lesson.
    pub fn written(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_LESSON {
            return Err(format!("A lesson may be at most {} KB long.", LONGEST_LESSON / 1024));
        }
        let packed = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9));
        Self::new(&Document::parse(text, &Link::default()), ("lesson", format!("{PACKED}{packed}")))
    }

    /// The life of one of the `visible` lines. `objects` is a sentence on what the line holds.
    pub fn follow(board: &'static Board, line: &str, visible: Range<u32>, objects: &str) -> Result<Self, String> {
        let number = line.parse().ok().filter(|line| visible.contains(line)).ok_or_else(|| {
            format!("Line “{line}” cannot be followed: the picture has lines {} to {}.", visible.start, visible.end - 1)
        })?;
        let template = library::source(Some(board), "follow").ok_or("This board has no steps for following a line.")?;
        let text = fill_in(&template.replace(OBJECTS, objects), number);
        let tour = Self::new(&Document::parse(&text, &Link::to(board, Page::Board)), ("follow", line.into()))?;
        Ok(Self { title: format!("Following line {number}"), ..tour })
    }

    /// Where a link stands in the tour, if it says.
    pub fn position(&self, link: &Link) -> Option<Position> {
        let step = link.param("step")?.parse::<usize>().ok()?.clamp(1, self.steps.len()) - 1;
        Some(Position { step, revealed: link.param("reveal") == Some("1") })
    }

    /// Reveals the answer, if one is hidden, and otherwise goes on.
    pub fn next(&self, Position { step, revealed }: Position) -> Option<Position> {
        if !revealed && self.steps[step].answer().is_some() {
            return Some(Position { step, revealed: true });
        }
        (step + 1 < self.steps.len()).then_some(Position { step: step + 1, revealed: false })
    }

    pub fn previous(&self, Position { step, revealed }: Position) -> Option<Position> {
        if revealed {
            return Some(Position { step, revealed: false });
        }
        step.checked_sub(1).map(|step| Position { step, revealed: self.steps[step].answer().is_some() })
    }

    /// The address of a position, for a reader who is now at `here`. A lesson sets its own scene, but a
    /// line is followed in the reader's.
    pub fn link(&self, position: Position, here: &Link) -> Link {
        let step = &self.steps[position.step];
        let mut link = step.shown_by_answer().filter(|_| position.revealed).unwrap_or(&step.link).clone();
        if self.name.0 == "follow" {
            let Link { page, selection, line, half, extra, .. } = link;
            link = Link { page, selection, line, half, extra, exact: None, ..here.clone() };
        }
        ["lesson", "follow"].into_iter().for_each(|name| link.set_params(name, vec![]));
        link.set_params(self.name.0, vec![self.name.1.clone()]);
        link.set_params("step", vec![(position.step + 1).to_string()]);
        link.set_params("reveal", position.revealed.then(|| "1".into()).into_iter().collect());
        link.set_params("present", here.params("present").to_vec());
        link
    }

    pub fn start(&self) -> Link {
        self.link(Position::default(), &Link::default())
    }
}

impl Step {
    fn new(section: &Section) -> Option<Self> {
        let link = section.place().map(|place| place.link.clone()).filter(|link| link.sheet().is_some())?;
        Some(Self { title: section.title(), link, blocks: section.blocks.clone() })
    }

    pub fn answer(&self) -> Option<&[Block]> {
        self.blocks.iter().find_map(|block| match block {
            Block::Question { answer, .. } => Some(answer.as_slice()),
            _ => None,
        })
    }

    /// The first place in the explorer that the answer links to.
    fn shown_by_answer(&self) -> Option<&Link> {
        let references = references_in(self.answer()?).into_iter();
        let mut places =
            references.filter(|found| matches!(found.kind, ReferenceKind::Moment | ReferenceKind::Address));
        places.find(|place| place.link.sheet().is_some()).map(|place| &place.link)
    }
}

/// Where a link in a caption leads a reader who is at `here`, without ending the tour.
pub fn detour(reference: &Reference, here: Link) -> Link {
    let mut link = reference.link.clone();
    if link.board != here.board || link.sheet().is_none() {
        return link;
    }
    if matches!(reference.kind, ReferenceKind::Chip | ReferenceKind::Net) {
        return here.showing(link.selection);
    }
    link.extra = here.extra.into_iter().chain(link.extra).collect();
    link
}

/// The same place in the explorer, out of any tour.
pub fn left(mut link: Link) -> Link {
    for name in ["lesson", "follow", "step", "reveal", "panels", "until"] {
        link.set_params(name, vec![]);
    }
    link
}

fn unpack(packed: &str) -> Option<String> {
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?;
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&deflated, LONGEST_LESSON).ok()?).ok()
}

/// Fills in `{line}`, `{line-2}` and `{if the line is even|if it is odd}`.
fn fill_in(template: &str, line: u32) -> String {
    let value = |field: &str| match field.split_once('|') {
        Some((even, odd)) => (if line.is_multiple_of(2) { even } else { odd }).to_string(),
        None => line.saturating_sub(field.trim_start_matches("line-").parse().unwrap_or(0)).to_string(),
    };
    let pieces = template
        .split('{')
        .map(|piece| piece.split_once('}').map_or(piece.into(), |(field, rest)| value(field) + rest));
    pieces.collect()
}
