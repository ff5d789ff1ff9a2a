//! What a step shows beside the sheet: its panels, and the numbers that its caption states.

use leptos::html;

use crate::content::parameters;
use crate::content::tour::{Position, Tour};
use crate::ui::explorer::{Move, look};
use crate::ui::pages::figure::{close_up, values};
use crate::ui::panels::Monitor;
use crate::ui::panels::{panel, panels_of};
use crate::ui::prelude::*;

/// Frames the step's chips once the sheet's window has settled at its new size, which takes a frame.
pub fn reframe() {
    // Someone who is rewiring has chosen where to look.
    if app().rewiring.get_untracked().is_none() {
        request_animation_frame(|| request_animation_frame(|| look(Move::Legible)));
    }
}

/// An element whose size takes room from the sheet.
pub fn taking_room() -> NodeRef<html::Div> {
    let element = NodeRef::<html::Div>::new();
    Effect::new(move |_| element.get().map(|element| on_resize(&element, reframe)));
    element
}

pub fn panels(board: &'static Package, presenting: Memo<bool>, touring: Memo<bool>) -> AnyView {
    let (app, picture) = (app(), app().param("picture"));
    let crop = Memo::new(move |_| picture.with(|_| parameters::picture(&app.settings.get_untracked())?.ok()));
    let wanted = Memo::new(move |_| {
        let mut ids = app.settings.with(parameters::panels);
        // Outside presenter mode the whole monitor is at the side already.
        ids.retain(|id| id != "monitor" || (presenting.get() && crop.get().is_none()));
        (presenting.get() || touring.get()).then(|| (ids, crop.get()))
    });
    let one = move |id: &String| match id.as_str() {
        "monitor" => Some(view! { <Monitor live=app.live layer=app.layer upright=app.upright /> }.into_any()),
        id => panel(id, app.live),
    };
    let group = |class: &'static str, label: &'static str, shown: Vec<AnyView>| {
        (!shown.is_empty()).then(|| {
            view! { <div class=class node_ref=taking_room() tabindex="0" role="group" aria-label=label>{shown}</div> }
        })
    };
    let all = move || {
        let (ids, crop) = wanted.get().filter(|_| app.live.is_of(board))?;
        let is_strip = |id: &&String| panels_of(board).strips.contains(&id.as_str());
        let (low, tall): (Vec<&String>, Vec<&String>) = ids.iter().partition(is_strip);
        untrack(|| {
            let enlarged = crop.map(|crop| close_up(app.live, crop));
            let beside = enlarged.into_iter().chain(tall.into_iter().filter_map(one)).collect();
            let low = low.into_iter().filter_map(one).collect();
            Some((
                group("tour-panels panels beside", "Panels beside the sheet", beside),
                group("tour-panels panels low", "Panels under the sheet", low),
            ))
        })
    };
    (move || rebuilt(all())).into_any()
}

pub fn readouts(tour: Memo<Option<Tour>>, position: Memo<Option<Position>>) -> AnyView {
    let shown = move || {
        let (tour, at) = (tour.get()?, position.get()?);
        let step = tour.step(at);
        let is_here = step
            .link(at.revealed)
            .board
            .is_some_and(|board| [app().live.board(), app().live.board().original()].contains(&board));
        let probes = Some(step.readouts(at.revealed)).filter(|probes| is_here && !probes.is_empty())?;
        Some(untrack(|| values(app().live, probes, Signal::stored(true), Signal::default())))
    };
    (move || rebuilt(shown())).into_any()
}
