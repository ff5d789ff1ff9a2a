//! Stands in for `draw::Drawing` until it lands.
use crate::netlist::*;
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}
impl Rect {
    pub fn union(self, _: Self) -> Self {
        self
    }
    pub fn grown(self, _: f32) -> Self {
        self
    }
}
pub struct Drawing;
impl Drawing {
    pub fn new(_: &Board, _: SheetId) -> Self {
        Self
    }
    pub fn svg(&self) -> String {
        "<svg class='sheet' viewBox='0 0 1900 1200'></svg>".into()
    }
    pub fn bounds(&self) -> Rect {
        Rect { x: 0.0, y: 0.0, width: 1900.0, height: 1200.0 }
    }
    pub fn chip_bounds(&self, _: ChipId) -> Option<Rect> {
        None
    }
    pub fn net_bounds(&self, _: NetId) -> Option<Rect> {
        None
    }
    pub fn values(&self) -> Vec<Vec<NetId>> {
        vec![]
    }
}
