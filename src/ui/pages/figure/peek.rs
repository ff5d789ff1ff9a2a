//! A card that shows what the reader is pointing at in the prose, where the figure beside it does not.

use std::time::Duration;

use super::crop::crop;
use super::pictures::close_up;
use super::waves::values;
use super::{Shown, tell_line};
use crate::content::crop::Crop;
use crate::content::figure::whereabouts;
use crate::content::{Reference, ReferenceKind};
use crate::ui::prelude::*;

/// A pointer that only passes over a name draws no sheet.
const DWELL: Duration = Duration::from_millis(120);

/// For prose that has no figure.
pub fn alone(pointed: Signal<Option<Reference>>) -> AnyView {
    view! { <div class="no-figure">{peek(vec![], pointed)}</div> }.into_any()
}

pub(super) fn peek(boards: Vec<Shown>, pointed: Signal<Option<Reference>>) -> AnyView {
    let figure = boards.first().map(|shown| shown.figure);
    let wanted = Memo::new(move |_| {
        pointed.get().filter(|pointed| match pointed.kind {
            ReferenceKind::Chip | ReferenceKind::Net => {
                figure.is_some_and(|figure| !figure.boards.iter().any(|stage| stage.shows(&pointed.link)))
            }
            ReferenceKind::Moment => true,
            ReferenceKind::Address => false,
        })
    });
    let dwelt = RwSignal::new(None);
    Effect::new(move |_| {
        let wanted = wanted.get();
        set_timeout(move || _ = dwelt.try_set(wanted), DWELL);
    });
    let peeked = Memo::new(move |_| wanted.get().filter(|wanted| dwelt.get().as_ref() == Some(wanted)));
    let show = move |pointed: Reference| match pointed.kind {
        ReferenceKind::Moment => moment(boards.first().filter(|shown| shown.moment_of(&pointed).is_some()), &pointed),
        _ => name(&boards, &pointed),
    };
    (move || rebuilt(peeked.get().and_then(|pointed| untrack(|| show(pointed))))).into_any()
}

fn own_live(link: &Link) -> Option<Live> {
    let setup = Setup::of(link)?;
    Some(Live::figure(Signal::stored(setup.clone()), link.moment(&setup.scene)))
}

/// The place on its sheet of a chip or a net.
fn name(boards: &[Shown], named: &Reference) -> Option<AnyView> {
    let (board, selection) = (named.link.board?, &named.link.selection);
    let (sheet, symbols) = whereabouts(board, selection)?;
    let live =
        boards.iter().map(|shown| shown.live).find(|live| live.is_of(board)).or_else(|| own_live(&named.link))?;
    let card = view! {
        <div class="peek" inert=true>
            {crop(live, sheet, symbols, Signal::stored(selection.clone()))}
            <p><b>{format!("{}, sheet {}. ", board.title, board[sheet].name)}</b> {named.hint()}</p>
        </div>
    };
    Some(card.into_any())
}

/// What the prose says of a moment, as the simulation has it.
/// If the figure has gone to that moment, the values are enough.
fn moment(showing: Option<&Shown>, moment: &Reference) -> Option<AnyView> {
    let (board, link, is_brief) = (moment.link.board?, &moment.link, showing.is_some());
    let live = showing.map(|shown| shown.live).or_else(|| own_live(link))?;
    let band = Crop::band(live.setup.get().screen(), link.line?);
    let scene = (!is_brief).then(|| match whereabouts(board, &link.selection) {
        Some((sheet, symbols)) => Some(crop(live, sheet, symbols, Signal::stored(link.selection.clone()))),
        None => band.map(|band| close_up(live, band)),
    });
    let probes: Vec<_> = moment.claims().into_iter().map(|(probe, _)| probe).collect();
    let told = (probes.is_empty() && band.is_some()).then(|| tell_line(live, Signal::stored(link.line)));
    let card = view! {
        <div class="peek moment" class:brief=is_brief inert=true>
            {scene}
            <div class="row">
                <p><b>{moment.hint()} ". "</b> {told}</p>
                {values(live, probes, Signal::stored(true), Signal::default())}
            </div>
        </div>
    };
    Some(card.into_any())
}
