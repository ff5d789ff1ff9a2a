//! Flip-flops, registers, latches and the shift register.

use super::builder::numbered;
use super::{Expr, Part, Shape, Unit, UnitBuilder, Update};

const OCTAL_D: [u8; 8] = [3, 4, 7, 8, 13, 14, 17, 18];
const OCTAL_Q: [u8; 8] = [2, 5, 6, 9, 12, 15, 16, 19];
const OCTAL: [[u8; 8]; 2] = [OCTAL_D, OCTAL_Q];
const IN_ROWS: [[u8; 8]; 2] = [[2, 3, 4, 5, 6, 7, 8, 9], [19, 18, 17, 16, 15, 14, 13, 12]];
const REGISTER_TABLE: &str =
    "/CLR CLK D | Q\n L X X | L | clear\n H ↑ d | d | load\n H L X | q | hold\n H ↓ X | q | hold";

pub fn parts() -> Vec<Part> {
    vec![
        Part::package(
            "74LS74",
            "Dual D flip-flop",
            14,
            vec![d_type(1, [2, 3, 4, 1, 5, 6]), d_type(2, [12, 11, 10, 13, 9, 8])],
        )
        .described(
            "A D flip-flop remembers the level that was on D when the clock last rose. /PR sets it and /CLR clears \
             it, without waiting for the clock.",
            "/PR /CLR CLK D | Q /Q
                 L H X X | H L | preset
                 H L X X | L H | clear
                 L L X X | H H | both, for as long as they last
                 H H ↑ H | H L | load 1
                 H H ↑ L | L H | load 0
                 H H L X | q 1-q | hold",
        ),
        Part::package(
            "74LS112",
            "Dual J-K flip-flop",
            16,
            vec![jk(1, [3, 2, 1, 4, 15, 5, 6]), jk(2, [11, 12, 13, 10, 14, 9, 7])],
        )
        .described(
            "A JK flip-flop remembers one bit. When the clock falls, J sets the bit, K clears it, and both together \
             invert it.",
            "/PR /CLR /CLK J K | Q /Q
                 L H X X X | H L | preset
                 H L X X X | L H | clear
                 L L X X X | H H | both, for as long as they last
                 H H ↓ L L | q 1-q | hold
                 H H ↓ H L | H L | set
                 H H ↓ L H | L H | reset
                 H H ↓ H H | 1-q q | toggle
                 H H H X X | q 1-q | hold",
        ),
        Part::package(
            "74LS174",
            "Hex D register",
            16,
            vec![register(&[3, 4, 6, 11, 13, 14], &[2, 5, 7, 10, 12, 15], &[], 9)],
        )
        .described("This register stores six bits when the clock rises, and keeps them.", REGISTER_TABLE),
        Part::package(
            "74LS175",
            "Quad D register",
            16,
            vec![register(&[4, 5, 12, 13], &[2, 7, 10, 15], &[3, 6, 11, 14], 9)],
        )
        .described(
            "This register stores four bits when the clock rises. Each bit has a true and an inverted output.",
            "/CLR CLK D | Q /Q\n L X X | L H | clear\n H ↑ d | d 15-d | load\n H L X | q 15-q | hold",
        ),
        Part::package("74LS273", "Octal D register", 20, vec![register(&OCTAL_D, &OCTAL_Q, &[], 11)]).described(
            "This register stores a byte when the clock rises, and keeps it until the next rise.",
            REGISTER_TABLE,
        ),
        Part::package("74LS373", "Octal transparent latch", 20, vec![three_state_byte(false, OCTAL)]).described(
            "While LE is high, the outputs copy the eight inputs. When LE falls, the latch keeps the last byte.",
            "/OE LE D | Q\n L H d | d | transparent\n L L X | q | hold\n H X X | Z | off",
        ),
        Part::package("74LS374", "Octal D register, three-state", 20, vec![three_state_byte(true, OCTAL)]).described(
            "This register stores a byte when the clock rises, and puts it on a bus while /OE is low.",
            "/OE CLK D | Q\n L ↑ d | d | load\n L L X | q | hold\n H X X | Z | off",
        ),
        Part::package(
            "74LS574",
            "Octal D register, three-state, pins in rows",
            20,
            vec![three_state_byte(true, IN_ROWS)],
        )
        .described(
            "This register works as the '374 does. Its inputs are all on one side and its outputs on the other, \
             which makes a circuit board easier to lay out.",
            "/OE CLK D | Q\n L ↑ d | d | load\n L L X | q | hold\n H X X | Z | off",
        ),
        Part::package("74LS595", "8-bit serial-in shift register", 16, vec![serial_to_parallel()]).described(
            "This chip takes in one bit from SER at each rise of SRCLK. A rise of RCLK then copies all eight to the \
             outputs at once. QH' feeds the SER of the next chip in a chain.",
            "/SRCLR SRCLK RCLK /OE SER | Q QH' q
             L X X X X | X L L | clear
             H ↑ X X s | X X 2×q+s | shift SER in
             H L X X X | X q÷128 q | hold
             H X ↑ L X | q X q | copy to the outputs
             X X X H X | Z X X | outputs off",
        ),
        Part::package("74LS259", "8-bit addressable latch", 16, vec![addressable_latch()]).described(
            "This chip has eight one-bit latches. A three-bit number picks one, and that latch copies D while /G is \
             low.",
            "/CLR /G A D | Q
             L H X X | L | clear
             H H X X | XXXXXXXq | all eight hold
             H L 0 d | XXXXXXXd | write latch 0; the others hold
             H L 1 d | XXXXXXdq | write latch 1; the others hold
             H L 2 d | XXXXXdXq | write latch 2; the others hold
             H L 3 d | XXXXdXXq | write latch 3; the others hold
             H L 4 d | XXXdXXXq | write latch 4; the others hold
             H L 5 d | XXdXXXXq | write latch 5; the others hold
             H L 6 d | XdXXXXXq | write latch 6; the others hold
             H L 7 d | dXXXXXXq | write latch 7; the others hold
             L L a d | d×2^a | write one latch and clear the others",
        ),
        Part::package("74LS194", "4-bit two-way shift register", 16, vec![shifter()]).described(
            "This shift register loads four bits at once, or moves them one place on each clock. S1 and S0 choose \
             whether it loads, holds, shifts left or shifts right.",
            "/CLR S1 S0 CLK SR SL D | Q
             L X X X X X X | L | clear
             H H H ↑ X X d | d | load
             H L H ↑ r X X | 2×q+r | shift toward QD
             H H L ↑ X l X | q÷2+8×l | shift toward QA
             H L L ↑ X X X | q | hold
             H X X L X X X | q | hold",
        ),
    ]
}

fn d_type(n: u8, [d, clock, preset, clear, q, not_q]: [u8; 6]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let bit = unit.register("Q", 1);
    let d = unit.data("D", &format!("{n}D:{d}"));
    let clock = unit.clock("CLK", &format!("{n}CLK:{clock}"));
    unit.on_rise(&bit, &clock, d);
    with_preset_and_clear(unit, &bit, n, [preset, clear, q, not_q])
}

fn jk(n: u8, [j, k, clock, preset, clear, q, not_q]: [u8; 7]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let bit = unit.register("Q", 1);
    let j = unit.data("J", &format!("{n}J:{j}"));
    let k = unit.data("K", &format!("{n}K:{k}"));
    let clock = unit.clock("/CLK", &format!("/{n}CLK:{clock}"));
    unit.on_rise(&bit, &!clock, bit.choose(&!k, &j));
    with_preset_and_clear(unit, &bit, n, [preset, clear, q, not_q])
}

fn with_preset_and_clear(mut unit: UnitBuilder, bit: &Expr, n: u8, [preset, clear, q, not_q]: [u8; 4]) -> Unit {
    let preset = !unit.control("/PR", &format!("/{n}PR:{preset}"));
    let clear = !unit.control("/CLR", &format!("/{n}CLR:{clear}"));
    unit.set_when(bit, preset.clone());
    unit.clear_when(bit, clear);
    // Clear wins inside, but the real part shows both outputs high while both inputs are low.
    unit.output("Q", &format!("{n}Q:{q}"), bit | preset);
    unit.output("/Q", &format!("/{n}Q:{not_q}"), !bit);
    unit.finish()
}

fn register(d: &[u8], q: &[u8], not_q: &[u8], clock: u8) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let d = unit.data("D", &numbered("#D", 1, d));
    let word = unit.register("Q", d.width);
    let clock = unit.clock("CLK", &format!("CLK:{clock}"));
    let clear = !unit.control("/CLR", "/CLR:1");
    unit.on_rise(&word, &clock, d);
    unit.clear_when(&word, clear);
    unit.output("Q", &numbered("#Q", 1, q), word.clone());
    if !not_q.is_empty() {
        unit.output("/Q", &numbered("/#Q", 1, not_q), !word);
    }
    unit.finish()
}

fn three_state_byte(clocked: bool, [d, q]: [[u8; 8]; 2]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let word = unit.register("Q", 8);
    let data = unit.data("D", &numbered("#D", 1, &d));
    let update = match clocked {
        true => Update::Edge { clock: unit.clock("CLK", "CLK:11"), next: data },
        false => Update::Level { enable: unit.control("LE", "LE:11"), data },
    };
    let output_enable = !unit.control("/OE", "/OE:1");
    unit.update(&word, update);
    unit.three_state("Q", &numbered("#Q", 1, &q), word, output_enable);
    unit.finish()
}

fn serial_to_parallel() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let stages = unit.register("stages", 8);
    let shifted = Expr::concat([unit.data("SER", "SER:14"), stages.slice(0, 7)]);
    let clock = unit.clock("SRCLK", "SRCLK:11");
    let clear = !unit.control("/SRCLR", "/SRCLR:10");
    unit.on_rise(&stages, &clock, shifted);
    unit.clear_when(&stages, clear);
    output_register(&mut unit, &stages, "RCLK:12", "/OE:13");
    unit.output("QH'", "QH':9", stages.slice(7, 1));
    unit.finish()
}

/// The second register of the '590 and the '595, which holds a byte steady at the outputs.
pub(super) fn output_register(unit: &mut UnitBuilder, byte: &Expr, clock: &str, enable: &str) {
    let held = unit.register("outputs", 8);
    let clock = unit.clock("RCLK", clock);
    unit.on_rise(&held, &clock, byte.clone());
    let enabled = !unit.control("/OE", enable);
    unit.three_state("Q", "QA:15 QB:1 QC:2 QD:3 QE:4 QF:5 QG:6 QH:7", held, enabled);
}

fn addressable_latch() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let number = unit.data("A", "A:1 B:2 C:3");
    let data = unit.data("D", "D:13");
    let (enabled, clear) = (!unit.control("/G", "/G:14"), !unit.control("/CLR", "/CLR:15"));
    let latch = |(index, name): (u32, &'static str)| {
        let (bit, enable) = (unit.register(name, 1), number.equals(index) & &enabled);
        unit.clear_when(&bit, &clear & !&enable);
        unit.update(&bit, Update::Level { enable, data: data.clone() });
        bit
    };
    let word = Expr::concat((0..).zip(["L0", "L1", "L2", "L3", "L4", "L5", "L6", "L7"]).map(latch));
    unit.output("Q", &numbered("Q#", 0, &[4, 5, 6, 7, 9, 10, 11, 12]), word);
    unit.finish()
}

fn shifter() -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let word = unit.register("Q", 4);
    let d = unit.data("D", "A:3 B:4 C:5 D:6");
    let toward_qd = Expr::concat([unit.data("SR", "SR:2"), word.slice(0, 3)]);
    let toward_qa = Expr::concat([word.slice(1, 3), unit.data("SL", "SL:7")]);
    let mode = Expr::concat([unit.control("S0", "S0:9"), unit.control("S1", "S1:10")]);
    let clock = unit.clock("CLK", "CLK:11");
    let clear = !unit.control("/CLR", "/CLR:1");
    unit.on_rise(&word, &clock, mode.select([word.clone(), toward_qd, toward_qa, d]));
    unit.clear_when(&word, clear);
    unit.output("Q", "QA:15 QB:14 QC:13 QD:12", word);
    unit.finish()
}
