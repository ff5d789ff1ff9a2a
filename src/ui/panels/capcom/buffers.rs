//! The two line buffers: one being drawn into, one being shown and erased.

use super::reading::{contents, half, image, line_at, linked, value};
use crate::bench::Layer;
use crate::families::capcom::reading::BUFFERS;
use crate::ui::prelude::*;

/// The buffers change places this many half dots into a line.
const SWAP_HALF: u32 = 16;

const ABOUT: &str = "A line buffer holds the sprite pixels of one line. Sprites are drawn into one buffer while the \
                     other is shown and wiped, and they swap every line. The orange mark is the pixel in use.";

pub fn view(live: Live) -> AnyView {
    view! {
        <section class="panel capcom capcom-buffers">
            <h3>"Line buffers " <span>"256 pixels each"</span></h3>
            {[1, 2].map(|number| buffer(live, number))}
        </section>
    }
    .into_any()
}

fn buffer(live: Live, number: u32) -> impl IntoView {
    let data_bus = BUFFERS[number as usize - 1];
    let (bytes, cursor) = (contents(live, data_bus), half(live));
    let address = value(live, &format!("A{number}_0..7,P{number}_8"));
    let [odd, not_drawing, not_showing] = ["V1Q", "/DRAWQ", "/DISPQ"].map(|name| value(live, name));
    let job = Memo::new(move |_| match odd.get() == number % 2 {
        true if not_drawing.get() == 0 => "drawing",
        false if not_showing.get() == 0 => "showing",
        _ => "idle",
    });
    let words = move || {
        let lag = i32::from(cursor.get() < SWAP_HALF);
        match job.get() {
            "drawing" => format!("being drawn for line {}", line_at(live, 1 - lag)),
            "showing" => format!("being shown as line {}", line_at(live, -lag)),
            idle => idle.into(),
        }
    };
    let picture = Signal::derive(move || {
        let (rig, bytes) = (live.setup.get().rig(), bytes.read());
        Some(image(
            live,
            Layer::Sprites,
            256,
            bytes.get(..256)?.iter().map(|&byte| rig.raw_value(Layer::Sprites, byte)),
        ))
    });
    view! {
        <div class="strip" data-buffer=number data-job=move || job.get()>
            <p>{linked(live, data_bus, ABOUT, format!("Buffer {number}"))} " " <span>{words}</span></p>
            <div class="buffer">
                <Pixels image=picture label=format!("The pixels in buffer {number}") />
                <i
                    hidden=move || { address.get() > 255 }
                    style:left=move || format!("{}%", (address.get() as f32 + 0.5) / 2.56)
                />
            </div>
        </div>
    }
}
