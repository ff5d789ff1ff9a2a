//! What a tour adds under the explorer's sheet: its caption, its buttons, and the panels that the step wants.

use super::presenter::present;
use super::step_view::{panels, readouts, reframe, taking_room};
use super::{advance, challenge, leave, tour_of};
use crate::content::condition::{Condition, first_half_when};
use crate::content::tour::is_presenting;
use crate::content::tour::{self, Position, Tour};
use crate::ui::pages::figure::tell_line;
use crate::ui::pages::prose::Prose;
use crate::ui::prelude::*;

pub fn overlay() -> AnyView {
    let (app, board) = (app(), app().live.board());
    let presenting = Memo::new(move |_| app.link.with(is_presenting));
    let (lesson, follow) = (app.param("lesson"), app.param("follow"));
    let away = app.param("home");
    let visible = app.live.setup.with_untracked(Setup::screen).lines.clone();
    let followed = move || follow.get()?.parse().ok().filter(|line| visible.contains(line) && away.get().is_none());
    let objects = tell_line(app.live, Signal::derive(followed));
    let wanted = Memo::new(move |_| {
        // Nothing else reads `lesson`, so tracking it would never work it out.
        _ = (lesson.get(), follow.get());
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
            if position.is_none() || (here.line.is_none() && here.selection.is_empty()) {
                let link = tour.link(position.unwrap_or_default(), &here);
                let changes = [link.change_texts(), here.change_texts()].concat();
                send(Msg::Replace(link.with_changes(&changes).unwrap_or(link)));
            }
        }
        (None, _) => {}
    });

    find_the_dot(board, tour, position);
    follow_into_each_scene(board, tour, position);
    Effect::new(move || {
        if position.get().is_some() | presenting.get() {
            reframe();
        }
    });

    let touring = Memo::new(move |_| position.get().is_some());
    view! {
        {panels(board, presenting, touring)}
        {move || touring.get().then(|| untrack(|| bar(tour, position)))}
        {move || presenting.get().then(|| view! {
            <button class="stop-presenting" on:click=|_| present(false)>"Stop presenting"</button>
        })}
    }
    .into_any()
}

/// Moves to the dot at which the link's `until` conditions come true, once the line has been recorded.
/// If they never do, the caption would be false, so the step gives way to its `otherwise`.
fn find_the_dot(board: &'static Package, tour: Memo<Option<Tour>>, position: Memo<Option<Position>>) {
    let (live, until) = (app().live, app().params("until"));
    Effect::new(move |_| {
        let wanted =
            Some(until.get()).filter(|it| !it.is_empty() && live.is_of(board) && live.line_is_current.get())?;
        let (line, mut link) = (live.line.get()?, app().link.get_untracked());
        let found = Condition::parse_all(board, &wanted).and_then(|conditions| {
            let never = || format!("{} is never true on line {}.", wanted.join(" and "), line.line);
            first_half_when(&line, &conditions).ok_or_else(never)
        });
        link.set_params("until", vec![]);
        let now = untrack(|| tour.get().zip(position.get()));
        match (found, now.filter(|(tour, at)| tour.step(*at).otherwise.is_some())) {
            (Ok(half), _) => send(Msg::Replace(Link { half: Some(half), ..link })),
            (Err(_), Some((tour, at))) => {
                send(Msg::Replace(tour.link(Position { revealed: false, otherwise: true, ..at }, &link)));
            }
            (Err(cause), None) => {
                send(Msg::Replace(link));
                send(Msg::Notify(cause));
            }
        }
        Some(())
    });
}

/// Goes to the step's own view, as it is in the scene now showing.
fn return_to_step(tour: Memo<Option<Tour>>, position: Memo<Option<Position>>, how: fn(Link) -> Msg) {
    if let Some((tour, at)) = untrack(|| tour.get().zip(position.get())) {
        send(how(tour.link(Position { otherwise: false, ..at }, &app().link.get_untracked())));
    }
}

/// A line is followed in whatever scene and frame the reader chooses.
fn follow_into_each_scene(board: &'static Package, tour: Memo<Option<Tour>>, position: Memo<Option<Position>>) {
    let app = app();
    let shown = Memo::new(move |_| (app.live.setup.get(), (!app.playing.get()).then(|| app.live.moment.get().frame)));
    let changed = move || {
        let is_following =
            app.link.with_untracked(|link| link.param("follow").is_some() && link.param("home").is_none());
        if is_following && app.live.is_of(board) && !app.playing.get_untracked() {
            return_to_step(tour, position, Msg::Replace);
        }
    };
    // A memo that is tracked but never read is never worked out, and so never changes.
    Effect::watch(move || shown.with(|_| ()), move |_, _, _| changed(), false);
}

fn bar(tour: Memo<Option<Tour>>, position: Memo<Option<Position>>) -> AnyView {
    let (app, until, resume) = (app(), app().params("until"), app().param("resume"));
    let now = move || tour.get().zip(position.get());
    let is_undecided = Memo::new(move |_| !until.read().is_empty() && !app.live.line_is_current.get());
    let has_strayed = Memo::new(move |_| {
        tour.with(|tour| Some(tour.as_ref()?.is_left_by(position.get()?, &app.link.read()))) == Some(true)
    });
    let strayed = move || {
        has_strayed.get().then(|| {
            view! {
                <p class="strayed">
                    "You have moved away from what this step describes. "
                    <button on:click=move |_| return_to_step(tour, position, Msg::Go)>"Go back to it"</button>
                </p>
            }
        })
    };
    let caption = move || {
        let (tour, at) = now()?;
        let step = tour.step(at);
        let edit =
            tour.editor().map(|link| view! { <span class="edit">" · " <a href=link.to_string()>"Edit"</a></span> });
        let words = match step.otherwise.is_some() && is_undecided.get() {
            true => view! { <p class="muted">"Simulating…"</p> }.into_any(),
            false => view! { <h2>{step.title.clone()}</h2> {Prose::Caption.blocks(&step.blocks)} }.into_any(),
        };
        let name = format!("{} · step {} of {}", tour.title, at.step + 1, tour.steps.len());
        Some(view! { <p class="tour-name">{name} {edit}</p> {words} })
    };
    let goal = Memo::new(move |_| now().and_then(|(tour, at)| tour.step(at).goal().cloned()));
    let onwards = Memo::new(move |_| now().and_then(|(tour, at)| tour.next(at)));
    let word = move || match onwards.get() {
        Some(next) if next.revealed => "Reveal",
        Some(_) => "Next step",
        None if resume.get().is_some() => "To the lesson",
        None => "Finish",
    };
    let is_first = move || now().is_none_or(|(tour, at)| tour.previous(at).is_none());
    let go_on = move |_| if onwards.get_untracked().is_some() { advance(Tour::next) } else { leave() };
    view! {
        <div class="tour" node_ref=taking_room() role="region" aria-label="Guided steps">
            <div class="tour-caption" aria-live="polite" tabindex="0">{move || rebuilt(caption())} {strayed}</div>
            {readouts(tour, position)}
            {move || rebuilt(goal.get().map(|goal| untrack(|| challenge::verdict(goal))))}
            <div class="tour-buttons">
                <button disabled=is_first on:click=|_| advance(Tour::previous)>"Back"</button>
                <button class="primary" on:click=go_on>{word}</button>
                <IconButton icon="close" label="Leave the steps" shortcut="Esc" on:click=|_| leave() />
            </div>
        </div>
    }
    .into_any()
}
