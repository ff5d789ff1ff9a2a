//! The glossary's page, and a term that explains itself where it is used.

use super::article::go_to_section;
use super::prose::Prose;
use super::trail;
use crate::content::glossary::{ENTRIES, Entry, Marker, Use};
use crate::ui::prelude::*;

/// The shell shows the description while the term has the pointer or the focus, or after a tap.
pub fn term(Use { entry, text, is_first }: &Use) -> AnyView {
    let (class, stop) = if *is_first { ("term first", Some("0")) } else { ("term", None) };
    view! { <span class=class tabindex=stop aria-description=entry.explanation()>{text.clone()}</span> }.into_any()
}

/// Plain text, such as a chip's role, in which the terms explain themselves.
pub fn with_terms(text: &str) -> AnyView {
    Prose::alone().inlines(&Marker::default().text(text))
}

pub fn page() -> AnyView {
    set_title("Glossary");
    go_to_section();
    let wanted = app().param("section");
    let entry = |entry: &'static Entry| {
        let is_wanted = move || wanted.get() == Some(entry.slug());
        view! {
            <div id=format!("section-{}", entry.slug()) class:wanted=is_wanted>
                <dt><a href=entry.link().to_string()>{entry.term.as_str()}</a></dt>
                <dd>{entry.definition.as_str()}</dd>
            </div>
        }
    };
    view! {
        <div class="page">
            {trail(None)}
            <h1>"Glossary"</h1>
            <p class="prose">"Wherever one of these terms is used, point at it or tap it to see what it means."</p>
            <dl class="glossary">{ENTRIES.iter().map(entry).collect_view()}</dl>
        </div>
    }
    .into_any()
}
