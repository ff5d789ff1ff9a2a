//! A sheet on its own, for a frame in someone else's page.

use crate::ui::explorer::stage;
use crate::ui::panels::Monitor;
use crate::ui::prelude::*;
use crate::ui::workshop::{EMBED, address_of};

/// A view to show in place of the whole frame. Runs again when a signal that it read changes.
pub fn embed() -> Option<AnyView> {
    let embedded = Memo::new(|_| {
        app().link.with(|link| link.sheet().filter(|_| link.param(EMBED).is_some()).map(|sheet| (link.board, sheet)))
    });
    embedded.get().map(|(_, sheet)| untrack(|| view(sheet)).into_any())
}

fn view(sheet: SheetId) -> impl IntoView {
    let (app, live, board) = (app(), app().live, app().board.get());
    set_title(&format!("{} {}", board.title, board[sheet].title));
    let selection = Memo::new(move |_| Some(app.selection.get()).filter(|_| live.is_of(board)).unwrap_or_default());
    // The wheel belongs to the page around the frame; a pinch arrives with Ctrl.
    let on_wheel = |event: web_sys::WheelEvent| {
        if !event.ctrl_key() {
            event.stop_propagation();
        }
    };
    let caption = move || match selection.get().chips.last() {
        Some(&chip) => format!("{} ({}): {}", board[chip].name, board[chip].part.name, board[chip].role),
        None => "Click a chip to light its wires.".into(),
    };
    let full = move || {
        let mut link = app.address.get();
        link.set_params(EMBED, vec![]);
        address_of(&link)
    };
    let step = |icon, label, stride, count| {
        view! {
            <IconButton icon label on:click=move |_| send(Msg::Step(stride, count)) />
        }
    };
    view! {
        <main class="embed" on:wheel:capture=on_wheel>
            {stage(board, Memo::new(move |_| sheet), selection, ().into_any())}
            <aside class="stack">
                <h1>{board.title.as_str()} ": " {board[sheet].title.as_str()}</h1>
                {board.screen.has_picture().then(|| view! { <Monitor live /> })}
                <div class="row">
                    {step("up", "Previous line", Stride::Line, -1)}
                    <span>"line " <b>{move || live.moment.get().line}</b></span>
                    {step("down", "Next line", Stride::Line, 1)}
                </div>
                <div class="row">
                    {step("left", "Previous dot", Stride::Dot, -1)}
                    <span>"dot " <b>{move || live.moment.get().dot()}</b></span>
                    {step("right", "Next dot", Stride::Dot, 1)}
                </div>
                <p aria-live="polite">{caption}</p>
                <a href=full target="_blank">"Open in spritescope"</a>
                <details class="muted">
                    <summary>"Credit · " {board.licence.as_str()}</summary>
                    {board.credit.as_str()}
                </details>
            </aside>
        </main>
    }
}
