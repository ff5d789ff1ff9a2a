//! Views whose code may not have been fetched yet.

use leptos::task::spawn_local;

use crate::ui::state::extras::{self, Extras};
use crate::ui::state::prelude::*;

/// For what the reader has asked for. It starts the fetch, and says how that is going.
pub fn extra(view: impl Fn(Extras) -> AnyView + Send + 'static) -> AnyView {
    when_fetched(Box::new(view), fetching)
}

fn fetching() -> AnyView {
    let failure = RwSignal::new(None);
    let fetch = move || spawn_local(async move { _ = failure.try_set(extras::fetch().await.err()) });
    fetch();
    view! {
        <p class="muted fetching" role="status">
            {move || failure.get().unwrap_or("Loading…")} " "
            <button hidden=move || failure.get().is_none() on:click=move |_| fetch()>"Try again"</button>
        </p>
    }
    .into_any()
}

/// For what nobody is waiting for. Until it has been fetched, nothing stands in its place.
pub fn extra_once_fetched(view: impl Fn(Extras) -> AnyView + Send + 'static) -> AnyView {
    when_fetched(Box::new(view), || ().into_any())
}

fn when_fetched(view: Box<dyn Fn(Extras) -> AnyView + Send>, meanwhile: fn() -> AnyView) -> AnyView {
    let shown = move |extras: Option<Extras>| untrack(|| extras.map_or_else(meanwhile, &view));
    let board = app().board.get_untracked();
    // The extras may bring a change of board with them, and this view holds the ids of the board before.
    let arrived = move || app().extras.get().filter(|_| app().board.get_untracked() == board);
    match app().extras.get_untracked() {
        None => (move || super::rebuilt::rebuilt(shown(arrived()))).into_any(),
        fetched => shown(fetched),
    }
}
