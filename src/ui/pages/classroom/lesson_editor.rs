//! A box in which to write a lesson, and the list of the lessons that the user has written.

use leptos::html;

use super::lessons::ways_in;
use crate::content::tour::{LONGEST_LESSON, Tour};
use crate::files::library::{Item, Kind, lessons};
use crate::ui::prelude::*;
use crate::ui::workshop::{Picked, file_tools, library, library_list, picker, read_files};

/// The text in the box, and the saved lesson that it belongs to, as this tab last read or saved it.
#[derive(Clone, Copy, Default)]
struct Draft {
    text: RwSignal<String>,
    item: RwSignal<Option<Item>>,
}

impl Draft {
    fn open(self, item: Item) {
        self.text.set(item.content.text.clone());
        self.item.set(Some(item));
    }

    /// Shows a text that is saved only once the user changes it, unless it is saved already.
    fn start(self, text: String) {
        self.item.set(untrack(|| library::read(|library| lessons::find(library, &text))));
        self.text.set(text);
    }

    fn save(self, text: String) {
        let last = self.item.get_untracked();
        let saved = library::change(|library| lessons::save(library, last.as_ref(), &text));
        saved.iter().filter_map(|saved| saved.conflict.clone()).for_each(|notice| send(Msg::Notify(notice)));
        self.item.set(saved.map(|saved| saved.item));
        self.text.set(text);
    }

    fn take_typed(self, typed: String) {
        // A lesson's link, pasted in place of the text, opens that lesson.
        let pasted = Some(typed.trim()).filter(|typed| !typed.contains(char::is_whitespace));
        match pasted.and_then(|address| Link::parse(address).0.param("lesson").map(Tour::text)) {
            None => self.save(typed),
            Some(Ok(text)) => self.start(text),
            Some(Err(cause)) => {
                send(Msg::Notify(cause));
                self.text.notify();
            }
        }
    }

    async fn take_file(self, picked: Vec<Picked>) -> Result<(), String> {
        let Some(file) = read_files(picked).await?.pop() else { return Ok(()) };
        let text = (file_tools().await?.text)(&file);
        if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&file.bytes).is_err()
            || text.trim().is_empty()
            || text.len() > LONGEST_LESSON
        {
            let limit = LONGEST_LESSON / 1024;
            return Err(format!("{} is not a lesson. A lesson is UTF-8 text of at most {limit} KB.", file.name));
        }
        // The user may have left the page while the file was read.
        if !self.item.is_disposed() {
            self.item.set(None);
            leave_link();
            self.save(text.replace("\r\n", "\n"));
        }
        Ok(())
    }
}

/// A reload should show the user's work, and no longer the lesson in the address.
fn leave_link() {
    send(Msg::SetParam("lesson", None));
}

pub fn editor(sample: &str) -> AnyView {
    let (draft, area) = (Draft::default(), NodeRef::<html::Textarea>::new());
    let (items, sample) = (Memo::new(|_| library::items(Kind::Lesson)), StoredValue::new(sample.to_string()));
    match items.with_untracked(|items| items.first().cloned()) {
        Some(newest) => draft.open(newest),
        None => draft.start(sample.get_value()),
    }
    let linked = app().param("lesson");
    Effect::new(move |_| {
        let text = Tour::text(&linked.get()?);
        request_animation_frame(move || _ = area.try_get_untracked().flatten().map(|area| area.scroll_into_view()));
        match text {
            Ok(text) => draft.start(text),
            Err(cause) => send(Msg::Notify(cause)),
        }
        Some(())
    });

    let on_input = move |event| {
        leave_link();
        draft.take_typed(event_target_value(&event));
    };
    let open = Callback::new(move |item| {
        leave_link();
        draft.open(item);
    });
    let start_new = move |_| {
        leave_link();
        draft.text.set(sample.get_value());
        draft.item.set(None);
    };
    let open_file = move |picked| {
        leptos::task::spawn_local(async move {
            draft.take_file(picked).await.unwrap_or_else(|cause| send(Msg::Notify(cause)));
        });
    };
    let current = Memo::new(move |_| {
        let is_in_box = |item: &&Item| draft.item.read().iter().any(|own| own.key == item.key);
        items.read().iter().find(is_in_box).filter(|item| item.content.text == *draft.text.read()).cloned()
    });
    let state = move || match current.get() {
        Some(item) if item.refusal.is_some() => String::new(),
        Some(item) => format!("Saved in this browser as “{}”.", item.name),
        None => "If you change this text, it is saved as a new lesson.".into(),
    };
    let outcome = move || {
        let tour = Tour::written(&draft.text.get());
        let mut problems = tour.as_ref().map_or_else(|cause| vec![cause.clone()], |tour| tour.problems.clone());
        problems.extend(current.get().and_then(|item| item.warning()));
        view! {
            <ul class="problems">{problems.into_iter().map(|problem| view! { <li>{problem}</li> }).collect_view()}</ul>
            {tour.ok().map(|tour| ways_in(&tour))}
        }
    };
    view! {
        <div class="stack editor">
            <textarea
                rows="16"
                spellcheck="false"
                aria-label="Your lesson, in Markdown"
                node_ref=area
                prop:value=draft.text
                on:input=on_input
            />
            <div role="status">{move || rebuilt(outcome())}</div>
            <div class="row lesson-files">
                <span class="muted">{state}</span>
                <button on:click=start_new>"New lesson"</button>
                {picker("Open a file", false, ".md,.txt", open_file)}
            </div>
            <section hidden=move || items.read().is_empty()>
                <h3>"Your lessons"</h3>
                {library_list(items, Signal::derive(move || current.get().map(|item| item.key)), open)}
            </section>
        </div>
    }
    .into_any()
}
