//! Faults. Each is a change to the wiring, made before an engine sees it, so none costs any speed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::circuit::Rest;
use super::{Circuit, Level};
use crate::netlist::{Board, ChipId, Connection, NetId, PinRef};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fault {
    /// `net:NAME=0`: shorted to a supply rail.
    StuckNet(NetId, bool),
    /// `CHIP.PIN=1`. An input misleads its own chip alone; an output holds its whole net;
    /// a pin that is both reads that level, and gives it whenever its chip drives.
    StuckPin(PinRef, bool),
    /// `CHIP=dead`: every output floats.
    Dead(ChipId),
    /// `bridge:A+B`: two nets shorted together. Low wins.
    Bridge(NetId, NetId),
}

const FORMS: &str = "write net:NAME=0|1, CHIP.PIN=0|1, CHIP=dead or bridge:NET+NET";

impl Fault {
    pub fn parse(board: &Board, text: &str) -> Result<Self, String> {
        Self::read(board, text.trim()).map_err(|cause| format!("fault “{text}”: {cause}"))
    }

    fn read(board: &Board, text: &str) -> Result<Self, String> {
        let net = |name: &str| board.net(name.trim()).ok_or_else(|| format!("{} has no net {name}", board.title));
        let chip = |name: &str| board.chip(name.trim()).ok_or_else(|| format!("{} has no chip {name}", board.title));
        let after = |prefix: &str| {
            text.split_once(':').filter(|(kind, _)| kind.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
        };
        if let Some(pair) = after("bridge") {
            // A `+` typed into a link arrives as a space.
            let (a, b) = pair.split_once(['+', ' ', ',']).ok_or(FORMS)?;
            return Ok(Self::Bridge(net(a)?, net(b)?));
        }
        let (target, value) = after("net").unwrap_or(text).rsplit_once('=').ok_or(FORMS)?;
        let level = match value.trim() {
            "0" => false,
            "1" => true,
            dead if dead.eq_ignore_ascii_case("dead") && after("net").is_none() => {
                return Ok(Self::Dead(chip(target)?));
            }
            _ => return Err(FORMS.into()),
        };
        if after("net").is_some() {
            return Ok(Self::StuckNet(net(target)?, level));
        }
        let (chip_name, pin) = target.split_once('.').ok_or(FORMS)?;
        let chip = chip(chip_name)?;
        let missing = || {
            let pins: Vec<&str> = board.pins_of(chip).map(|pin| board.pin(pin).1.name.as_str()).collect();
            format!("{} has no pin {pin} in use; it has {}", board[chip].name, pins.join(", "))
        };
        Ok(Self::StuckPin(board.find_pin(chip, pin.trim()).ok_or_else(missing)?, level))
    }

    /// The form that [`Self::parse`] reads.
    pub fn spell(self, board: &Board) -> String {
        match self {
            Self::StuckNet(net, level) => format!("net:{}={}", board[net].name, u8::from(level)),
            Self::StuckPin(pin, level) => {
                format!("{}.{}={}", board[board[pin.symbol].chip].name, board.pin(pin).1.name, u8::from(level))
            }
            Self::Dead(chip) => format!("{}=dead", board[chip].name),
            Self::Bridge(a, b) => format!("bridge:{}+{}", board[a].name, board[b].name),
        }
    }
}

/// Dead chips are left out as the circuit is built; this applies the rest.
pub(super) fn apply(circuit: &mut Circuit, board: &Board, faults: &[Fault]) {
    let mut shorted: Vec<(NetId, bool)> = vec![];
    let mut bridged: Vec<BTreeSet<NetId>> = vec![];
    for fault in faults {
        match *fault {
            Fault::StuckNet(net, level) => shorted.push((net, level)),
            Fault::StuckPin(pin, level) if board.pin(pin).0.role.reads() => {
                let cell = &mut circuit.cells[pin.symbol.index()];
                cell.inputs[pin.pin] = Connection::Tied(level);
                *(if level { &mut cell.stuck_high } else { &mut cell.stuck_low }) |= 1 << pin.pin;
            }
            Fault::StuckPin(pin, level) => shorted.extend(board.connection(pin).net().map(|net| (net, level))),
            Fault::Bridge(a, b) => {
                let touching = bridged.extract_if(.., |group| group.contains(&a) || group.contains(&b));
                let group: BTreeSet<NetId> = touching.flatten().chain([a, b]).collect();
                bridged.push(group);
            }
            Fault::Dead(_) => {}
        }
    }
    for group in &bridged {
        bridge(circuit, group);
    }
    for (net, level) in shorted {
        let alone = BTreeSet::from([net]);
        for net in bridged.iter().find(|group| group.contains(&net)).unwrap_or(&alone) {
            circuit.rests[net.index()] = Rest::At(Level::driven(level));
            circuit.cells.iter_mut().for_each(|cell| cell.outputs.retain(|(_, driven)| driven != net));
        }
    }
}

/// Every driver of one of the nets drives them all.
fn bridge(circuit: &mut Circuit, group: &BTreeSet<NetId>) {
    for cell in &mut circuit.cells {
        let pins: Vec<u8> = cell.outputs.extract_if(.., |(_, net)| group.contains(net)).map(|(pin, _)| pin).collect();
        cell.outputs.extend(pins.iter().flat_map(|&pin| group.iter().map(move |&net| (pin, net))));
    }
    let pulled = Rest::At(Level::PulledHigh);
    if group.iter().any(|net| circuit.rests[net.index()] == pulled) {
        group.iter().for_each(|net| circuit.rests[net.index()] = pulled);
    }
}
