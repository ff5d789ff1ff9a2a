//! What the workshop needs of the browser: files in, files out and the clipboard.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, HtmlInputElement};

use crate::files::import::{File, MOST_FILES, leave_out_large};
use crate::ui::prelude::*;

/// A file that has been chosen but not yet read, with its path in the folder that it came from.
pub type Picked = (String, web_sys::File);

pub fn listed(files: Option<web_sys::FileList>) -> Vec<Picked> {
    let path = |file: &web_sys::File| {
        js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok()?.as_string().filter(|path| !path.is_empty())
    };
    let files = files.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    files.map(|file| (path(&file).unwrap_or_else(|| file.name()), file)).collect()
}

/// A labelled button that opens the file picker.
pub fn picker(
    label: &'static str,
    folder: bool,
    accept: &'static str,
    take: impl Fn(Vec<Picked>) + 'static,
) -> impl IntoView {
    let chosen = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        let files = listed(input.files());
        // Otherwise choosing the same file again would not count as a change.
        input.set_value("");
        take(files);
    };
    let input = view! {
        <input class="visually-hidden" type="file" multiple=accept.is_empty() accept=accept on:change=chosen />
    };
    view! { <label class="button picker">{label} {input.attr("webkitdirectory", folder)}</label> }
}

/// The files of a drop, with its folders opened. The browser allows this to begin only during the event.
pub fn dropped(transfer: &DataTransfer) -> impl Future<Output = Vec<Picked>> + use<> {
    let items = transfer.items();
    let mut waiting: Vec<FileSystemEntry> =
        (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect();
    let mut files: Vec<Picked> = if waiting.is_empty() { listed(transfer.files()) } else { vec![] };
    async move {
        while let Some(entry) = waiting.pop().filter(|_| files.len() <= MOST_FILES) {
            if entry.is_file() {
                let file = Promise::new(&mut |done, failed| {
                    entry.unchecked_ref::<FileSystemFileEntry>().file_with_callback_and_callback(&done, &failed)
                });
                files.extend(
                    JsFuture::from(file)
                        .await
                        .map(|file| (entry.full_path().trim_start_matches('/').into(), file.unchecked_into())),
                );
                continue;
            }
            let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
            let batch = || {
                JsFuture::from(Promise::new(&mut |done, failed| {
                    _ = reader.read_entries_with_callback_and_callback(&done, &failed)
                }))
            };
            while let Some(entries) =
                batch().await.ok().map(Array::unchecked_from_js).filter(|entries: &Array| entries.length() > 0)
            {
                waiting.extend(entries.iter().map(JsCast::unchecked_into));
            }
        }
        files
    }
}

/// Checks the limits first, so that a huge file is never read.
pub async fn read(mut picked: Vec<Picked>) -> Result<Vec<File>, String> {
    let left_out = leave_out_large(&mut picked, |(name, file)| (name.clone(), file.size() as u64))?;
    left_out.into_iter().take(1).for_each(|warning| send(Msg::Notify(format!("Spritescope {warning}."))));
    let mut files: Vec<File> = vec![];
    for (name, file) in picked {
        let buffer =
            JsFuture::from(file.array_buffer()).await.map_err(|_| format!("{name}: the browser could not read it"))?;
        files.push(File { name, bytes: Uint8Array::new(&buffer).to_vec() });
    }
    Ok(files)
}

/// Text to select or copy.
pub fn copyable(label: &'static str, text: String) -> impl IntoView {
    let (outcome, copied) = (RwSignal::new("Copy"), text.clone());
    let select = |event: web_sys::FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let copy = move |_| {
        let clipboard = window().navigator().clipboard();
        let written = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(&copied)));
        leptos::task::spawn_local(async move {
            let done = if let Some(written) = written { written.await.is_ok() } else { false };
            outcome.try_set(if done { "Copied" } else { "Select it to copy" });
        });
    };
    view! {
        <div class="copyable">
            <input class="mono" readonly aria-label=label value=text on:focus=select />
            <button on:click=copy aria-live="polite">{outcome}</button>
        </div>
    }
}
