//! Pictures as files.

use crate::bench::Picture;

/// Raw values, as a binary P5 image.
pub fn pgm(picture: &Picture) -> Vec<u8> {
    [format!("P5\n{} {}\n255\n", picture.width, picture.height).as_bytes(), &picture.pixels].concat()
}

pub fn png(width: usize, height: usize, rgba: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes: Vec<u8> = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).map_err(|error| error.to_string())?;
    Ok(bytes)
}
