//! Saving a lesson as it is typed.

use std::collections::BTreeSet;

use super::{Content, Item, Kind, Library, Saved};

pub(super) fn title_of(text: &str) -> &str {
    text.lines().find_map(|line| line.trim_start().strip_prefix("# ")).unwrap_or_default().trim()
}

/// The saved lesson that has just this text.
pub fn find(library: &Library, text: &str) -> Option<Item> {
    library.items(Kind::Lesson).into_iter().find(|item| item.content.text == text)
}

/// Saves the next version of `last`. If one change has wiped or typed over most of its lines, `last` stays as it is and
/// the text starts another lesson. Blank text is not saved.
pub fn save(library: &mut Library, last: Option<&Item>, text: &str) -> Option<Saved> {
    fn lines(text: &str) -> BTreeSet<&str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
    }
    let now = Some(lines(text)).filter(|lines| !lines.is_empty())?;
    let is_continued = |last: &&Item| {
        let before = lines(&last.content.text);
        before.difference(&now).count() <= (before.len() / 2).max(1)
    };
    let last = last.filter(is_continued).cloned().or_else(|| find(library, text));
    let content = Content { title: title_of(text).into(), text: text.into(), origin: None };
    Some(library.save(Kind::Lesson, last.as_ref(), content))
}
