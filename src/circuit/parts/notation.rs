//! A short notation for units with a lot of logic. As text, they take far less of the site's first download than the
//! Rust calls that would build them.
//!
//! | Statement, ended by `;` | Meaning |
//! |---|---|
//! | `in A 16`, `control WR`, `clock CLK` | Input ports. A width of 1 is left out |
//! | `out Q = x` | An output port |
//! | `both D 8`, `drive D = x if y` | A two-way port, and when it is driven |
//! | `reg pc 16`, `ram bytes 13`, `rom bytes 23` | A register of so many bits; a memory of so many address bits |
//! | `name = x` | Names a value |
//! | `on x` | The clock of the statements that follow |
//! | `pc <= x`, `bytes[a] <= x if y` | What is stored as the clock rises |
//! | `idle x` | See [`Unit::idle`](super::Unit::idle) |
//!
//! Values are written as in Verilog, with `?:`, `|`, `^`, `&`, `==`, `!=`, `+`, `-`, `!`, `x[7:4]` and `{high, low}`.
//! `!` inverts every bit, `$FF` is hex, and `x'8` is `x` as eight bits. The narrower of two operands is widened.
//! `pick(i, a, b, …)` is the option that `i` numbers; the last one stands for any that are left out.

use super::builder::bus;
use super::{Expr, Op, PortRole, Strength, UnitBuilder, Write};

/// Binary operators, the loosest first.
const LEVELS: [&[&str]; 5] = [&["|"], &["^"], &["&"], &["==", "!="], &["+", "-"]];

/// Panics on a mistake in the text, which any test that opens the parts library shows.
pub fn describe(unit: &mut UnitBuilder, text: &'static str) {
    let mut reader = Reader { unit, text, names: vec![], clock: Expr::constant(0, 1) };
    while !reader.peek().is_empty() {
        reader.statement();
        reader.expect(";");
    }
}

struct Reader<'a> {
    unit: &'a mut UnitBuilder,
    text: &'static str,
    /// A memory is listed as its first word.
    names: Vec<(&'static str, Expr)>,
    clock: Expr,
}

impl Reader<'_> {
    fn peek(&self) -> &'static str {
        let text = self.text.trim_ascii_start();
        let word = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_/$".contains(byte)).count();
        let sign = if matches!(text.as_bytes(), [b'=' | b'!' | b'<', b'=', ..]) { 2 } else { text.len().min(1) };
        &text[..if word > 0 { word } else { sign }]
    }

    fn take(&mut self) -> &'static str {
        let token = self.peek();
        self.text = &self.text.trim_ascii_start()[token.len()..];
        token
    }

    fn skip(&mut self, token: &str) -> bool {
        self.peek() == token && !self.take().is_empty()
    }

    fn expect(&mut self, token: &str) {
        assert!(self.skip(token), "no {token} before {}", self.text);
    }

    fn width(&mut self) -> u8 {
        if self.peek() == ";" { 1 } else { self.take().parse().expect("a number of bits") }
    }

    fn named(&self, name: &str) -> Expr {
        self.names.iter().find(|known| known.0 == name).unwrap_or_else(|| panic!("no {name}")).1.clone()
    }

    fn after(&mut self, token: &str) -> Expr {
        self.expect(token);
        self.value()
    }

    fn statement(&mut self) {
        match self.take() {
            kind @ ("in" | "control" | "clock" | "both" | "reg" | "ram" | "rom") => {
                let (name, width) = (self.take(), self.width());
                let value = match kind {
                    "reg" => self.unit.register(name, width),
                    "ram" => self.unit.memory(name, &Expr::constant(0, width), 8, vec![]),
                    "rom" => self.unit.socket(name, width),
                    "in" => self.port(PortRole::Data, name, width),
                    "control" => self.port(PortRole::Control, name, width),
                    "clock" => self.port(PortRole::Clock, name, width),
                    _ => self.port(PortRole::Bidirectional, name, width),
                };
                self.names.push((name, value));
            }
            "out" => {
                let (name, value) = (self.take(), self.after("="));
                let port = self.port(PortRole::Output, name, value.width);
                self.unit.drive(&port, value, Strength::Always);
            }
            "drive" => {
                let (name, value, enable) = (self.take(), self.after("="), self.after("if"));
                self.unit.drive(&self.named(name), value, Strength::When(enable));
            }
            "on" => self.clock = self.value(),
            "idle" => {
                let condition = self.value();
                self.unit.idle_when(condition);
            }
            name if self.peek() == "=" => {
                let value = self.after("=").shared();
                self.names.push((name, value));
            }
            name if self.peek() == "[" => {
                let Op::Read { memory, address } = self.postfix(name).op else { panic!("{name} is not a memory") };
                let (data, enable) = (self.after("<="), self.after("if"));
                self.unit.write(memory, Write { clock: Some(self.clock.clone()), enable, address: *address, data });
            }
            name => {
                let (register, next) = (self.named(name), self.after("<="));
                self.unit.on_rise(&register, &self.clock, resized(next, register.width));
            }
        }
    }

    fn port(&mut self, role: PortRole, name: &'static str, width: u8) -> Expr {
        self.unit.port(role, name, &bus(name, if width > 1 { width } else { 0 }))
    }

    fn value(&mut self) -> Expr {
        let first = self.binary(0);
        if self.peek() != "?" {
            return first;
        }
        let (high, low) = (self.after("?"), self.after(":"));
        first.select(alike(vec![low, high]))
    }

    fn binary(&mut self, level: usize) -> Expr {
        let Some(signs) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1);
        while signs.contains(&self.peek()) {
            let sign = self.take();
            let pair = alike(vec![left, self.binary(level + 1)]);
            let (a, b) = (&pair[0], &pair[1]);
            left = match (sign, &b.op) {
                ("|", _) => a | b,
                ("^", _) => a ^ b,
                ("&", _) => a & b,
                ("+", _) => a + b,
                ("-", &Op::Const(number)) => a + Expr::constant(number.wrapping_neg(), a.width),
                ("-", _) => !(!a + b),
                (_, &Op::Const(number)) => a.equals(number),
                _ => (a ^ b).equals(0),
            };
            if sign == "!=" {
                left = !left;
            }
        }
        left
    }

    fn list(&mut self, end: &str) -> Vec<Expr> {
        let mut values = vec![self.value()];
        while !self.skip(end) {
            values.push(self.after(","));
        }
        values
    }

    fn operand(&mut self) -> Expr {
        match self.take() {
            "!" => !self.operand(),
            token => self.postfix(token),
        }
    }

    fn postfix(&mut self, token: &str) -> Expr {
        let number = token.strip_prefix('$').map_or_else(|| token.parse(), |hex| u32::from_str_radix(hex, 16));
        let mut value = match (token, number) {
            (_, Ok(number)) => Expr::constant(number, (number | 1).ilog2() as u8 + 1),
            ("(", _) => self.list(")").remove(0),
            ("{", _) => Expr::concat(self.list("}").into_iter().rev()),
            ("pick", _) => {
                self.expect("(");
                let mut options = self.list(")");
                let index = options.remove(0);
                options.resize(1 << index.width, options[options.len() - 1].clone());
                index.select(alike(options))
            }
            _ => self.named(token),
        };
        if let Op::Read { address, .. } = &mut value.op {
            **address = resized(self.after("["), address.width);
            self.expect("]");
        }
        if self.skip("[") {
            let top = self.width();
            let bottom = if self.skip(":") { self.width() } else { top };
            self.expect("]");
            assert!(top < value.width, "{token} has no bit {top}");
            value = value.slice(bottom, top - bottom + 1);
        }
        if self.skip("'") { resized(value, self.width()) } else { value }
    }
}

fn resized(value: Expr, width: u8) -> Expr {
    match value.op {
        _ if width == value.width => value,
        Op::Const(number) => Expr::constant(number, width),
        _ if width < value.width => value.slice(0, width),
        _ => value.widened(width),
    }
}

fn alike(values: Vec<Expr>) -> Vec<Expr> {
    let width = values.iter().map(|value| value.width).max().unwrap_or(1);
    values.into_iter().map(|value| resized(value, width)).collect()
}
