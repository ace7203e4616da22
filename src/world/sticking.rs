//! Bodies that join whatever comes near.

use super::World;
use super::pairs::Pair;
use crate::{Event, Pipeline, StepReport};
use ishigaki_constraints::Joint;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, Pose};
use ishigaki_narrowphase::{cast_ray, distance};

/// How a sticky body joins others: by a point joint at its own surface, on the line between the
/// two centres, or where they are nearest if one is not dynamic. It joins a body once; if the joint
/// is removed, not again until they have parted.
///
/// ```
/// use ishigaki::d3::{Body, Shape, Sticky, Vec3, World};
///
/// let mut world = World::new();
/// let fruit = Body::dynamic(Shape::ball(0.04));
/// let green = world.add_body(fruit.sticky(Sticky::within(0.005)))?;
/// let ripe = world.add_body(fruit.at(Vec3::X * 0.082))?;
/// world.step(1.0 / 60.0)?;
/// assert!(world.are_joined(green, ripe)?);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Sticky {
    distance: f32,
    /// The high bytes of an `f32`. Every body stores a `Sticky`, and this keeps it to 8 bytes.
    breaking_force: [u8; 3],
    flags: u8,
}

impl Sticky {
    const ON: u8 = 1;
    const TO_STICKY: u8 = 2;
    const TO_FIXED: u8 = 4;

    pub(super) const NOT: Self = Self::within(0.0).with(Self::ON, false);

    /// Joins each dynamic body that is not sticky and whose surface comes within `distance`.
    pub const fn within(distance: f32) -> Self {
        Self { distance, breaking_force: [0; 3], flags: Self::ON }.breaking_force(f32::INFINITY)
    }

    /// Whether it joins other sticky bodies too.
    pub const fn also_sticky(self, to_sticky: bool) -> Self {
        self.with(Self::TO_STICKY, to_sticky)
    }

    /// Whether it joins fixed and kinematic bodies too.
    pub const fn also_fixed(self, to_fixed: bool) -> Self {
        self.with(Self::TO_FIXED, to_fixed)
    }

    /// The [`Joint::breaking_force`] of the joints that it makes, rounded down by at most 0.004%.
    /// By default they never break. Between two sticky bodies, the lesser force counts.
    /// A new joint must also stop the two from parting, so a weak one lets go of a fast body.
    pub const fn breaking_force(self, force: f32) -> Self {
        // A NaN that is one only by its low byte must not become infinity.
        let [high @ .., _] = if force.is_nan() { f32::NAN } else { force }.to_be_bytes();
        Self { breaking_force: high, ..self }
    }

    /// How near a body must come.
    pub const fn distance(self) -> f32 {
        self.distance
    }

    /// Whether [`also_sticky`](Self::also_sticky) is on.
    pub const fn joins_sticky(self) -> bool {
        self.has(Self::TO_STICKY)
    }

    /// Whether [`also_fixed`](Self::also_fixed) is on.
    pub const fn joins_fixed(self) -> bool {
        self.has(Self::TO_FIXED)
    }

    /// Its [`breaking_force`](Self::breaking_force); infinite if it has none.
    pub const fn get_breaking_force(self) -> f32 {
        let [a, b, c] = self.breaking_force;
        f32::from_be_bytes([a, b, c, 0])
    }

    const fn with(self, flag: u8, on: bool) -> Self {
        Self { flags: if on { self.flags | flag } else { self.flags & !flag }, ..self }
    }

    const fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// How far beyond its surface the body must look for pairs.
    #[inline]
    pub(super) fn reach(self) -> f32 {
        self.distance
    }

    pub(super) fn get(self) -> Option<Self> {
        self.has(Self::ON).then_some(self)
    }
}

impl core::fmt::Debug for Sticky {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Sticky")
            .field("distance", &self.distance)
            .field("also_sticky", &self.joins_sticky())
            .field("also_fixed", &self.joins_fixed())
            .field("breaking_force", &self.get_breaking_force())
            .finish()
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn checked_sticky(&self, sticky: Option<Sticky>) -> Result<Sticky, Error> {
        let Some(sticky) = sticky else { return Ok(Sticky::NOT) };
        self.limits().check_distance("sticking distance", sticky.distance)?;
        if !S::HAS_JOINTS {
            return Err(Error::Full(ishigaki_core::Capacity::Joints));
        }
        let mut joint = Joint::point(D::Vector::ZERO).breaking_force(sticky.get_breaking_force());
        joint.attach([Pose::<D>::IDENTITY; 2], self.length_unit())?;
        match P::sticky_joint(joint) {
            Some(_) => Ok(sticky),
            None => Err(Error::unsupported(
                "this world's joint type cannot stick",
                "implement Pipeline::sticky_joint",
            )),
        }
    }

    /// Which of two bodies would stick to the other.
    pub(super) fn sticker(&self, bodies: [u32; 2]) -> Option<usize> {
        (0..2).filter(|_| S::HAS_JOINTS).find(|&side| {
            let [own, other] =
                [side, 1 - side].map(|side| self.bodies.records[bodies[side] as usize].sticky);
            own.has(Sticky::ON)
                && (own.joins_sticky() || !other.has(Sticky::ON))
                && (own.joins_fixed() || self.bodies.is_dynamic(bodies[1 - side]))
        })
    }

    /// Joins the bodies of a sticky pair if they are near enough. Returns false if it must be
    /// tried again for lack of room.
    pub(super) fn stick(&mut self, index: u32, report: &mut StepReport) -> bool {
        let Pair { mut shapes, contact, .. } = self.pairs.records[index as usize];
        let Some(side) = self.sticker(shapes.map(|shape| self.shapes.body(shape))) else {
            return true;
        };
        shapes.swap(0, side);
        let [own, other] = shapes.map(|shape| &self.shapes.records[shape as usize]);
        let bodies = [own.body, other.body];
        let poses = [own, other].map(|shape| shape.pose(&self.bodies.rigid[shape.body as usize]));
        let nearest = distance([&own.collider.shape, &other.collider.shape], poses);
        let reach = max(
            self.bodies.records[own.body as usize].sticky.distance,
            own.tolerances(self.length_unit()).slop(),
        );
        let pressed =
            self.pairs.contacts.get(contact as usize).is_some_and(|contact| contact.impulse > 0.0);
        if nearest.distance > reach && !pressed {
            return true;
        }

        if self.joints.between(&self.bodies, bodies[0], bodies[1]).next().is_none() {
            // The centre of a floor or a wall says nothing about where it is touched.
            let to_center = (poses[1].position - poses[0].position)
                .direction()
                .filter(|_| self.bodies.is_dynamic(other.body));
            let surface = || {
                let shape = &own.collider.shape;
                let outwards = to_center.unwrap_or(nearest.normal) * (2.0 * shape.outer_radius());
                cast_ray(shape, &poses[0], poses[0].position + outwards, -outwards)
            };
            let anchor = (self.bodies.is_dynamic(own.body).then(surface).flatten())
                .map_or(nearest.points[0], |hit| hit.point);
            let [a, b] =
                bodies.map(|body| self.bodies.records[body as usize].sticky.get_breaking_force());
            // Joined as if they only touched, or the joint would hold an overlap that the contact fights.
            let on_other = anchor + nearest.normal * min(nearest.distance, 0.0);
            let [own_pose, other_pose] = bodies.map(|body| self.bodies.pose(body));
            let joint =
                Joint::point_local(own_pose.to_local(anchor), other_pose.to_local(on_other))
                    .breaking_force(min(a, b));
            match P::sticky_joint(joint).map(|joint| self.join(bodies, joint)) {
                Some(Ok(joint)) => {
                    _ = self.events.push(Event::Stuck {
                        bodies: bodies.map(|body| self.bodies.id(body)),
                        joint,
                    })
                }
                _ => {
                    report.joints_needed =
                        Some(report.joints_needed.unwrap_or_else(|| self.joint_count()) + 1);
                    return false;
                }
            }
        }
        if self.pairs.is_living(index) {
            self.pairs.records[index as usize].flags.set(Pair::STICKY, false);
        }
        true
    }
}
