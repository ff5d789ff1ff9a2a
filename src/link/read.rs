//! Text as a link. What cannot be found is left out and reported, so that every address opens something.

use super::inputs::{MOST_INPUTS, parse_input};
use super::moment::{LAST_FRAME, dot_text};
use super::parameters::{self, shortened, suggestion};
use super::{Link, Page, Selection, parse_write};
use crate::bench::OVERHANG_DOTS;
use crate::circuit::netlist::{Miss, Reading};
use crate::circuit::parts;
use crate::circuit::sim::{Fault, Time};
use crate::files::import::parse_register;
use crate::package::Package;
use crate::package::{self, in_link};

/// Several times the longest link that the app writes.
pub const LONGEST_LINK: usize = 64 * 1024;

impl Link {
    /// Reads a fragment, or a whole address. The notices say what in it was not understood.
    pub fn parse(text: &str) -> (Self, Vec<String>) {
        let fragment = text.split_once('#').map_or(text, |(_, fragment)| fragment);
        let (path, mut query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let mut reader = Reader::default();
        if fragment.len() > LONGEST_LINK {
            reader.note(format!("This link is over {LONGEST_LINK} characters long, so its parameters were not read."));
            query = "";
        }
        // A link that was copied out of HTML has `&amp;` for each `&`.
        let tidy = |name: &str| name.trim().to_ascii_lowercase().trim_start_matches("amp;").to_string();
        let pairs = form_urlencoded::parse(query.as_bytes()).map(|(name, value)| (tidy(&name), value));
        let (boards, pairs): (Vec<_>, Vec<_>) = pairs.partition(|(name, _)| name == "board");
        if let Some(Err(cause)) = boards.last().map(|(_, packed)| in_link::open(packed.trim()).and_then(check_id)) {
            reader.note(format!("The board in this link cannot be opened: {cause}."));
        }
        reader.path(path);
        // The changes come first, since the other parameters may name what they add.
        let is_change = |(name, _): &(String, _)| name == "change" && reader.link.board.is_some();
        let (changes, pairs): (Vec<_>, Vec<_>) = pairs.into_iter().partition(is_change);
        reader.change(&changes.into_iter().map(|(_, text)| text.into_owned()).collect::<Vec<String>>());
        // A mistyped board is the one mistake, however many parameters it leaves with no meaning.
        let is_lost = reader.link.page == Page::Dashboard && !reader.notices.is_empty();
        for (name, value) in pairs.into_iter().filter(|_| !is_lost) {
            if let Err(notice) = reader.parameter(&name, &value) {
                reader.note(notice);
            }
        }
        reader.finish()
    }
}

/// Refuses a user's board whose id already means something else in a link.
pub fn check_id(board: &'static Package) -> Result<&'static Package, String> {
    let mut taken = package::built_in::IDS.iter().chain(&["story", "glossary", "parts"]);
    match taken.find(|id| id.eq_ignore_ascii_case(&board.id)) {
        Some(id) => Err(format!("the id “{id}” is taken; give the board another \"id\" in board.json")),
        None => Ok(board),
    }
}

#[derive(Default)]
struct Reader {
    link: Link,
    notices: Vec<String>,
    /// The selection came from an old name, so it may be on another sheet than the link says.
    moved: bool,
}

impl Reader {
    fn note(&mut self, notice: String) {
        self.notices.push(shortened(notice));
    }

    fn path(&mut self, path: &str) {
        let segments: Vec<String> = path.split('/').map(|segment| unescape(segment).to_ascii_lowercase()).collect();
        let segments: Vec<&str> =
            segments.iter().map(|segment| segment.trim()).filter(|name| !name.is_empty()).collect();
        let board = segments.first().and_then(|id| package::find(id));
        let board = board.filter(|&board| board.is_built_in() || check_id(board).is_ok());
        self.link.board = board;
        let (page, notice) = match board {
            Some(board) => board_page(board, &segments[1..]),
            None => general_page(&segments),
        };
        self.link.page = page;
        notice.into_iter().for_each(|notice| self.note(notice));
    }

    fn change(&mut self, texts: &[String]) {
        let Some((board, refusals)) = self.link.board.map(|board| board.with_changes(texts)) else { return };
        self.link.board = Some(board);
        refusals.into_iter().for_each(|refusal| self.note(format!("Left out the {refusal}.")));
    }

    fn parameter(&mut self, name: &str, whole_value: &str) -> Result<(), String> {
        let (link, value) = (&mut self.link, whole_value.trim());
        match (name, link.board) {
            ("chip" | "net", Some(board)) => {
                let find = |reading: Reading| match (name, board.names_read(reading)) {
                    ("chip", names) => names.chips(value).map(|chips| Selection { chips, nets: vec![] }),
                    (_, names) => names.bus(value).map(|nets| Selection { chips: vec![], nets }),
                };
                self.moved |= find(Reading::TodayOnly).is_err();
                let found = find(Reading::TodayFirst).map_err(|miss| {
                    self.select_nearest(&miss);
                    miss.sentence(board, name, value)
                })?;
                self.link.selection = self.link.selection.clone().with(&found);
            }
            ("fault", Some(board)) => {
                let faults = Fault::parse(board, value).map_err(|miss| {
                    self.select_nearest(&miss);
                    format!("Left out the {miss}.")
                })?;
                for fault in faults {
                    self.link.faults.extend((!self.link.faults.contains(&fault)).then_some(fault));
                }
            }
            ("scene", Some(board)) => {
                let meant = || suggestion(value, board.scenes().map(|(name, _)| name));
                let missing = || format!("{} has no scene “{value}”.{}", board.title, meant());
                link.scene = Some(board.scene_name(value).ok_or_else(missing)?);
            }
            ("reg", Some(board)) => {
                let left_out = |cause: String| format!("Left out the register “{value}”: {cause}.");
                let (name, number) = parse_register(value).map_err(left_out)?;
                link.registers.insert(board.register(&name, number).map_err(left_out)?.into(), number);
            }
            ("write", Some(board)) => {
                link.writes.extend([parse_write(board, value).map_err(|cause| format!("Left out a write: {cause}."))?]);
            }
            ("input", Some(_)) if link.inputs.len() >= MOST_INPUTS => {
                return Err(format!("A link holds at most {MOST_INPUTS} inputs."));
            }
            ("input", Some(board)) => {
                link.inputs
                    .extend([parse_input(board, value).map_err(|cause| format!("Left out an input: {cause}."))?]);
            }
            ("flip", Some(_)) => link.flip = Some(switch(name, value)?),
            ("cold", Some(_)) => link.cold_start = switch(name, value)?,
            ("frame", Some(_)) => self.link.frame = self.count(name, value, 1, LAST_FRAME)?,
            ("line", Some(board)) => self.link.line = Some(self.count(name, value, 1, board.timing.lines - 1)?),
            ("dot", Some(board)) => {
                self.link.half = Some(self.count(name, value, 2, 2 * (board.timing.dots + OVERHANG_DOTS) - 1)?);
            }
            ("at", Some(board)) => link.exact = Some(exact_time(board, value)?),
            ("", _) if value.is_empty() => {}
            // A mistake here spoils nothing else, so it stays for `drop_mistakes` to report.
            (_, board) => {
                let value = parameters::read(name, whole_value, board).unwrap_or_else(|_| whole_value.into());
                link.extra.entry(name.into()).or_default().push(value);
            }
        }
        Ok(())
    }

    fn select_nearest(&mut self, miss: &Miss) {
        if let Some(place) = miss.nearest {
            self.link.selection = self.link.selection.clone().with(&place.into());
            self.moved = true;
        }
    }

    /// A number of `1 / per_unit`ths. One that is out of range becomes the nearest that is not.
    fn count(&mut self, name: &str, value: &str, per_unit: u32, last: u32) -> Result<u32, String> {
        let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
        let wanted =
            number.ok_or_else(|| format!("The {name} must be a number, not “{value}”."))? * f64::from(per_unit);
        let nearest = (wanted as u32).min(last);
        if f64::from(nearest) != wanted {
            self.note(format!("There is no {name} {value}; this is {name} {}.", dot_text(nearest * (2 / per_unit))));
        }
        Ok(nearest)
    }

    fn finish(self) -> (Link, Vec<String>) {
        let mut link = self.link;
        if let (Some(time), Some(board)) = (link.exact, link.board) {
            link.half = Some(time.edge().saturating_sub(1) / (board.timing.edges_per_dot / 2));
        }
        if (link.page == Page::Board || self.moved && link.sheet().is_some()) && !link.selection.is_empty() {
            let selection = link.selection.clone();
            link = link.showing(selection);
        }
        (link, self.notices)
    }
}

fn unescape(segment: &str) -> String {
    let lone_name = segment.replace('=', "%3D").replace('&', "%26");
    form_urlencoded::parse(lone_name.as_bytes()).map(|(name, _)| name).collect()
}

/// The page, or the nearest one and a notice.
type Found = (Page, Option<String>);

fn general_page(path: &[&str]) -> Found {
    match *path {
        [] => (Page::Dashboard, None),
        ["story", name] => (Page::Story(name.into()), None),
        ["glossary"] => (Page::Glossary, None),
        ["parts"] => (Page::Parts, None),
        ["parts", name] => match parts::find(name) {
            Some(part) => (Page::Part(part.name), None),
            None => (Page::Parts, Some(format!("There is no part “{name}”."))),
        },
        [first, ..] => {
            let meant = suggestion(first, crate::package::built_in::IDS.iter().copied().chain(["glossary", "parts"]));
            let advice = if meant.is_empty() { " If it is your own board, drop its folder here." } else { &meant };
            (Page::Dashboard, Some(format!("There is no board or page “{first}”.{advice}")))
        }
    }
}

fn board_page(board: &Package, path: &[&str]) -> Found {
    let missing = |page: Page| (page, Some(format!("{} has no page “{}”.", board.title, path.join("/"))));
    match (path, path.first().and_then(|name| board.sheet(name))) {
        ([], _) => (Page::Board, None),
        (["chips"], _) => (Page::Chips, None),
        (["story", name], _) => (Page::Story((*name).into()), None),
        ([_], Some(sheet)) => (Page::Sheet(sheet), None),
        ([_, "about"], Some(sheet)) => (Page::About(sheet), None),
        (_, Some(sheet)) => missing(Page::Sheet(sheet)),
        ([name] | [name, "about"], None) => (Page::Board, Some(format!("{} has no sheet “{name}”.", board.title))),
        _ => missing(Page::Board),
    }
}

fn switch(name: &str, value: &str) -> Result<bool, String> {
    match value {
        "0" => Ok(false),
        "1" => Ok(true),
        _ => Err(format!("“{name}” is 0 or 1, not “{value}”.")),
    }
}

/// `EDGE.STEP`: crystal edges into the line, then gate delays.
fn exact_time(board: &Package, text: &str) -> Result<Time, String> {
    let last = (board.timing.dots + OVERHANG_DOTS) * board.timing.edges_per_dot;
    let numbers = text.split_once('.').and_then(|(edge, step)| Some((edge.parse().ok()?, step.parse().ok()?)));
    let (edge, step) =
        numbers.filter(|&(edge, _)| edge <= last).ok_or_else(|| format!("A line has no time “{text}”."))?;
    Ok(Time::new(edge, step))
}
