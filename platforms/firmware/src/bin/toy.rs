//! Tilt and topple: a tower and a ball in a tray, on a 128 × 64 display. Gravity follows the
//! accelerometer. Replace `accelerometer` and `show` with your board's drivers.
#![no_std]
#![no_main]

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};
use embedded_graphics::primitives::{Line, PrimitiveStyle};
use embedded_graphics::{image::GetPixel, prelude::*};
use ishigaki::d2::{Body, Error, FixedWorld, Shape, Vec2};
use ishigaki::math::{min, sin_cos};
use ishigaki_firmware::board::{self, entry};
use static_cell::ConstStaticCell;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;
const PIXELS_PER_METRE: f32 = 20.0;
const DT: f32 = 1.0 / 60.0;

/// Four walls, a ball and nine blocks, with room for them all to lie in a heap.
type World = FixedWorld<14, 56>;
type Screen = Framebuffer<
    BinaryColor,
    RawU1,
    BigEndian,
    WIDTH,
    HEIGHT,
    { buffer_size::<BinaryColor>(WIDTH, HEIGHT) },
>;

// An empty world is all zero bytes, so it lies in .bss: it takes no flash and is never on the stack.
static WORLD: ConstStaticCell<World> = ConstStaticCell::new(World::new());
static SCREEN: ConstStaticCell<Screen> = ConstStaticCell::new(Screen::new());

#[entry]
fn main() -> ! {
    board::exit(matches!(play(WORLD.take(), SCREEN.take()), Ok(true)))
}

/// Returns whether the world had room for everything.
fn play(world: &mut World, screen: &mut Screen) -> Result<bool, Error> {
    build(world)?;
    let mut had_room = true;
    for frame in 0..=240 {
        world.set_gravity(accelerometer(frame as f32 * DT))?;
        had_room &= world.step(DT)?.had_room();
        draw(world, screen);
        if [0, 135, 240].contains(&frame) {
            show(screen);
        }
    }
    Ok(had_room)
}

fn build(world: &mut World) -> Result<(), Error> {
    // The origin is the middle of the display's bottom row.
    let (right, top) = (63.5 / PIXELS_PER_METRE, 63.0 / PIXELS_PER_METRE);
    for (inwards, point) in [
        (Vec2::Y, Vec2::ZERO),
        (Vec2::NEG_Y, Vec2::Y * top),
        (Vec2::X, Vec2::X * -right),
        (Vec2::NEG_X, Vec2::X * right),
    ] {
        world.add_body(Body::fixed(Shape::half_space(inwards)).at(point).friction(0.9))?;
    }
    let (post, lintel) = (Vec2::new(0.1, 0.35), Vec2::new(0.6, 0.1));
    // Half a pixel along, so that no edge flickers between two columns.
    let middle = 0.5 / PIXELS_PER_METRE;
    for storey in 0..3 {
        let floor = 0.9 * storey as f32;
        for (half, x, y) in [(post, -0.45, 0.35), (post, 0.45, 0.35), (lintel, 0.0, 0.8)] {
            let block = Body::dynamic(Shape::cuboid(half)).friction(0.7);
            world.add_body(block.at(Vec2::new(middle + x, floor + y)))?;
        }
    }
    world.add_body(Body::dynamic(Shape::ball(0.35)).at(Vec2::new(-2.6, 0.35)).restitution(0.3))?;
    Ok(())
}

/// Gravity as the board feels it. Here a hand slowly tips it to the right.
fn accelerometer(seconds: f32) -> Vec2 {
    let (sin, cos) = sin_cos(min(0.2 * seconds, 0.35));
    Vec2::new(sin, -cos) * 9.81
}

fn draw(world: &World, screen: &mut Screen) {
    let pixel = |point: Vec2| {
        let Vec2 { x, y } = point * PIXELS_PER_METRE;
        Point::new((x + WIDTH as f32 / 2.0) as i32, (HEIGHT as f32 - 0.5 - y) as i32)
    };
    let Ok(()) = screen.clear(BinaryColor::Off);
    world.outlines(|segment| {
        let [from, to] = segment.ends.map(pixel);
        let style = PrimitiveStyle::with_stroke(BinaryColor::On, 1);
        let Ok(()) = Line::new(from, to).into_styled(style).draw(screen);
    });
}

/// Sends a frame to the display. Here that is the console, and an empty line ends the frame.
fn show(screen: &Screen) {
    for y in 0..HEIGHT as i32 {
        let mut row = [b'\n'; WIDTH + 1];
        for (x, dot) in (0..).zip(&mut row[..WIDTH]) {
            let lit = screen.pixel(Point::new(x, y)) == Some(BinaryColor::On);
            *dot = if lit { b'#' } else { b' ' };
        }
        board::print(&row);
    }
    board::print(b"\n");
}
