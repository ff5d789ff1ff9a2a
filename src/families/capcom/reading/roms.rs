//! The pictures in a board's ROMs, as a probe on those chips' own pins would read them.

use crate::bench::scene::Scene;
use crate::circuit::netlist::{Board, Connection, Contents, PinRef};
use crate::circuit::parts::PortRole;
use crate::circuit::sim::{Circuit, Fault};

/// What a bus reads while no chip drives it.
const UNDRIVEN: u8 = 0xFF;

/// One of the scene's regions, read back from the chips that hold it. A dead chip, a stuck pin or net, and a
/// pin that has been tied show.
pub fn read_roms(board: &Board, scene: &Scene, faults: &[Fault], region: &str) -> Vec<u8> {
    let circuit = Circuit::new(board, &[]);
    let memories = circuit.blank_state(board, |name| scene.region(name)).memories;
    let mut bytes = vec![UNDRIVEN; scene.region(region).map_or(0, <[u8]>::len)];
    for chip in board.chip_ids().filter(|&chip| !board[chip].empty && !faults.contains(&Fault::Dead(chip))) {
        let Some(Contents::Scene { region: held, offset }) = &board[chip].contents else { continue };
        let Some(memory) = circuit.memory_of(board, chip).filter(|_| held == region) else { continue };
        let stuck_on = |wanted: fn(&str, PortRole) -> bool| {
            let pins = board.pins_of(chip).filter(|&pin| wanted(board.pin(pin).0.name, board.pin(pin).0.role));
            Stuck::on(board, pins, faults)
        };
        let address = stuck_on(|name, _| name == "A");
        let data = stuck_on(|_, role| role.drives());
        let is_disabled = stuck_on(|name, role| name != "A" && !role.drives()).high != 0;
        let words = &memories[memory.0 as usize];
        for (at, byte) in bytes.iter_mut().skip(*offset).take(words.len()).enumerate().filter(|_| !is_disabled) {
            *byte = data.forced(words[address.forced(at)].into()) as u8;
        }
    }
    bytes
}

/// The bits of a group of pins that are held low, and high.
#[derive(Default)]
struct Stuck {
    low: usize,
    high: usize,
}

impl Stuck {
    fn on(board: &Board, pins: impl Iterator<Item = PinRef>, faults: &[Fault]) -> Self {
        let mut stuck = Self::default();
        for (bit, pin) in pins.enumerate() {
            let level = faults.iter().find_map(|fault| match *fault {
                Fault::StuckPin(at, level) if at == pin => Some(level),
                Fault::StuckNet(net, level) if board.connection(pin).net() == Some(net) => Some(level),
                _ => None,
            });
            let level = level.or(match board.connection(pin) {
                tie @ Connection::Tied(high) if board.as_built().connection(pin) != tie => Some(high),
                _ => None,
            });
            stuck.low |= usize::from(level == Some(false)) << bit;
            stuck.high |= usize::from(level == Some(true)) << bit;
        }
        stuck
    }

    fn forced(&self, word: usize) -> usize {
        word & !self.low | self.high
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::capcom::format::ROM_BYTES;

    #[test]
    fn a_fault_changes_what_its_own_rom_gives() {
        let (board, scene) =
            (crate::package::builtin("commando").unwrap(), crate::testing::named_scene("commando", None));
        let healthy = scene.region("sprites").unwrap();
        assert!(read_roms(board, &scene, &[], "sprites") == healthy);

        let chip = board.chip("8E").unwrap();
        let Some(Contents::Scene { offset, .. }) = board[chip].contents else { panic!("8E is a ROM") };
        let check = |fault: &str, byte: &dyn Fn(usize) -> u8| {
            let own = offset..offset + ROM_BYTES;
            let wanted: Vec<u8> =
                (0..healthy.len()).map(|at| if own.contains(&at) { byte(at) } else { healthy[at] }).collect();
            assert!(wanted != healthy, "{fault} would change nothing");
            assert!(read_roms(board, &scene, &Fault::parse(board, fault).unwrap(), "sprites") == wanted, "{fault}");
        };
        check("8E=dead", &|_| 0xFF);
        check("8E./OE=1", &|_| 0xFF);
        check("8E.A1=0", &|at| healthy[at & !2]);
        check("8E.O7=1", &|at| healthy[at] | 0x80);
    }
}
