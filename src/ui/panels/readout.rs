//! A value named in words, which explains itself and leads to the chips that hold it.

use crate::ui::prelude::*;

/// Where a link from a value leads.
pub struct Source {
    pub selection: Selection,
    pub sheet: SheetId,
}

/// The shell shows `about` while the link has the pointer or the focus.
pub fn explained(live: Live, source: Source, class: &'static str, about: String, content: AnyView) -> AnyView {
    let Source { selection, sheet } = source;
    view! { <SelectionLink live selection sheet class attr:aria-description=about>{content}</SelectionLink> }.into_any()
}

/// `id` is for stylesheets and tests.
pub fn readout(live: Live, source: Source, [id, caption, about]: [&'static str; 3], value: AnyView) -> AnyView {
    let content = view! { <span>{caption}</span> " " <b data-readout=id>{value}</b> };
    explained(live, source, "readout", about.into(), content.into_any())
}

pub fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
