//! Replaces a view outright.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::tachys::view::keyed::keyed;

use crate::ui::state::prelude::*;

/// Leptos patches a new view over an old one of the same shape, and the old one's scroll, focus and
/// hand-placed children then carry over. A view wrapped in this gets elements of its own.
pub fn rebuilt(view: impl IntoView + 'static) -> impl IntoView {
    with_new_key(view.into_any())
}

/// Not generic, so that the program holds one copy of it.
fn with_new_key(view: AnyView) -> AnyView {
    static KEYS: AtomicUsize = AtomicUsize::new(0);
    let key = KEYS.fetch_add(1, Ordering::Relaxed);
    keyed([view], move |_| key, |_, view: AnyView| (|_| (), view)).into_any()
}
