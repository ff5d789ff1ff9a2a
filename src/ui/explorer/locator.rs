//! Where the selection is: on a map of the board or, for a die, in a block diagram.

use web_sys::{Element, MouseEvent};

use crate::link::Towards;
use crate::overview::{BoardMap, Field};
use crate::ui::prelude::*;

/// From one position to the next. A field's title and labels take two rows and one column.
const CELL: [usize; 2] = [11, 10];
const NARROWEST_FIELD: usize = 6;

pub fn locator(board: &'static Board, sheet: Memo<SheetId>, selection: Memo<Selection>) -> impl IntoView {
    let title = if BoardMap::new(board).is_some() { "Board map" } else { "Block diagram" };
    // In a lower window the inspector needs the room.
    let is_tall = window().match_media("(min-height: 54rem)").ok().flatten().is_some_and(|query| query.matches());
    let open = RwSignal::new(is_tall);
    let shown = Memo::new(move |_| open.get());
    let contents = move || match BoardMap::new(board) {
        Some(found) => map(board, found, sheet, selection).into_any(),
        None => view! { <BlockDiagram board selection /> }.into_any(),
    };
    let on_toggle = move |event: web_sys::Event| open.set(event_target::<Element>(&event).has_attribute("open"));
    view! {
        <details class="locator" open=is_tall on:toggle=on_toggle>
            <summary>{title}</summary>
            {move || shown.get().then(|| untrack(contents))}
        </details>
    }
}

fn map(board: &'static Board, map: BoardMap, sheet: Memo<SheetId>, selection: Memo<Selection>) -> impl IntoView {
    let classes = Memo::new(move |_| {
        let selection = selection.get();
        let mut classes = vec![""; board.chips.len()];
        board[sheet.get()].symbols.iter().for_each(|&symbol| classes[board[symbol].chip.index()] = "here");
        for (towards, class) in [(Towards::Drivers, "input"), (Towards::Loads, "output")] {
            selection.neighbours(board, towards).iter().for_each(|(chip, _)| classes[chip.index()] = class);
        }
        selection.chips.iter().for_each(|chip| classes[chip.index()] = "selected");
        classes
    });
    let height = (map.fields.iter().map(|field| field.rows.len()).max().unwrap_or(0) + 2) * CELL[1] + 2;
    let mut width = 0;
    let place = |found: Field| {
        let left = width;
        width += (found.columns.len().max(NARROWEST_FIELD) + 1) * CELL[0] + 3;
        view! { <g transform=format!("translate({left})")>{field(board, found, classes)}</g> }
    };
    let fields = map.fields.into_iter().map(place).collect_view();
    view! {
        <svg class="board-map" viewBox=format!("0 0 {width} {height}") role="img" aria-label="The chips, by their positions on the board">
            {fields}
        </svg>
    }
}

fn field(board: &'static Board, field: Field, classes: Memo<Vec<&'static str>>) -> impl IntoView {
    let corner = |column: usize, row: usize| ((column + 1) * CELL[0], (row + 2) * CELL[1]);
    let label = |text: &String, x: usize, y: usize| view! { <text x=x y=y>{text.clone()}</text> };
    let columns = field.columns.iter().enumerate().map(|(column, text)| label(text, corner(column, 0).0 + 5, 18));
    let rows = field.rows.iter().enumerate().map(|(row, text)| label(text, 5, corner(0, row).1 + 8));
    let chip = |&(id, [column, row]): &(ChipId, [usize; 2])| {
        let ((x, y), chip) = (corner(column, row), &board[id]);
        let on_click = move |event: MouseEvent| {
            let added = || Msg::Select(app().selection.get_untracked().toggled(&Selection::chip(id)));
            send(if event.shift_key() { added() } else { Msg::Show(Selection::chip(id)) });
        };
        let class = move || classes.with(|classes| classes[id.index()]);
        view! {
            <rect data-place=chip.name.as_str() class=class x={x + 1} y={y + 1} width="9" height="8" rx="1" on:click=on_click>
                {leptos::svg::title().child(format!("{} {} {}", chip.name, chip.part.name, chip.label))}
            </rect>
        }
    };
    let ((x, y), is_tray) = (corner(0, 0), field.rows.iter().all(String::is_empty));
    let (width, height) = (field.columns.len() * CELL[0], field.rows.len() * CELL[1]);
    view! {
        <text class="title" x=x y="8">{field.title.clone()}</text>
        <path class=if is_tray { "tray" } else { "laminate" } d=format!("M{x} {y}h{width}v{height}h-{width}z") />
        {columns.chain(rows).collect_view()}
        {field.chips.iter().map(chip).collect_view()}
    }
}
