//! Draws the pictures of docs/masonry.md and docs/stonework.md, into the folder given or
//! target/masonry/.
//!
//!     cargo run --release --example masonry_gallery -- docs/images

mod support;

use std::path::PathBuf;

use glam::Vec3;
use ishigaki::d3::World;
use ishigaki_core::{D3, Error};
use ishigaki_geometry_gen::{
    Arch, ArchHead, Battlements, Brick, BrickBond, Building, Castle, Corners, Dome, Gables,
    Ishigaki, Opening, Part, Pyramid, Side, Stone, Tower, Vault, Wall,
};
use support::{Camera, Colour, Failure, Image, Solid, render, solids_of};

const WIDTH: usize = 900;
const FRONT: Vec3 = Vec3::new(0.4, 0.3, 1.0);
const ABOVE: Vec3 = Vec3::new(0.55, 0.7, 1.0);

fn brick_colour(part: Part) -> Colour {
    match part {
        Part::Lintel | Part::Capstone | Part::Voussoir => Colour::rgb(150, 156, 168),
        Part::Merlon | Part::Dome | Part::Gable => Colour::rgb(196, 130, 100),
        _ => Colour::SANDSTONE,
    }
}

fn stone_colour(part: Part) -> Colour {
    match part {
        Part::Voussoir => Colour::SANDSTONE,
        Part::Capstone => Colour::rgb(196, 130, 100),
        Part::Quoin => Colour::rgb(196, 190, 176),
        _ => Colour::rgb(160, 158, 152),
    }
}

fn solid((index, brick): (usize, Brick<D3>)) -> Solid {
    let colour = brick_colour(brick.part());
    Solid::cuboid(brick.half_extents(), brick.position(), brick.rotation(), colour.varied(index))
}

fn tile(
    bricks: impl Iterator<Item = Brick<D3>>,
    from: Vec3,
    columns: usize,
    height: usize,
) -> Image {
    let solids: Vec<Solid> = bricks.enumerate().map(solid).collect();
    view(&solids, from, columns, height, 1.08)
}

/// A picture that takes `1 / columns` of the page, seen from the direction `from`. The camera
/// stands `distance` times as far off as it must to see the box round the solids.
fn view(solids: &[Solid], from: Vec3, columns: usize, height: usize, distance: f32) -> Image {
    let width = WIDTH / columns;
    let camera = Camera::framing(solids, from, width as f32 / height as f32).backed_off(distance);
    render(solids, &camera, width, height)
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

/// The hulls of `stones`, as a world builds them.
fn hewn(
    stones: impl Iterator<Item = Stone<D3>>,
    colour: fn(Part) -> Colour,
) -> Result<Vec<Solid>, Error> {
    let (mut world, mut solids) = (World::new(), Vec::new());
    for (index, stone) in stones.enumerate() {
        let body = world.stone_body(stone)?;
        let body = world.add_body(body)?;
        solids.extend(solids_of(&world, world.body(body)?, colour(stone.part()).varied(index)));
    }
    Ok(solids)
}

fn buildings() -> Result<[(&'static str, Image); 2], Error> {
    let arches = Wall::new(25, 14)
        .opening(Opening::window(3, 3, 3, 4).arched(ArchHead::Segmental { rise: 1 }))
        .opening(Opening::door(10, 4, 6).arched(ArchHead::Semicircular))
        .opening(Opening::window(19, 2, 3, 4).arched(ArchHead::Pointed { rise: 5 }));
    let arches =
        view(&hewn(arches.stones()?, brick_colour)?, Vec3::new(0.15, 0.15, 1.0), 1, 320, 1.08);

    let house = Building::new(12, 7, 11)
        .opening(Side::Front, Opening::window(1, 3, 2, 4))
        .opening(Side::Front, Opening::door(5, 2, 6).arched(ArchHead::Semicircular))
        .opening(Side::Front, Opening::window(9, 3, 2, 4))
        .opening(Side::Right, Opening::window(2, 3, 3, 4));
    let draw = |house: Building| {
        Ok::<_, Error>(view(
            &hewn(house.stones()?, brick_colour)?,
            Vec3::new(0.9, 0.5, 1.0),
            2,
            340,
            1.08,
        ))
    };
    let houses = [
        draw(house.clone().bond(BrickBond::English).gables(Gables::raked(7)))?,
        draw(house.gables(Gables::stepped(8)))?,
    ];
    Ok([("arched-openings", arches), ("building", Image::grid(&houses, 2))])
}

fn stonework() -> Result<[(&'static str, Image); 4], Error> {
    let arch = |arch: Arch<D3>| {
        Ok::<_, Error>(view(&hewn(arch.stones()?, stone_colour)?, FRONT, 3, 280, 1.0))
    };
    let arches = [
        arch(Arch::semicircular(2.0, 0.45, 15))?,
        arch(Arch::spanning(4.0, 0.9, 0.45, 11).piers(1.4, 1.5, 3))?,
        arch(Arch::pointed(3.0, 2.4, 0.4, 15).piers(0.8, 1.5, 3))?,
    ];

    let vault = Vault::semicircular(2.0, 0.35, 15).length(7.0, 7).walls(0.9, 1.5, 3);

    let dome = Dome::new(3.0, 0.35, 9, 24);
    let half = dome.eye(0.8).drum(0.7, 1.5, 3).stones()?.filter(|stone| stone.position().z < 0.01);
    let domes = [
        view(&hewn(dome.stones()?, stone_colour)?, ABOVE, 3, 250, 1.05),
        view(&hewn(dome.lunes().eye(0.8).stones()?, stone_colour)?, ABOVE, 3, 250, 1.05),
        view(&hewn(half, stone_colour)?, Vec3::new(0.0, 0.15, 1.0), 3, 250, 1.05),
    ];

    let ishigaki = Ishigaki::new(13.0, 10.0, 9.0).seed(1583);

    Ok([
        ("arches", Image::grid(&arches, 3)),
        (
            "vault",
            view(&hewn(vault.stones()?, stone_colour)?, Vec3::new(0.9, 0.45, 1.0), 1, 400, 1.08),
        ),
        ("domes", Image::grid(&domes, 3)),
        (
            "ishigaki",
            view(&hewn(ishigaki.stones()?, stone_colour)?, Vec3::new(0.45, 0.2, 1.0), 1, 440, 0.84),
        ),
    ])
}

fn main() -> Result<(), Failure> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or("target/masonry".into()));
    for (name, image) in pictures()?.into_iter().chain(buildings()?).chain(stonework()?) {
        let path = folder.join(format!("masonry-{name}.png"));
        image.save_png(&path)?;
        println!("{}", path.display());
    }
    Ok(())
}
