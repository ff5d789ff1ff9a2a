//! The chain of causes behind a net.

use super::{Shown, either};
use crate::probe::analyser::Timebase;
use crate::probe::timing::Cause;
use crate::ui::prelude::*;

pub(super) fn view(shown: Shown, net: NetId) -> AnyView {
    let Shown { live, tracer, of_change, .. } = shown;
    let board = live.board();
    let chain = Memo::new(move |_| {
        let is_ready = live.is_of(board) && live.line_is_current.get() && !app().playing.get();
        let line = live.line.get().filter(|_| is_ready)?;
        let causes = tracer.get().ok()?.causes(&line.recording, net, live.time.get());
        Some(if of_change.get() { causes.change } else { causes.level })
    });
    shown.light(move || {
        let chain = chain.get().unwrap_or_default();
        Selection {
            chips: chain.iter().filter_map(|cause| cause.chip).collect(),
            nets: chain.iter().map(|cause| cause.net).collect(),
        }
    });
    let links = move || match chain.get() {
        Some(chain) => {
            let links = chain.into_iter().map(|cause| link(live, cause)).collect_view();
            view! { <ol class="chain">{links}</ol> }.into_any()
        }
        None => {
            let reason = if app().playing.get() { "Pause to see why." } else { "Recording the line…" };
            view! { <p class="muted">{reason}</p> }.into_any()
        }
    };
    view! { {either("What to explain", ["Its level", "Its last change"], of_change)} {links} }.into_any()
}

/// It leads to the net at the moment that the sentence is about.
fn link(live: Live, cause: Cause) -> AnyView {
    let (board, here) = (live.board(), live.moment.get_untracked());
    let moment = match cause.time == live.time.get_untracked() {
        true => here,
        false => Moment { half: Timebase(board.timing).half_of(cause.time), exact: Some(cause.time), ..here },
    };
    let to_net = move |net: NetId| {
        let target = move || app().link.get_untracked().showing(Selection::net(net)).at(moment);
        let go = move |event: web_sys::MouseEvent| {
            if is_plain_click(&event) {
                event.prevent_default();
                send(Msg::Go(target()));
            }
        };
        view! { <a class="mono" href=target().to_string() on:click=go>{board[net].name.as_str()}</a> " " }
    };
    let inputs =
        (!cause.inputs.is_empty()).then(|| view! { "← " {cause.inputs.iter().copied().map(to_net).collect_view()} });
    view! {
        <li>
            {to_net(cause.net)} {cause.chip.map(|chip| view! { "← " <ChipLink live chip /> " " })} {inputs}
            <div class="muted">{cause.text}</div>
        </li>
    }
    .into_any()
}
