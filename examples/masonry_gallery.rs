//! Draws the pictures of docs/masonry.md, into the folder given or target/masonry/.
//!
//!     cargo run --release --example masonry_gallery -- docs/images

mod support;

use std::path::PathBuf;

use glam::Vec3;
use ishigaki_core::{D3, Error};
use ishigaki_geometry_gen::{
    Battlements, Brick, BrickBond, Castle, Corners, Opening, Part, Pyramid, Tower, Wall,
};
use support::{Camera, Colour, Failure, Image, Solid, render};

const WIDTH: usize = 900;
const FRONT: Vec3 = Vec3::new(0.4, 0.3, 1.0);
const ABOVE: Vec3 = Vec3::new(0.55, 0.7, 1.0);

fn solid((index, brick): (usize, Brick<D3>)) -> Solid {
    let colour = match brick.part() {
        Part::Lintel | Part::Capstone => Colour::rgb(150, 156, 168),
        Part::Merlon | Part::Dome => Colour::rgb(196, 130, 100),
        _ => Colour::SANDSTONE,
    };
    Solid::cuboid(brick.half_extents(), brick.position(), brick.rotation(), colour.varied(index))
}

/// A picture that takes `1 / columns` of the page, seen from the direction `from`.
fn tile(
    bricks: impl Iterator<Item = Brick<D3>>,
    from: Vec3,
    columns: usize,
    height: usize,
) -> Image {
    let solids: Vec<Solid> = bricks.enumerate().map(solid).collect();
    let width = WIDTH / columns;
    let camera = Camera::framing(&solids, from, width as f32 / height as f32).backed_off(1.08);
    render(&solids, &camera, width, height)
}

/// The half that is farther from the viewer.
fn cut_away(bricks: impl Iterator<Item = Brick<D3>>) -> impl Iterator<Item = Brick<D3>> {
    bricks.filter(|brick| brick.position().z < 0.01)
}

fn pictures() -> Result<[(&'static str, Image); 6], Error> {
    let bond = |bond| Ok(tile(Wall::new(7, 6).bond(bond).bricks()?, FRONT, 2, 240));
    let bonds = [BrickBond::Running, BrickBond::Stack, BrickBond::English, BrickBond::Flemish];
    let bonds = bonds.map(bond).into_iter().collect::<Result<Vec<_>, Error>>()?;

    let wall = Wall::new(17, 10)
        .bond(BrickBond::Flemish)
        .opening(Opening::window(2, 3, 2, 4))
        .opening(Opening::door(7, 3, 7))
        .opening(Opening::window(13, 3, 2, 4))
        .battlements(Battlements::new(1, 1).courses(2));

    let tower = Tower::new(16, 8).rings(2);
    let towers = [
        tile(tower.bricks()?, Vec3::new(0.0, 1.6, 1.0), 3, 360),
        tile(tower.dome(8).capstone().bricks()?, FRONT, 3, 360),
        tile(cut_away(tower.dome(8).bricks()?), Vec3::new(0.0, 0.15, 1.0), 3, 360),
    ];

    let pyramids = [
        tile(Pyramid::new(10).bricks()?, ABOVE, 2, 280),
        tile(cut_away(Pyramid::new(10).hollow(4, 4).bricks()?), FRONT, 2, 280),
    ];

    let castle = Castle::rectangular(21, 15, 10)
        .gate(3, 7)
        .battlements(Battlements::new(1, 1))
        .towers(Tower::new(16, 14).rings(2));

    let keep =
        |castle: Castle| castle.bricks().map(|bricks| tile(bricks, ABOVE.with_x(1.2), 3, 260));
    let corners = [
        keep(Castle::new(4, 6))?,
        keep(Castle::new(4, 6).brick_size(Vec3::new(0.5, 0.25, 0.17)))?,
        keep(Castle::new(4, 6).corners(Corners::Butted))?,
    ];

    Ok([
        ("bonds", Image::grid(&bonds, 2)),
        ("wall", tile(wall.bricks()?, FRONT, 1, 380)),
        ("towers", Image::grid(&towers, 3)),
        ("pyramids", Image::grid(&pyramids, 2)),
        ("castle", tile(castle.bricks()?, Vec3::new(0.3, 0.55, 1.0), 1, 480)),
        ("corners", Image::grid(&corners, 3)),
    ])
}

fn main() -> Result<(), Failure> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or("target/masonry".into()));
    for (name, image) in pictures()? {
        let path = folder.join(format!("masonry-{name}.png"));
        image.save_png(&path)?;
        println!("{}", path.display());
    }
    Ok(())
}
