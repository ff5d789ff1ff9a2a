//! Which registers share a slot, and in what order, so that one instruction can move many bits.

use rustc_hash::FxHashMap;

use super::plan::{Plan, strobe, wired};
use crate::circuit::netlist::Connection;
use crate::circuit::parts::{Expr, Op, PortRole, Register, Unit, Update};
use crate::circuit::sim::Cell;

/// Fewer bits than this on one clock are quicker apart.
const SMALLEST_GROUP: usize = 4;
/// The longest shift register that is followed back to its start.
const LONGEST_CHAIN: usize = 32;

pub struct Member {
    pub cell: usize,
    pub number: usize,
    pub register: &'static Register,
    /// Its data arrives highest bit first, so it is kept that way round, unless it must also count.
    pub reversed: bool,
}

/// Every register, in groups that change together, each in the order of its data.
pub fn groups(plan: &Plan) -> Vec<Vec<Member>> {
    let cells: &[Cell] = &plan.circuit.cells;
    let mut groups: Vec<Vec<Member>> = vec![];
    let mut by_controls: FxHashMap<SharedControls, usize> = FxHashMap::default();
    for (index, cell) in cells.iter().enumerate() {
        for (number, register) in (cell.first_register as usize..).zip(&cell.unit.registers) {
            let from = sources(plan, index);
            let is_backwards = from.windows(2).all(|pair| pair[0] == (pair[1].0, pair[1].1 + 1));
            let counts = matches!(&register.update, Update::Edge { next, .. } if adds(next));
            let reversed = from.len() > 1 && is_backwards && !counts;
            let fresh = groups.len();
            let group = shared_controls(cell, register)
                .map_or(fresh, |shared_controls| *by_controls.entry(shared_controls).or_insert(fresh));
            groups.resize_with(fresh.max(group + 1), Vec::new);
            groups[group].push(Member { cell: index, number, register, reversed });
        }
    }
    let arrange = |mut group: Vec<Member>| -> Vec<Vec<Member>> {
        if group.iter().map(|member| usize::from(member.register.width)).sum::<usize>() < SMALLEST_GROUP {
            return group.into_iter().map(|member| vec![member]).collect();
        }
        let members: Vec<usize> = group.iter().map(|member| member.cell).collect();
        group.sort_by_cached_key(|member| {
            let source =
                |&(cell, _): &(usize, u8)| sources(plan, cell).first().copied().filter(|_| members.contains(&cell));
            let chain: Vec<(usize, u8)> =
                std::iter::successors(Some((member.cell, 0)), source).take(LONGEST_CHAIN).collect();
            // Where its data enters the group, the first stage there, and how far along it is.
            (chain.last().copied(), chain.iter().rev().nth(1).map(|stage| stage.0), chain.len())
        });
        vec![group]
    };
    groups.into_iter().flat_map(arrange).collect()
}

fn adds(expr: &Expr) -> bool {
    matches!(expr.op, Op::Add(..)) || expr.operands().into_iter().any(adds)
}

/// The cell and pin that drive each bit of a lone register's data port.
fn sources(plan: &Plan, cell: usize) -> Vec<(usize, u8)> {
    let cell = &plan.circuit.cells[cell];
    let [register] = &cell.unit.registers[..] else { return vec![] };
    let data = cell
        .unit
        .ports
        .iter()
        .find(|port| port.role == PortRole::Data && port.pins.len() == usize::from(register.width));
    let inputs = data.into_iter().flat_map(|port| &cell.inputs[port.first.into()..][..port.pins.len()]);
    let drivers = inputs.filter_map(|input| plan.nets[input.net()?.index()].drivers.first());
    drivers.map(|&driver| (plan.drivers[driver].cell, plan.drivers[driver].pin)).collect()
}

type SharedControls = (*const Unit, Vec<Connection>);

/// Flip-flops go by their clock, and wider registers by all their controls.
fn shared_controls(cell: &Cell, register: &Register) -> Option<SharedControls> {
    let controls = cell.unit.pins().enumerate().filter(|(_, (port, _))| port.role == PortRole::Control);
    let controls: u64 = if register.width > 1 { controls.map(|(pin, _)| 1 << pin).sum() } else { 0 };
    let pins = strobe(register)?.pins_read() | controls;
    (cell.unit.registers.len() == 1).then(|| (std::ptr::from_ref(cell.unit), wired(cell, pins)))
}
