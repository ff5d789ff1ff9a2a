//! While editing: handles to drag the sprites by, and a gauge of sprites on each line.

use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::EDIT_TAB;
use super::editing::{editing, format};
use super::own_scene::watch_still;
use crate::bench::scene::Scene;
use crate::bench::scene::editing::{records, records_mut};
use crate::ui::prelude::*;
use crate::ui::program;

/// Covers the explorer's picture.
pub fn monitor_overlay() -> impl IntoView {
    let tab = app().param("dock");
    let is_editing = Memo::new(move |_| tab.get().as_deref() == Some(EDIT_TAB) && !program::is_running());
    move || {
        is_editing
            .get()
            .then(|| untrack(|| view! { <div class="handles">{handles(watch_still())}</div> {gauge(watch_still())} }))
    }
}

/// Where a pointer is over the picture, in columns and rows as scanned.
fn position(event: &PointerEvent, size: [f64; 2]) -> Option<[f64; 2]> {
    let frame = event_target::<Element>(event).parent_element()?.get_bounding_client_rect();
    let across = (f64::from(event.client_x()) - frame.x()) / frame.width();
    let down = (f64::from(event.client_y()) - frame.y()) / frame.height();
    let share = if app().upright.get_untracked() { [1.0 - down, across] } else { [across, down] };
    Some([share[0] * size[0], share[1] * size[1]])
}

fn move_to(index: usize, corner: [i32; 2]) -> impl FnOnce(&mut Scene) {
    move |scene| records_mut(scene)[index] = format().placed(scene, records(scene)[index], corner)
}

fn handles(scene: Memo<Scene>) -> impl IntoView {
    let (format, screen) = (format(), app().live.setup.get().screen());
    let size = [screen.width as f64, screen.lines.len() as f64];
    // The offset from the pointer to the dragged sprite's corner.
    let grip: StoredValue<Option<[f64; 2]>> = StoredValue::new(None);
    let handle = move |index: usize| {
        let bounds = Memo::new(move |_| scene.with(|scene| format.bounds(scene, records(scene)[index])));
        let corner = move || bounds.with_untracked(|bounds| [bounds.left, bounds.top]);
        let press = move |event: PointerEvent| {
            editing().chosen.set(index);
            _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
            grip.set_value(position(&event, size).map(|at| [0, 1].map(|axis| f64::from(corner()[axis]) - at[axis])));
        };
        let drag = move |event: PointerEvent| {
            let Some((offset, at)) = grip.get_value().zip(position(&event, size)) else { return };
            let target = [0, 1].map(|axis| (at[axis].clamp(0.0, size[axis]) + offset[axis]).round() as i32);
            if target != corner() {
                editing().preview(move_to(index, target));
            }
        };
        let release = move |_| {
            grip.set_value(None);
            editing().finish();
        };
        let nudge = move |event: KeyboardEvent| {
            let directions =
                [("ArrowLeft", [-1, 0]), ("ArrowRight", [1, 0]), ("ArrowUp", [0, -1]), ("ArrowDown", [0, 1])];
            let Some((_, [across, down])) = directions.into_iter().find(|(key, _)| *key == event.key()) else { return };
            event.prevent_default();
            let by = if app().upright.get_untracked() { [-down, across] } else { [across, down] };
            editing().edit(move_to(
                index,
                [0, 1].map(|axis| corner()[axis] + by[axis] * if event.shift_key() { 8 } else { 1 }),
            ));
        };
        let place = move || {
            let (bounds, percent) = (bounds.get(), |length: i32, axis: usize| 100.0 * f64::from(length) / size[axis]);
            let (left, top) = (percent(bounds.left, 0), percent(bounds.top - screen.lines.start as i32, 1));
            format!("left:{left}%;top:{top}%;width:{}%;height:{}%", percent(bounds.width, 0), percent(bounds.height, 1))
        };
        let chosen = move || editing().chosen.get() == index;
        let shown = move || scene.with(|scene| format.touches(scene, records(scene)[index], &screen.lines));
        view! {
            <div
                data-handle=index data-steered role="application"
                aria-label=format!("Sprite {index}. The arrow keys move it.")
                class:chosen=chosen
                hidden=move || !shown() && grip.get_value().is_none()
                tabindex=move || chosen().then_some(0)
                style=place
                on:pointerdown=press on:pointermove=drag on:lostpointercapture=release on:keydown=nudge
            ></div>
        }
    };
    // The first record is in front on the screen, so it is on top here too.
    (0..screen.table_bytes / 4).rev().map(handle).collect_view()
}

fn gauge(scene: Memo<Scene>) -> impl IntoView {
    let (format, lines) = (format(), &app().live.setup.get().screen().lines);
    let demand = Memo::new(move |_| format.demand(&scene.read(), lines.clone()));
    let (limit, full_scale) = (format.per_line, format.per_line * 5 / 4);
    let bars = move |over: bool| {
        let bar = |(row, &count): (usize, &usize)| format!("M0 {row}h{}v1H0z", count.min(full_scale));
        demand
            .read()
            .iter()
            .enumerate()
            .filter(|&(_, &count)| count > 0 && (count > limit) == over)
            .map(bar)
            .collect::<String>()
    };
    let label = move || {
        let over = demand.read().iter().filter(|&&count| count > limit).count();
        format!(
            "The busiest line needs {} of {limit} slots. Lines with too many sprites: {over}.",
            demand.read().iter().max().unwrap_or(&0)
        )
    };
    view! {
        <svg
            class="gauge"
            viewBox=format!("0 0 {full_scale} {}", lines.len())
            preserveAspectRatio="none"
            role="img"
            aria-label=label
        >
            <path d=move || bars(false) />
            <path class="over" d=move || bars(true) />
            <path class="limit" d=format!("M{limit} 0V{}", lines.len()) />
        </svg>
    }
}
