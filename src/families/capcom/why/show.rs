//! From the line buffer to the mixer.

use super::{OLD_PIXEL, Pipeline};
use crate::families::capcom::format::TRANSPARENT_PEN;
use crate::probe::why::{Decision, PipelineStage};

/// The dot in which column 0 is read.
const FIRST_DOT: u32 = 136;
/// The pixel at the mixer. It has passed one more register: 1M on Commando, and A-1H on Ghosts'n Goblins.
const AT_MIXER: &str = "OBJA,OBJB,OBJC,OBJD,OBJE,OBJF";

/// One read of the buffer on display.
pub struct Column {
    pub address: u32,
    /// Colour and pen, as they leave the line buffers.
    value: u32,
}

impl Column {
    pub fn is_opaque(&self) -> bool {
        self.value & 15 != u32::from(TRANSPARENT_PEN)
    }
}

/// When a column has been read and is on `OBJ0..5`.
fn half_of(x: u32) -> u32 {
    2 * (FIRST_DOT + x) + 1
}

impl Pipeline {
    pub(super) fn read_columns(&self) -> Vec<Column> {
        let (recorded, bus) = (&self.showing, self.showing.reader().bus("OBJ0..5"));
        let column =
            |half| Column { address: recorded.port(self.ram, "A", half), value: recorded.reader().word(&bus, half) };
        (0..256).map(half_of).map(column).collect()
    }

    pub(super) fn show(&self, x: u32) -> Vec<Decision> {
        let (recorded, half, column) = (&self.showing, half_of(x), &self.columns[x as usize]);
        let (bus, latch) = (self.in_buffer("D#_0..5"), self.in_buffer(OLD_PIXEL));
        let ram = (self.ram, recorded.reader().bus(&bus)[0]);
        let stored = u32::from(recorded.stored(self.ram, column.address, half - 1) & 15);
        let read = recorded.value(&bus, half - 1);
        let pixel = |value: u32| match value & 15 {
            15 => "pen 15, which is transparent".to_string(),
            pen => format!("pen {pen} in colour {}", value >> 4),
        };
        let text = format!(
            "As the beam reaches column {x}, address {} of buffer {} gives {}.",
            column.address,
            self.buffer,
            pixel(read)
        );
        let mut steps = vec![if stored != read & 15 {
            recorded.anomaly(PipelineStage::ReadOut, ram, half - 1, format!("{text} The RAM holds pen {stored}."))
        } else if stored != 15 && self.last_write(x).and_then(|plot| plot.record).is_none() {
            recorded.anomaly(
                PipelineStage::ReadOut,
                ram,
                half - 1,
                format!("{text} No record wrote that for this line."),
            )
        } else {
            recorded.step(PipelineStage::ReadOut, ram, half - 1, text)
        }];
        let onward = [(&*latch, half), ("OBJ0..5", half), (AT_MIXER, half + 1)];
        // The last column reaches the mixer just after the recording ends.
        steps.extend(onward.into_iter().filter(|&(_, half)| half < recorded.line.halves()).find_map(|(bus, half)| {
            let passed = recorded.value(bus, half);
            let driver = recorded.logic_of(recorded.differing(bus, read, passed)?);
            Some(recorded.anomaly(
                PipelineStage::ReadOut,
                driver,
                half,
                format!("The pixel is passed on as {}.", pixel(passed)),
            ))
        }));
        if self.mixer.scrolls {
            steps.extend(self.background(half));
        }
        steps.extend(self.mixer.steps(recorded, x, half, column.is_opaque()));
        steps
    }

    /// Where the scroll layer's pixel came from.
    fn background(&self, half: u32) -> Vec<Decision> {
        let recorded = &self.showing;
        let just_before = |strobe: &str, half: u32| Some(recorded.edges(strobe, true).rfind(|&edge| edge <= half)? - 1);
        let fetched = just_before("S0H", half);
        let tile = fetched.and_then(|fetched| {
            let (read, code) = (just_before("S2H", fetched)?, recorded.value("AS0..9", fetched));
            let text =
                format!("Address ${:03X} of the tile map names tile ${code:03X}.", recorded.value("MA0..10", read));
            Some(recorded.step(PipelineStage::Background, recorded.memory("MD0", read)?, read, text))
        });
        let row = fetched.and_then(|half| {
            let rom = recorded.memory("Z0", half)?;
            // Capcom numbers these nets by pixel, so Z0 is a ROM's top bit.
            let [low, middle, high] = ["Z7..0", "Y7..0", "X7..0"].map(|bus| recorded.value(bus, half));
            let address = recorded.port(rom.0, "A", half);
            let text =
                format!("At ${address:04X} three ROMs give eight pixels: ${low:02X}, ${middle:02X} and ${high:02X}.");
            Some(recorded.step(PipelineStage::Background, rom, half, text))
        });
        let (pen, colour) = (recorded.value("SCRZ,SCRY,SCRX", half), recorded.value("SCD0..2", half));
        let text = format!("The tile shifters deliver pen {pen} in colour {colour}.");
        tile.into_iter()
            .chain(row)
            .chain([recorded.step(PipelineStage::Background, recorded.logic("SCRZ"), half, text)])
            .collect()
    }
}
