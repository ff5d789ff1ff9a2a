//! Keeps the address bar and the state in step.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::{Msg, app, send};
use crate::link::Link;

/// Browsers refuse a page that rewrites its address over about ten times a second, as scrubbing would.
const WRITES_PER_SPELL: u32 = 8;
const SPELL_MS: u32 = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    New,
    Same,
    /// The same entry, and in no hurry.
    Later,
}

#[derive(Default)]
struct Spell {
    started: bool,
    writes: u32,
    waiting: Option<Link>,
}

thread_local! {
    static SPELL: RefCell<Spell> = RefCell::default();
}

pub fn follow() {
    arrive();
    window_event_listener(leptos::ev::popstate, |_| arrive());
}

fn arrive() {
    // Every entry that the app has seen carries a state, and the browser restores the scroll of those.
    let is_new = window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_null());
    let page = || app().link.with_untracked(|link| (link.board, link.page.clone()));
    let before = page();
    send(Msg::Arrive(window().location().hash().unwrap_or_default()));
    if is_new && page() != before {
        scroll_to_top();
    }
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn write(link: &Link, entry: Entry) {
    SPELL.with_borrow_mut(|spell| {
        if !std::mem::replace(&mut spell.started, true) {
            Timeout::new(SPELL_MS, || SPELL.take().waiting.iter().for_each(|link| show(link, Entry::Same))).forget();
        }
        let waiting = spell.waiting.take();
        if entry == Entry::New {
            waiting.iter().for_each(|link| show(link, Entry::Same));
            show(link, entry);
        } else if entry == Entry::Same && spell.writes < WRITES_PER_SPELL {
            spell.writes += 1;
            show(link, entry);
        } else {
            spell.waiting = Some(link.clone());
        }
    });
}

fn show(link: &Link, entry: Entry) {
    let text = link.to_string();
    // A refusal leaves the address behind the state until the next write, and does no other harm.
    _ = window().history().and_then(|history| match entry {
        Entry::New => history.push_state_with_url(&JsValue::TRUE, "", Some(&text)),
        Entry::Same | Entry::Later => history.replace_state_with_url(&JsValue::TRUE, "", Some(&text)),
    });
    app().store.address.set(link.clone());
}
