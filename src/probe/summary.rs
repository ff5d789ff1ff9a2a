//! What happened on a line, in brief.

use std::collections::BTreeMap;

/// Which objects one visible line got.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LineSummary {
    pub line: u32,
    /// Record numbers, first slot first.
    pub slots: Vec<u32>,
    /// Records on this line that came too late for a slot.
    pub dropped: Vec<u32>,
    /// Further figures that only some boards have, such as `mode3_dots`.
    pub figures: BTreeMap<String, u32>,
}

impl LineSummary {
    /// Who got a slot and who did not, as a sentence or two. `nouns` name one record, and several.
    pub fn sentence(&self, nouns: (&str, &str)) -> String {
        let named =
            |numbers: &[u32]| format!("{} {}", if numbers.len() == 1 { nouns.0 } else { nouns.1 }, list(numbers));
        let mut text = match self.slots.len() {
            0 => format!("Nothing is on line {}.", self.line),
            1 => format!("Line {} uses 1 slot, for {}.", self.line, named(&self.slots)),
            count => format!("Line {} uses {count} slots, for {}.", self.line, named(&self.slots)),
        };
        if !self.dropped.is_empty() {
            text += &format!(" Dropped: {}.", named(&self.dropped));
        }
        text + &self.figures.get("mode3_dots").map_or(String::new(), |dots| format!(" Mode 3 lasts {dots} dots."))
    }
}

/// `0–23, 30, 31`.
fn list(numbers: &[u32]) -> String {
    let write = |run: &[u32]| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<String>>().join(", "),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(write).collect::<Vec<String>>().join(", ")
}
