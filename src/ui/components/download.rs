//! Handing the reader a file.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, Url};

use crate::ui::state::prelude::*;

/// An address for these bytes that lasts a minute.
pub fn blob_address(bytes: &[u8], media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let address = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(bytes)),
        &options,
    )?)?;
    let expiring = address.clone();
    gloo_timers::callback::Timeout::new(60_000, move || _ = Url::revoke_object_url(&expiring)).forget();
    Ok(address)
}

pub fn download(name: &str, bytes: &[u8]) {
    let start = || -> Result<(), JsValue> {
        let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&blob_address(bytes, "application/octet-stream")?);
        link.set_download(name);
        link.click();
        Ok(())
    };
    if start().is_err() {
        send(Msg::Notify(format!("The browser would not save {name}.")));
    }
}
