//! The control logic: whatever has a say in a clock, a clear or an enable.

use super::plan::{Control, Net, Plan, is_loadable, pins_read, strobe};
use crate::circuit::netlist::NetId;
use crate::circuit::parts::{Expr, Op};
use crate::circuit::sim::Cell;

impl Control {
    pub fn new(plan: &Plan) -> Self {
        let cells: &[Cell] = &plan.circuit.cells;
        let mut pins: Vec<(usize, u64)> = cells.iter().map(control_pins).enumerate().collect();
        let kept = plan.drivers.iter().filter(|driver| plan.nets[driver.net.index()].home.is_some());
        pins.extend(kept.map(|driver| (driver.cell, pins_read(driver.enable()))));
        let readers: Vec<u32> = count_readers(plan, pins);

        let mut registers: Vec<bool> = vec![false; plan.registers.len()];
        for driver in plan.drivers.iter().filter(|driver| readers[driver.net.index()] > 0) {
            mark_registers(&driver.drive.value, &mut registers[cells[driver.cell].first_register as usize..]);
        }
        Self { readers, registers, awaits_clock: awaits_clock(plan) }
    }
}

fn awaits_clock(plan: &Plan) -> Vec<bool> {
    let is_kept = |net: &Net| net.kept().is_some();
    let mut pins: Vec<(usize, u64)> = plan.storing_pins.iter().map(|&[_, pins]| pins).enumerate().collect();
    let kept = plan.drivers.iter().filter(|driver| is_kept(&plan.nets[driver.net.index()]));
    pins.extend(kept.map(|driver| (driver.cell, driver.reads)));
    count_readers(plan, pins).into_iter().zip(&plan.nets).map(|(readers, net)| readers == 0 && !is_kept(net)).collect()
}

/// For each net, the pins that read it on the way to some cells' pins.
fn count_readers(plan: &Plan, mut pending: Vec<(usize, u64)>) -> Vec<u32> {
    let (mut readers, mut marked) = (vec![0; plan.nets.len()], vec![0; plan.circuit.cells.len()]);
    while let Some((cell, pins)) = pending.pop() {
        let new = pins & !marked[cell];
        marked[cell] |= pins;
        let inputs = plan.circuit.cells[cell].inputs.iter().enumerate().filter(|(pin, _)| new >> pin & 1 == 1);
        for net in inputs.filter_map(|(_, input)| input.net()).map(NetId::index) {
            readers[net] += 1;
            let drivers = plan.nets[net].drivers.iter().map(|&driver| &plan.drivers[driver]);
            pending.extend(drivers.map(|driver| (driver.cell, driver.reads)));
        }
    }
    readers
}

fn mark_registers(expr: &Expr, registers: &mut [bool]) {
    if let Op::Register(index) = expr.op {
        registers[usize::from(index)] = true;
    }
    expr.operands().into_iter().for_each(|operand| mark_registers(operand, registers));
}

fn control_pins(cell: &Cell) -> u64 {
    let forced = cell.unit.registers.iter().filter(|register| !is_loadable(cell, register));
    let writes = cell.unit.memories.iter().flat_map(|memory| &memory.writes);
    pins_read(cell.unit.registers.iter().filter_map(strobe))
        | pins_read(forced.flat_map(|register| register.set.iter().chain(&register.clear)))
        | pins_read(writes.map(|write| write.clock.as_ref().unwrap_or(&write.enable)))
}
