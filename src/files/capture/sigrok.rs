//! A sigrok session, as PulseView saves it: a zip of a description and some runs of raw samples.

use std::io::{Read, Seek};

use super::{MOST_SAMPLES, NOT_READ, origin, rate, too_long, unreadable};
use crate::probe::compare::Comparer;

/// In bytes, which is 64 channels.
const WIDEST_SAMPLE: usize = 8;

pub fn read(file: impl Read + Seek, comparer: &mut Comparer) -> Result<(), String> {
    let damaged = |_| "is damaged or cut short; save it again".to_string();
    let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
    let mut metadata: Vec<u8> = vec![];
    let entry = archive.by_name("metadata").map_err(|_| format!("is a zip, but no sigrok session; {NOT_READ}"))?;
    entry.take(1 << 20).read_to_end(&mut metadata).map_err(unreadable)?;
    let metadata = encoding_rs::UTF_8.decode(&metadata).0;
    let value = |key: &str| {
        let mut pairs = metadata.lines().filter_map(|line| line.split_once('='));
        pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
    };
    let stem = value("capturefile").ok_or("holds only analogue channels; convert them to logic in PulseView")?;
    let rate = value("samplerate").and_then(rate).ok_or("does not give its sample rate")?;
    let width = value("unitsize").and_then(|size| size.parse().ok()).filter(|size| (1..=WIDEST_SAMPLE).contains(size));
    let width: usize = width.ok_or("has more than the limit of 64 channels, or does not say how many")?;
    let probe = |bit: usize| Some((bit, value(&format!("probe{}", bit + 1))?.replace("\\s", " ")));
    let (bits, names): (Vec<usize>, Vec<String>) = (0..8 * width).filter_map(probe).unzip();

    // The first version of the format has one run, with no number.
    let numbered = (1..).map_while(|number| archive.index_for_name(&format!("{stem}-{number}")));
    let runs: Vec<usize> = archive.index_for_name(stem).into_iter().chain(numbered).collect();
    let sizes = runs.iter().map(|&run| archive.by_index_raw(run).map(|entry| entry.size()));
    let sizes: Vec<u64> = sizes.collect::<Result<_, _>>().map_err(damaged)?;
    if sizes.iter().fold(0, |total: u64, &size| total.saturating_add(size)) / width as u64 > MOST_SAMPLES {
        return Err(too_long());
    }
    let widths = comparer.begin(names, Some(rate), origin(&metadata))?;
    if let Some(channel) = widths.iter().position(|&nets| nets > 1) {
        return Err(format!("has one bit in channel {}, which is mapped to a bus", comparer.names[channel]));
    }
    let mut channel_of = [0; 8 * WIDEST_SAMPLE];
    (0..).zip(&bits).for_each(|(channel, &bit)| channel_of[bit] = channel);
    let wanted = bits.iter().zip(widths).fold(0_u64, |wanted, (bit, nets)| wanted | (nets as u64) << bit);

    let (mut count, mut last, mut bytes) = (0_u64, None, vec![]);
    for (run, size) in runs.into_iter().zip(sizes) {
        let mut entry = archive.by_index(run).map_err(damaged)?.take(size);
        while entry.by_ref().take((width as u64) << 16).read_to_end(&mut bytes).map_err(unreadable)? > 0 {
            for sample in bytes.chunks_exact(width) {
                let word = sample.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                let mut changed = last.replace(word).map_or(wanted, |last| (last ^ word) & wanted);
                if changed != 0 {
                    comparer.tick(count as f64 / rate)?;
                }
                while changed != 0 {
                    let bit = changed.trailing_zeros();
                    comparer.set(channel_of[bit as usize], (word >> bit) as u32 & 1);
                    changed &= changed - 1;
                }
                count += 1;
            }
            bytes.drain(..bytes.len() / width * width);
        }
    }
    comparer.tick(count as f64 / rate)
}
