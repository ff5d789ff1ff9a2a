//! Part types: datasheet pinout, symbol, behaviour and function table side by side, a family a file.

mod adders;
mod builder;
mod controls;
mod counters;
mod die;
mod drivers;
mod expr;
mod gates;
mod memories;
mod notation;
mod passives;
mod registers;
mod selectors;
mod sm83;
mod stand_ins;
mod substitutes;
mod table_rows;

use std::sync::LazyLock;

pub use builder::UnitBuilder;
pub use expr::{Expr, Op, mask};
pub use table_rows::Fit;

/// A type of chip, such as the 74LS161.
#[derive(Debug)]
pub struct Part {
    /// The type number, as board files spell it.
    pub name: &'static str,
    pub title: &'static str,
    /// What the part does, for someone who has not met it, and where the model departs from it.
    pub about: &'static str,
    pub kind: PartKind,
    /// The pin count of the dual in-line package, if there is one.
    pub package_pins: Option<u8>,
    /// Package pins that carry no signal: supply, ground and programming.
    pub supply: Vec<Pin>,
    /// The independent sections: four for a quad gate, one for most parts.
    pub units: Vec<Unit>,
    pub table: FunctionTable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Package,
    /// A standard cell on a die.
    Cell,
    /// A jumper counts as one.
    Resistor,
    /// A switch, a button or a lamp.
    Control,
    /// Our substitute for something around the board, such as its CPU or monitor.
    StandIn,
}

/// One section of a part: what is drawn as one symbol and simulated as one cell.
#[derive(Clone, Debug)]
pub struct Unit {
    pub shape: Shape,
    /// In drawing order. Their pins, in the same order, are the bits of [`Op::Pins`].
    pub ports: Vec<Port>,
    pub registers: Vec<Register>,
    pub memories: Vec<Memory>,
    pub drives: Vec<Drive>,
    /// A state of its registers that holds nearly all the time, for which the fast engine makes shorter code.
    pub idle: Option<Expr>,
    /// It has so much logic behind one clock that the fast engine keeps it out of its paths.
    pub is_bulky: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    And,
    Or,
    Xor,
    /// A triangle. A control port, if it has one, enters at the side.
    Buffer,
    Box,
    PullUp,
    /// Resistors that meet in a video output, with their values in ohms.
    Ladder(&'static [&'static str]),
    Jumper,
    Switch,
    Button,
    Lamp,
}

/// Pins that belong together, least significant first. Board files wire a unit port by port.
#[derive(Clone, Debug)]
pub struct Port {
    pub name: &'static str,
    pub role: PortRole,
    /// The index of its first pin among the unit's pins.
    pub first: u8,
    pub pins: Vec<Pin>,
    /// A board file may leave it out, which ties it high.
    pub optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortRole {
    Data,
    Control,
    Clock,
    Output,
    Bidirectional,
}

#[derive(Clone, Debug)]
pub struct Pin {
    /// The datasheet's name, with a leading `/` if active low.
    pub name: String,
    pub number: Option<u8>,
    /// Drawn with a bubble.
    pub inverted: bool,
}

#[derive(Clone, Debug)]
pub struct Register {
    pub name: &'static str,
    pub width: u8,
    pub update: Update,
    /// Forces all zeros at once. Wins over `set`.
    pub clear: Option<Expr>,
    /// Forces all ones at once.
    pub set: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Update {
    /// Takes `next`, as it was before the step in which `clock` rose. `clock` reads pins only.
    Edge { clock: Expr, next: Expr },
    /// Follows `data` while `enable` is 1.
    Level { enable: Expr, data: Expr },
    /// Changed only by `set`, `clear` or the bench.
    Held,
    /// Inverts on every edge of simulated time: the board's crystal.
    Oscillator,
}

/// Words of up to eight bits.
#[derive(Clone, Debug)]
pub struct Memory {
    pub name: &'static str,
    pub address_bits: u8,
    pub width: u8,
    /// Empty for a ROM.
    pub writes: Vec<Write>,
    /// A ROM that is only as long as what is put in it. Past its end it reads 0.
    pub is_socket: bool,
}

#[derive(Clone, Debug)]
pub struct Write {
    /// With a clock, the write happens as it rises, with the values from before that step.
    /// Without one it goes on for as long as `enable` is 1.
    pub clock: Option<Expr>,
    pub enable: Expr,
    pub address: Expr,
    pub data: Expr,
}

/// What a unit puts on a run of its pins.
#[derive(Clone, Debug)]
pub struct Drive {
    pub first: u8,
    pub value: Expr,
    pub strength: Strength,
}

#[derive(Clone, Debug)]
pub enum Strength {
    Always,
    /// Three-state: driven only while the expression is 1.
    When(Expr),
    /// A resistor, which any other driver overrides.
    Weak,
}

/// The datasheet's function table, as shown to readers and as run by the tests.
///
/// The heading names ports, inputs then outputs, and each row ends in a phrase: `A B | Y | meaning`.
/// Cells are `L`, `H`, `X` (any), `Z` (off), `↑`, `↓`, a bit pattern (most significant first) or
/// arithmetic on lower-case variables. An input column binds a variable, to the whole cell or to one bit of a
/// pattern. `q` is the first register before the row and `m` the addressed word. As an input's heading `q` presets
/// that register, and as outputs' headings both give the value afterwards.
#[derive(Debug, Default)]
pub struct FunctionTable {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub rows: Vec<TableRow>,
}

#[derive(Debug)]
pub struct TableRow {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub meaning: String,
}

impl FunctionTable {
    pub fn parse(text: &str) -> Self {
        let mut rows = text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let mut fields = line.split('|');
            let mut cells = || fields.next().unwrap_or("").split_whitespace().map(String::from).collect();
            TableRow { inputs: cells(), outputs: cells(), meaning: fields.next().unwrap_or("").trim().into() }
        });
        match rows.next() {
            Some(heading) => Self { inputs: heading.inputs, outputs: heading.outputs, rows: rows.collect() },
            None => Self::default(),
        }
    }
}

impl Part {
    /// A dual in-line package with the supply on its corners.
    fn package(name: &'static str, title: &'static str, pins: u8, units: Vec<Unit>) -> Self {
        let supply = vec![Pin::new("GND", Some(pins / 2)), Pin::new("VCC", Some(pins))];
        Self { package_pins: Some(pins), supply, ..Self::bare(name, title, PartKind::Package, units) }
    }

    fn bare(name: &'static str, title: &'static str, kind: PartKind, units: Vec<Unit>) -> Self {
        Self {
            name,
            title,
            about: "",
            kind,
            package_pins: None,
            supply: vec![],
            units,
            table: FunctionTable::default(),
        }
    }

    fn described(self, about: &'static str, table: &str) -> Self {
        Self { about, table: FunctionTable::parse(table), ..self }
    }

    /// The index of section `A`, `B` and so on.
    pub fn section(&self, letter: &str) -> Result<usize, String> {
        (0..self.units.len())
            .find(|&index| letter.as_bytes().eq_ignore_ascii_case(&[b'A' + index as u8]))
            .ok_or_else(|| format!("a {} has no unit {letter}", self.name))
    }

    /// The section and index of a pin of these sections, by package number or datasheet name. Failing that, by name
    /// without the `/`, or as the board files count it (`CI`, `Q4`), where that can mean only one pin.
    pub fn find_pin(&self, sections: impl Iterator<Item = usize>, name: &str) -> Option<(usize, usize)> {
        let pins_of = |section: usize| self.units[section].pins().enumerate().map(move |(i, pin)| ((section, i), pin));
        let pins: Vec<(_, (&Port, &Pin))> = sections.flat_map(pins_of).collect();
        let only = |test: &dyn Fn(usize, &Port, &Pin) -> bool| {
            let mut found = pins.iter().filter(|((_, index), (port, pin))| test(*index, port, pin));
            found.next().filter(|_| found.next().is_none()).map(|&(place, _)| place)
        };
        let same = |a: &str| a.trim_start_matches('/').eq_ignore_ascii_case(name.trim_start_matches('/'));
        let by_port = |index: usize, port: &Port, pin: &Pin| match port.pins.len() {
            1 => same(port.name),
            // `IO1` on a RAM whose datasheet counts from 1 must never mean a second pin.
            _ => {
                pin.name.strip_prefix(port.name).is_none_or(|rest| rest.parse::<u8>().is_err())
                    && name.eq_ignore_ascii_case(&format!("{}{}", port.name, index - usize::from(port.first)))
            }
        };
        only(&|_, _, pin| pin.number.is_some_and(|number| name.parse() == Ok(number)))
            .or_else(|| only(&|_, _, pin| pin.name.eq_ignore_ascii_case(name)))
            .or_else(|| only(&|_, _, pin| same(&pin.name)))
            .or_else(|| only(&by_port))
    }

    /// The name as a draughtsman shortens it: `'161` for a 74LS161.
    pub fn short_name(&self) -> String {
        self.name.strip_prefix("74LS").map_or_else(|| self.name.into(), |number| format!("'{number}"))
    }
}

impl Pin {
    fn new(name: &str, number: Option<u8>) -> Self {
        Self { name: name.into(), number, inverted: name.starts_with('/') }
    }
}

impl PortRole {
    pub fn reads(self) -> bool {
        self != Self::Output
    }

    pub fn drives(self) -> bool {
        matches!(self, Self::Output | Self::Bidirectional)
    }
}

impl Unit {
    /// Every pin with its port, in the order of [`Op::Pins`].
    pub fn pins(&self) -> impl Iterator<Item = (&Port, &Pin)> {
        self.ports.iter().flat_map(|port| port.pins.iter().map(move |pin| (port, pin)))
    }

    pub fn pin(&self, index: usize) -> (&Port, &Pin) {
        self.pins().nth(index).expect("a pin of this unit")
    }

    pub fn port(&self, name: &str) -> Option<&Port> {
        self.ports.iter().find(|port| port.name.eq_ignore_ascii_case(name))
    }

    /// The drive that covers a pin, if the pin is an output.
    pub fn drive_of(&self, pin: usize) -> Option<&Drive> {
        self.drives
            .iter()
            .find(|drive| (drive.first as usize..(drive.first + drive.value.width) as usize).contains(&pin))
    }
}

static LIBRARY: LazyLock<Vec<Part>> = LazyLock::new(|| {
    let families: [fn() -> Vec<Part>; 12] = [
        gates::parts,
        registers::parts,
        counters::parts,
        selectors::parts,
        adders::parts,
        drivers::parts,
        memories::parts,
        passives::parts,
        controls::parts,
        stand_ins::parts,
        die::parts,
        sm83::parts,
    ];
    families.iter().flat_map(|family| family()).collect()
});

pub fn all() -> &'static [Part] {
    &LIBRARY
}

/// Every series of one 74 number has the same logic, so `74HC590` finds the 74LS590.
pub fn find(name: &str) -> Option<&'static Part> {
    let exactly = |name: &str| all().iter().find(|part| part.name.eq_ignore_ascii_case(name));
    let number = |name: &str| Some(name.strip_prefix("74")?.trim_start_matches(char::is_alphabetic).to_string());
    exactly(name).or_else(|| exactly(&format!("74LS{}", number(name)?)))
}
