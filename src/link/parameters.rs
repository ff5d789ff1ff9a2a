//! Every parameter that a link may have, so that a mistyped name or value is noticed.

use super::{Link, Page};
use crate::bench::Layer;
use crate::circuit::netlist::SheetId;
use crate::circuit::pace::Grade;
use crate::package::Package;
use crate::probe::analyser::Radix;
use crate::probe::repair::Symptom;

const LONGEST_NOTICE: usize = 240;

/// Those that [`Link`] has fields for.
const OF_A_BOARD: [&str; 14] =
    ["chip", "net", "change", "fault", "input", "scene", "line", "dot", "frame", "flip", "cold", "reg", "write", "at"];
/// Those that mean something only on the page that has them.
pub(super) const OF_A_PAGE: [&str; 4] = ["section", "filter", "sort", "high"];
/// What a reader has asked the Why, Analyser and Repair tabs, or been told by them.
const OF_PROBING: [&str; 13] = [
    "reading", "pixel", "object", "watch", "mark", "radix", "zoom", "task", "symptom", "try", "scope", "hint",
    "verdict",
];
const OF_THE_EXPLORER: [&str; 13] = [
    "delays",
    "crystal",
    "keys",
    "cartridge",
    "change-off",
    "dock",
    "live",
    "layer",
    "view",
    "hidden",
    "data",
    "embed",
    "present",
];
const OF_A_TOUR: [&str; 10] =
    ["lesson", "follow", "step", "reveal", "otherwise", "home", "resume", "panels", "picture", "until"];

/// The words that a parameter takes, if it takes only certain words.
fn words(name: &str, board: Option<&'static Package>) -> Option<Vec<&'static str>> {
    Some(match name {
        "dock" => vec!["live", "why", "analyser", "repair", "edit"],
        "live" => board?.live_pages().map(|page| page.id).collect(),
        "layer" => {
            let (screen, all) = (&board?.screen, [Layer::Sprites, Layer::Scroll, Layer::Mixed]);
            all.into_iter().filter(|&layer| screen.layer(layer).is_ok()).map(Layer::name).collect()
        }
        "delays" => Grade::ALL.map(Grade::name).into(),
        "view" => vec!["upright"],
        "radix" => Radix::ALL.map(Radix::name).into(),
        "task" => vec!["break", "rewire", "symptoms", "find", "published"],
        "symptom" => Symptom::all().map(Symptom::id).into(),
        "try" => vec!["dead", "stuck"],
        "scope" => board?.sheets.iter().map(|sheet| sheet.name.as_str()).collect(),
        "verdict" => vec!["right", "given-up"],
        "sort" => vec!["chip", "part", "sheet", "evidence", "-chip", "-part", "-sheet", "-evidence"],
        "present" | "reveal" | "hint" => vec!["0", "1"],
        _ => return None,
    })
}

/// What each number means, if a parameter takes numbers.
fn numbers_wanted(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        "pixel" => &["X", "LINE"],
        "object" => &["SPRITE", "LINE"],
        "mark" => &["FRAME", "LINE", "DOT", "DELAYS"],
        "zoom" => &["DOTS"],
        "step" => &["NUMBER"],
        _ => return None,
    })
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    let number = |part: &str| part.trim().parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    text.split(',').map(number).collect()
}

/// The value to keep for a parameter that [`Link`] has no field for.
pub(super) fn read(name: &str, value: &str, board: Option<&'static Package>) -> Result<String, String> {
    let further = [&OF_A_TOUR[..], &OF_THE_EXPLORER, &OF_PROBING, &OF_A_PAGE].concat();
    if OF_A_BOARD.contains(&name) {
        return Err(format!("“{name}” means nothing in a link that names no board."));
    }
    if !further.contains(&name) {
        let meant = suggestion(name, OF_A_BOARD.into_iter().chain(further));
        return Err(format!("A link has no parameter “{name}”.{meant}"));
    }
    let typed = value.trim();
    if let Some(words) = words(name, board) {
        let found = words.iter().find(|word| word.eq_ignore_ascii_case(typed)).map(|word| word.to_string());
        return found.ok_or_else(|| match suggestion(typed, words.iter().copied()) {
            meant if meant.is_empty() => format!("“{name}” cannot be “{typed}”. It can be: {}.", words.join(", ")),
            meant => format!("“{name}” cannot be “{typed}”.{meant}"),
        });
    }
    if name == "crystal" && super::pace::crystal(typed).is_none() {
        return Err(format!("“crystal” is a whole number of hertz, up to 1000000000, and not “{typed}”."));
    }
    match numbers_wanted(name) {
        Some(wanted) if numbers(typed).is_none_or(|found| found.len() != wanted.len()) => {
            Err(format!("“{name}” is written {name}={}, with numbers, and not “{typed}”.", wanted.join(",")))
        }
        _ => Ok(if name == "section" { typed.to_lowercase() } else { value.into() }),
    }
}

pub(super) fn shortened(mut notice: String) -> String {
    if let Some((end, _)) = notice.char_indices().nth(LONGEST_NOTICE) {
        notice.replace_range(end.., "…");
    }
    notice
}

/// A sentence to add to a complaint, or nothing if no known word is close.
pub(super) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_ascii_lowercase();
    let meant = known.into_iter().find(|word| word.len() > 2 && is_slip(&typed, word));
    meant.map_or(String::new(), |meant| format!(" Did you mean “{meant}”?"))
}

/// Whether one letter added, dropped or changed, or two swapped, makes one word of the other.
fn is_slip(typed: &str, meant: &str) -> bool {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let (typed, meant) = (&typed[same..], &meant[same..]);
    let is_swap = matches!((typed, meant), ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other));
    let same_after =
        |(from_typed, from_meant)| typed.get(from_typed..).is_some_and(|rest| Some(rest) == meant.get(from_meant..));
    is_swap || [(1usize, 0usize), (0, 1), (1, 1)].into_iter().any(same_after)
}

impl Link {
    /// Leaves out each further parameter that means nothing, and says what was wrong with it.
    pub fn drop_mistakes(&mut self) -> Vec<String> {
        let (board, mut mistakes) = (self.board, vec![]);
        self.extra.retain(|name, values| {
            values.retain(|value| read(name, value, board).map_err(|wrong| mistakes.push(shortened(wrong))).is_ok());
            !values.is_empty()
        });
        mistakes
    }

    /// A parameter that is a list of numbers, none of them negative.
    pub fn numbers<const N: usize>(&self, name: &str) -> Option<[f64; N]> {
        numbers(self.param(name)?)?.try_into().ok()
    }

    /// The same board and scene, with nothing left that shows where the reader has been looking.
    pub fn without_clues(&self) -> Self {
        let mut link = Self { page: Page::Sheet(SheetId(0)), ..self.settings() };
        link.extra.retain(|name, _| !OF_PROBING.contains(&name.as_str()));
        link
    }
}
