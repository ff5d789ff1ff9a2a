//! The cartridge and the RAMs.

use super::StandIn;

pub const PARTS: &[StandIn] = &[
    (
        "EXTERNAL-BUS",
        "Stand-in address pins",
        concat!(
            "in CPU 16; in SOURCE 16; control DMA; control WRITE;",
            "out A = DMA ? SOURCE : CPU; out WR = WRITE & !DMA & CPU[15:9] != $7F;",
        ),
        "The cartridge and the work RAM share one bus. While DMA copies from them, the processor's address does not \
         reach it.",
    ),
    (
        "CARTRIDGE",
        "Stand-in cartridge",
        CARTRIDGE,
        "This stand-in holds the program, up to 32 KB of RAM, and an MBC1, MBC3 or MBC5 to switch their banks.",
    ),
    (
        "CHAINED-RAM",
        "Stand-in work RAM",
        concat!(
            "in IN 8; in A 16; in D 8; control WR; clock STEP; ram contents 13; on STEP;",
            "own = A[15:14] == 3; contents[A] <= D if WR & own; out Q = own ? contents[A] : IN;",
        ),
        "This memory has 8 KB, at $C000 and again at $E000.",
    ),
    (
        "HIGH-RAM",
        "Stand-in high RAM",
        HIGH_RAM,
        "This stand-in has the 127 bytes at $FF80, and sound registers that keep their values but make no sound. For \
         other addresses it passes on the byte from the picture processor or from the external bus.",
    ),
];

const CARTRIDGE: &str = concat!(
    "in A 16; in D 8; control WR; clock STEP; rom contents 23; ram saved 15; on STEP;",
    // The bench sets the first three from the header. The mapper is none, MBC1, MBC3 or MBC5.
    "reg mapper 2; reg last_bank 9; reg last_saved 15; reg enabled; reg bank 9; reg upper 4; reg mode;",
    "area = WR ? A[15:13] : 7;",
    "enabled <= area == 0 ? D[3:0] == 10 : enabled;",
    "bank <= area != 1 ? bank : mapper == 3 & A[12] ? {D[0], bank[7:0]} : {bank[8], D};",
    "upper <= area == 2 ? D[3:0] : upper; mode <= area == 3 ? D[0] : mode;",
    "banked = pick(mapper, 1, {upper[1:0], bank[4:0] | bank[4:0] == 0}, bank[6:0] | bank[6:0] == 0, bank);",
    "fixed = mapper == 1 & mode ? {upper[1:0], 0'5} : 0;",
    "place = {mapper[1] | mapper[0] & mode ? upper[1:0] : 0, A[12:0]} & last_saved;",
    // On an MBC3, banks from 8 up are the clock.
    "open = (enabled | mapper == 0) & last_saved[0] & !(mapper == 2 & upper[3]) & A[15:13] == 5;",
    "saved[place] <= D if WR & open;",
    "out Q = A[15] ? (open ? saved[place] : $FF) : contents[{(A[14] ? banked : fixed) & last_bank, A[13:0]}];",
);

/// The second half of the memory gives the bits that always read as 1, for each address from $FF00.
const HIGH_RAM: &str = concat!(
    "in IN 8; in VIDEO 8; in A 16; in D 8; control WR; clock STEP; ram contents 9; on STEP;",
    "own = A[15:8] == $FF;",
    // No sound channel ever plays, so NR52 keeps only its switch.
    "contents[A[7:0]] <= A[7:0] == $26 ? D & $80 : D if WR & own;",
    "video = A[15:13] == 4 | A[15:8] == $FE | A[15:4] == $FF4;",
    "out Q = video ? VIDEO : own ? contents[A[7:0]] | contents[{1, A[7:0]}] : IN;",
);
