//! "Find the fault": a link hides one, and the reader names the chip.

use crate::bench::Halt;
use crate::explain::probe::repair::{chip_at_fault, describe, hidden};
use crate::sim::Fault;
use crate::ui::prelude::*;
use crate::ui::probe::controls::{NameInput, Names, Progress, complaint, submitting};
use crate::ui::probe::remote;

pub const TASK: &str = "find";
pub const HIDDEN: &str = "hidden";
/// Most faults show, so a scene in which this many do not has nothing in it to spoil.
const MOST_DRAWS: usize = 40;

#[derive(Clone, PartialEq)]
enum Verdict {
    Unknown(String),
    Wrong(ChipId),
    Right,
    GivenUp,
}

fn revealed(link: &Link) -> Option<Result<Vec<Fault>, String>> {
    Some(hidden::reveal(link.board().filter(|_| link.param(HIDDEN).is_some())?, link.param(HIDDEN)?))
}

/// Faults that are simulated but not marked. Runs inside a memo.
pub fn hidden_faults() -> Vec<Fault> {
    app().settings.with(revealed).and_then(Result::ok).unwrap_or_default()
}

pub fn report_damaged_links() {
    let problem = Memo::new(|_| app().settings.with(revealed)?.err());
    Effect::new(move |_| problem.get().map(|problem| send(Msg::Notify(format!("No fault was set: {problem}.")))));
}

/// Starts afresh with these faults hidden, and nothing selected that could give them away.
fn hide(faults: &[Fault]) {
    let mut link = Link {
        faults: vec![],
        selection: Selection::default(),
        page: Page::Sheet(SheetId(0)),
        ..app().link.get_untracked()
    };
    link.set_params(HIDDEN, vec![hidden::conceal(app().live.board(), faults)]);
    send(Msg::Go(link));
}

async fn draw_fault(setup: Setup, job: Job) -> Result<Fault, Halt> {
    let healthy = remote::healthy_look(&setup).await?;
    let seed = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    for (tried, fault) in hidden::draw(setup.board, seed).into_iter().take(MOST_DRAWS).enumerate() {
        job.report(tried, MOST_DRAWS);
        if hidden::is_fair(&remote::trial(&setup, &healthy, fault).await?) {
            return Ok(fault);
        }
    }
    Err(Halt::Unrunnable("no fault that we tried shows plainly in this scene; choose a busier one".into()))
}

pub fn puzzle() -> impl IntoView {
    let (board, job, problem) = (app().live.board(), Job::new(), RwSignal::new(None));
    let secret = Memo::new(move |_| Some(hidden_faults()).filter(|_| app().live.is_of(board)).unwrap_or_default());
    let draw = Callback::new(move |()| {
        let setup = app().live.setup.with_untracked(Setup::healthy);
        job.start(async move { problem.set(draw_fault(setup, job).await.map(|fault| hide(&[fault])).err()) });
    });
    let stage = move || match secret.get() {
        secret if secret.is_empty() => invitation(draw).into_any(),
        secret => untrack(|| guessing(board, secret, draw)).into_any(),
    };
    view! { {stage} <Progress job label="Choosing a fault" /> {move || problem.get().map(complaint)} }
}

fn invitation(draw: Callback<()>) -> impl IntoView {
    view! {
        <p>"One chip will fail, and you will not be told which. Use the picture and the probe to find it."</p>
        <p class="row">
            <button class="primary" on:click=move |_| draw.run(())>"Hide a random fault"</button>
            <button disabled=|| app().faults.get().is_empty() on:click=|_| hide(&app().faults.get_untracked())>"Hide the faults I set"</button>
        </p>
        <p class="muted">"To give a class a puzzle, hide a fault and share the page’s link. The link does not show \
                          the answer."</p>
    }
}

fn guessing(board: &'static Board, secret: Vec<Fault>, draw: Callback<()>) -> impl IntoView {
    let (name, verdict, hinted) = (RwSignal::new(String::new()), RwSignal::new(None), RwSignal::new(false));
    let sheet = chip_at_fault(board, secret[0]).map(|chip| &board[board.sheets_of_chip(chip)[0]]);
    let hint = move || {
        sheet
            .filter(|_| hinted.get())
            .map(|sheet| view! { <p>"Look at sheet " {sheet.name.as_str()} ": " {sheet.title.as_str()} "."</p> })
    };
    let answer = secret.iter().map(|&fault| describe(board, fault)).collect::<Vec<String>>().join("; ");
    let secret = StoredValue::new(secret);
    Effect::new(move |_| {
        let selected = app().selection.get().chips.last().copied().filter(|_| app().live.is_of(board));
        selected.map(|chip| name.set(board[chip].name.clone()))
    });
    let guess = move || {
        verdict.set(Some(match board.chip(name.get().trim()) {
            None => Verdict::Unknown(name.get()),
            Some(chip) if hidden::is_culprit(board, &secret.get_value(), chip) => Verdict::Right,
            Some(chip) => Verdict::Wrong(chip),
        }));
    };
    let mark = move |_| {
        let mut link = app().link.get_untracked();
        link.faults.extend(secret.get_value());
        link.set_params(HIDDEN, vec![]);
        link.set_params(super::TASK, vec![]);
        let culprit = chip_at_fault(board, secret.get_value()[0]);
        send(Msg::Go(link.showing(culprit.map(Selection::chip).unwrap_or_default())));
    };
    let is_over = move || matches!(verdict.get(), Some(Verdict::Right | Verdict::GivenUp));
    let said = move || {
        verdict.get().map(|verdict| match verdict {
            Verdict::Unknown(name) => format!("{} has no chip {name}.", board.title),
            Verdict::Wrong(chip) => {
                format!("{} is sound. If its outputs look wrong, check what drives its inputs.", board[chip].name)
            }
            Verdict::Right => format!("Right: {answer}."),
            Verdict::GivenUp => format!("The answer: {answer}."),
        })
    };
    view! {
        <p>
            <b>"A fault is hidden on this board. "</b>
            "Click a chip to probe it. The faulty chip has good inputs and a bad output."
        </p>
        <form class="group" hidden=is_over on:submit=submitting(guess)>
            <NameInput names=Names::Chips label="Faulty chip" text=name />
            <button class="primary">"Name it"</button>
            <button type="button" disabled=hinted on:click=move |_| hinted.set(true)>"Hint"</button>
            <button type="button" class="quiet" on:click=move |_| verdict.set(Some(Verdict::GivenUp))>"Give up"</button>
        </form>
        {hint}
        <p class="verdict" class:right=move || verdict.get() == Some(Verdict::Right) role="status">{said}</p>
        <p class="row" hidden=move || !is_over()>
            <button class="primary" on:click=move |_| draw.run(())>"Another"</button>
            <button on:click=mark>"Show it on the sheet"</button>
        </p>
    }
}
