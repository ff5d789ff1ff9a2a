//! Which part of a sheet is seen, and how large.

use crate::draw::Rect;

/// Screen pixels to one unit of the drawing; a grid step is ten units.
const CLOSEST: f32 = 6.0;
/// Pin names can be read at this scale.
pub const COMFORTABLE: f32 = 1.25;
const MARGIN: f32 = 10.0;
/// The share of its size that the circuit may shrink to, to bring in the frame and title block.
const WORTH_A_FRAME: f32 = 0.86;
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

    /// The whole paper, unless the circuit alone would be much larger.
    pub fn fitted(self) -> Self {
        let (paper, circuit) = (self.filled_by(self.sheet), self.filled_by(self.circuit));
        if paper.scale >= WORTH_A_FRAME * circuit.scale { paper } else { circuit }
    }

    /// Fits or, if it is fitted already, shows the other of paper and circuit.
    pub fn refitted(self) -> Self {
        match self.fitted() {
            fitted if fitted != self => fitted,
            _ if self == self.filled_by(self.sheet) => self.filled_by(self.circuit),
            _ => self.filled_by(self.sheet),
        }
    }

    /// Shows an area with some of its surroundings, no larger than `closest`.
    pub fn framing(self, area: Rect, closest: f32) -> Self {
        let scale = self.scale_for(area.grown(60.0)).min(closest);
        if scale <= self.scale_for(self.circuit) {
            return self.fitted();
        }
        // No more empty desk than need be beside an area near the sheet's edge.
        let centred = self.centred_on(area, scale);
        let spare = [self.window[0] - self.sheet.width * scale, self.window[1] - self.sheet.height * scale];
        let hug = |axis: usize| match spare[axis] {
            spare if spare >= 0.0 => spare / 2.0,
            spare => centred.offset[axis].clamp(spare - MARGIN, MARGIN),
        };
        Self { offset: [hug(0), hug(1)], ..centred }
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
