//! Putting a wrong picture into the words a repairer would use.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bench::{Halt, Picture, Screen, Session};

/// A new pixel this close to a healthy sprite counts as part of that sprite.
const NEARBY: isize = 5;
/// Pictures are recognised elsewhere on the screen by patches that reach this far from their centre.
const PATCH_REACH: isize = 2;
/// A symptom that fits less well than this is not reported.
const LEAST_FIT: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Symptom {
    NoSprites,
    SomeMissing,
    AlternateLines,
    VerticalBars,
    HorizontalBars,
    WrongPictures,
    WrongColours,
    WrongPlace,
    SolidBlocks,
    Scraps,
    Covered,
    WrongBackground,
    NoSync,
}

impl Symptom {
    /// Each with its name in a link, and its label.
    const NAMES: [(Self, &'static str, &'static str); 13] = [
        (Self::NoSprites, "no-sprites", "No sprites"),
        (Self::SomeMissing, "some-missing", "Some sprites missing"),
        (Self::AlternateLines, "alternate-lines", "Every other line missing"),
        (Self::VerticalBars, "vertical-bars", "Vertical bars"),
        (Self::HorizontalBars, "horizontal-bars", "Horizontal bars"),
        (Self::WrongPictures, "wrong-pictures", "Wrong pictures"),
        (Self::WrongColours, "wrong-colours", "Wrong colours"),
        (Self::WrongPlace, "wrong-place", "Wrong place"),
        (Self::SolidBlocks, "solid-boxes", "Sprites in solid boxes"),
        (Self::Scraps, "scraps", "Scraps of sprites"),
        (Self::Covered, "filled", "Screen filled over"),
        (Self::WrongBackground, "wrong-background", "Background wrong"),
        (Self::NoSync, "no-sync", "No sync"),
    ];

    pub fn id(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn label(self) -> &'static str {
        Self::NAMES[self as usize].2
    }

    pub fn all() -> [Self; 13] {
        Self::NAMES.map(|(symptom, ..)| symptom)
    }
}

/// What the monitor shows, with the sprites told from the background.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub picture: Picture,
    is_sprite: Vec<bool>,
    on_its_side: bool,
}

impl Look {
    /// `None` if the board gives no picture at all.
    pub fn of(session: &mut Session, frame: u32) -> Result<Option<Self>, Halt> {
        let screen = session.rig.screen();
        let shown = |session: &mut Session| match session.frame(frame) {
            Ok(frame) => Ok(frame.pictures.into_iter().next().filter(|_| frame.in_sync)),
            Err(Halt::Oscillation(..)) => Ok(None),
            Err(halt) => Err(halt),
        };
        let Some(picture) = shown(session)? else { return Ok(None) };
        let mut backdrop = None;
        if screen.sprite_values.is_empty() {
            let (scene, mut bare) = (session.scene().clone(), (**session.scene()).clone());
            bare.frames.iter_mut().for_each(|frame_data| frame_data.objects.fill(0));
            session.set_scene(Arc::new(bare))?;
            let without_objects = shown(session);
            session.set_scene(scene)?;
            backdrop = without_objects?;
        }
        Ok(Some(Self::new(&screen, picture, backdrop)))
    }

    /// A Game Boy's shade does not say where it came from, so there the sprites are whatever differs
    /// from `backdrop`, the picture of an empty table.
    pub(super) fn new(screen: &Screen, picture: Picture, backdrop: Option<Picture>) -> Self {
        let raw = picture.pixels.iter();
        let is_sprite: Vec<bool> = if !screen.sprite_values.is_empty() {
            raw.map(|raw| screen.sprite_values.contains(raw)).collect()
        } else {
            raw.zip(&backdrop.as_ref().unwrap_or(&picture).pixels).map(|(a, b)| a != b).collect()
        };
        Self { picture, is_sprite, on_its_side: screen.on_its_side }
    }

    /// The run of rows with the most sprite pixels.
    pub(super) fn busiest_rows(&self, count: usize) -> std::ops::Range<usize> {
        let in_row = |row: &[bool]| row.iter().filter(|&&is_sprite| is_sprite).count();
        let rows: Vec<usize> = self.is_sprite.chunks(self.picture.width).map(in_row).collect();
        let busiest = rows.windows(count).enumerate().max_by_key(|(_, rows)| rows.iter().sum::<usize>());
        busiest.map_or(0..0, |(first, _)| first..first + count)
    }

    /// How well each symptom describes `faulty`, from 0 to 1, best first.
    pub fn symptoms(&self, faulty: Option<&Self>) -> Vec<(Symptom, f32)> {
        let Some(faulty) = faulty else { return vec![(Symptom::NoSync, 1.0)] };
        let mut fits: Vec<(Symptom, f32)> = Damage::between(self, faulty).fits(self.on_its_side).into();
        fits.retain(|&(_, fit)| fit >= LEAST_FIT);
        fits.sort_by(|a, b| b.1.total_cmp(&a.1));
        fits
    }

    fn index(&self, x: isize, y: isize) -> Option<usize> {
        let (width, height) = (self.picture.width as isize, self.picture.height as isize);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    fn sprite(&self, x: isize, y: isize) -> Option<u32> {
        self.index(x, y).filter(|&index| self.is_sprite[index]).map(|index| self.picture.dot(index))
    }

    fn around(&self, x: isize, y: isize, reach: isize) -> impl Iterator<Item = Option<u32>> {
        (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |across| self.sprite(x + across, y + down)))
    }

    fn points(&self) -> impl Iterator<Item = (isize, isize)> {
        (0..self.picture.height as isize).flat_map(|y| (0..self.picture.width as isize).map(move |x| (x, y)))
    }
}

/// Counts of pixels. Pairs are for even and odd lines.
#[derive(Debug, Default)]
struct Damage {
    sprite: [f32; 2],
    lost: [f32; 2],
    changed: [f32; 2],
    recoloured: f32,
    gained_near: f32,
    gained_far: f32,
    /// New or recoloured, and in a patch that the healthy picture has somewhere.
    familiar: f32,
    /// Changed, as is the next pixel along the line; and as is the one on the next line.
    runs_along: f32,
    runs_across: f32,
    background: f32,
    background_changed: f32,
}

impl Damage {
    fn between(healthy: &Look, faulty: &Look) -> Self {
        let patch = |look: &Look, x, y| look.around(x, y, PATCH_REACH).collect::<Vec<Option<u32>>>();
        let sprite_points = healthy.points().filter(|&(x, y)| healthy.sprite(x, y).is_some());
        let known: HashSet<Vec<Option<u32>>> = sprite_points.map(|(x, y)| patch(healthy, x, y)).collect();
        let differs = |x, y| f32::from(healthy.sprite(x, y) != faulty.sprite(x, y));
        let mut damage = Self::default();
        for (index, (x, y)) in healthy.points().enumerate() {
            let (was, is, parity) = (healthy.sprite(x, y), faulty.sprite(x, y), y as usize % 2);
            damage.sprite[parity] += f32::from(was.is_some());
            damage.background += f32::from(was.is_none());
            match (was, is) {
                (None, None) => {
                    damage.background_changed += f32::from(healthy.picture.dot(index) != faulty.picture.dot(index));
                    continue;
                }
                _ if was == is => continue,
                (Some(_), None) => damage.lost[parity] += 1.0,
                (Some(_), Some(_)) => damage.recoloured += 1.0,
                (None, _) if healthy.around(x, y, NEARBY).any(|pixel| pixel.is_some()) => damage.gained_near += 1.0,
                (None, _) => damage.gained_far += 1.0,
            }
            damage.changed[parity] += 1.0;
            damage.runs_along += differs(x + 1, y);
            damage.runs_across += differs(x, y + 1);
            damage.familiar += f32::from(is.is_some() && known.contains(&patch(faulty, x, y)));
        }
        damage
    }

    fn fits(&self, on_its_side: bool) -> [(Symptom, f32); 12] {
        let [sprite, lost, changed] = [self.sprite, self.lost, self.changed].map(|[even, odd]| even + odd);
        let gained = self.gained_near + self.gained_far;
        let noticeable = ramp(changed, sprite, 0.0, 0.1);
        let along = ramp(self.runs_along - self.runs_across, changed, 0.2, 0.6) * noticeable;
        let across = ramp(self.runs_across - self.runs_along, changed, 0.2, 0.6) * noticeable;
        let unstriped = 1.0 - along.max(across);
        let none = ramp(lost, sprite, 0.85, 1.0) * (1.0 - ramp(gained, sprite, 0.0, 0.2));
        let only = |bad: usize| {
            ramp(self.lost[bad], self.sprite[bad], 0.4, 1.0)
                * (1.0 - ramp(self.changed[1 - bad], self.sprite[1 - bad], 0.0, 0.3))
        };
        let covered = ramp(gained, self.background, 0.25, 0.7);
        let familiar = ramp(self.familiar, gained + self.recoloured, 0.2, 0.7);
        let reshaped = ramp(lost.min(gained), sprite, 0.0, 0.04) * unstriped;
        let in_place = 1.0 - ramp(self.gained_far, gained, 0.15, 0.6);
        let boxed = ramp(self.gained_near, sprite, 0.1, 0.4) * (1.0 - ramp(lost, sprite, 0.0, 0.1));
        [
            (Symptom::NoSprites, none),
            (Symptom::SomeMissing, ramp(lost, changed, 0.7, 0.95) * noticeable * unstriped * (1.0 - none)),
            (Symptom::AlternateLines, only(0).max(only(1))),
            (Symptom::VerticalBars, if on_its_side { along } else { across }),
            (Symptom::HorizontalBars, if on_its_side { across } else { along }),
            (Symptom::WrongPictures, reshaped * in_place * (1.0 - 0.7 * familiar)),
            (Symptom::WrongColours, ramp(self.recoloured, changed, 0.6, 0.95) * noticeable * (0.5 + unstriped / 2.0)),
            (Symptom::WrongPlace, reshaped * familiar),
            (Symptom::SolidBlocks, boxed * in_place * unstriped),
            (Symptom::Scraps, ramp(self.gained_far, sprite, 0.02, 0.25) * (1.0 - familiar) * (1.0 - covered)),
            (Symptom::Covered, covered),
            (Symptom::WrongBackground, ramp(self.background_changed, self.background, 0.0, 0.02)),
        ]
    }
}

/// 0 while `part` is at most the share `low` of `whole`, rising evenly to 1 at the share `high`.
fn ramp(part: f32, whole: f32, low: f32, high: f32) -> f32 {
    ((part / whole.max(1.0) - low) / (high - low)).clamp(0.0, 1.0)
}
