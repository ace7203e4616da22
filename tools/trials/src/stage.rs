//! A scene's bodies in the engine, seen from the ground's frame.

use glam::{DQuat, DVec3};
use ishigaki::math::{Rotation, Vector};
use ishigaki::{Body, BodyId, BodyKind, Collider, Dim, Error, Growable, Pose, World};

use crate::forms::Forms;
use crate::rocks;
use crate::scene::{Boxes, GRAVITY, Scene};
use crate::solid::{Shape, Solid};

/// A line of a drawing, in the world's frame, and whether it belongs to a piece.
pub type Line = ([DVec3; 2], bool);

/// A piece at one moment, in the ground's frame.
#[derive(Clone, Copy)]
pub struct State {
    pub solid: Solid,
    pub velocity: DVec3,
    /// In joules.
    pub spin_energy: f64,
}

pub struct Stage<'a, D: Dim> {
    pub world: World<D, Growable>,
    scene: &'a Scene,
    support: BodyId,
    /// From the ground's frame to the world's.
    frame: DQuat,
}

impl<'a, D: Forms> Stage<'a, D> {
    /// A world with the fixtures, and no pieces yet.
    pub fn new(scene: &'a Scene) -> Result<Self, Error> {
        let mut world = World::new();
        let frame = if scene.tilt.turns_ground { scene.tilt.rotation() } else { DQuat::IDENTITY };
        if !scene.tilt.turns_ground {
            world.set_gravity(narrow(scene.down() * GRAVITY))?;
        }
        let mut fixtures = Vec::new();
        for (index, solid) in scene.fixtures.iter().enumerate() {
            let mut collider = collider(&mut world, scene, solid.shape)?;
            if index == 0 && scene.boxes == Boxes::OnMesh {
                collider = collider.with_shape(D::top_as_mesh(&mut world, scene)?);
            }
            fixtures.push(collider.posed(pose(solid.center, solid.rotation)));
        }
        let kind = if scene.ride.is_some() { BodyKind::Kinematic } else { BodyKind::Fixed };
        let support =
            world.add_body(Body::new(kind, fixtures[0]).posed(pose(DVec3::ZERO, frame)))?;
        for &fixture in &fixtures[1..] {
            world.add_shape(support, fixture)?;
        }
        Ok(Self { world, scene, support, frame })
    }

    /// Adds a piece at rest. The ride must not have begun.
    pub fn add(&mut self, solid: &Solid, mass: f64) -> Result<BodyId, Error> {
        let pose = pose(self.frame * solid.center, self.frame * solid.rotation);
        let body = Body::dynamic(collider(&mut self.world, self.scene, solid.shape)?);
        self.world.add_body(body.posed(pose).mass(mass as f32))
    }

    pub fn drive(&mut self, velocity: DVec3) -> Result<(), Error> {
        self.world.body_mut(self.support)?.set_velocity(narrow(self.frame * velocity))
    }

    pub fn state(&self, id: BodyId, shape: Shape) -> Result<State, Error> {
        let (body, support) = (self.world.body(id)?, self.world.body(self.support)?);
        let rotation = widen_rotation::<D>(body.pose().rotation);
        let to_ground = self.frame.inverse();
        let center = to_ground * (widen(body.position()) - widen(support.position()));
        Ok(State {
            solid: Solid { shape, center, rotation: to_ground * rotation },
            velocity: to_ground * (widen(body.velocity()) - widen(support.velocity())),
            spin_energy: widen(body.angular_velocity()).dot(widen(body.angular_momentum())) / 2.0,
        })
    }

    /// The engine's own outlines, with the ride's travel taken off.
    pub fn outlines(&self) -> Result<Vec<Line>, Error> {
        let travel = widen(self.world.body(self.support)?.position());
        let mut lines = Vec::new();
        self.world.outlines(|line| {
            lines.push((line.ends.map(|end| widen(end) - travel), line.body != self.support));
        });
        Ok(lines)
    }
}

pub fn narrow<V: Vector>(vector: DVec3) -> V {
    V::from_fn(|axis| vector[axis] as f32)
}

pub fn widen(vector: impl Vector) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| f64::from(vector.get(axis))))
}

pub fn widen_rotation<D: Dim>(rotation: D::Rotation) -> DQuat {
    let [a, b, c, d] = rotation.components().map(f64::from);
    match D::AXES {
        2 => DQuat::from_rotation_z(b.atan2(a)),
        _ => DQuat::from_xyzw(a, b, c, d).normalize(),
    }
}

pub fn pose<D: Dim>(position: DVec3, rotation: DQuat) -> Pose<D> {
    let components = if D::AXES == 2 { (rotation * DVec3::X).extend(0.0) } else { rotation.into() };
    let rotation = D::Rotation::from_components(components.as_vec4().to_array());
    Pose { position: narrow(position), rotation }
}

/// A ball or a capsule; for any other shape, its box.
pub fn engine_shape<D: Dim>(shape: Shape) -> ishigaki::Shape<D> {
    match shape {
        Shape::Ball(radius) => ishigaki::Shape::ball(radius as f32),
        Shape::Capsule(half, radius) => ishigaki::Shape::capsule(half as f32, radius as f32),
        _ => ishigaki::Shape::cuboid(narrow(shape.core().0)),
    }
}

/// Any shape, with its geometry added to the world.
pub fn add_shape<D: Forms>(
    world: &mut World<D, Growable>,
    shape: Shape,
    box_as_hull: bool,
) -> Result<ishigaki::Shape<D>, Error> {
    let mut hull =
        |points: &[DVec3]| world.add_hull(&points.iter().map(|&at| narrow(at)).collect::<Vec<_>>());
    Ok(match shape {
        Shape::Cuboid(_) if box_as_hull => hull(&Solid::new(shape, DVec3::ZERO).corners())?,
        Shape::Rounded(half, radius) => {
            ishigaki::Shape::rounded_cuboid(narrow(half), radius as f32)
        }
        Shape::Cylinder(half, radius) => D::cylinder(half as f32, radius as f32),
        Shape::Rock(half, seed) => hull(&rocks::points(half, seed))?,
        _ => engine_shape(shape),
    })
}

fn collider<D: Forms>(
    world: &mut World<D, Growable>,
    scene: &Scene,
    shape: Shape,
) -> Result<Collider<D>, Error> {
    let collider = Collider::new(add_shape(world, shape, scene.boxes == Boxes::AsHulls)?);
    let is_round = !matches!(shape, Shape::Cuboid(_) | Shape::Rock(..));
    let rolling = if is_round { scene.rolling_resistance } else { 0.0 };
    Ok(collider.friction(scene.friction as f32).rolling_resistance(rolling as f32))
}
