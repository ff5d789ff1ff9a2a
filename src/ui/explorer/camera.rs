//! Which part of a sheet is seen, and how large.

use crate::circuit::draw::Rect;
use crate::circuit::draw::lettering::OVERHANG;

/// Screen pixels to one unit of the drawing; a grid step is ten units.
const CLOSEST: f32 = 6.0;
/// Pin names can be read at this scale.
pub const COMFORTABLE: f32 = 1.25;
const MARGIN: f32 = OVERHANG + 1.0;
/// However far it is dragged, this much of the sheet stays in view.
const KEPT_IN_VIEW: f32 = 80.0;

pub type Pair = [f32; 2];

/// `offset` is where the sheet's top left corner is in the window, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub sheet: Rect,
    /// The sheet without its frame and title block.
    pub circuit: Rect,
    pub window: Pair,
    pub scale: f32,
    pub offset: Pair,
}

impl Camera {
    pub fn new(sheet: Rect, circuit: Rect, window: Pair) -> Self {
        Self { sheet, circuit, window, scale: 1.0, offset: [0.0; 2] }.fitted()
    }

    /// The whole circuit, without the frame.
    pub fn fitted(self) -> Self {
        self.filled_by(self.circuit)
    }

    /// Fits or, if it is fitted already, shows the whole paper.
    pub fn refitted(self) -> Self {
        if self == self.fitted() { self.filled_by(self.sheet) } else { self.fitted() }
    }

    /// How many times larger than fitted the sheet is.
    pub fn magnification(self) -> f32 {
        self.scale / self.scale_for(self.circuit)
    }

    /// Fills the window with a block, at a scale of at least `least`. If it is too large for that,
    /// the part around a point of the drawing is shown.
    pub fn on_block(self, block: Rect, least: f32, about: Pair) -> Self {
        let scale = self.scale_for(block.grown(5.0)).min(1.5 * COMFORTABLE).max(least);
        let half = self.window.map(|length| (length / 2.0 - MARGIN) / scale);
        let slack = [block.width / 2.0 - half[0], block.height / 2.0 - half[1]].map(|slack| slack.max(0.0));
        let middle = block.centre();
        let centre = [0, 1].map(|axis| about[axis].clamp(middle[axis] - slack[axis], middle[axis] + slack[axis]));
        self.centred_on(Rect::at(centre), scale).hugging(self.circuit)
    }

    /// The point of the drawing that is at a point of the window.
    pub fn point_at(self, [x, y]: Pair) -> Pair {
        [self.sheet.x + (x - self.offset[0]) / self.scale, self.sheet.y + (y - self.offset[1]) / self.scale]
    }

    /// Shows an area with some of its surroundings, no larger than `closest`.
    pub fn framing(self, area: Rect, closest: f32) -> Self {
        let scale = self.scale_for(area.grown(15.0).widened(45.0)).min(closest);
        if scale <= self.scale_for(self.circuit) {
            return self.fitted();
        }
        self.centred_on(area, scale).hugging(self.circuit.union(area).grown(10.0))
    }

    /// Moves so that no more than need be of what lies outside an area is in view.
    fn hugging(self, area: Rect) -> Self {
        let start = [area.x - self.sheet.x, area.y - self.sheet.y].map(|units| units * self.scale);
        let spare = [self.window[0] - area.width * self.scale, self.window[1] - area.height * self.scale];
        let hug = |axis: usize| match spare[axis] {
            spare if spare >= 0.0 => spare / 2.0,
            spare => (self.offset[axis] + start[axis]).clamp(spare - MARGIN, MARGIN),
        };
        Self { offset: [hug(0) - start[0], hug(1) - start[1]], ..self }
    }

    pub fn sees(self, area: Rect) -> bool {
        let start = [(area.x - self.sheet.x) * self.scale, (area.y - self.sheet.y) * self.scale];
        let size = [area.width * self.scale, area.height * self.scale];
        (0..2).all(|axis| {
            let start = start[axis] + self.offset[axis];
            start >= 0.0 && start + size[axis] <= self.window[axis]
        })
    }

    pub fn panned(self, by: Pair) -> Self {
        let size = [self.sheet.width * self.scale, self.sheet.height * self.scale];
        let moved = |axis: usize| {
            (self.offset[axis] + by[axis]).max(KEPT_IN_VIEW - size[axis]).min(self.window[axis] - KEPT_IN_VIEW)
        };
        Self { offset: [moved(0), moved(1)], ..self }
    }

    /// What is under `about` stays there.
    pub fn zoomed(self, factor: f32, about: Pair) -> Self {
        let scale = (self.scale * factor).min(CLOSEST).max(0.7 * self.scale_for(self.sheet));
        let offset = [0, 1].map(|axis| about[axis] - (about[axis] - self.offset[axis]) * scale / self.scale);
        Self { scale, offset, ..self }.panned([0.0; 2])
    }

    pub fn resized(self, window: Pair) -> Self {
        if self == self.fitted() {
            return Self { window, ..self }.fitted();
        }
        Self { window, ..self }.panned([0, 1].map(|axis| (window[axis] - self.window[axis]) / 2.0))
    }

    /// Looks where another looked, at a sheet that may since have grown.
    pub fn aimed_like(self, other: Self) -> Self {
        let centre = Rect::at(other.point_at(other.middle()));
        if other == other.fitted() { self.fitted() } else { self.centred_on(centre, other.scale) }
    }

    pub fn middle(self) -> Pair {
        self.window.map(|length| length / 2.0)
    }

    fn scale_for(self, area: Rect) -> f32 {
        let room = self.window.map(|length| (length - 2.0 * MARGIN).max(1.0));
        (room[0] / area.width).min(room[1] / area.height)
    }

    fn filled_by(self, area: Rect) -> Self {
        self.centred_on(area, self.scale_for(area))
    }

    fn centred_on(self, area: Rect, scale: f32) -> Self {
        let centre = [area.x - self.sheet.x + area.width / 2.0, area.y - self.sheet.y + area.height / 2.0];
        Self { scale, offset: [0, 1].map(|axis| self.middle()[axis] - centre[axis] * scale), ..self }
    }
}
