//! A board's own page: its block diagram, stories, lessons, sheets and parts.

use super::dashboard::Motion;
use super::prose::Prose;
use super::{card, classroom, parts, trail};
use crate::content::tour::Tour;
use crate::content::{chips, library};
use crate::ui::prelude::*;

pub fn page(board: &'static Package) -> AnyView {
    set_title(&board.title);
    let stories = library::stories(Some(board));
    let part = |(part, count): (&'static crate::circuit::parts::Part, usize)| {
        view! {
            <li>{parts::link(part)} <span class="muted">{format!(" ×{count}")}</span></li>
        }
    };
    let blocks = (!board.diagram.rows.is_empty()).then(|| {
        view! {
            <h2>"The circuit in blocks"</h2>
            <p class="muted">
                "Heavy arrows carry the data on its way to the screen, and light ones the main controls. Each block \
                 opens its sheet."
            </p>
            <div class="blocks"><BlockDiagram board /></div>
        }
    });
    let story_cards = (!stories.is_empty()).then(|| {
        view! {
            <h2>"Stories"</h2>
            <ul class="cards">
                {stories.iter().map(|story| card(&story.link, &story.title, &story.document.summary())).collect_view()}
            </ul>
        }
    });
    let lead = library::introduction(Some(board)).map(|introduction| Prose::alone().blocks(&introduction.lead));
    let licence = (!board.licence.is_empty()).then(|| format!(" Licence of these sheets: {}.", board.licence));
    let moving = Motion::new();
    view! {
        <div class="page board-page">
            <header class="hero">
                <div>
                    {trail(None)}
                    <h1>{board.title.as_str()}</h1>
                    <p class="muted subtitle">{board.subtitle.as_str()}</p>
                    <div class="prose">{lead}</div>
                    <p class="row actions">
                        {stories.first().map(|story| view! {
                            <a class="button primary" href=story.link.to_string()>"Read: " {story.title.clone()}</a>
                        })}
                        <a class="button" href=Link::to(board, Page::Sheet(SheetId(0))).to_string()>
                            "Open the schematic"
                        </a>
                        {classroom::follow_link(board).map(|link| view! {
                            <a class="button" href=link.to_string()>"Follow one line"</a>
                        })}
                    </p>
                </div>
                {board.screen.has_picture().then(|| view! {
                    <div class="stack">{moving.picture(board)} {moving.button()}</div>
                })}
            </header>
            {blocks}
            {story_cards}
            <h2>"Sheets"</h2>
            {sheet_cards(board, board.sheet_ids().collect())}
            {(!Tour::lessons(board).is_empty()).then(|| view! { <h2>"Lessons"</h2> {classroom::lessons(board)} })}
            <h2>"Parts"</h2>
            <p>
                <a href=Link::to(board, Page::Chips).to_string()>
                    {format!("Chip index: {}", chips::tally(board, board.chip_ids()))}
                </a>
            </p>
            <ul class="name-list">{chips::parts_of(board).into_iter().map(part).collect_view()}</ul>
            <footer class="prose small-print">
                <p>{board.sources.as_str()} " " {board.credit.as_str()} {licence}</p>
            </footer>
        </div>
    }
    .into_any()
}

pub fn sheet_cards(board: &'static Package, sheets: Vec<SheetId>) -> AnyView {
    let sheet_card = |sheet: SheetId| {
        let href = |page: Page| Link::to(board, page).to_string();
        view! {
            <li class="card sheet-card">
                <a href=href(Page::Sheet(sheet))>
                    <i>{board[sheet].name.as_str()}</i> " " <b>{board[sheet].title.as_str()}</b>
                </a>
                <span>{library::sheet_page(board, sheet).document.summary()}</span>
                <span class="row">
                    <a href=href(Page::About(sheet))>"How sheet " {board[sheet].name.as_str()} " works"</a>
                    <span class="badge">{chips::tally(board, chips::on_sheet(board, sheet))}</span>
                </span>
            </li>
        }
    };
    view! { <ul class="cards">{sheets.into_iter().map(sheet_card).collect_view()}</ul> }.into_any()
}
