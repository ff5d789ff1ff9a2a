//! What `scripts/bench` times in the worker.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use wasm_bindgen::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::bench::{Halt, Session};

/// Given a line it records that, and otherwise it simulates the next frame.
type Play = Box<dyn FnMut(Option<u32>) -> Result<(), Halt>>;

/// A board playing a scene. What JavaScript can call is part of the first download, so it holds
/// the simulation behind a pointer.
#[wasm_bindgen]
pub struct Workload(Play);

#[wasm_split(worker, fallible)]
fn start(id: String, scene: Option<String>) -> Result<LocalBoxFuture<'static, Option<Play>>, SplitLoaderError> {
    Ok(play(id, scene).boxed_local())
}

async fn play(id: String, scene: Option<String>) -> Option<Play> {
    let board = crate::package::builtin(&id)?;
    if let Some(programs) = board.family.and_then(|family| family.programs()) {
        (programs.fetch)().await.ok()?;
    }
    let mut session = Session::new(board, board.scene(scene.as_deref())?, &[]).ok()?;
    let mut frames: u32 = 0;
    Some(Box::new(move |line| match line {
        Some(line) => session.line(frames.saturating_sub(1), line % session.board.timing.lines).map(drop),
        None => session.frame(frames).map(|_| frames += 1),
    }))
}

#[wasm_bindgen]
impl Workload {
    /// With no scene, the demonstration.
    pub async fn of(id: String, scene: Option<String>) -> Result<Self, JsError> {
        start(id, scene).await?.await.map(Self).ok_or(JsError::new("the worker has not opened that board"))
    }

    #[wasm_bindgen(js_name = nextFrame)]
    pub fn next_frame(&mut self) -> Result<(), JsError> {
        Ok((self.0)(None)?)
    }

    /// Goes back and records a line of the last frame, as the explorer does.
    #[wasm_bindgen(js_name = recordLine)]
    pub fn record_line(&mut self, line: u32) -> Result<(), JsError> {
        Ok((self.0)(Some(line))?)
    }
}
