//! Blocks of Markdown as elements.

use web_sys::MouseEvent;

use super::{classroom, parts};
use crate::content::{Block, Inline, Reference, ReferenceKind, chips, tour};
use crate::ui::prelude::*;

/// Where prose stands, which decides what its links light up and where they lead.
#[derive(Clone, Copy)]
pub enum Prose {
    /// On a page. The signal takes the link that the reader is pointing at.
    Page(RwSignal<Option<Reference>>),
    /// In a tour's caption, over the explorer.
    Caption,
}

impl Prose {
    /// With no figure to light up.
    pub fn alone() -> Self {
        Self::Page(RwSignal::default())
    }

    pub fn blocks(self, blocks: &[Block]) -> AnyView {
        blocks.iter().map(|block| self.block(block)).collect_view().into_any()
    }

    fn block(self, block: &Block) -> AnyView {
        match (block, self) {
            (Block::Paragraph(inlines), _) => view! { <p>{self.inlines(inlines)}</p> }.into_any(),
            (Block::List { numbered, items }, _) => {
                let items = items.iter().map(|item| view! { <li>{self.blocks(item)}</li> }).collect_view();
                if *numbered { view! { <ol>{items}</ol> }.into_any() } else { view! { <ul>{items}</ul> }.into_any() }
            }
            (Block::Table(rows), _) => self.table(rows),
            (Block::Code(text), _) => view! { <pre>{text.clone()}</pre> }.into_any(),
            (Block::Gates(gates), _) => gate_table(gates, self),
            (Block::Question { ask, answer }, Self::Page(_)) => view! {
                <div class="question">
                    {self.blocks(ask)}
                    <details><summary>"Reveal"</summary> {self.blocks(answer)}</details>
                </div>
            }
            .into_any(),
            (Block::Question { ask, answer }, Self::Caption) => {
                let revealed = app().link.with_untracked(|link| link.param("reveal") == Some("1"));
                let answer = revealed.then(|| view! { <div class="answer">{self.blocks(answer)}</div> });
                view! { <div class="question">{self.blocks(ask)}</div> {answer} }.into_any()
            }
            (Block::Goal(goal), Self::Caption) => classroom::hints(goal),
            (Block::Lessons, Self::Page(_)) => classroom::all_lessons(),
            (Block::Editor(sample), Self::Page(_)) => classroom::editor(sample),
            // A section lays out its own figure.
            (Block::Figure(_) | Block::Goal(_) | Block::Lessons | Block::Editor(_), _) => ().into_any(),
        }
    }

    fn table(self, rows: &[Vec<Vec<Inline>>]) -> AnyView {
        let heading = |cell: &Vec<Inline>| match cell.is_empty() {
            true => view! { <td /> }.into_any(),
            false => view! { <th scope="col">{self.inlines(cell)}</th> }.into_any(),
        };
        let row = |cells: &Vec<Vec<Inline>>| {
            view! { <tr>{cells.iter().map(|cell| view! { <td>{self.inlines(cell)}</td> }).collect_view()}</tr> }
        };
        view! {
            <div class="table-scroll" tabindex="0">
                <table class="data">
                    <thead><tr>{rows.iter().take(1).flatten().map(heading).collect_view()}</tr></thead>
                    <tbody>{rows.iter().skip(1).map(row).collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
    }

    pub fn inlines(self, inlines: &[Inline]) -> AnyView {
        let inline = |inline: &Inline| match inline {
            Inline::Text(text) => text.clone().into_any(),
            Inline::Term(used) => term(used),
            Inline::Code(text) => view! { <code>{text.clone()}</code> }.into_any(),
            Inline::Emphasis(inside) => view! { <em>{self.inlines(inside)}</em> }.into_any(),
            Inline::Strong(inside) => view! { <strong>{self.inlines(inside)}</strong> }.into_any(),
            Inline::External(address, inside) => {
                view! { <a href=address.clone() rel="noreferrer">{self.inlines(inside)}</a> }.into_any()
            }
            Inline::Reference(reference, inside) => self.link(reference, self.inlines(inside)),
        };
        inlines.iter().map(inline).collect_view().into_any()
    }

    pub fn link(self, reference: &Reference, inside: AnyView) -> AnyView {
        let class = match reference.kind {
            ReferenceKind::Chip => Some("chip-link"),
            ReferenceKind::Net => Some("net-link"),
            ReferenceKind::Moment => Some("moment-link"),
            ReferenceKind::Address => None,
        };
        let (href, title) = (reference.link.to_string(), reference.hint());
        let reference = StoredValue::new(reference.clone());
        let point = move |on: bool| {
            let pointed = reference.try_get_value().filter(|_| on);
            match self {
                Self::Page(signal) => _ = signal.try_set(pointed),
                Self::Caption => {
                    let here = pointed.filter(|pointed| {
                        app()
                            .link
                            .with_untracked(|link| [link.board, link.original_board()].contains(&pointed.link.board))
                    });
                    app().hover.set(here.map(|pointed| pointed.link.selection).unwrap_or_default());
                }
            }
        };
        let on_click = move |event: MouseEvent| {
            if matches!(self, Self::Caption) && is_plain_click(&event) {
                event.prevent_default();
                send(Msg::Go(tour::detour(&reference.get_value(), &app().link.get_untracked())));
            }
        };
        view! {
            <a
                class=class
                href=href
                title=title
                on:click=on_click
                on:mouseenter=move |_| point(true)
                on:mouseleave=move |_| point(false)
                on:focus=move |_| point(true)
                on:blur=move |_| point(false)
            >
                {inside}
            </a>
        }
        .into_any()
    }
}

fn gate_table(gates: &[Reference], prose: Prose) -> AnyView {
    let gate_row = |gate: &Reference| {
        let (board, chip) = (gate.link.board?, *gate.link.selection.chips.first()?);
        let net = |net: NetId| (prose.link(&gate.to_net(net), board[net].name.as_str().into_any()), " ");
        let cells = chips::inputs_and_outputs(board, chip)
            .map(|nets| view! { <td>{nets.into_iter().map(net).collect_view()}</td> });
        Some(view! {
            <tr>
                <th scope="row">{prose.link(gate, board[chip].name.as_str().into_any())}</th>
                <td>{parts::link(board[chip].part)}</td>
                {cells}
            </tr>
            <tr class="gate-job"><td /> <td colspan="3">{with_terms(&board[chip].role)}</td></tr>
        })
    };
    let headings = ["Gate", "Type", "Inputs", "Outputs"].map(|heading| view! { <th scope="col">{heading}</th> });
    view! {
        <table class="data gates">
            <thead><tr>{headings}</tr></thead>
            <tbody>{gates.iter().map(gate_row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
