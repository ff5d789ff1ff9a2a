//! Published repairs, as presets.

use crate::circuit::sim::Fault;
use crate::package::{self, Repair};
use crate::ui::prelude::*;

pub fn list() -> impl IntoView {
    let board = app().live.board();
    let elsewhere = |other: &'static Package| {
        let other = Some(other).filter(|&other| other != board.original() && !other.repairs.is_empty())?;
        let mut link = Link::to(other, Page::Sheet(SheetId(0)));
        link.set_params("dock", vec![super::TAB.into()]);
        link.set_params(super::TASK, vec!["published".into()]);
        Some(view! { " " <a href=link.to_string()>{other.title.as_str()}</a> "." })
    };
    let lead = if !board.repairs.is_empty() { "There are more for" } else { "We have none for this board. Try" };
    view! {
        <ul class="repairs">{board.repairs.iter().map(|repair| item(board, repair)).collect_view()}</ul>
        <p class="muted">{lead} {package::builtins().filter_map(elsewhere).collect_view()}</p>
    }
}

fn item(board: &'static Package, repair: &'static Repair) -> impl IntoView {
    let faults = move || -> Vec<Fault> { Fault::parse_all(board.names(), &repair.faults).unwrap_or_default() };
    let is_on = Memo::new(move |_| app().faults.get() == faults());
    let toggle = move |_| send(Msg::SetFaults(if is_on.get_untracked() { vec![] } else { faults() }));
    let credit = move || match repair.link() {
        Some(link) => view! { <a href=link rel="noreferrer">{repair.credit.as_str()}</a> }.into_any(),
        None => repair.credit.as_str().into_any(),
    };
    let account = move || {
        view! {
            <p><b>"Found: "</b> {repair.found.as_str()}</p>
            <p>
                <b>"Simulated: "</b>
                {repair.simulated.as_str()} " " <code class="muted">{repair.faults.join(" ")}</code>
            </p>
        }
    };
    view! {
        <li>
            <button aria-pressed=move || is_on.get().to_string() on:click=toggle>{repair.title.as_str()}</button>
            " " <span class="muted credit-line">{credit()}</span>
            {move || is_on.get().then(account)}
        </li>
    }
}
