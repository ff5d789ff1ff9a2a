//! The router's result, and `<sheet>.wires.json`, in which it is kept.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::geometry::{Point, Side, in_range, unit_steps};
use super::placement::Placement;
use crate::packing::CRC32;

const VERSION: u32 = 1;
/// Steps of wire on one sheet.
const LONGEST: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wiring {
    version: u32,
    /// A checksum of the pins and hints that were routed.
    placement: String,
    pub buses: BTreeMap<String, Run>,
    pub nets: BTreeMap<String, Run>,
}

/// All that is drawn for one net or bus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// The nets of a bus, least significant first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nets: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wires: Vec<Wire>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

/// Ends and corners, written `10,4 14,4 14,9`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Wire(pub Vec<Point>);

/// Something that names a wire, written `flag 10,4 left`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Mark {
    pub kind: MarkKind,
    /// A point of the wire. For a tap, the point of the bus that is level with the wire.
    pub at: Point,
    /// The way it extends from there.
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// A name in line with a wire's end.
    End,
    /// A name above a wire.
    Over,
    Flag,
    TapUp,
    TapDown,
}

const KINDS: [(MarkKind, &str); 5] = [
    (MarkKind::End, "end"),
    (MarkKind::Over, "over"),
    (MarkKind::Flag, "flag"),
    (MarkKind::TapUp, "tap-up"),
    (MarkKind::TapDown, "tap-down"),
];
const SIDES: [(Side, &str); 2] = [(Side::Left, "left"), (Side::Right, "right")];

impl Wiring {
    pub fn new(placement: &Placement) -> Self {
        Self { version: VERSION, placement: checksum(placement), ..Self::default() }
    }

    /// The wires kept beside a sheet, or why they cannot be used.
    pub fn stored(placement: &Placement) -> Result<Self, String> {
        let (board, sheet) = (placement.board, &placement.board[placement.sheet]);
        let late = || board.late_files?(&board.id, &format!("{}.wires.json", sheet.name));
        Self::parse(placement, &sheet.wires.clone().or_else(late).ok_or("is missing")?)
    }

    pub fn parse(placement: &Placement, text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let version = serde_json::from_str::<Versioned>(text).map_err(|error| error.to_string())?.version;
        if version != VERSION {
            return Err(format!("is in format version {version}; this release reads version {VERSION}"));
        }
        let wiring: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if wiring.placement != checksum(placement) {
            return Err("is stale: pins or hints have changed since it was routed".into());
        }
        if wiring.nets.values().chain(wiring.buses.values()).flat_map(Run::steps).nth(LONGEST).is_some() {
            return Err(format!("holds more than {LONGEST} steps of wire"));
        }
        let mut names = wiring.nets.keys().chain(wiring.buses.values().flat_map(|bus| &bus.nets));
        let board = placement.board;
        let here = |name: &String| {
            board.net(name).is_some_and(|net| board[net].name == *name && placement.nets.contains_key(&net))
        };
        match names.find(|name| !here(name)) {
            Some(name) => Err(format!("names {name}, which is no net of this sheet")),
            None => Ok(wiring),
        }
    }

    /// A name at every pin: true to the netlist, for a sheet that has not been routed.
    pub fn names_only(placement: &Placement) -> Self {
        let mut wiring = Self::new(placement);
        for (&net, pins) in &placement.nets {
            let pins = pins.iter().map(|&pin| placement.pin(pin));
            let mut marks: Vec<Mark> =
                pins.map(|pin| Mark { kind: MarkKind::End, at: pin.tip, side: pin.side }).collect();
            if !placement.destinations(&[net]).is_empty() {
                marks[0].kind = MarkKind::Flag;
            }
            wiring.nets.insert(placement.board[net].name.clone(), Run { marks, ..Run::default() });
        }
        wiring
    }

    /// A line for each net, so that a diff shows which moved.
    pub fn to_json(&self) -> String {
        let table = |runs: &BTreeMap<String, Run>| -> String {
            let row = |(name, run)| format!("\n    {}: {}", serde_json::json!(name), serde_json::json!(run));
            runs.iter().map(row).collect::<Vec<String>>().join(",")
        };
        let (buses, nets) = (table(&self.buses), table(&self.nets));
        format!(
            "{{\n  \"version\": {},\n  \"placement\": \"{}\",\n  \"buses\": {{{buses}\n  }},\n  \"nets\": {{{nets}\n  \
             }}\n}}\n",
            self.version, self.placement
        )
    }
}

impl Run {
    pub fn steps(&self) -> impl Iterator<Item = (Point, Point)> {
        self.wires.iter().flat_map(|wire| unit_steps(&wire.0))
    }

    /// How many lengths of wire meet at each of its points.
    pub fn arms(&self) -> BTreeMap<Point, u32> {
        let mut arms: BTreeMap<Point, u32> = BTreeMap::new();
        self.steps().flat_map(<[Point; 2]>::from).for_each(|point| *arms.entry(point).or_default() += 1);
        arms
    }

    /// The points that get a dot.
    pub fn junctions(&self) -> Vec<Point> {
        self.arms().into_iter().filter(|&(_, arms)| arms > 2).map(|(point, _)| point).collect()
    }
}

impl Mark {
    pub fn is_tap(self) -> bool {
        matches!(self.kind, MarkKind::TapUp | MarkKind::TapDown)
    }

    /// The point of its own wire that it is attached to.
    pub fn anchor(self) -> Point {
        [self.at[0] + if self.is_tap() { self.side.heading()[0] } else { 0 }, self.at[1]]
    }

    /// The way a tap leans along its bus: -1 for up and 1 for down.
    pub fn lean(self) -> i32 {
        if self.kind == MarkKind::TapUp { -1 } else { 1 }
    }
}

fn checksum(placement: &Placement) -> String {
    let mut sum = CRC32.digest();
    for (&net, pins) in
        placement.nets.iter().map(|(net, pins)| (&placement.board[*net].name, pins)).collect::<BTreeMap<_, _>>().iter()
    {
        let mut tips: Vec<Point> = pins.iter().map(|&pin| placement.pin(pin).tip).collect();
        tips.sort();
        sum.update(net.as_bytes());
        tips.iter().flatten().for_each(|coordinate| sum.update(&coordinate.to_le_bytes()));
    }
    let hints = &placement.board[placement.sheet].layout;
    let steering = serde_json::json!([hints.buses, hints.wired, hints.named, hints.reach, hints.flags, hints.via]);
    for hint in [steering].into_iter().chain(hints.rails.iter().map(|rails| serde_json::json!(rails))) {
        sum.update(hint.to_string().as_bytes());
    }
    format!("{:08x}", sum.finalize())
}

fn parse_point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    // Wires may go a little way round the outside of the furthest symbols.
    Some([x.parse().ok()?, y.parse().ok()?]).filter(|point: &Point| in_range(point.map(|coordinate| coordinate / 2)))
}

impl TryFrom<String> for Wire {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let points: Option<Vec<Point>> = text.split_whitespace().map(parse_point).collect();
        let square = |ends: &[Point]| (ends[0][0] == ends[1][0]) != (ends[0][1] == ends[1][1]);
        let points = points.filter(|points| points.len() > 1 && points.windows(2).all(square));
        points.map(Self).ok_or_else(|| format!("“{text}” is not a wire that runs across and down the grid"))
    }
}

impl From<Wire> for String {
    fn from(wire: Wire) -> Self {
        wire.0.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<String>>().join(" ")
    }
}

impl TryFrom<String> for Mark {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = || -> Option<Self> {
            let [kind, at, side] = text.split_whitespace().collect::<Vec<&str>>().try_into().ok()?;
            let kind = KINDS.iter().find(|(_, word)| *word == kind)?.0;
            Some(Self { kind, at: parse_point(at)?, side: SIDES.iter().find(|(_, word)| *word == side)?.0 })
        };
        parse().ok_or_else(|| format!("“{text}” is not a mark such as “flag 10,4 left”"))
    }
}

impl From<Mark> for String {
    fn from(Mark { kind, at: [x, y], side }: Mark) -> Self {
        format!("{} {x},{y} {}", KINDS[kind as usize].1, SIDES[side as usize].1)
    }
}
