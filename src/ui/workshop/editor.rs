//! The Edit tab: the list of objects, and what can be done to it.

use leptos::ev;

use super::desk::{desk, format, watch_still};
use super::{export, painter, record};
use crate::scene::Scene;
use crate::scene::editing::{Record, records, records_mut};
use crate::ui::prelude::*;
use crate::ui::shell::is_typing;

pub fn editor() -> impl IntoView {
    let (desk, format, scene) = (desk(), format(), watch_still());
    let lines = &app().live.setup.get_untracked().screen().lines;
    let in_use: Memo<Vec<usize>> = Memo::new(move |_| {
        let scene = scene.read();
        (0..records(&scene).len()).filter(|&index| format.touches(&scene, records(&scene)[index], lines)).collect()
    });
    if !in_use.read_untracked().contains(&desk.chosen.get_untracked()) {
        desk.chosen.set(in_use.read_untracked().first().copied().unwrap_or(0));
    }
    let keys = window_event_listener(ev::keydown, move |event| {
        if (event.ctrl_key() || event.meta_key())
            && !is_typing()
            && let key @ ("z" | "y") = event.key().to_lowercase().as_str()
        {
            event.prevent_default();
            desk.travel(key == "y" || event.shift_key());
        }
    });
    on_cleanup(move || keys.remove());

    let add = move |beside_chosen: bool| {
        let mut changed = scene.get_untracked();
        let model = untrack(|| desk.record(&changed));
        let bounds = format.bounds(&changed, model);
        let corner =
            if beside_chosen { [bounds.left + bounds.width, bounds.top] } else { [72, lines.start as i32 + 16] };
        let placed = format.placed(&changed, model, corner);
        match format.add(&mut changed, placed, lines) {
            Some(index) => {
                desk.edit(|scene| scene.cues = changed.cues);
                desk.chosen.set(index);
            }
            None => send(Msg::Notify("The sprite table is full. Remove a sprite first.".into())),
        }
    };
    let remove = move |_| {
        let index = desk.chosen.get_untracked();
        desk.edit(|scene| records_mut(scene)[index] = format.parked);
        desk.chosen
            .set(in_use.with_untracked(|used| {
                used.iter().find(|&&other| other > index).or(used.last()).copied().unwrap_or(0)
            }));
    };
    let neighbour = move |later: bool| {
        let (used, index) = (in_use.get(), desk.chosen.get());
        if later {
            used.into_iter().find(|&other| other > index)
        } else {
            used.into_iter().rfind(|&other| other < index)
        }
    };
    let reorder = move |label: &'static str, later: bool| {
        let swap = move |_| {
            if let Some(other) = untrack(|| neighbour(later)) {
                desk.edit(|scene| records_mut(scene).swap(desk.chosen.get_untracked(), other));
                desk.chosen.set(other);
            }
        };
        view! { <button disabled=move || neighbour(later).is_none() on:click=swap>{label}</button> }
    };
    let travel = move |icon, label, shortcut, forward: bool| {
        view! { <IconButton icon label shortcut attr:disabled=move || !desk.can_travel(forward) on:click=move |_| desk.travel(forward) /> }
    };
    let entry = move |index: usize| {
        let record = Memo::new(move |_| records(&scene.read())[index]);
        view! {
            <button aria-label=format!("Object {index}") aria-pressed=move || (desk.chosen.get() == index).to_string() on:click=move |_| desk.chosen.set(index)>
                <Pixels image=Memo::new(move |_| Some(picture(&scene.read(), record.get()))) label="" attr:aria-hidden="true" />
                {index}
            </button>
        }
    };
    let busiest = move || {
        let most = format.demand(&scene.read(), lines.clone()).into_iter().max().unwrap_or(0);
        let words = format!("The busiest line needs {most} of {} slots.", format.per_line);
        view! { <span class:overflow={ most > format.per_line }>{words}</span> }
    };
    view! {
        <div class="panels workshop">
            <section class="panel objects stack">
                <h3>"Sprites, in table order"</h3>
                <div class="row">
                    <button on:click=move |_| add(false)>"Add"</button>
                    <button on:click=move |_| add(true)>"Duplicate"</button>
                    <button disabled=move || in_use.read().is_empty() on:click=remove>"Remove"</button>
                    {reorder("Earlier", false)} {reorder("Later", true)}
                    {travel("undo", "Undo", "Ctrl+Z", false)} {travel("redo", "Redo", "Ctrl+Y", true)}
                    <IconButton icon="download" label="Save the scene to a file" on:click=|_| export::save_scene() />
                </div>
                <div class="object-list"><For each=move || in_use.get() key=|index| *index children=entry /></div>
                <p class="muted">"Drag the sprites on the monitor. " {busiest}</p>
            </section>
            {record::panel(scene)}
            {painter::panel(scene)}
        </div>
    }
}

/// A record's picture as it is stored, in the record's colours.
pub fn picture(scene: &Scene, record: Record) -> Image {
    let format = format();
    let pixel = |index: usize| {
        format.colour(
            scene,
            record,
            format.pen(scene, format.picture(record), index % format.side, index / format.side),
        )
    };
    let rgba = (0..format.side * format.side)
        .flat_map(|index| pixel(index).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
    Image { width: format.side, height: format.side, rgba: rgba.collect() }
}
