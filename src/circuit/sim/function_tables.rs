//! Runs every row of every part's function table against the part's behaviour.

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
use std::str::Chars;
use std::sync::Arc;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::cell::Storage;
use crate::circuit::parts::{self, FunctionTable, Part, PartKind, Port, TableRow, Unit, mask};

type Variables = HashMap<char, u32>;

fn sum(text: &mut Peekable<Chars>, variables: &Variables) -> u32 {
    let mut total = product(text, variables);
    while let Some(sign) = text.next_if(|c| "+-".contains(*c)) {
        let term = product(text, variables);
        total = if sign == '+' { total.wrapping_add(term) } else { total.wrapping_sub(term) };
    }
    total
}

fn product(text: &mut Peekable<Chars>, variables: &Variables) -> u32 {
    let mut total = factor(text, variables);
    while let Some(sign) = text.next_if(|c| "×÷".contains(*c)) {
        let factor = factor(text, variables);
        total = if sign == '×' { total * factor } else { total / factor };
    }
    total
}

fn factor(text: &mut Peekable<Chars>, variables: &Variables) -> u32 {
    let base = match text.next().unwrap() {
        '(' => (sum(text, variables), text.next()).0,
        digit if digit.is_ascii_digit() => {
            let rest: String = std::iter::from_fn(|| text.next_if(char::is_ascii_digit)).collect();
            format!("{digit}{rest}").parse().unwrap()
        }
        name => variables[&name],
    };
    text.next_if_eq(&'^').map_or(base, |_| base.pow(factor(text, variables)))
}

/// A cell's value, with `noise` in the bits that it leaves open.
fn cell_value(cell: &str, width: u8, variables: &Variables, noise: u32) -> u32 {
    let pattern = cell.repeat(if cell.len() == 1 { width.into() } else { 1 });
    let value = if cell.contains(['L', 'H', 'X']) {
        let bit = |(index, c): (usize, char)| match c {
            'X' => noise & 1 << index,
            'L' | 'H' => u32::from(c == 'H') << index,
            name => (variables[&name] & 1) << index,
        };
        pattern.chars().rev().enumerate().map(bit).sum()
    } else {
        sum(&mut cell.chars().peekable(), variables)
    };
    value & mask(width)
}

fn width(port: &Port) -> u8 {
    port.pins.len() as u8
}

fn check_row(unit: &Unit, table: &FunctionTable, row: &TableRow, rng: &mut TestRng) -> Result<(), String> {
    let mut registers: Vec<u32> =
        unit.registers.iter().map(|register| rng.random::<u32>() & mask(register.width)).collect();
    let mut variables = Variables::new();
    let (mut before, mut now) = (0u64, 0u64);
    for (column, cell) in table.inputs.iter().zip(&row.inputs) {
        let Some(port) = unit.ports.iter().find(|port| port.name == column) else {
            assert_eq!(column, "q", "a heading that is not a port");
            registers[0] = cell_value(cell, unit.registers[0].width, &variables, rng.random());
            continue;
        };
        let bits = if cell.len() == 1 { width(port) } else { 1 };
        for name in cell.chars().filter(char::is_ascii_lowercase) {
            variables.insert(name, rng.random::<u32>() & mask(bits));
        }
        let (from, to) = match cell.as_str() {
            "↑" => (0, 1),
            "↓" => (1, 0),
            _ => [cell_value(cell, width(port), &variables, rng.random()); 2].into(),
        };
        before |= u64::from(from) << port.first;
        now |= u64::from(to) << port.first;
    }
    variables.extend(registers.first().map(|&value| ('q', value)));
    let address = unit.port("A").map_or(0, |port| port.value(now) as usize);
    let mut memories: Vec<Arc<Vec<u8>>> = vec![];
    for memory in &unit.memories {
        let word = rng.random::<u8>() & mask(memory.width) as u8;
        let mut words = vec![word ^ 1; 1 << memory.address_bits];
        words[address] = word;
        variables.insert('m', word.into());
        memories.push(Arc::new(words));
    }

    let mut storage = Storage { registers: &mut registers, memories: &mut memories };
    storage.update(unit, before, now, |_, _, _| {});
    let outputs = storage.outputs(unit, now);
    for (column, cell) in table.outputs.iter().zip(&row.outputs).filter(|(_, cell)| *cell != "X") {
        let (found, bits) = match unit.ports.iter().find(|port| port.name == column) {
            Some(port) => {
                ((port.value(outputs.low | outputs.high) != 0).then(|| port.value(outputs.high)), width(port))
            }
            None if column == "q" => (Some(registers[0]), unit.registers[0].width),
            None => (Some(memories[0][address].into()), 8),
        };
        let expected = (cell != "Z").then(|| cell_value(cell, bits, &variables, found.unwrap_or(0)));
        if found != expected {
            return Err(format!("{column} is {found:?}, not {expected:?}, with {variables:?}"));
        }
    }
    Ok(())
}

fn logic_parts() -> Vec<&'static Part> {
    parts::all().iter().filter(|part| matches!(part.kind, PartKind::Package | PartKind::Cell)).collect()
}

#[test]
fn every_part_follows_its_function_table() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for part in logic_parts() {
        assert!(part.table.rows.len() >= 2 && !part.about.is_empty(), "{} needs a table and a description", part.name);
        for row in &part.table.rows {
            let shape = (row.inputs.len(), row.outputs.len());
            assert_eq!(shape, (part.table.inputs.len(), part.table.outputs.len()), "{}: {row:?}", part.name);
            for unit in part.units.iter().cycle().take(48) {
                check_row(unit, &part.table, row, &mut rng)
                    .unwrap_or_else(|error| panic!("{}: {row:?}: {error}", part.name));
            }
        }
    }
    assert_eq!(logic_parts().iter().filter(|part| part.kind == PartKind::Package).count(), 49);
}

#[test]
fn a_wrong_row_is_noticed() {
    for (part, table) in [
        ("74LS00", "A B | Y\n H H | H"),
        ("74LS153", "/1G B A 1C | Y\n L L L XXaX | Xa"),
        ("74LS595", "/SRCLR SRCLK SER | q\n H ↑ s | 2×q"),
    ] {
        let (unit, table) = (&parts::find(part).unwrap().units[0], FunctionTable::parse(table));
        let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        assert!((0..48).any(|_| check_row(unit, &table, &table.rows[0], &mut rng).is_err()), "{part}");
    }
}

#[test]
fn pin_numbers_and_names_are_unique_and_fill_the_package() {
    for part in logic_parts() {
        let pins: Vec<_> = part.units.iter().flat_map(Unit::pins).map(|(_, pin)| pin).chain(&part.supply).collect();
        assert_eq!(pins.iter().map(|pin| &pin.name).collect::<HashSet<_>>().len(), pins.len(), "{}", part.name);
        let Some(count) = part.package_pins else { continue };
        let numbers: HashSet<u8> =
            pins.iter().filter_map(|pin| pin.number).filter(|number| (1..=count).contains(number)).collect();
        let unconnected = match part.name {
            "74LS20" | "74LS21" => 2,
            "74LS30" => 3,
            "HM6264" => 1,
            _ => 0,
        };
        assert_eq!((numbers.len(), pins.len() + unconnected), (pins.len(), count.into()), "{}", part.name);
    }
}
