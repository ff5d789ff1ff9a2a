//! Which nets a game can influence, and which only keep time.

use crate::bench::Bench;
use crate::circuit::netlist::{NetId, PinRef};
use crate::circuit::parts::{PartKind, Strength, Update};

/// For each net, whether any path leads to it from a RAM, a game's ROM, a switch or the CPU.
pub fn depends_on_data(board: &Bench) -> Vec<bool> {
    let steady: Vec<NetId> = board.rig.steady_nets().split(',').filter_map(|name| board.net(name)).collect();
    let is_source = |net: &NetId| board[*net].drivers.iter().any(|&pin| gives_data(board, pin));
    let (mut depends, mut waiting) = (vec![false; board.nets.len()], Vec::from_iter(board.net_ids().filter(is_source)));
    while let Some(net) = waiting.pop() {
        let is_reset = board[net].drivers.iter().any(|&pin| is_stand_in_reset(board, pin));
        if is_reset || steady.contains(&net) || std::mem::replace(&mut depends[net.index()], true) {
            continue;
        }
        for load in &board[net].loads {
            let symbol = &board[load.symbol];
            for drive in &symbol.unit.drives {
                let enable = if let Strength::When(enable) = &drive.strength { enable.pins_read() } else { 0 };
                if !symbol.unit.registers.is_empty() || (drive.value.pins_read() | enable) >> load.pin & 1 == 1 {
                    let pins = &symbol.pins[drive.first.into()..][..drive.value.width.into()];
                    waiting.extend(pins.iter().filter_map(|pin| pin.net()));
                }
            }
        }
    }
    depends
}

fn is_stand_in_reset(board: &Bench, pin: PinRef) -> bool {
    board[board[pin.symbol].chip].part.kind == PartKind::StandIn && board.pin(pin).1.name == "/RESET"
}

fn gives_data(board: &Bench, pin: PinRef) -> bool {
    let (unit, chip) = (board[pin.symbol].unit, &board[board[pin.symbol].chip]);
    let is_crystal = unit.registers.iter().any(|register| matches!(register.update, Update::Oscillator));
    let is_plain_logic =
        unit.registers.is_empty() && unit.memories.is_empty() && unit.ports.iter().any(|port| port.role.reads());
    match chip.part.kind {
        PartKind::StandIn => !is_crystal && !is_plain_logic,
        PartKind::Control => true,
        _ if matches!(chip.contents, Some(crate::circuit::netlist::Contents::Scene { .. })) => true,
        _ => unit.memories.iter().any(|memory| !memory.writes.is_empty()),
    }
}
