//! Static RAMs and ROMs. Access time is one step, like every other part's delay.

use super::builder::numbered;
use super::{Expr, Part, Pin, PortRole, Shape, Strength, Unit, UnitBuilder, Write};

const RAM_TABLE: &str =
    "/CS /WE A IO | IO m\n H X X X | Z m | not selected\n L H a X | m m | read\n L L a d | Z d | write";
const BYTE_RAM_TABLE: &str = "/CS /OE /WE A IO | IO m
    H X X X X | Z m | not selected
    L H H X X | Z m | outputs off
    L L H a X | m m | read
    L X L a d | Z d | write";
const ROM_TABLE: &str = "/CE /OE A | O\n L L a | m | read\n H X X | Z | not selected\n X H X | Z | outputs off";

pub fn parts() -> Vec<Part> {
    let nibble_ram = || {
        vec![ram(
            &numbered("A#", 0, &[5, 6, 7, 4, 3, 2, 1, 17, 16, 15]),
            &numbered("IO#", 1, &[14, 13, 12, 11]),
            &["/CS:8", "/WE:10"],
        )]
    };
    let prom =
        || vec![rom(&[5, 6, 7, 4, 3, 2, 1, 15], &numbered("O#", 1, &[12, 11, 10, 9]), ["/CE:13", "/OE:14"]).finish()];
    let byte_ram = || {
        vec![ram(
            &numbered("A#", 0, &[8, 7, 6, 5, 4, 3, 2, 1, 23, 22, 19]),
            &numbered("IO#", 0, &[9, 10, 11, 13, 14, 15, 16, 17]),
            &["/CS:18", "/WE:21", "/OE:20"],
        )]
    };
    let work_ram = ram(
        &numbered("A#", 0, &[10, 9, 8, 7, 6, 5, 4, 3, 25, 24, 21, 23, 2]),
        &numbered("IO#", 0, &[11, 12, 13, 15, 16, 17, 18, 19]),
        &["/CS1:20", "CS2:26", "/WE:27", "/OE:22"],
    );
    let line_ram = ram(
        &numbered("A#", 0, &[7, 6, 5, 4, 3, 2, 1, 21, 20, 19]),
        &numbered("IO#", 0, &[8, 9, 10, 12, 13, 14, 15, 16]),
        &["/CS:18", "/WE:17"],
    );
    let mut eprom = rom(
        &[10, 9, 8, 7, 6, 5, 4, 3, 25, 24, 21, 23, 2, 26],
        &numbered("O#", 0, &[11, 12, 13, 15, 16, 17, 18, 19]),
        ["/CE:20", "/OE:22"],
    );
    eprom.optional("/PGM", "/PGM:27");
    let mut eprom = Part::package("27128", "16K × 8 EPROM", 28, vec![eprom.finish()]);
    eprom.supply.push(Pin::new("VPP", Some(1)));
    let mut flash = rom(
        &[12, 11, 10, 9, 8, 7, 6, 5, 27, 26, 23, 25, 4, 28, 29, 3, 2, 30, 1],
        &numbered("O#", 0, &[13, 14, 15, 17, 18, 19, 20, 21]),
        ["/CE:22", "/OE:24"],
    );
    flash.optional("/WE", "/WE:31");
    vec![
        Part::package("2114", "1K × 4 static RAM", 18, nibble_ram()).described(
            "This RAM holds 1,024 words of four bits, and uses the same four pins to read and write. It has no output \
             enable, so it drives those pins whenever it is selected and not being written.",
            RAM_TABLE,
        ),
        Part::package("2148", "1K × 4 fast static RAM", 18, nibble_ram()).described(
            "This RAM has the 2114's pins but is several times faster, so a board can read and write it within one \
             dot.",
            RAM_TABLE,
        ),
        Part::package("2148H", "1K × 4 fast static RAM", 18, nibble_ram())
            .described("This RAM is a later version of the 2148, with the same pins.", RAM_TABLE),
        Part::package("CXK5808", "1K × 8 fast static RAM", 22, vec![line_ram]).described(
            "This RAM holds 1,024 bytes, and is fast enough to read and write within one dot. We found no datasheet. \
             The pin numbers are from Capcom's drawing, and we take the two that it leaves out, 11 and 22, to be the \
             supply.",
            RAM_TABLE,
        ),
        Part::package("6116", "2K × 8 static RAM", 24, byte_ram())
            .described("This RAM holds 2,048 bytes, and uses the same eight pins to read and write.", BYTE_RAM_TABLE),
        Part::package("M58725", "2K × 8 static RAM", 24, byte_ram())
            .described("This Mitsubishi RAM holds 2,048 bytes. It has the 6116's pinout.", BYTE_RAM_TABLE),
        Part::package("TMM2018", "2K × 8 fast static RAM", 24, byte_ram())
            .described("This fast Toshiba RAM holds 2,048 bytes. It has the 6116's pinout.", BYTE_RAM_TABLE),
        Part::package("HM6264", "8K × 8 static RAM", 28, vec![work_ram]).described(
            "This RAM holds 8,192 bytes. It has two select pins, and works only while /CS1 is low and CS2 is high.",
            "/CS CS2 /OE /WE A IO | IO m
             H X X X X X | Z m | not selected
             X L X X X X | Z m | not selected
             L H H H X X | Z m | outputs off
             L H L H a X | m m | read
             L H X L a d | Z d | write",
        ),
        eprom.described(
            "This ROM holds 16,384 bytes that never change. Several ROMs can share a data bus, because only the \
             selected one drives it. /PGM is for programming the chip, and does nothing in the simulation.",
            ROM_TABLE,
        ),
        Part::package("29F040", "512K × 8 flash memory", 32, vec![flash.finish()]).described(
            "This memory keeps 524,288 bytes without power, and is read like a ROM. /WE is for programming the chip, \
             and does nothing in the simulation.",
            ROM_TABLE,
        ),
        Part::package("24S10", "256 × 4 PROM", 16, prom()).described(
            "This small, fast ROM can replace many gates. It is a table that gives four output bits for every \
             combination of its eight inputs.",
            ROM_TABLE,
        ),
        Part::package("63S141", "256 × 4 PROM", 16, prom())
            .described("This small, fast ROM can replace gates. It has the 24S10's pinout.", ROM_TABLE),
        Part::package("7611", "256 × 4 PROM", 16, prom())
            .described("This small, fast ROM can hold a palette. It has the 24S10's pinout.", ROM_TABLE),
    ]
}

/// `controls` has a /CS and a /WE, and may have a CS2 and an /OE.
fn ram(address: &str, data: &str, controls: &[&str]) -> Unit {
    let mut unit = UnitBuilder::new(Shape::Box);
    let address = unit.data("A", address);
    let data = unit.port(PortRole::Bidirectional, "IO", data);
    let mut active = |port: &'static str| {
        let level = unit.control(port, controls.iter().find(|pin| pin.starts_with(port))?);
        Some(if port.starts_with('/') { !level } else { level })
    };
    let selected = ["/CS", "CS2"].into_iter().filter_map(&mut active).reduce(|a, b| a & b).expect("a RAM has a /CS");
    let writing = active("/WE").expect("a RAM has a /WE");
    let enabled = active("/OE").unwrap_or(Expr::constant(1, 1));
    let write = Write { clock: None, enable: &selected & &writing, address: address.clone(), data: data.clone() };
    let word = unit.memory("contents", &address, data.width, vec![write]);
    unit.drive(&data, word, Strength::When(selected & !writing & enabled));
    unit.finish()
}

fn rom(address: &[u8], data: &str, [select, output_enable]: [&str; 2]) -> UnitBuilder {
    let mut unit = UnitBuilder::new(Shape::Box);
    let address = unit.data("A", &numbered("A#", 0, address));
    let enabled = !unit.control("/CE", select) & !unit.control("/OE", output_enable);
    let word = unit.memory("contents", &address, data.split_whitespace().count() as u8, vec![]);
    unit.three_state("O", data, word, enabled);
    unit
}
