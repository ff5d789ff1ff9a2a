//! What occupies each point of the grid, and each step between two points.

use crate::circuit::draw::Placement;
use crate::circuit::draw::geometry::{HEADINGS, Point, Rect, RectIndex, reverse, step};
use crate::circuit::draw::text::Style;

/// The index of the island that something belongs to.
pub type Owner = u32;

/// Room around the symbols for wires and flags.
const MARGIN: f32 = 30.0;
/// How close a wire may come to a symbol or to text.
const CLEARANCE: f32 = 0.07;
/// The points in front of a pin that other wires avoid until it is wired.
const LANE: i32 = 4;
/// The points along a side of a tile.
const TILE: usize = 32;

#[derive(Clone, Copy)]
pub struct Node {
    /// The wires on the steps to the right and down.
    wires: [Option<Owner>; 2],
    blocked: [bool; 2],
    /// A pin's tip, a tap or a named end, which no wire passes through.
    pub reserved: bool,
    /// Whose pin this is in front of, and by how many steps.
    pub lane: Option<(Owner, i32)>,
    pub near_symbol: bool,
    /// Between a spine and its pins.
    pub in_comb: bool,
}

const EMPTY: Node =
    Node { wires: [None; 2], blocked: [false; 2], reserved: false, lane: None, near_symbol: false, in_comb: false };
const OUTSIDE: Node = Node { blocked: [true; 2], reserved: true, ..EMPTY };

pub struct Grid {
    origin: Point,
    size: Point,
    /// Squares of nodes, row by row. Each is empty until something is put in it.
    tiles: Vec<Vec<Node>>,
    /// Everything that text must not touch, but for wires.
    taken: RectIndex<()>,
}

impl Grid {
    pub fn new(placement: &Placement, also: impl Iterator<Item = Rect>) -> Self {
        let area = also.fold(placement.bounds(), Rect::union).grown(MARGIN);
        let size = [area.width as i32 + 2, area.height as i32 + 2];
        let tiles = vec![vec![]; size.iter().map(|&points| (points as usize).div_ceil(TILE)).product()];
        let mut grid = Self { origin: [area.x as i32, area.y as i32], size, tiles, taken: RectIndex::default() };
        placement.obstacles().for_each(|rect| grid.block(rect));
        for text in placement.blocks.iter().flat_map(|block| &block.texts) {
            grid.block(text.bounds().grown(0.3));
        }
        for text in placement.texts().filter(|text| text.style != Style::PinNumber) {
            points_in(text.bounds().grown(0.6)).for_each(|point| grid.edit(point, |node| node.near_symbol = true));
        }
        placement.outlines().for_each(|line| grid.taken.insert(line.grown(0.1), ()));
        for figure in &placement.figures {
            points_in(figure.body.grown(0.95)).for_each(|point| grid.edit(point, |node| node.near_symbol = true));
            figure.pins.iter().for_each(|pin| grid.reserve(pin.tip));
        }
        grid
    }

    /// A point's tile, and its place there.
    fn index(&self, point: Point) -> Option<(usize, usize)> {
        let (x, y) =
            (usize::try_from(point[0] - self.origin[0]).ok()?, usize::try_from(point[1] - self.origin[1]).ok()?);
        let (width, height) = (self.size[0] as usize, self.size[1] as usize);
        (x < width && y < height).then(|| (y / TILE * width.div_ceil(TILE) + x / TILE, y % TILE * TILE + x % TILE))
    }

    /// Everything beyond the grid is blocked.
    pub fn node(&self, point: Point) -> &Node {
        self.index(point).map_or(&OUTSIDE, |(tile, place)| self.tiles[tile].get(place).unwrap_or(&EMPTY))
    }

    pub fn edit(&mut self, point: Point, change: impl FnOnce(&mut Node)) {
        if let Some((tile, place)) = self.index(point) {
            self.tiles[tile].resize(TILE * TILE, EMPTY);
            change(&mut self.tiles[tile][place]);
        }
    }

    pub fn wire(&self, from: Point, heading: Point) -> Option<Owner> {
        let (point, axis) = holder(from, heading);
        self.node(point).wires[axis]
    }

    pub fn is_open(&self, from: Point, heading: Point) -> bool {
        let (point, axis) = holder(from, heading);
        let node = self.node(point);
        !node.blocked[axis] && node.wires[axis].is_none()
    }

    /// The wire in each of [`HEADINGS`].
    pub fn arms(&self, point: Point) -> [Option<Owner>; 4] {
        HEADINGS.map(|heading| self.wire(point, heading))
    }

    /// Whether a wire can go straight through a point: it is empty, or a wire crosses it squarely.
    pub fn lets_through(&self, point: Point, heading: Point) -> bool {
        let across = [heading[1], heading[0]];
        !self.node(point).reserved
            && self.wire(point, across) == self.wire(point, reverse(across))
            && self.wire(point, heading).or(self.wire(point, reverse(heading))).is_none()
    }

    pub fn set_wire(&mut self, from: Point, heading: Point, owner: Option<Owner>) {
        let (point, axis) = holder(from, heading);
        self.edit(point, |node| node.wires[axis] = owner);
    }

    pub fn reserve(&mut self, point: Point) {
        self.edit(point, |node| node.reserved = true);
    }

    pub fn keep_lane(&mut self, from: Point, heading: Point, length: i32, owner: Owner) {
        for steps in 1..=length.min(LANE) {
            self.edit(step(from, heading, steps), |node| {
                if node.lane.is_none_or(|(_, nearest)| steps <= nearest) {
                    node.lane = Some((owner, steps));
                }
            });
        }
    }

    pub fn block(&mut self, rect: Rect) {
        self.taken.insert(rect, ());
        steps_in(rect.grown(CLEARANCE)).for_each(|(point, axis)| self.edit(point, |node| node.blocked[axis] = true));
    }

    pub fn has_room(&self, text: Rect) -> bool {
        self.taken.is_clear(text.grown(0.02))
            && steps_in(text.grown(CLEARANCE)).all(|(point, axis)| self.node(point).wires[axis].is_none())
    }
}

/// The node that records a step, and whether the step is across or down.
fn holder(from: Point, heading: Point) -> (Point, usize) {
    ([from[0] + heading[0].min(0), from[1] + heading[1].min(0)], usize::from(heading[1] != 0))
}

pub fn points_in(rect: Rect) -> impl Iterator<Item = Point> {
    let columns = rect.x.ceil() as i32..=rect.right().floor() as i32;
    (rect.y.ceil() as i32..=rect.bottom().floor() as i32).flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

/// The steps that touch a rectangle.
fn steps_in(rect: Rect) -> impl Iterator<Item = (Point, usize)> {
    const NEARLY_ONE: f32 = 0.999;
    let across = Rect { x: rect.x - NEARLY_ONE, width: rect.width + NEARLY_ONE, ..rect };
    let down = Rect { y: rect.y - NEARLY_ONE, height: rect.height + NEARLY_ONE, ..rect };
    points_in(across).map(|point| (point, 0)).chain(points_in(down).map(|point| (point, 1)))
}
