//! The control logic: whatever has a say in a clock, a clear or an enable.

use super::plan::{Plan, is_loadable, pins_read};
use crate::netlist::NetId;
use crate::parts::{Expr, Op, Update};
use crate::sim::Cell;

#[derive(Default)]
pub struct Control {
    /// For each net, the pins of control logic that read it.
    pub readers: Vec<u32>,
    /// For each register, whether it feeds control logic.
    pub registers: Vec<bool>,
}

impl Control {
    pub fn new(plan: &Plan) -> Self {
        let cells: &[Cell] = &plan.circuit.cells;
        let mut control = Self { readers: vec![0; plan.nets.len()], registers: vec![false; plan.registers.len()] };
        let mut pending: Vec<(usize, u64)> = cells.iter().map(control_pins).enumerate().collect();
        let kept = plan.drivers.iter().filter(|driver| plan.nets[driver.net.index()].home.is_some());
        pending.extend(kept.map(|driver| (driver.cell, pins_read(driver.enable()))));
        let mut marked: Vec<u64> = vec![0; cells.len()];
        while let Some((cell, pins)) = pending.pop() {
            let new = pins & !marked[cell];
            marked[cell] |= pins;
            let inputs = cells[cell].inputs.iter().enumerate().filter(|(pin, _)| new >> pin & 1 == 1);
            for net in inputs.filter_map(|(_, input)| input.net()).map(NetId::index) {
                control.readers[net] += 1;
                for driver in plan.nets[net].drivers.iter().map(|&driver| &plan.drivers[driver]) {
                    control.mark_registers(&cells[driver.cell], &driver.drive.value);
                    pending.push((driver.cell, driver.reads));
                }
            }
        }
        control
    }

    fn mark_registers(&mut self, cell: &Cell, expr: &Expr) {
        if let Op::Register(index) = expr.op {
            self.registers[cell.first_register as usize + usize::from(index)] = true;
        }
        expr.operands().into_iter().for_each(|operand| self.mark_registers(cell, operand));
    }
}

fn control_pins(cell: &Cell) -> u64 {
    let mut controls: Vec<&Expr> = vec![];
    for register in &cell.unit.registers {
        if let Update::Edge { clock: strobe, .. } | Update::Level { enable: strobe, .. } = &register.update {
            controls.push(strobe);
        }
        controls.extend(register.set.iter().chain(&register.clear).filter(|_| !is_loadable(cell, register)));
    }
    for write in cell.unit.memories.iter().flat_map(|memory| &memory.writes) {
        controls.push(write.clock.as_ref().unwrap_or(&write.enable));
    }
    pins_read(controls)
}
