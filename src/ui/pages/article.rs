//! Stories and sheet pages: a run of ideas, each with its figure beside it.

use super::figure::{figure, peek};
use super::prose::Prose;
use super::{board, chip_table, trail};
use crate::content::library::{self, Entry};
use crate::content::{Block, Document, Section, chips};
use crate::ui::prelude::*;

/// A page with fewer sections than this needs no list of them.
const CONTENTS_FROM: usize = 5;

pub fn story(story: &Entry) -> AnyView {
    set_title(&story.full_title());
    let (document, board) = (story.document, story.link.board);
    let behind = board
        .map(|board| view! { <h2>"The sheets behind this story"</h2> {board::sheet_cards(board, story.sheets())} });
    let chips_of = |shown: &'static Package| {
        let named = chips::in_document(shown, document);
        let heading = if board.is_some() {
            "Every chip in this story".into()
        } else {
            format!("{} chips in this story", shown.title)
        };
        (!named.is_empty()).then(|| view! { <h2>{heading}</h2> {chip_table::table(shown, named)} })
    };
    let boards: Vec<&Package> = board.map_or_else(|| crate::package::builtins().collect(), |board| vec![board]);
    let tables = boards.into_iter().map(chips_of).collect_view();
    view! {
        <article class="page article">
            <header>
                {trail(board)}
                <h1>{story.title.clone()}</h1>
                {standfirst(document)}
                {(document.sections.len() >= CONTENTS_FROM).then(|| contents(story))}
            </header>
            {ideas(document)}
            {turn(&story.link)}
            {behind}
            {tables}
        </article>
    }
    .into_any()
}

pub fn sheet_page(board: &'static Package, sheet: SheetId) -> AnyView {
    let page = library::sheet_page(board, sheet);
    set_title(&page.full_title());
    let stories = library::stories(Some(board)).into_iter().filter(|story| story.sheets().contains(&sheet));
    let stories: Vec<_> = stories.map(|story| view! { <a href=story.link.to_string()>{story.title}</a> }).collect();
    let on_it = chips::on_sheet(board, sheet);
    view! {
        <article class="page article">
            <header>
                {trail(Some(board))}
                <h1>{page.title.clone()}</h1>
                {standfirst(page.document)}
                <p class="row actions">
                    <a class="button primary" href=Link::to(board, Page::Sheet(sheet)).to_string()>"Open the sheet"</a>
                    {(!stories.is_empty()).then(|| view! { <span class="muted">"Part of:"</span> {stories} })}
                </p>
            </header>
            {ideas(page.document)}
            {turn(&page.link)}
            <h2>"Everything on this sheet " <span class="badge">{chips::tally(board, on_it.clone())}</span></h2>
            {chip_table::table(board, on_it)}
        </article>
    }
    .into_any()
}

fn standfirst(document: &Document) -> AnyView {
    let pointed = RwSignal::new(None);
    let lead = Prose::Page(pointed).blocks(&document.lead);
    view! { <div class="prose standfirst">{lead}</div> {peek::alone(pointed.into())} }.into_any()
}

fn contents(story: &Entry) -> AnyView {
    let item = |section: &Section| view! { <li><a href=story.link_to(section).to_string()>{section.title()}</a></li> };
    view! {
        <details class="contents">
            <summary>"Contents"</summary>
            <ol>{story.document.sections.iter().map(item).collect_view()}</ol>
        </details>
    }
    .into_any()
}

/// Scrolls to the part of the page that the link names.
pub fn go_to_section() {
    let wanted = app().param("section");
    Effect::new(move |_| {
        app().reveal.track();
        let slug = wanted.get()?;
        request_animation_frame(move || {
            _ = document().get_element_by_id(&format!("section-{slug}")).map(|found| found.scroll_into_view())
        });
        Some(())
    });
}

fn ideas(shown: &'static Document) -> AnyView {
    go_to_section();
    (0..).zip(&shown.sections).map(|(order, section)| idea(order, section)).collect_view().into_any()
}

fn idea(order: u32, section: &'static Section) -> AnyView {
    let pointed = RwSignal::new(None);
    let prose = Prose::Page(pointed);
    let split = section.blocks.iter().position(|block| matches!(block, Block::Figure(_)));
    let (before, after) = section.blocks.split_at(split.unwrap_or(section.blocks.len()));
    view! {
        <section class="idea" class:illustrated=split.is_some() id=format!("section-{}", section.slug())>
            <div class="prose"><h2>{prose.inlines(&section.heading)}</h2> {prose.blocks(before)}</div>
            {section.figure().map_or_else(|| peek::alone(pointed.into()), |shown| figure(shown, order, pointed.into()))}
            {(after.len() > 1).then(|| view! { <div class="prose">{prose.blocks(after)}</div> })}
        </section>
    }
    .into_any()
}

fn turn(link: &Link) -> AnyView {
    let side = |(page, (rel, word)): (Option<Entry>, (&'static str, &'static str))| {
        page.map(|page| {
            let title = if page.link.board == link.board { page.title.clone() } else { page.full_title() };
            view! { <a class="card" rel=rel href=page.link.to_string()><span>{word}</span> <b>{title}</b></a> }
        })
    };
    let sides = library::neighbours(link)
        .into_iter()
        .zip([("prev", "← Previous"), ("next", "Next →")])
        .map(side)
        .collect_view();
    view! { <nav class="turn" aria-label="Turn the page">{sides}</nav> }.into_any()
}
