//! Scenes that between them reach every stage, and are small enough for a Cortex-M0.
//! Each checks that what it is named for took place, so that no hash is of a world left idle.

use ishigaki::geometry::{HeightField, Hull, Outline};
use ishigaki::glam::{Vec2, Vec3};
use ishigaki::math::{Rotation, Vector};
use ishigaki::{
    Body, BodyId, Character, CharacterInput, CharacterSettings, D2, D3, Dim, Error, Joint, Mortar,
    Preset, RefinementCap, Saving, Shape, Storage, World,
};

/// Worlds that a desktop saved, in 2D and in 3D.
const SAVED: [&[u8]; 2] = [
    include_bytes!("../../../tests/saved/format-1-2d-whole.world"),
    include_bytes!("../../../tests/saved/format-1-3d-whole.world"),
];

/// What went wrong.
pub struct Failure(pub &'static str);

impl From<Error> for Failure {
    fn from(_: Error) -> Self {
        Self("a call was refused")
    }
}

type Outcome<T = ()> = Result<T, Failure>;
type Scene<D, S> = fn(&mut Stage<D, S>) -> Outcome;

/// What differs between the dimensions.
pub trait Space: Dim {
    fn hinge(anchor: Self::Vector) -> Joint<Self>;

    /// A valley that is 6 m across and 1 m above the ground, and a shape that the other dimension lacks.
    fn valley<S: Storage>(world: &mut World<Self, S>) -> Result<[Shape<Self>; 2], Error>;
}

impl Space for D2 {
    fn hinge(anchor: Self::Vector) -> Joint<Self> {
        Joint::<D2>::hinge(anchor)
    }

    fn valley<S: Storage>(world: &mut World<Self, S>) -> Result<[Shape<Self>; 2], Error> {
        let dart = [Vec2::ZERO, Vec2::new(0.5, -0.3), Vec2::Y * 0.4, Vec2::new(-0.5, -0.3)];
        let valley = world.add_geometry(&HeightField::profile(&[2.0, 1.0, 1.1, 2.5], 2.0))?;
        Ok([valley, world.add_geometry(&Outline::new(&dart))?])
    }
}

impl Space for D3 {
    fn hinge(anchor: Vec3) -> Joint<Self> {
        Joint::<D3>::hinge(anchor, Vec3::Z)
    }

    fn valley<S: Storage>(world: &mut World<Self, S>) -> Result<[Shape<Self>; 2], Error> {
        let heights = [2.0, 1.0, 1.1, 2.5, 2.2, 1.2, 1.0, 2.0];
        let valley = world.add_geometry(&HeightField::new(&heights, 4, [2.0, 6.0]))?;
        Ok([valley, Shape::cylinder(0.4, 0.3)])
    }
}

pub fn all<D: Space, S: Storage>() -> [(&'static str, Scene<D, S>); 12] {
    [
        ("stacking", stacking),
        ("top-down", top_down),
        ("collapse", collapse),
        ("joints", joints),
        ("mortar", mortar),
        ("sleeping", sleeping),
        ("fast-ball", fast_ball),
        ("refinement", refinement),
        ("geometry", geometry),
        ("impacts", impacts),
        ("character", character),
        ("resuming", resuming),
    ]
}

/// Plays a scene in an empty world, and returns a hash of the state after every step.
pub fn play<D: Dim, S: Storage>(world: &mut World<D, S>, scene: Scene<D, S>) -> Outcome<u64> {
    world.add_body(Body::fixed(Shape::half_space(at::<D>(0.0, 1.0, 0.0))))?;
    let mut stage = Stage { world, hash: 0 };
    scene(&mut stage)?;
    Ok(stage.hash)
}

pub struct Stage<'a, D: Dim, S: Storage> {
    world: &'a mut World<D, S>,
    hash: u64,
}

impl<D: Dim, S: Storage> Stage<'_, D, S> {
    fn steps(&mut self, count: usize) -> Outcome {
        for step in 0..count {
            if step == count / 2 {
                self.reload()?;
            }
            expect(self.world.step(1.0 / 60.0)?.had_room(), "storage ran out")?;
            self.hash = self.hash.rotate_left(7).wrapping_add(self.world.state_hash());
        }
        Ok(())
    }

    /// Saves the world and loads it. The bytes go into the hash, so every platform must write the same.
    #[inline(never)]
    fn reload(&mut self) -> Outcome {
        let mut buffer = [0; 32 * 1024];
        let len = self.world.write_bytes(&mut buffer, Saving::whole())?;
        let mix = |hash: u64, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        self.hash = buffer[..len].iter().fold(self.hash, mix);
        expect(self.world.load_bytes(&buffer[..len])?.is_exact(), "the warm state was lost")
    }

    fn add(&mut self, body: Body<D>) -> Outcome<BodyId> {
        Ok(self.world.add_body(body)?)
    }

    /// One axis of a body's position.
    fn read(&self, body: BodyId, axis: usize) -> Outcome<f32> {
        Ok(self.world.body(body)?.position().get(axis))
    }

    /// Stacks cubes a little out of true, and returns the top one.
    fn column(&mut self, x: f32, height: u8) -> Outcome<BodyId> {
        let mut top = Err(Failure("a column is empty"));
        for level in (0..height).map(f32::from) {
            top = Ok(self.add(cube(x + 0.03 * level, 0.5 + level, 0.02 * level))?);
        }
        top
    }
}

fn expect(holds: bool, otherwise: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(Failure(otherwise)) }
}

/// In 2D, `z` is left out.
fn at<D: Dim>(x: f32, y: f32, z: f32) -> D::Vector {
    Vector::from_fn(|axis| [x, y, z][axis])
}

fn cube<D: Dim>(x: f32, y: f32, z: f32) -> Body<D> {
    Body::dynamic(Shape::cuboid(D::Vector::splat(0.5))).at(at::<D>(x, y, z))
}

fn ball<D: Dim>(radius: f32, x: f32, y: f32, speed: f32) -> Body<D> {
    Body::dynamic(Shape::ball(radius)).at(at::<D>(x, y, 0.1)).velocity(at::<D>(speed, 0.0, 0.0))
}

/// Nine columns: one more than the widest batch holds.
fn stacking<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    for place in 1..9u8 {
        stage.column(2.0 * f32::from(place), 2)?;
    }
    let top = stage.column(0.0, 4)?;
    stage.steps(20)?;
    expect((stage.read(top, 1)? - 3.5).abs() < 0.05, "the column did not stand")
}

fn top_down<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    stage.world.set_preset(Preset::TopDown);
    let top = stage.column(0.0, 3)?;
    stage.steps(15)?;
    expect((stage.read(top, 1)? - 2.5).abs() < 0.05, "the column did not stand")
}

/// A heavy ball knocks down a column, and a tumbling capsule lands on the rubble.
fn collapse<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    let top = stage.column(0.0, 4)?;
    stage.column(1.3, 2)?;
    stage.add(ball(0.6, -2.0, 1.4, 12.0).density(4000.0).restitution(0.3))?;
    let tilt = D::Rotation::from_turn(D::Angular::splat(0.4)).into();
    let capsule = Body::dynamic(Shape::capsule(0.5, 0.2)).at(at::<D>(2.5, 3.0, 0.0)).rotated(tilt);
    stage.add(capsule.angular_velocity(D::Angular::splat(3.0)).rolling_resistance(0.02))?;
    stage.steps(80)?;
    expect(stage.read(top, 1)? < 2.5, "the column did not fall")
}

/// A swinging chain of points, and a chain of other joints, which a rope closes into a loop.
fn joints<D: Space, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    let point = |x| Joint::point(at::<D>(x, 20.0, 0.0));
    let anchor = |x| at::<D>(x, 10.0, 0.0);
    let mixed = [
        D::hinge(anchor(0.0)).limits(-0.3, 0.3).motor(1.0, 500.0),
        Joint::weld(anchor(2.0)),
        Joint::rope(anchor(3.5), anchor(4.5)),
        Joint::spring(anchor(5.5), anchor(6.5), 4.0, 0.5),
    ];
    let (mut ends, mut first) = ([None; 2], None);
    for (end, (y, chain)) in
        ends.iter_mut().zip([(20.0, &[point(0.0), point(2.0), point(4.0)][..]), (10.0, &mixed)])
    {
        for (place, &joint) in chain.iter().enumerate() {
            let link = cube(1.0 + 2.0 * place as f32, y, 0.1);
            let link = stage.add(link.angular_velocity(D::Angular::splat(0.5)))?;
            match end.replace(link) {
                None => stage.world.pin(*first.insert(link), joint)?,
                Some(last) => stage.world.add_joint(last, link, joint)?,
            };
        }
    }
    if let (Some(first), Some(last)) = (first, ends[1]) {
        stage.world.add_joint(first, last, Joint::rope(anchor(1.0), anchor(7.0)))?;
    }
    stage.steps(60)?;
    // Falling freely, they would still be at 5 and 7.
    for (end, start) in ends.into_iter().flatten().zip([5.0, 7.0]) {
        expect(stage.read(end, 0)? < start - 0.2, "a chain did not swing")?;
    }
    Ok(())
}

/// A bonded column holds, and then a ball cracks it.
fn mortar<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    stage.column(0.0, 4)?;
    let bonds = stage.world.bond_touching(Mortar::new(100e3, 200e3))?;
    stage.add(ball(0.5, -5.0, 3.8, 30.0).density(8000.0))?;
    stage.steps(8)?;
    expect(bonds == 3 && stage.world.bond_count() == 3, "the mortar did not hold")?;
    stage.steps(30)?;
    expect(stage.world.bond_count() < 3, "the mortar did not crack")
}

fn sleeping<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    let top = stage.column(0.0, 2)?;
    stage.steps(150)?;
    expect(stage.world.is_asleep(), "the column did not fall asleep")?;
    stage.add(ball(0.3, -1.5, 1.7, 8.0))?;
    stage.steps(15)?;
    expect(!stage.world.body(top)?.is_asleep(), "the column did not wake")
}

/// The ball covers a hundred times the wall's thickness in a step.
fn fast_ball<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    stage.add(Body::fixed(Shape::cuboid(at::<D>(0.025, 5.0, 5.0))).at(at::<D>(0.0, 5.0, 0.0)))?;
    let shot = stage.add(ball(0.05, -12.0, 2.0, 300.0).restitution(0.2))?;
    stage.steps(12)?;
    expect(stage.read(shot, 0)? < 0.0, "the ball passed through the wall")
}

/// A heavy cube lands off centre on a light one, under a cap that binds during the impact.
fn refinement<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    stage.world.set_refinement_cap(RefinementCap::AtMost(64));
    stage.add(cube(0.0, 0.5, 0.0).mass(1.0))?;
    let heavy = stage.add(cube(0.1, 1.52, 0.05).mass(200.0))?;
    stage.steps(20)?;
    expect(stage.world.step(1.0 / 60.0)?.refinement_work > 0, "nothing was refined")?;
    expect((stage.read(heavy, 1)? - 1.5).abs() < 0.01, "the heavy cube did not stay")
}

/// Shapes that are built here tumble onto each other in a valley.
fn geometry<D: Space, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    let [valley, odd] = D::valley(stage.world)?;
    stage.add(Body::fixed(valley))?;
    let turn = D::Rotation::from_turn(D::Angular::from_fn(|axis| 0.9 + axis as f32));
    let mut point = at::<D>(0.5, 0.1, 0.2);
    let points = [(); 9].map(|()| {
        point = turn.apply(point) * at::<D>(1.0, -1.0, 1.0) + at::<D>(0.05, 0.02, 0.0);
        point
    });
    let rock = stage.world.add_hull(&points)?;
    let pebble = stage.world.add_geometry(&Hull::new(&points).rounded(0.05))?;
    let mut top = Err(Failure("nothing was dropped"));
    for (shape, height) in [(rock, 2.0), (odd, 3.2), (pebble, 4.4)] {
        top =
            Ok(stage
                .add(Body::dynamic(shape).at(at::<D>(2.3, height, 3.0)).rotated(turn.into()))?);
    }
    stage.steps(70)?;
    expect((1.0..3.0).contains(&stage.read(top?, 1)?), "the pebble did not land in the valley")
}

/// A blow runs through a row of balls, and the last of them is struck by a spinning bar.
fn impacts<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    let elastic = |x, speed| ball(0.2, x, 0.2, speed).restitution(1.0).friction(0.05);
    let first = stage.add(elastic(-1.0, 12.0))?;
    let mut last = first;
    for place in 0..3u8 {
        last = stage.add(elastic(0.4 * f32::from(place), 0.0))?;
    }
    let bar = Body::kinematic(Shape::cuboid(at::<D>(0.5, 0.01, 1.0))).at(at::<D>(3.5, 0.55, 0.0));
    stage.add(bar.angular_velocity(D::Angular::axis(D::Angular::AXES - 1) * 90.0))?;
    stage.steps(8)?;
    expect(
        stage.read(first, 0)? < -0.3 && stage.read(last, 0)? > 1.5,
        "the blow did not run through",
    )?;
    stage.steps(12)
}

/// A character steps up onto a conveyor of flush tiles, which carries a crate over their seams.
fn character<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    for place in 1..5u8 {
        let tile =
            Body::fixed(Shape::cuboid(D::Vector::splat(0.5))).at(at::<D>(place.into(), -0.3, 0.0));
        stage.add(tile.surface_velocity(at::<D>(3.0, 0.0, 0.0)))?;
    }
    let load = stage.add(cube(1.9, 0.7, 0.0))?;
    let mut hero = Character::new(stage.world, CharacterSettings::new(1.8, 0.3), D::Vector::ZERO)?;
    for _ in 0..30 {
        hero.update(stage.world, CharacterInput::walk(at::<D>(2.0, 0.0, 0.0)), 1.0 / 60.0)?;
        stage.steps(1)?;
    }
    expect(stage.read(hero.body(), 1)? > 0.15, "the character did not step up")?;
    expect(stage.read(load, 0)? > 2.3, "the crate was not carried")
}

/// Goes on from a file that has some of everything, until a ball strikes its mortar.
fn resuming<D: Dim, S: Storage>(stage: &mut Stage<D, S>) -> Outcome {
    stage.world.load_bytes(SAVED[D::AXES - 2])?;
    let bonds = stage.world.bond_count();
    stage.steps(24)?;
    expect(stage.world.bond_count() < bonds, "the mortar did not crack")
}
