//! The chosen record, as fields and as raw bytes.

use super::editing::{editing, format, record_noun};
use crate::bench::scene::Scene;
use crate::bench::scene::editing::{Field, Record, records_mut};
use crate::ui::prelude::*;

pub fn set_record(record: Record) {
    editing().edit(|scene| records_mut(scene)[editing().chosen.get_untracked()] = record);
}

pub fn panel(scene: Memo<Scene>) -> impl IntoView {
    let format = format();
    let record = Memo::new(move |_| editing().record(&scene.read()));
    let explanation = RwSignal::new("Point at a bit to see what it does.".to_string());

    let field = move |field: &'static Field| {
        let (range, set) = (field.range(), move |value: i32| set_record(field.written(record.get_untracked(), value)));
        let input = if range.len() == 2 {
            let toggle = move |event| set(event_target_checked(&event).into());
            view! { <input type="checkbox" prop:checked=move || field.read(record.get()) == 1 on:change=toggle /> }
                .into_any()
        } else {
            let change = move |event| {
                commit_field(&event, |typed| {
                    field.parse(typed).map_or_else(|cause| send(Msg::Notify(cause)), set);
                    field.read(record.get_untracked()).to_string()
                });
            };
            view! {
                <input
                    type="number"
                    min=range.start
                    max=range.end - 1
                    prop:value=move || field.read(record.get())
                    on:change=change
                />
            }
            .into_any()
        };
        view! { <label title=field.about>{field.name} {input}</label> }
    };
    let set_byte = move |index: usize, value: u8| {
        let mut changed = record.get_untracked();
        changed[index] = value;
        set_record(changed);
    };
    let byte = move |index: usize| {
        let value = move || record.get()[index];
        let bit = move |bit: u8| {
            let explain =
                move || explanation.set(format!("Byte {index}, bit {bit}: {}", format.explain_bit(index, bit)));
            view! {
                <button
                    aria-label=format!("Byte {index}, bit {bit}: {}", format.explain_bit(index, bit))
                    aria-pressed=move || (value() >> bit & 1 == 1).to_string()
                    on:click=move |_| set_byte(index, untrack(value) ^ 1 << bit)
                    on:pointerenter=move |_| explain()
                    on:focus=move |_| explain()
                >
                    {move || value() >> bit & 1}
                </button>
            }
        };
        let typed = move |event| {
            commit_field(&event, |typed| {
                match u8::from_str_radix(typed, 16) {
                    Ok(value) => set_byte(index, value),
                    Err(_) => send(Msg::Notify(format!("Byte {index} takes one or two hex digits."))),
                }
                format!("{:02X}", untrack(value))
            });
        };
        view! {
            <div class="byte mono">
                <input
                    aria-label=format!("Byte {index} in hex")
                    maxlength="2"
                    prop:value=move || format!("{:02X}", value())
                    on:change=typed
                />
                {(0..8).rev().map(bit).collect_view()}
            </div>
        }
    };
    let unread = move || (editing().chosen.get() >= format.records).then_some(": the board never reads it");
    view! {
        <section class="panel record stack">
            <h3><span class="noun">{record_noun()}</span> " " {editing().chosen} {unread}</h3>
            <div class="row fields">{format.fields.iter().map(field).collect_view()}</div>
            <div>{(0..4).map(byte).collect_view()}</div>
            <p class="muted">{explanation}</p>
        </section>
    }
}
