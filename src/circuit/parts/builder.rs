//! Writing a unit down: ports first, then what it stores and what it drives.

use super::{Drive, Expr, Memory, Op, Pin, Port, PortRole, Register, Shape, Strength, Unit, Update, Write};

/// Pins are given as `NAME:number`, separated by spaces. An empty list is one pin named as its port.
pub struct UnitBuilder(Unit);

impl UnitBuilder {
    pub fn new(shape: Shape) -> Self {
        let (ports, registers, memories, drives) = Default::default();
        Self(Unit { shape, ports, registers, memories, drives, idle: None, is_bulky: false })
    }

    pub fn port(&mut self, role: PortRole, name: &'static str, pins: &str) -> Expr {
        let pins: Vec<Pin> = (if pins.is_empty() { name } else { pins })
            .split_whitespace()
            .map(|pin| match pin.split_once(':') {
                Some((name, number)) => Pin::new(name, number.parse().ok()),
                None => Pin::new(pin, None),
            })
            .collect();
        let first = self.0.pins().count() as u8;
        let width = pins.len() as u8;
        assert!(first + width <= 64, "a unit's pins fit one word");
        self.0.ports.push(Port { name, role, first, pins, optional: false });
        Expr { width, op: Op::Pins(first) }
    }

    pub fn data(&mut self, name: &'static str, pins: &str) -> Expr {
        self.port(PortRole::Data, name, pins)
    }

    pub fn control(&mut self, name: &'static str, pins: &str) -> Expr {
        self.port(PortRole::Control, name, pins)
    }

    pub fn clock(&mut self, name: &'static str, pins: &str) -> Expr {
        self.port(PortRole::Clock, name, pins)
    }

    pub fn output(&mut self, name: &'static str, pins: &str, value: Expr) {
        let port = self.port(PortRole::Output, name, pins);
        self.drive(&port, value, Strength::Always);
    }

    pub fn three_state(&mut self, name: &'static str, pins: &str, value: Expr, enable: Expr) {
        let port = self.port(PortRole::Output, name, pins);
        self.drive(&port, value, Strength::When(enable));
    }

    pub fn drive(&mut self, port: &Expr, value: Expr, strength: Strength) {
        let Op::Pins(first) = port.op else { panic!("only pins can be driven") };
        assert_eq!(port.width, value.width, "one bit for each pin");
        self.0.drives.push(Drive { first, value, strength });
    }

    /// Draws the port declared last with bubbles, whatever its pins are called.
    pub fn invert_last_port(&mut self) {
        for pin in self.0.ports.last_mut().into_iter().flat_map(|port| &mut port.pins) {
            pin.inverted = true;
        }
    }

    /// An input that a board file may leave out.
    pub fn optional(&mut self, name: &'static str, pins: &str) -> Expr {
        let input = self.control(name, pins);
        self.0.ports.last_mut().into_iter().for_each(|port| port.optional = true);
        input
    }

    /// A register that holds its value until [`Self::update`] says otherwise.
    pub fn register(&mut self, name: &'static str, width: u8) -> Expr {
        self.0.registers.push(Register { name, width, update: Update::Held, clear: None, set: None });
        Expr { width, op: Op::Register(self.0.registers.len() as u8 - 1) }
    }

    pub fn update(&mut self, register: &Expr, update: Update) {
        self.register_mut(register).update = update;
    }

    pub fn on_rise(&mut self, register: &Expr, clock: &Expr, next: Expr) {
        assert_eq!(register.width, next.width, "a next value as wide as its register");
        self.update(register, Update::Edge { clock: clock.clone(), next });
    }

    pub fn clear_when(&mut self, register: &Expr, condition: Expr) {
        self.register_mut(register).clear = Some(condition);
    }

    pub fn set_when(&mut self, register: &Expr, condition: Expr) {
        self.register_mut(register).set = Some(condition);
    }

    /// Adds a term to [`Unit::idle`].
    pub fn idle_when(&mut self, condition: Expr) {
        self.0.idle = self.0.idle.take().into_iter().chain([condition]).reduce(|all, term| all & term);
    }

    /// Adds a memory and returns the word at `address`.
    pub fn memory(&mut self, name: &'static str, address: &Expr, width: u8, writes: Vec<Write>) -> Expr {
        self.0.memories.push(Memory { name, address_bits: address.width, width, writes, is_socket: false });
        Expr { width, op: Op::Read { memory: self.0.memories.len() as u8 - 1, address: Box::new(address.clone()) } }
    }

    /// Adds a [socket](Memory::is_socket) for bytes, and returns the first.
    pub fn socket(&mut self, name: &'static str, address_bits: u8) -> Expr {
        let first = self.memory(name, &Expr::constant(0, address_bits), 8, vec![]);
        self.0.memories.last_mut().into_iter().for_each(|memory| memory.is_socket = true);
        first
    }

    pub fn write(&mut self, memory: u8, write: Write) {
        self.0.memories[usize::from(memory)].writes.push(write);
    }

    pub fn finish(self) -> Unit {
        self.0
    }

    fn register_mut(&mut self, register: &Expr) -> &mut Register {
        let Op::Register(index) = register.op else { panic!("not a register") };
        &mut self.0.registers[index as usize]
    }
}

/// Pins named by `pattern`, with `#` counting up from `first`, on these package pins.
pub fn numbered(pattern: &str, first: usize, numbers: &[u8]) -> String {
    let pin =
        |(index, number): (usize, &u8)| format!("{}:{number} ", pattern.replace('#', &(first + index).to_string()));
    numbers.iter().enumerate().map(pin).collect()
}

/// `count` pins without numbers: `A0 A1 …`.
pub fn bus(name: &str, count: u8) -> String {
    (0..count).map(|index| format!("{name}{index} ")).collect()
}
