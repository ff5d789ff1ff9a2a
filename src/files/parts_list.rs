//! The parts list, for a spreadsheet.

use crate::circuit::netlist::Board;

pub fn csv(board: &Board) -> Result<Vec<u8>, String> {
    let write = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        // The byte-order mark tells spreadsheets that it is UTF-8.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
        writer.write_record(["id", "part", "fitted", "sheets", "role", "provenance", "licence", "credit"])?;
        for (row, id) in board.chip_ids().filter(|&id| board[id].is_logic()).enumerate() {
            let chip = &board[id];
            let sheets: Vec<&str> =
                board.sheets_of_chip(id).into_iter().map(|sheet| board[sheet].name.as_str()).collect();
            let (fitted, credit) =
                (if chip.empty { "no" } else { "yes" }, if row == 0 { board.credit.as_str() } else { "" });
            let fields = [
                &chip.name,
                chip.part.name,
                fitted,
                &sheets.join(" "),
                &chip.role,
                &chip.provenance.to_string(),
                &board.licence,
                credit,
            ];
            writer.write_record(fields.map(cell_text))?;
        }
        Ok(writer.into_inner()?)
    };
    write().map_err(|error| error.to_string())
}

/// A spreadsheet would run a cell that starts like a formula.
pub(super) fn cell_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_lists_every_cell_with_the_credit_and_nothing_that_reads_as_a_formula() {
        let list = super::csv(crate::package::builtin("dmg").unwrap()).unwrap();
        let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(&list[..]).records().map(Result::unwrap).collect();
        assert_eq!(rows.len(), 2134);
        assert!(rows[0][7].contains("Furrtek") && rows[2133][6].contains("BY-SA"));
        assert!(!rows.iter().flatten().any(|field| field.starts_with(['=', '+', '-', '@'])));
    }
}
