//! Lists of lessons, and a box in which to write one.

use leptos::html;

use crate::content::library;
use crate::content::tour::Tour;
use crate::ui::prelude::*;

/// The browser's storage keeps the draft, as plain Markdown, under this name.
const DRAFT: &str = "spritescope.lesson.v1";

fn ways_in(tour: &Tour) -> AnyView {
    let mut presented = tour.start();
    presented.set_params("present", vec!["1".into()]);
    view! {
        <span class="row">
            <a class="button" href=tour.start().to_string() aria-label=format!("Start {}", tour.title)>"Start"</a>
            <a class="button quiet" href=presented.to_string() aria-label=format!("Present {}", tour.title)><Icon name="present" /> "Present"</a>
            <span class="badge">{format!("{} step{}", tour.steps.len(), if tour.steps.len() == 1 { "" } else { "s" })}</span>
        </span>
    }
    .into_any()
}

pub fn lessons(board: &'static Board) -> AnyView {
    let card = |tour: &Tour| view! { <li class="card"><b>{tour.title.clone()}</b> <span>{tour.summary.clone()}</span> {ways_in(tour)}</li> };
    view! { <ul class="cards">{Tour::lessons(board).iter().map(card).collect_view()}</ul> }.into_any()
}

pub fn all_lessons() -> AnyView {
    library::boards().map(|board| view! { <h3>{board.title.as_str()}</h3> {lessons(board)} }).collect_view().into_any()
}

pub fn editor(sample: &str) -> AnyView {
    let storage = || window().local_storage().ok().flatten();
    let draft =
        storage().and_then(|storage| storage.get_item(DRAFT).ok().flatten()).filter(|draft| !draft.trim().is_empty());
    let linked = app().link.with_untracked(|link| link.param("lesson").map(Tour::text));
    let (opened, damage) = (linked.clone().and_then(Result::ok), linked.and_then(Result::err));
    let hides_draft = RwSignal::new(opened.is_some() && draft.is_some() && opened != draft);
    let (own, area) = (StoredValue::new(draft.unwrap_or_else(|| sample.into())), NodeRef::<html::Textarea>::new());
    if opened.is_some() || damage.is_some() {
        request_animation_frame(move || {
            area.try_get_untracked().flatten().inspect(|area| area.scroll_into_view());
            damage.into_iter().for_each(|cause| send(Msg::Notify(cause)));
        });
    }
    let (text, kept) = (RwSignal::new(opened.unwrap_or_else(|| own.get_value())), RwSignal::new(true));
    let show_draft = move |_| {
        text.set(own.get_value());
        hides_draft.set(false);
        send(Msg::SetParam("lesson", None));
    };
    let on_input = move |event| {
        let typed = event_target_value(&event);
        // A lesson's link, pasted in place of the text, opens that lesson.
        let pasted = Some(typed.trim()).filter(|typed| !typed.contains(char::is_whitespace));
        let pasted = pasted.and_then(|address| Link::parse(address).0.param("lesson").map(Tour::text));
        let typed = pasted
            .transpose()
            .unwrap_or_else(|cause| {
                send(Msg::Notify(cause));
                Some(text.get_untracked())
            })
            .unwrap_or(typed);
        hides_draft.set(false);
        send(Msg::SetParam("lesson", None));
        kept.set(storage().is_some_and(|storage| storage.set_item(DRAFT, &typed).is_ok()));
        text.set(typed);
    };
    let outcome = move || {
        let tour = Tour::written(&text.get());
        let mut problems = tour.as_ref().map_or_else(|cause| vec![cause.clone()], |tour| tour.problems.clone());
        problems
            .extend((!kept.get()).then(|| "This browser is not keeping the draft. Copy it before you leave.".into()));
        view! {
            <ul class="problems">{problems.into_iter().map(|problem| view! { <li>{problem}</li> }).collect_view()}</ul>
            {tour.ok().map(|tour| ways_in(&tour))}
        }
    };
    view! {
        <div class="stack editor">
            <textarea
                rows="16"
                spellcheck="false"
                aria-label="Your lesson, in Markdown"
                node_ref=area
                prop:value=text
                on:input=on_input
            />
            <p hidden=move || !hides_draft.get()>
                "This lesson came from a link. If you change it, it replaces your own draft. "
                <button on:click=show_draft>"Show my draft"</button>
            </p>
            <div role="status">{move || afresh(outcome())}</div>
        </div>
    }
    .into_any()
}
