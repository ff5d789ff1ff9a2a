//! The two pixel planes and the two attribute pipes, stage by stage, and the pixel that results.

use super::gauge::{Gauges, section, table_row};
use crate::families::dmg::reading::{StageLoad, Tap, colour_in};
use crate::ui::prelude::*;

/// The stage that leaves next is on the left, so an object's row reads as it does on the screen.
const STAGES: [usize; 8] = [7, 6, 5, 4, 3, 2, 1, 0];

pub fn brief(gauges: Gauges) -> AnyView {
    table(gauges, false)
}

pub fn shifters(gauges: Gauges) -> AnyView {
    table(gauges, true)
}

fn table(gauges: Gauges, in_full: bool) -> AnyView {
    let px = gauges.watch(&gauges.taps.px);
    let loads: [Memo<Option<&str>>; 8] = std::array::from_fn(|stage| {
        Memo::new(move |_| {
            Some(match gauges.ask(|reading| reading.latest_fetch(gauges.half.get())?.effect(stage, px.get()?))? {
                StageLoad::Filled => "fill",
                StageLoad::LeftClear => "clear",
                StageLoad::Kept => "keep",
            })
        })
    });
    let planes = gauges.taps.planes.each_ref().map(|plane| gauges.watch(plane));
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
        gauges.link(&gauges.taps.load_gates.bit(stage), (move || load.get().unwrap_or("·")).into_any())
    };
    let stages = STAGES.into_iter().map(|stage| view! { <th scope="col">{stage}</th> }.into_any());
    let pipes = || {
        [
            pipe("Palette", "0 picks the palette OBP0, and 1 picks OBP1.", &gauges.taps.palettes),
            pipe("Priority", "1 puts the pixel behind background colours 1 to 3.", &gauges.taps.priorities),
        ]
    };
    let content = view! {
        <div class="scroller">
            <table>
                <thead>{table_row("Stage", "The pixels move one stage to the left on each dot.", stages)}</thead>
                <tbody>
                    {in_full.then(|| row("Last load", "A load fills only the stages that hold no pixel.", &mark))}
                    {row("Colour", "The next eight sprite pixels. An empty square is transparent.", &colour)}
                    {pipe("High bit", "Plane A holds the high bit of each pixel’s colour.", &gauges.taps.planes[1])}
                    {pipe("Low bit", "Plane B holds the low bit of each pixel’s colour.", &gauges.taps.planes[0])}
                    {in_full.then(pipes)}
                </tbody>
            </table>
        </div>
        <p class="summary">
            {in_full.then(|| view! { <span>"Background " {gauges.number(&gauges.taps.background)}</span> })}
            <span aria-description="1 when the LCD gets the sprite’s pixel and not the background’s.">
                "Sprite wins " {gauges.lamp(&gauges.taps.object_wins)}
            </span>
            <span aria-description="The shade that the LCD is getting, from 0 for the lightest to 3.">
                "LCD shade " {gauges.link(&gauges.taps.shade, gauges.swatch(gauges.watch(&gauges.taps.shade).into()))}
            </span>
        </p>
    };
    section("shifters", "Shifters", "pixels leave on the left", content.into_any())
}
