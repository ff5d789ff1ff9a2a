//! The counters and main buses at the cursor.

use super::reading::{byte, decimal, readout};
use crate::bench::capcom::{H_NETS, V_NETS};
use crate::ui::prelude::*;

pub fn view(live: Live) -> impl IntoView {
    let mode = |state: u32| ["idle", "search", "DMA", "DMA"][state as usize].to_string();
    view! {
        <section class="panel capcom capcom-counters" aria-label="Counters">
            <dl class="readouts">
                {readout(live, "H", "H", H_NETS, decimal)}
                {readout(live, "V", "V", V_NETS, decimal)}
                {readout(live, "LV1", "LV1", "LV1", decimal)}
                {readout(live, "mode", "Mode", "TM2496,BLEN", mode)}
                {readout(live, "record", "Record", "OB2..8", decimal)}
                {readout(live, "byte", "Byte", "OB0,OB1", decimal)}
                {readout(live, "DE", "DE", "DE0..7", byte)}
                {readout(live, "match", "/MATCH", "/MATCH", decimal)}
                {readout(live, "hit", "/HIT", "/HIT", decimal)}
                {readout(live, "slot", "Slot", "OBA0..4,OVER24", decimal)}
                {readout(live, "DF", "DF", "DF0..7", byte)}
                {readout(live, "code", "Picture", "AD0..9", |code| format!("{code:03X}"))}
                {readout(live, "row", "Row", "ROW0..3", decimal)}
                {readout(live, "X1", "X in 1", "P1_0..8", decimal)}
                {readout(live, "X2", "X in 2", "P2_0..8", decimal)}
                {readout(live, "OBJ", "OBJ", "OBJ0..7", byte)}
            </dl>
        </section>
    }
}
