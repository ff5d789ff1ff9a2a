//! The frame around every page.

mod embed;
mod help;
mod hint;
mod keys;
mod top_bar;

use leptos::html;
use wasm_bindgen::prelude::*;

use super::prelude::*;
use super::{explorer, pages, probe, state, workshop};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(cause: &str);
    #[wasm_bindgen(js_name = toggleTheme)]
    fn toggle_theme();
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| show_crash(&panic.to_string())));
    worker::warm_up();
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
    mount_to_body(|| {
        state::install(state::Additions { scene: workshop::scene, hidden_faults: probe::hidden_faults });
        pages::install();
        probe::install();
        workshop::install();
        let help = RwSignal::new(false);
        keys::listen(help);
        view! {
            {move || rebuilt(embed::embed().unwrap_or_else(|| untrack(|| frame(help)).into_any()))}
            {notices()}
            {hint::hint()}
            <div id="announcer" class="visually-hidden" aria-live="polite">{app().announcement}</div>
        }
    });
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
    Effect::watch(move || place.track(), move |_, _, _| focus_main(), false);
    let content = move || {
        app().leaving_board.track();
        let (_, page) = place.get();
        untrack(|| {
            set_title("");
            page.map_or_else(|| explorer::explorer(pages::overlay).into_any(), |page| pages::page(page).into_any())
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
