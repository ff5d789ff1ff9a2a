//! The ten slots of the sprite store.

use super::gauge::{Gauges, section, table_row};
use crate::families::dmg::format::SLOTS;
use crate::families::dmg::reading::{Fetch, SlotTaps, Tap};
use crate::ui::prelude::*;

/// A heading, what it means, and its cell for one slot, which is told whether the slot is in use.
type Row = (&'static str, &'static str, fn(Gauges, &SlotTaps, Signal<bool>) -> AnyView);

const ROWS: [Row; 6] = [
    (
        "Entry",
        "Which of the 40 entries in OAM this slot holds. A dash means that the slot is not in use on this line.",
        |gauges, slot, in_use| uncleared(gauges, &slot.index, in_use),
    ),
    ("Row", "Which row of the sprite is on this line.", |gauges, slot, in_use| uncleared(gauges, &slot.row, in_use)),
    ("NOT X", "What the latches hold: X with every bit inverted.", |gauges, slot, _| {
        gauges.value(&slot.not_x, |stored| hex(stored.into(), 8))
    }),
    (
        "X",
        "The slot matches when PX reaches this. A cleared slot means 255, which PX never reaches.",
        |gauges, slot, _| gauges.value(&slot.not_x, |stored| (!stored).to_string()),
    ),
    ("Match", "1 while X equals PX; the gate's own output is then low.", |gauges, slot, _| gauges.lamp(&slot.matched)),
    ("Fetched", "Set by this slot's load, and dropped by the next.", |gauges, slot, _| gauges.lamp(&slot.fetched)),
];

pub fn brief(gauges: Gauges) -> AnyView {
    table(gauges, &[ROWS[0], ROWS[1], ROWS[3]])
}

pub fn slots(gauges: Gauges) -> AnyView {
    table(gauges, &ROWS)
}

fn table(gauges: Gauges, rows: &[Row]) -> AnyView {
    let states: [Memo<&'static str>; SLOTS] = std::array::from_fn(|slot| state(gauges, slot));
    let row = |&(heading, hint, cell): &Row| {
        let cells = gauges.taps.slots.iter().zip(states).map(|(slot, state)| {
            let in_use = Signal::derive(move || state.get() != "unused");
            view! { <td data-state=state>{cell(gauges, slot, in_use)}</td> }.into_any()
        });
        table_row(heading, hint, cells)
    };
    let heading =
        |slot: usize| view! { <th scope="col" data-state=states[slot]>{heading(gauges, slot)}</th> }.into_any();
    let about = "The scan puts each sprite that is on this line into the next slot.";
    let content = view! {
        <div class="scroller">
            <table>
                <thead>{table_row("Slot", about, (0..SLOTS).map(heading))}</thead>
                <tbody>{rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    };
    section("slots", "Sprite store", "ten slots for each line", content.into_any())
}

/// Nothing clears these latches. In an unused slot they hold leftovers, which no cell uses and which depend on how
/// many frames have been played, so they are not shown as a number.
fn uncleared(gauges: Gauges, tap: &Tap, in_use: Signal<bool>) -> AnyView {
    let value = gauges.watch(tap);
    let text = move || value.get().filter(|_| in_use.get()).map_or("–".into(), |value| value.to_string());
    gauges.link(tap, view! { <span class="number">{text}</span> }.into_any())
}

fn state(gauges: Gauges, slot: usize) -> Memo<&'static str> {
    let selected = gauges.watch(&gauges.taps.slots[slot].selected);
    Memo::new(move |_| {
        let half = gauges.half.get();
        let written = gauges.ask(|reading| reading.scan.iter().find(|verdict| verdict.slot == Some(slot)).copied());
        match written {
            _ if selected.get() == Some(1) => "selected",
            Some(verdict) if verdict.half <= half => "filled",
            _ => "unused",
        }
    })
}

/// The slot's number and, if it is fetched on this line, the eight pixels that it gets.
fn heading(gauges: Gauges, slot: usize) -> AnyView {
    let fetch: Memo<Option<Fetch>> = Memo::new(move |_| {
        gauges.ask(|reading| reading.fetches.iter().find(|fetch| fetch.slot == Some(slot)).copied())
    });
    let strip = move || {
        let fetch = fetch.get()?;
        let stop = |place: usize| {
            let colour = fetch.colour(7 - place);
            let fill = if colour == 0 { "transparent".into() } else { gauges.tint(colour) };
            format!(", {fill} 0 {}%", 12.5 * (place + 1) as f32)
        };
        Some(format!("background: linear-gradient(to right{})", (0..8).map(stop).collect::<String>()))
    };
    let about = move |Fetch { tile, attributes, .. }| {
        format!("Go to the dot at which slot {slot} is fetched: tile {tile}, attributes {}.", hex(attributes.into(), 8))
    };
    view! {
        <button
            disabled=move || fetch.get().is_none()
            aria-description=move || fetch.get().map(about)
            on:click=move |_| fetch.get_untracked().into_iter().for_each(|fetch| gauges.live.seek_half(fetch.half))
        >
            {slot}
            <i style=strip />
        </button>
    }
    .into_any()
}
