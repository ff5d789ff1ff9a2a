//! Keeps the window's title right, and tells a screen reader what each action did.

use crate::link::Towards;
use crate::ui::prelude::*;

/// A longer list is cut short; the inspector has all of it.
const NAMED: usize = 5;

pub fn narrate(board: &'static Package, sheet: Memo<SheetId>, selection: Memo<Selection>) {
    let live = app().live;
    Effect::new(move |last_sheet: Option<SheetId>| {
        let (sheet, selection) = (sheet.get(), selection.get());
        if app().sheet.get_untracked().is_none() || !live.is_of(board) {
            return sheet;
        }
        let chip = selection.chips.last().map(|&chip| format!("{} · ", board[chip].name)).unwrap_or_default();
        set_title(&format!("{chip}{} {}: {}", board.title, board[sheet].name, board[sheet].title));
        let turned =
            (last_sheet != Some(sheet)).then(|| format!("Sheet {}: {}. ", board[sheet].name, board[sheet].title));
        send(Msg::Announce(turned.unwrap_or_default() + &connections(board, &selection)));
        sheet
    });
    Effect::new(move |spoken: Option<Option<(Moment, Selection)>>| {
        if app().playing.get() || !live.line_is_current.get() || !live.is_of(board) {
            return spoken.flatten();
        }
        let (moment, selection) = (live.moment.get(), selection.get());
        if let Some((_, before)) = spoken.flatten().filter(|(then, _)| *then != moment) {
            let mut details = untrack(|| levels(board, live, &selection));
            // A link may move both at once, and this would otherwise cut its connections short.
            if before != selection {
                details = format!("{} {details}", connections(board, &selection));
            }
            send(Msg::Announce(format!(
                "Frame {}, line {}, dot {}. {details}",
                moment.frame,
                moment.line,
                moment.dot()
            )));
        }
        Some((moment, selection))
    });
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    match items.len() {
        0 => "nothing".into(),
        1..=NAMED => items.join(", "),
        count => format!("{} and {} more", items[..NAMED].join(", "), count - NAMED),
    }
}

fn connections(board: &Package, selection: &Selection) -> String {
    let subject = match selection.chips.last().map(|&chip| &board[chip]) {
        Some(chip) => format!("{}, {}, {}", chip.name, chip.part.name, chip.label),
        None if selection.nets.is_empty() => return "Nothing is selected.".into(),
        None => format!("Net {}", list(selection.nets.iter().map(|&net| board[net].name.clone()))),
    };
    let neighbours = |towards: Towards| {
        let found = selection.neighbours(board, towards);
        list(found.iter().map(|&(chip, net)| format!("{} on {}", board[chip].name, board[net].name)))
    };
    format!("{subject}. Driven by {}. Read by {}.", neighbours(Towards::Drivers), neighbours(Towards::Loads))
}

/// The selected nets, and the outputs of the selected chips.
fn levels(board: &Package, live: Live, selection: &Selection) -> String {
    let nets = selection.nets.iter().copied().chain(selection.driven_nets(board)).filter(|&net| !board[net].unused);
    let levels = nets.filter_map(|net| Some(format!("{} {}", board[net].name, level_word(live.level(net)?))));
    if selection.is_empty() { String::new() } else { list(levels) }
}
