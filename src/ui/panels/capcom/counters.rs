//! The counters and main buses at the cursor.

use super::reading::{Value, byte, decimal, linked, readouts, value};
use crate::families::capcom::rig::{H_NETS, V_NETS};
use crate::ui::prelude::*;

const MAIN: [Value; 4] = [
    Value {
        id: "record",
        caption: "Record being read",
        nets: "OB2..8",
        show: decimal,
        about: "A record is the four bytes that describe one sprite. This counter goes through all 96 on every line.",
    },
    Value {
        id: "DE",
        caption: "Byte being read",
        nets: "DE0..7",
        show: byte,
        about: "The byte of that record which is on the bus DE. A $ marks a number in hexadecimal.",
    },
    Value {
        id: "slot",
        caption: "Slot being filled",
        nets: "OBA0..4,OVER24",
        show: decimal,
        about: "The next record to match goes into this slot. As built, the counter runs from 8 to 32.",
    },
    Value {
        id: "drawn",
        caption: "Slot being drawn",
        nets: "H16,H32,H64,H128,H256",
        show: decimal,
        about: "Each slot that was filled during the last line gets 16 dots in which to be drawn.",
    },
];

const OTHERS: [Value; 12] = [
    Value {
        id: "byte",
        caption: "Byte of the record",
        nets: "OB0,OB1",
        show: decimal,
        about: "Bytes 0 to 3 of a record are its picture, its attributes, its Y and its X.",
    },
    Value {
        id: "match",
        caption: "Y match, /MATCH",
        nets: "/MATCH",
        show: decimal,
        about: "0 when the byte being read, taken as a Y, is on the line being searched for.",
    },
    Value {
        id: "hit",
        caption: "Record chosen, /HIT",
        nets: "/HIT",
        show: decimal,
        about: "0 when /MATCH is 0 and the byte really is a Y, so that the record gets a slot.",
    },
    Value {
        id: "LV1",
        caption: "Store to fill, LV1",
        nets: "LV1",
        show: decimal,
        about: "1 on even lines, when the search fills store A, and 0 on odd lines, when it fills store B.",
    },
    Value {
        id: "DF",
        caption: "Byte from the slot",
        nets: "DF0..7",
        show: byte,
        about: "The bus DF carries the four bytes of the slot being drawn, for two dots each.",
    },
    Value {
        id: "code",
        caption: "Picture number",
        nets: "AD0..9",
        show: |code| hex(code, 10),
        about: "Which picture the sprite ROMs are being asked for.",
    },
    Value {
        id: "row",
        caption: "Row of the picture",
        nets: "ROW0..3",
        show: decimal,
        about: "Which of the picture’s 16 rows is being drawn.",
    },
    Value {
        id: "OBJ",
        caption: "Pixel sent out",
        nets: "OBJ0..7",
        show: byte,
        about: "The bus OBJ carries the finished pixel. A last digit of F means that there is no sprite.",
    },
    Value {
        id: "X1",
        caption: "Column in buffer 1",
        nets: "P1_0..8",
        show: decimal,
        about: "The pixel of line buffer 1 that is being drawn or shown.",
    },
    Value {
        id: "X2",
        caption: "Column in buffer 2",
        nets: "P2_0..8",
        show: decimal,
        about: "The pixel of line buffer 2 that is being drawn or shown.",
    },
    Value {
        id: "H",
        caption: "Dot counter, H",
        nets: H_NETS,
        show: decimal,
        about: "The board counts dots from 128 to 511, so this is the dot plus 128.",
    },
    Value {
        id: "V",
        caption: "Line counter, V",
        nets: V_NETS,
        show: decimal,
        about: "The board counts lines from 250 to 511. On the lines that are seen, this is the line plus 256.",
    },
];

const MODE: &str = "TM2496,BLEN";

/// The few that tell the story of a line.
pub fn main(live: Live) -> AnyView {
    section(live, &MAIN)
}

pub fn all(live: Live) -> AnyView {
    section(live, &[&MAIN[..], &OTHERS].concat())
}

fn section(live: Live, values: &[Value]) -> AnyView {
    let state = value(live, MODE);
    let mode = move || ["idle", "searching", "copying", "copying"][state.get() as usize];
    let about = "The board searches its table of records on every line, and copies a new table once a frame.";
    view! {
        <section class="panel capcom capcom-counters">
            <h3>"Counters " <span data-readout="mode">{linked(live, MODE, about, mode)}</span></h3>
            {readouts(live, values)}
        </section>
    }
    .into_any()
}
