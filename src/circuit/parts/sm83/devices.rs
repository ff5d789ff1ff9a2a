//! The timer, the serial port, the keys and the interrupts. Their timing follows the die's own cells.

use super::StandIn;

pub const PARTS: &[StandIn] = &[
    (
        "TIMER",
        "Stand-in timer and serial port",
        TIMER,
        "This stand-in has DIV, TIMA, TMA and TAC, and a serial port with nothing plugged in.",
    ),
    ("JOYPAD", "Stand-in joypad", JOYPAD, "A program reads four of the eight keys at a time, at $FF00."),
    (
        "INTERRUPTS",
        "Stand-in interrupt logic",
        INTERRUPTS,
        "This stand-in has IF and IE. A running processor sees the requests from the first half of a machine cycle, \
         on IRQ. A halted one sees them all, on WAKE.",
    ),
];

const TIMER: &str = concat!(
    "in IN 8; in A 16; in D 8; control WR; clock STEP; on STEP;",
    "reg div 14; reg tima 8; reg tma 8; reg tac 3; reg top; reg reloading; reg sb 8; reg sc 2; reg shifts 4;",
    "own = A[15:3] == $1FE0; written = WR & own ? A[2:0] : 0;",
    // A name that ends in 1 is the value after the cycle's write, and in 2 after the tick that ends the cycle.
    "div1 = written == 4 ? 0 : div; div2 = div1 + 1; div <= div2;",
    "tac1 = written == 7 ? D[2:0] : tac; tac <= tac1; tma1 = written == 6 ? D : tma; tma <= tma1;",
    // TIMA counts whenever its tap of the divider falls, even if a write is the cause.
    "tap = pick(tac, 0, 0, 0, 0, $80, 2, 8, $20); tap1 = pick(tac1, 0, 0, 0, 0, $80, 2, 8, $20);",
    "high = (div1 & tap1) != 0; loaded = reloading | written == 5;",
    "tima1 = reloading ? tma1 : written == 5 ? D : tima + ((div & tap) != 0 & !high);",
    "overflows = top & !loaded & !tima1[7]; top <= tima1[7] & !reloading; reloading <= overflows;",
    "tima <= overflows ? tma1 : tima1 + (high & (div2 & tap1) == 0);",
    "ticks = sc == 3 & div[5] & !div2[5] & written != 2; sent = ticks & shifts == 15;",
    "shifts <= written == 2 ? 0 : shifts + ticks; sc <= written == 2 ? {D[7], D[0]} : sent ? 1 : sc;",
    "sb <= written == 1 ? D : ticks & shifts[0] ? {sb[6:0], 1} : sb;",
    "out Q = own ? pick(A[2:0], IN, sb, {sc[1], $3F, sc[0]}, IN, div[13:6], tima, tma, {$1F, tac}) : IN;",
    "out INT = {sent, overflows};",
);

/// The bench sets `keys`: right, left, up, down, A, B, Select and Start, from bit 0.
const JOYPAD: &str = concat!(
    "in IN 8; in A 16; in D 8; control WR; clock STEP; reg keys 8; reg rows 2; reg was_down; on STEP;",
    "own = A == $FF00; rows <= WR & own ? D[5:4] : rows;",
    "down = (rows[0] ? 0 : keys[3:0]) | (rows[1] ? 0 : keys[7:4]); was_down <= down != 0;",
    "out Q = own ? {3, rows, !down} : IN; out INT = down != 0 & !was_down; out KEY = down != 0;",
);

/// STAT has that line's level after each dot of the cycle, the earliest in bit 0. VBLANK has its level before the last
/// dot and after it.
const INTERRUPTS: &str = concat!(
    "in IN 8; in A 16; in D 8; in STAT 4; in VBLANK 2; in INT 3; control WR; control ACK; clock STEP; on STEP;",
    "reg flags 5; reg enables 8; reg was_stat; reg was_blank; was_stat <= STAT[3]; was_blank <= VBLANK[1];",
    "rises = STAT & !{STAT[2:0], was_stat};",
    "early = flags | {rises[1:0] != 0, VBLANK[0] & !was_blank};",
    "blanks = VBLANK[1] & !VBLANK[0]; late = early | {rises != 0, blanks};",
    "asked = early & enables[4:0]; first = asked & (!asked + 1);",
    // A write has ended by the last half dot, which is when the vertical blank starts.
    "flags <= (WR & A == $FF0F ? D[4:0] | {rises[3], blanks} : late) & !(ACK ? first : 0) | {INT, 0'2};",
    "enables <= WR & A == $FFFF ? D : enables;",
    "out Q = A == $FF0F ? {7, early} : A == $FFFF ? enables : IN;",
    "out VECTOR = {asked != 0, first[4], first[3] | first[2], first[3] | first[1]};",
    "out IRQ = asked != 0; out WAKE = (late & enables[4:0]) != 0;",
);
