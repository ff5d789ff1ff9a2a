//! The Edit tab: the list of sprites, and what can be done to it.

use leptos::ev;

use super::editing::{editing, format, record_noun};
use super::own_scene::watch_still;
use super::{export, painter, record, scene_menu};
use crate::bench::scene::editing::{records, records_mut};
use crate::ui::prelude::*;

pub fn editor() -> impl IntoView {
    let (editing, format, scene) = (editing(), format(), watch_still());
    let screen = app().live.setup.get_untracked().screen();
    let lines = &screen.lines;
    let in_use: Memo<Vec<usize>> = Memo::new(move |_| {
        let scene = scene.read();
        (0..records(&scene).len()).filter(|&index| format.touches(&scene, records(&scene)[index], lines)).collect()
    });
    let choose_one_in_use = move || {
        if !in_use.read_untracked().contains(&editing.chosen.get_untracked()) {
            editing.chosen.set(in_use.read_untracked().first().copied().unwrap_or(0));
        }
    };
    choose_one_in_use();
    let base = Memo::new(|_| app().settings.with(|link| link.scene));
    Effect::watch(move || base.track(), move |_, _, _| choose_one_in_use(), false);
    let keys = window_event_listener(ev::keydown, move |event| {
        if (event.ctrl_key() || event.meta_key())
            && !is_typing()
            && let key @ ("z" | "y") = event.key().to_lowercase().as_str()
        {
            event.prevent_default();
            editing.travel(key == "y" || event.shift_key());
        }
    });
    on_cleanup(move || keys.remove());

    let add = move |beside_chosen: bool| {
        let mut changed = scene.get_untracked();
        let model = untrack(|| editing.record(&changed));
        let beside = format.bounds(&changed, model).beside(screen.width as i32);
        let corner = if beside_chosen { beside } else { [72, lines.start as i32 + 16] };
        let placed = format.placed(&changed, model, corner);
        match format.add(&mut changed, placed, lines) {
            Some(index) => {
                editing.edit(|scene| scene.frames = changed.frames);
                editing.chosen.set(index);
            }
            None => send(Msg::Notify(format!(
                "There is no free {} among the {} that this board reads. Remove a sprite first.",
                record_noun(),
                format.records
            ))),
        }
    };
    let is_unused = move || !in_use.read().contains(&editing.chosen.get());
    let remove =
        move |_| {
            let index = editing.chosen.get_untracked();
            editing.edit(|scene| records_mut(scene)[index] = format.parked);
            editing.chosen.set(in_use.with_untracked(|used| {
                used.iter().find(|&&other| other > index).or(used.last()).copied().unwrap_or(0)
            }));
        };
    let neighbour = move |later: bool| {
        let (used, index) = (in_use.get(), editing.chosen.get());
        if later {
            used.into_iter().find(|&other| other > index)
        } else {
            used.into_iter().rfind(|&other| other < index)
        }
    };
    let reorder = move |label: &'static str, later: bool| {
        let swap = move |_| {
            if let Some(other) = untrack(|| neighbour(later)) {
                editing.edit(|scene| records_mut(scene).swap(editing.chosen.get_untracked(), other));
                editing.chosen.set(other);
            }
        };
        view! { <button disabled=move || neighbour(later).is_none() on:click=swap>{label}</button> }
    };
    let travel = move |icon, label, shortcut, forward: bool| {
        let is_at_end = move || !editing.can_travel(forward);
        view! { <IconButton icon label shortcut attr:disabled=is_at_end on:click=move |_| editing.travel(forward) /> }
    };
    let entry = move |index: usize| {
        let record = Memo::new(move |_| records(&scene.read())[index]);
        let choose = move |_| editing.chosen.set(index);
        let pressed = move || (editing.chosen.get() == index).to_string();
        view! {
            <button aria-label=format!("Sprite {index}") aria-pressed=pressed on:click=choose>
                <Pixels
                    image=Memo::new(move |_| Some(painter::picture(&scene.read(), record.get())))
                    label=""
                    attr:aria-hidden="true"
                />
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
                <div class="heading"><h3>"Sprites, in table order"</h3> {scene_menu::saved_as()}</div>
                <div class="row">
                    <button on:click=move |_| add(false)>"Add"</button>
                    <button disabled=is_unused on:click=move |_| add(true)>"Duplicate"</button>
                    <button disabled=is_unused on:click=remove>"Remove"</button>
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
