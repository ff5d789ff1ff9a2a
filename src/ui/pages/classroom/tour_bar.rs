//! What a tour adds under the explorer's sheet: its caption, its buttons, and the panels that the step wants.

use super::presenter::{is_presenting, present};
use super::{advance, is_touring, leave, tour_of};
use crate::content::edits::Family;
use crate::content::probes::first_half_when;
use crate::content::tour::{self, Position, Tour};
use crate::ui::explorer::{Move, look};
use crate::ui::pages::figure::tell_line;
use crate::ui::pages::prose::Prose;
use crate::ui::panels::panel;
use crate::ui::prelude::*;

const STRIPS: [&str; 6] = ["counters", "timeline", "records", "search", "slots", "buffers"];

pub fn overlay() -> AnyView {
    let (app, board) = (app(), app().live.board());
    let presenting = Memo::new(move |_| app.link.with(is_presenting));
    let (lesson, follow) = (app.param("lesson"), app.param("follow"));
    let visible = app.live.setup.with_untracked(Setup::screen).lines.clone();
    let objects =
        tell_line(app.live, Signal::derive(move || follow.get()?.parse().ok().filter(|line| visible.contains(line))));
    let wanted = Memo::new(move |_| {
        lesson.track();
        follow.track();
        tour_of(&app.link.get_untracked(), &objects.get().unwrap_or_default())
    });
    let tour = Memo::new(move |_| wanted.get()?.ok());
    let position = Memo::new(move |_| tour.with(|tour| app.link.with(|link| tour.as_ref()?.position(link))));

    Effect::new(move || match (wanted.get(), position.get()) {
        (Some(Err(cause)), _) => {
            send(Msg::Replace(tour::left(app.link.get_untracked())));
            send(Msg::Notify(cause));
        }
        (Some(Ok(tour)), position) => {
            // A link that names only a lesson, or only its step, gets the rest from that step.
            let here = app.link.get_untracked();
            if position.is_none() || (here.scene.is_none() && here.line.is_none() && here.selection.is_empty()) {
                send(Msg::Replace(tour.link(position.unwrap_or_default(), &here)));
            }
        }
        (None, _) => {}
    });
    make_room();
    find_the_dot(board);
    // The sheet's window takes a frame to settle at its new size.
    Effect::new(move || {
        if position.get().is_some() | presenting.get() {
            request_animation_frame(|| request_animation_frame(|| look(Move::Selection)));
        }
    });

    let touring = Memo::new(move |_| position.get().is_some());
    view! {
        {panels(board, presenting, touring)}
        {move || touring.get().then(|| untrack(|| bar(tour, position)))}
        {move || presenting.get().then(|| view! { <button class="stop-presenting" on:click=|_| present(false)>"Stop presenting"</button> })}
    }
    .into_any()
}

/// A tour brings its own panels, so the dock is folded for as long as it lasts.
fn make_room() {
    let touring = Memo::new(|_| app().settings.with(is_touring));
    let folded = StoredValue::new(false);
    let restore = move || {
        if folded.try_update_value(std::mem::take) == Some(true) {
            send(Msg::FoldDock(false));
        }
    };
    Effect::new(move || match touring.get() {
        true => {
            folded.set_value(app().dock_open.get_untracked());
            send(Msg::FoldDock(true));
        }
        false => restore(),
    });
    on_cleanup(restore);
}

/// Moves to the dot at which the link's `until` condition comes true, once the line has been recorded.
fn find_the_dot(board: &'static Board) {
    let (live, until) = (app().live, app().param("until"));
    Effect::new(move |_| {
        let condition = until.get().filter(|_| live.is_of(board) && live.line_is_current.get())?;
        let (half, mut link) = (first_half_when(board, &*live.line.get()?, &condition), app().link.get_untracked());
        link.set_params("until", vec![]);
        send(Msg::Replace(Link { half: half.or(link.half), ..link }));
        Some(())
    });
}

fn panels(board: &'static Board, presenting: Memo<bool>, touring: Memo<bool>) -> AnyView {
    let (app, named) = (app(), app().param("panels"));
    let wanted = Memo::new(move |_| {
        let named = named.get().unwrap_or_else(|| "monitor".into());
        // Outside presenter mode the monitor is at the side already.
        let ids =
            named.split(',').filter(|id| *id != "none" && (presenting.get() || (touring.get() && *id != "monitor")));
        ids.map(String::from).collect::<Vec<String>>()
    });
    let one = move |id: &String| match id.as_str() {
        "monitor" => Some(view! { <Monitor live=app.live layer=app.layer upright=app.upright /> }.into_any()),
        id => panel(id, app.live),
    };
    let all = move || {
        let ids = wanted.get();
        // These panels are long and low, and go under the sheet even on a projector.
        let is_strip = |id: &str| Family::of(board) == Family::Capcom && STRIPS.contains(&id);
        let low = ids.iter().any(|id| id == "overview" || is_strip(id));
        let shown: Vec<AnyView> = untrack(|| ids.iter().filter(|_| app.live.is_of(board)).filter_map(one).collect());
        (!shown.is_empty()).then(|| view! { <div class="tour-panels panels" class:low=low tabindex="0" role="group" aria-label="Panels for this step">{shown}</div> })
    };
    (move || afresh(all())).into_any()
}

fn bar(tour: Memo<Option<Tour>>, position: Memo<Option<Position>>) -> AnyView {
    let now = move || tour.get().zip(position.get());
    let caption = move || {
        let (tour, at) = now()?;
        let step = tour.steps.get(at.step)?;
        Some(view! {
            <p class="tour-name">{format!("{} · step {} of {}", tour.title, at.step + 1, tour.steps.len())}</p>
            <h2>{step.title.clone()}</h2>
            {Prose::Caption.blocks(&step.blocks)}
        })
    };
    let onwards = Memo::new(move |_| now().and_then(|(tour, at)| tour.next(at)));
    let word = move || match onwards.get() {
        Some(next) if next.revealed => "Reveal",
        Some(_) => "Next step",
        None => "Finish",
    };
    view! {
        <section class="tour" aria-label="Guided steps">
            <div class="tour-caption" aria-live="polite" tabindex="0">{move || afresh(caption())}</div>
            <div class="tour-buttons">
                <button disabled=move || position.get() == Some(Position::default()) on:click=|_| advance(Tour::previous)>"Back"</button>
                <button class="primary" on:click=move |_| if onwards.get_untracked().is_some() { advance(Tour::next) } else { leave() }>{word}</button>
                <IconButton icon="close" label="Leave the steps" shortcut="Esc" on:click=|_| leave() />
            </div>
        </section>
    }
    .into_any()
}
