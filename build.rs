//! Unpacks the scenes' art, and rebuilds when a data file is added. Native debug builds read the folders at run time.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable: &str, value: &str| std::env::var(variable).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        // The splitter reads these to find what each part of the program uses.
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
    if is("PROFILE", "release") || is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        for folder in ["schematics", "content"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    for name in ["sprites", "graveyard"] {
        let picture = format!("art/capcom/{name}.png");
        println!("cargo::rerun-if-changed={picture}");
        std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join(name), cells(&std::fs::read(picture)?)?)?;
    }
    Ok(())
}

/// An indexed PNG's first 64 colours, and then its 16 × 16 cells row by row. A first visit then needs no PNG reader.
fn cells(file: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info()?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let palette: Vec<u8> = reader.info().palette.as_ref().ok_or("the art must be an indexed PNG")?[..3 * 64].to_vec();
    let mut pixels: Vec<u8> = vec![0; width * height];
    reader.next_frame(&mut pixels)?;
    let pixel = |index: usize| {
        let (cell, columns) = (index / 256, width / 16);
        pixels[(cell / columns * 16 + index / 16 % 16) * width + cell % columns * 16 + index % 16]
    };
    Ok(palette.into_iter().chain((0..width * height).map(pixel)).collect())
}
