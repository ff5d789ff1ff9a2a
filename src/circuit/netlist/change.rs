//! A change to a finished board, as links and the command line write it: `CHIP.PIN=0|1|open|NET` or `CHIP=PART`.

use super::{Board, ChipId, Connection, NetId, PinRef};
use crate::circuit::parts::{self, Part, Pin, Port, PortRole};

pub const MOST_CHANGES: usize = 64;
const FORMS: &str = "write CHIP.PIN=0, CHIP.PIN=1, CHIP.PIN=open, CHIP.PIN=NET or CHIP=PART";
const OPEN: &str = "open";

#[derive(Clone, Debug)]
pub struct Change {
    /// The one way in which it is written, whichever way it was typed.
    pub text: String,
    pub alteration: Alteration,
}

#[derive(Clone, Copy, Debug)]
pub enum Alteration {
    Pin(ChipPin, Wiring),
    Part(ChipId, &'static Part),
}

/// A signal pin of a chip, whether or not its section is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChipPin {
    pub chip: ChipId,
    pub section: usize,
    /// The index among the section's pins.
    pub pin: usize,
}

/// What a pin is joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    Tied(bool),
    Open,
    Net(NetId),
    /// An output itself, wherever other changes have put it.
    Output(ChipPin),
}

impl ChipPin {
    pub fn of(board: &Board, at: PinRef) -> Self {
        Self { chip: board[at.symbol].chip, section: board[at.symbol].section, pin: at.pin }
    }

    /// Every signal pin of a chip, spare sections included.
    pub fn all(board: &Board, chip: ChipId) -> impl Iterator<Item = Self> + use<> {
        let sections = board[chip].part.units.iter().enumerate();
        sections.flat_map(move |(section, unit)| (0..unit.pins().count()).map(move |pin| Self { chip, section, pin }))
    }

    /// `None` while its section is spare.
    pub fn in_use(self, board: &Board) -> Option<PinRef> {
        Some(PinRef { symbol: board.symbol_of(self.chip, self.section)?, pin: self.pin })
    }

    pub fn port_and_pin(self, board: &Board) -> (&'static Port, &'static Pin) {
        board[self.chip].part.units[self.section].pin(self.pin)
    }

    /// `CHIP.PIN`, by the name that the pin has on the board as built.
    pub fn text(self, board: &Board) -> String {
        format!("{}.{}", board[self.chip].name, self.port_and_pin(board.as_built()).1.name)
    }

    pub fn describe(self, board: &Board) -> String {
        let (chip, Pin { name, number, .. }) = (&board[self.chip].name, self.port_and_pin(board).1);
        number.map_or_else(|| format!("{chip} pin {name}"), |number| format!("{chip} pin {number} ({name})"))
    }

    fn find(board: &Board, text: &str) -> Result<Self, String> {
        let miss = match board.names().pin(text) {
            Ok(at) => return Ok(Self::of(board, at)),
            Err(miss) => miss.message,
        };
        let (chip, name) = text.split_once('.').ok_or(FORMS)?;
        let (Some(chip), name) = (board.chip(chip.trim()), name.trim()) else { return Err(miss) };
        let part = board[chip].part;
        let is_named =
            |pin: &&Pin| pin.name.eq_ignore_ascii_case(name) || pin.number == Some(name.parse().unwrap_or(0));
        if let Some(supply) = part.supply.iter().find(is_named) {
            return Err(format!("{} is a supply pin, and the simulation has no supplies to change", supply.name));
        }
        let (section, pin) = part.find_pin(0..part.units.len(), name).ok_or_else(|| {
            let pins: Vec<&str> = Self::all(board, chip).map(|pin| pin.port_and_pin(board).1.name.as_str()).collect();
            format!("{} has no pin {name}; it has {}", board[chip].name, pins.join(", "))
        })?;
        Ok(Self { chip, section, pin })
    }

    /// How the board as built has it. A spare section's pins are all open.
    pub fn as_built(self, board: &Board) -> Wiring {
        let board = board.as_built();
        match self.in_use(board).map(|at| board.connection(at)) {
            Some(Connection::Tied(high)) => Wiring::Tied(high),
            Some(Connection::Net(net)) if !board[net].unused => Wiring::Net(net),
            _ => Wiring::Open,
        }
    }
}

impl Change {
    /// Reads a change to the board as built.
    pub fn parse(board: &Board, text: &str) -> Result<Self, String> {
        let board = board.as_built();
        let read = || {
            let (target, value) = text.split_once('=').ok_or(FORMS)?;
            let (target, value) = (target.trim(), value.trim());
            if target.is_empty() || value.is_empty() {
                return Err(FORMS.into());
            }
            if target.contains('.') { rewiring(board, target, value) } else { swap(board, target, value) }
        };
        read().map(|alteration| Self::new(board, alteration)).map_err(|cause| format!("change “{text}”: {cause}"))
    }

    /// The changes that hold once all these have been made, and why the others cannot be.
    /// A later change to a pin or a chip takes the place of an earlier one.
    pub fn parse_all(board: &Board, texts: &[String]) -> (Vec<Self>, Vec<String>) {
        let (mut changes, mut refusals): (Vec<Self>, Vec<String>) = (vec![], vec![]);
        for text in texts {
            match Self::parse(board, text) {
                Ok(change) => {
                    changes.retain(|earlier| earlier.target() != change.target());
                    if changes.len() == MOST_CHANGES {
                        refusals.push(format!("change “{text}”: a board takes at most {MOST_CHANGES} changes"));
                        break;
                    }
                    changes.extend(Some(change).filter(|change| !change.is_as_built(board)));
                }
                Err(refusal) => refusals.push(refusal),
            }
        }
        (changes, refusals)
    }

    pub fn new(board: &Board, alteration: Alteration) -> Self {
        let value = |wiring: Wiring| match wiring {
            Wiring::Tied(high) => u8::from(high).to_string(),
            Wiring::Open => OPEN.into(),
            Wiring::Net(net) if board[net].name.eq_ignore_ascii_case(OPEN) => board.pin_text(board.driver(net)),
            Wiring::Net(net) => board[net].name.clone(),
            Wiring::Output(output) => output.text(board),
        };
        let text = match alteration {
            Alteration::Pin(pin, wiring) => format!("{}={}", pin.text(board), value(wiring)),
            Alteration::Part(chip, part) => format!("{}={}", board[chip].name, part.name),
        };
        Self { text, alteration }
    }

    /// The pin or the chip, as the text names it.
    pub fn target(&self) -> &str {
        self.text.split('=').next().unwrap_or_default()
    }

    fn value(&self) -> &str {
        &self.text[self.target().len() + 1..]
    }

    pub fn chip(&self) -> ChipId {
        match self.alteration {
            Alteration::Pin(ChipPin { chip, .. }, _) | Alteration::Part(chip, _) => chip,
        }
    }

    fn is_as_built(&self, board: &Board) -> bool {
        match self.alteration {
            Alteration::Pin(pin, wiring) => pin.as_built(board) == wiring,
            Alteration::Part(chip, part) => std::ptr::eq(board.as_built()[chip].part, part),
        }
    }

    /// In words, such as "7D pin 6 (D) is tied low".
    pub fn describe(&self, board: &Board) -> String {
        match self.alteration {
            Alteration::Pin(pin, wiring) => format!("{} is {}", pin.describe(board), wiring.describe(board)),
            Alteration::Part(chip, part) => {
                format!("{} is a {}, not a {}", board[chip].name, part.name, board.as_built()[chip].part.name)
            }
        }
    }
}

impl Wiring {
    pub fn describe(self, board: &Board) -> String {
        match self {
            Self::Tied(high) => format!("tied {}", if high { "high" } else { "low" }),
            Self::Open => "not connected".into(),
            Self::Net(net) => format!("on {}", board[net].name),
            Self::Output(output) => format!("joined to {}", output.describe(board)),
        }
    }
}

fn rewiring(board: &Board, target: &str, value: &str) -> Result<Alteration, String> {
    let pin = ChipPin::find(board, target)?;
    let names_a_pin = value.split_once('.').is_some_and(|(chip, _)| board.chip(chip.trim()).is_some());
    let wiring = match value {
        "0" | "1" if pin.port_and_pin(board).0.role == PortRole::Output => {
            let pin = pin.describe(board);
            return Err(format!("{pin} is an output, and tying it would short it. Tie the inputs that it feeds"));
        }
        "0" | "1" => Wiring::Tied(value == "1"),
        _ if value.eq_ignore_ascii_case(OPEN) => Wiring::Open,
        _ if names_a_pin => match ChipPin::find(board, value)? {
            other if other == pin => return Err("a pin cannot be joined to itself".into()),
            other if other.port_and_pin(board).0.role.drives() => Wiring::Output(other),
            other => match other.as_built(board) {
                Wiring::Open => {
                    return Err(format!(
                        "{} is an input on no net; join it to this pin instead",
                        other.describe(board)
                    ));
                }
                shared => return rewiring(board, target, Change::new(board, Alteration::Pin(pin, shared)).value()),
            },
        },
        _ => match board.names().net(value)? {
            net if board[net].unused => Wiring::Output(ChipPin::of(board, board.driver(net))),
            net => Wiring::Net(net),
        },
    };
    Ok(Alteration::Pin(pin, wiring))
}

fn swap(board: &Board, target: &str, value: &str) -> Result<Alteration, String> {
    let chip = board.names().chips(target)?[0];
    // A draughtsman writes '163, and people leave the mark off.
    let number = value.trim_start_matches(['\'', '’']);
    let part = parts::find(&value.to_ascii_uppercase()).or_else(|| parts::find(&format!("74LS{number}")));
    let fitted = board[chip].part;
    let others: Vec<&str> = fitted.substitutes().map(|part| part.name).collect();
    let advice = match others.is_empty() {
        true => format!("no other part fits the socket of a {}", fitted.name),
        false => format!("the parts that fit are {}", others.join(", ")),
    };
    match part {
        Some(part) if std::ptr::eq(part, fitted) || others.contains(&part.name) => Ok(Alteration::Part(chip, part)),
        Some(part) => Err(format!("a {} does not have the pins of a {}; {advice}", part.name, fitted.name)),
        None if ["0", "1", OPEN].contains(&value) => Err(format!("name a pin of {target}, as in {target}.PIN={value}")),
        None => Err(format!("there is no part type {value}; {advice}")),
    }
}
