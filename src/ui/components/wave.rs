//! A signal against time, for the analyser, the panels and the figures.
//! It is markup, because a frame has thousands of stretches, too many to be views of their own.

use std::ops::Range;

use crate::probe::analyser::{Drive, Sample, Stretch};

/// A wave is ten units high.
const HIGH: f64 = 1.0;
const LOW: f64 = 9.0;
const MIDDLE: f64 = 5.0;
/// A stretch shorter than this share of the wave has no room for a value.
const NARROWEST_LABELLED: f64 = 1.0 / 160.0;

/// It fills an element of class `wave`. Its units across are the caller's, such as pixels or half dots.
pub struct WaveDrawing<'a> {
    pub across: Range<f64>,
    pub stretches: &'a [Stretch],
    /// How a bus's value is written. A single net has `None`.
    pub write: Option<&'a dyn Fn(u32) -> String>,
    /// How far the ends of a bus's cells lean.
    pub slant: f64,
    /// Whether a single net is doing its work during a stretch.
    pub is_active: &'a dyn Fn(&Stretch, u32) -> bool,
}

/// Half dots during which something drives a value.
pub fn driven(halves: Range<u32>, value: u32) -> Stretch {
    Stretch {
        left: halves.start.into(),
        right: halves.end.into(),
        sample: Some(Sample { value, drive: Drive::Driven }),
    }
}

impl WaveDrawing<'_> {
    pub fn markup(&self) -> String {
        let [mut line, mut active, mut busy, mut floating, mut contested, mut labels]: [String; 6] = Default::default();
        let (start, width) = (self.across.start, self.across.end - self.across.start);
        let mut joined_at: Option<f64> = None;
        for stretch @ &Stretch { left, right, sample } in self.stretches {
            let block = || format!("M{left:.1} {HIGH}H{right:.1}V{LOW}H{left:.1}z");
            let Some(Sample { value, drive }) = sample else {
                busy += &block();
                continue;
            };
            match drive {
                Drive::Floating => floating += &block(),
                Drive::Contested => contested += &block(),
                Drive::Driven if self.write.is_none() && (self.is_active)(stretch, value) => active += &block(),
                Drive::Driven => {}
            }
            let Some(write) = self.write else {
                let step = if joined_at.replace(right) == Some(left) { "V".into() } else { format!("M{left:.1} ") };
                line += &format!("{step}{}H{right:.1}", if value == 1 { HIGH } else { LOW });
                continue;
            };
            let slant = self.slant.min((right - left) / 2.0);
            let (from, to) = (left + slant, right - slant);
            line +=
                &format!("M{left:.1} {MIDDLE} {from:.1} {HIGH}H{to:.1}L{right:.1} {MIDDLE} {to:.1} {LOW}H{from:.1}z");
            if (right - left) / width >= NARROWEST_LABELLED {
                let [left, width] = [left - start, right - left].map(|length| 100.0 * length / width);
                labels += &format!(r#"<span style="left:{left:.3}%;width:{width:.3}%">{}</span>"#, write(value));
            }
        }
        let outline = if self.write.is_some() { "line cells" } else { "line" };
        let shapes =
            [("floating", floating), ("contested", contested), (outline, line), ("active", active), ("busy", busy)];
        let paths: String = shapes.map(|(class, shape)| format!(r#"<path class="{class}" d="{shape}"/>"#)).concat();
        format!(r#"<svg viewBox="{start} 0 {width} 10" preserveAspectRatio="none">{paths}</svg>{labels}"#)
    }
}
