//! "Run until", forwards and back.

use super::Analyser;
use crate::circuit::sim::Time;
use crate::probe::analyser::{Condition, Instant, Outcome, Search, Signal as Row};
use crate::ui::prelude::*;
use crate::ui::probe::controls::{Choice, Progress, labelled, submitting};
use crate::ui::probe::remote;

const FOR_NETS: &[(Condition, &str)] =
    &[(Condition::Falls, "falls"), (Condition::Rises, "rises"), (Condition::Changes, "changes")];
const FOR_BUSES: &[(Condition, &str)] = &[(Condition::Becomes(0), "becomes"), (Condition::Changes, "changes")];

impl Analyser {
    pub(super) fn run_until(self) -> impl IntoView {
        let (job, row, kind) = (Job::new(), RwSignal::new(None::<Row>), RwSignal::new(Condition::Falls));
        let (value, glitches, result) =
            (RwSignal::new("0".to_string()), RwSignal::new(false), RwSignal::new(String::new()));
        let rows = Signal::derive(move || {
            self.rows.get().into_iter().map(|row| (Some(row.clone()), row.name)).collect::<Vec<_>>()
        });
        let kinds = Signal::derive(move || {
            labelled(if row.get().is_some_and(|row| row.is_bus()) { FOR_BUSES } else { FOR_NETS })
        });
        Effect::new(move || {
            _ = (app().live.setup.track(), row.track(), kind.track());
            job.cancel();
            result.set(String::new());
        });
        let run = move |backwards: bool| {
            let Some(row) = row.get() else { return };
            let (condition, wanted) = match kind.get() {
                Condition::Becomes(_) => match self.radix.get().read(&value.get(), &row) {
                    Ok(number) => (
                        Condition::Becomes(number),
                        format!("become {}", self.radix.get().write(number, row.nets.len())),
                    ),
                    Err(problem) => return result.set(format!("{problem}.")),
                },
                Condition::Rises => (Condition::Rises, "rise".into()),
                Condition::Falls => (Condition::Falls, "fall".into()),
                Condition::Changes => (Condition::Changes, "change".into()),
            };
            let (setup, glitches, never) =
                (app().live.setup.get(), glitches.get(), format!("{} does not {wanted}", row.name));
            let search = Search::new(row, condition, self.starting_point(backwards), backwards, glitches);
            send(Msg::Play(false));
            result.set(String::new());
            job.start(async move {
                result.set(match remote::search(&setup, search, job).await {
                    Ok(outcome) => self.conclude(outcome, glitches, &never),
                    Err(halt) => format!("Stopped: {halt}."),
                });
            });
        };
        view! {
            <form class="group until" on:submit=submitting(move || run(false))>
                <span>"Run until"</span>
                <Choice label="Signal to wait for" options=rows chosen=row />
                <Choice label="Condition" options=kinds chosen=kind />
                <input
                    class="value"
                    aria-label="Value"
                    hidden=move || kind.get() != Condition::Becomes(0)
                    bind:value=value
                />
                <div class="segmented">
                    <button type="button" aria-label="Run back" on:click=move |_| untrack(|| run(true))>
                        <Icon name="left" />
                        "Back"
                    </button>
                    <button aria-label="Run on">"On" <Icon name="right" /></button>
                </div>
                <label title="Also stop on a pulse that lasts only a few gate delays">
                    <input type="checkbox" bind:checked=glitches /> " Spikes too"
                </label>
                <Progress job label="Searching" />
                <output class="outcome">{result}</output>
            </form>
        }
    }

    /// The far side of the cursor, so that a search never finds where it already is.
    fn starting_point(self, backwards: bool) -> Instant {
        let here = app().live.moment.get();
        let Moment { frame, line, half, .. } = here.stepped(self.timebase.0, Stride::Half, 0);
        let (begins, settles) = self.timebase.half_span(half);
        let coarse = match (backwards, half) {
            (true, 0) => Time::default(),
            (true, _) => begins,
            (false, _) => settles,
        };
        Instant { frame, line, time: here.exact.filter(|_| half == here.half).unwrap_or(coarse) }
    }

    /// Goes to what was found, and says how the search ended.
    fn conclude(self, outcome: Outcome, exactly: bool, never: &str) -> String {
        match outcome {
            Outcome::Found(Instant { frame, line, time }) => {
                let moment = Moment { frame, line, half: self.timebase.half_of(time), exact: exactly.then_some(time) };
                send(Msg::Seek(moment));
                format!("Found on line {line}, dot {}.", moment.dot())
            }
            Outcome::Never { glitches, reached_start } => {
                let span = if reached_start { "between here and the start of frame 0" } else { "in a whole frame" };
                let spikes = if glitches == 0 { String::new() } else { format!(", but for {glitches} spikes") };
                format!("{never} {span}{spikes}.")
            }
        }
    }
}
