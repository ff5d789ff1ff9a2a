//! A part's symbol with a switch on each input and a lamp on each output, and its waveforms.

use leptos::html;

use crate::circuit::draw::{Rect, SCALE};
use crate::circuit::netlist::{PinRef, SymbolId};
use crate::circuit::parts::{Part, PartKind, Pin, Port, PortRole};
use crate::circuit::sim::Level;
use crate::package::Demonstration;
use crate::probe::analyser::Stretch;
use crate::probe::runs::joined;
use crate::ui::prelude::*;

/// Room for the switches and lamps on each side, and the widest that the symbol is shown, in grid steps and pixels.
const ROOM: f32 = 2.2;
const PIXELS_PER_STEP: f32 = 27.0;

#[derive(Clone, Copy)]
pub struct Shown(RwSignal<Demonstration, LocalStorage>);

impl Shown {
    /// It starts with the levels that the link gives, if it gives any.
    pub fn of(part: &'static Part) -> Option<Self> {
        let bit = |name: &str| part.find_pin(0..1, name.trim()).map_or(0, |(_, pin)| 1_u64 << pin);
        let high = app()
            .link
            .with_untracked(|link| Some(link.param("high")?.split(',').fold(0, |high, name| high | bit(name))));
        Some(Self(RwSignal::new_local(Demonstration::new(part, high)?)))
    }

    pub fn read<T>(self, read: impl FnOnce(&Demonstration) -> T) -> T {
        self.0.with(read)
    }
}

pub fn symbol(shown: Shown) -> AnyView {
    let (board, unit) = shown.0.with_untracked(|shown| (shown.board, shown.unit()));
    let drawing = draw_ahead(board, SheetId(0));
    // A cell's type is written above it.
    let margin: f32 = if board[board[SymbolId(0)].chip].part.kind == PartKind::Cell { 0.9 } else { 0.4 };
    let area: Rect = drawing.placement.figures[0].bounds().grown(margin).widened(ROOM);
    let line = Signal::derive(move || {
        shown.0.track();
        Some(Arc::new(shown.0.try_update_untracked(Demonstration::recording)?))
    });
    let live = Live::of_lines(
        Setup { board, scene: Arc::new(board.plain_scene()), faults: vec![], pace: Default::default() },
        line,
    );
    let host = NodeRef::<html::Div>::new();
    Effect::new(move |_| {
        let (host, Rect { x, y, width, height }) = (host.get()?, area.scaled(SCALE));
        let sheet = untrack(|| LiveSheet::mount(&host, live, SheetId(0), Signal::default()));
        sheet.svg().set_attribute("viewBox", &format!("{x} {y} {width} {height}")).ok()?;
        sheet.letter_for(PIXELS_PER_STEP / SCALE);
        Some(())
    });

    let control = |(index, (port, pin)): (usize, (&'static Port, &'static Pin))| {
        let figure = drawing.placement.pin(PinRef { symbol: SymbolId(0), pin: index });
        let [across, down] = [0, 1].map(|axis| figure.tip[axis] as f32 + figure.outward()[axis] as f32 * 0.9);
        let place =
            format!("left:{}%;top:{}%", 100.0 * (across - area.x) / area.width, 100.0 * (down - area.y) / area.height);
        pin_control(shown, index, port, pin, place)
    };
    let clock = |(index, (port, pin)): (usize, (&Port, &'static Pin))| {
        let pulse = move |_| shown.0.update(|shown| shown.pulse(index));
        (port.role == PortRole::Clock)
            .then(|| view! { <button class="primary" on:click=pulse>"Pulse " {pin.name.as_str()}</button> })
    };
    let drive = |port: &'static Port| {
        let (pressed, toggle) = (
            move || shown.read(|it| it.is_driven(port)).to_string(),
            move |_| shown.0.update(|it| it.toggle_drive(port)),
        );
        (port.role == PortRole::Bidirectional)
            .then(|| view! { <button aria-pressed=pressed on:click=toggle>"Switches drive " {port.name}</button> })
    };
    let is_rom = unit.memories.iter().any(|memory| memory.writes.is_empty());
    view! {
        <section class="part-demonstration" aria-label="Try it">
            <h2>"Try it"</h2>
            <div class="row">
                {unit.pins().enumerate().filter_map(clock).collect_view()}
                {unit.ports.iter().filter_map(drive).collect_view()}
            </div>
            <div
                class="part-symbol"
                style=format!("width:{}px;aspect-ratio:{}", area.width * PIXELS_PER_STEP, area.width / area.height)
            >
                <div node_ref=host />
                {unit.pins().enumerate().map(control).collect_view()}
            </div>
            <p class="muted">
                "Click an input’s switch to change its level."
                {is_rom.then_some(" This ROM’s first words hold their addresses, except one brought from a sheet.")}
            </p>
        </section>
    }
    .into_any()
}

fn pin_control(shown: Shown, index: usize, port: &'static Port, pin: &'static Pin, place: String) -> AnyView {
    let level = Memo::new(move |_| shown.read(|shown| shown.level(index)));
    let floats = move || matches!(level.get(), Level::FloatingLow | Level::FloatingHigh);
    let digit = move || {
        if floats() {
            "Z"
        } else if level.get().is_high() {
            "1"
        } else {
            "0"
        }
    };
    let is_input = Memo::new(move |_| match port.role {
        PortRole::Bidirectional => shown.read(|shown| shown.is_driven(port)),
        role => role.reads(),
    });
    let control = move || match is_input.get() {
        true => {
            let is_on = move || shown.read(|shown| shown.is_on(index));
            view! {
                <button
                    role="switch"
                    aria-label=pin.name.as_str()
                    aria-checked=move || is_on().to_string()
                    on:click=move |_| shown.0.update(|shown| shown.toggle(index))
                >
                    {move || u8::from(is_on())}
                </button>
            }
            .into_any()
        }
        false => {
            view! { <output aria-label=pin.name.as_str() aria-live="off" data-level=digit>{digit}</output> }.into_any()
        }
    };
    view! { <span class="pin-control" style=place title=pin.name.as_str()>{control}</span> }.into_any()
}

/// A row for each port, with a step for each movement of a switch.
pub fn waves(shown: Shown) -> AnyView {
    let row = move |port: &'static Port| {
        let course = Memo::new(move |_| shown.read(|shown| shown.course(port)));
        let write = |value: u32| value.to_string();
        let markup = move || {
            let runs = joined(course.get().into_iter().zip(0..));
            let draw = |floats: bool, write: Option<&dyn Fn(u32) -> String>| {
                let runs = runs.iter().filter(|(value, _)| value.is_none() == floats);
                let stretches: Vec<Stretch> =
                    runs.map(|(value, steps)| driven(steps.clone(), value.unwrap_or(0))).collect();
                let across = 0.0..Demonstration::STEPS as f64;
                WaveDrawing { across, stretches: &stretches, write, slant: 0.1, is_active: &|_, level| level == 1 }
                    .markup()
            };
            draw(true, Some(&|_| "Z".into())) + &draw(false, (port.pins.len() > 1).then_some(&write))
        };
        let value = move || course.read().last().copied().flatten().map_or("Z".into(), write);
        view! {
            <span class="mono">{port.name}</span>
            <b data-port=port.name>{value}</b>
            <div class="wave-track" aria-hidden="true"><div class="wave" inner_html=markup /></div>
        }
    };
    let ports = shown.0.with_untracked(Demonstration::unit).ports.iter();
    let fight = move || {
        shown.read(Demonstration::is_contested).then_some(
            "The switches and the part are driving the same pins, so low wins. Turn off Switches drive, or make the \
             part let go.",
        )
    };
    view! {
        <div>
            <h2>"Waveforms"</h2>
            <div class="part-waves">{ports.map(row).collect_view()}</div>
            <p class="part-fight" aria-live="polite">{fight}</p>
        </div>
    }
    .into_any()
}
