//! Everything that a link can say.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::moment::Moment;
use super::selection::Selection;
use crate::bench::scene::{Inputs, Scene, TimedWrites};
use crate::circuit::netlist::SheetId;
use crate::circuit::sim::{Fault, Time};
use crate::package::Package;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Dashboard,
    Board,
    /// The explorer.
    Sheet(SheetId),
    About(SheetId),
    /// A board's story or, in a link with no board, one about them all. The name is not checked here.
    Story(String),
    Chips,
    Parts,
    Part(&'static str),
    Glossary,
}

/// Everything that the address bar holds. What is `None` is left to the scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub board: Option<&'static Package>,
    pub page: Page,
    pub selection: Selection,
    pub faults: Vec<Fault>,
    pub scene: Option<&'static str>,
    pub flip: Option<bool>,
    pub cold_start: bool,
    /// By upper-case name.
    pub registers: BTreeMap<String, u32>,
    pub inputs: Inputs,
    pub writes: TimedWrites,
    pub frame: u32,
    pub line: Option<u32>,
    pub half: Option<u32>,
    pub exact: Option<Time>,
    /// Parameters that belong to one feature or another, by lower-case name.
    pub extra: BTreeMap<String, Vec<String>>,
}

impl Link {
    pub fn to(board: &'static Package, page: Page) -> Self {
        Self { board: Some(board), page, ..Self::default() }
    }

    /// The sheet that the explorer shows, if this is a link to the explorer.
    pub fn sheet(&self) -> Option<SheetId> {
        match self.page {
            Page::Sheet(sheet) => Some(sheet),
            _ => None,
        }
    }

    pub fn param(&self, name: &str) -> Option<&str> {
        self.params(name).last().map(String::as_str)
    }

    pub fn params(&self, name: &str) -> &[String] {
        self.extra.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn set_params(&mut self, name: &str, values: Vec<String>) {
        if values.is_empty() {
            self.extra.remove(name);
        } else {
            self.extra.insert(name.into(), values);
        }
    }

    pub fn at(self, moment: Moment) -> Self {
        Self { frame: moment.frame, line: Some(moment.line), half: Some(moment.half), exact: moment.exact, ..self }
    }

    /// Selects something in the explorer, and changes sheet only if this one does not show it.
    pub fn showing(self, selection: Selection) -> Self {
        let Some(board) = self.board else { return self };
        let sheets = selection.home_sheets(board);
        let here = self.sheet().filter(|sheet| sheets.is_empty() || sheets.contains(sheet));
        let sheet = here.or(sheets.first().copied()).unwrap_or(SheetId(0));
        Self { page: Page::Sheet(sheet), selection, ..self }
    }

    pub fn moment(&self, scene: &Scene) -> Moment {
        let (line, dot) = scene.opening;
        Moment { exact: self.exact, ..Moment::new(self.frame, self.line.unwrap_or(line), self.half.unwrap_or(2 * dot)) }
    }

    /// The scene that the link names, with its switches and registers set.
    pub fn builtin_scene(&self) -> Option<Arc<Scene>> {
        Some(self.adjusted(self.board?.scene(self.scene)?))
    }

    /// All but the page, the selection and the moment.
    pub fn settings(&self) -> Self {
        let Self { board, scene, .. } = *self;
        Self { board, scene, faults: self.faults.clone(), extra: self.extra.clone(), ..self.adjustments() }
    }

    /// The part of the link that [`Self::adjusted`] reads.
    pub fn adjustments(&self) -> Self {
        let (registers, inputs, writes) = (self.registers.clone(), self.inputs.clone(), self.writes.clone());
        Self { flip: self.flip, cold_start: self.cold_start, registers, inputs, writes, ..Self::default() }
    }

    pub fn adjusted(&self, mut shared: Arc<Scene>) -> Arc<Scene> {
        if self.adjustments() != Self::default() {
            let scene = Arc::make_mut(&mut shared);
            scene.flip = self.flip.unwrap_or(scene.flip);
            scene.cold_start |= self.cold_start;
            scene.inputs.extend(&self.inputs);
            scene.writes.extend(self.writes.clone());
            self.registers.iter().for_each(|(name, &value)| scene.set_register(name, value));
        }
        shared
    }
}
