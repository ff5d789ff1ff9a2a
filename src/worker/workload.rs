//! What `scripts/bench` times in the worker.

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
fn play(id: &str, scene: Option<&str>) -> Result<Option<Play>, SplitLoaderError> {
    let session = crate::package::builtin(id).and_then(|board| Session::new(board, board.scene(scene)?, &[]).ok());
    let Some(mut session) = session else { return Ok(None) };
    let mut frames: u32 = 0;
    Ok(Some(Box::new(move |line| match line {
        Some(line) => session.line(frames.saturating_sub(1), line % session.board.timing.lines).map(drop),
        None => session.frame(frames).map(|_| frames += 1),
    })))
}

#[wasm_bindgen]
impl Workload {
    /// With no scene, the demonstration.
    pub async fn of(id: &str, scene: Option<String>) -> Result<Self, JsError> {
        if let Some(programs) = crate::package::builtin(id).and_then(|board| board.family?.programs()) {
            (programs.fetch)().await?;
        }
        play(id, scene.as_deref()).await?.map(Self).ok_or(JsError::new("the worker has not opened that board"))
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
