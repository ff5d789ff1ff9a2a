//! The worker's side.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::StreamExt;
use futures::channel::mpsc;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::answers::{answer, fetch_code_for};
use super::protocol::{Preparation, Request, decode, encode, envelope};
use crate::bench::{Halt, Session};
use crate::on_demand::NOT_FETCHED;
use crate::package::{self, Package, Source, built_in};

type Slot = (&'static Package, Session);

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn start() {
    let fail = |cause: String| _ = scope().post_message(&cause.into());
    std::panic::set_hook(Box::new(move |panic| fail(panic.to_string())));
    spawn_local(async move { program().await.unwrap_or_else(|_| fail(NOT_FETCHED.into())) });
}

#[wasm_split(worker, fallible)]
fn program() -> Result<(), SplitLoaderError> {
    spawn_local(serve());
    Ok(())
}

async fn serve() {
    let (inbox, mut requests) = mpsc::unbounded::<Uint8Array>();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        _ = inbox.unbounded_send(event.data().unchecked_into());
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL).expect("null can be posted");
    let mut sessions: BTreeMap<usize, Slot> = BTreeMap::new();
    while let Some(received) = requests.next().await {
        let Request { slot, preparation, question } = decode(&received.to_vec());
        let reply = match prepare(&mut sessions, slot, preparation).await {
            Ok((board, session)) => {
                fetch_code_for(board, &question).await;
                answer(board, session, question)
            }
            Err(halt) => encode(&Err::<(), Halt>(halt)),
        };
        let (message, transfer) = envelope(&reply, Some(received));
        scope().post_message_with_transfer(&message, &transfer).expect("bytes can be posted");
        sessions.get_mut(&slot).into_iter().for_each(|(_, session)| session.run_ahead());
    }
}

async fn prepare(
    sessions: &mut BTreeMap<usize, Slot>,
    slot: usize,
    preparation: Preparation,
) -> Result<&mut Slot, Halt> {
    let session = match (preparation, sessions.remove(&slot)) {
        (Preparation::Everything { board, changes, scene, faults }, _) => {
            if !changes.is_empty() {
                (package::CHANGER.fetch)().await.map_err(|_| Halt::Unrunnable(NOT_FETCHED.into()))?;
            }
            if let Source::BuiltIn(id) = &*board {
                built_in::fetch(id).await.map_err(|_| Halt::Unrunnable(NOT_FETCHED.into()))?;
            }
            let board =
                package::open(Arc::unwrap_or_clone(board)).map_err(|error| Halt::Unrunnable(error.to_string()))?;
            let (board, _) = board.with_changes(&changes);
            (board, Session::new(board, scene, &faults)?)
        }
        (Preparation::Scene(scene), Some((board, mut session))) => {
            session.set_scene(scene).map(|()| (board, session))?
        }
        (Preparation::Keys(keys), Some((board, mut session))) => {
            let mut scene = session.scene().clone();
            Arc::make_mut(&mut scene).program.iter_mut().for_each(|program| program.keys.clone_from(&keys));
            session.set_scene(scene).map(|()| (board, session))?
        }
        (_, session) => session.expect("the page opens a session before using it"),
    };
    Ok(sessions.entry(slot).or_insert(session))
}
