//! Makes one call, and checks its answer against the ledger.

use super::input::Input;
use super::ledger::Ledger;
use super::space::Space;
use super::{BODIES, EXCLUSIONS, JOINTS, PAIRS, SHAPES, TARGETS};
use ishigaki::math::{Inertia, Vector};
use ishigaki::{
    BodyId, BodyKind, Capacity, Collider, Dim, Error, Filter, JointId, Mortar, Pose, Preset, Shape,
    ShapeId, Storage, World,
};

pub struct Caller<'a, D: Dim, S: Storage> {
    pub world: &'a mut World<D, S>,
    pub ledger: &'a mut Ledger<D>,
    pub input: Input<'a>,
    /// Whether the storage has the model's capacities. If not, calls beyond them are not made.
    pub fixed: bool,
    /// The errors that the model foresees. Any of them may be given.
    pub foreseen: Vec<Error>,
    /// The call ran out of room for events, joints or words, which growable storage never does.
    pub overflowed: bool,
}

/// Stands for any `Error::Unsupported`.
pub const UNSUPPORTED: Error = Error::unsupported("", "");

fn is_surface<D: Dim>(shape: Shape<D>) -> bool {
    matches!(shape, Shape::Geometry { kind, .. } if kind.is_surface())
}

fn is_massless<D: Dim>(shape: Shape<D>) -> bool {
    matches!(shape, Shape::HalfSpace { .. }) || is_surface(shape)
}

fn components(vector: impl Vector) -> [f32; 3] {
    [0, 1, 2].map(|axis| vector.get(axis))
}

impl<D: Space, S: Storage> Caller<'_, D, S> {
    /// Returns whether the call was accepted.
    pub fn call(&mut self) -> bool {
        let verb = self.input.below(46);
        let answer = match verb {
            0..10 => self.step(),
            10..16 => self.add_body(),
            16..19 => self.edit_shapes(),
            19..22 => self.edit_joints(),
            22..29 => self.edit_body(),
            29..32 => self.edit_world(),
            32 => self.switch_pair(),
            33..36 => self.move_to(),
            36..39 => self.edit_geometry(),
            39..44 => self.edit_characters(),
            44 => self.reload(),
            _ => self.ask(),
        };
        let (foreseen, Input { invalid, wild, .. }) = (&self.foreseen, &self.input);
        let fits = match answer {
            Ok(()) => foreseen.is_empty() && !invalid,
            Err(Error::NotFinite { .. } | Error::OutOfRange { .. } | Error::BadElement { .. }) => {
                *invalid || *wild
            }
            Err(Error::Unsupported { .. }) => foreseen.contains(&UNSUPPORTED),
            Err(error) => foreseen.contains(&error),
        };
        assert!(fits, "call {verb} gave {answer:?}; foresaw {foreseen:?}, invalid: {invalid}");
        answer.is_ok()
    }

    pub fn foresee(&mut self, condition: bool, error: Error) {
        self.foreseen.extend(condition.then_some(error));
    }

    pub fn room(&mut self, full: bool, capacity: Capacity) -> Result<(), Error> {
        self.foresee(full, Error::Full(capacity));
        if full && !self.fixed { Err(Error::Full(capacity)) } else { Ok(()) }
    }

    /// An id that is stale or was never given out, or else one of `living` entries.
    pub fn pick<T: Copy>(&mut self, living: &[T], gone: &[T], unknown: T, error: Error) -> T {
        if living.is_empty() || self.input.one_in(16) {
            self.foreseen.push(error);
            if gone.is_empty() { unknown } else { self.input.one_of(gone) }
        } else {
            self.input.one_of(living)
        }
    }

    fn body(&mut self) -> (BodyId, BodyKind) {
        let ghost = |id| (id, BodyKind::Dynamic);
        let gone: Vec<_> = self.ledger.gone_bodies.iter().copied().map(ghost).collect();
        self.pick(
            &self.ledger.bodies.clone(),
            &gone,
            ghost(BodyId::from_bits(0)),
            Error::BodyNotFound,
        )
    }

    fn step(&mut self) -> Result<(), Error> {
        let dt = self.input.dt(&[0.0, 1e-9, 1e-6, 1e-3, 0.1, 0.7]);
        self.step_by(dt)
    }

    pub fn step_by(&mut self, dt: f32) -> Result<(), Error> {
        let report = self.world.step(dt)?;
        for (id, target) in self.ledger.targets.extract_if(.., |_| dt > 0.0) {
            assert_eq!(components(self.world.body(id)?.position()), target, "a move fell short");
        }
        self.overflowed = report.events_needed.or(report.joints_needed).is_some();
        self.ledger.follow_or_catch_up(self.world, report.events_needed.is_some());
        self.overflowed |= self.ledger.joints.len() > JOINTS;
        Ok(())
    }

    fn collider(&mut self) -> Collider<D> {
        let has_geometry = !self.ledger.geometries.is_empty();
        let handle = if has_geometry && self.input.one_in(4) { self.handle() } else { None };
        let shape = handle.unwrap_or_else(|| self.input.shape());
        self.input.collider(shape)
    }

    fn add_body(&mut self) -> Result<(), Error> {
        let (mut kind, collider) = (self.input.kind(), self.collider());
        // Few would be accepted otherwise.
        if is_surface(collider.shape()) && self.input.one_in(2) {
            kind = BodyKind::Fixed;
        }
        let body = self.input.body(kind, collider);
        self.foresee(kind == BodyKind::Dynamic && is_massless(collider.shape()), UNSUPPORTED);
        self.room_for_body()?;
        let id = self.world.add_body(body)?;
        self.note_body(id, kind, collider.shape());
        Ok(())
    }

    pub fn room_for_body(&mut self) -> Result<(), Error> {
        self.room(self.ledger.bodies.len() == BODIES, Capacity::Bodies)?;
        self.room(self.ledger.shapes.len() == SHAPES, Capacity::Shapes)
    }

    pub fn note_body(&mut self, id: BodyId, kind: BodyKind, shape: Shape<D>) {
        assert!(!self.ledger.gone_bodies.contains(&id), "an id was given out twice");
        self.ledger.bodies.push((id, kind));
        self.ledger.shapes.push((self.world.body(id).unwrap().first_shape(), id, shape));
    }

    fn edit_shapes(&mut self) -> Result<(), Error> {
        let verb = self.input.below(3);
        if verb == 0 {
            let ((body, kind), collider) = (self.body(), self.collider());
            self.foresee(kind == BodyKind::Dynamic && is_massless(collider.shape()), UNSUPPORTED);
            self.room(self.ledger.shapes.len() == SHAPES, Capacity::Shapes)?;
            let id = self.world.add_shape(body, collider)?;
            self.ledger.shapes.push((id, body, collider.shape()));
            return Ok(());
        }
        let living: Vec<_> = self.ledger.shapes.iter().map(|entry| entry.0).collect();
        let gone = self.ledger.gone_shapes.clone();
        let id = self.pick(&living, &gone, ShapeId::from_bits(u64::MAX), Error::ShapeNotFound);
        let Some(at) = living.iter().position(|&shape| shape == id) else {
            return self.world.remove_shape(id);
        };
        let body = self.ledger.shapes[at].1;
        if verb == 1 {
            self.foresee(
                self.ledger.shapes.iter().filter(|s| s.1 == body).count() == 1,
                UNSUPPORTED,
            );
            self.world.remove_shape(id)?;
            self.ledger.gone_shapes.push(self.ledger.shapes.remove(at).0);
        } else {
            let collider = self.collider();
            let dynamic = self.ledger.bodies.contains(&(body, BodyKind::Dynamic));
            self.foresee(dynamic && is_massless(collider.shape()), UNSUPPORTED);
            self.world.set_collider(id, collider)?;
            self.ledger.shapes[at].2 = collider.shape();
        }
        Ok(())
    }

    fn edit_joints(&mut self) -> Result<(), Error> {
        let verb = self.input.below(5);
        if verb == 0 || verb == 4 {
            let living: Vec<_> = self.ledger.joints.iter().map(|entry| entry.0).collect();
            let gone = self.ledger.gone_joints.clone();
            let id = self.pick(&living, &gone, JointId::from_bits(7), Error::JointNotFound);
            if verb == 4 {
                return self.world.set_joint(id, self.input.joint());
            }
            return self.world.remove_joint(id).map(|()| self.ledger.remove_joint(id));
        }
        let (b, joint) = (self.body().0, self.input.joint());
        let a = if verb == 1 { b } else { self.body().0 };
        self.foresee(verb != 1 && a == b, Error::SameBody);
        self.room(self.ledger.joints.len() >= JOINTS, Capacity::Joints)?;
        let id =
            if verb == 1 { self.world.pin(b, joint) } else { self.world.add_joint(a, b, joint) }?;
        self.ledger.joints.push((id, [a, b]));
        Ok(())
    }

    fn edit_body(&mut self) -> Result<(), Error> {
        let ((id, kind), verb) = (self.body(), self.input.below(12));
        if verb < 2 {
            return self.world.remove_body(id).map(|()| self.ledger.remove_body(id));
        }
        let locked = self.world.body(id)?.is_rotation_locked();
        let (input, mut body) = (&mut self.input, self.world.body_mut(id)?);
        let (unsupported, answer) = match verb {
            2 | 3 => (false, body.set_pose(input.pose())),
            4 => {
                let velocity = input.vector(5.0);
                (
                    kind == BodyKind::Fixed && velocity != D::Vector::ZERO,
                    body.set_velocity(velocity),
                )
            }
            5 => {
                let spin = input.vector(10.0);
                let held = kind == BodyKind::Fixed || locked;
                (held && spin != D::Angular::ZERO, body.set_angular_velocity(spin))
            }
            6 => (kind != BodyKind::Dynamic, body.apply_impulse(input.vector(20.0))),
            7 => {
                let (force, point): (_, D::Vector) = (input.vector(50.0), input.vector(1.0));
                let now = body.get();
                // On a small body that has been flung far from the point, even a tame force is too much.
                let torque = D::cross(point - now.center_of_mass(), force);
                let spin_up = components(now.inertia().inverted().times(torque));
                input.invalid |= !input.wild && spin_up.iter().any(|rate| rate.abs() > 1e8);
                (kind != BodyKind::Dynamic, body.apply_force_at(force, point))
            }
            8 => (false, body.set_mass(Some(input.positive(50.0)))),
            9 => (false, body.set_rotation_locked(!locked)),
            _ => {
                let kind = input.kind();
                let massless =
                    self.ledger.shapes.iter().any(|shape| shape.1 == id && is_massless(shape.2));
                let answer = body.set_kind(kind);
                for entry in self.ledger.bodies.iter_mut().filter(|e| e.0 == id && answer.is_ok()) {
                    entry.1 = kind;
                }
                (massless && kind == BodyKind::Dynamic, answer)
            }
        };
        self.foresee(unsupported, UNSUPPORTED);
        let is_placed_or_driven = (2..=5).contains(&verb) && answer.is_ok();
        if is_placed_or_driven || self.world.body(id)?.kind() != kind {
            self.ledger.cancel_target(id);
        }
        answer
    }

    fn move_to(&mut self) -> Result<(), Error> {
        // Few bodies are kinematic, so the next of those is taken if there is any.
        let (picked, bodies) = (self.body(), &self.ledger.bodies);
        let mut onwards = bodies.iter().skip_while(|&&entry| entry != picked);
        let (id, kind) = *onwards.find(|e| e.1 == BodyKind::Kinematic).unwrap_or(&picked);
        let (body, mut pose) = (self.world.body(id)?, self.input.pose());
        if body.is_rotation_locked() {
            pose = Pose { position: pose.position, ..body.pose() };
        }
        self.foresee(kind != BodyKind::Kinematic, UNSUPPORTED);
        let others = self.ledger.targets.iter().filter(|entry| entry.0 != id).count();
        self.room(others == TARGETS, Capacity::Targets)?;
        self.world.body_mut(id)?.move_to(pose)?;
        self.ledger.cancel_target(id);
        self.ledger.targets.push((id, components(pose.position)));
        Ok(())
    }

    fn switch_pair(&mut self) -> Result<(), Error> {
        let (a, b, collides) = (self.body().0, self.body().0, self.input.one_in(3));
        let pair = [a.min(b), a.max(b)];
        self.foresee(a == b, UNSUPPORTED);
        let others = self.ledger.exclusions.iter().filter(|&&other| other != pair).count();
        self.room(!collides && others == EXCLUSIONS, Capacity::Exclusions)?;
        self.world.set_pair_collides(a, b, collides)?;
        self.ledger.exclusions.retain(|&other| other != pair);
        self.ledger.exclusions.extend((!collides).then_some(pair));
        Ok(())
    }

    /// The queries with a shape agree with each other, and the loads are those of living bodies.
    fn ask(&mut self) -> Result<(), Error> {
        let (input, world) = (&mut self.input, &*self.world);
        let (ball, pose, travel) = (Shape::ball(input.size()), input.pose(), input.vector(4.0));
        let filter = Filter::SOLID.one_way(input.one_in(2));
        let is_living =
            |shape, body| self.ledger.shapes.iter().any(|s| (s.0, s.1) == (shape, body));
        let hits: Vec<_> = world.cast_shape_all(ball, pose, travel, filter)?.collect();
        assert!(hits.is_sorted_by_key(|hit| hit.fraction));
        assert!(hits.iter().all(|hit| is_living(hit.shape, hit.body)));
        assert_eq!(world.cast_shape(ball, pose, travel, filter)?.is_some(), !hits.is_empty());
        world.collide_shape(ball, pose, 0.1, filter, |contact| {
            assert!(is_living(contact.shape, contact.body) && contact.distance <= 0.1);
        })?;
        for load in world.loads() {
            assert!(self.ledger.bodies.contains(&(load.bodies[0], BodyKind::Dynamic)));
            assert!(!load.utilization().is_nan(), "{load:?} has no utilization");
        }
        Ok(())
    }

    fn edit_world(&mut self) -> Result<(), Error> {
        let (world, input) = (&mut *self.world, &mut self.input);
        match input.below(12) {
            0 | 1 => world.set_gravity(input.vector(10.0))?,
            2 => world.set_sleeping(!world.is_sleeping_enabled()),
            3 => world.set_preset(input.one_of(&[Preset::Substep, Preset::TopDown])),
            4 => world.set_pair_limit(input.one_of(&[PAIRS, PAIRS, 6, 0])),
            5 => {
                _ = world.blast(
                    input.vector(1.0),
                    input.positive(2.0),
                    input.number(5.0),
                    Filter::SOLID,
                )?
            }
            6 => {
                let weak = Mortar::new(1e4, 1e4);
                let mortar = input.one_of(&[weak, weak, weak.crushing(1e4), Mortar::LIME]);
                let answer = world.bond_touching(mortar.also_fixed(true));
                assert!(matches!(answer, Ok(_) | Err(Error::Full(Capacity::Pairs))));
            }
            7 if input.one_in(4) => world.settle_asleep()?,
            8 => world.set_refinement_cap(super::refinement_cap(input.below(8) as u32)),
            _ => {
                if let Some(hit) =
                    world.cast_ray(input.vector(2.0), input.vector(4.0), Filter::SOLID)?
                {
                    assert!(self.ledger.shapes.iter().any(|s| (s.0, s.1) == (hit.shape, hit.body)));
                    assert!((0.0..=1.0).contains(&hit.fraction));
                }
            }
        }
        Ok(())
    }
}
