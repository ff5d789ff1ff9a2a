//! The rows of waves, and the pointer and keys that work on them.

use leptos::html;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{Analyser, Capture, healthy, set_rows};
use crate::probe::analyser::{Drive, Picoseconds, Signal as Row, Stretch};
use crate::ui::prelude::*;

const ROW_HEIGHT: u32 = 22;
/// A click this many pixels from an edge lands on the edge; a drag shorter than this is a click.
const SNAP: f64 = 6.0;
const HELP: &str = "Waves. The arrows move the cursor, and with Shift the view; + and − zoom; M leaves a mark.";

/// A press that may yet be a click or a drag.
#[derive(Clone, Copy)]
struct Press {
    x: f64,
    dragged: bool,
}

fn width_of(node: NodeRef<html::Div>) -> RwSignal<f64> {
    let width = RwSignal::new(600.0);
    Effect::new(move |_| {
        let element = node.get()?;
        on_resize(&element.clone(), move || _ = width.try_set(f64::from(element.client_width().max(1))));
        Some(())
    });
    width
}

impl Analyser {
    pub(super) fn plot(self) -> impl IntoView {
        let Self { timebase, window, cursor, rows, .. } = self;
        let (area, press) = (NodeRef::<html::Div>::new(), StoredValue::new(None::<Press>));
        let width = width_of(area);
        let x_of = move |event: &MouseEvent| {
            f64::from(event.client_x()) - area.get_untracked().map_or(0.0, |area| area.get_bounding_client_rect().x())
        };
        let time_of = move |event: &MouseEvent| window.get_untracked().time(x_of(event), width.get_untracked());

        let on_down = move |event: PointerEvent| {
            press.set_value((event.button() == 0).then(|| Press { x: x_of(&event), dragged: false }))
        };
        let on_move = move |event: PointerEvent| {
            let x = x_of(&event);
            if let Some(from) =
                press.get_value().filter(|from| event.buttons() == 1 && (from.dragged || (x - from.x).abs() > SNAP))
            {
                _ = area.get_untracked().map(|area| area.set_pointer_capture(event.pointer_id()));
                self.pan((from.x - x) / width.get_untracked());
                press.set_value(Some(Press { x, dragged: true }));
            }
        };
        let on_click = move |event: MouseEvent| {
            if press.get_value().is_some_and(|press| !press.dragged) {
                let row = event_target::<Element>(&event).get_attribute("data-row").and_then(|row| row.parse().ok());
                let at = untrack(|| self.snapped(time_of(&event), row, width.get()));
                if event.shift_key() { self.move_mark(at) } else { self.move_cursor(at) }
            }
        };
        let on_wheel = move |event: WheelEvent| {
            if event.ctrl_key() {
                self.zoom((event.delta_y().clamp(-60.0, 60.0) / 120.0).exp(), Some(time_of(&event)));
            } else if event.delta_x().abs() > event.delta_y().abs() {
                self.pan(event.delta_x() / width.get_untracked());
            } else {
                return;
            }
            event.prevent_default();
        };

        let ticks = Memo::new(move |_| window.get().ticks(timebase, width.get()));
        let tick =
            |(x, label): (f64, String)| view! { <span class="tick" style=format!("left:{x:.1}px")>{label}</span> };
        let place = move |at: Option<Picoseconds>| {
            at.filter(|&at| window.get().contains(at))
                .map_or("display:none".into(), |at| format!("left:{:.1}px", window.get().x(at, width.get())))
        };
        // Without a gate delay of its own, the cursor stands for its whole half dot.
        let span = move || match app().live.moment.get().exact {
            Some(_) => 0.0,
            None => timebase.dot_length() / 2.0 / window.get().length * width.get(),
        };
        let numbered = move || rows.get().into_iter().enumerate();
        view! {
            <div class="traces" style=format!("--row:{ROW_HEIGHT}px")>
                <ul class="names">{move || numbered().map(|(index, row)| self.name(index, row)).collect_view()}</ul>
                <div
                    class="waves"
                    node_ref=area
                    tabindex="0"
                    role="application"
                    data-steered
                    aria-label=HELP
                    on:pointerdown=on_down
                    on:pointermove=on_move
                    on:click=on_click
                    on:wheel=on_wheel
                    on:keydown=move |event| self.key(&event)
                >
                    <div class="ruler">{move || ticks.get().into_iter().map(tick).collect_view()}</div>
                    {move || numbered().map(|(index, row)| self.wave(index, row.nets, width)).collect_view()}
                    <i class="mark" style=move || place(self.mark_in_frame()) />
                    <i class="cursor" style=move || format!("{};width:{:.1}px", place(Some(cursor.get())), span()) />
                </div>
            </div>
        }
    }

    fn name(self, index: usize, row: Row) -> impl IntoView {
        let (live, board, shown) = (app().live, self.board, row.clone());
        let value = move || {
            let sample = shown.sample(&live.line.get().filter(|_| live.is_of(board))?.recording, live.time.get());
            let note = match sample.drive {
                Drive::Driven => None,
                Drive::Floating => Some(view! { <abbr title="floating">"z"</abbr> }),
                Drive::Contested => Some(view! { <abbr title="driven both ways">"!"</abbr> }),
            };
            Some(view! { {self.radix.get().write(sample.value, shown.nets.len())} {note} })
        };
        let remove = move |_| {
            let mut rows = self.rows.get_untracked();
            rows.remove(index);
            set_rows(rows);
        };
        let title = format!("{}: {}", row.spelling, board[row.nets[0]].about);
        let (name, label) = (row.name.clone(), format!("Remove {}", row.name));
        view! {
            <li class:tall=move || self.has_second_waves()>
                <SelectionLink live selection=Selection { chips: vec![], nets: row.nets } class="net-link" title>
                    {name}
                </SelectionLink>
                <b class="mono">{value}</b>
                <button class="icon-button" aria-label=label on:click=remove><Icon name="close" /></button>
            </li>
        }
    }

    fn has_second_waves(self) -> bool {
        self.evidence.has_waves() || healthy::baseline().is_some()
    }

    fn wave(self, index: usize, nets: Vec<NetId>, width: RwSignal<f64>) -> impl IntoView {
        let (bits, frame) = (nets.len(), Memo::new(|_| app().live.moment.get().frame));
        let is_new = nets.iter().any(|net| net.index() >= self.board.original().nets.len());
        let stretches = move |capture: Capture| {
            let (window, width, mut stretches) = (self.window.get(), width.get(), Vec::<Stretch>::new());
            capture.for_each(index, |line, wave| {
                window.plot(wave, self.timebase.line_start(line + 1), width, &mut stretches)
            });
            stretches
        };
        let markup = move |stretches: Vec<Stretch>| {
            let radix = self.radix.get();
            let write: &dyn Fn(u32) -> String = &|value| radix.write(value, bits);
            let (write, is_active) = ((bits > 1).then_some(write), &|_: &Stretch, level| level == 1);
            WaveDrawing { across: 0.0..width.get(), stretches: &stretches, write, slant: 2.0, is_active }.markup()
        };
        let has_two = Memo::new(move |_| self.has_second_waves());
        // The reader's capture if there is one, and otherwise the healthy board.
        let beneath = move || {
            let mut found: Vec<Stretch> = vec![];
            match self.evidence.wave(&nets, frame.get()) {
                Some((wave, end)) => self.window.get().plot(&wave, end, width.get(), &mut found),
                None if is_new || self.evidence.has_waves() || healthy::baseline().is_none() => {}
                None => found = stretches(self.healthy),
            }
            markup(found)
        };
        view! {
            <div class="wave" data-row=index aria-hidden="true" inner_html=move || markup(stretches(self.capture)) />
            {move || has_two.get().then(|| view! {
                <div class="wave beneath" aria-hidden="true" inner_html=beneath.clone() />
            })}
        }
    }

    fn snapped(self, at: Picoseconds, row: Option<usize>, width: f64) -> Picoseconds {
        let (window, mut edge) = (self.window.get(), None);
        if let Some(row) = row {
            self.capture.for_each(row, |line, wave| {
                edge = edge.or(wave.nearest_change(at).filter(|_| line == self.timebase.locate(at).0))
            });
        }
        edge.filter(|&edge| (window.x(edge, width) - window.x(at, width)).abs() <= SNAP).unwrap_or(at)
    }

    fn key(self, event: &KeyboardEvent) {
        match (&*event.key(), event.shift_key()) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            ("ArrowLeft", false) => self.nudge_cursor(-1),
            ("ArrowRight", false) => self.nudge_cursor(1),
            ("ArrowLeft", true) => self.pan(-0.25),
            ("ArrowRight", true) => self.pan(0.25),
            ("+" | "=", _) => self.zoom(0.5, None),
            ("-", _) => self.zoom(2.0, None),
            ("m" | "M", _) => self.toggle_mark(),
            _ => return,
        }
        event.prevent_default();
    }
}
