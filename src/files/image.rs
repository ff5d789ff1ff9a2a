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

/// Every sprite of a Capcom board fits in 512 × 384.
const LARGEST_SIDE: u32 = 2048;

/// Any PNG's width and pixels.
pub fn read_png(file: &[u8]) -> Result<(usize, Vec<[u8; 4]>), String> {
    let unreadable = |_: png::DecodingError| match file.starts_with(b"\x89PNG") {
        true => "is not a whole PNG picture: it is damaged or cut short",
        false => "is not a PNG picture; save it as one from a paint program",
    };
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if width.max(height) > LARGEST_SIDE {
        return Err(format!("is {width} × {height} pixels; the limit is {LARGEST_SIDE} each way"));
    }
    let mut bytes: Vec<u8> = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let pixels = match reader.next_frame(&mut bytes).map_err(unreadable)?.color_type {
        png::ColorType::GrayscaleAlpha => {
            bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        _ => bytes.as_chunks().0.to_vec(),
    };
    Ok((width as usize, pixels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_read_back_and_large_ones_are_refused() {
        assert_eq!(read_png(&png(2, 1, &[1, 2, 3, 4, 5, 6, 7, 8]).unwrap()), Ok((2, vec![[1, 2, 3, 4], [5, 6, 7, 8]])));
        let (width, indexed) = read_png(include_bytes!("../../art/capcom/sprites.png")).unwrap();
        assert_eq!((width, indexed.len(), indexed[0][3]), (192, 192 * 48, 0));
        assert!(read_png(&png(2049, 1, &[0; 4 * 2049]).unwrap()).unwrap_err().contains("limit"));
    }
}
