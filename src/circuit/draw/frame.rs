//! The border with its zones, and the title block along the foot of a sheet.

use super::geometry::{Rect, Side, Stroke, polyline, rectangle};
use super::placement::Placement;
use super::text::{Style, Text};
use crate::circuit::netlist::{Board, Chip, Evidence};

const SMALLEST: [f32; 2] = [96.0, 40.0];
/// On a sheet wider than this the frame's lettering grows, to stay legible when all of it is in view.
const USUAL_WIDTH: f32 = 190.0;
const NOTE_SIZE: f32 = 0.82;
const NOTE_LEADING: f32 = 1.1;

pub struct Frame {
    pub paper: Rect,
    /// The part of it inside the border and above the title block.
    pub drawing: Rect,
    pub border: Vec<Stroke>,
    pub rules: Vec<Stroke>,
    pub texts: Vec<Text>,
}

impl Frame {
    pub fn around(content: Rect, placement: &Placement) -> Self {
        let scale = (content.width / USUAL_WIDTH).max(1.0);
        let mut inner = content.grown(3.0);
        inner.x -= (SMALLEST[0] - inner.width).max(0.0) / 2.0;
        inner.y -= (SMALLEST[1] - inner.height).max(0.0) / 2.0;
        (inner.width, inner.height) = (inner.width.max(SMALLEST[0]), inner.height.max(SMALLEST[1]));

        let mut frame = Self { paper: inner, drawing: inner, border: vec![], rules: vec![], texts: vec![] };
        inner.height += frame.title_block(inner, scale, placement);
        let outer = inner.grown(1.8 * scale);
        frame.zones(inner, outer, scale);
        frame.rules.extend(rectangle(outer));
        Self { paper: outer.grown(scale), border: rectangle(inner), ..frame }
    }

    /// Letters it under `drawing`, and returns its height.
    fn title_block(&mut self, drawing: Rect, scale: f32, placement: &Placement) -> f32 {
        let (board, sheet) = (placement.board, &placement.board[placement.sheet]);
        let top = drawing.bottom();
        let (title_x, number_x) = (drawing.right() - 42.0 * scale, drawing.right() - 9.0 * scale);
        let key_x = drawing.x + (title_x - drawing.x) * 0.64;
        let mut write = |words: &str, style: Style, size: f32, [from, to]: [f32; 2], down: f32| {
            let text = Text::centred(words, style, size * scale, [from + scale, top + down * scale]);
            self.texts.push(text.towards(Side::Right).shrunk_to(to - from - 2.0 * scale));
        };
        write(&board.title, Style::Title, 1.4, [title_x, number_x], 2.0);
        write(&board.subtitle, Style::Note, NOTE_SIZE, [title_x, number_x], 3.2);
        write(&sheet.title, Style::Title, 1.9, [title_x, number_x], 6.1);
        write("Sheet", Style::Note, NOTE_SIZE, [number_x, drawing.right()], 1.6);
        write(&sheet.number, Style::Title, 2.8, [number_x, drawing.right()], 5.4);

        let sources = vec![credit(board)];
        let mut height: f32 = 7.2;
        for (paragraphs, span) in [(sources, [drawing.x, key_x]), (key(placement), [key_x, title_x])] {
            let room = (span[1] - span[0]) / scale - 2.0;
            let lines = paragraphs.iter().flat_map(|paragraph| Style::Note.wrap(paragraph, NOTE_SIZE, room));
            for (row, line) in lines.enumerate() {
                let down = 1.6 + row as f32 * NOTE_LEADING;
                write(&line, Style::Note, NOTE_SIZE, span, down);
                height = height.max(down + 1.0);
            }
        }
        self.texts.retain(|text| !text.words.is_empty());
        self.rules.extend(polyline(&[[drawing.x, top], [drawing.right(), top]]));
        self.rules.extend(polyline(&[[title_x, top + 3.9 * scale], [number_x, top + 3.9 * scale]]));
        for x in [key_x, title_x, number_x] {
            self.rules.extend(polyline(&[[x, top], [x, top + height * scale]]));
        }
        height * scale
    }

    /// Numbers across and letters down, on all four edges.
    fn zones(&mut self, inner: Rect, outer: Rect, scale: f32) {
        let spans = [[inner.x, inner.right()], [inner.y, inner.bottom()]];
        let margins = [
            [[outer.y, inner.y], [inner.bottom(), outer.bottom()]],
            [[outer.x, inner.x], [inner.right(), outer.right()]],
        ];
        for (axis, [start, end]) in spans.into_iter().enumerate() {
            let count = ((end - start) / (22.0 * scale)).round().clamp(2.0, 26.0);
            let at = |zone: f32, across: f32| {
                let along = start + (end - start) * zone / count;
                if axis == 0 { [along, across] } else { [across, along] }
            };
            for (zone, [from, to]) in (0..count as u8).flat_map(|zone| margins[axis].map(|margin| (zone, margin))) {
                let name = if axis == 0 { (zone + 1).to_string() } else { char::from(b'A' + zone).to_string() };
                let zone = f32::from(zone);
                self.texts.push(Text::centred(name, Style::Zone, scale, at(zone + 0.5, (from + to) / 2.0)).level());
                if zone > 0.0 {
                    self.rules.extend(polyline(&[at(zone, from), at(zone, to)]));
                }
            }
        }
    }
}

/// The sources, the credit and the licence, which every copy of a sheet carries.
pub fn credit(board: &Board) -> String {
    let licence = if board.licence.is_empty() { String::new() } else { format!("Licence: {}.", board.licence) };
    format!("{} {} {licence}", board.sources, board.credit).trim().into()
}

/// What on this sheet is reconstructed, and how to tell.
fn key(placement: &Placement) -> Vec<String> {
    let board = placement.board;
    let mut ids: Vec<_> = placement.figures.iter().map(|figure| board[figure.symbol].chip).collect();
    ids.sort();
    ids.dedup();
    let chips: Vec<&Chip> = ids.into_iter().map(|id| &board[id]).filter(|chip| chip.is_logic()).collect();
    let count = |test: fn(&Chip) -> bool| chips.iter().filter(|chip| test(chip)).count();
    let (all, wiring) = (chips.len(), count(|chip| chip.provenance.wiring == Evidence::Reconstructed));
    let parts = count(|chip| chip.provenance.part == Evidence::Reconstructed);
    let names = count(|chip| chip.provenance.designator == Evidence::Reconstructed);
    let stand_ins =
        placement.figures.iter().any(|figure| board[board[figure.symbol].chip].provenance.wiring == Evidence::StandIn);
    let share = |count: usize| if count == all { "all".into() } else { count.to_string() };
    let guessed = match (wiring, parts) {
        (_, 0) => format!("the wiring of {} is", share(wiring)),
        (0, _) => format!("the type of {} is", share(parts)),
        _ => format!("the wiring of {} and the type of {} are", share(wiring), share(parts)),
    };
    let lines = [
        (all > 0 && wiring + parts + names == 0, "Every name, type and connection here is documented.".into()),
        (wiring + parts > 0, format!("Of the {all} chips here, {guessed} reconstructed.")),
        (names > 0, "A designator in italics is our own label, not a position on the board.".into()),
        (stand_ins, "A dashed box is a stand-in, not a part of the real board.".into()),
        (!board.changes.is_empty(), "This board has been changed. The changes are drawn in violet.".into()),
        (true, "A flag points the way its signal goes, and lists the sheets at the other end.".into()),
    ];
    lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line).collect()
}
