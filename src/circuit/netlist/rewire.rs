//! Making the netlist of a changed board.

use std::sync::Arc;

use super::{Alteration, Board, Change, ChipId, ChipPin, Connection, Net, NetId, PinRef, Symbol, SymbolId, Wiring};
use crate::circuit::parts::Part;

impl Board {
    pub fn changed(&'static self, changes: Vec<Change>) -> Self {
        let mut board = Self { as_built: Some(self), ..self.clone() };
        let mut moves: Vec<(ChipPin, Wiring)> = vec![];
        for change in &changes {
            match change.alteration {
                Alteration::Pin(pin, wiring) => moves.push((pin, wiring)),
                Alteration::Part(chip, part) => board.swap(chip, part),
            }
            let note = &mut Arc::make_mut(&mut board.chips[change.chip().index()]).provenance.note;
            *note = format!("{note} Changed from the real board: {}.", change.describe(self)).trim_start().into();
        }
        // A pin that is joined to an output follows it, so the outputs go to their nets first.
        moves.sort_by_key(|&(pin, wiring)| {
            (matches!(wiring, Wiring::Output(_)), !pin.port_and_pin(self).0.role.drives())
        });
        for (pin, wiring) in moves {
            let at = board.put_to_use(pin);
            let connection = match wiring {
                Wiring::Tied(high) => Connection::Tied(high),
                Wiring::Open => board.net_of_its_own(at),
                Wiring::Net(net) => Connection::Net(net),
                Wiring::Output(output) => {
                    let output = board.put_to_use(output);
                    board.connection(output)
                }
            };
            board.unsolder(at);
            board.solder(at, connection);
        }
        board.drop_empty_nets();
        (self.symbols.len() as u32..board.symbols.len() as u32).for_each(|spare| board.find_sheet_for(SymbolId(spare)));
        board.fights = board.net_ids().filter(|&net| board.rivals(&board[net]).is_some()).collect();
        Self { changes, ..board }
    }

    /// A clause on one of its [`Self::fights`].
    pub fn describe_fight(&self, net: NetId) -> String {
        let pins = self.rivals(&self[net]).into_iter().flatten().map(|pin| ChipPin::of(self, pin).describe(self));
        let pins: Vec<String> = pins.collect();
        format!("two outputs fight on {}: {}. Whenever they disagree, it reads low", self[net].name, pins.join(" and "))
    }

    fn symbol_mut(&mut self, symbol: SymbolId) -> &mut Symbol {
        Arc::make_mut(&mut self.symbols[symbol.index()])
    }

    fn swap(&mut self, chip: ChipId, part: &'static Part) {
        Arc::make_mut(&mut self.chips[chip.index()]).part = part;
        for symbol in self[chip].symbols.clone() {
            let symbol = self.symbol_mut(symbol);
            (symbol.unit, symbol.instant) = (&part.units[symbol.section], false);
        }
    }

    /// A spare section starts with every pin open.
    fn put_to_use(&mut self, pin: ChipPin) -> PinRef {
        if let Some(at) = pin.in_use(self) {
            return at;
        }
        let (ChipPin { chip, section, .. }, symbol) = (pin, SymbolId(self.symbols.len() as u32));
        let (unit, sheet) = (&self[chip].part.units[section], self[self[chip].symbols[0]].sheet);
        let pins: Vec<Connection> = unit.pins().map(|_| Connection::Tied(true)).collect();
        let (label, hints) = ("spare".into(), Default::default());
        self.symbols.push(Arc::new(Symbol {
            chip,
            sheet,
            section,
            unit,
            label,
            pins,
            instant: false,
            at: None,
            hints,
        }));
        Arc::make_mut(&mut self.chips[chip.index()]).symbols.push(symbol);
        for at in (0..unit.pins().count()).map(|pin| PinRef { symbol, pin }) {
            let own = self.net_of_its_own(at);
            self.solder(at, own);
        }
        PinRef { symbol, pin: pin.pin }
    }

    fn net_of_its_own(&mut self, at: PinRef) -> Connection {
        let name = ChipPin::of(self, at).text(self);
        let (drivers, loads, connector_pins) = (vec![], vec![], vec![]);
        self.nets.push(Arc::new(Net { name, about: String::new(), unused: true, drivers, loads, connector_pins }));
        Connection::Net(NetId(self.nets.len() as u32 - 1))
    }

    fn unsolder(&mut self, at: PinRef) {
        if let Some(net) = self.connection(at).net() {
            let net = Arc::make_mut(&mut self.nets[net.index()]);
            net.drivers.retain(|&other| other != at);
            net.loads.retain(|&other| other != at);
        }
    }

    fn solder(&mut self, at: PinRef, connection: Connection) {
        self.symbol_mut(at.symbol).pins[at.pin] = connection;
        let (Some(net), role) = (connection.net(), self.pin(at).0.role) else { return };
        let net = Arc::make_mut(&mut self.nets[net.index()]);
        net.unused &= net.drivers.is_empty() && net.loads.is_empty();
        net.drivers.extend(role.drives().then_some(at));
        net.loads.extend(role.reads().then_some(at));
    }

    /// A spare pin that has been wired leaves its own net behind, with nothing on it.
    fn drop_empty_nets(&mut self) {
        let added = self.nets.split_off(self.as_built().nets.len());
        for net in added.into_iter().filter(|net| !net.drivers.is_empty() || !net.loads.is_empty()) {
            let renumbered = Connection::Net(NetId(self.nets.len() as u32));
            net.drivers.iter().chain(&net.loads).for_each(|at| self.symbol_mut(at.symbol).pins[at.pin] = renumbered);
            self.nets.push(net);
        }
    }

    /// A spare section is drawn beside what it feeds or, failing that, what feeds it.
    fn find_sheet_for(&mut self, spare: SymbolId) {
        let nets = || self[spare].pins.iter().rev().filter_map(|pin| pin.net()).map(|net| &self[net]);
        let neighbours = nets().flat_map(|net| match net.drivers.iter().any(|pin| pin.symbol == spare) {
            true => &net.loads,
            false => &net.drivers,
        });
        let sheet = neighbours
            .map(|pin| pin.symbol)
            .find(|&other| other < spare)
            .map_or(self[spare].sheet, |other| self[other].sheet);
        self.symbol_mut(spare).sheet = sheet;
        Arc::make_mut(&mut self.sheets[sheet.index()]).symbols.push(spare);
    }
}
