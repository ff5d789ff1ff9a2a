//! A warning over the sheet when a change has made outputs fight or the circuit oscillate.

use super::apply_or_notify;
use crate::bench::Halt;
use crate::circuit::netlist::{Alteration, Change};
use crate::circuit::sim::Level;
use crate::ui::prelude::*;

pub fn warning(board: &'static Package) -> impl IntoView {
    let trouble = Memo::new(move |_| (!board.changes.is_empty() && app().live.is_of(board)).then(|| find(board))?);
    move || {
        let (cause, nets) = trouble.get()?;
        let last = board.changes.iter().rfind(|change| touches(board, change, &nets)).or(board.changes.last())?;
        let show = move |_| send(Msg::Show(Selection { chips: vec![], nets: nets.clone() }));
        Some(view! {
            <div class="trouble" role="alert">
                <span>{cause}</span>
                <button on:click=show>"Show where"</button>
                <button class="primary" on:click=move |_| apply_or_notify(|link| link.undoing(last.target()))>
                    "Undo " {last.text.as_str()}
                </button>
            </div>
        })
    }
}

/// A sentence, and the nets that it is about.
fn find(board: &'static Package) -> Option<(String, Vec<NetId>)> {
    let live = app().live;
    if let Some(Halt::Oscillation(cause, nets)) = live.halt.get() {
        return Some((format!("It oscillates: {cause}."), nets));
    }
    if let Some(&net) = board.fights.first() {
        return Some((format!("Now {}.", board.describe_fight(net)), vec![net]));
    }
    // Outputs that can let go may share a net, so only the recording shows whether they fight.
    let line = live.line.get()?;
    let moved = board.changes.iter().filter_map(|change| match change.alteration {
        Alteration::Pin(pin, _) if pin.port_and_pin(board).0.role.drives() => {
            board.connection(pin.in_use(board)?).net()
        }
        _ => None,
    });
    let is_contested =
        |&net: &NetId| (0..line.halves()).any(|half| line.recording.level(net, line.at_half(half)) == Level::Contested);
    let net = moved.into_iter().find(is_contested)?;
    Some((format!("Two outputs fight on {} during this line. It then reads low.", board[net].name), vec![net]))
}

fn touches(board: &Package, change: &Change, nets: &[NetId]) -> bool {
    let is_on_them = |at| board.connection(at).net().is_some_and(|net| nets.contains(&net));
    match change.alteration {
        Alteration::Pin(pin, _) => pin.in_use(board).is_some_and(is_on_them),
        Alteration::Part(chip, _) => board.pins_of(chip).any(is_on_them),
    }
}
