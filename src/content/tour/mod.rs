//! A walk through the explorer, a step at a time: a lesson, or the life of one line.

mod place;
mod step;

use super::{Document, library};
use crate::link::{Link, Page};
use crate::package::{self, Package};
use crate::packing;
pub use place::{carried, detour, following, home, is_presenting, is_touring, left, resumed};
pub use step::Step;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// From 0. Links count from 1.
    pub step: usize,
    pub revealed: bool,
    /// What the step waits for does not happen on this line.
    pub otherwise: bool,
}

impl Tour {
    fn new(document: &Document, name: (&'static str, String)) -> Result<Self, String> {
        let mut problems = document.problems.clone();
        let mut steps: Vec<Step> = vec![];
        for section in &document.sections {
            let Some(step) = Step::new(section) else {
                let cause = section.broken_link.as_deref().unwrap_or("Its heading needs a link to a sheet.");
                problems.push(format!("The step “{}” is left out. {cause}", section.title()));
                continue;
            };
            problems.extend(step.mistakes());
            match steps.last_mut().filter(|_| step.place.link.param("otherwise").is_some()) {
                Some(before) => before.otherwise = Some(Box::new(step)),
                None => steps.push(step),
            }
        }
        if document.sections.is_empty() {
            problems.push("A lesson needs at least one step, such as “## [Title](address of a sheet)”.".into());
        }
        if steps.is_empty() {
            return Err(problems.join(" "));
        }
        let title = if document.title.is_empty() { "Lesson" } else { &document.title };
        Ok(Self { title: title.into(), summary: document.summary(), steps, problems, name })
    }

    pub fn lessons(board: &'static Package) -> Vec<Self> {
        library::listed(Some(board), "lessons").iter().filter_map(|name| Self::lesson(board, name).ok()).collect()
    }

    /// What a link's `lesson` holds: the name of a built-in one, or a whole lesson packed.
    pub fn lesson(board: &'static Package, value: &str) -> Result<Self, String> {
        if value.starts_with(PACKED) {
            return Self::written(&Self::text(value)?);
        }
        let document =
            listed_lesson(value, Some(board)).and_then(|(board, path)| library::document(Some(board), &path));
        Self::new(
            document.ok_or_else(|| format!("{} has no lesson “{value}”.", board.title))?,
            ("lesson", value.into()),
        )
    }

    /// The Markdown of what a link's `lesson` holds.
    pub fn text(value: &str) -> Result<String, String> {
        match value.strip_prefix(PACKED) {
            Some(packed) => {
                unpack(packed).ok_or("The lesson in this link is damaged. It may have been cut short.".into())
            }
            None => listed_lesson(value, None)
                .and_then(|(board, path)| library::source(Some(board), &path))
                .ok_or_else(|| format!("There is no lesson “{value}”.")),
        }
    }

    /// A teacher's own lesson.
    pub fn written(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST_LESSON {
            return Err(format!("A lesson may be at most {} KB long.", LONGEST_LESSON / 1024));
        }
        let packed = packing::to_link_text(text.as_bytes());
        let document = Document::parse(text, &Link::default());
        let mut tour = Self::new(&document, ("lesson", format!("{PACKED}{packed}")))?;
        // It has no card to introduce it on, so its introduction opens the first caption.
        tour.steps[0].blocks.splice(..0, document.lead);
        Ok(tour)
    }

    /// The life of one line of the picture. `objects` is a sentence on what the line holds.
    pub fn follow(board: &'static Package, line: &str, objects: &str) -> Result<Self, String> {
        board.need_family().map_err(|halt| format!("{halt}."))?;
        let visible = &board.screen.lines;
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
        let otherwise = link.param("otherwise").is_some() && self.steps[step].otherwise.is_some();
        Some(Position { step, revealed: link.param("reveal") == Some("1"), otherwise })
    }

    pub fn step(&self, position: Position) -> &Step {
        let step = &self.steps[position.step];
        step.otherwise.as_deref().filter(|_| position.otherwise).unwrap_or(step)
    }

    /// Reveals the answer, if one is hidden, and otherwise goes on.
    pub fn next(&self, at: Position) -> Option<Position> {
        if !at.revealed && self.step(at).answer().is_some() {
            return Some(Position { revealed: true, ..at });
        }
        (at.step + 1 < self.steps.len()).then_some(Position { step: at.step + 1, ..Position::default() })
    }

    pub fn previous(&self, at: Position) -> Option<Position> {
        if at.revealed {
            return Some(Position { revealed: false, ..at });
        }
        let step = at.step.checked_sub(1)?;
        Some(Position { step, revealed: self.steps[step].answer().is_some(), otherwise: false })
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(Position::default()), |&position| self.next(position))
    }

    /// The address of a position, for a reader who is now at `here`. A lesson sets its own scene, but a
    /// line is followed in the reader's.
    pub fn link(&self, position: Position, here: &Link) -> Link {
        let mut link = self.step(position).link(position.revealed);
        if self.name.0 == "follow" {
            let (Link { page, selection, line, half, extra, .. }, mut own) = (link, left(home(here)));
            own.extra.extend(extra);
            link = Link { page, selection, line, half, exact: None, ..own };
        }
        let switch = |on: bool| on.then(|| "1".into()).into_iter().collect();
        ["lesson", "follow", "home"].into_iter().for_each(|name| link.set_params(name, vec![]));
        link.set_params(self.name.0, vec![self.name.1.clone()]);
        link.set_params("step", vec![(position.step + 1).to_string()]);
        link.set_params("reveal", switch(position.revealed));
        link.set_params("otherwise", switch(position.otherwise));
        ["present", "resume"].into_iter().for_each(|name| link.set_params(name, here.params(name).to_vec()));
        link
    }

    /// Whether the reader has gone to a sheet, a scene or a line that the caption does not speak of.
    pub fn is_left_by(&self, position: Position, here: &Link) -> bool {
        // A challenge may take the reader to any sheet and moment.
        if let Some(goal) = self.step(position).goal() {
            return goal.start.original_board() != here.original_board();
        }
        let place = |link: &Link| (link.board, link.sheet(), link.scene, link.line);
        place(&self.link(position, here)) != place(here)
    }

    pub fn start(&self) -> Link {
        self.link(Position::default(), &Link::default())
    }

    /// The page on which a lesson can be changed.
    pub fn editor(&self) -> Option<Link> {
        let mut link = Link { page: Page::Story("teach".into()), ..Link::default() };
        link.set_params("lesson", vec![self.name.1.clone()]);
        (self.name.0 == "lesson").then_some(link)
    }
}

/// The board and the file of a lesson. It need not be on the board that is `here`, since the reader may have followed
/// a link.
fn listed_lesson(name: &str, here: Option<&'static Package>) -> Option<(&'static Package, String)> {
    here.into_iter().chain(package::all()).find_map(|board| {
        let listed = library::listed(Some(board), "lessons").iter().find(|listed| listed.eq_ignore_ascii_case(name))?;
        Some((board, format!("lessons/{listed}")))
    })
}

fn unpack(packed: &str) -> Option<String> {
    String::from_utf8(packing::from_link_text(packed, LONGEST_LESSON)?).ok()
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
