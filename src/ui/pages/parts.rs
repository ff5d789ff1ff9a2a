//! A page for each type of part, and the list of them.

use super::part_demonstration::{self, Shown};
use super::trail;
use crate::circuit::parts::{self, Fit, FunctionTable, Part, PartKind, Port, TableRow};
use crate::content::chips;
use crate::package::Demonstration;
use crate::ui::prelude::*;

const KINDS: [(PartKind, &str); 5] = [
    (PartKind::Package, "Chips"),
    (PartKind::Cell, "Cells on the Game Boy's die"),
    (PartKind::Resistor, "Resistors and jumpers"),
    (PartKind::Control, "Switches, buttons and lamps"),
    (PartKind::StandIn, "Stand-ins"),
];

pub fn link(part: &'static Part) -> AnyView {
    let href = Link { page: Page::Part(part.name), ..Link::default() }.to_string();
    view! { <a class="part-link" href=href title=part.title>{part.name}</a> }.into_any()
}

pub fn chip_link(board: &'static Package, chip: ChipId) -> AnyView {
    let href = Link::to(board, Page::Board).showing(Selection::chip(chip)).to_string();
    view! { <a class="chip-link" href=href>{board[chip].name.as_str()}</a> }.into_any()
}

pub fn index() -> AnyView {
    set_title("Parts");
    let group = |(kind, heading): (PartKind, &'static str)| {
        let item = |part: &'static Part| view! { <li>{link(part)} " " <span>{part.title}</span></li> };
        view! {
            <h2>{heading}</h2>
            <ul class="part-list">{parts::all().iter().filter(|part| part.kind == kind).map(item).collect_view()}</ul>
        }
    };
    view! { <div class="page">{trail(None)} <h1>"Parts"</h1> {KINDS.map(group)}</div> }.into_any()
}

pub fn page(part: &'static Part) -> AnyView {
    set_title(&format!("{}: {}", part.name, part.title));
    let used = |(board, chips): (&'static Package, Vec<ChipId>)| {
        view! {
            <h2>{format!("On {} ", board.title)} <span class="badge">{chips.len()}</span></h2>
            <ul class="name-list">
                {chips.into_iter().map(|chip| view! { <li>{chip_link(board, chip)}</li> }).collect_view()}
            </ul>
        }
    };
    let shown = Shown::of(part);
    let sections = (part.units.len() > 1 && part.kind == PartKind::Package)
        .then(|| format!(" A package holds {} independent sections.", part.units.len()));
    let port = |port: &'static Port| {
        let width = (port.pins.len() > 1).then(|| format!(" ({} pins)", port.pins.len()));
        view! { <li><code>{port.name}</code> <span class="muted">{width}</span></li> }
    };
    view! {
        <div class="page">
            <nav class="trail" aria-label="Where this page is">
                <a href="#/">"Home"</a>
                " / " <a href="#/parts">"Parts"</a>
            </nav>
            <h1>{part.name} ": " {part.title}</h1>
            <div class="prose standfirst"><p>{part.about} {sections}</p></div>
            <div class="part-bench">
                {shown.map(part_demonstration::symbol)}
                {shown.map(part_demonstration::waves)}
                <div>{(!part.table.rows.is_empty()).then(|| function_table(&part.table, shown))}</div>
            </div>
            {chips::uses(part).into_iter().map(used).collect_view()}
            <h2>"Its ports in a board file"</h2>
            <ul class="name-list">{part.units[0].ports.iter().map(port).collect_view()}</ul>
        </div>
    }
    .into_any()
}

fn function_table(table: &'static FunctionTable, shown: Option<Shown>) -> AnyView {
    let fits = Memo::new(move |_| shown.map(|shown| shown.read(Demonstration::fits)).unwrap_or_default());
    let heading = |name: &'static String| view! { <th scope="col">{name.as_str()}</th> };
    let cell = |text: &'static String| view! { <td class:muted=text == "X">{text.as_str()}</td> };
    let row = |(index, row): (usize, &'static TableRow)| {
        let fit = move || match (fits.read().get(index)?, row.rises()) {
            (Fit::Now, None) => Some(("now", "applies")),
            (Fit::Now, Some(_)) => Some(("now", "just happened")),
            (Fit::AtEdge, Some(true)) => Some(("at-edge", "on next rise")),
            (Fit::AtEdge, _) => Some(("at-edge", "on next fall")),
            (Fit::No, _) => None,
        };
        view! {
            <tr data-fit=move || fit().map(|(kind, _)| kind)>
                {row.inputs.iter().chain(&row.outputs).map(cell).collect_view()}
                <td class="meaning">{row.meaning.as_str()}</td>
                <td class="fit">{move || fit().map(|(_, words)| words)}</td>
            </tr>
        }
    };
    let (inputs, outputs) = (table.inputs.len().to_string(), table.outputs.len().to_string());
    view! {
        <h2>"Function table"</h2>
        <div class="table-scroll" tabindex="0">
            <table class="data function-table">
                <colgroup span=inputs.clone() />
                <colgroup class="outputs" span=outputs.clone() />
                <thead>
                    <tr>
                        <th scope="colgroup" colspan=inputs>"Given"</th>
                        <th scope="colgroup" colspan=outputs>"Result"</th>
                        <td colspan="2" />
                    </tr>
                    <tr>
                        {table.inputs.iter().chain(&table.outputs).map(heading).collect_view()}
                        <th scope="col" class="meaning">"Meaning"</th>
                        <td />
                    </tr>
                </thead>
                <tbody>{table.rows.iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="table-key muted">
            "L is low, H is high, X is either, and Z is switched off. An arrow is a clock edge. A small letter stands \
             for any value: "
            "q is what the part held before, and m is the word addressed. A Result column gives the value afterwards. \
             The simulated part is tested against this table."
        </p>
    }
    .into_any()
}
