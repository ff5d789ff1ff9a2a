//! The waves of the lines in view, and saving them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Analyser, healthy};
use crate::files::trace::Trace;
use crate::probe::analyser::{Signal as Row, Timebase, Wave, Window};
use crate::ui::prelude::*;

use crate::ui::probe::remote::{self, LINES_AT_ONCE};

#[derive(Clone, Copy)]
pub struct Capture {
    /// The line that the explorer has recorded, with a wave for each row.
    present: Memo<Option<(u32, Vec<Wave>)>>,
    /// Other lines of the same frame, which the worker records for us.
    others: RwSignal<BTreeMap<u32, Vec<Wave>>>,
    in_view: Memo<RangeInclusive<u32>>,
    frame: Memo<u32>,
    pub job: Job,
}

impl Capture {
    pub fn new(board: &'static Package, timebase: Timebase, rows: Memo<Vec<Row>>, window: RwSignal<Window>) -> Self {
        Self::of(board, timebase, rows, window, false)
    }

    /// Of the board without its faults and changes. It records nothing while there are none.
    pub fn as_built(
        board: &'static Package,
        timebase: Timebase,
        rows: Memo<Vec<Row>>,
        window: RwSignal<Window>,
    ) -> Self {
        Self::of(board, timebase, Memo::new(move |_| healthy::as_built(board, &rows.get())), window, true)
    }

    fn of(
        board: &'static Package,
        timebase: Timebase,
        rows: Memo<Vec<Row>>,
        window: RwSignal<Window>,
        as_built: bool,
    ) -> Self {
        let live = app().live;
        let recorded = move || live.line.get().filter(|_| live.is_of(board) && !as_built);
        let capture = Self {
            present: Memo::new(move |_| {
                recorded().map(|line| (line.line, Wave::of_rows(&rows.get(), &line, timebase)))
            }),
            others: RwSignal::default(),
            in_view: Memo::new(move |_| window.get().lines(timebase)),
            frame: Memo::new(move |_| live.moment.get().frame),
            job: Job::new(),
        };
        let Self { others, job, .. } = capture;
        let cursor_line = Memo::new(move |_| live.moment.get().line);
        Effect::new(move |last: Option<(Setup, u32, Vec<Row>)>| {
            let setup = if as_built { live.setup.with(Setup::as_built) } else { live.setup.get() };
            let subject = (setup, capture.frame.get(), rows.get());
            if last.as_ref() != Some(&subject) {
                others.set(BTreeMap::new());
            }
            let lacking =
                |line: &u32| (as_built || *line != cursor_line.get()) && !others.read_untracked().contains_key(line);
            let missing: Vec<u32> = capture.in_view.get().filter(lacking).collect();
            let (setup, frame, rows) = subject.clone();
            let is_unwanted = as_built && healthy::baseline().is_none();
            match missing.is_empty() || is_unwanted || app().playing.get() || !live.is_of(board) {
                true => job.cancel(),
                false => job.start(async move {
                    for (index, lines) in missing.chunks(LINES_AT_ONCE).enumerate() {
                        // The tab reports the explorer's own halt, which has the same cause.
                        let Ok(waves) = remote::waves(&setup, frame, lines, &rows).await else { return };
                        others.update(|others| others.extend(waves));
                        job.report((index + 1) * LINES_AT_ONCE, missing.len());
                    }
                }),
            }
            subject
        });
        capture
    }

    /// Visits one row's wave in each line in view that has been recorded.
    pub fn for_each(self, row: usize, mut visit: impl FnMut(u32, &Wave)) {
        let (present, others) = (self.present.read(), self.others.read());
        for line in self.in_view.get() {
            let waves =
                present.as_ref().filter(|present| present.0 == line).map(|present| &present.1).or(others.get(&line));
            if let Some(wave) = waves.and_then(|waves| waves.get(row)) {
                visit(line, wave);
            }
        }
    }

    fn is_whole(self) -> bool {
        let mut count = 0;
        self.for_each(0, |_, _| count += 1);
        count == self.in_view.get().count()
    }
}

impl Analyser {
    pub(super) fn export_button(self, format: &'static str) -> impl IntoView {
        let Self { board, capture, .. } = self;
        let save = move || {
            let joined = |(index, row): (usize, Row)| {
                let mut whole = Wave::default();
                capture.for_each(index, |_, wave| whole.extend(wave.changes.iter().copied()));
                (row, whole)
            };
            let rows = self.rows.get().into_iter().enumerate().map(joined).collect();
            let trace = Trace {
                board,
                timing: self.timebase.0,
                frame: capture.frame.get(),
                lines: capture.in_view.get(),
                rows,
            };
            let name = format!("{}-line-{}.{}", board.id, trace.lines.start(), format.to_lowercase());
            match if format == "VCD" { trace.vcd() } else { trace.csv() } {
                Ok(bytes) => download(&name, &bytes),
                Err(error) => send(Msg::Notify(format!("{name} could not be written: {error}."))),
            }
        };
        let label = format!("Save the lines in view as {format}");
        view! {
            <button
                aria-label=label.clone()
                title=label
                disabled=move || !capture.is_whole()
                on:click=move |_| untrack(save)
            >
                <Icon name="download" /> {format}
            </button>
        }
    }
}
