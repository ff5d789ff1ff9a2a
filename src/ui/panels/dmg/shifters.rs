//! The two pixel planes and the two attribute pipes, stage by stage, and the pixel that results.

use super::gauge::{Gauges, TAPS, section, table_row};
use crate::explain::dmg::{StageLoad, Tap, colour_in};
use crate::ui::prelude::*;

/// The stage that leaves next is on the left, so an object's row reads as it does on the screen.
const STAGES: [usize; 8] = [7, 6, 5, 4, 3, 2, 1, 0];

pub fn shifters(gauges: Gauges) -> AnyView {
    let px = gauges.watch(&TAPS.px);
    let loads: [Memo<Option<&str>>; 8] = std::array::from_fn(|stage| {
        Memo::new(move |_| {
            Some(match gauges.ask(|reading| reading.latest_fetch(gauges.half.get())?.effect(stage, px.get()?))? {
                StageLoad::Filled => "fill",
                StageLoad::LeftClear => "clear",
                StageLoad::Kept => "keep",
            })
        })
    });
    let planes = TAPS.planes.each_ref().map(|plane| gauges.watch(plane));
    let colours: [Memo<Option<u8>>; 8] = std::array::from_fn(|stage| {
        Memo::new(move |_| Some(colour_in([planes[0].get()?, planes[1].get()?], stage)).filter(|&colour| colour != 0))
    });
    let row = |heading, hint, content: &dyn Fn(usize) -> AnyView| {
        let cell = |stage: usize| {
            let clear = move || colours[stage].get().is_none();
            view! { <td data-load=loads[stage] class:transparent=clear>{content(stage)}</td> }.into_any()
        };
        table_row(heading, hint, STAGES.into_iter().map(cell))
    };
    let pipe = |heading, hint, tap: &Tap| row(heading, hint, &|stage| gauges.lamp(&tap.bit(stage)));
    let colour = |stage: usize| gauges.swatch(colours[stage].into());
    let mark = |stage: usize| {
        let load = loads[stage];
        gauges.link(&TAPS.load_gates.bit(stage), (move || load.get().unwrap_or("·")).into_any())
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
