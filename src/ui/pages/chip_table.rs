//! Tables of chips: the index and the list that ends a page.

use super::parts::chip_link;
use super::{parts, trail};
use crate::content::chips::{self, Order};
use crate::ui::prelude::*;

/// Each with its heading, and its name in a link.
const ORDERS: [(Order, &str, &str); 4] = [
    (Order::Name, "Chip", "chip"),
    (Order::Part, "Part", "part"),
    (Order::Sheet, "Sheets", "sheet"),
    (Order::Evidence, "Evidence", "evidence"),
];

fn row(board: &'static Package, chip: ChipId, hidden: Signal<bool>) -> AnyView {
    let sheet = |sheet: SheetId| {
        let href = Link { selection: Selection::chip(chip), ..Link::to(board, Page::Sheet(sheet)) }.to_string();
        view! { <a class="sheet-link" href=href>{board[sheet].name.as_str()}</a> " " }
    };
    view! {
        <tr hidden=hidden>
            <th scope="row">{chip_link(board, chip)}</th>
            <td>{parts::link(board[chip].part)}</td>
            <td>{board.sheets_of_chip(chip).into_iter().map(sheet).collect_view()}</td>
            <td class="muted">{chips::evidence(board, chip)}</td>
            <td>{board[chip].role.as_str()}</td>
        </tr>
    }
    .into_any()
}

pub fn table(board: &'static Package, listed: Vec<ChipId>) -> AnyView {
    let shown = Signal::stored(false);
    let rows = chips::sorted(board, listed, Order::Name).into_iter().map(|chip| row(board, chip, shown)).collect_view();
    let headings = ORDERS.map(|(_, heading, _)| view! { <th scope="col">{heading}</th> });
    view! {
        <table class="data chips">
            <thead><tr>{headings} <th scope="col">"Job"</th></tr></thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}

pub fn index(board: &'static Package) -> AnyView {
    set_title(&format!("{}: chip index", board.title));
    let (filter, sort) = (app().param("filter"), app().param("sort"));
    // A leading minus sorts downwards.
    let order = Memo::new(move |_| {
        let sort = sort.get().unwrap_or_default();
        let found = ORDERS.iter().find(|(_, _, name)| *name == sort.trim_start_matches('-'));
        (found.map_or(Order::Name, |(order, ..)| *order), sort.starts_with('-'))
    });
    let passing = Memo::new(move |_| {
        let query = filter.get().unwrap_or_default();
        board.chip_ids().map(|chip| chips::matches(board, chip, &query)).collect::<Vec<bool>>()
    });
    let heading = move |(wanted, heading, name): (Order, &'static str, &'static str)| {
        let direction =
            move || (order.get().0 == wanted).then(|| if order.get().1 { "descending" } else { "ascending" });
        let on_click = move |_| {
            send(Msg::SetParam(
                "sort",
                Some(format!("{}{name}", if order.get_untracked() == (wanted, false) { "-" } else { "" })),
            ))
        };
        view! { <th scope="col" aria-sort=direction><button class="quiet" on:click=on_click>{heading}</button></th> }
    };
    let rows = move || {
        let (order, downwards) = order.get();
        let mut sorted = chips::sorted(board, board.chip_ids().collect(), order);
        if downwards {
            sorted.reverse();
        }
        let hidden = |chip: ChipId| Signal::derive(move || passing.with(|passing| !passing[chip.index()]));
        rebuilt(sorted.into_iter().map(|chip| row(board, chip, hidden(chip))).collect_view())
    };
    let set_filter = |text: String| send(Msg::SetParam("filter", Some(text).filter(|text| !text.is_empty())));
    let count = move || match passing.with(|passing| passing.iter().filter(|passes| **passes).count()) {
        0 => "Nothing matches.".into(),
        count if count == board.chips.len() => format!(
            "{}, and {} other items",
            chips::tally(board, board.chip_ids()),
            count - chips::count_fitted(board, board.chip_ids())
        ),
        count => format!("{count} of {}", board.chips.len()),
    };
    view! {
        <div class="page">
            {trail(Some(board))}
            <h1>"Chip index"</h1>
            <p class="row">
                <input
                    type="search"
                    class="filter"
                    aria-label="Filter the chips"
                    placeholder="Filter by name, part or job"
                    prop:value=move || filter.get().unwrap_or_default()
                    on:input=move |event| set_filter(event_target_value(&event))
                />
                <span class="muted" role="status">{count}</span>
            </p>
            <table class="data chips">
                <thead><tr>{ORDERS.map(heading)} <th scope="col">"Job"</th></tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}
