//! A page of a RAM or ROM, which follows the address on its pins.

use crate::circuit::netlist::Connection;
use crate::ui::prelude::*;

const COLUMNS: usize = 8;
const ROWS: usize = 8;
const PAGE: usize = COLUMNS * ROWS;

pub fn memory(live: Live, chip: ChipId) -> Option<impl IntoView> {
    let board = live.board();
    let id = board.circuit.memory_of(board, chip).filter(|_| !board[chip].empty)?;
    let symbol = &board[board[chip].symbols[0]];
    let (bits, width) = (usize::from(symbol.unit.memories[0].address_bits), symbol.unit.memories[0].width.into());
    let port = symbol.unit.port("A").filter(|port| port.pins.len() == bits);
    let address = Memo::new(move |_| {
        let pins = &symbol.pins[usize::from(port?.first)..][..bits];
        pins.iter().rev().try_fold(0, |address, pin| {
            let high = match *pin {
                Connection::Net(net) => live.level(net)?.is_high(),
                Connection::Tied(high) => high,
            };
            Some(address << 1 | usize::from(high))
        })
    });
    let chosen = RwSignal::new(None::<usize>);
    let pages = (1_usize << bits).div_ceil(PAGE);
    let page = Memo::new(move |_| chosen.get().or(address.get().map(|address| address / PAGE)).unwrap_or(0));
    let words = Memo::new(move |_| {
        let line = live.line.get().filter(|_| live.is_of(board))?;
        Some(line.recording.memory(id, live.time.get()).chunks(PAGE).nth(page.get())?.to_vec())
    });
    let turn = move |by: usize| chosen.set(Some((page.get_untracked() + by) % pages));

    let cell = move |index: usize| {
        let word = move || words.with(|words| words.as_ref()?.get(index).map(|&word| hex(word.into(), width)));
        view! { <td class:in-use=move || address.get() == Some(page.get() * PAGE + index)>{word}</td> }
    };
    let row = move |row: usize| {
        let start = move || hex((page.get() * PAGE + row * COLUMNS) as u32, bits);
        view! { <tr><th scope="row">{start}</th> {(row * COLUMNS..(row + 1) * COLUMNS).map(cell).collect_view()}</tr> }
    };
    Some(view! {
        <h3>"Contents"</h3>
        <div class="memory">
            <div class="row">
                <span class="address">
                    {move || address.get().map(|address| view! {
                        "Address in use " <b class="mono">{hex(address as u32, bits)}</b>
                    })}
                </span>
                <button
                    class="quiet"
                    hidden=move || port.and(chosen.get()).is_none()
                    on:click=move |_| chosen.set(None)
                >
                    "Follow it"
                </button>
                <IconButton icon="left" label="Earlier addresses" on:click=move |_| turn(pages - 1) />
                <IconButton icon="right" label="Later addresses" on:click=move |_| turn(1) />
            </div>
            <table><tbody>{(0..ROWS).map(row).collect_view()}</tbody></table>
        </div>
    })
}
