//! The page's side. The queue is kept here, and not in the worker, so that any request can be withdrawn.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::sync::Arc;

use futures::channel::oneshot;
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker};

use super::setup::Setup;
use crate::bench::{Halt, Session};
use crate::circuit::pace::Pace;
use crate::ui::global::global;
use crate::worker::protocol::{Preparation, Question, Request, decode, encode, envelope};

const SESSIONS: usize = 6;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(module: JsValue) -> Worker;
}

/// The reply's bytes, or why the worker died.
type Reply = oneshot::Sender<Result<Vec<u8>, String>>;

struct Waiting {
    /// The lowest goes first.
    turn: u64,
    setup: Setup,
    question: Question,
    reply: Reply,
}

/// What one of the worker's sessions holds, if that is known.
#[derive(Default)]
struct Slot {
    setup: Option<Setup>,
    last_used: u64,
}

#[derive(Default)]
struct Client {
    worker: Option<Worker>,
    ready: bool,
    queue: Vec<Waiting>,
    /// What the worker has been sent and has not answered: the slot, and the request unless that was answered here.
    /// Only [`start_early`] adds a second.
    working_on: VecDeque<(usize, Option<Waiting>)>,
    /// The page's own sessions, while it answers for the worker.
    here: Option<Vec<(Setup, Session)>>,
    slots: [Slot; SESSIONS],
    sent: u64,
    last_reply: Option<Uint8Array>,
}

fn client() -> RefMut<'static, Client> {
    global::<RefCell<Client>>().borrow_mut()
}

/// Starts the worker before anything is asked of it.
pub fn warm_up() {
    client().dispatch();
}

/// A browser that is about to print will not wait for the worker, so the page then runs the simulation itself.
pub fn answer_here(is_printing: bool) {
    let mut client = client();
    client.here = is_printing.then(|| client.here.take().unwrap_or_default());
    client.dispatch();
}

fn answer_with(sessions: &mut Vec<(Setup, Session)>, setup: Setup, question: Question) -> Result<Vec<u8>, Halt> {
    let board = setup.board;
    let known = sessions.iter().position(|(held, _)| *held == setup);
    if known.is_none() {
        let session = board.session(setup.scene.clone(), &setup.faults, setup.pace)?;
        sessions.push((setup, session));
    }
    let index = known.unwrap_or(sessions.len() - 1);
    Ok(crate::worker::answer(board, &mut sessions[index].1, question))
}

pub async fn ask<T: DeserializeOwned>(setup: Setup, question: Question) -> Result<T, Halt> {
    let setup = if question.follows_pace() { setup } else { Setup { pace: Pace::default(), ..setup } };
    let (reply, replied) = oneshot::channel();
    let turn = client().sent + question.patience();
    client().queue.push(Waiting { turn, setup, question, reply });
    // Not at once, so that a more urgent request made by the same action can go first.
    spawn_local(async { client().dispatch() });
    match replied.await.expect("every request is answered") {
        Ok(bytes) => decode(&bytes),
        Err(cause) => Err(Halt::Unrunnable(format!("the simulator crashed: {cause}"))),
    }
}

/// Sets the worker going on a new circuit that the views will soon ask about. The answer is thrown away.
///
/// The page is about to be busy, and would be late to hear that the worker is free, so this does not wait for that.
pub fn start_early(setup: Setup, question: Question) {
    let (reply, _replied) = oneshot::channel();
    let mut client = client();
    let is_held = client.slots.iter().flat_map(|slot| &slot.setup).any(|held| held.same_circuit(&setup));
    if client.ready && !is_held && client.working_on.len() < 2 {
        client.send(Waiting { turn: 0, setup, question, reply });
    }
}

impl Client {
    fn dispatch(&mut self) {
        self.worker.get_or_insert_with(spawn);
        self.queue.retain(|waiting| !waiting.reply.is_canceled());
        if let Some(sessions) = &mut self.here {
            let begun = self.working_on.iter_mut().filter_map(|(_, waiting)| waiting.take());
            for Waiting { setup, question, reply, .. } in begun.chain(self.queue.drain(..)) {
                let answer = answer_with(sessions, setup, question);
                _ = reply.send(Ok(answer.unwrap_or_else(|halt| encode(&Err::<(), Halt>(halt)))));
            }
        }
        let next = (0..self.queue.len()).min_by_key(|&index| self.queue[index].turn);
        if let Some(next) = next.filter(|_| self.ready && self.working_on.is_empty()) {
            let waiting = self.queue.remove(next);
            self.send(waiting);
        }
    }

    fn send(&mut self, Waiting { turn, setup, question, reply }: Waiting) {
        let (slot, preparation) = self.slot_for(&setup);
        self.sent += 1;
        self.slots[slot] = Slot { setup: Some(setup.clone()), last_used: self.sent };
        let request = Request { slot, preparation, question };
        let (message, transfer) = envelope(&encode(&request), self.last_reply.take());
        let worker = self.worker.as_ref().expect("a worker has said that it is ready");
        worker.post_message_with_transfer(&message, &transfer).expect("bytes can be posted");
        self.working_on.push_back((slot, Some(Waiting { turn, setup, question: request.question, reply })));
    }

    fn slot_for(&self, wanted: &Setup) -> (usize, Preparation) {
        let find = |test: &dyn Fn(&Setup) -> bool| self.slots.iter().position(|slot| slot.setup.iter().any(test));
        // A scene that only a slot still holds is a past state of one being edited.
        let abandoned = |held: &Setup| held.same_circuit(wanted) && Arc::strong_count(&held.scene) == 1;
        let oldest = (0..SESSIONS).min_by_key(|&slot| self.slots[slot].last_used).unwrap_or(0);
        if let Some(slot) = find(&|held| held == wanted) {
            return (slot, Preparation::Nothing);
        }
        if let Some((slot, program)) = find(&|held| held.same_program(wanted)).zip(wanted.scene.program.as_ref()) {
            return (slot, Preparation::Keys(program.keys.clone()));
        }
        let (slot, scene) = (find(&abandoned).unwrap_or(oldest), wanted.scene.clone());
        match &self.slots[slot].setup {
            Some(held) if held.same_circuit(wanted) => (slot, Preparation::Scene(scene)),
            _ => {
                let (board, changes) = (wanted.board.source.clone(), wanted.board.change_texts());
                (
                    slot,
                    Preparation::Everything { board, changes, scene, faults: wanted.faults.clone(), pace: wanted.pace },
                )
            }
        }
    }

    fn receive(&mut self, data: JsValue) {
        if let Some(cause) = data.as_string() {
            return self.replace_crashed_worker(&cause);
        }
        self.ready = true;
        if let Some((slot, waiting)) = self.working_on.pop_front() {
            let bytes: Vec<u8> = self.last_reply.insert(data.unchecked_into()).to_vec();
            // Postcard writes `Err` as a leading 1. The session may not have opened, so it is not used again.
            if bytes[0] == 1 {
                self.slots[slot] = Slot::default();
            }
            _ = waiting.map(|waiting| waiting.reply.send(Ok(bytes)));
        }
        self.dispatch();
    }

    /// Fails the request that killed the worker, and starts another for the rest.
    fn replace_crashed_worker(&mut self, cause: &str) {
        let Self { worker, ready, queue, working_on, sent, .. } = std::mem::take(self);
        worker.inspect(|worker| worker.terminate());
        let mut failed: Vec<Reply> = working_on.into_iter().filter_map(|(_, waiting)| Some(waiting?.reply)).collect();
        if ready {
            (self.queue, self.sent) = (queue, sent);
            self.dispatch();
        } else {
            failed.extend(queue.into_iter().map(|waiting| waiting.reply));
        }
        failed.into_iter().for_each(|reply| _ = reply.send(Err(cause.into())));
    }
}

fn spawn() -> Worker {
    let worker = start_worker(wasm_bindgen::module());
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(|event: MessageEvent| {
        client().receive(event.data());
    });
    worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    worker
}
