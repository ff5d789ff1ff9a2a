//! What a click on a sheet means.

use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use crate::ui::state::prelude::*;

/// A near miss still counts, so that small cells can be picked at any zoom, and by a finger.
const REACHES: [f32; 3] = [3.0, 6.0, 11.0];
const DIRECTIONS: u8 = 8;

#[derive(Default)]
pub struct Pick {
    pub selection: Selection,
    /// Where the off-sheet flag that was clicked leads.
    pub sheet: Option<SheetId>,
    /// The block whose caption or closed box was clicked.
    pub block: Option<usize>,
}

pub fn near(board: &Package, svg: &Element, event: &MouseEvent) -> Pick {
    let around = REACHES.into_iter().flat_map(|reach| (0..DIRECTIONS).map(move |turn| (reach, turn)));
    let neighbours = around.filter_map(|(reach, turn)| {
        let (down, across) = (f32::from(turn) * std::f32::consts::TAU / f32::from(DIRECTIONS)).sin_cos();
        document().element_from_point(event.client_x() as f32 + reach * across, event.client_y() as f32 + reach * down)
    });
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let mut elements = target.into_iter().chain(neighbours).filter(|element| svg.contains(Some(element)));
    elements.find_map(|element| at(board, &element)).unwrap_or_default()
}

/// A tooltip, for when the print is too small to read.
pub fn describe(board: &Package, element: &Element) -> Option<String> {
    let Pick { selection: Selection { chips, nets }, block, .. } = at(board, element)?;
    Some(match (chips.first().map(|&chip| &board[chip]), &nets[..]) {
        (Some(chip), _) => format!("{} ({})\n{}", chip.name, chip.part.name, chip.role),
        (None, &[net]) => format!("{}\n{}", board[net].name, board[net].about),
        (None, _) if block.is_some() => "Click to zoom in".into(),
        (None, _) => element.closest("[data-bus]").ok()??.get_attribute("data-bus")?,
    })
}

fn at(board: &Package, element: &Element) -> Option<Pick> {
    let attribute = |name: &str| element.closest(&format!("[{name}]")).ok()??.get_attribute(name);
    let chip = || board.chip(&attribute("data-chip")?).map(Selection::chip);
    let net = || board.net(&attribute("data-net")?).map(Selection::net);
    let bus = || Some(Selection { chips: vec![], nets: nets_named(board, &attribute("data-nets")?) });
    let Some(selection) = chip().or_else(net).or_else(bus) else {
        return Some(Pick { block: Some(attribute("data-block")?.parse().ok()?), ..Pick::default() });
    };
    Some(Pick { selection, sheet: attribute("data-to").and_then(|name| board.sheet(&name)), block: None })
}

fn nets_named(board: &Package, names: &str) -> Vec<NetId> {
    names.split(' ').filter_map(|name| board.net(name)).collect()
}
