//! Keeps the address bar and the state in step.

use std::cell::{Cell, RefCell};

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, MouseEvent};

use super::{Msg, app, extras, send};
use crate::link::Link;
use crate::ui::global::global;

/// Browsers refuse a page that rewrites its address over about ten times a second, as scrubbing would.
const WRITES_PER_PERIOD: u32 = 8;
const PERIOD_MS: u32 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    New,
    Same,
    /// The same entry, and in no hurry.
    Later,
}

#[derive(Default)]
struct Period {
    started: bool,
    writes: u32,
    waiting: Option<Link>,
}

#[derive(Default)]
struct History {
    period: RefCell<Period>,
    /// Neighbouring entries share this number if only a change of page, selection or wiring came between them.
    /// Back and Forward then undo that change alone, and leave the reader's time and tools as they are.
    run: Cell<Option<f64>>,
}

fn history() -> &'static History {
    global()
}

pub fn follow() {
    arrive();
    window_event_listener(leptos::ev::popstate, |_| arrive());
    window_event_listener(leptos::ev::click, |event| _ = follow_click(&event));
}

/// Whether a click on a link is ours to handle, and not a request for a new tab.
pub fn is_plain_click(event: &MouseEvent) -> bool {
    event.button() == 0 && !(event.ctrl_key() || event.meta_key() || event.alt_key())
}

/// Every link within the site goes through here, unless it has handled the click itself.
fn follow_click(event: &MouseEvent) -> Option<()> {
    let is_ours = !event.default_prevented() && is_plain_click(event) && !event.shift_key();
    let clicked: Element = event.target().filter(|_| is_ours)?.dyn_into().ok()?;
    let href = clicked.closest("a[href^='#/']:not([target])").ok()??.get_attribute("href")?;
    event.prevent_default();
    once_readable(href, |href| send(Msg::Follow(Link::parse(&href).0)));
    Some(())
}

fn arrive() {
    // Every entry that the app has seen carries a state, and the browser restores the scroll of those.
    let state = window().history().and_then(|history| history.state()).unwrap_or(JsValue::NULL);
    let run = state.as_f64().unwrap_or_else(js_sys::Math::random);
    once_readable(window().location().hash().unwrap_or_default(), move |address| {
        let page = || app().link.with_untracked(|link| (link.board, link.page.clone()));
        let before = page();
        send(if history().run.replace(Some(run)) == Some(run) { Msg::Retrace(address) } else { Msg::Arrive(address) });
        if state.is_null() && page() != before {
            scroll_to_top();
        }
    });
}

/// An address may need what has not been fetched. If several wait for that, only the last is opened.
fn once_readable(address: String, open: impl FnOnce(String) + 'static) {
    let waiting = app().store.waiting_address;
    // Another board may have come ahead of its panels.
    let stays =
        || app().link.with_untracked(|link| link.board.is_none() || link.board == Link::parse(&address).0.board);
    if app().extras.get_untracked().is_some() || (!extras::are_needed_for(&address) && stays()) {
        waiting.maybe_update(|waiting| waiting.take().is_some());
        return open(address);
    }
    waiting.set(Some(address.clone()));
    leptos::task::spawn_local(async move {
        let fetched = extras::fetch().await;
        if waiting.get_untracked().as_ref() == Some(&address) {
            waiting.set(None);
            fetched.map_or_else(|cause| send(Msg::Notify(cause.into())), |()| open(address));
        }
    });
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn write(link: &Link, entry: Entry) {
    let mut period = history().period.borrow_mut();
    if !std::mem::replace(&mut period.started, true) {
        Timeout::new(PERIOD_MS, || history().period.take().waiting.iter().for_each(|link| show(link, Entry::Same)))
            .forget();
    }
    let waiting = period.waiting.take();
    if entry == Entry::New {
        waiting.iter().for_each(|link| show(link, Entry::Same));
        if app().link.with_untracked(|before| before.retraced_to(link).as_ref() != Some(link)) {
            history().run.set(Some(js_sys::Math::random()));
        }
        show(link, entry);
    } else if entry == Entry::Same && period.writes < WRITES_PER_PERIOD {
        period.writes += 1;
        show(link, entry);
    } else {
        period.waiting = Some(link.clone());
    }
}

fn show(link: &Link, entry: Entry) {
    let (text, run) = (link.to_string(), JsValue::from(history().run.get()));
    // A refusal leaves the address behind the state until the next write, and does no other harm.
    _ = window().history().and_then(|history| match entry {
        Entry::New => history.push_state_with_url(&run, "", Some(&text)),
        Entry::Same | Entry::Later => history.replace_state_with_url(&run, "", Some(&text)),
    });
    app().store.address.set(link.clone());
}
