//! Where the selection is: on a map of the board or, for a die, in a block diagram.

use web_sys::{Element, MouseEvent};

use crate::circuit::overview::{BoardMap, Field};
use crate::link::Towards;
use crate::ui::prelude::*;

pub fn locator(board: &'static Package, sheet: Memo<SheetId>, selection: Memo<Selection>) -> impl IntoView {
    let has_map = BoardMap::exists(board);
    let title = if has_map { "Board map" } else { "Block diagram" };
    // In a lower window the inspector needs the room.
    let is_tall = window().match_media("(min-height: 54rem)").ok().flatten().is_some_and(|query| query.matches());
    let open = RwSignal::new(is_tall);
    let shown = Memo::new(move |_| open.get());
    let contents = move || extra_once_fetched(move |extras| (extras.locator)(board, sheet, selection));
    let on_toggle = move |event: web_sys::Event| open.set(event_target::<Element>(&event).has_attribute("open"));
    view! {
        <details class="locator" hidden=!has_map && board.diagram.rows.is_empty() open=is_tall on:toggle=on_toggle>
            <summary>{title}</summary>
            {move || shown.get().then(|| untrack(contents))}
        </details>
    }
}

pub fn contents(board: &'static Package, sheet: Memo<SheetId>, selection: Memo<Selection>) -> AnyView {
    match BoardMap::new(board) {
        Some(found) => map(board, found, sheet, selection).into_any(),
        None => view! { <BlockDiagram board selection /> }.into_any(),
    }
}

/// One field at a time, which leaves room for a name on every chip.
fn map(board: &'static Package, map: BoardMap, sheet: Memo<SheetId>, selection: Memo<Selection>) -> impl IntoView {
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
    let fields = StoredValue::new(map.fields);
    let count = move |field: usize, wanted: &[&str]| {
        let (fields, classes) = (fields.read_value(), classes.read());
        fields[field].chips.iter().filter(|(chip, _)| wanted.contains(&classes[chip.index()])).count()
    };
    let all = move || 0..fields.read_value().len();
    let fittest = move || {
        let score = |&field: &usize| (count(field, &["selected"]), count(field, &["here", "input", "output"]));
        all().rev().max_by_key(score).unwrap_or(0)
    };
    // The reader's own choice lasts until the sheet or the selection changes.
    let chosen = RwSignal::new(None::<usize>);
    Effect::watch(move || classes.with(|_| ()), move |_, _, _| chosen.set(None), false);
    let shown = Memo::new(move |_| chosen.get().unwrap_or_else(fittest));
    let tab = move |field: usize| {
        view! {
            <button
                class:reached=move || { count(field, &["selected", "input", "output"]) > 0 }
                aria-pressed=move || (shown.get() == field).to_string()
                on:click=move |_| chosen.set(Some(field))
            >
                {fields.read_value()[field].title.clone()}
            </button>
        }
    };
    view! {
        <div class="segmented" role="group" aria-label="Circuit board">{all().map(tab).collect_view()}</div>
        {move || rebuilt(field(board, &fields.read_value()[shown.get()], classes))}
    }
}

fn field(board: &'static Package, field: &Field, classes: Memo<Vec<&'static str>>) -> AnyView {
    let is_tray = field.rows.iter().all(String::is_empty);
    let chip = |&(id, [column, row]): &(ChipId, [usize; 2])| {
        let chip = &board[id];
        let on_click = move |event: MouseEvent| {
            let added = || Msg::Select(app().selection.get_untracked().toggled(&Selection::chip(id)));
            send(if event.shift_key() { added() } else { Msg::Show(Selection::chip(id)) });
        };
        view! {
            <span
                data-place=chip.name.as_str()
                class=move || classes.with(|classes| classes[id.index()])
                style:grid-area=(!is_tray).then(|| format!("{} / {}", row + 1, column + 1))
                title=format!("{} {} {}", chip.name, chip.part.name, chip.label)
                on:click=on_click
            >
                {if is_tray { chip.name.clone() } else { format!("{}{}", field.columns[column], field.rows[row]) }}
            </span>
        }
    };
    view! {
        <div class="board-map" class:tray=is_tray role="img" aria-label="The chips, by their positions on the board">
            {field.chips.iter().map(chip).collect_view()}
        </div>
    }
    .into_any()
}
