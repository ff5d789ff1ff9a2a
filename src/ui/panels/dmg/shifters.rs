//! The two pixel planes and the two attribute pipes, stage by stage, and the pixel that results.

use super::gauge::{Gauges, TAPS, section, table_row};
use crate::explain::dmg::{StageLoad, Tap};
use crate::ui::prelude::*;

/// The stage that leaves next is on the left, so an object's row reads as it does on the screen.
const STAGES: [usize; 8] = [7, 6, 5, 4, 3, 2, 1, 0];

pub fn shifters(gauges: Gauges) -> AnyView {
    let px = gauges.watch(&TAPS.px);
    let loads = STAGES.map(|stage| {
        Memo::new(move |_| {
            Some(match gauges.ask(|reading| reading.latest_fetch(gauges.half.get())?.effect(stage, px.get()?))? {
                StageLoad::Filled => "fill",
                StageLoad::LeftClear => "clear",
                StageLoad::Kept => "keep",
            })
        })
    });
    let row = |heading, hint, cell: &dyn Fn(usize) -> AnyView| {
        let cells = STAGES.into_iter().zip(loads);
        table_row(heading, hint, cells.map(|(stage, load)| view! { <td data-load=load>{cell(stage)}</td> }.into_any()))
    };
    let pipe = |heading, hint, tap: &Tap| row(heading, hint, &|stage| gauges.lamp(&tap.bit(stage)));
    let planes = TAPS.planes.each_ref().map(|plane| gauges.watch(plane));
    let colour = |stage: usize| {
        let colour = move || Some(planes[0].get()? >> stage & 1 | (planes[1].get()? >> stage & 1) << 1);
        gauges.swatch(Signal::derive(move || colour().filter(|&colour| colour != 0)))
    };
    let mark = |stage: usize| {
        let load = loads[7 - stage];
        gauges.link(
            &TAPS.load_gates.bit(stage),
            view! { <span class="mark">{move || load.get().unwrap_or("·")}</span> }.into_any(),
        )
    };
    let content = view! {
        <div class="scroller">
            <table>
                <thead>{table_row("Stage", "Pixels move to the left", STAGES.into_iter().map(|stage| view! { <th scope="col">{stage}</th> }.into_any()))}</thead>
                <tbody>
                    {row("Last load", "A load fills only the stages that hold no pixel", &mark)}
                    {row("Colour", "Both planes together; 0 is transparent", &colour)}
                    {pipe("Plane A", "The high bit of the colour", &TAPS.planes[1])}
                    {pipe("Plane B", "The low bit of the colour", &TAPS.planes[0])}
                    {pipe("Palette", "0 for OBP0, 1 for OBP1", &TAPS.palettes)}
                    {pipe("Priority", "1 puts the pixel behind background colours 1 to 3", &TAPS.priorities)}
                </tbody>
            </table>
        </div>
        <p class="readout">
            <span>"Background " {gauges.number(&TAPS.background)}</span>
            <span>"Object wins " {gauges.lamp(&TAPS.object_wins)}</span>
            <span>"LCD shade " {gauges.link(&TAPS.shade, gauges.swatch(gauges.watch(&TAPS.shade).into()))}</span>
        </p>
    };
    section("shifters", "Shifters: stage 7 leaves next", content.into_any())
}
