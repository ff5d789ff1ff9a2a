//! The worker's side.

use std::collections::BTreeMap;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::protocol::{Change, Question, Request, decode, encode};
use crate::bench::{Halt, Session};
use crate::ui::probe;
use crate::{explain, netlist};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| _ = scope().post_message(&panic.to_string().into())));
    let mut sessions: BTreeMap<usize, Session> = BTreeMap::new();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let Request { slot, change, question } = decode(&event.data().unchecked_into());
        let reply = match prepare(&mut sessions, slot, change) {
            Ok(session) => answer(session, question),
            Err(halt) => encode(&Err::<(), Halt>(halt)),
        };
        scope().post_message_with_transfer(&reply, &Array::of1(&reply.buffer())).expect("bytes can be posted");
        sessions.get_mut(&slot).into_iter().for_each(Session::run_ahead);
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL).expect("null can be posted");
}

fn prepare(sessions: &mut BTreeMap<usize, Session>, slot: usize, change: Change) -> Result<&mut Session, Halt> {
    let session = match (change, sessions.remove(&slot)) {
        (Change::Everything { board, scene, faults }, _) => {
            Session::new(netlist::builtin(&board).expect("a built-in board"), scene, &faults)?
        }
        (Change::Scene(scene), Some(mut session)) => session.set_scene(scene).map(|()| session)?,
        (_, session) => session.expect("the page opens a session before using it"),
    };
    Ok(sessions.entry(slot).or_insert(session))
}

pub(super) fn answer(session: &mut Session, question: Question) -> Uint8Array {
    match question {
        Question::Line { frame, line } => encode(&session.line(frame, line)),
        Question::Frame(number) => encode(&session.frame(number)),
        Question::Summary { frame, line } => encode(&explain::line(session, frame, line).map(json)),
        Question::Probe(request) => encode(&probe::answer(session, request)),
    }
}

/// A summary's flattened fields need a format that describes itself.
fn json(summary: impl serde::Serialize) -> String {
    serde_json::to_string(&summary).expect("plain data")
}
