//! The app's state. Views read signals from [`app`] and change them only by sending a [`Msg`].

mod address;
pub mod extras;
mod live;
mod play;
pub mod prelude;
mod update;

use std::cell::OnceCell;

use leptos::prelude::*;

use super::global::global;
use super::worker::Setup;
use crate::bench::Layer;
use crate::circuit::netlist::{ChipPin, SheetId};
use crate::circuit::sim::Fault;
use crate::link::{Link, Selection};
use crate::package::Package;
pub use address::is_plain_click;
use extras::{Extras, FetchExtras};
pub use live::Live;
pub use play::{Player, SPEEDS, Speed};
pub use update::{Msg, send};

#[derive(Clone, Copy)]
pub struct App {
    /// Changes with every step of time; the fields below change only with what they hold.
    pub link: Signal<Link>,
    /// [`Link::settings`]. Leptos walks every path from a signal to its readers, even through memos that do not
    /// change, so whatever feeds `live.setup` reads this and not `link`.
    pub settings: Signal<Link>,
    /// The link as the address bar has it, which lags during play.
    pub address: Signal<Link>,
    /// The first board, on a page that has none.
    pub board: Signal<&'static Package>,
    pub sheet: Memo<Option<SheetId>>,
    pub selection: Memo<Selection>,
    /// Those that the link shows. A puzzle's hidden fault is only in `live.setup`.
    pub faults: Memo<Vec<Fault>>,
    pub layer: Memo<Layer>,
    pub upright: Memo<bool>,
    pub playing: Signal<bool>,
    pub player: Player,
    pub live: Live,
    /// What the link under the pointer leads to.
    pub hover: RwSignal<Selection>,
    /// The pin that the reader is about to change.
    pub rewiring: RwSignal<Option<ChipPin>>,
    /// Fires when the selection should be brought into view.
    pub reveal: Trigger,
    /// Fires before anything else of a new board is set. Whatever holds a board's views tracks it,
    /// and so drops them before they can meet the new board with the old one's ids.
    pub leaving_board: Trigger,
    pub notices: Signal<Vec<String>>,
    pub announcement: Signal<String>,
    pub dock_open: Signal<bool>,
    pub side_open: Signal<bool>,
    pub extras: Signal<Option<Extras>>,
    /// The reader has gone to an address that cannot be opened until the extras have been fetched.
    pub is_waiting_to_move: Signal<bool>,
    fetch_extras: FetchExtras,
    store: Store,
}

/// What only [`send`] writes.
#[derive(Clone, Copy, Default)]
struct Store {
    link: RwSignal<Link>,
    settings: RwSignal<Link>,
    address: RwSignal<Link>,
    /// Where the reader was before they opened a page that belongs to no board.
    left_behind: RwSignal<Link>,
    notices: RwSignal<Vec<String>>,
    announcement: RwSignal<String>,
    dock_folded: RwSignal<bool>,
    side_folded: RwSignal<bool>,
    extras: RwSignal<Option<Extras>>,
    /// How many fetches the reader is waiting on.
    awaited: RwSignal<u32>,
    waiting_address: RwSignal<Option<String>>,
}

pub fn app() -> App {
    *global::<OnceCell<App>>().get().expect("the app is installed before any view is made")
}

/// What the state needs from the modules above it.
#[derive(Clone, Copy)]
pub struct Additions {
    /// It runs inside a memo.
    pub hidden_faults: fn() -> Vec<Fault>,
    /// They are there from the start if the first page needs them.
    pub extras: Option<Extras>,
    pub fetch_extras: FetchExtras,
}

/// Makes the state, under the root owner, from the address bar.
pub fn install(additions: Additions) {
    global::<OnceCell<App>>().get_or_init(|| App::new(additions));
    address::follow();
}

fn part_of<T: PartialEq + Send + Sync + 'static>(
    link: RwSignal<Link>,
    part: impl Fn(&Link) -> T + Send + Sync + 'static,
) -> Memo<T> {
    Memo::new(move |_| link.with(&part))
}

impl App {
    fn new(additions: Additions) -> Self {
        let store = Store { extras: RwSignal::new(additions.extras), ..Store::default() };
        let Store { link, settings, .. } = store;
        let first = || crate::package::builtins().next().expect("a built-in board");
        let board: Signal<&Package> = part_of(settings, move |link| link.board.unwrap_or_else(first)).into();
        let faults = part_of(settings, |link| link.faults.clone());

        let (name, adjustments) = (part_of(settings, |link| link.scene), part_of(settings, Link::adjustments));
        let supplied = Memo::new(move |_| {
            let named = board.get().scene(name.get()).expect("a link names its board's scenes");
            store.extras.get().map_or(named.clone(), |extras| (extras.own_scene)(named))
        });
        let scene = Memo::new(move |_| adjustments.get().adjusted(supplied.get()));
        let pace = part_of(settings, Link::pace);
        let setup = Memo::new(move |_| Setup {
            board: board.get(),
            scene: scene.get(),
            faults: [faults.get(), (additions.hidden_faults)()].concat(),
            pace: pace.get(),
        });
        let moment = Memo::new(move |_| link.with(|link| link.moment(&scene.get())));
        let player = Player::default();
        let live = Live::new(setup, moment, player.line_to_record(moment), Callback::new(|to| send(Msg::Seek(to))));

        let screen = move || &board.get().screen;
        let layer = Memo::new(move |_| {
            let layers = screen().layers;
            let named = |name: &str| layers.iter().find(|layer| layer.name().eq_ignore_ascii_case(name));
            *settings.with(|link| link.param("layer").and_then(named)).or(layers.first()).unwrap_or(&Layer::Mixed)
        });
        Self {
            link: link.into(),
            settings: settings.into(),
            address: store.address.into(),
            board,
            sheet: part_of(link, Link::sheet),
            selection: part_of(link, |link| link.selection.clone()),
            faults,
            layer,
            upright: part_of(settings, move |link| link.param("view") == Some("upright") && screen().on_its_side),
            playing: player.playing.into(),
            player,
            live,
            hover: RwSignal::default(),
            rewiring: RwSignal::default(),
            reveal: Trigger::new(),
            leaving_board: Trigger::new(),
            notices: store.notices.into(),
            announcement: store.announcement.into(),
            dock_open: Signal::derive(move || !store.dock_folded.get()),
            side_open: Signal::derive(move || !store.side_folded.get()),
            extras: store.extras.into(),
            is_waiting_to_move: Signal::derive(move || store.waiting_address.read().is_some()),
            fetch_extras: additions.fetch_extras,
            store,
        }
    }

    /// One of the link's further parameters.
    pub fn param(self, name: &'static str) -> Memo<Option<String>> {
        part_of(self.store.settings, move |link| link.param(name).map(String::from))
    }

    pub fn params(self, name: &'static str) -> Memo<Vec<String>> {
        part_of(self.store.settings, move |link| link.params(name).to_vec())
    }
}
