//! Links from prose into the explorer: chips, nets, moments and whole addresses.

use super::condition::number;
use super::probes::Probe;
use crate::circuit::netlist::NetId;
use crate::link::{Link, Page, Selection, dot_text};
use crate::package::Package;

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub kind: ReferenceKind,
    pub link: Link,
    /// What the prose claims of the moment, such as `/HIT=0 OB2..8=5`. The tests hold it against the simulation.
    pub facts: String,
    /// The last of a run of lines on which the facts hold.
    pub last_line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceKind {
    Chip,
    Net,
    Moment,
    Address,
}

impl Reference {
    fn new(kind: ReferenceKind, link: Link) -> Self {
        Self { kind, link, facts: String::new(), last_line: None }
    }

    /// `7D`, `7D,8D` or `gng:5H`.
    pub(super) fn chips(names: &str, base: &Link) -> Result<Self, String> {
        let (board, base, names) = on_board(names, base)?;
        let find = |name: &str| board.names().chips(name).map_err(|miss| miss.sentence(board, "chip", name));
        let chips = names.split(',').map(find).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(Self::new(ReferenceKind::Chip, base.showing(Selection { chips, nets: vec![] })))
    }

    /// `/MATCH`, `DF0..7` or `dmg:care`.
    pub(super) fn nets(names: &str, base: &Link) -> Result<Self, String> {
        let (board, base, names) = on_board(names, base)?;
        let nets = board.names().bus(names).map_err(|miss| miss.sentence(board, "net", names))?;
        Ok(Self::new(ReferenceKind::Net, at_source(base, Selection { chips: vec![], nets })))
    }

    /// `[scene/]line[..last][:dot][?parameters]`. With no chip or net among the parameters, it selects
    /// the first nets that the facts name.
    pub(super) fn moment(text: &str, facts: &str, base: &Link) -> Result<Self, String> {
        let board = base.board.ok_or_else(|| format!("The moment “{text}” is on no board."))?;
        let (when, parameters) = text.split_once('?').unwrap_or((text, ""));
        let (scene, when) = when.split_once('/').map_or((base.scene, when), |(scene, when)| (Some(scene), when));
        let (lines, dot) = when.split_once(':').map_or((when, None), |(lines, dot)| (lines, Some(dot)));
        let (line, last) = lines.split_once("..").map_or((lines, None), |(first, last)| (first, Some(last)));
        let named = [("scene", scene), ("line", Some(line)), ("dot", dot)];
        let query: String = named.iter().filter_map(|(name, value)| Some(format!("{name}={}&", (*value)?))).collect();
        let changes = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(board.changes.iter().map(|change| ("change", &change.text)))
            .finish();
        let mut link = parse_exactly(&format!("#/{}?{changes}&{query}{parameters}", board.id))?;
        let mut selection = std::mem::take(&mut link.selection);
        if selection.is_empty() {
            let subjects = facts.split_whitespace().filter_map(|fact| Some(fact.rsplit_once('=')?.0));
            let subjects = subjects.map(|it| it.split(['(', ')']).nth(1).unwrap_or(it));
            selection.nets = subjects.into_iter().find_map(|names| board.bus(names).ok()).unwrap_or_default();
        }
        let link = at_source(Link { page: base.page.clone(), ..link }, selection);
        let last_line = last.map(str::parse).transpose().map_err(|_| format!("“{lines}” is not a run of lines."))?;
        Ok(Self { kind: ReferenceKind::Moment, link, facts: facts.into(), last_line })
    }

    /// Each of its facts that gives the value of some nets.
    pub fn claims(&self) -> Vec<(Probe, u32)> {
        let claim = |fact: &str| {
            let (names, value) = fact.rsplit_once('=')?;
            let radix = if value.starts_with("0x") { ":hex" } else { "" };
            Some((Probe::parse(self.link.board?, &format!("{names}{radix}")).ok()?.briefly(), number(value)?))
        };
        self.facts.split_whitespace().filter_map(claim).collect()
    }

    /// A net of the same board, at the same moment.
    pub fn to_net(&self, net: NetId) -> Self {
        Self::new(ReferenceKind::Net, at_source(self.link.clone(), Selection::net(net)))
    }

    /// What it leads to, in a few words.
    pub fn hint(&self) -> Option<String> {
        let (board, link) = (self.link.board?, &self.link);
        match self.kind {
            ReferenceKind::Chip => {
                link.selection.chips.first().map(|&chip| format!("{}: {}", board[chip].part.name, board[chip].role))
            }
            ReferenceKind::Net => {
                Some(board[*link.selection.nets.first()?].about.clone()).filter(|about| !about.is_empty())
            }
            ReferenceKind::Moment => {
                let dot = link.half.map_or(String::new(), |half| format!(", dot {}", dot_text(half)));
                Some(format!("Line {}{dot}", link.line?))
            }
            ReferenceKind::Address => None,
        }
    }

    pub(super) fn address(text: &str, facts: &str) -> Result<Self, String> {
        Ok(Self { facts: facts.into(), ..Self::new(ReferenceKind::Address, parse_exactly(text)?) })
    }
}

/// A link with nothing in it left out.
pub(super) fn parse_exactly(text: &str) -> Result<Link, String> {
    let (link, notices) = Link::parse(text);
    // The explorer goes on to the nearest number, and says "this is". Here nothing goes on.
    if notices.is_empty() { Ok(link) } else { Err(notices.join(" ").replace("; this is ", "; the nearest is ")) }
}

/// Takes any `board:` off a name. The base's scene and moment carry over only on its own board.
fn on_board<'a>(text: &'a str, base: &Link) -> Result<(&'static Package, Link, &'a str), String> {
    let (board, names) =
        text.split_once(':').map_or((base.board, text), |(id, names)| (crate::package::find(id), names));
    let board = board.ok_or_else(|| format!("“{text}” is on no board."))?;
    let base = if base.board == Some(board) { base.clone() } else { Link::to(board, Page::Board) };
    Ok((board, base, names))
}

/// Shows nets on the sheet that drives the first of them.
pub(super) fn at_source(link: Link, selection: Selection) -> Link {
    let source =
        link.board.and_then(|board| Some(board[board[*selection.nets.first()?].drivers.first()?.symbol].sheet));
    Link { page: source.map_or(link.page.clone(), Page::Sheet), ..link }.showing(selection)
}
