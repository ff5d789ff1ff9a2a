//! What the panels share: a value under the cursor, shown as a link to the cells that hold it.

use crate::bench::{Layer, LineRecording};
use crate::families::dmg::reading::{Reading, Tap, Taps};
use crate::ui::panels::readout::{Source, readout};
use crate::ui::prelude::*;

pub fn taps_of(board: &Package) -> &'static Taps {
    board.cache.get("", || Taps::new(board.as_built()).expect("the family has checked the board"))
}

#[derive(Clone, Copy)]
pub struct Gauges {
    pub live: Live,
    pub board: &'static Package,
    pub taps: &'static Taps,
    reading: Memo<Option<Reading>>,
    pub half: Memo<u32>,
}

impl Gauges {
    pub fn new(live: Live) -> Self {
        let (board, taps) = (live.board(), taps_of(live.board()));
        let reading = Memo::new(move |_| Some(Reading::new(taps, &*recorded(live, board)?)));
        Self { live, board, taps, reading, half: Memo::new(move |_| live.moment.get().half) }
    }

    pub fn line(self) -> Option<Arc<LineRecording>> {
        recorded(self.live, self.board)
    }

    /// Asks about the line's events, once there are any.
    pub fn ask<T>(self, question: impl FnOnce(&Reading) -> Option<T>) -> Option<T> {
        self.reading.with(|reading| question(reading.as_ref()?))
    }

    pub fn watch(self, tap: &Tap) -> Memo<Option<u8>> {
        let tap = tap.clone();
        Memo::new(move |_| Some(tap.at_time(&*self.line()?, self.live.time.get())))
    }

    /// The name of the cell behind a tap's first bit.
    pub fn name(self, tap: &Tap) -> &'static str {
        &self.board[tap.cells(self.board)[0]].name
    }

    pub fn link(self, tap: &Tap, content: AnyView) -> AnyView {
        let chips: Vec<ChipId> = tap.cells(self.board);
        let selection = Selection { chips, nets: vec![] };
        view! { <SelectionLink live=self.live selection class="dmg-value">{content}</SelectionLink> }.into_any()
    }

    /// `words` are its id, its caption and its explanation.
    pub fn readout(self, tap: &Tap, words: [&'static str; 3]) -> AnyView {
        let value = self.watch(tap);
        readout(self.live, source(self.board, tap.cells(self.board)), words, (move || value.get()).into_any())
    }

    /// What is going on, in a sentence.
    pub fn narration(self) -> AnyView {
        let sentence = move || self.ask(|reading| Some(reading.narrate(self.half.get())));
        view! { <p class="narration">{sentence}</p> }.into_any()
    }

    pub fn value(self, tap: &Tap, write: fn(u8) -> String) -> AnyView {
        let value = self.watch(tap);
        self.link(tap, view! { <span class="number">{move || value.get().map_or("–".into(), write)}</span> }.into_any())
    }

    pub fn number(self, tap: &Tap) -> AnyView {
        self.value(tap, |value| value.to_string())
    }

    pub fn lamp(self, tap: &Tap) -> AnyView {
        self.link(tap, self.bare_lamp(tap))
    }

    /// A lamp after the name of its cell.
    pub fn named_lamp(self, tap: &Tap) -> AnyView {
        self.link(tap, view! { <span class="cell-name">{self.name(tap)}</span> {self.bare_lamp(tap)} }.into_any())
    }

    fn bare_lamp(self, tap: &Tap) -> AnyView {
        let value = self.watch(tap);
        let digit = move || value.get().map_or("–", |bit| if bit == 1 { "1" } else { "0" });
        view! { <span class="lamp" class:on=move || value.get() == Some(1)>{digit}</span> }.into_any()
    }

    /// One of the LCD's shades as a CSS colour.
    pub fn tint(self, shade: u8) -> String {
        let [red, green, blue] = self.live.setup.with(|setup| setup.rig().colour(&setup.scene, Layer::Mixed, shade));
        format!("rgb({red} {green} {blue})")
    }

    /// A square in a shade, with its number. `None` leaves it empty.
    pub fn swatch(self, shade: Signal<Option<u8>>) -> AnyView {
        let fill = move || shade.get().map(|shade| self.tint(shade)).unwrap_or_default();
        view! { <span class="swatch" data-shade=move || shade.get() style:background=fill>{move || shade.get()}</span> }
            .into_any()
    }
}

fn recorded(live: Live, board: &Package) -> Option<Arc<LineRecording>> {
    live.line.get().filter(|_| live.is_of(board))
}

pub fn source(board: &Package, chips: Vec<ChipId>) -> Source {
    let sheet = board[board[chips[0]].symbols[0]].sheet;
    Source { selection: Selection { chips, nets: vec![] }, sheet }
}

/// `note` follows the heading, in lighter type.
pub fn section(id: &'static str, heading: &'static str, note: impl IntoView + 'static, content: AnyView) -> AnyView {
    view! { <section class="panel dmg" data-panel=id><h3>{heading} " " <span>{note}</span></h3>{content}</section> }
        .into_any()
}

pub fn table_row(heading: &'static str, about: &'static str, cells: impl Iterator<Item = AnyView>) -> AnyView {
    view! { <tr aria-description=about><th scope="row">{heading}</th>{cells.collect_view()}</tr> }.into_any()
}
