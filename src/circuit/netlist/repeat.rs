//! Stamping out repeated slices and slots from their tables.

use std::collections::BTreeMap;

use super::format::{ChipEntry, Contents, PortMap, Repeat, SheetFile};
use super::layout::{Caption, Point, SymbolHints};
use super::limits::{Budget, LONGEST_TEXT};

const DEEPEST_NESTING: usize = 4;
/// Rows, chips, captions and notes that one sheet's tables may expand to.
const MOST_ITEMS: usize = 50_000;
/// What a text or a list's item takes in memory, besides its letters.
const OVERHEAD: usize = 24;

/// One row of a table, with the rows of the tables around it.
#[derive(Clone, Default)]
struct Scope {
    values: BTreeMap<String, String>,
    offset: Point,
    depth: usize,
}

/// Replaces the sheet's `repeats` by the chips, captions and net notes they stand for.
pub fn expand(sheet: &mut SheetFile, budget: &mut Budget) -> Result<(), String> {
    let mut items: usize = 0;
    std::mem::take(&mut sheet.repeats)
        .iter()
        .try_for_each(|repeat| stamp(repeat, &Scope::default(), sheet, &mut items, budget))
}

fn stamp(
    repeat: &Repeat,
    outer: &Scope,
    sheet: &mut SheetFile,
    items: &mut usize,
    budget: &mut Budget,
) -> Result<(), String> {
    if outer.depth == DEEPEST_NESTING {
        return Err(format!("repeats are nested more than {DEEPEST_NESTING} deep"));
    }
    let columns: Vec<&str> = repeat.columns.split_whitespace().collect();
    budget.spend_bytes(size_of_table(&outer.values))?;
    let mut scope = Scope { depth: outer.depth + 1, ..outer.clone() };
    let first_chip = sheet.chips.len();
    for row in &repeat.rows {
        let units: usize = repeat.chips.iter().map(|chip| 1 + chip.units.len()).sum();
        *items += 1 + units + repeat.captions.len() + repeat.nets.len() + repeat.repeats.len();
        if *items > MOST_ITEMS {
            return Err(format!("repeats expand to more than {MOST_ITEMS} items"));
        }
        let row = outer.fill(row, budget)?;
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
            sheet.chips.push(scope.chip(chip.clone(), budget)?);
        }
        for caption in &repeat.captions {
            budget.spend_bytes(copied_with_caption(caption))?;
            let mut caption = caption.clone();
            (caption.text, caption.at) = (scope.fill(&caption.text, budget)?, scope.shift(caption.at));
            for reading in caption.readings.iter_mut().flatten() {
                (reading.label, reading.nets) =
                    (scope.fill(&reading.label, budget)?, scope.fill(&reading.nets, budget)?);
            }
            sheet.layout.captions.push(caption);
        }
        for (net, about) in &repeat.nets {
            sheet.nets.insert(scope.fill(net, budget)?, scope.fill(about, budget)?);
        }
        repeat.repeats.iter().try_for_each(|inner| stamp(inner, &scope, sheet, items, budget))?;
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

fn size_of_table(table: &BTreeMap<String, String>) -> usize {
    table.iter().map(|(key, value)| OVERHEAD + key.len() + value.len()).sum()
}

/// The bytes that each row copies as they are, with no columns filled in.
fn copied_with_chip(chip: &ChipEntry) -> usize {
    let hints = |draw: &SymbolHints| draw.left.iter().chain(&draw.right).map(String::len).sum::<usize>();
    let tables = chip.units.iter().map(|unit| &unit.pins).chain(&chip.pins).chain([&chip.counterparts]);
    let contents = match &chip.contents {
        Some(Contents::Runs(runs)) => OVERHEAD * runs.len(),
        Some(Contents::Areas { areas, .. }) => OVERHEAD * areas.len(),
        Some(Contents::Scene { region, .. }) => region.len(),
        None => 0,
    };
    contents
        + tables.flat_map(BTreeMap::keys).map(String::len).sum::<usize>()
        + chip.units.iter().map(|unit| &unit.draw).chain([&chip.draw]).map(hints).sum::<usize>()
        + chip.provenance.as_ref().map_or(0, |provenance| provenance.note.len())
}

fn copied_with_caption(caption: &Caption) -> usize {
    caption.readings.iter().flatten().map(|reading| size_of_table(&reading.means)).sum()
}

impl Scope {
    fn fill(&self, template: &str, budget: &mut Budget) -> Result<String, String> {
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
        budget.spend_bytes(OVERHEAD + text.len().max(template.len()))?;
        if text.len() > LONGEST_TEXT {
            Err(format!("a text in a repeat is longer than {LONGEST_TEXT} bytes"))
        } else {
            Ok(text)
        }
    }

    fn shift(&self, [x, y]: Point) -> Point {
        [x.saturating_add(self.offset[0]), y.saturating_add(self.offset[1])]
    }

    fn chip(&self, mut chip: ChipEntry, budget: &mut Budget) -> Result<ChipEntry, String> {
        budget.spend_bytes(copied_with_chip(&chip))?;
        let mut texts: Vec<&mut String> = vec![&mut chip.id, &mut chip.label, &mut chip.role, &mut chip.block];
        texts.extend(chip.part.iter_mut().chain(&mut chip.twin).chain(chip.counterparts.values_mut()));
        texts.extend(chip.pins.iter_mut().flat_map(PortMap::values_mut));
        chip.at = chip.at.map(|at| self.shift(at));
        for unit in &mut chip.units {
            unit.at = unit.at.map(|at| self.shift(at));
            texts.extend([&mut unit.unit, &mut unit.label].into_iter().chain(unit.pins.values_mut()));
        }
        for text in texts {
            *text = self.fill(text, budget)?;
        }
        Ok(chip)
    }
}
