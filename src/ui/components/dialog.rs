//! A modal dialog. The browser traps the focus, and closes it on Esc.

use leptos::html;

use super::icon::IconButton;
use crate::ui::state::prelude::*;

/// Its contents exist only while it is open.
#[component]
pub fn Dialog(open: RwSignal<bool>, #[prop(into)] title: String, children: ChildrenFn) -> impl IntoView {
    let (dialog, body) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Div>::new());
    Effect::new(move || match (dialog.get(), open.get(), body.get()) {
        (Some(dialog), true, Some(body)) if body.is_connected() && !dialog.open() => _ = dialog.show_modal(),
        (Some(dialog), false, _) => dialog.close(),
        _ => {}
    });
    let on_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() {
            open.set(false);
        }
    };
    // This event comes late, by when a quick key may have opened the dialog again.
    let on_close = move |_: web_sys::Event| open.set(dialog.get_untracked().is_some_and(|dialog| dialog.open()));
    let label = title.clone();
    let contents = move || {
        view! {
            <div class="dialog-body" node_ref=body>
                <h2>{title.clone()}</h2>
                {children()}
                <IconButton icon="close" label="Close" attr:data-close="" on:click=move |_| open.set(false) />
            </div>
        }
    };
    view! {
        <dialog node_ref=dialog aria-label=label on:close=on_close on:click=on_backdrop>
            {move || open.get().then(&contents)}
        </dialog>
    }
}
