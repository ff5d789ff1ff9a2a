//! Every page but the explorer, and what the classroom adds to the explorer.

mod article;
mod board;
mod chip_table;
mod classroom;
mod dashboard;
mod figure;
mod glossary;
mod part_demonstration;
mod parts;
mod prose;
mod search;

use web_sys::KeyboardEvent;

use crate::content::library;
use crate::ui::prelude::*;
use crate::ui::state::extras::Direction;
pub use classroom::{overlay, step_tour, tour_overlay};
pub use search::finder;

/// Keys and what they do, for the list that `?` shows. Alternatives are separated by spaces.
pub const KEYS: &[(&str, &str)] = &[
    ("/ S", "Search"),
    ("← →", "Turn the page, or step a lesson"),
    ("F", "Follow this line"),
    ("P", "Present"),
    ("PgUp PgDn", "A clicker's back and forward"),
];

/// Runs once, under the root owner, before any view is made.
pub fn install() {
    classroom::install();
}

pub fn page(page: Page) -> AnyView {
    let link = app().link.get_untracked();
    match (page, link.original_board()) {
        (Page::Story(name), board) => match library::story(board, &name) {
            Some(story) => article::story(&story),
            None => {
                request_animation_frame(move || {
                    send(Msg::Replace(library::home(board)));
                    send(Msg::Notify(format!("There is no story “{name}”.")));
                });
                ().into_any()
            }
        },
        (Page::About(sheet), Some(board)) => article::sheet_page(board, sheet),
        (Page::Chips, Some(board)) => chip_table::index(board),
        (Page::Glossary, _) => glossary::page(),
        (Page::Parts, _) => parts::index(),
        (Page::Part(name), _) => crate::circuit::parts::find(name).map(parts::page).into_any(),
        (_, Some(board)) => board::page(board),
        (_, None) => dashboard::page(),
    }
}

/// Buttons for the top bar, with their dialogs.
pub fn tools() -> impl IntoView {
    (classroom::buttons(), search::button())
}

/// Sees a key before the explorer does, and says whether it was used.
pub fn key(event: &KeyboardEvent) -> bool {
    let turn = |direction| app().extras.get().is_some_and(|extras| (extras.turn_page)(direction));
    match &*event.key() {
        "/" | "s" | "S" => search::open(),
        _ if app().sheet.get().is_some() => classroom::key(event),
        _ if event_target::<web_sys::Element>(event).matches(".figure, .figure *") == Ok(true) => false,
        "ArrowLeft" if !event.shift_key() => turn(Direction::Back),
        "ArrowRight" if !event.shift_key() => turn(Direction::Forward),
        _ => false,
    }
}

/// Says whether there was a page to turn to.
pub fn turn_page(direction: Direction) -> bool {
    let page = library::neighbours(&app().link.get())[direction as usize].take();
    page.map(|page| send(Msg::Follow(page.link))).is_some()
}

/// The way back up from a page.
fn trail(board: Option<&'static Package>) -> impl IntoView {
    let up =
        board.map(|board| view! { " / " <a href=library::home(Some(board)).to_string()>{board.title.as_str()}</a> });
    view! { <nav class="trail" aria-label="Where this page is"><a href="#/">"Home"</a> {up}</nav> }
}

/// A link as a card in a list.
fn card(link: &Link, title: &str, text: &str) -> AnyView {
    view! {
        <li><a class="card" href=link.to_string()><b>{title.to_string()}</b> <span>{text.to_string()}</span></a></li>
    }
    .into_any()
}
