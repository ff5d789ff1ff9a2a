//! The worker's side.

use std::collections::BTreeMap;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::answers::answer;
use super::protocol::{Change, Request, decode, encode};
use crate::bench::{Halt, Session};
use crate::package::{self, Package};

type Slot = (&'static Package, Session);

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| _ = scope().post_message(&panic.to_string().into())));
    let mut sessions: BTreeMap<usize, Slot> = BTreeMap::new();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let Request { slot, change, question } = decode(&event.data().unchecked_into());
        let reply = match prepare(&mut sessions, slot, change) {
            Ok((board, session)) => answer(board, session, question),
            Err(halt) => encode(&Err::<(), Halt>(halt)),
        };
        scope().post_message_with_transfer(&reply, &Array::of1(&reply.buffer())).expect("bytes can be posted");
        sessions.get_mut(&slot).into_iter().for_each(|(_, session)| session.run_ahead());
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL).expect("null can be posted");
}

fn prepare(sessions: &mut BTreeMap<usize, Slot>, slot: usize, change: Change) -> Result<&mut Slot, Halt> {
    let session = match (change, sessions.remove(&slot)) {
        (Change::Everything { board, scene, faults }, _) => {
            let board = package::open(board).map_err(|error| Halt::Unrunnable(error.to_string()))?;
            (board, Session::new(board, scene, &faults)?)
        }
        (Change::Scene(scene), Some((board, mut session))) => session.set_scene(scene).map(|()| (board, session))?,
        (_, session) => session.expect("the page opens a session before using it"),
    };
    Ok(sessions.entry(slot).or_insert(session))
}
