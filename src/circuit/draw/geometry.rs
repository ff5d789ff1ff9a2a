//! Points, rectangles and outlines, in grid steps.

use rustc_hash::FxHashMap;

pub use crate::circuit::netlist::layout::Point;

/// A place that need not be on the grid.
pub type Spot = [f32; 2];

/// No coordinate of a sheet is further from zero, which bounds the router's memory.
pub const FURTHEST: i32 = 1000;

pub const UP: Point = [0, -1];
pub const DOWN: Point = [0, 1];
pub const HEADINGS: [Point; 4] = [[1, 0], [-1, 0], UP, DOWN];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn heading(self) -> Point {
        if self == Self::Left { [-1, 0] } else { [1, 0] }
    }

    pub fn sign(self) -> f32 {
        self.heading()[0] as f32
    }

    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

pub fn in_range(point: Point) -> bool {
    point.iter().all(|coordinate| (-FURTHEST..=FURTHEST).contains(coordinate))
}

pub fn spot([x, y]: Point) -> Spot {
    [x as f32, y as f32]
}

pub fn step(from: Point, heading: Point, count: i32) -> Point {
    [from[0] + heading[0] * count, from[1] + heading[1] * count]
}

pub fn reverse([x, y]: Point) -> Point {
    [-x, -y]
}

pub fn heading(from: Point, to: Point) -> Point {
    [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()]
}

/// Across plus down.
pub fn distance(a: Point, b: Point) -> i32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}

/// The single steps that make up a wire, each as its two ends.
pub fn unit_steps(wire: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    wire.windows(2).flat_map(|ends| {
        let (from, along) = (ends[0], heading(ends[0], ends[1]));
        (0..distance(from, ends[1])).map(move |count| (step(from, along, count), step(from, along, count + 1)))
    })
}

/// A wire without the points at which it goes straight on.
pub fn corners(points: &[Point]) -> Vec<Point> {
    let turns = |&index: &usize| {
        index == 0
            || index + 1 == points.len()
            || heading(points[index - 1], points[index]) != heading(points[index], points[index + 1])
    };
    (0..points.len()).filter(turns).map(|index| points[index]).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn between(a: Spot, b: Spot) -> Self {
        Self { x: a[0].min(b[0]), y: a[1].min(b[1]), width: (a[0] - b[0]).abs(), height: (a[1] - b[1]).abs() }
    }

    /// A point, as a rectangle with no size.
    pub fn at(spot: Spot) -> Self {
        Self::between(spot, spot)
    }

    pub fn around(rects: impl IntoIterator<Item = Self>) -> Option<Self> {
        rects.into_iter().reduce(Self::union)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Spot {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn union(self, other: Self) -> Self {
        Self::between(
            [self.x.min(other.x), self.y.min(other.y)],
            [self.right().max(other.right()), self.bottom().max(other.bottom())],
        )
    }

    pub fn grown(self, margin: f32) -> Self {
        Self::between([self.x - margin, self.y - margin], [self.right() + margin, self.bottom() + margin])
    }

    pub fn widened(self, margin: f32) -> Self {
        Self { x: self.x - margin, width: self.width + 2.0 * margin, ..self }
    }

    pub fn holds(self, other: Self) -> bool {
        self.x <= other.x && other.right() <= self.right() && self.y <= other.y && other.bottom() <= self.bottom()
    }

    /// The point of it that is nearest to another.
    pub fn nearest(self, [x, y]: Spot) -> Spot {
        [x.clamp(self.x, self.right()), y.clamp(self.y, self.bottom())]
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor, width: self.width * factor, height: self.height * factor }
    }

    /// Rectangles that only share an edge do not overlap.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// The four sides, as rectangles with no thickness.
    pub fn sides(self) -> [Self; 4] {
        let (across, down) = (Self { height: 0.0, ..self }, Self { width: 0.0, ..self });
        [across, down, Self { y: self.bottom(), ..across }, Self { x: self.right(), ..down }]
    }
}

/// Finds the rectangles that overlap another without looking at them all.
#[derive(Clone)]
pub struct RectIndex<T> {
    items: Vec<(Rect, T)>,
    tiles: FxHashMap<Point, Vec<usize>>,
}

impl<T> Default for RectIndex<T> {
    fn default() -> Self {
        Self { items: vec![], tiles: FxHashMap::default() }
    }
}

impl<T> RectIndex<T> {
    fn tiles_under(rect: Rect) -> impl Iterator<Item = Point> {
        let tile = |coordinate: f32| (coordinate / 8.0).floor() as i32;
        (tile(rect.y)..=tile(rect.bottom())).flat_map(move |y| (tile(rect.x)..=tile(rect.right())).map(move |x| [x, y]))
    }

    pub fn insert(&mut self, rect: Rect, item: T) {
        Self::tiles_under(rect).for_each(|tile| self.tiles.entry(tile).or_default().push(self.items.len()));
        self.items.push((rect, item));
    }

    /// An item may be given more than once.
    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = &T> {
        let nearby = Self::tiles_under(rect).filter_map(|tile| self.tiles.get(&tile)).flatten();
        nearby.map(|&index| &self.items[index]).filter(move |(other, _)| other.overlaps(rect)).map(|(_, item)| item)
    }

    pub fn is_clear(&self, rect: Rect) -> bool {
        self.overlapping(rect).next().is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Move(Spot),
    Line(Spot),
    /// A cubic Bézier curve: two control points and the end.
    Curve([Spot; 3]),
    Close,
}

impl Stroke {
    pub fn moved(self, place: impl Fn(Spot) -> Spot) -> Self {
        match self {
            Self::Move(to) => Self::Move(place(to)),
            Self::Line(to) => Self::Line(place(to)),
            Self::Curve(points) => Self::Curve(points.map(place)),
            Self::Close => Self::Close,
        }
    }
}

pub fn polyline(spots: &[Spot]) -> Vec<Stroke> {
    spots.iter().enumerate().map(|(index, &to)| if index == 0 { Stroke::Move(to) } else { Stroke::Line(to) }).collect()
}

pub fn polygon(spots: &[Spot]) -> Vec<Stroke> {
    [polyline(spots), vec![Stroke::Close]].concat()
}

pub fn rectangle(rect: Rect) -> Vec<Stroke> {
    polygon(&[[rect.x, rect.y], [rect.right(), rect.y], [rect.right(), rect.bottom()], [rect.x, rect.bottom()]])
}
