//! The glossary's page.

use super::article::go_to_section;
use super::trail;
use crate::content::glossary::{ENTRIES, Entry};
use crate::ui::prelude::*;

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
