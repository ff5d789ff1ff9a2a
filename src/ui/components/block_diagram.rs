//! A board's blocks and their main connections. Each block is a link to its sheet.

use crate::circuit::overview::{BLOCK, Blocks, Outline};
use crate::ui::state::prelude::*;

const HEAD: i32 = 5;

/// The blocks of the chips in `selection` are lit.
#[component]
pub fn BlockDiagram(board: &'static Package, #[prop(optional, into)] selection: Signal<Selection>) -> impl IntoView {
    let found = Blocks::new(board);
    let Outline { size, centres, arrows } = Outline::new(&found);
    let members: Vec<Vec<ChipId>> = found.blocks.iter().map(|block| block.chips.clone()).collect();
    let lit = Memo::new(move |_| {
        let selection = selection.get();
        members.iter().map(|chips| selection.chips.iter().any(|chip| chips.contains(chip))).collect::<Vec<bool>>()
    });
    let is_lit = move |block: usize| lit.with(|lit| lit[block]);

    let arrows = found.connections.iter().zip(arrows).map(|(&link, corners)| {
        let points: Vec<String> = corners.iter().map(|[x, y]| format!("{x} {y}")).collect();
        view! {
            <g class:data=link.carries_data class:input=move || is_lit(link.to) class:output=move || is_lit(link.from)>
                <path class="shaft" d=format!("M{}", points.join("L")) />
                <path class="head" d=head(corners[corners.len() - 2], corners[corners.len() - 1]) />
            </g>
        }
    });
    let boxes = found.blocks.iter().zip(centres).enumerate().map(|(index, (block, centre))| {
        let percent = |length: i32, axis: usize| 100.0 * f64::from(length) / f64::from(size[axis]);
        let ([left, top], [width, height]) = (
            [0, 1].map(|axis| percent(centre[axis] - BLOCK[axis] / 2, axis)),
            [0, 1].map(|axis| percent(BLOCK[axis], axis)),
        );
        let sheet = block.sheet;
        let href = move || {
            let here = Some(app().address.get()).filter(|link| link.board == Some(board));
            Link { page: Page::Sheet(sheet), ..here.unwrap_or_else(|| Link::to(board, Page::Board)) }.to_string()
        };
        view! {
            <a
                href=href
                class:here=move || app().sheet.get() == Some(sheet)
                aria-current=move || is_lit(index).then_some("true")
                title=format!("Sheet {}: {}", board[sheet].name, board[sheet].title)
                style=format!("left:{left}%;top:{top}%;width:{width}%;height:{height}%")
            >
                {block.name.clone()}
            </a>
        }
    });
    view! {
        <div
            class="block-diagram"
            role="group"
            aria-label="Block diagram"
            style=format!("--width:{};--height:{}", size[0], size[1])
        >
            <svg viewBox=format!("0 0 {} {}", size[0], size[1]) aria-hidden="true">{arrows.collect_view()}</svg>
            {boxes.collect_view()}
        </div>
    }
}

fn head(from: [i32; 2], [x, y]: [i32; 2]) -> String {
    let (across, down) = (HEAD * (from[0] - x).signum(), HEAD * (from[1] - y).signum());
    let (wide, tall) = (down * 3 / 5, across * 3 / 5);
    format!("M{x} {y}l{} {}l{} {}z", across + wide, down + tall, -2 * wide, -2 * tall)
}
