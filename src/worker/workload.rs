//! What `scripts/bench` times in the worker.

use wasm_bindgen::prelude::*;

use crate::bench::Session;

/// A board playing its demonstration scene.
#[wasm_bindgen]
pub struct Workload {
    session: Session,
    frame: u32,
}

#[wasm_bindgen]
impl Workload {
    #[wasm_bindgen(constructor)]
    pub fn new(id: &str) -> Result<Self, JsError> {
        let found = crate::package::builtin(id).and_then(|board| Some((board, board.scene(None)?)));
        let (board, scene) = found.ok_or(JsError::new("no such board"))?;
        Ok(Self { session: Session::new(board, scene, &[])?, frame: 0 })
    }

    #[wasm_bindgen(js_name = nextFrame)]
    pub fn next_frame(&mut self) -> Result<(), JsError> {
        self.session.frame(self.frame)?;
        self.frame += 1;
        Ok(())
    }

    /// Goes back and records a line of the last frame, as the explorer does.
    #[wasm_bindgen(js_name = recordLine)]
    pub fn record_line(&mut self, line: u32) -> Result<(), JsError> {
        self.session.line(self.frame.saturating_sub(1), line % self.session.board.timing.lines)?;
        Ok(())
    }
}
