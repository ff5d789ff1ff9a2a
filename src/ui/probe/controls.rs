//! Small controls that the three tabs share.

use web_sys::SubmitEvent;

use crate::circuit::sim::Fault;
use crate::ui::prelude::*;

/// Shown only while the job runs.
#[component]
pub fn Progress(job: Job, #[prop(into)] label: Signal<String>) -> impl IntoView {
    view! {
        <span class="job" hidden=move || job.progress.get().is_none()>
            <progress max="1" value=move || job.progress.get().unwrap_or(0.0) aria-label=label />
            <span class="muted">{label}</span>
            <button type="button" class="quiet" on:click=move |_| job.cancel()>"Stop"</button>
        </span>
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    Chips,
    Nets,
}

/// A text box that suggests the board's chips or nets.
#[component]
pub fn NameInput(names: Names, label: &'static str, text: RwSignal<String>) -> impl IntoView {
    let (board, list) = (app().live.board(), format!("names-for-{}", label.replace(' ', "-")));
    // A die has over a thousand of each, so the list waits until it is wanted.
    let wanted = RwSignal::new(false);
    let options = move || {
        let chips = board.chips.iter().filter(|chip| names == Names::Chips && chip.is_logic()).map(|chip| &chip.name);
        let nets = board.nets.iter().filter(|net| names == Names::Nets && !net.unused).map(|net| &net.name);
        wanted.get().then(|| chips.chain(nets).map(|name| view! { <option value=name.as_str() /> }).collect_view())
    };
    view! {
        <input
            class="name-input"
            list=list.clone()
            aria-label=label
            placeholder=label
            required
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            bind:value=text
            on:focus=move |_| wanted.maybe_update(|wanted| !std::mem::replace(wanted, true))
        />
        <datalist id=list>{options}</datalist>
    }
}

/// A drop-down list of labelled values.
#[component]
pub fn Choice<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    chosen: RwSignal<T>,
) -> impl IntoView {
    Effect::new(move || {
        let options = options.get();
        if let Some((first, _)) = options.first().filter(|_| options.iter().all(|option| option.0 != chosen.get())) {
            chosen.set(first.clone());
        }
    });
    drop_down(label, options, chosen.into(), move |value| chosen.set(value))
}

/// A drop-down list whose choice is the link's parameter `name`. The first option is left out of the link.
#[component]
pub fn LinkedChoice(label: &'static str, name: &'static str, options: Vec<(&'static str, String)>) -> impl IntoView {
    let (param, first) = (app().param(name), options[0].0);
    let options: Vec<(Option<String>, String)> =
        options.into_iter().map(|(word, text)| ((word != first).then(|| word.into()), text)).collect();
    drop_down(label, Signal::stored(options), param.into(), move |word| send(Msg::SetParam(name, word)))
}

fn drop_down<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Signal<Vec<(T, String)>>,
    chosen: Signal<T>,
    choose: impl Fn(T) + 'static,
) -> impl IntoView {
    let option = move |(index, (value, text)): (usize, (T, String))| {
        view! { <option value=index prop:selected=move || chosen.get() == value>{text}</option> }
    };
    let on_change = move |event| {
        let index = event_target_value(&event).parse::<usize>().unwrap_or_default();
        options.get_untracked().into_iter().skip(index).take(1).for_each(|(value, _)| choose(value));
    };
    view! {
        <select aria-label=label on:change=on_change>
            {move || options.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
}

pub fn labelled<T: Copy>(options: &[(T, &str)]) -> Vec<(T, String)> {
    options.iter().map(|&(value, text)| (value, text.into())).collect()
}

/// Puts a fault on the board, or takes it off again. With `alone`, it replaces the faults that are there.
#[component]
pub fn FaultToggle(
    fault: Fault,
    #[prop(optional)] alone: bool,
    #[prop(optional, into)] label: Option<String>,
    children: Children,
) -> impl IntoView {
    let is_on = move || app().faults.with(|faults| faults.contains(&fault));
    let toggle = move |_| {
        let faults = app().faults.get_untracked();
        send(Msg::SetFaults(match faults.contains(&fault) {
            true => faults.into_iter().filter(|&other| other != fault).collect(),
            false if alone => vec![fault],
            false => with_fault(faults, fault),
        }));
    };
    view! {
        <button
            class="fault-toggle"
            aria-pressed=move || is_on().to_string()
            aria-label=label.clone()
            title=label
            on:click=toggle
        >
            {children()}
        </button>
    }
}

/// A pin or a net can be stuck only one way at a time.
pub fn with_fault(mut faults: Vec<Fault>, fault: Fault) -> Vec<Fault> {
    faults.retain(|&other| match (other, fault) {
        (Fault::StuckPin(a, _), Fault::StuckPin(b, _)) => a != b,
        (Fault::StuckNet(a, _), Fault::StuckNet(b, _)) => a != b,
        _ => other != fault,
    });
    faults.push(fault);
    faults
}

/// A form's handler that stays on the page.
pub fn submitting(action: impl Fn() + 'static) -> impl Fn(SubmitEvent) + 'static {
    move |event| {
        event.prevent_default();
        untrack(&action);
    }
}

/// A library error, which is a clause, as a sentence.
pub fn complaint(cause: impl ToString) -> impl IntoView {
    view! { <p class="complaint" role="alert">{cause.to_string()} "."</p> }
}

pub fn is_tab_open(tab: &'static str) -> Memo<bool> {
    let dock = app().param("dock");
    Memo::new(move |_| app().dock_open.get() && dock.get().is_some_and(|dock| dock.eq_ignore_ascii_case(tab)))
}
