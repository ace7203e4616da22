//! Reading where the load goes in a structure.

use crate::world::features::stresses;
use crate::world::scene::{BodyIndex, ContactIndex, Scene, bodies_at};
use crate::{Pipeline, World};
use ishigaki_core::math::{Vector, clamp, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim};

/// What a contact between two bodies bears, as the last step or [`settle`](World::settle) left it.
///
/// *Joint* is the mason's word here, for where two stones meet. A [`Joint`](crate::Joint) has no `Load`, but a
/// [`force`](crate::JointRef::force) of its own. Forces are in newtons, if lengths are in metres.
///
/// The four shares say how near the joint is to giving way in each manner: 0 is unloaded, and 1 is the limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load<D: Dim> {
    /// The body that the force is on, then the one that exerts it.
    pub bodies: [BodyId; 2],
    /// The middle of the joint.
    pub point: D::Vector,
    /// The unit vector across the joint, into the first body.
    pub normal: D::Vector,
    /// The area of the joint, or in 2D its length. Once it has opened wide, only its hinge is left.
    pub area: f32,
    /// The force on the first body, friction included.
    pub force: D::Vector,
    /// The torque on the first body, about `point`.
    pub torque: D::Angular,
    /// Where the line of thrust crosses the joint. Mortar can hold it outside the joint, and one that
    /// is pulled apart has none.
    pub center_of_pressure: Option<D::Vector>,
    /// Whether mortar joins the two.
    pub bonded: bool,
    /// The shear or the torsion, over what friction and mortar hold.
    pub sliding: f32,
    /// How far the centre of pressure lies from the middle towards the edge. At 1, a dry joint opens as a hinge.
    pub hinging: f32,
    /// The greatest pull in its mortar, over the tensile strength; 0 for a dry joint.
    pub cracking: f32,
    /// The greatest pressure in its mortar, over the crushing strength; 0 for a dry joint.
    pub crushing: f32,
}

impl<D: Dim> Load<D> {
    /// The greatest of the shares by which the joint can fail. Mortar does not hinge until it has cracked.
    pub fn utilization(&self) -> f32 {
        max(
            self.sliding,
            if self.bonded { max(self.cracking, self.crushing) } else { self.hinging },
        )
    }

    /// A contact as one of its bodies feels it, if it bears anything or is bonded.
    pub(super) fn new<S: Storage, P: Pipeline<D, S>>(
        scene: &Scene<D, S, P>,
        index: ContactIndex,
        body: BodyIndex,
    ) -> Option<Self> {
        let (contact, cache) = (&scene.contacts.list[index], &scene.contacts.caches[index]);
        let (load, bonded) = (contact.load(), contact.is_bonded());
        if !(bonded || load > 0.0) {
            return None;
        }
        let [first, second] = bodies_at(contact.bodies);
        let (other, sign) = if body == second { (first, 1.0) } else { (second, -1.0) };
        let (origin, middle) = (scene.bodies.rigid[first].center, contact.middle());
        let pushes = contact.offsets().iter().zip(contact.forces());
        let moment = pushes.fold(D::Vector::ZERO, |sum, (&at, &force)| sum + (at - middle) * force);
        let torque = D::cross(moment, contact.normal)
            + D::cross(contact.friction_point() - middle, contact.friction_force)
            + contact.torque;
        let pressure = (load > 0.0).then(|| middle + moment / load);
        let [cracking, crushing] =
            if bonded { stresses::cracking_and_crushing(contact, cache) } else { [0.0; 2] };
        let share = |share| clamp(share, 0.0, 1.0);
        Some(Self {
            bodies: scene.bodies.ids([body, other]),
            point: origin + middle,
            normal: contact.normal * sign,
            area: stresses::area::<D>(contact.offsets().iter().copied()),
            force: (contact.normal * load + contact.friction_force) * sign,
            torque: torque * sign,
            center_of_pressure: pressure.map(|pressure| origin + pressure),
            bonded,
            sliding: share(stresses::sliding(contact)),
            hinging: pressure.map_or(1.0, |pressure| share(stresses::hinging(contact, pressure))),
            cracking: share(cracking),
            crushing: share(crushing),
        })
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Each contact that bears a load or is bonded, once, asleep or not. The first of its bodies is dynamic.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::fixed(Shape::half_space(Vec2::Y)).friction(0.8))?;
    /// world.add_body(Body::dynamic(Shape::cuboid(Vec2::new(0.5, 1.0))).at(Vec2::Y).friction(0.8))?;
    /// world.set_gravity(Vec2::new(2.0, -10.0))?;
    /// world.settle()?;
    ///
    /// // It would tip at a slope of 0.5, and slide at 0.8.
    /// let bed = world.loads().next().unwrap();
    /// assert!((bed.hinging - 0.4).abs() < 0.01 && (bed.sliding - 0.25).abs() < 0.01);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn loads(&self) -> impl Iterator<Item = Load<D>> {
        let scene = &self.scene;
        let first = |index| bodies_at(scene.contacts.list[index].bodies)[0];
        scene.contacts.living.iter().filter_map(move |index| Load::new(scene, index, first(index)))
    }
}
