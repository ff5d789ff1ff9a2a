//! Fetching the wires of one sheet, for a reader who gets there before the extras bring them all.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::link::Link;
use crate::package::built_in;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchProgramFile)]
    fn fetch_program_file(name: &str) -> js_sys::Promise;
}

/// The board and sheet that a link shows, if that sheet cannot be drawn yet.
pub fn lacking(link: &Link) -> Option<(&'static str, &'static str)> {
    let board = link.board?;
    Some((board.id.as_str(), board[link.sheet()?].name.as_str())).filter(|(id, sheet)| built_in::lacks_wires(id, sheet))
}

/// Says whether the sheet can now be drawn.
pub async fn fetch(id: &str, sheet: &str) -> bool {
    if built_in::lacks_wires(id, sheet) {
        let text = JsFuture::from(fetch_program_file(&format!("{id}-{sheet}.wires.json"))).await;
        text.ok().and_then(|text| text.as_string()).into_iter().for_each(|text| built_in::keep_wires(id, sheet, text));
    }
    !built_in::lacks_wires(id, sheet)
}
