//! Terms of the glossary, which explain themselves where they are used.

use crate::content::Inline;
use crate::content::glossary::{Marker, Use};
use crate::ui::state::prelude::*;

/// The shell shows the description while the term has the pointer or the focus, or after a tap.
pub fn term(Use { entry, text, is_first }: &Use) -> AnyView {
    let (class, stop) = if *is_first { ("term first", Some("0")) } else { ("term", None) };
    view! { <span class=class tabindex=stop aria-description=entry.explanation()>{text.clone()}</span> }.into_any()
}

/// Plain text, such as a chip's role, in which the terms explain themselves once the glossary has been fetched.
pub fn with_terms(text: &str) -> AnyView {
    let text = text.to_string();
    (move || app().extras.get().map_or_else(|| text.clone().into_any(), |extras| (extras.mark_terms)(&text))).into_any()
}

pub fn mark_terms(text: &str) -> AnyView {
    let piece = |inline: Inline| match inline {
        Inline::Term(used) => Some(term(&used)),
        Inline::Text(text) => Some(text.into_any()),
        _ => None,
    };
    Marker::default().text(text).into_iter().filter_map(piece).collect_view().into_any()
}
