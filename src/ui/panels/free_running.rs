//! The live panel of a board that runs free: its switches and lamps, and the signals of the sheet on screen.

use super::readout::sentence;
use crate::bench::is_input;
use crate::circuit::parts::Shape;
use crate::circuit::sim::Level;
use crate::probe::analyser::{Radix, Signal as Row};
use crate::ui::prelude::*;

/// The rest are on the sheets.
const MOST_CONTROLS: usize = 48;

pub fn overview(live: Live) -> AnyView {
    let board = live.board();
    let is_lamp = |&chip: &ChipId| board[chip].part.units[0].shape == Shape::Lamp;
    let controls = |is_wanted: &dyn Fn(&ChipId) -> bool| {
        board.chip_ids().filter(is_wanted).take(MOST_CONTROLS).filter_map(|chip| control(live, chip)).collect_view()
    };
    let (inputs, lamps) = (controls(&|&chip| is_input(board, chip)), controls(&is_lamp));
    let signals = move || {
        let sheet = app().sheet.get().filter(|_| live.is_explorer()).unwrap_or(SheetId(0));
        let rows = live.is_of(board).then(|| board.default_signals(sheet));
        rebuilt(untrack(|| rows.into_iter().flatten().map(|row| value(live, row)).collect_view()))
    };
    let restart = |_| {
        send(Msg::Play(false));
        send(Msg::Go(Link { inputs: Default::default(), ..app().link.get_untracked() }.at(Moment::default())));
    };
    let halt =
        move || live.halt.get().map(|halt| view! { <p class="outcome refused">{sentence(&halt.to_string())}</p> });
    view! {
        <section class="free-running" data-panel="overview">
            <div role="status">{halt}</div>
            <div class="row">
                {inputs} <div class="lamps">{lamps}</div>
                <button class="quiet" hidden=!live.is_explorer() on:click=restart>"Start again"</button>
            </div>
            <div class="readouts">{signals}</div>
        </section>
    }
    .into_any()
}

fn control(live: Live, chip: ChipId) -> Option<AnyView> {
    let board = live.board();
    let net = board.connection(board.pins_of(chip).next()?).net()?;
    let is_on = Memo::new(move |_| live.level(net).is_some_and(Level::gives_current));
    let name = format!("{} {}", board[chip].name, board[chip].label).trim_end().to_string();
    Some(match is_input(board, chip) {
        true => {
            let (pressed, operate) = (move || is_on.get().to_string(), move |_| send(Msg::Operate(chip)));
            view! { <button aria-pressed=pressed disabled=!live.is_explorer() on:click=operate>{name}</button> }
                .into_any()
        }
        false => {
            let state = move || if is_on.get() { "lit" } else { "dark" };
            view! { <ChipLink live chip><i class="led" class:on=is_on role="img" aria-label=state /> {name}</ChipLink> }
                .into_any()
        }
    })
}

fn value(live: Live, Row { name, nets, .. }: Row) -> AnyView {
    let selection = Selection { chips: vec![], nets: nets.clone() };
    let text = move || live.word(&nets).map(|word| Radix::Hexadecimal.write(word, nets.len()));
    let id = name.clone();
    view! {
        <SelectionLink live selection class="readout">
            <span>{name}</span> " " <b data-readout=id>{text}</b>
        </SelectionLink>
    }
    .into_any()
}
