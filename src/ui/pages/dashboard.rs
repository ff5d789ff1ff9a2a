//! The front page.

use std::time::Duration;

use super::card;
use super::figure::figure;
use super::prose::Prose;
use crate::content::{chips, library};
use crate::ui::prelude::*;

/// The shortest time between two frames of a moving picture.
const FRAME_TIME: Duration = Duration::from_millis(33);

pub fn page() -> AnyView {
    let Some(introduction) = library::introduction(None) else { return ().into_any() };
    let first_board = crate::package::builtins().next();
    let first_story = library::stories(first_board).into_iter().next().map(|story| story.link.to_string());
    let sample = introduction.sections.first().and_then(|section| section.figure());
    let general = library::stories(None)
        .iter()
        .map(|story| card(&story.link, &story.title, &story.document.summary()))
        .collect_view();
    let parts = Link { page: Page::Parts, ..Link::default() };
    let glossary = Link { page: Page::Glossary, ..Link::default() };
    let moving = Motion::new();
    view! {
        <div class="page dashboard">
            <header class="hero">
                <div>
                    <h1>{introduction.title.as_str()}</h1>
                    <div class="prose standfirst">{Prose::alone().blocks(&introduction.lead)}</div>
                    <p class="row actions">
                        <a class="button primary" href=first_story>"Start here: how sprites work"</a>
                        <a href=sample.map(|sample| sample.boards[0].link.to_string())>"or open a schematic"</a>
                    </p>
                </div>
                {sample.map(|sample| figure(sample, 0, Signal::default()))}
            </header>
            <div class="row list-heading"><h2>"The three engines"</h2> {moving.button()}</div>
            <ul class="cards boards">
                {crate::package::builtins().map(|board| board_card(board, moving)).collect_view()}
            </ul>
            <h2>"More"</h2>
            <ul class="cards">
                {general}
                {card(&parts, "Parts", "What each kind of chip and cell does, with its function table and everywhere \
                 that it is used.")}
                {card(&glossary, "Glossary", "What each term means, from 6809 to Z80.")}
            </ul>
            <footer class="prose small-print">
                {introduction.sections.last().map(|credits| Prose::alone().blocks(&credits.blocks))}
            </footer>
        </div>
    }
    .into_any()
}

fn board_card(board: &'static Package, moving: Motion) -> AnyView {
    view! {
        <li>
            <a class="card" href=Link::to(board, Page::Board).to_string()>
                {moving.picture(board)}
                <b>{board.title.as_str()}</b>
                <span class="muted">
                    {format!("{} sheets · {}", board.sheets.len(), chips::tally(board, board.chip_ids()))}
                </span>
                <span>
                    {library::introduction(Some(board)).map(|introduction| introduction.list("tagline").join(" "))}
                </span>
            </a>
        </li>
    }
    .into_any()
}

/// Whether a page's pictures are running.
#[derive(Clone, Copy)]
pub struct Motion(RwSignal<bool>);

impl Motion {
    pub fn new() -> Self {
        let reduced = window()
            .match_media("(prefers-reduced-motion: reduce)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches());
        Self(RwSignal::new(!reduced))
    }

    pub fn button(self) -> AnyView {
        view! {
            <button class="quiet" on:click=move |_| self.0.update(|moving| *moving = !*moving)>
                <Icon name=Signal::derive(move || if self.0.get() { "pause" } else { "play" }) />
                {move || if self.0.get() { "Pause" } else { "Play" }}
            </button>
        }
        .into_any()
    }

    /// A board's demonstration, frame after frame.
    pub fn picture(self, board: &'static Package) -> Option<AnyView> {
        let setup = Setup::of(&Link::to(board, Page::Board))?;
        let label = format!("{}, simulated: {}", board.title, setup.scene.title);
        let live = Live::figure(Signal::stored(setup), Moment::default());
        let advance = move || {
            if self.0.get() && live.frame_is_current.get() && !document().hidden() {
                live.seek(live.moment.get().stepped(board.timing, Stride::Frame, 1));
            }
        };
        let timer = set_interval_with_handle(move || untrack(advance), FRAME_TIME).ok()?;
        on_cleanup(move || timer.clear());
        let picture = Signal::derive(move || live.frame.get()?.pictures.first().cloned());
        let waiting = Memo::new(move |_| live.frame.get().is_none());
        let canvas = view! { <PictureCanvas setup=live.setup picture label /> };
        Some(view! { <div class="showcase" aria-busy=move || waiting.get().to_string()>{canvas}</div> }.into_any())
    }
}
