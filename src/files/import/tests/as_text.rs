//! Tables as tools and programmers write them.

use super::*;
use crate::files::import::text::parse_number;

/// Writes one byte as text.
type Writer = fn(u8) -> String;

/// The table in lines of `row` bytes, with `cell` for each byte and `line` around them.
fn lines(row: usize, cell: fn(u8) -> String, separator: &str, line: impl Fn(usize, String) -> String) -> String {
    let cells = |bytes: &[u8]| bytes.iter().map(|&byte| cell(byte)).collect::<Vec<String>>().join(separator);
    table().chunks(row).enumerate().map(|(index, bytes)| line(index * row, cells(bytes)) + "\n").collect()
}

fn words(line: impl Fn(usize, Vec<u16>) -> String) -> String {
    let words = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    table().chunks(16).enumerate().map(|(index, bytes)| line(16 * index, words(bytes)) + "\n").collect()
}

fn records(start: usize, motorola: bool) -> String {
    let record = |(index, bytes): (usize, &[u8])| {
        let address = ((start + 16 * index) as u16).to_be_bytes();
        let body =
            if motorola { [&[19], &address[..], bytes] } else { [&[16, address[0], address[1]], &[0][..], bytes] };
        let sum = body.concat().iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte));
        let (mark, check) = if motorola { ("S1", !sum) } else { (":", sum.wrapping_neg()) };
        format!("{mark}{}{check:02X}\n", hex::encode_upper(body.concat()))
    };
    table().chunks(16).enumerate().map(record).collect::<String>()
        + if motorola { "S9030000FC\n" } else { ":00000001FF\n" }
}

pub fn more_forms() -> Vec<String> {
    let (hex, decimal): (Writer, Writer) = (|byte| format!("{byte:02X}"), |byte| byte.to_string());
    let (dollar, c): (Writer, Writer) = (|byte| format!("${byte:02X}"), |byte| format!("{byte:#04x}"));
    let addressed = |address: fn(usize) -> String| rows(&table(), 16, 1, false, true, |at| address(0xFE00 + at));
    let spaced = |words: Vec<u16>, cell: fn(u16) -> String| words.into_iter().map(cell).collect::<String>();
    vec![
        format!(
            "SECTION \"Table\", ROM0\nTable::\n{}.end\n",
            lines(4, dollar, ", ", |at, row| format!("  db {row} ; {at}, {at}"))
        ),
        lines(4, decimal, ",", |at, row| format!("Face{at}: .byte {row}")),
        lines(8, |byte| format!("0{byte:02X}h"), ",", |_, row| format!("\tDEFB {row}")),
        lines(4, |byte| format!("%{byte:08b}"), ", ", |at, row| format!("obj{at} fcb {row}")),
        lines(4, |byte| format!("{} + 16", i16::from(byte) - 16), ", ", |_, row| format!("db {row}")),
        lines(4, dollar, " ", |_, row| format!(".db {row}")),
        lines(4, hex, " ", |_, row| format!("db {row}")),
        words(|_, words| format!("dw {}", spaced(words, |word| format!("${word:04X},")))),
        format!(
            "#include <stdint.h>\n/* 96 records,\n 4 bytes: {{1, 2, 3, 4}} */\n\
             uint8_t t[96][4] = {{\n{}}};\nint n = 96;\n",
            lines(4, c, ", ", |at, row| format!("{{{row}}}, /* {at} */")).replace("*/\n{0x3", "*/ {0x3")
        ),
        format!("const T: [u8; 384] = [\n{}];\n", lines(12, decimal, ", ", |_, row| format!("{row}, // 12, 34"))),
        format!("{:?}", table()),
        format!("byte t[] = {{ {} }};", lines(16, hex, ", ", |_, row| row + ",")),
        format!("n,code,flags,y,x\n{}", lines(4, decimal, ",", |at, row| format!("{},{row}", at / 4))),
        lines(4, hex, " ", |at, row| format!("{row} ; record {at}")),
        lines(16, |byte| format!("\\x{byte:02x}"), "", |_, row| format!("\"{row}\"")),
        addressed(|at| format!("00:{at:04X}")),
        addressed(|at| format!("OAM:{at:04X}")),
        addressed(|at| format!("OAM :{at:04X}")),
        addressed(|at| format!("0000:{at:04X}:")),
        addressed(|at| format!("${at:04X} |")),
        addressed(|at| format!("{at:08X}h:")),
        format!("Offset(h) 00 01 02 03 04 05 06 07\n{}", addressed(|at| format!("{:016X} ", at - 0xFE00))),
        lines(16, hex, " ", |at, row| format!("{at:04X}: {row}")),
        lines(16, hex, " ", |at, row| format!("{:04X} {}-{}|..", 0xFE00 + at, &row[..23], &row[24..])),
        lines(8, c, "\t", |at, row| format!("{:#x}:\t{row}", 0xFE00 + at)),
        lines(16, hex, " ", |at, row| format!("{at:06x} {row}")) + "000180\n",
        lines(16, hex, " ", |at, row| format!("{at:07o} {row}")) + "0000600\n",
        lines(16, hex, " ", |at, row| format!("{at:07} {row}  >....<")) + "0000384\n",
        lines(16, |byte| format!("{byte:03o}"), " ", |at, row| format!("{at:07o} {row}")) + "0000600\n",
        lines(16, |byte| format!("{byte:3}"), " ", |at, row| format!("{at:07o} {row}")) + "0000600\n",
        words(|at, words| format!("{at:07o}{}", spaced(words, |word| format!(" {word:04x}")))) + "0000600\n",
        words(|at, words| format!("{at:07o}{}", spaced(words, |word| format!(" {word:06o}")))) + "0000600\n",
        lines(16, hex, " ", |at, row| format!("{at:08}: {row}")),
        records(0xFE00, false),
        records(0, false),
        records(0xFE00, true),
    ]
}

#[test]
fn db_is_a_byte_only_in_a_row_of_hex() {
    assert_eq!(objects("dmg", "db 10 20 30\n".repeat(40)), Ok([0xDB, 0x10, 0x20, 0x30].repeat(40)));
    for directive in ["db $10, $20, $30, $40\n", "DB 10,20,30,40\n", "db 10 20 30 4F\n"] {
        assert!(objects("dmg", directive.repeat(32)).unwrap_err().contains("holds 128 bytes"), "{directive}");
    }
    assert_eq!(objects("dmg", "db 16, 08, 0, -1\nds 156, 7\n"), Ok([&[16, 8, 0, 255][..], &[7; 156]].concat()));
    assert_eq!(objects("gng", "fdb $1020, $3040\n".repeat(128)), Ok([0x10, 0x20, 0x30, 0x40].repeat(128)));
}

#[test]
fn numbers_in_an_array_are_decimal_and_an_od_repeat_is_counted_in_octal() {
    assert_eq!(objects("dmg", format!("{{{}}}", "16, 24, 32, 64,".repeat(40))), Ok([16, 24, 32, 64].repeat(40)));
    assert_eq!(objects("dmg", format!("0000000{}\n*\n0000240\n", " 0201".repeat(8))), Ok([1, 2].repeat(80)));
}

#[test]
fn what_cannot_be_known_is_refused_by_its_line() {
    let od = lines(16, |byte| format!("{byte:02x}"), " ", |at, row| format!("{at:07o} {row}"));
    for (text, cause) in [
        ("db 1, 2, 3, 4\ndb 1, 2, TILE, 4\n".into(), "line 2: “TILE” is not a number"),
        ("db 1, 2, 3, 256\n".into(), "“256” does not fit in 8 bits"),
        ("db 1, 2, 3, 4\nsprite 1, 2\ndb 1, 2, 3, 4\n".into(), "line 2: “sprite” is not a line of data"),
        ("REPT 96\ndb 1, 2, 3, 4\nENDR\n".into(), "line 1: “REPT”"),
        ("{1, 2,\n010, 4}".into(), "line 2: “010” could be octal or decimal"),
        ("x,y,tile,flags\n100,1,2,3\n".into(), "order of a record's bytes: tile, attributes, y, x"),
        ("01 02 03 04\n*\n".into(), "use od -v"),
        (records(0xFE00, false).replacen("FE1000", "FE1100", 1), "line 2: the record is damaged"),
        (od.lines().filter(|row| !row.starts_with("0000040")).collect::<Vec<_>>().join("\n"), "line 3: the bytes from"),
        (format!("{0}\nAnd later:\n{0}", "01 02 03 04\n".repeat(96)), "holds the sprite table twice"),
        ("ds 65535\n".repeat(9), "limit of 256 KB"),
        ("00000000  01 02 03 04\n*\n00010000\n".repeat(9), "limit of 256 KB"),
        ("\n".repeat(5 << 20), "limit of 4 MB"),
    ] {
        let message = objects("commando", text).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn one_paste_may_hold_vram_and_oam() {
    let (vram, oam): (Vec<u8>, Vec<u8>) = (table().into_iter().cycle().take(8192).collect(), table()[..160].to_vec());
    let mame = |bytes: &[u8], start: usize, row| rows(bytes, row, 1, false, true, |at| format!("{:04X}: ", start + at));
    let xxd = |bytes: &[u8]| rows(bytes, 16, 2, false, true, |at| format!("{at:08x}:"));
    let db = |bytes: &[u8]| bytes.iter().map(|byte| format!("db {byte}\n")).collect::<String>();
    for text in [
        mame(&vram, 0x8000, 16) + &mame(&oam, 0xFE00, 16),
        mame(&oam, 0xFE00, 4) + "and the tiles\n" + &mame(&vram, 0x8000, 32),
        xxd(&vram) + &xxd(&oam),
        format!("vram = {vram:?}\noam = {oam:?}\n"),
        format!("Oam:\n{}Tiles:\n{}", db(&oam), db(&vram)),
        format!("VRAM\n{}\nOAM\n{}\n", hex::encode(&vram), hex::encode(&oam)),
    ] {
        let scene = load("dmg", Role::Unstated, vec![file("paste", text)]).unwrap().scene;
        assert!(scene.frame(0).objects == oam && scene.region("vram") == Some(&vram));
    }
    let cut = mame(&vram, 0x8000, 16) + &mame(&oam[..144], 0xFE00, 16);
    assert!(load("dmg", Role::Unstated, vec![file("paste", cut)]).unwrap_err().contains("FE90 is missing"));
}

#[test]
fn a_register_may_be_written_in_any_usual_way() {
    assert_eq!(["143", "0x8F", "$8f", "8Fh", "%10001111", "0b10001111"].map(parse_number), [Some(143); 6]);
    assert_eq!(["8F", "$", "0x+1"].map(parse_number), [None; 3]);
}
