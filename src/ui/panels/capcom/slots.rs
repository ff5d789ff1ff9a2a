//! The two stores of 24 slots: one being filled by the search, one being played back.

use super::reading::{contents, half, line_at, linked, record_at, scan, thumbnail, value};
use crate::bench::capcom::H_NETS;
use crate::explain::capcom::{FIRST_SLOT, Fate, OBJECT_RAM, SCAN_LEAD, STORES, Scan};
use crate::scene::capcom::format::SLOTS;
use crate::ui::prelude::*;

/// Thumbnails of dropped records, beyond which they are only counted.
const DROPPED_SHOWN: usize = 4;

pub fn view(live: Live) -> impl IntoView {
    let (scan, cursor, table) = (scan(live), half(live), contents(live, OBJECT_RAM));
    let full = value(live, "OVER24");
    let dropped: Memo<Vec<u32>> = Memo::new(move |_| {
        let scan = scan.read();
        scan.dropped.iter().copied().filter(|&record| scan.fate(record, cursor.get()) == Fate::Dropped).collect()
    });
    let lost = move |&record: &u32| {
        let bytes = Memo::new(move |_| record_at(&table.read(), record));
        view! { <span class="lost">{thumbnail(live, bytes)} {record}</span> }
    };
    let losses = move || {
        let dropped = dropped.get();
        let more = (dropped.len() > DROPPED_SHOWN).then(|| format!("and {} more", dropped.len() - DROPPED_SHOWN));
        let shown = dropped.iter().take(DROPPED_SHOWN).map(lost).collect_view();
        (!dropped.is_empty()).then(|| view! { <span class="dropped" data-dropped>"Dropped " {shown} {more}</span> })
    };
    view! {
        <section class="panel capcom capcom-slots">
            <h3>
                "Slots 8 to 31"
                <span class="flag" class:raised=move || full.get() == 1>
                    {linked(live, "OVER24", move || if full.get() == 1 { "OVER24: full" } else { "OVER24 low" })}
                </span>
                {losses}
            </h3>
            {[0, 1].map(|index| store(live, index, scan, cursor))}
        </section>
    }
}

fn store(live: Live, index: usize, scan: Memo<Scan>, cursor: Memo<u32>) -> impl IntoView {
    let (bytes, h) = (contents(live, STORES[index]), value(live, H_NETS));
    let filling = Memo::new(move |_| scan.read().store.map(|store| store == index));
    let slot = move |number: u32| {
        let record = Memo::new(move |_| record_at(&bytes.read(), number));
        let filed = Memo::new(move |_| {
            let slot = scan.read().slots.iter().find(|slot| slot.number == number).cloned();
            slot.filter(|slot| filling.get() == Some(true) && slot.halves.start <= cursor.get())
        });
        let state = move || match (filling.get(), filed.get()) {
            (Some(true), None) => "stale",
            (Some(true), Some(slot)) if slot.halves.contains(&cursor.get()) => "busy",
            (Some(false), _) if h.get() / 16 == number => "busy",
            _ if record.get() == Some([0xFF; 4]) => "padding",
            _ => "held",
        };
        let spelled = move || record.get().unwrap_or_default().map(|byte| format!("{byte:02X}")).join(" ");
        view! {
            <li data-slot=number data-state=state data-bytes=spelled title=move || format!("Slot {number}: {}", spelled())>
                {thumbnail(live, record)}
                <b>{move || filed.get().and_then(|slot| slot.record)}</b>
            </li>
        }
    };
    let job = move || match filling.get() {
        Some(true) => format!("filling for {}", line_at(live, SCAN_LEAD as i32)),
        Some(false) => format!("drawing {}", line_at(live, 1)),
        None => "idle".into(),
    };
    let name = ["A", "B"][index];
    view! {
        <div class="strip" data-store=name>
            <p>{linked(live, STORES[index], format!("Store {name}"))} <span class="muted">{job}</span></p>
            <ol class="slot-row">{(FIRST_SLOT..FIRST_SLOT + SLOTS as u32).map(slot).collect_view()}</ol>
        </div>
    }
}
