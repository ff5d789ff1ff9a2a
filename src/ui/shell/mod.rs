//! The frame around every page.

mod embed;
mod extras;
mod help;
mod hint;
mod keys;
mod top_bar;

use leptos::html;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::SplitLoaderError;

use super::panels::fetch_panels;
use super::prelude::*;
use super::{explorer, pages, probe, state, wires, workshop};

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepForOffline)]
    fn keep_for_offline();
    #[wasm_bindgen(js_name = toggleTheme)]
    fn toggle_theme();
}

pub async fn mount() -> Result<(), SplitLoaderError> {
    worker::warm_up();
    let address = window().location().hash().unwrap_or_default();
    let mut needs_extras = state::extras::are_needed_for(&address);
    if let Some((board, sheet)) = wires::lacking(&Link::parse(&address).0).filter(|_| !needs_extras) {
        needs_extras = !wires::fetch(board, sheet).await;
    }
    let extras = match needs_extras {
        true => Some(extras::fetch().await?),
        false => None,
    };
    // Without the extras, there is only the board that the address names.
    if let Some(board) = extras.is_none().then(|| crate::package::builtins().next()).flatten() {
        fetch_panels(board).await?;
    }
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
    mount_to_body(move || {
        state::install(state::Additions { hidden_faults: probe::hidden_faults, extras, fetch_extras: extras::fetch });
        Effect::new(move || {
            if let Some(extras) = app().extras.get() {
                untrack(extras.install);
                // Any sooner, and the offline copy's download would hold up what the reader is waiting for.
                keep_for_offline();
            }
        });
        pages::install();
        probe::install();
        workshop::listen_for_files();
        let (help, is_awaited) = (RwSignal::new(false), Memo::new(|_| state::extras::is_awaited()));
        keys::listen(help);
        view! {
            {move || rebuilt(embed::embed().unwrap_or_else(|| untrack(|| frame(help)).into_any()))}
            {notices()}
            {move || is_awaited.get().then(|| view! { <p class="awaited" role="status">"Loading…"</p> })}
            {hint::hint()}
            <div id="announcer" class="visually-hidden" aria-live="polite">{app().announcement}</div>
        }
    });
    Ok(())
}

fn frame(help: RwSignal<bool>) -> impl IntoView {
    let main = NodeRef::<html::Main>::new();
    let focus_main = move || {
        let options = web_sys::FocusOptions::new();
        options.set_prevent_scroll(true);
        main.get_untracked().map(|main| main.focus_with_options(&options));
    };
    // The explorer outlives a change of sheet.
    let place =
        Memo::new(move |_| app().link.with(|link| (link.board, link.sheet().is_none().then(|| link.page.clone()))));
    let page = Memo::new(move |_| place.with(|(board, page)| (board.map(Package::original), page.clone())));
    Effect::watch(move || page.with(|_| ()), move |_, _, _| focus_main(), false);
    let content = move || {
        app().leaving_board.track();
        let (_, page) = place.get();
        untrack(|| {
            set_title("");
            page.map_or_else(
                || explorer::explorer(pages::overlay).into_any(),
                |page| extra(move |extras| (extras.page)(page.clone())),
            )
        })
    };
    view! {
        <div class="app" class:exploring=move || app().sheet.get().is_some()>
            {top_bar::top_bar(help, focus_main)}
            <main node_ref=main tabindex="-1">{move || rebuilt(content())}</main>
            {help::help(help)}
        </div>
    }
}

fn notices() -> impl IntoView {
    let shown = move || {
        let notices = app().notices.get();
        (!notices.is_empty()).then(|| {
            view! {
                <div class="notice">
                    <div>{notices.into_iter().map(|notice| view! { <p>{notice}</p> }).collect_view()}</div>
                    <IconButton icon="close" label="Dismiss" on:click=|_| send(Msg::DismissNotices) />
                </div>
            }
        })
    };
    view! { <div class="notices" role="alert">{shown}</div> }
}
