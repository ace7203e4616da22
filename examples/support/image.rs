//! A picture in memory, and PNG files.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use super::Failure;

/// Red, green and blue bytes, row by row from the top.
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// Lays out pictures, `columns` to a row, with white lines between them.
    pub fn grid(tiles: &[Self], columns: usize) -> Self {
        const LINE: usize = 4;
        let cell_width = tiles.iter().map(|tile| tile.width).max().unwrap_or(0) + LINE;
        let cell_height = tiles.iter().map(|tile| tile.height).max().unwrap_or(0) + LINE;
        let rows = tiles.len().div_ceil(columns).max(1);
        Self::from_fn(columns * cell_width - LINE, rows * cell_height - LINE, |x, y| {
            let tile = tiles.get(y / cell_height * columns + x / cell_width);
            let (x, y) = (x % cell_width, y % cell_height);
            tile.filter(|tile| x < tile.width && y < tile.height)
                .map_or([255; 3], |tile| tile.pixels[y * tile.width + x])
        })
    }

    pub fn save_png(&self, path: &Path) -> Result<(), Failure> {
        let mut encoder =
            png::Encoder::new(create(path)?, self.width.try_into()?, self.height.try_into()?);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

/// Creates a file, and the folders above it.
pub(super) fn create(path: &Path) -> Result<BufWriter<File>, Failure> {
    let file =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| File::create(path));
    Ok(BufWriter::new(file.map_err(|error| format!("cannot write {}: {error}", path.display()))?))
}
