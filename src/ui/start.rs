//! The first part of the program to arrive. It fetches the rest, and shows a picture of the sheet meanwhile.

use std::pin::pin;

use futures::FutureExt;
use futures::future::{Either, LocalBoxFuture, join, select};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::components::blob_address;
use super::state::extras::NOT_FETCHED;
use super::{shell, wires};
use crate::circuit::{draw, netlist};
use crate::package::{SCENE_READER, Source, built_in};

/// If the explorer comes sooner than this, drawing the picture would only delay it.
const PATIENCE_MS: u32 = 250;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(cause: &str);
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| show_crash(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        if load().await.is_err() {
            show_crash(NOT_FETCHED);
        }
    });
}

#[wasm_split(explorer, fallible)]
fn explorer() -> Result<LocalBoxFuture<'static, Result<(), SplitLoaderError>>, SplitLoaderError> {
    Ok(shell::mount().boxed_local())
}

async fn load() -> Result<(), SplitLoaderError> {
    let address = window().location().hash().unwrap_or_default().to_ascii_lowercase();
    let mut path = address.split('?').next().unwrap_or_default().split('/').skip(1);
    let (board, sheet) = (path.next().unwrap_or_default(), path.next().filter(|_| path.next().is_none()));
    // If the wires fail to come, the explorer tries again.
    join(built_in::fetch(board), wires::fetch(board, sheet.unwrap_or_default())).await.0?;
    if !Source::BuiltIn(board.into()).list("scenes").is_empty() {
        (SCENE_READER.fetch)().await?;
    }
    let mount = match select(pin!(explorer()), TimeoutFuture::new(PATIENCE_MS)).await {
        Either::Left((arrived, _)) => arrived,
        Either::Right(((), arriving)) => {
            sheet.and_then(|sheet| show_picture(board, sheet));
            arriving.await
        }
    };
    mount?.await
}

/// It is an image, so that a script that waits for the page hooks does not take it for the explorer.
fn show_picture(board: &str, sheet: &str) -> Option<()> {
    let board = netlist::load(&|name| Source::BuiltIn(board.into()).read(name)).ok()?;
    let (sheet, splash) = (board.sheet(sheet)?, document().get_element_by_id("loading")?);
    let image = splash.query_selector("img").ok()??;
    splash.class_list().add_1("first-sheet").ok()?;
    let svg = draw::picture(&board, sheet, [image.client_width() as f32, image.client_height() as f32]);
    let title = format!("{}, sheet {}: {}", board.title, board[sheet].name, board[sheet].title);
    image.set_attribute("alt", &title).ok()?;
    image.set_attribute("src", &blob_address(svg.as_bytes(), "image/svg+xml").ok()?).ok()
}
