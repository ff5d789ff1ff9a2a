//! The bar at the top of every page.

use super::toggle_theme;
use crate::package;
use crate::ui::prelude::*;
use crate::ui::{explorer, pages, workshop};

pub fn top_bar(help: RwSignal<bool>, focus_main: impl Fn() + 'static) -> impl IntoView {
    let board = Memo::new(|_| app().settings.with(|link| link.board));
    let explored = Memo::new(move |_| app().sheet.get().and(board.get()));
    let sheet_tabs = move || {
        app().leaving_board.track();
        rebuilt(explored.get().map(explorer::sheet_tabs))
    };
    let menu_title = move || board.get().map_or("Boards", |board| board.title.as_str());
    let menu = RwSignal::new(false);
    let close_on_leaving = move |event: web_sys::MouseEvent| {
        if let Ok(Some(_)) = event_target::<web_sys::Element>(&event).closest("a") {
            menu.set(false);
        }
    };
    view! {
        <header class="top-bar">
            <button class="skip primary" on:click=move |_| focus_main()>"Skip to the content"</button>
            <a class="brand" href="#/" aria-label="spritescope: home">
                <img src="icon.svg" alt="" width="24" height="24" />
                <span>"spritescope"</span>
            </a>
            <button class="board-button quiet" aria-haspopup="dialog" on:click=move |_| menu.set(true)>
                {menu_title} <Icon name="down" />
            </button>
            <Dialog open=menu title="Boards" attr:class="menu">
                <nav aria-label="Boards" on:click=close_on_leaving>
                    {extra(|_| package::all().into_iter().map(entry).collect_view().into_any())}
                </nav>
                <div class="menu-entry own-board">
                    <p class="muted">"Open a board of your own, or drop it anywhere on the page."</p>
                    {workshop::board_pickers(move || menu.set(false))}
                </div>
            </Dialog>
            {sheet_tabs}
            <div class="tools">
                {pages::tools()}
                {workshop::tools()}
                <IconButton icon="theme" label="Switch between light and dark" on:click=|_| toggle_theme() />
                <IconButton icon="help" label="Keys and marks" shortcut="?" on:click=move |_| help.set(true) />
            </div>
        </header>
    }
}

fn entry(board: &'static Package) -> impl IntoView {
    let href = |page: Page| Link::to(board, page).to_string();
    let sheet = |sheet: SheetId| {
        view! { <a href=href(Page::Sheet(sheet)) title=board[sheet].title.as_str()>{board[sheet].name.as_str()}</a> }
    };
    view! {
        <div class="menu-entry">
            <a class="menu-title" href=href(Page::Board)>{board.title.as_str()}</a>
            <p class="muted">{board.subtitle.as_str()}</p>
            <div class="sheet-tabs">
                {board.sheet_ids().map(sheet).collect_view()}
                <a href=href(Page::Chips)>"chips"</a>
            </div>
        </div>
    }
}
