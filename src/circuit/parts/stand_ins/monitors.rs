//! The monitor. It writes what arrives on its pins into memories, at places that it counts from the blanking signals.

use super::stand_in;
use crate::circuit::parts::builder::bus;
use crate::circuit::parts::{Expr, Part, Shape, Unit, UnitBuilder, Write};

/// The dots by which the mixer's output trails the blanking.
const MIXER_DELAY: usize = 2;

/// A port's name, its width, and the dots by which its pixels trail the blanking.
type Tap = (&'static str, u8, usize);

pub fn parts() -> Vec<Part> {
    const ABOUT: &str = "This stand-in records red, green and blue in the middle of each dot of the picture, and \
                         counts sync pulses. Its other inputs record the palette index and each layer before the \
                         mixer.";
    vec![
        stand_in("RGB-MONITOR", "Stand-in monitor", in_colour(&[("OBJ", 6, 1)]), ABOUT),
        stand_in("RGB-MONITOR2", "Stand-in monitor for two layers", in_colour(&[("OBJ", 6, 0), ("SCR", 7, 0)]), ABOUT),
    ]
}

/// It looks in the middle of a dot, because blanking cuts the last one short.
fn in_colour(layers: &[Tap]) -> Unit {
    let mut monitor = Monitor::with_taps(layers);
    let index = monitor.unit.data("PIX", &bus("PIX", 8));
    let [red, green, blue] = ["R", "G", "B"].map(|gun| monitor.unit.data(gun, &bus(gun, 4)));
    let middle = !&monitor.clock;
    for (name, data) in [("PIX", index), ("RG", Expr::concat([green, red])), ("B", blue)] {
        monitor.record(name, data, MIXER_DELAY, middle.clone());
    }
    monitor.unit.finish()
}

pub struct Monitor {
    pub unit: UnitBuilder,
    clock: Expr,
    /// Column, row and whether the beam is lit: now, one dot ago and two dots ago.
    beams: Vec<Expr>,
}

impl Monitor {
    /// Each tap is recorded at the end of its dot.
    pub fn with_taps(taps: &[Tap]) -> Self {
        let mut unit = UnitBuilder::new(Shape::Box);
        let pixels: Vec<Expr> = taps.iter().map(|&(name, width, _)| unit.data(name, &bus(name, width))).collect();
        let in_line = unit.control("/HBLANK", "");
        let in_frame = unit.control("/VBLANK", "");
        let sync = unit.control("/SYNC", "");
        let clock = unit.clock("CLK", "");

        let (x, y, was_lit) = (unit.register("x", 8), unit.register("y", 8), unit.register("was lit", 1));
        let lit = &in_line & &in_frame;
        let zero = Expr::constant(0, 8);
        unit.on_rise(&x, &clock, in_line.choose(&x.plus_one(), &zero));
        unit.on_rise(&y, &clock, in_frame.choose(&(&y + (&was_lit & !in_line).widened(8)), &zero));
        unit.on_rise(&was_lit, &clock, lit.clone());
        let (pulses, was_in_sync) = (unit.register("sync pulses", 16), unit.register("was in sync", 1));
        unit.on_rise(&pulses, &clock, &pulses + (&was_in_sync & &sync).widened(16));
        unit.on_rise(&was_in_sync, &clock, !sync);

        let mut beams = vec![Expr::concat([x, y, lit])];
        for (earlier, name) in ["beam, one late", "beam, two late"].into_iter().enumerate() {
            let late = unit.register(name, beams[earlier].width);
            unit.on_rise(&late, &clock, beams[earlier].clone());
            beams.push(late);
        }
        let mut monitor = Self { unit, clock: clock.clone(), beams };
        for (&(name, _, delay), data) in taps.iter().zip(pixels) {
            monitor.record(name, data, delay, clock.clone());
        }
        monitor
    }

    fn record(&mut self, name: &'static str, data: Expr, delay: usize, clock: Expr) {
        let (beam, width) = (&self.beams[delay], data.width);
        let address = beam.slice(0, 16);
        let write = Write { clock: Some(clock), enable: beam.bit(16), address: address.clone(), data };
        self.unit.memory(name, &address, width, vec![write]);
    }
}
