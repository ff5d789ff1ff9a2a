//! The board module: an instance for each symbol and a wire for each net.

use super::models::{Models, bits, memory_name, needs_tick, output_names, register_name};
use super::{concatenation, hex_file, identifier, range};
use crate::bench::Session;
use crate::circuit::netlist::{Board, Connection, NetId, Symbol};
use crate::circuit::parts::{PartKind, Port};
use crate::circuit::sim::{Cell, Rest};

pub struct Netlist<'a> {
    session: &'a Session,
    pub models: Models,
    /// The name and text of each memory's starting contents.
    pub contents: Vec<(String, String)>,
    /// The path from the board module to each register, and to each memory.
    pub registers: Vec<String>,
    pub memories: Vec<String>,
    pub(super) instances: Vec<String>,
    /// Each symbol's share of `instances`.
    pub(super) spans: Vec<std::ops::Range<usize>>,
    /// For each net, the level and enable of each driver that is not wired straight to it.
    pub(super) drivers: Vec<Vec<(String, Option<String>)>>,
    /// For each net, how many pins drive it.
    driver_counts: Vec<usize>,
}

/// An escaped name, so that a waveform viewer shows each net as the sheets spell it.
pub(super) fn wire(board: &Board, net: NetId) -> String {
    format!("\\{} ", board[net].name.replace(|letter: char| !letter.is_ascii_graphic(), "_"))
}

impl<'a> Netlist<'a> {
    pub fn new(session: &'a Session) -> Self {
        let (board, cells) = (session.board, &session.circuit.cells[..session.board.symbols.len()]);
        let mut netlist = Self {
            session,
            models: Models::default(),
            contents: vec![],
            registers: vec![],
            memories: vec![],
            instances: vec![],
            spans: vec![],
            drivers: vec![vec![]; board.nets.len()],
            driver_counts: vec![0; board.nets.len()],
        };
        cells.iter().flat_map(|cell| &cell.outputs).for_each(|(_, net)| netlist.driver_counts[net.index()] += 1);
        let mut sheet = None;
        for (symbol, cell) in board.symbols.iter().zip(cells) {
            let first = netlist.instances.len();
            if sheet.replace(symbol.sheet) != Some(symbol.sheet) {
                let sheet = &board[symbol.sheet];
                netlist.instances.push(format!("\n  // Sheet {}: {}\n", sheet.number, sheet.title));
            }
            // Of these, only a closed jumper drives anything.
            if board[symbol.chip].part.kind != PartKind::Resistor || !cell.outputs.is_empty() {
                netlist.instance(symbol, cell);
            }
            netlist.spans.push(first..netlist.instances.len());
        }
        netlist
    }

    fn instance(&mut self, symbol: &Symbol, cell: &Cell) {
        let (board, state) = (self.session.board, self.session.powered_state());
        let chip = &board[symbol.chip];
        let section =
            if chip.part.units.len() > 1 { format!(" {}", char::from(b'a' + symbol.section as u8)) } else { "".into() };
        let name = identifier(&format!("u {}{section}", chip.name));

        let mut parameters: Vec<String> = vec![];
        for (register, start) in cell.unit.registers.iter().zip(&state.registers[cell.first_register as usize..]) {
            parameters.extend(
                (*start != 0).then(|| format!(".{}_start({}'d{start})", register_name(register), register.width)),
            );
            self.registers.push(format!("{name}.{}", register_name(register)));
        }
        for (memory, start) in cell.unit.memories.iter().zip(&state.memories[cell.first_memory as usize..]) {
            let file = format!("{name}.{}.hex", memory_name(memory));
            parameters.push(format!(".{}_file(\"{file}\")", memory_name(memory)));
            self.contents.push((file, hex_file(start.iter().map(|&word| word.into()))));
            self.memories.push(format!("{name}.{}", memory_name(memory)));
        }

        let mut pins: Vec<String> = Vec::from_iter(needs_tick(cell.unit).then(|| ".tick(tick)".into()));
        for port in &cell.unit.ports {
            let input = |input: &Connection| match *input {
                Connection::Net(net) => wire(board, self.session.circuit.undelayed(net)),
                Connection::Tied(level) => format!("1'b{}", u8::from(level)),
            };
            let inputs: Vec<String> = cell.inputs[port.first.into()..][..port.pins.len()].iter().map(input).collect();
            pins.extend(port.role.reads().then(|| format!(".{}({})", identifier(port.name), concatenation(inputs))));
            pins.extend(self.outputs(&name, cell, port));
        }
        let module = self.models.module_for(chip.part, cell.unit);
        let parameters = if parameters.is_empty() { String::new() } else { format!("#({}) ", parameters.join(", ")) };
        let label = [&symbol.label, &chip.label].into_iter().find(|label| !label.is_empty());
        let comment = label.map_or(String::new(), |label| format!(" // {}", label.replace(['\n', '\r'], " ")));
        self.instances.push(format!("  {module} {parameters}{name} ({});{comment}\n", pins.join(", ")));
    }

    /// Connects a port straight to its nets if it has them to itself, and otherwise through wires of its own.
    fn outputs(&mut self, instance: &str, cell: &Cell, port: &Port) -> Vec<String> {
        let Some((name, enable)) = output_names(cell.unit, port) else { return vec![] };
        let width = port.pins.len() as u8;
        let driven: Vec<(u8, NetId)> =
            cell.outputs.iter().copied().filter(|(pin, _)| (port.first..port.first + width).contains(pin)).collect();
        let one_each = driven.iter().map(|&(pin, _)| pin).eq(port.first..port.first + width);
        if enable.is_none() && one_each && driven.iter().all(|(_, net)| self.driver_counts[net.index()] == 1) {
            let nets: Vec<String> = driven.iter().map(|&(_, net)| wire(self.session.board, net)).collect();
            return vec![format!(".{name}({})", concatenation(nets))];
        }
        let own = |port: &str| format!("{instance}__{port}");
        for (pin, net) in driven {
            let level = match (cell.stuck_low >> pin & 1, cell.stuck_high >> pin & 1) {
                (1, _) => "1'b0".into(),
                (_, 1) => "1'b1".into(),
                _ => bits(&own(&name), width, pin - port.first, 1),
            };
            self.drivers[net.index()].push((level, enable.as_deref().map(own)));
        }
        let ports = [(name, width)].into_iter().chain(enable.map(|enable| (enable, 1)));
        let connect = |(port, width): (String, u8)| {
            self.instances.push(format!("  wire {}{};\n", range(width.into()), own(&port)));
            format!(".{port}({})", own(&port))
        };
        ports.map(connect).collect()
    }

    /// The level of a net that is shared or can float. Low wins.
    pub(super) fn resolution(&self, net: NetId) -> String {
        let drivers = &self.drivers[net.index()];
        if drivers.len() < self.driver_counts[net.index()] { String::new() } else { self.resolve(net, drivers) }
    }

    pub(super) fn lowest(drivers: &[(String, Option<String>)]) -> String {
        let term = |(level, on): &(String, Option<String>)| {
            on.as_ref().map_or(level.clone(), |on| format!("(~{on} | {level})"))
        };
        drivers.iter().map(term).reduce(|all, term| format!("{all} & {term}")).unwrap_or("1'b1".into())
    }

    pub(super) fn resolve(&self, net: NetId, drivers: &[(String, Option<String>)]) -> String {
        let (name, driven) = (wire(self.session.board, net), Self::lowest(drivers));
        let enables: Option<Vec<&str>> = drivers.iter().map(|(_, on)| on.as_deref()).collect();
        let any = enables.map(|enables| if enables.is_empty() { "1'b0".into() } else { enables.join(" | ") });
        match (self.session.circuit.rests[net.index()], any) {
            (Rest::At(level), Some(any)) if !level.is_high() => format!("  assign {name}= ({any}) & {driven};\n"),
            (Rest::Hold, Some(any)) => {
                let kept = format!("kept{}", net.0);
                let start = u8::from(self.session.powered_state().levels[net.index()].is_high());
                format!(
                    "  reg {kept} = 1'b{start};\n  `KEEP({kept}, ({name}))\n  assign {name}= {any} ? {driven} : \
                     {kept};\n"
                )
            }
            _ => format!("  assign {name}= {driven};\n"),
        }
    }

    pub fn text(&self) -> String {
        let board = self.session.board;
        let wires: String = board.net_ids().map(|net| format!("  wire {};\n", wire(board, net))).collect();
        let buses: String = board.net_ids().map(|net| self.resolution(net)).collect();
        let instances = self.instances.concat();
        format!(
            "module board (input tick);\n{wires}{instances}\n  // Nets that are shared or can float\n{buses}endmodule\n"
        )
    }
}
