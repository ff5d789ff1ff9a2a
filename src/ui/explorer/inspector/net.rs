//! A net or a bus: its level, its drivers and its loads.

use crate::circuit::netlist::PinRef;
use crate::circuit::sim::Level;
use crate::ui::prelude::*;

/// More nets than this are a heap, not a bus with a value.
const WIDEST_BUS: usize = 32;
const NORMAL_FIGHT: &str = "Two outputs disagree on this wire just now. A working board does this too.";

pub fn nets(live: Live, nets: Vec<NetId>) -> impl IntoView {
    let (board, bus) = (live.board(), nets.clone());
    let value = (2..=WIDEST_BUS).contains(&nets.len()).then(|| {
        let first = board[nets[0]].name.as_str();
        let value = move || live.word(&bus).map(|value| format!("{} = {value}", hex(value, bus.len())));
        view! { <p class="bus-value">"As a number, " {first} " lowest: " <b class="mono">{value}</b></p> }
    });
    view! { {value} {nets.into_iter().map(|id| net(live, id)).collect_view()} }
}

fn net(live: Live, id: NetId) -> impl IntoView {
    let board = live.board();
    let net = &board[id];
    let level = Memo::new(move |_| live.level(id));
    let is_normal_fight = move || {
        level.get() == Some(Level::Contested)
            && board.changes.is_empty()
            && live.setup.with(|setup| setup.faults.is_empty())
    };
    let ends = |title: &'static str, pins: &'static [PinRef]| {
        let end = |&pin: &PinRef| {
            let symbol = &board[pin.symbol];
            let label = if symbol.label.is_empty() { &board[symbol.chip].label } else { &symbol.label };
            let sheet = format!("sheet {}", board[symbol.sheet].name);
            view! {
                <li>{pin_link(live, pin)} " " <span>{label.as_str()}</span> " " <span class="muted">{sheet}</span></li>
            }
        };
        (!pins.is_empty())
            .then(|| view! { <h3>{title}</h3> <ul class="net-ends">{pins.iter().map(end).collect_view()}</ul> })
    };
    view! {
        <article class="net-details">
            <header>
                <h2>
                    <span class="mono">{net.name.as_str()}</span> " " <LevelBadge level /> " "
                    <span class="label" aria-hidden="true">{move || level.get().map(level_word)}</span>
                </h2>
            </header>
            <p>{net.about.as_str()}</p>
            {move || is_normal_fight().then(|| view! { <p class="muted">{NORMAL_FIGHT}</p> })}
            <ul class="relations">
                <li>"Sheets" {sheet_links(live, board.sheets_of_net(id))}</li>
                {net.connector_pins.iter().map(|on| view! { <li>{format!("Connector {on}")}</li> }).collect_view()}
            </ul>
            {ends("Driven by", &net.drivers)}
            {ends("Read by", &net.loads)}
        </article>
    }
}

/// Selects the pin's chip, on the sheet where that pin is.
pub fn pin_link(live: Live, at: PinRef) -> impl IntoView {
    let board = live.board();
    let (symbol, pin) = (&board[at.symbol], board.pin(at).1);
    let chip = &board[symbol.chip];
    let text = board.pin_text(at);
    let title = format!("{} of {}, {}", pin.name, chip.name, chip.label);
    view! {
        <SelectionLink live selection=Selection::chip(symbol.chip) sheet=symbol.sheet class="chip-link" title>
            {text}
        </SelectionLink>
    }
}

pub fn sheet_links(live: Live, sheets: Vec<SheetId>) -> impl IntoView {
    let link = |sheet: SheetId| {
        let found = &live.board()[sheet];
        let href = move || Link { page: Page::Sheet(sheet), ..live.link() }.to_string();
        view! { " " <a class="sheet-link" href=href title=found.title.as_str()>{found.name.as_str()}</a> }
    };
    sheets.into_iter().map(link).collect_view()
}
