//! The 32 bits of one object record, each a switch.

use super::Shown;
use crate::bench::scene::editing::records;
use crate::ui::prelude::*;

pub fn record(shown: Shown, number: usize) -> AnyView {
    let bytes = Memo::new(move |_| records(&shown.live.scene()).get(number).copied().unwrap_or_default());
    let byte_view = |index: usize| {
        let fields = shown.family().format().layout(index);
        let byte = move || bytes.get()[index];
        let bit_view = move |name: &str, bit: u8| {
            let toggle = move |_| {
                let mut changed = bytes.get_untracked();
                changed[index] ^= 1 << bit;
                shown.edits.update(|edits| edits.set_record(number, changed));
            };
            view! {
                <button
                    aria-label=format!("Byte {index}, bit {bit}: {name}")
                    aria-pressed=move || (byte() >> bit & 1 == 1).to_string()
                    on:click=toggle
                >
                    {move || byte() >> bit & 1}
                </button>
            }
        };
        let field_view = |top: &mut u8, &(name, width): &(&'static str, u8)| {
            let lowest = *top - width;
            let bits = (lowest..std::mem::replace(top, lowest)).rev().map(|bit| bit_view(name, bit)).collect_view();
            let value = move || {
                (width > 1 && name != "unused")
                    .then(|| format!(" {}", u32::from(byte() >> lowest) & ((1 << width) - 1)))
            };
            Some(view! {
                <div class="bit-field" style=format!("--bits:{width}")>
                    <div>{bits}</div>
                    <span>{name} <b>{value}</b></span>
                </div>
            })
        };
        view! {
            <div class="figure-byte">
                <p>{format!("Byte {index} ")} <b>{move || hex(byte().into(), 8)}</b></p>
                <div>{fields.iter().scan(8, field_view).collect_view()}</div>
            </div>
        }
    };
    view! { <div class="figure-record">{(0..4).map(byte_view).collect_view()}</div> }.into_any()
}
