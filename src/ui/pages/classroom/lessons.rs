//! Lists of the built-in lessons.

use crate::content::tour::Tour;
use crate::ui::prelude::*;

pub fn ways_in(tour: &Tour) -> AnyView {
    let mut presented = tour.start();
    presented.set_params("present", vec!["1".into()]);
    view! {
        <span class="row">
            <a class="button" href=tour.start().to_string() aria-label=format!("Start {}", tour.title)>"Start"</a>
            <a class="button quiet" href=presented.to_string() aria-label=format!("Present {}", tour.title)>
                <Icon name="present" />
                "Present"
            </a>
            <span class="badge">
                {format!("{} step{}", tour.steps.len(), if tour.steps.len() == 1 { "" } else { "s" })}
            </span>
        </span>
    }
    .into_any()
}

pub fn lessons(board: &'static Package) -> AnyView {
    let card = |tour: &Tour| {
        view! {
            <li class="card"><b>{tour.title.clone()}</b> <span>{tour.summary.clone()}</span> {ways_in(tour)}</li>
        }
    };
    view! { <ul class="cards">{Tour::lessons(board).iter().map(card).collect_view()}</ul> }.into_any()
}

pub fn all_lessons() -> AnyView {
    crate::package::builtins()
        .map(|board| view! { <h3>{board.title.as_str()}</h3> {lessons(board)} })
        .collect_view()
        .into_any()
}
