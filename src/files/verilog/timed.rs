//! One line of a board as Verilog with real delays. The parts are the plain export's; each of their outputs, and each
//! input with a setup time, goes through a `lane` that delays it.

use super::models::{Models, bits, memory_name, needs_tick, output_names, register_name};
use super::{concatenation, hex_file, identifier, range};
use crate::bench::{Command, Session};
use crate::circuit::delays::{CellDelays, Leg, SHORTEST};
use crate::circuit::netlist::{Board, Connection, NetId, SymbolId};
use crate::circuit::parts::Update;
use crate::circuit::sim::{BENCH_LEAD, Cell, Engine, Lane, Rest, State};
use crate::files::NamedFile;

struct Writer<'a> {
    board: &'a Board,
    state: State,
    models: Models,
    text: String,
    contents: Vec<(String, String)>,
    /// The Verilog names of every register and memory, by id.
    registers: Vec<String>,
    memories: Vec<String>,
    /// For each net: the level and the switch of each driver.
    drivers: Vec<Vec<[String; 2]>>,
}

/// It starts from the simulator's state at the start of the line, with the changes that are then on their way.
pub fn export(session: &mut Session, line: u32) -> Result<Vec<NamedFile>, String> {
    let engine = session.timed_at(0, line).map_err(|halt| halt.to_string())?;
    let (mut engine, delays) = engine.zip(session.delays.clone()).ok_or("this export needs real delays")?;
    let board = session.board;
    let (models, text, contents, registers, memories) = Default::default();
    let drivers = vec![vec![]; board.nets.len()];
    let mut writer = Writer { board, state: engine.snapshot(), models, text, contents, registers, memories, drivers };
    for (index, (cell, figures)) in session.circuit.cells.iter().zip(&delays.cells).enumerate() {
        writer.cell(SymbolId(index as u32), cell, figures, engine.shown(index));
    }
    let wires: Vec<String> = board.net_ids().map(|net| writer.wire(net)).collect();
    let declared: String = wires.iter().map(|wire| format!("  wire {wire};\n")).collect();
    let resolved: String =
        board.net_ids().map(|net| writer.resolution(net, session.circuit.rests[net.index()])).collect();
    let command = |command: Command| match command {
        Command::Run { edges } => format!("    run({edges});\n"),
        Command::Set { register, value } => format!("    board.{} = {value};\n", writer.registers[register.0 as usize]),
        Command::Load { memory, offset, bytes } => {
            let memory = &writer.memories[memory.0 as usize];
            (offset..).zip(bytes).map(|(address, byte)| format!("    board.{memory}[{address}] = {byte};\n")).collect()
        }
    };
    let bench = include_str!("templates/timed_bench.v")
        .replace("{edge}", &delays.edge_length.to_string())
        .replace("{lead}", &BENCH_LEAD.to_string())
        .replace("{script}\n", &session.rig.line(session.scene(), 0, line).into_iter().map(command).collect::<String>())
        .replace(
            "{dumps}\n",
            &wires.iter().map(|wire| format!("    $dumpvars(0, board.{wire});\n")).collect::<String>(),
        );
    let notice = format!(
        "{}, line {line}, with {} delays, from spritescope.\n{}\nLicence: {}",
        board.title,
        delays.grade.name(),
        board.credit,
        board.licence
    );
    let heading: String =
        notice.split(['\n', '\r']).filter(|line| !line.is_empty()).map(|line| format!("// {line}\n")).collect();
    let sources = [
        ("parts.v", format!("{}{}", include_str!("templates/timed_parts.v"), writer.models.modules())),
        ("board.v", format!("module board (input tick);\n{declared}{}\n{resolved}endmodule\n", writer.text)),
        ("bench.v", bench),
    ];
    let sources = sources.map(|(name, text)| (name.to_string(), format!("{heading}\n{text}")));
    let makefile = ("Makefile".to_string(), include_str!("templates/timed_Makefile").to_string());
    Ok(sources
        .into_iter()
        .chain([makefile])
        .chain(writer.contents)
        .map(|(name, text)| (name, text.into_bytes()))
        .collect())
}

/// Picks the slowest of the legs whose pins have changed.
fn choice(instance: &str, legs: &[Leg], rises: bool) -> String {
    let mut times: Vec<u32> = legs.iter().map(|leg| leg.ticks[usize::from(rises)]).collect();
    times.sort_unstable();
    times.dedup();
    times.into_iter().fold(SHORTEST.to_string(), |quicker, time| {
        let pins =
            legs.iter().filter(|leg| leg.ticks[usize::from(rises)] == time).fold(0u64, |pins, leg| pins | 1 << leg.pin);
        format!("(|({instance}__changed & 64'h{pins:x}) ? {time} : {quicker})")
    })
}

impl Writer<'_> {
    fn wire(&self, net: NetId) -> String {
        format!("\\{} ", self.board[net].name.replace(|letter: char| !letter.is_ascii_graphic(), "_"))
    }

    fn cell(&mut self, id: SymbolId, cell: &Cell, figures: &CellDelays, shown: [u64; 3]) {
        let (symbol, unit) = (&self.board[id], cell.unit);
        let chip = &self.board[symbol.chip];
        let section =
            if chip.part.units.len() > 1 { format!(" {}", symbol.letter().to_ascii_lowercase()) } else { "".into() };
        let name = identifier(&format!("u {}{section}", chip.name));
        let mut parameters: Vec<String> = vec![];
        for (register, start) in unit.registers.iter().zip(&self.state.registers[cell.first_register as usize..]) {
            parameters.push(format!(".{}_start({}'d{start})", register_name(register), register.width));
            self.registers.push(format!("{name}.{}", register_name(register)));
        }
        for (memory, words) in unit.memories.iter().zip(&self.state.memories[cell.first_memory as usize..]) {
            let file = format!("{name}.{}.hex", memory_name(memory));
            parameters.push(format!(".{}_file(\"{file}\")", memory_name(memory)));
            self.contents.push((file, hex_file(words.iter().map(|&word| word.into()))));
            self.memories.push(format!("{name}.{}", memory_name(memory)));
        }
        if cell.outputs.is_empty() && unit.memories.is_empty() && unit.registers.is_empty() {
            return;
        }

        let mut lanes = String::new();
        let mut lane = |kind: Lane, pin: usize, look: &str, aim: &str, [fall, rise]: [String; 2]| {
            let waiting = self.state.in_flight.iter().find(|change| (change.cell, change.lane) == (id.0, kind.of(pin)));
            let (start, due) = (shown[kind as usize] >> pin & 1, waiting.map_or(-1, |change| i64::from(change.wait)));
            let out = format!("{name}__{}{pin}", ["level", "on", "late"][kind as usize]);
            lanes += &format!(
                "  wire {out};\n  lane #({start}, {due}) {out}_lane ({look}, {aim}, {rise}, {fall}, {out});\n"
            );
            out
        };
        let input = |(pin, input): (usize, &Connection)| match *input {
            Connection::Net(_) if !unit.pin(pin).0.role.reads() => "1'b0".into(),
            Connection::Net(net) if figures.setups[pin] == 0 => self.wire(net),
            Connection::Net(net) => lane(
                Lane::Setup,
                pin,
                &self.wire(net),
                &self.wire(net),
                [0; 2].map(|_| figures.setups[pin].to_string()),
            ),
            Connection::Tied(level) => format!("1'b{}", u8::from(level)),
        };
        let inputs: Vec<String> = cell.inputs.iter().enumerate().map(input).collect();
        let is_crystal = unit.registers.iter().any(|register| matches!(register.update, Update::Oscillator));
        let tick = if is_crystal { "tick".into() } else { format!("{name}__tick") };
        let mut pins = Vec::from_iter(needs_tick(unit).then(|| format!(".tick({tick})")));
        let (mut wires, mut outputs, mut drivers) = (String::new(), vec![], vec![]);
        for port in &unit.ports {
            let (first, width) = (usize::from(port.first), port.pins.len());
            let read = || format!(".{}({})", identifier(port.name), concatenation(inputs[first..][..width].to_vec()));
            pins.extend(port.role.reads().then(read));
            let Some((level, switch)) = output_names(unit, port) else { continue };
            for (port, width) in [(&level, width)].into_iter().chain(switch.iter().map(|switch| (switch, 1))) {
                wires += &format!("  wire {}{name}_{port}_now;\n", range(width));
                pins.push(format!(".{port}({name}_{port}_now)"));
                outputs.push(format!("{name}_{port}_now"));
            }
            for pin in (first..first + width).filter(|&pin| cell.outputs.iter().any(|to| usize::from(to.0) == pin)) {
                let aim = match (cell.stuck_low >> pin & 1, cell.stuck_high >> pin & 1) {
                    (1, _) => "1'b0".into(),
                    (_, 1) => "1'b1".into(),
                    _ => bits(&format!("{name}_{level}_now"), width as u8, (pin - first) as u8, 1),
                };
                let (output, look) = (&figures.outputs[pin], format!("{name}__look"));
                let times = [false, true].map(|rises| choice(&name, &output.level, rises));
                let late = if is_crystal { aim.clone() } else { lane(Lane::Level, pin, &look, &aim, times) };
                let on = switch.as_ref().map_or("1'b1".into(), |switch| {
                    let by_level = |legs: &[Leg], high: bool| {
                        format!("({aim} ? {} : {})", choice(&name, legs, high), choice(&name, legs, !high))
                    };
                    lane(
                        Lane::Switch,
                        pin,
                        &look,
                        &format!("{name}_{switch}_now"),
                        [by_level(&output.off, false), by_level(&output.on, true)],
                    )
                });
                let nets = cell.outputs.iter().filter(|to| usize::from(to.0) == pin);
                drivers.extend(nets.map(|&(_, net)| (net, [late.clone(), on.clone()])));
            }
        }
        drivers.into_iter().for_each(|(net, driver)| self.drivers[net.index()].push(driver));
        let outputs = if outputs.is_empty() { "1'b0".into() } else { concatenation(outputs) };
        let widths = (
            inputs.len(),
            unit.ports
                .iter()
                .filter_map(|port| output_names(unit, port).map(|(_, on)| port.pins.len() + usize::from(on.is_some())))
                .sum::<usize>(),
        );
        let module = self.models.module_for(chip.part, unit);
        let parameters = if parameters.is_empty() { String::new() } else { format!("#({}) ", parameters.join(", ")) };
        self.text += &format!(
            "\n  wire [63:0] {name}__changed;\n  wire {name}__tick, {name}__look;\n{wires}{lanes}  \
             watch #({}, {}) {name}__watch ({}, {outputs}, {name}__tick, {name}__look, {name}__changed);\n  \
             {module} {parameters}{name} ({});\n",
            widths.0,
            widths.1.max(1),
            concatenation(inputs),
            pins.join(", ")
        );
    }

    /// Low wins.
    fn resolution(&self, net: NetId, rest: Rest) -> String {
        let (name, drivers) = (self.wire(net), &self.drivers[net.index()]);
        let driven = drivers.iter().fold("1'b1".to_string(), |all, [level, on]| format!("{all} & (~{on} | {level})"));
        let any = drivers.iter().fold("1'b0".to_string(), |any, [_, on]| format!("{any} | {on}"));
        match rest {
            _ if drivers.iter().any(|[_, on]| on == "1'b1") => format!("  assign {name}= {driven};\n"),
            Rest::At(level) => format!("  assign {name}= {any} ? {driven} : 1'b{};\n", u8::from(level.is_high())),
            Rest::Hold => {
                let (kept, start) = (format!("kept{}", net.0), u8::from(self.state.levels[net.index()].is_high()));
                format!(
                    "  reg {kept} = 1'b{start};\n  `KEEP({kept}, ({name}))\n  \
                     assign {name}= {any} ? {driven} : {kept};\n"
                )
            }
        }
    }
}
