//! The model: what a world should hold, kept in plain lists.

use ishigaki::math::{Rotation, Vector};
use ishigaki::{
    BodyId, BodyKind, Character, Dim, Event, JointId, Shape, ShapeId, Storage, Touch, World,
};

#[derive(Clone, Default)]
pub struct Ledger<D: Dim> {
    pub bodies: Vec<(BodyId, BodyKind)>,
    /// Each with its body, and what it is.
    pub shapes: Vec<(ShapeId, BodyId, Shape<D>)>,
    pub geometries: Vec<Shape<D>>,
    /// Each with the shape that it was made with. Its body may be gone.
    pub characters: Vec<(Character<D>, ShapeId)>,
    pub joints: Vec<(JointId, [BodyId; 2])>,
    /// The pairs whose collision is switched off, with the lesser id first.
    pub exclusions: Vec<[BodyId; 2]>,
    /// Each body that is to be moved in the next step, and the components of where to.
    pub targets: Vec<(BodyId, [f32; 3])>,
    pub gone_bodies: Vec<BodyId>,
    pub gone_shapes: Vec<ShapeId>,
    pub gone_joints: Vec<JointId>,
    pub gone_geometries: Vec<Shape<D>>,
    /// Touches, and stays in a sensor, that have begun and not ended.
    pub open: Vec<(bool, [ShapeId; 2])>,
}

impl<D: Dim> Ledger<D> {
    pub fn remove_body(&mut self, body: BodyId) {
        self.bodies.retain(|entry| entry.0 != body);
        self.gone_bodies.push(body);
        self.exclusions.retain(|pair| !pair.contains(&body));
        self.cancel_target(body);
        self.gone_shapes.extend(self.shapes.extract_if(.., |s| s.1 == body).map(|s| s.0));
        self.gone_joints.extend(self.joints.extract_if(.., |j| j.1.contains(&body)).map(|j| j.0));
    }

    pub fn cancel_target(&mut self, body: BodyId) {
        self.targets.retain(|entry| entry.0 != body);
    }

    pub fn remove_joint(&mut self, joint: JointId) {
        let at = self.joints.iter().position(|entry| entry.0 == joint).expect("a living joint");
        self.gone_joints.push(self.joints.remove(at).0);
    }

    /// Follows the events of a step, each of which must fit what came before. If some were
    /// `lost`, the joints that stuck or broke are read from the world.
    pub fn follow_or_catch_up<S: Storage>(&mut self, world: &World<D, S>, lost: bool) {
        if lost {
            let ends = |(a, b): (Option<BodyId>, BodyId)| [a.unwrap_or(b), b];
            self.joints = world.joints().map(|joint| (joint.id(), ends(joint.bodies()))).collect();
        }
        for event in world.events() {
            match *event {
                Event::TouchBegan(touch) => self.toggle(false, touch, true),
                Event::TouchEnded(touch) => self.toggle(false, touch, false),
                Event::SensorEntered(touch) => self.toggle(true, touch, true),
                Event::SensorLeft(touch) => self.toggle(true, touch, false),
                Event::Stuck { bodies, joint, .. } if !lost => self.joints.push((joint, bodies)),
                Event::JointBroke { joint, .. } if !lost => self.remove_joint(joint),
                _ => {}
            }
        }
    }

    fn toggle(&mut self, sensor: bool, Touch { mut shapes, .. }: Touch, begins: bool) {
        shapes.sort();
        let known = self.open.iter().position(|&open| open == (sensor, shapes));
        assert_eq!(known.is_none(), begins, "unpaired event for {shapes:?}");
        match known {
            Some(at) => _ = self.open.remove(at),
            None => self.open.push((sensor, shapes)),
        }
    }

    /// The world holds just what the ledger does, and all its numbers are finite.
    pub fn audit<S: Storage>(&self, world: &World<D, S>) {
        assert_eq!(world.body_count(), self.bodies.len());
        assert_eq!(world.joint_count(), self.joints.len());
        assert_eq!(world.geometries().count(), self.geometries.len());
        assert!(world.geometries().all(|handle| self.geometries.contains(&handle)));
        for &(id, _, shape) in &self.shapes {
            assert_eq!(world.collider(id).unwrap().shape(), shape);
        }
        for &(id, kind) in &self.bodies {
            let body = world.body(id).unwrap();
            assert_eq!(body.kind(), kind);
            assert!(body.shapes().eq(self.shapes.iter().filter(|s| s.1 == id).map(|s| s.0)));
            let sum = body.position().length()
                + body.velocity().length()
                + body.angular_velocity().length();
            assert!(sum.is_finite(), "{body:?} is not finite");
            body.pose().rotation.check("rotation").unwrap();
            for &(other, _) in self.bodies.iter().filter(|entry| id < entry.0) {
                let is_off = self.exclusions.contains(&[id, other]);
                assert_eq!(world.pair_collides(other, id), Ok(!is_off));
                assert!(!is_off || body.contacts().all(|contact| contact.other != other));
            }
        }
        for &(id, bodies) in &self.joints {
            let joint = world.joint(id).unwrap();
            assert_eq!(joint.bodies().1, bodies[1]);
            let sum =
                joint.force().abs().fold(|a, b| a + b) + joint.torque().abs().fold(|a, b| a + b);
            assert!(sum.is_finite(), "the load on {id:?} is not finite");
        }
    }
}
