//! The browser's local storage, as the library uses it.

use crate::files::library::{Refusal, Storage};
use crate::ui::prelude::window;

pub struct BrowserStorage;

fn local() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

impl Storage for BrowserStorage {
    fn keys(&self) -> Vec<String> {
        let keys = |storage: web_sys::Storage| {
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
        };
        local().map(keys).unwrap_or_default()
    }

    fn get(&self, key: &str) -> Option<String> {
        local()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Refusal> {
        local().ok_or(Refusal::Blocked)?.set_item(key, text).map_err(|_| Refusal::Full)
    }

    fn remove(&self, key: &str) {
        _ = local().map(|storage| storage.remove_item(key));
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }
}
