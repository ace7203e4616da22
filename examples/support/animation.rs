//! Animated GIF files: one palette, and in each frame only the pixels that changed.

use std::io::Write;
use std::path::Path;

use color_quant::NeuQuant;
use rayon::prelude::*;

use super::image::create;
use super::{Camera, Failure, Image, Solid, render};

/// The palette entry that means "as in the frame before".
const UNCHANGED: u8 = 255;
/// The pause before the animation starts again, in hundredths of a second.
const FINAL_PAUSE: u16 = 150;
/// Ordered dithering hides bands and, unlike error diffusion, leaves still pixels still.
const DITHER: [[u8; 2]; 2] = [[0, 2], [3, 1]];

/// Draws shots that were taken 20 times a second, saves them as a GIF, and says where it is.
pub fn film(shots: &[(Vec<Solid>, Camera)], path: &str) -> Result<(), Failure> {
    let frames: Vec<_> =
        shots.par_iter().map(|(solids, camera)| render(solids, camera, 640, 360)).collect();
    save_gif(&frames, 5, Path::new(path))?;
    println!("{path}");
    Ok(())
}

/// Saves frames of one size as a looping GIF. `delay` is in hundredths of a second.
pub fn save_gif(frames: &[Image], delay: u16, path: &Path) -> Result<(), Failure> {
    let first = frames.first().ok_or("an animation needs at least one frame")?;
    let (width, height) = (first.width.try_into()?, first.height.try_into()?);
    let palette = Palette::learn(frames);
    let indexed: Vec<Vec<u8>> = frames.par_iter().map(|frame| palette.apply(frame)).collect();

    let compress = |number: usize| {
        let mut pixels = indexed[number].clone();
        if let Some(before) = indexed[..number].last() {
            for (pixel, old) in pixels.iter_mut().zip(before) {
                *pixel = if pixel == old { UNCHANGED } else { *pixel };
            }
        }
        let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
        frame.delay = if number + 1 == frames.len() { FINAL_PAUSE } else { delay };
        frame.dispose = gif::DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
        frame
    };
    let mut encoder = gif::Encoder::new(create(path)?, width, height, &palette.colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for frame in (0..frames.len()).into_par_iter().map(compress).collect::<Vec<_>>() {
        encoder.write_lzw_pre_encoded_frame(&frame)?;
    }
    Ok(encoder.into_inner()?.flush()?)
}

struct Palette {
    colours: Vec<u8>,
    /// The best entry for each colour of six bits a channel.
    nearest: Vec<u8>,
}

impl Palette {
    fn learn(frames: &[Image]) -> Self {
        let pixels =
            frames.iter().step_by(frames.len().div_ceil(5)).flat_map(|frame| &frame.pixels);
        let samples: Vec<u8> = pixels.flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let quantiser = NeuQuant::new(15, UNCHANGED.into(), &samples);
        let nearest = (0..1_u32 << 18).into_par_iter().map(|key| {
            let [r, g, b] = [12, 6, 0].map(|shift| ((key >> shift) as u8) << 2);
            quantiser.index_of(&[r, g, b, 255]) as u8
        });
        Self { nearest: nearest.collect(), colours: quantiser.color_map_rgb() }
    }

    fn apply(&self, image: &Image) -> Vec<u8> {
        let mut entries = Vec::with_capacity(image.pixels.len());
        for (y, row) in image.pixels.chunks(image.width).enumerate() {
            entries.extend(row.iter().enumerate().map(|(x, pixel)| {
                let nudge = DITHER[y % 2][x % 2];
                let [r, g, b] = pixel.map(|value| usize::from(value.saturating_add(nudge) >> 2));
                self.nearest[r << 12 | g << 6 | b]
            }));
        }
        entries
    }
}
