//! Plays a setup in the engine, and records its bodies' states.

use std::fmt;
use std::panic::catch_unwind;

use glam::{DQuat, DVec3};
use ishigaki::math::Vector;
use ishigaki::{Body, BodyId, BodyKind, Collider, D2, D3, Dim, Error, Growable, Pose, World};

use super::fixtures::{Build, Panel};
use super::setup::{Frame, Mover, Setup};
use crate::forms::Forms;
use crate::scene::STEP;
use crate::solid::Dimension;
use crate::stage::{add_shape, narrow, pose, widen, widen_rotation};

/// A body at one moment, in the frame that the fixtures have then.
#[derive(Clone, Copy)]
pub struct State {
    /// Its own frame.
    pub frame: Frame,
    /// Its centre of mass.
    pub center: DVec3,
    /// Relative to the world, though in the fixtures' axes.
    pub velocity: DVec3,
    /// Likewise, in radians a second.
    pub spin: DVec3,
    /// In joules, spin included.
    pub kinetic: f64,
}

/// The state of each body at the start, and then after each step.
pub type Record = Vec<Vec<State>>;

/// Runs a setup, with each step cut into `refinement`. An error says how the engine gave up.
pub fn play(setup: &Setup, refinement: usize) -> Result<Record, String> {
    let played = catch_unwind(|| match setup.dimension {
        Dimension::Two => play_in::<D2>(setup, refinement),
        Dimension::Three => play_in::<D3>(setup, refinement),
    });
    played.map_err(|_| "it panicked")?.map_err(|error| error.to_string())
}

fn play_in<D: Forms>(
    setup: &Setup,
    refinement: usize,
) -> Result<Record, Box<dyn std::error::Error>> {
    let (mut rig, dt) = (Rig::<D>::new(setup)?, STEP / refinement as f64);
    let mut record = vec![rig.states()?];
    for step in 0..setup.steps {
        for part in 0..refinement {
            rig.drive(step as f64 * STEP + (part as f64 + 0.5) * dt)?;
            if !rig.world.step(dt as f32)?.had_room() {
                return Err(format!("step {} dropped something", step + 1).into());
            }
        }
        record.push(rig.states()?);
    }
    Ok(record)
}

struct Rig<'a, D: Dim> {
    world: World<D, Growable>,
    setup: &'a Setup,
    /// The fixtures, if they are kinematic.
    shaker: Option<BodyId>,
    bodies: Vec<BodyId>,
}

impl<'a, D: Forms> Rig<'a, D> {
    fn new(setup: &'a Setup) -> Result<Self, Error> {
        let mut rig = Self { world: World::new(), setup, shaker: None, bodies: Vec::new() };
        if !setup.has_gravity {
            rig.world.set_gravity(D::Vector::ZERO)?;
        }
        if !setup.has_bounce_threshold {
            rig.world.set_bounce_threshold(0.0)?;
        }
        let panels = setup.fixtures.panels(setup.dimension);
        let is_one_body = matches!(setup.build, Build::Shapes | Build::Hulls | Build::Mesh);
        for of_body in panels.chunks(if is_one_body { usize::MAX } else { 1 }) {
            let id = rig.add_fixture(of_body)?;
            rig.shaker = setup.shake.map(|_| id);
        }
        setup.movers.iter().try_for_each(|mover| rig.add_mover(mover))?;
        Ok(rig)
    }

    fn add_fixture(&mut self, panels: &[Panel]) -> Result<BodyId, Error> {
        let Setup { build, mut frame, shake, .. } = *self.setup;
        let mut colliders = Vec::new();
        if matches!(build, Build::Mesh | Build::Meshes) {
            let faces: Vec<_> = panels.iter().map(|panel| &panel.face[..]).collect();
            colliders.push(Collider::new(D::mesh(&mut self.world, &faces)?));
        } else {
            for solid in panels.iter().filter_map(|panel| panel.solid) {
                let shape = add_shape(&mut self.world, solid.shape, build == Build::Hulls)?;
                let mut collider = Collider::new(shape);
                if build == Build::OneWay {
                    collider = collider.one_way(narrow(DVec3::Y));
                }
                if matches!(build, Build::Bodies | Build::OneWay) {
                    frame = frame.place(solid.center, solid.rotation);
                } else {
                    collider = collider.posed(pose(solid.center, solid.rotation));
                }
                colliders.push(collider);
            }
        }
        let kind = if shake.is_some() { BodyKind::Kinematic } else { BodyKind::Fixed };
        self.add_body(kind, frame, &colliders)
    }

    fn add_mover(&mut self, mover: &Mover) -> Result<(), Error> {
        let mut colliders = Vec::new();
        for part in &mover.parts {
            let shape = add_shape(&mut self.world, part.shape, false)?;
            colliders.push(Collider::new(shape).posed(pose(part.center, part.rotation)));
        }
        let axes = self.setup.frame.rotation;
        let frame = self.setup.frame.place(mover.frame.origin, mover.frame.rotation);
        let id = self.add_body(BodyKind::Dynamic, frame, &colliders)?;
        self.bodies.push(id);
        let mut body = self.world.body_mut(id)?;
        body.set_mass(Some(mover.mass as f32))?;
        body.set_velocity(narrow(axes * mover.velocity))?;
        body.set_angular_velocity(narrow_spin::<D>(axes * mover.spin))?;
        body.set_rotation_locked(mover.is_locked)
    }

    fn add_body(
        &mut self,
        kind: BodyKind,
        frame: Frame,
        colliders: &[Collider<D>],
    ) -> Result<BodyId, Error> {
        let Setup { friction, restitution, .. } = *self.setup;
        let coated = |it: Collider<D>| it.friction(friction as f32).restitution(restitution as f32);
        let body = Body::new(kind, coated(colliders[0]));
        let id = self.world.add_body(body.posed(pose(frame.origin, frame.rotation)))?;
        for &collider in &colliders[1..] {
            self.world.add_shape(id, coated(collider))?;
        }
        Ok(id)
    }

    /// Sets the velocities and the forces of the step that has its middle at this time.
    fn drive(&mut self, time: f64) -> Result<(), Error> {
        if let Some((id, shake)) = self.shaker.zip(self.setup.shake) {
            let [velocity, spin] = shake.velocities(time);
            self.world.body_mut(id)?.set_velocity(narrow(velocity))?;
            self.world.body_mut(id)?.set_angular_velocity(narrow_spin::<D>(spin))?;
        }
        let axes = self.setup.frame.rotation;
        for (&id, mover) in self.bodies.iter().zip(&self.setup.movers) {
            if mover.load != DVec3::ZERO {
                self.world.body_mut(id)?.apply_force(narrow(axes * mover.load))?;
            }
            if let Some(walk) = mover.walk.map(|walk| axes * walk) {
                let across = widen(self.world.body(id)?.velocity()).reject_from(walk);
                self.world.body_mut(id)?.set_velocity(narrow(across + walk))?;
            }
        }
        Ok(())
    }

    fn states(&self) -> Result<Vec<State>, Error> {
        let fixtures = match self.shaker {
            Some(id) => widen_pose(self.world.body(id)?.pose()),
            None => self.setup.frame,
        };
        let view = fixtures.inverse();
        let state = |(&id, mover): (&BodyId, &Mover)| {
            let body = self.world.body(id)?;
            let (frame, velocity) = (widen_pose(body.pose()), widen(body.velocity()));
            let spin = widen_spin::<D>(body.angular_velocity());
            let spin_energy = spin.dot(widen_spin::<D>(body.angular_momentum())) / 2.0;
            Ok(State {
                frame: view.place(frame.origin, frame.rotation),
                center: view.place(widen(body.center_of_mass()), DQuat::IDENTITY).origin,
                velocity: view.rotation * velocity,
                spin: view.rotation * spin,
                kinetic: mover.mass * velocity.length_squared() / 2.0 + spin_energy,
            })
        };
        self.bodies.iter().zip(&self.setup.movers).map(state).collect()
    }
}

fn widen_pose<D: Dim>(pose: Pose<D>) -> Frame {
    Frame { origin: widen(pose.position), rotation: widen_rotation::<D>(pose.rotation) }
}

/// A spin in the plane is about z.
fn narrow_spin<D: Dim>(spin: DVec3) -> D::Angular {
    narrow(if D::AXES == 2 { DVec3::X * spin.z } else { spin })
}

fn widen_spin<D: Dim>(spin: D::Angular) -> DVec3 {
    if D::AXES == 2 { DVec3::Z * f64::from(spin.get(0)) } else { widen(spin) }
}

impl fmt::Debug for State {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { frame, velocity, spin, kinetic, .. } = self;
        write!(out, "{frame:?}, {velocity:.4} m/s, {spin:.3} rad/s, {kinetic:.5e} J")
    }
}
