//! An addition set out in binary columns, with every digit read from a pin of the adders.

use super::Shown;
use crate::content::sum::{Judge, Sum};
use crate::ui::prelude::*;

pub fn sum(shown: Shown, sum: &'static Sum) -> AnyView {
    let (live, width) = (shown.live, sum.columns.len());
    let rows = Memo::new(move |_| {
        let (line, time) = (shown.current_line()?, live.time.get());
        Some(sum.rows(|net| line.recording.level(net, time).is_high()))
    });
    let is_judged = move |bit: usize| sum.columns.get(bit).is_some_and(|column| column.is_judged);
    let digit = move |row: usize, bit: usize| {
        let value = move || rows.get().map(|rows| rows[row] >> bit & 1);
        // As on paper, only a carry of 1 is written, and only the carries reach past the top bit.
        let written = move || value().filter(|&value| if row == 0 { value == 1 } else { bit < width });
        view! { <td class="digit" class:nibble={bit % 4 == 3} class:judged={row == 3 && is_judged(bit)}>{written}</td> }
    };
    let row = move |(row, label): (usize, String)| {
        let number = move || rows.get().filter(|_| row > 0).map(|rows| rows[row]);
        view! {
            <tr>
                <th scope="row">{label}</th>
                {(0..=width).rev().map(|bit| digit(row, bit)).collect_view()}
                <td class="number">{move || number().map(|number| hex(number, width))}</td>
                <td class="number">{number}</td>
            </tr>
        }
    };
    let adders = sum.columns.chunk_by(|a, b| a.adder == b.adder).rev().map(|columns| {
        view! { <td colspan=columns.len()>"adder " <ChipLink live chip=columns[0].adder /></td> }
    });
    let labels = ["carries".into(), sum.labels[0].clone(), format!("+ {}", sum.labels[1]), "sum".into()];
    let verdict = move |judge: &'static Judge| {
        let words = move || {
            let level = shown.current_line()?.recording.word(&judge.output.nets, live.time.get());
            let total = rows.get()?[3];
            let bits: String =
                (0..width).rev().filter(|&bit| is_judged(bit)).map(|bit| (total >> bit & 1).to_string()).collect();
            let meaning = if Some(level) == judge.output.active_level() { "a match" } else { "no match" };
            Some(format!(" reads {bits} and sets {} to {level}: {meaning}.", judge.output.label))
        };
        view! { <p class="tally" role="status">"The gate " <ChipLink live chip=judge.gate /> {words}</p> }
    };
    view! {
        <table class="figure-sum">
            <tbody>{labels.into_iter().enumerate().map(row).collect_view()}</tbody>
            <tfoot><tr><td colspan="2" /> {adders.collect_view()} <td>"hex"</td> <td>"decimal"</td></tr></tfoot>
        </table>
        {sum.judge.as_ref().map(verdict)}
    }
    .into_any()
}
