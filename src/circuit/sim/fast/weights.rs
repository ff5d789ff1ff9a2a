//! How much work a change in each register sets off on the same edge.
//!
//! A guard spares that work when nothing changes, but it doubles the paths that pass it. Only heavy registers earn one.

use super::plan::Plan;

/// From this weight on a register has guards on everything. Counting stops here.
pub const HEAVY: u32 = 80;
/// A clock earns a guard sooner, since without one the register's next value is always worked out.
pub const HEAVY_FOR_A_CLOCK: u32 = 20;

/// For each slot, its bits, the outputs that follow them at once, and the bits of the registers that those act on.
pub fn weights(plan: &Plan) -> Vec<u32> {
    let cells = &plan.circuit.cells;
    let mut outputs: Vec<Vec<usize>> = vec![vec![]; plan.slots.len()];
    for &(cell, home) in &plan.registers {
        outputs[home.slot.0 as usize].extend(plan.drivers_of_cell[cell].clone());
    }
    // For each driver, the last slot that has counted it.
    let mut counted: Vec<Option<usize>> = vec![None; plan.drivers.len()];
    let weigh = |(slot, mut pending): (usize, Vec<usize>)| {
        let mut weight = u32::from(plan.slots[slot].width);
        while let Some(driver) = pending.pop().filter(|_| weight < HEAVY) {
            let net = plan.drivers[driver].net.index();
            if counted[driver].replace(slot) == Some(slot) || plan.control.awaits_clock[net] {
                continue;
            }
            weight += 1;
            for &(cell, pin) in &plan.nets[net].loads {
                let acted_on = cells[cell].unit.registers.iter().filter(|_| plan.storing_pins[cell][1] >> pin & 1 == 1);
                weight += acted_on.map(|register| u32::from(register.width)).sum::<u32>();
                pending.extend(plan.drivers_of_cell[cell].clone().filter(|&it| plan.drivers[it].reads >> pin & 1 == 1));
            }
        }
        weight
    };
    let mut weights: Vec<u32> = outputs.into_iter().enumerate().map(weigh).collect();
    // Whether these are clocked must be known for certain.
    plan.bulk.samplers.iter().for_each(|&register| weights[plan.registers[register].1.slot.0 as usize] = HEAVY);
    weights
}
