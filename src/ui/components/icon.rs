//! Line icons, on a 24-unit grid.

use crate::ui::state::prelude::*;

const ICONS: &[(&str, &str)] = &[
    ("close", "M6 6l12 12M18 6L6 18"),
    ("down", "M6 9l6 6 6-6"),
    ("up", "M6 15l6-6 6 6"),
    ("left", "M15 6l-6 6 6 6"),
    ("right", "M9 6l6 6-6 6"),
    ("frame-back", "M6 6v12M18 6l-7 6 7 6"),
    ("frame-on", "M18 6v12M6 6l7 6-7 6"),
    ("play", "M8 5l11 7-11 7z"),
    ("pause", "M7 5h3v14H7zM14 5h3v14h-3z"),
    ("plus", "M12 5v14M5 12h14"),
    ("minus", "M5 12h14"),
    ("fit", "M4 9V5h5M15 5h5v4M20 15v4h-5M9 19H4v-4"),
    ("expand", "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6"),
    ("target", "M12 3v4M12 17v4M3 12h4M17 12h4M12 6a6 6 0 100 12 6 6 0 000-12"),
    ("side", "M4 5h16v14H4zM15 5v14"),
    ("help", "M8.5 8.5a3.5 3.5 0 115.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1"),
    ("theme", "M12 4a8 8 0 100 16 8 8 0 000-16v16M12 8h6.5M12 12h8M12 16h6.5"),
    ("search", "M11 4a7 7 0 100 14 7 7 0 000-14M16 16l4 4"),
    ("share", "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7"),
    ("download", "M12 4v11M8 11l4 4 4-4M5 20h14"),
    ("list", "M9 7h11M9 12h11M9 17h11M4 7h1M4 12h1M4 17h1"),
    ("open", "M3 6h6l2 2h10v11H3z"),
    ("present", "M3 5h18v11H3zM12 16v4M8 20h8"),
    ("undo", "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-3"),
    ("redo", "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 000 9h3"),
    ("copy", "M9 9h11v11H9zM5 15H4V4h11v1"),
    ("delete", "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13"),
];

#[component]
pub fn Icon(#[prop(into)] name: Signal<&'static str>) -> impl IntoView {
    let path = move || ICONS.iter().find(|(known, _)| *known == name.get()).map(|(_, path)| *path);
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
}

/// `label` names it for screen readers, and is its tooltip together with `shortcut`.
#[component]
pub fn IconButton(
    icon: &'static str,
    label: &'static str,
    #[prop(optional)] shortcut: Option<&'static str>,
) -> impl IntoView {
    let title = shortcut.map_or_else(|| label.into(), |key| format!("{label} ({key})"));
    view! { <button class="icon-button" aria-label=label title=title><Icon name=icon /></button> }
}
