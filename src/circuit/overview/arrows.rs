//! The lines of a block diagram. They run straight where no block is in the way, and else by the lanes between blocks.

use std::collections::BTreeMap;

use super::blocks::{Blocks, Connection};

/// A block's size, and the distance from one to the next.
pub const BLOCK: [i32; 2] = [80, 32];
const PITCH: [i32; 2] = [102, 52];
/// Lines that share a lane, or a side of a block, step aside in this order.
const TRACKS: [i32; 3] = [0, 4, -4];

pub struct Outline {
    pub size: [i32; 2],
    /// The middle of each block.
    pub centres: Vec<[i32; 2]>,
    /// The corners of each connection, in the same order as [`Blocks::connections`].
    pub arrows: Vec<Vec<[i32; 2]>>,
}

impl Outline {
    pub fn new(blocks: &Blocks) -> Self {
        let places: Vec<[i32; 2]> = blocks.blocks.iter().map(|block| block.place).collect();
        let centre = |place: &[i32; 2]| [0, 1].map(|axis| place[axis] * PITCH[axis] + PITCH[axis] / 2);
        let centres: Vec<[i32; 2]> = places.iter().map(centre).collect();
        let mut tracks = Tracks::default();
        let route = |link: &Connection| tracks.route(centres[link.from], centres[link.to], &centres);
        let arrows = blocks.connections.iter().map(route).collect();
        let size = [0, 1].map(|axis| places.iter().map(|place| (place[axis] + 1) * PITCH[axis]).max().unwrap_or(0));
        Self { size, centres, arrows }
    }
}

/// The stretches in use along each line of the grid, by axis and position.
#[derive(Default)]
struct Tracks(BTreeMap<(usize, i32), Vec<(i32, i32)>>);

impl Tracks {
    /// The first free track near `wanted` on `axis`, for a line that runs between `a` and `b` on the other.
    fn take(&mut self, axis: usize, wanted: i32, a: i32, b: i32) -> i32 {
        let (start, end) = (a.min(b), a.max(b));
        let is_free = |track: &i32| {
            self.0.get(&(axis, *track)).is_none_or(|used| used.iter().all(|&(from, to)| to < start || end < from))
        };
        let track = TRACKS.iter().map(|aside| wanted + aside).find(is_free).unwrap_or(wanted);
        self.0.entry((axis, track)).or_default().push((start, end));
        track
    }

    fn route(&mut self, from: [i32; 2], to: [i32; 2], centres: &[[i32; 2]]) -> Vec<[i32; 2]> {
        let heading = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
        let edge = |centre: [i32; 2], axis: usize, side: i32| centre[axis] + side * BLOCK[axis] / 2;
        let lane = |centre: [i32; 2], axis: usize, side: i32| centre[axis] + side * PITCH[axis] / 2;
        // Off the middle of a side, which is kept for neighbours.
        let gate = |centre: [i32; 2], axis: usize, side: i32| centre[axis] + side * BLOCK[axis] * 5 / 16;
        let Some(across) = heading.iter().position(|&sign| sign == 0) else {
            let x = self.take(0, gate(from, 0, heading[0]), from[1], lane(from, 1, heading[1]));
            let y = self.take(1, lane(from, 1, heading[1]), x, lane(to, 0, -heading[0]));
            if (to[1] - from[1]).abs() == PITCH[1] {
                let end = self.take(0, gate(to, 0, -heading[0]), y, to[1]);
                return vec![[x, edge(from, 1, heading[1])], [x, y], [end, y], [end, edge(to, 1, -heading[1])]];
            }
            let turn = self.take(0, lane(to, 0, -heading[0]), y, to[1]);
            let end = self.take(1, gate(to, 1, -heading[1]), turn, to[0]);
            return vec![
                [x, edge(from, 1, heading[1])],
                [x, y],
                [turn, y],
                [turn, end],
                [edge(to, 0, -heading[0]), end],
            ];
        };
        let (along, sign) = (1 - across, heading[1 - across]);
        let point = |on: i32, off: i32| if along == 0 { [on, off] } else { [off, on] };
        let is_between = |centre: &[i32; 2]| {
            centre[across] == from[across] && (centre[along] - from[along]) * (centre[along] - to[along]) < 0
        };
        if !centres.iter().any(is_between) {
            // A pair that answer each other share one line, with a head at each end.
            return vec![point(edge(from, along, sign), from[across]), point(edge(to, along, -sign), to[across])];
        }
        let side = self.take(across, lane(from, across, sign), from[along], to[along]);
        let wall = edge(from, across, sign);
        let start = self.take(along, gate(from, along, sign), from[across], side);
        let end = self.take(along, gate(to, along, -sign), to[across], side);
        vec![point(start, wall), point(start, side), point(end, side), point(end, wall)]
    }
}
