//! Stamping out repeated slices and slots from their tables.

use std::collections::BTreeMap;

use super::format::{ChipEntry, PortMap, Repeat, SheetFile};
use super::layout::Point;

const DEEPEST_NESTING: usize = 4;
/// Rows, chips, captions and notes that one sheet's tables may expand to.
const MOST_ITEMS: usize = 50_000;
const LONGEST_TEXT: usize = 2_000;

/// One row of a table, with the rows of the tables around it.
#[derive(Clone, Default)]
struct Scope {
    values: BTreeMap<String, String>,
    offset: Point,
    depth: usize,
}

/// Replaces the sheet's `repeats` by the chips, captions and net notes they stand for.
pub fn expand(sheet: &mut SheetFile) -> Result<(), String> {
    let mut items: usize = 0;
    std::mem::take(&mut sheet.repeats).iter().try_for_each(|repeat| stamp(repeat, &Scope::default(), sheet, &mut items))
}

fn stamp(repeat: &Repeat, outer: &Scope, sheet: &mut SheetFile, items: &mut usize) -> Result<(), String> {
    if outer.depth == DEEPEST_NESTING {
        return Err(format!("repeats are nested more than {DEEPEST_NESTING} deep"));
    }
    let columns: Vec<&str> = repeat.columns.split_whitespace().collect();
    let mut scope = Scope { depth: outer.depth + 1, ..outer.clone() };
    let first_chip = sheet.chips.len();
    for row in &repeat.rows {
        let units: usize = repeat.chips.iter().map(|chip| 1 + chip.units.len()).sum();
        *items += 1 + units + repeat.captions.len() + repeat.nets.len() + repeat.repeats.len();
        if *items > MOST_ITEMS {
            return Err(format!("repeats expand to more than {MOST_ITEMS} items"));
        }
        let row = outer.fill(row)?;
        let values: Vec<&str> =
            if row.contains('|') { row.split('|').map(str::trim).collect() } else { row.split_whitespace().collect() };
        if values.len() != columns.len() {
            return Err(format!(
                "row “{row}” has {} values for the {} columns “{}”",
                values.len(),
                columns.len(),
                repeat.columns
            ));
        }
        scope.values.extend(columns.iter().zip(values).map(|(column, value)| (column.to_string(), value.to_string())));

        for chip in &repeat.chips {
            sheet.chips.push(scope.chip(chip.clone())?);
        }
        for caption in &repeat.captions {
            let mut caption = caption.clone();
            (caption.text, caption.at) = (scope.fill(&caption.text)?, scope.shift(caption.at));
            for reading in caption.readings.iter_mut().flatten() {
                (reading.label, reading.nets) = (scope.fill(&reading.label)?, scope.fill(&reading.nets)?);
            }
            sheet.layout.captions.push(caption);
        }
        for (net, about) in &repeat.nets {
            sheet.nets.insert(scope.fill(net)?, scope.fill(about)?);
        }
        repeat.repeats.iter().try_for_each(|inner| stamp(inner, &scope, sheet, items))?;
        scope.offset = scope.shift(repeat.step);
    }
    if repeat.twins {
        let stamped = &mut sheet.chips[first_chip..];
        for index in 0..stamped.len() {
            stamped[index].twin = Some(stamped[(index + stamped.len() / repeat.rows.len()) % stamped.len()].id.clone());
        }
    }
    Ok(())
}

impl Scope {
    fn fill(&self, template: &str) -> Result<String, String> {
        let mut pieces = template.split('{');
        let mut text: String = pieces.next().unwrap_or("").into();
        for piece in pieces {
            let (column, rest) = piece.split_once('}').ok_or_else(|| format!("“{template}” has an unclosed brace"))?;
            let capitals = || self.values.get(&column.to_ascii_lowercase()).map(|value| value.to_ascii_uppercase());
            let value = self.values.get(column).cloned().or_else(capitals);
            text += &value.ok_or_else(|| format!("“{template}” names no column {column}"))?;
            text += rest;
            if text.len() > LONGEST_TEXT {
                break;
            }
        }
        if text.len() > LONGEST_TEXT {
            Err(format!("a text in a repeat is longer than {LONGEST_TEXT} bytes"))
        } else {
            Ok(text)
        }
    }

    fn shift(&self, [x, y]: Point) -> Point {
        [x.saturating_add(self.offset[0]), y.saturating_add(self.offset[1])]
    }

    fn chip(&self, mut chip: ChipEntry) -> Result<ChipEntry, String> {
        let mut texts: Vec<&mut String> = vec![&mut chip.id, &mut chip.label, &mut chip.role, &mut chip.block];
        texts.extend(chip.part.iter_mut().chain(&mut chip.twin).chain(chip.counterparts.values_mut()));
        texts.extend(chip.pins.iter_mut().flat_map(PortMap::values_mut));
        chip.at = chip.at.map(|at| self.shift(at));
        for unit in &mut chip.units {
            unit.at = unit.at.map(|at| self.shift(at));
            texts.extend([&mut unit.unit, &mut unit.label].into_iter().chain(unit.pins.values_mut()));
        }
        for text in texts {
            *text = self.fill(text)?;
        }
        Ok(chip)
    }
}
