//! A character in a scene that is described in metres with y up, wherever and however large it really is.

use crate::support::*;

pub const HEIGHT: f32 = 1.8;
pub const RADIUS: f32 = 0.3;
/// The defaults for that height.
pub const STEP: f32 = 0.36;
pub const ACCELERATION: f32 = 36.0;
pub const MASS: f32 = 80.0;
/// How exactly a character is placed, in metres.
pub const EXACT: f32 = 1.5e-3;
/// How far a scene reaches along z each way.
const DEPTH: f32 = 20.0;

/// What a profile is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Mesh,
    Boxes,
    Tiles,
}

pub trait Level: Space {
    /// A mesh through some rows of points that run along z, with its front on the left of them.
    fn mesh(world: &mut Heap<Self>, rows: &[[Self::Vector; 2]]) -> Result<Shape<Self>, Error>;
}

impl Level for D2 {
    fn mesh(world: &mut Heap<D2>, rows: &[[glam::Vec2; 2]]) -> Result<Shape<D2>, Error> {
        let points: Vec<_> = rows.iter().rev().map(|row| row[0]).collect();
        world.add_geometry(&geometry::Mesh::chain(&points))
    }
}

impl Level for D3 {
    fn mesh(world: &mut Heap<D3>, rows: &[[glam::Vec3; 2]]) -> Result<Shape<D3>, Error> {
        let quad = |at| [[at, at + 1, at + 2], [at + 1, at + 3, at + 2]];
        let triangles: Vec<_> = (0..rows.len() as u32 - 1).flat_map(|row| quad(2 * row)).collect();
        world.add_mesh(rows.as_flattened(), &triangles)
    }
}

pub struct Rig<D: Level> {
    pub world: Heap<D>,
    pub hero: Character<D>,
    pub form: Form,
    place: Pose<D>,
    scale: f32,
}

/// Plays a scene as it is, moved, tilted, in pixels, and as a miniature.
pub fn everywhere<D: Level>(play: &dyn Fn(&mut Rig<D>) -> Outcome) -> Outcome {
    placings().into_iter().try_for_each(|placing| play(&mut Rig::new(placing, Form::Boxes)?))
}

/// The same, in each form.
pub fn on_every_level<D: Level>(play: &dyn Fn(&mut Rig<D>) -> Outcome) -> Outcome {
    [Form::Mesh, Form::Boxes, Form::Tiles].into_iter().try_for_each(|form| {
        placings().into_iter().try_for_each(|placing| play(&mut Rig::new(placing, form)?))
    })
}

/// The pose of a scene, its scale, and the length unit.
type Placing<D> = (Pose<D>, f32, f32);

fn placings<D: Dim>() -> [Placing<D>; 5] {
    let tilt = D::Rotation::from_turn(xyz(2.0, 0.7, -1.1));
    [
        (Pose::IDENTITY, 1.0, 1.0),
        (Pose::at(xyz(170.0, -90.0, 130.0)), 1.0, 1.0),
        (Pose { position: xyz(3.0, 2.0, 1.0), rotation: tilt }, 1.0, 1.0),
        (Pose::new(D::Vector::ZERO, turned::<D>(PI)), 100.0, 100.0),
        (Pose::IDENTITY, 0.1, 1.0),
    ]
}

impl<D: Level> Rig<D> {
    pub fn plain() -> Result<Self, Error> {
        Self::new(placings()[0], Form::Boxes)
    }

    fn new(placing @ (place, scale, unit): Placing<D>, form: Form) -> Result<Self, Error> {
        println!("{form:?} at {placing:?}");
        let mut world = Heap::<D>::new();
        world.set_length_unit(unit)?;
        world.set_gravity(place.rotation.apply(xy(0.0, -G * scale)))?;
        let settings = CharacterSettings::new(HEIGHT * scale, RADIUS * scale);
        let hero = Character::new(&mut world, settings, place.position)?;
        Ok(Self { world, hero, form, place, scale })
    }

    pub fn length(&self, metres: f32) -> f32 {
        metres * self.scale
    }

    /// A displacement or a velocity of the scene, in the world.
    pub fn vector(&self, vector: D::Vector) -> D::Vector {
        self.place.rotation.apply(vector * self.scale)
    }

    pub fn spin(&self, spin: D::Angular) -> D::Angular {
        self.place.rotation.apply_angular(spin)
    }

    pub fn pose(&self, x: f32, y: f32, angle: f32) -> Pose<D> {
        self.place.compose(&Pose::new(xy::<D::Vector>(x, y) * self.scale, turned::<D>(angle)))
    }

    /// A displacement or a velocity of the world, in the scene.
    pub fn seen(&self, vector: D::Vector) -> D::Vector {
        self.place.rotation.apply_inverse(vector) / self.scale
    }

    pub fn position(&self, body: BodyId) -> D::Vector {
        self.seen(self.world.position(body) - self.place.position)
    }

    pub fn feet(&self) -> D::Vector {
        self.position(self.hero.body())
    }

    pub fn velocity(&self) -> D::Vector {
        self.seen(self.hero.velocity())
    }

    pub fn is_grounded(&self) -> bool {
        self.hero.ground().is_some()
    }

    /// A box with these half extents, to add. If it is dynamic, it is as deep as it is wide.
    pub fn block(&self, kind: BodyKind, [half_x, half_y]: [f32; 2], [x, y]: [f32; 2]) -> Body<D> {
        let depth = if kind == BodyKind::Dynamic { half_x } else { DEPTH };
        let half = xyz::<D::Vector>(half_x, half_y, depth) * self.scale;
        Body::new(kind, Shape::cuboid(half)).posed(self.pose(x, y, 0.0))
    }

    pub fn fixed(&mut self, half: [f32; 2], at: [f32; 2]) -> BodyId {
        self.world.add(self.block(BodyKind::Fixed, half, at))
    }

    pub fn moving(&mut self, half: [f32; 2], at: [f32; 2], [x, y]: [f32; 2]) -> BodyId {
        self.world.add(self.block(BodyKind::Kinematic, half, at).velocity(self.vector(xy(x, y))))
    }

    /// A floor at y = 0.
    pub fn floor(&mut self) -> BodyId {
        self.fixed([30.0, 0.5], [0.0, -0.5])
    }

    /// Fixed ground that is solid on the right of a `profile`, with a seam every 0.7 m unless it is of boxes.
    pub fn terrain(&mut self, profile: &[[f32; 2]]) -> Outcome {
        let mut points = vec![glam::Vec2::from(profile[0])];
        for ends in profile.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(glam::Vec2::from);
            let cuts =
                if self.form == Form::Boxes { 1.0 } else { (from.distance(to) / 0.7).ceil() };
            points.extend((1..=cuts as u32).map(|cut| from.lerp(to, cut as f32 / cuts)));
        }
        if self.form == Form::Mesh {
            let row = |at: &glam::Vec2| {
                [-DEPTH, DEPTH].map(|z| xyz::<D::Vector>(at.x, at.y, z) * self.scale)
            };
            let rows: Vec<_> = points.iter().map(row).collect();
            let mesh = D::mesh(&mut self.world, &rows)?;
            return self.world.add_body(Body::fixed(mesh).posed(self.place)).map(drop);
        }
        for ends in points.windows(2) {
            let (along, half_thickness) = (ends[1] - ends[0], 0.04);
            let middle = ends[0] + along * 0.5 - along.perp().normalize() * half_thickness;
            let tile =
                self.block(BodyKind::Fixed, [0.5 * along.length(), half_thickness], [0.0; 2]);
            self.world.add(tile.posed(self.pose(middle.x, middle.y, along.to_angle())));
        }
        Ok(())
    }

    /// Puts the character there at rest.
    pub fn put(&mut self, x: f32, y: f32) -> Outcome {
        let position = self.pose(x, y, 0.0).position;
        self.world.body_mut(self.hero.body())?.set_position(position)?;
        self.hero.launch(D::Vector::ZERO)
    }

    pub fn configure(
        &mut self,
        change: impl Fn(CharacterSettings) -> CharacterSettings,
    ) -> Outcome {
        self.hero.set_settings(&mut self.world, change(self.hero.settings()))
    }

    /// To walk along x.
    pub fn walk(&self, speed: f32) -> CharacterInput<D> {
        CharacterInput::walk(self.vector(xy(speed, 0.0)))
    }

    /// Plays one step, and returns how the feet moved.
    pub fn step(&mut self, input: CharacterInput<D>) -> D::Vector {
        let before = self.feet();
        self.hero.update(&mut self.world, input, DT).unwrap();
        self.world.step(DT).unwrap();
        self.feet() - before
    }

    /// Plays for some time, and shows `watch` each step with how the feet moved.
    pub fn watch(
        &mut self,
        seconds: f32,
        input: CharacterInput<D>,
        watch: &mut dyn FnMut(&Self, D::Vector),
    ) {
        for _ in 0..(seconds / DT).round() as usize {
            let moved = self.step(input);
            watch(self, moved);
        }
    }

    /// Walks along x for some time.
    pub fn run(&mut self, seconds: f32, speed: f32) {
        self.watch(seconds, self.walk(speed), &mut |_, _| {});
    }

    /// The same, on the ground at every step.
    #[track_caller]
    pub fn run_grounded(&mut self, seconds: f32, speed: f32) {
        for _ in 0..(seconds / DT).round() as usize {
            self.step(self.walk(speed));
            assert!(self.is_grounded(), "in the air at {:?}", self.feet());
        }
    }

    /// Checks that it stays on the ground and does not stir for a second, though it walks at `speed`.
    #[track_caller]
    pub fn assert_held(&mut self, speed: f32) {
        let start = self.feet();
        for _ in 0..60 {
            self.run_grounded(DT, speed);
            assert_near(self.feet(), start, 3e-4);
        }
    }
}

/// How far a character goes in `seconds` from rest. Each step is made at the speed that it ends with.
pub fn distance_from_rest(speed: f32, seconds: f32) -> f32 {
    let steps = 1..=(seconds / DT).round() as u32;
    steps.map(|step| (ACCELERATION * DT * step as f32).min(speed) * DT).sum()
}

/// How far the feet are above a slope, straight below them, when the round foot rests on it.
pub fn hover(angle: f32) -> f32 {
    RADIUS * (1.0 / angle.cos() - 1.0)
}
