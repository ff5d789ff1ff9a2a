//! Joining a board's sheets into one netlist, and refusing one that cannot be built.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::format::{BoardFile, ChipEntry, PortMap, SheetFile, UnitEntry};
use super::limits::{MOST_FILLS, MOST_INSTANT_GATES, MOST_MEMORY, at_most};
use super::ranges::pair_names;
use super::{
    Board, Chip, ChipId, Connection, ConnectorPin, Evidence, LoadError, Net, NetId, PinRef, Provenance, Sheet, SheetId,
    Symbol, SymbolId, expand_names,
};
use crate::circuit::parts::{self, Pin, Port, PortRole, Strength};

pub fn link(header: BoardFile, sheets: Vec<(SheetFile, Option<String>)>) -> Result<Board, LoadError> {
    let BoardFile { provenance, sheets: names, .. } = header;
    let mut board = Board {
        id: header.id,
        title: header.title,
        subtitle: header.subtitle,
        sources: header.sources,
        credit: header.credit,
        licence: header.licence,
        family_name: header.family,
        undriven: header.undriven,
        timing: header.timing,
        diagram: header.diagram,
        sheets: vec![],
        chips: vec![],
        symbols: vec![],
        nets: vec![],
        delays: vec![],
        changes: vec![],
        fights: vec![],
        late_files: None,
        as_built: None,
        lookup: Arc::default(),
    };
    let fail = |sheet: usize, cause: String| LoadError { file: format!("{}.json", names[sheet]), cause };
    let entries =
        || sheets.iter().enumerate().flat_map(|(index, (sheet, _))| sheet.chips.iter().map(move |chip| (index, chip)));
    let at_chip = |sheet: usize, entry: &ChipEntry, cause: String| fail(sheet, format!("chip {}: {cause}", entry.id));

    for (name, (sheet, wires)) in names.iter().zip(&sheets) {
        board.sheets.push(Arc::new(Sheet {
            name: name.clone(),
            number: sheet.number.clone().unwrap_or_else(|| name.clone()),
            title: sheet.title.clone(),
            summary: sheet.summary.clone(),
            symbols: vec![],
            layout: sheet.layout.clone(),
            wires: wires.clone(),
        }));
    }
    for (sheet, entry) in entries().filter(|(_, entry)| entry.part.is_some()) {
        declare(&mut board, entry, provenance.as_ref()).map_err(|cause| at_chip(sheet, entry, cause))?;
    }
    check_size(&board, entries().map(|(_, entry)| entry))
        .map_err(|cause| LoadError { file: "board.json".into(), cause })?;
    for (sheet, entry) in entries() {
        place(&mut board, SheetId(sheet as u32), entry).map_err(|cause| at_chip(sheet, entry, cause))?;
    }
    for (gate, symbol) in (0..).map(SymbolId).zip(&board.symbols) {
        if symbol.instant && board.repeated_by(gate).is_none() {
            let cause = format!("chip {}: {}", board[symbol.chip].name, super::instant::RULE);
            return Err(fail(symbol.sheet.index(), cause));
        }
    }
    for (index, (sheet, _)) in sheets.iter().enumerate() {
        for (names, about) in &sheet.nets {
            for net in board.bus(names).map_err(|cause| fail(index, format!("nets: {cause}")))? {
                board[net].about.clone_from(about);
            }
        }
    }
    board.delays = super::delays::read(&board, &header.delays)
        .map_err(|cause| LoadError { file: "board.json".into(), cause: format!("delays: {cause}") })?;
    for (connector, pins) in &header.connectors {
        plug(&mut board, connector, pins).map_err(|cause| LoadError {
            file: "board.json".into(),
            cause: format!("connector {connector}: {cause}"),
        })?;
    }
    for (chip, sheet) in board.symbols.iter().map(|symbol| (symbol.chip, symbol.sheet)).collect::<Vec<_>>() {
        let known = &mut board[chip].provenance;
        let cited = matches!(known.wiring, Evidence::Documented | Evidence::Corrected);
        let drawing = sheets[sheet.index()].0.drawing.as_ref();
        known.drawings.extend(drawing.filter(|drawing| cited && !known.drawings.contains(drawing)).cloned());
    }
    for net in &board.nets {
        check_drivers(&board, net).map_err(|(pin, cause)| {
            let symbol = &board[pin.symbol];
            fail(
                symbol.sheet.index(),
                format!("chip {}: pin {}: {cause}", board[symbol.chip].name, board.pin(pin).1.name),
            )
        })?;
    }
    Ok(board)
}

fn check_size<'a>(board: &Board, entries: impl Iterator<Item = &'a ChipEntry>) -> Result<(), String> {
    let memories = board.chips.iter().flat_map(|chip| &chip.part.units).flat_map(|unit| &unit.memories);
    let bytes = memories.fold(0_usize, |bytes, memory| bytes.saturating_add(1 << memory.address_bits));
    at_most(MOST_MEMORY >> 20, bytes.div_ceil(1 << 20), "MB of RAM and ROM")?;
    let instant = entries.flat_map(|entry| &entry.units).filter(|unit| unit.instant).count();
    at_most(MOST_INSTANT_GATES, instant, "instant gates")
}

fn plug(board: &mut Board, connector: &str, pins: &BTreeMap<String, String>) -> Result<(), String> {
    let mut seen: HashSet<String> = HashSet::new();
    for (pin, name) in pair_names(pins)? {
        let net = board.names().net(&name).map_err(|cause| format!("pin {pin}: {cause}"))?;
        if !seen.insert(pin.to_ascii_lowercase()) {
            return Err(format!("pin {pin} is listed twice"));
        }
        board[net].connector_pins.push(ConnectorPin { connector: connector.into(), pin });
    }
    Ok(())
}

fn declare(board: &mut Board, entry: &ChipEntry, usual: Option<&Provenance>) -> Result<(), String> {
    let name = entry.part.as_deref().unwrap_or_default();
    let part = parts::find(name).ok_or_else(|| format!("there is no part type {name}"))?;
    let provenance = entry.provenance.as_ref().or(usual).ok_or("has no provenance, and board.json gives none")?.clone();
    if entry.id.is_empty() || entry.id.contains(|c: char| c.is_whitespace() || ".=,:+".contains(c)) {
        return Err("an id cannot be empty or hold a space or any of . = , : +".into());
    }
    let id = ChipId(board.chips.len() as u32);
    if board.lookup_mut().chips.insert(entry.id.to_ascii_lowercase(), id).is_some() {
        return Err("is declared twice; further sections of a package leave out \"part\"".into());
    }
    if let Some(contents) = &entry.contents {
        let memory =
            part.units[0].memories.first().ok_or_else(|| format!("a {name} has no memory for \"contents\""))?;
        let fits = |&(first, last, value): &(usize, usize, u8)| {
            first <= last && last >> memory.address_bits == 0 && u32::from(value) >> memory.width == 0
        };
        let mut filled: usize = 0;
        for run in contents.runs() {
            if !fits(&run) {
                return Err(format!("the run {run:?} does not fit a {name}"));
            }
            filled += run.1 + 1 - run.0;
            if filled > MOST_FILLS << memory.address_bits {
                return Err(format!("its contents fill it more than the limit of {MOST_FILLS} times over"));
            }
        }
    }
    board.chips.push(Arc::new(Chip {
        name: entry.id.clone(),
        part,
        label: entry.label.clone(),
        role: entry.role.clone(),
        provenance,
        block: entry.block.clone(),
        twin: None,
        counterparts: entry.counterparts.clone(),
        empty: entry.empty,
        contents: entry.contents.clone(),
        symbols: vec![],
    }));
    Ok(())
}

fn place(board: &mut Board, sheet: SheetId, entry: &ChipEntry) -> Result<(), String> {
    let chip = board.chip(&entry.id).ok_or("no entry gives its \"part\"")?;
    if let Some(twin) = &entry.twin {
        board[chip].twin = Some(board.chip(twin).ok_or_else(|| format!("its twin {twin} is not on the board"))?);
    }
    let whole = entry.pins.clone().map(|pins| UnitEntry {
        unit: "A".into(),
        label: String::new(),
        pins,
        instant: false,
        at: entry.at,
        draw: entry.draw.clone(),
    });
    if whole.is_none() && entry.units.is_empty() {
        return Err("has neither \"pins\" nor \"units\"".into());
    }
    for written in whole.iter().chain(&entry.units) {
        let part = board[chip].part;
        let section = part.section(&written.unit)?;
        if board.symbol_of(chip, section).is_some() {
            return Err(format!("unit {} is used twice", written.unit));
        }
        let label = [&written.label, &entry.label, &board[chip].label].into_iter().find(|label| !label.is_empty());
        let label: String = label.cloned().unwrap_or_default();
        let id = SymbolId(board.symbols.len() as u32);
        let unit = &part.units[section];
        board.symbols.push(Arc::new(Symbol {
            chip,
            sheet,
            section,
            unit,
            label,
            pins: vec![],
            instant: written.instant,
            at: written.at,
            hints: written.draw.clone(),
        }));
        board[chip].symbols.push(id);
        board[sheet].symbols.push(id);
        wire(board, id, &written.pins)?;
    }
    Ok(())
}

fn wire(board: &mut Board, symbol: SymbolId, written: &PortMap) -> Result<(), String> {
    let unit = board[symbol].unit;
    if let Some(unknown) = written.keys().find(|name| unit.port(name).is_none()) {
        let ports: Vec<&str> = unit.ports.iter().map(|port| port.name).collect();
        return Err(format!("pin {unknown}: there is no such pin; the part has {}", ports.join(", ")));
    }
    for port in &unit.ports {
        let at_port = |cause: String| format!("pin {}: {cause}", port.name);
        let mut lists = written.iter().filter(|(name, _)| name.eq_ignore_ascii_case(port.name));
        let list = lists.next().map(|(_, list)| list.as_str()).or(port.optional.then_some("1"));
        let (Some(list), None) = (list, lists.next()) else {
            return Err(at_port("must be given once: a net, 0 or 1 to tie it, or - for an unused output".into()));
        };
        let names = expand_names(list).map_err(at_port)?;
        if names.len() != port.pins.len() {
            return Err(at_port(format!("has {} pins, but “{list}” names {}", port.pins.len(), names.len())));
        }
        for (pin, name) in port.pins.iter().zip(&names) {
            let connection =
                connect(board, symbol, (port, pin), name).map_err(|cause| format!("pin {}: {cause}", pin.name))?;
            board[symbol].pins.push(connection);
        }
    }
    Ok(())
}

fn connect(
    board: &mut Board,
    symbol: SymbolId,
    (port, pin): (&Port, &Pin),
    written: &str,
) -> Result<Connection, String> {
    let name: String = match written {
        "0" | "1" if port.role == PortRole::Output => return Err("an output cannot be tied".into()),
        "0" | "1" => return Ok(Connection::Tied(written == "1")),
        "-" if !port.role.drives() => return Err("an input cannot be left open; tie it to 0 or 1".into()),
        "-" => format!("{}.{}", board[board[symbol].chip].name, pin.name),
        _ if written.contains(|c: char| c.is_whitespace() || "=+".contains(c)) => {
            return Err(format!("the net name “{written}” cannot hold a space, = or +"));
        }
        _ if written.split_once('.').is_some_and(|(chip, _)| board.chip(chip).is_some()) => {
            return Err(format!("the net name “{written}” would read as CHIP.PIN"));
        }
        _ => written.into(),
    };
    let next = NetId(board.nets.len() as u32);
    let id = *board.lookup_mut().nets.entry(name.to_ascii_lowercase()).or_insert(next);
    if id.index() == board.nets.len() {
        board.nets.push(Arc::new(Net {
            name: name.clone(),
            about: String::new(),
            unused: written == "-",
            drivers: vec![],
            loads: vec![],
            connector_pins: vec![],
        }));
    }
    let here = PinRef { symbol, pin: board[symbol].pins.len() };
    let net = &mut board[id];
    if net.name != name {
        return Err(format!("{name} is spelled {} elsewhere", net.name));
    }
    net.drivers.extend(port.role.drives().then_some(here));
    net.loads.extend(port.role.reads().then_some(here));
    Ok(Connection::Net(id))
}

fn check_drivers(board: &Board, net: &Net) -> Result<(), (PinRef, String)> {
    if net.drivers.is_empty() {
        return Err((net.loads[0], format!("nothing drives {}", net.name)));
    }
    let Some([always, rival]) = board.rivals(net) else { return Ok(()) };
    let (other, pin) = (&board[board[always.symbol].chip].name, &board.pin(always).1.name);
    Err((rival, format!("{} is also driven by {other} pin {pin}, which never lets go", net.name)))
}

impl Board {
    /// An output on a net that never lets go, and another that would fight it.
    pub fn rivals(&self, net: &Net) -> Option<[PinRef; 2]> {
        let strength = |pin: &PinRef| self[pin.symbol].unit.drive_of(pin.pin).map(|drive| &drive.strength);
        let always = net.drivers.iter().find(|pin| matches!(strength(pin), Some(Strength::Always)))?;
        let rival = net.drivers.iter().find(|&pin| {
            pin != always && self.pin(*pin).0.role == PortRole::Output && !matches!(strength(pin), Some(Strength::Weak))
        })?;
        Some([*always, *rival])
    }
}
