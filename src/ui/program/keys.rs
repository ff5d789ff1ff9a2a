//! The keys that the player holds, and recording them in the link so that any frame can be reached again.

use std::cell::Cell;

use leptos::ev;
use wasm_bindgen::prelude::*;
use web_sys::KeyboardEvent;

use crate::link::keys::{self, KEYS, LONGEST};
use crate::ui::prelude::*;

/// By the key's place on the keyboard, with its bit.
const KEYBOARD: [(&str, u8); 10] = [
    ("ArrowRight", 0),
    ("ArrowLeft", 1),
    ("ArrowUp", 2),
    ("ArrowDown", 3),
    ("KeyX", 4),
    ("KeyZ", 5),
    ("Backspace", 6),
    ("ShiftRight", 6),
    ("Enter", 7),
    ("NumpadEnter", 7),
];
/// The worker has already simulated the frame after the one on the screen.
const FRAMES_AHEAD: u32 = 2;
/// Some games look at the keys only every other frame, so the briefest tap lasts this long.
const SHORTEST_PRESS: u32 = 3;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = gamepadKeys)]
    fn gamepad_keys() -> u8;
}

#[derive(Default)]
struct Held {
    down: Cell<u8>,
    /// Those pressed since the keys were last recorded, even if they have been let go again.
    pressed: Cell<u8>,
    /// What was last recorded. Until the player changes it, play repeats the keys that the link has.
    recorded: Cell<u8>,
    /// The frame of the last press that was recorded.
    pressed_in: Cell<u32>,
}

fn held() -> &'static Held {
    global()
}

pub fn hold(bit: u8, is_down: bool) {
    let Held { down, pressed, .. } = held();
    down.set(down.get() & !(1 << bit) | u8::from(is_down) << bit);
    pressed.set(pressed.get() | u8::from(is_down) << bit);
}

fn bit_of(event: &KeyboardEvent) -> Option<u8> {
    KEYBOARD.iter().find(|(code, _)| *code == event.code()).map(|&(_, bit)| bit)
}

pub fn install() {
    window_event_listener(ev::keyup, |event| bit_of(&event).into_iter().for_each(|bit| hold(bit, false)));
    // A key that is let go in another window sends no event.
    window_event_listener(ev::blur, |_| held().down.set(0));
}

/// While a program is paused, the keys are the explorer's.
pub fn key(event: &KeyboardEvent) -> bool {
    let bit = bit_of(event).filter(|_| app().playing.get() && super::is_running());
    bit.inspect(|&bit| hold(bit, true)).is_some()
}

pub fn record_keys() {
    if !super::is_running() {
        return;
    }
    let (Held { down, pressed, recorded, pressed_in }, frame) = (held(), app().live.moment.get().frame + FRAMES_AHEAD);
    let is_brief = (pressed_in.get()..pressed_in.get() + SHORTEST_PRESS).contains(&frame);
    let keys = down.get() | pressed.take() | gamepad_keys() | if is_brief { recorded.get() } else { 0 };
    let before = recorded.replace(keys);
    if keys & !before != 0 {
        pressed_in.set(frame);
    }
    if keys != before {
        set_from(frame, keys);
    }
}

/// Holds these keys from a frame on. What was recorded after it belonged to another run, and is forgotten.
pub fn set_from(frame: u32, down: u8) {
    let mut recorded = app().live.scene().program.as_ref().map(|program| program.keys.clone()).unwrap_or_default();
    recorded.split_off(&frame);
    recorded.insert(frame, down);
    match keys::write(&recorded) {
        text if text.len() <= LONGEST => send(Msg::SetParam(KEYS, Some(text).filter(|text| !text.is_empty()))),
        _ => {
            send(Msg::Play(false));
            send(Msg::Notify("The link cannot hold another press of a key. Press Restart to play again.".into()));
        }
    }
}
