//! Every action, and the one function that applies them.

use std::collections::BTreeMap;

use leptos::prelude::*;

use super::address::{self, Entry};
use super::extras::{self, NOT_FETCHED};
use super::play::{SPEEDS, WATCHABLE};
use super::{App, app};
use crate::circuit::netlist::{ChipId, SheetId};
use crate::circuit::sim::Fault;
use crate::content::tour;
use crate::link::{Link, Moment, Page, Selection, Stride};
use crate::ui::{wires, worker};
use crate::worker::protocol::Question;

/// A link with more mistakes than this has only its first few reported.
const MOST_NOTICES: usize = 4;

pub enum Msg {
    /// The browser has moved to this address.
    Arrive(String),
    /// Back or Forward has moved to this address, of which only the page, the selection and the changes are wanted.
    Retrace(String),
    /// Moves, so that Back returns.
    Go(Link),
    /// The same, but a link that names no scene or moment keeps the reader's.
    Follow(Link),
    /// Moves without leaving a trace in the history.
    Replace(Link),
    OpenSheet(SheetId),
    Select(Selection),
    /// Selects, turns to a sheet that shows the selection, and brings it into view.
    Show(Selection),
    Seek(Moment),
    Step(Stride, i32),
    /// Time passing during play.
    Tick(Stride, i32),
    Play(bool),
    /// An index into [`super::SPEEDS`].
    SetSpeed(usize),
    SetFaults(Vec<Fault>),
    /// Moves to the same place on a changed board, so that Back undoes the change.
    Rewire(Link),
    SetParam(&'static str, Option<String>),
    SetParams(&'static str, Vec<String>),
    SetRegister(&'static str, u32),
    SetFlip(bool),
    /// Works a switch or a button.
    Operate(ChipId),
    ChooseScene(&'static str),
    OpenDock(&'static str),
    FoldDock(bool),
    FoldSide(bool),
    /// Folds every panel or, if all are folded, brings them back.
    TogglePanels,
    Notify(String),
    DismissNotices,
    /// Tells screen readers.
    Announce(String),
}

pub fn send(message: Msg) {
    untrack(|| update(app(), message));
}

fn update(app: App, message: Msg) {
    let store = app.store;
    let link = store.link.get();
    let stepped = |stride, count| app.live.moment.get().stepped(app.board.get().timing, stride, count);
    match message {
        Msg::Arrive(text) => {
            let (mut link, mut notices) = Link::parse(&text);
            notices.extend(link.drop_mistakes());
            app.rewiring.maybe_update(|pin| pin.take().is_some());
            go(app, link, Entry::Same);
            notices.truncate(MOST_NOTICES);
            store.notices.set(notices);
        }
        Msg::Retrace(text) => {
            let earlier = Link::parse(&text).0;
            go(app, link.retraced_to(&earlier).unwrap_or(earlier), Entry::Same);
        }
        Msg::Go(link) => go(app, link, Entry::New),
        Msg::Follow(to) => {
            let here = if is_aside(&link) { store.left_behind.get() } else { link };
            go(app, tour::carried(to, &here), Entry::New);
        }
        Msg::Replace(link) => set_link(app, link, Entry::Same),
        Msg::OpenSheet(sheet) => go(app, Link { page: Page::Sheet(sheet), ..link }, Entry::New),
        Msg::Select(selection) => set_link(app, Link { selection, ..link }, Entry::New),
        Msg::Show(selection) => go(app, link.showing(selection), Entry::New),
        Msg::Seek(moment) => {
            app.player.set_playing(false);
            set_link(app, link.at(moment), Entry::Same);
        }
        Msg::Step(stride, count) => update(app, Msg::Seek(stepped(stride, count))),
        Msg::Tick(stride, count) => set_link(app, link.at(stepped(stride, count)), Entry::Later),
        Msg::Play(playing) => {
            app.player.set_playing(playing);
            address::write(&link, Entry::Same);
        }
        Msg::SetSpeed(speed) => app.player.set_speed(speed),
        Msg::Rewire(link) => set_link(app, link, Entry::New),
        Msg::SetFaults(faults) => set_link(app, Link { faults, ..link }, Entry::Same),
        Msg::SetParam(name, value) => update(app, Msg::SetParams(name, value.into_iter().collect())),
        Msg::SetParams(name, values) => amend(app, |link| link.set_params(name, values)),
        Msg::SetRegister(name, value) => amend(app, |link| _ = link.registers.insert(name.to_ascii_uppercase(), value)),
        Msg::SetFlip(flip) => {
            amend(app, |link| link.flip = None);
            if app.live.scene().flip != flip {
                amend(app, |link| link.flip = Some(flip));
            }
        }
        Msg::Operate(chip) => match link.operating(chip, app.live.moment.get()) {
            Ok(link) => set_link(app, link, Entry::Same),
            Err(cause) => update(app, Msg::Notify(cause)),
        },
        // A program's code comes with the extras.
        Msg::ChooseScene(name) if app.board.get().scene(Some(name)).is_none() => {
            leptos::task::spawn_local(async move {
                let (board, fetched) = (app.board.get_untracked(), extras::in_sight(extras::fetch()).await);
                if board == app.board.get_untracked() {
                    send(fetched.map_or_else(|cause| Msg::Notify(cause.into()), |()| Msg::ChooseScene(name)));
                }
            })
        }
        Msg::ChooseScene(name) => {
            let switches = Link { flip: None, cold_start: false, registers: BTreeMap::new(), ..link };
            let mut opening = Link { scene: Some(name), frame: 0, line: None, half: None, exact: None, ..switches };
            // An edited table, a cartridge and recorded keys belong to the scene that they came with.
            ["data", "cartridge", "keys"].into_iter().for_each(|name| opening.set_params(name, vec![]));
            set_link(app, opening, Entry::New);
            // A program's first frames are blank.
            if app.live.scene().program.is_some() {
                app.player.set_speed(SPEEDS.len() - 1);
                app.player.set_playing(true);
            }
        }
        Msg::OpenDock(tab) => {
            store.dock_folded.set(false);
            update(app, Msg::SetParam("dock", (tab != "live").then(|| tab.into())));
        }
        Msg::FoldDock(folded) => store.dock_folded.set(folded),
        Msg::FoldSide(folded) => store.side_folded.set(folded),
        Msg::TogglePanels => {
            let any_open = app.dock_open.get() || app.side_open.get();
            store.dock_folded.set(any_open);
            store.side_folded.set(any_open);
        }
        Msg::Notify(notice) => store.notices.update(|notices| {
            notices.retain(|shown| *shown != notice);
            notices.insert(0, notice);
            notices.truncate(MOST_NOTICES);
        }),
        Msg::DismissNotices => store.notices.set(vec![]),
        Msg::Announce(text) => store.announcement.set(text),
    }
}

/// A page such as a part's or the glossary, whose link cannot hold a board's scene or moment.
fn is_aside(link: &Link) -> bool {
    link.board.is_none() && link.page != Page::Dashboard
}

fn amend(app: App, change: impl FnOnce(&mut Link)) {
    let mut link = app.store.link.get();
    change(&mut link);
    set_link(app, link, Entry::Same);
}

fn go(app: App, link: Link, entry: Entry) {
    if let Some((board, sheet)) = wires::lacking(&link) {
        let (waiting, address) = (app.store.waiting_address, link.to_string());
        waiting.set(Some(address.clone()));
        return leptos::task::spawn_local(async move {
            let has_come = wires::fetch(board, sheet).await;
            if waiting.get_untracked() == Some(address) {
                waiting.set(None);
                untrack(|| if has_come { go(app, link, entry) } else { update(app, Msg::Notify(NOT_FETCHED.into())) });
            }
        });
    }
    set_link(app, link, entry);
    app.store.notices.set(vec![]);
    app.reveal.notify();
}

fn set_link(app: App, link: Link, entry: Entry) {
    let before = app.store.link.get();
    if before.board != link.board {
        app.leaving_board.notify();
    }
    if before.original_board() != link.original_board() || link.sheet().is_none() {
        app.rewiring.maybe_update(|pin| pin.take().is_some());
        app.player.set_playing(false);
    }
    let runs_free = |link: &Link| link.board.is_some_and(|board| board.family.is_none());
    if runs_free(&before) != runs_free(&link) {
        app.player.set_speed(if runs_free(&link) { WATCHABLE } else { SPEEDS.len() - 1 });
    }
    if (before.board, &before.page, &before.selection) != (link.board, &link.page, &link.selection) {
        app.hover.set(Selection::default());
    }
    if is_aside(&link) && !is_aside(&before) {
        app.store.left_behind.set(before.clone());
    }
    let entry = if entry == Entry::New && link == before { Entry::Same } else { entry };
    if entry == Entry::New {
        // The reader has thought better of an address that was waiting for the extras.
        app.store.waiting_address.maybe_update(|waiting| waiting.take().is_some());
    }
    address::write(&link, entry);
    // Only now, so that the entry left behind keeps its own scroll position.
    if entry == Entry::New && (before.original_board(), &before.page) != (link.original_board(), &link.page) {
        address::scroll_to_top();
    }
    let settings = link.settings();
    if app.store.settings.with(|held| *held != settings) {
        app.store.settings.set(settings);
    }
    let is_rewired = before.board != link.board && before.original_board() == link.original_board();
    if link != before {
        app.store.link.set(link);
    }
    // The explorer is about to be made again, and the simulation need not wait for that.
    if is_rewired && app.sheet.get().is_some() {
        let Moment { frame, line, .. } = app.live.moment.get();
        worker::start_early(app.live.setup.get(), Question::Line { frame, line });
    }
}
