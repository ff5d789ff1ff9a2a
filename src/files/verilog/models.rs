//! A Verilog module for each kind of unit, written from its primitives.

use super::{concatenation, identifier, range};
use crate::circuit::parts::{Expr, Memory, Op, Part, Port, PortRole, Register, Strength, Unit, Update, mask};

/// The modules that a board has asked for. Sections of a package that behave alike share one.
#[derive(Default)]
pub struct Models(Vec<Model>);

struct Model {
    part: &'static Part,
    name: String,
    body: String,
}

impl Models {
    pub fn module_for(&mut self, part: &'static Part, unit: &Unit) -> String {
        let body = Writer { unit, lines: vec![], slices: vec![], both_forced: vec![] }.body();
        let kin: Vec<&Model> = self.0.iter().filter(|model| model.part.name == part.name).collect();
        if let Some(model) = kin.iter().find(|model| model.body == body) {
            return model.name.clone();
        }
        let variant = if kin.is_empty() { String::new() } else { format!("_{}", kin.len() + 1) };
        let name = identifier(&format!("part {}{variant}", part.name));
        self.0.push(Model { part, name: name.clone(), body });
        name
    }

    pub fn text(&self) -> String {
        include_str!("templates/parts.v").to_string() + &self.modules()
    }

    pub fn modules(&self) -> String {
        let module =
            |Model { part, name, body }: &Model| format!("\n// {}: {}\nmodule {name} {body}", part.name, part.title);
        self.0.iter().map(module).collect()
    }
}

pub fn register_name(register: &Register) -> String {
    identifier(&format!("r {}", register.name))
}

pub fn memory_name(memory: &Memory) -> String {
    identifier(&format!("m {}", memory.name))
}

pub fn needs_tick(unit: &Unit) -> bool {
    unit.registers.iter().any(|register| !matches!(register.update, Update::Held))
        || unit.memories.iter().any(|memory| !memory.writes.is_empty())
}

/// The module's output for a port, and the one that says when it is driven if that is not always.
pub fn output_names(unit: &Unit, port: &Port) -> Option<(String, Option<String>)> {
    let (name, drive) = (identifier(port.name), unit.drive_of(port.first.into())?);
    let enable = matches!(drive.strength, Strength::When(_)).then(|| format!("{name}_on"));
    Some((if port.role == PortRole::Bidirectional { format!("{name}_out") } else { name }, enable))
}

struct Writer<'a> {
    unit: &'a Unit,
    lines: Vec<String>,
    /// Verilog can take bits only from something with a name.
    slices: Vec<&'a Expr>,
    /// While outputs are being written: each register's set and clear, and the text of both at once.
    both_forced: Vec<([&'a Expr; 2], String)>,
}

impl<'a> Writer<'a> {
    fn body(mut self) -> String {
        let unit = self.unit;
        let mut parameters: Vec<String> = vec![];
        let mut ports: Vec<String> = Vec::from_iter(needs_tick(unit).then(|| "input tick".into()));
        for register in &unit.registers {
            let (name, range) = (register_name(register), range(register.width.into()));
            parameters.push(format!("parameter [{}:0] {name}_start = 0", register.width - 1));
            self.lines.push(match register.update {
                Update::Level { .. } => format!("wire {range}{name};"),
                _ => format!("reg {range}{name} = {name}_start;"),
            });
        }
        for memory in &unit.memories {
            let (name, last) = (memory_name(memory), mask(memory.address_bits));
            parameters.push(format!("parameter {name}_file = \"\""));
            self.lines.push(format!("reg {}{name} [0:{last}];", range(memory.width.into())));
            self.lines.push(format!("initial $readmemh({name}_file, {name});"));
        }
        unit.registers.iter().for_each(|register| self.register(register));
        unit.memories.iter().for_each(|memory| self.writes(memory));
        // An output reads a set or clear pin only to show both at once. With no delay, reading one alone would let
        // a reset that ends itself do so before it had reached the register.
        for (set, clear) in
            unit.registers.iter().filter_map(|register| register.set.as_ref().zip(register.clear.as_ref()))
        {
            let both = format!("({} & {})", self.expr(set), self.expr(clear));
            self.both_forced.push(([set, clear], both));
        }
        for port in &unit.ports {
            let range = range(port.pins.len());
            ports.extend(port.role.reads().then(|| format!("input {range}{}", identifier(port.name))));
            let Some(((name, on), drive)) = output_names(unit, port).zip(unit.drive_of(port.first.into())) else {
                continue;
            };
            ports.push(format!("output {range}{name}"));
            let value = self.expr(&drive.value);
            self.lines.push(format!("assign {name} = {value};"));
            if let (Some(on), Strength::When(enable)) = (on, &drive.strength) {
                ports.push(format!("output {on}"));
                let enable = self.expr(enable);
                self.lines.push(format!("assign {on} = {enable};"));
            }
        }
        let list = |items: &[String]| format!("(\n  {}\n)", items.join(",\n  "));
        let parameters = if parameters.is_empty() { String::new() } else { format!("#{} ", list(&parameters)) };
        format!("{parameters}{};\n  {}\nendmodule\n", list(&ports), self.lines.join("\n  "))
    }

    /// Declares a wire whose rise makes something happen, and returns the event.
    fn trigger(&mut self, name: &str, value: &str) -> String {
        self.lines.push(format!("wire `SETTLE {name} = {value};"));
        format!("posedge {name}")
    }

    /// Declares a register that holds what an expression came to before the present edge.
    fn sample(&mut self, name: &str, expr: &'a Expr, start: &str) {
        let value = self.expr(expr);
        self.lines.push(format!("reg {}{name} = {start};", range(expr.width.into())));
        self.lines.push(format!("`KEEP({name}, ({value}))"));
    }

    fn register(&mut self, register: &'a Register) {
        let (name, width) = (register_name(register), register.width);
        let [clear, set] = [&register.clear, &register.set].map(|force| force.as_ref().map(|expr| self.expr(expr)));
        // Set rises again when a clear that overrode it ends.
        let set = set.map(|set| clear.as_ref().map_or(set.clone(), |clear| format!("{set} & ~({clear})")));
        let forces =
            [(clear, "clear", 0), (set, "set", mask(width))].into_iter().filter_map(|(condition, job, value)| {
                Some((condition?, format!("{name}_{job}"), format!("{width}'d{value}")))
            });
        let (mut events, mut choices): (Vec<String>, Vec<String>) = (vec![], vec![]);
        match &register.update {
            Update::Oscillator => return self.lines.push(format!("`EACH_TICK {name} <= ~{name};")),
            Update::Level { enable, data } => {
                let forced: String = forces.map(|(condition, _, value)| format!("{condition} ? {value} : ")).collect();
                let (enable, data) = (self.expr(enable), self.expr(data));
                self.lines.push(format!("reg {}{name}_kept = {name}_start;", range(width.into())));
                self.lines.push(format!("`KEEP({name}_kept, {name})"));
                return self.lines.push(format!("assign {name} = {forced}{enable} ? {data} : {name}_kept;"));
            }
            Update::Edge { .. } | Update::Held => {}
        }
        for (condition, wire, value) in forces {
            events.push(self.trigger(&wire, &condition));
            choices.push(format!("if ({wire}) {name} <= {value};"));
        }
        if let Update::Edge { clock, next } = &register.update {
            self.sample(&format!("{name}_next"), next, &format!("{name}_start"));
            let clock = self.expr(clock);
            events.push(self.trigger(&format!("{name}_clock"), &clock));
            choices.push(format!("{name} <= {name}_next;"));
        }
        if !events.is_empty() {
            self.lines.push(format!("always @({})\n    {}", events.join(" or "), choices.join("\n    else ")));
        }
    }

    fn writes(&mut self, memory: &'a Memory) {
        let name = memory_name(memory);
        for (number, write) in (1..).zip(&memory.writes) {
            let fields = [("enable", &write.enable), ("address", &write.address), ("data", &write.data)];
            let (event, [enable, address, data]) = match &write.clock {
                None => ("`EACH_TICK".into(), fields.map(|(_, expr)| self.expr(expr))),
                Some(clock) => {
                    let clock = self.expr(clock);
                    let event = self.trigger(&format!("{name}_clock{number}"), &clock);
                    let sampled = fields.map(|(field, expr)| {
                        let sample = format!("{name}_{field}{number}");
                        self.sample(&sample, expr, "0");
                        sample
                    });
                    (format!("always @({event})"), sampled)
                }
            };
            self.lines.push(format!("{event} if ({enable}) {name}[{address}] <= {data};"));
        }
    }

    fn expr(&mut self, expr: &'a Expr) -> String {
        if let Some((_, both)) = self.both_forced.iter().find(|(forces, _)| forces.contains(&expr)) {
            return both.clone();
        }
        let width = expr.width;
        let mut binary = |a: &'a Expr, sign: &str, b: &'a Expr| format!("({} {sign} {})", self.expr(a), self.expr(b));
        match &expr.op {
            Op::And(a, b) => binary(a, "&", b),
            Op::Or(a, b) => binary(a, "|", b),
            Op::Xor(a, b) => binary(a, "^", b),
            Op::Add(a, b) => binary(a, "+", b),
            Op::Const(value) => format!("{width}'d{value}"),
            Op::Pins(first) => {
                let port = self.unit.pin((*first).into()).0;
                bits(&identifier(port.name), port.pins.len() as u8, first - port.first, width)
            }
            Op::Register(index) => register_name(&self.unit.registers[usize::from(*index)]),
            Op::Read { memory, address } => {
                format!("{}[{}]", memory_name(&self.unit.memories[usize::from(*memory)]), self.expr(address))
            }
            Op::Not(a) => {
                let a = self.expr(a);
                a.strip_prefix('~').map_or_else(|| format!("~{a}"), String::from)
            }
            Op::Equals(a, value) => format!("({} == {}'d{value})", self.expr(a), a.width),
            Op::Slice(word, first) => bits(&self.named(word), word.width, *first, width),
            Op::Concat(words) => {
                concatenation(words.iter().filter(|word| word.width > 0).map(|word| self.expr(word)).collect())
            }
            Op::Select { index, options } => {
                let (selector, options) = (self.expr(index), options.iter().map(|option| self.expr(option)));
                let choice = |rest: String, (value, option): (usize, String)| match (value, index.width) {
                    (0, _) => option,
                    (_, 1) => format!("({selector} ? {option} : {rest})"),
                    (_, width) => format!("({selector} == {width}'d{value} ? {option} : {rest})"),
                };
                options.enumerate().fold(String::new(), choice)
            }
        }
    }

    fn named(&mut self, word: &'a Expr) -> String {
        if matches!(word.op, Op::Register(_)) {
            return self.expr(word);
        }
        let number = self.slices.iter().position(|&known| known == word).unwrap_or_else(|| {
            let value = self.expr(word);
            self.lines.push(format!("wire {}word{} = {value};", range(word.width.into()), self.slices.len()));
            self.slices.push(word);
            self.slices.len() - 1
        });
        format!("word{number}")
    }
}

/// Some bits of a name that is `whole` bits wide.
pub fn bits(name: &str, whole: u8, first: u8, width: u8) -> String {
    match width {
        _ if width == whole => name.into(),
        1 => format!("{name}[{first}]"),
        _ => format!("{name}[{}:{first}]", first + width - 1),
    }
}
