//! The list of keys, and what the marks on a sheet mean.

use crate::ui::prelude::*;
use crate::ui::{explorer, pages};

const LEGEND: [(&str, &str); 6] = [
    ("high", "High: a heavy wire"),
    ("low", "Low: a fine wire"),
    ("floating", "Floating: nothing drives it"),
    ("contested", "Driven both ways at once"),
    ("lit input low", "An input of the selected chip"),
    ("lit output low", "An output of the selected chip"),
];

pub fn help(open: RwSignal<bool>) -> impl IntoView {
    view! { <Dialog open title="Keys and marks">{extra(|extras| (extras.help)())}</Dialog> }
}

pub fn contents() -> AnyView {
    view! {
        <div class="help">
            {explorer::KEYS.iter().map(|(title, keys)| key_list(title, keys)).collect_view()}
            {key_list("Everywhere", &[pages::KEYS, &[("?", "This list")]].concat())}
            <section>
                <h3>"Wires"</h3>
                <dl>{LEGEND.map(sample)}</dl>
            </section>
        </div>
    }
    .into_any()
}

fn key_list(title: &'static str, keys: &[(&'static str, &'static str)]) -> AnyView {
    let row = |&(keys, meaning): &(&'static str, &'static str)| {
        view! { <dt>{keys.split(' ').map(|key| view! { <kbd>{key}</kbd> }).collect_view()}</dt> <dd>{meaning}</dd> }
    };
    view! { <section><h3>{title}</h3><dl>{keys.iter().map(row).collect_view()}</dl></section> }.into_any()
}

fn sample((classes, meaning): (&'static str, &'static str)) -> impl IntoView {
    view! {
        <dt>
            <svg class="sheet sample" viewBox="0 0 40 10" aria-hidden="true">
                <g class=format!("net {classes}")><path class="wire" d="M2 5H38" /></g>
            </svg>
        </dt>
        <dd>{meaning}</dd>
    }
}
