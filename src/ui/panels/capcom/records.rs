//! The object table, each record coloured by what the search has made of it so far.

use super::reading::{half, line_at, linked};
use crate::families::capcom::reading::{Fate, OBJECT_RAM, SCAN_LEAD, Scan};
use crate::ui::prelude::*;

const ABOUT: &str =
    "The object RAM holds a record for each sprite. Click a record to go to the dot at which it is tested.";

pub fn view(live: Live, scan: Memo<Scan>) -> AnyView {
    let cursor = half(live);
    let records = live.setup.with_untracked(|setup| setup.screen().table_bytes as u32 / 4);
    let cell = move |record: u32| {
        let fate = Memo::new(move |_| scan.read().fate(record, cursor.get()));
        let test = move || scan.read().tests.iter().find(|test| test.record == record).cloned();
        let title = move || match test() {
            Some(test) => format!("Record {record}, Y = {}: {}", test.y, fate.get().words()),
            None => format!("Record {record}: {}", fate.get().words()),
        };
        let seek = move |_| test().into_iter().for_each(|test| live.seek_half(test.halves.start));
        view! { <i data-record=record data-fate=move || fate.get().name() title=title on:click=seek></i> }
    };
    let key = |fate: Fate| view! { <span><i data-fate=fate.name()></i>{fate.words()}</span> };
    let summary = move || {
        let hits: Vec<String> = scan.read().hits().map(|test| test.record.to_string()).collect();
        if hits.is_empty() {
            "No record is on this line".into()
        } else {
            format!("Records on this line: {}", hits.join(", "))
        }
    };
    view! {
        <section class="panel capcom capcom-records">
            <h3>
                {linked(live, OBJECT_RAM, ABOUT, "Records")} " "
                <span>
                    {move || match scan.read().store {
                        Some(_) => format!("searched for line {}", line_at(live, SCAN_LEAD as i32)),
                        None => "not searched in vertical blank".into(),
                    }}
                </span>
            </h3>
            <div class="record-grid" role="img" aria-label=summary>{(0..records).map(cell).collect_view()}</div>
            <p class="key muted">
                {[Fate::Missed, Fate::Hit, Fate::Dropped].map(key)} {(records > 96).then(|| key(Fate::BeyondTable))}
            </p>
        </section>
    }
    .into_any()
}
