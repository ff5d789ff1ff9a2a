//! A link as text.

use std::fmt;

use super::inputs::input_text;
use super::moment::dot_text;
use super::writes::write_text;
use super::{Link, Page};
use crate::circuit::netlist::SheetId;
use crate::package::in_link;

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#/{}", self.path().join("/"))?;
        for (index, (name, value)) in self.query().iter().enumerate() {
            // These five are legal in a fragment, and `net=/MATCH` is easier to read than its escape.
            let plain = [("%2F", "/"), ("%3D", "="), ("%3A", ":"), ("%2C", ","), ("%40", "@")];
            let value = plain.iter().fold(escape(value), |value, (escaped, sign)| value.replace(escaped, sign));
            write!(f, "{}{}={value}", if index == 0 { '?' } else { '&' }, escape(name))?;
        }
        Ok(())
    }
}

fn escape(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

impl Link {
    fn path(&self) -> Vec<String> {
        let sheet_name = |sheet: &SheetId| Some(self.board?.sheets.get(sheet.index())?.name.as_str());
        let rest: Vec<&str> = match &self.page {
            Page::Dashboard | Page::Board => vec![],
            Page::Sheet(sheet) => sheet_name(sheet).into_iter().collect(),
            Page::About(sheet) => sheet_name(sheet).map_or(vec![], |name| vec![name, "about"]),
            Page::Story(name) => vec!["story", name],
            Page::Chips => vec!["chips"],
            Page::Glossary => vec!["glossary"],
            Page::Parts => vec!["parts"],
            Page::Part(name) => vec!["parts", name],
        };
        self.board.map(|board| board.id.as_str()).into_iter().chain(rest).map(escape).collect()
    }

    fn query(&self) -> Vec<(&str, String)> {
        let mut pairs: Vec<(&str, String)> = vec![];
        if let Some(board) = self.board {
            pairs.extend(self.selection.chips.iter().map(|&chip| ("chip", board[chip].name.clone())));
            pairs.extend(self.selection.nets.iter().map(|&net| ("net", board[net].name.clone())));
            pairs.extend(board.change_texts().into_iter().map(|text| ("change", text)));
            pairs.extend(self.faults.iter().map(|fault| ("fault", fault.text(board))));
            pairs.extend(self.inputs.iter().map(|(&at, &level)| ("input", input_text(board, at, level))));
        }
        pairs.extend(self.scene.map(|name| ("scene", name.into())));
        pairs.extend(self.flip.map(|flip| ("flip", u8::from(flip).to_string())));
        pairs.extend(self.cold_start.then(|| ("cold", "1".into())));
        pairs.extend(self.registers.iter().map(|(name, value)| ("reg", format!("{name}={value}"))));
        pairs.extend(self.writes.iter().map(|(&time, setting)| ("write", write_text(time, setting))));
        pairs.extend((self.frame > 0).then(|| ("frame", self.frame.to_string())));
        pairs.extend(self.line.map(|line| ("line", line.to_string())));
        pairs.extend(self.half.map(|half| ("dot", dot_text(half))));
        pairs.extend(self.exact.map(|time| ("at", format!("{}.{}", time.edge(), time.step()))));
        for (name, values) in &self.extra {
            pairs.extend(values.iter().map(|value| (name.as_str(), value.clone())));
        }
        pairs.extend(self.board.and_then(in_link::packed).map(|packed| ("board", packed.into())));
        pairs
    }
}
