//! Naming a net or a bus, and writing its value.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::circuit::netlist::{Board, ChipId, NetId, Reading};

const WIDEST_BUS: usize = 32;

/// One row of the analyser.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signal {
    /// The form that [`Self::parse`] reads. A net's own name is in the board's spelling, and any other as it was typed.
    pub spelling: String,
    pub name: String,
    /// Least significant first.
    pub nets: Vec<NetId>,
}

impl Signal {
    pub fn net(board: &Board, net: NetId) -> Self {
        let name = &board[net].name;
        Self { spelling: name.clone(), name: name.clone(), nets: vec![net] }
    }

    /// Reads a net (`/MATCH`, `2E.8`), a range (`DF0..7`), a bus's stem (`DF`) or a named bus (`V=V1+V2+V4`).
    pub fn parse(board: &Board, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (name, members) = text.split_once('=').map_or((None, text), |(name, rest)| (Some(name.trim()), rest));
        if let Some(name) = name.filter(|name| !is_plain_name(name)) {
            return Err(format!("“{name}” cannot name a bus; use letters, digits and _, a letter first"));
        }
        // A `+` typed into a link arrives as a space.
        let members = members.split(['+', ' ']).filter(|member| !member.is_empty());
        let runs: Vec<Self> = members.map(|member| run_of(board, member)).collect::<Result<_, _>>()?;
        let nets: Vec<NetId> = runs.iter().flat_map(|run| run.nets.clone()).collect();
        if !(1..=WIDEST_BUS).contains(&nets.len()) {
            return Err(format!("“{text}” has {} nets; a bus has 1 to {WIDEST_BUS}", nets.len()));
        }
        let members = runs.iter().map(|run| run.spelling.as_str()).collect::<Vec<&str>>().join("+");
        Ok(match name {
            Some(name) => Self { spelling: format!("{name}={members}"), name: name.into(), nets },
            None => Self { spelling: members.clone(), name: members, nets },
        })
    }

    /// Reads several, separated by commas. A signal named twice is kept once.
    pub fn parse_list(board: &Board, text: &str) -> Result<Vec<Self>, String> {
        let mut signals: Vec<Self> = vec![];
        for item in text.split(',').filter(|item| !item.trim().is_empty()) {
            let signal = Self::parse(board, item)?;
            if !signals.contains(&signal) {
                signals.push(signal);
            }
        }
        Ok(signals)
    }

    /// The bus that a net is a bit of, if its name has a number and its neighbours exist.
    pub fn bus_around(board: &Board, net: NetId) -> Option<Self> {
        let (stem, number, suffix) = split_number(&board[net].name)?;
        let bit = |number: u32| board.names_read(Reading::TodayOnly).net(&format!("{stem}{number}{suffix}")).ok();
        let first = (0..=number).rev().take_while(|&number| bit(number).is_some()).last()?;
        let nets: Vec<NetId> = (first..).map_while(bit).take(WIDEST_BUS).collect();
        // Two neighbours are usually counter taps such as H1 and H2, or the two buffers' strobes.
        (nets.len() > 2).then(|| Self::run(board, nets))
    }

    /// Nets as rows, with each run of numbered neighbours joined into a bus.
    pub fn gather(board: &Board, nets: &[NetId]) -> Vec<Self> {
        let follows = |a: &NetId, b: &NetId| match (split_number(&board[*a].name), split_number(&board[*b].name)) {
            (Some((stem, number, suffix)), next) => next == Some((stem, number + 1, suffix)),
            _ => false,
        };
        let rows = |run: &[NetId]| match run.len() {
            3..=WIDEST_BUS => vec![Self::run(board, run.to_vec())],
            _ => run.iter().map(|&net| Self::net(board, net)).collect(),
        };
        nets.chunk_by(follows).flat_map(rows).collect()
    }

    /// Everything that a chip is wired to.
    pub fn of_chip(board: &Board, chip: ChipId) -> Vec<Self> {
        let mut seen: HashSet<NetId> = HashSet::new();
        let nets = board.pins_of(chip).filter_map(|pin| board.connection(pin).net());
        Self::gather(board, &nets.filter(|&net| !board[net].unused && seen.insert(net)).collect::<Vec<NetId>>())
    }

    fn run(board: &Board, nets: Vec<NetId>) -> Self {
        let spelling = run_text(board, &nets);
        Self { name: spelling.clone(), spelling, nets }
    }

    pub fn is_bus(&self) -> bool {
        self.nets.len() > 1
    }

    pub fn largest(&self) -> u32 {
        u32::MAX >> (32 - self.nets.len())
    }
}

fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A row keeps the name that it was asked for by, so that a script finds its column.
fn run_of(board: &Board, member: &str) -> Result<Signal, String> {
    let (typed, nets) = board.bus(member).map(|nets| (member.to_string(), nets)).or_else(|error| {
        let bits: Vec<NetId> = (0..WIDEST_BUS).map_while(|bit| board.net(&format!("{member}{bit}"))).collect();
        if bits.len() > 2 { Ok((format!("{member}0..{}", bits.len() - 1), bits)) } else { Err(error) }
    })?;
    let own = run_text(board, &nets);
    let spelling = if own.eq_ignore_ascii_case(&typed) { own } else { typed };
    Ok(Signal { name: spelling.clone(), spelling, nets })
}

/// A name around its last number. One that starts with the number, such as `2H`, is a counter's tap and no bit.
fn split_number(name: &str) -> Option<(&str, u32, &str)> {
    let numbered = name.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let stem = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = numbered[stem.len()..].parse().ok().filter(|_| stem.contains(char::is_alphabetic))?;
    Some((stem, number, &name[numbered.len()..]))
}

/// `DF0` to `DF7` as `DF0..7`.
fn run_text(board: &Board, run: &[NetId]) -> String {
    let (first, last) = (&board[run[0]].name, &board[run[run.len() - 1]].name);
    let shared: usize = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    if run.len() == 1 {
        return first.clone();
    }
    let stem = first[..shared].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let start: String = first[stem.len()..].chars().take_while(char::is_ascii_digit).collect();
    format!("{stem}{start}..{}", &last[stem.len()..])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Radix {
    #[default]
    Hexadecimal,
    Decimal,
    Binary,
}

impl Radix {
    pub const ALL: [Self; 3] = [Self::Hexadecimal, Self::Decimal, Self::Binary];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hexadecimal => "hex",
            Self::Decimal => "decimal",
            Self::Binary => "binary",
        }
    }

    pub fn write(self, value: u32, bits: usize) -> String {
        match self {
            Self::Hexadecimal if bits == 1 => value.to_string(),
            Self::Hexadecimal => format!("${value:0digits$X}", digits = bits.div_ceil(4)),
            Self::Decimal => value.to_string(),
            Self::Binary => format!("{value:0bits$b}"),
        }
    }

    /// A value that `signal` can take, in this radix or, after `$` or `0x`, in hex.
    pub fn read(self, text: &str, signal: &Signal) -> Result<u32, String> {
        let digits = text.trim().to_ascii_lowercase();
        let (digits, base) = match (digits.strip_prefix("0x").or(digits.strip_prefix('$')), self) {
            (Some(hex), _) => (hex, 16),
            (None, Self::Hexadecimal) => (digits.as_str(), 16),
            (None, Self::Decimal) => (digits.as_str(), 10),
            (None, Self::Binary) => (digits.as_str(), 2),
        };
        u32::from_str_radix(digits, base).ok().filter(|&value| value <= signal.largest()).ok_or_else(|| {
            let largest = self.write(signal.largest(), signal.nets.len());
            format!("{} takes a {} value from 0 to {largest}", signal.name, self.name())
        })
    }
}
