//! Lines for drawing a world while debugging.

use crate::world::scene::{BodyIndex, Scene, Slot};
use crate::{Pipeline, World};
use core::f32::consts::TAU;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Vector, sin_cos};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, JointId, Shape};

/// The straight pieces of a circle.
const PIECES: usize = 24;
/// How far each way a half-space is drawn, in metres.
const HALF_SPACE_REACH: f32 = 50.0;

/// A straight line of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment<D: Dim> {
    /// Its ends.
    pub ends: [D::Vector; 2],
    /// The body that it outlines, or whose centre it links to a joint's anchor.
    pub body: BodyId,
    /// The joint that it shows, if it does.
    pub joint: Option<JointId>,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Calls `draw` with the lines that outline every shape and show every joint.
    pub fn outlines(&self, mut draw: impl FnMut(Segment<D>)) {
        for index in self.scene.shapes.living.iter() {
            let ((shape, pose), body) =
                (self.scene.placed(index), self.scene.bodies.id(self.scene.shapes[index].body));
            let mut line = |a, b| {
                draw(Segment { ends: [pose.to_world(a), pose.to_world(b)], body, joint: None })
            };
            outline(shape, self.length_unit(), &mut line);
        }
        let Scene { bodies, joints, .. } = &self.scene;
        for index in joints.living.iter() {
            let (joined, joint) = (joints.bodies(index), Some(joints.id(index)));
            let anchors = joints[index].joint.anchors(bodies.poses(joined));
            for (body, anchor) in joined.into_iter().zip(anchors) {
                if body != BodyIndex::NONE {
                    let ends = [bodies.rigid[body].center, anchor];
                    draw(Segment { ends, body: bodies.id(body), joint });
                }
            }
            draw(Segment { ends: anchors, body: bodies.id(joined[1]), joint });
        }
    }
}

/// Draws a shape in its own frame.
fn outline<D: Dim>(shape: &Shape<D>, length_unit: f32, line: &mut dyn FnMut(D::Vector, D::Vector)) {
    match *shape {
        Shape::Ball { radius, .. } => {
            rounded::<D>(0.0, radius, line);
            line(D::Vector::ZERO, D::Vector::axis(0) * radius);
        }
        Shape::Capsule { half_length, radius, .. } => rounded::<D>(half_length, radius, line),
        Shape::Cuboid { half_extents, .. } => {
            let corner = |bits: usize| {
                half_extents
                    * D::Vector::from_fn(|axis| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 })
            };
            for bits in 0..1 << D::AXES {
                (0..D::AXES)
                    .filter(|axis| bits >> axis & 1 == 0)
                    .for_each(|axis| line(corner(bits), corner(bits | 1 << axis)));
            }
        }
        Shape::HalfSpace { normal, .. } => {
            let first = D::perpendicular(normal);
            let second = D::spin_cross(D::Angular::from_fn(|axis| normal.get(axis)), first);
            for along in [first, second].into_iter().take(D::AXES - 1) {
                line(
                    along * -HALF_SPACE_REACH * length_unit,
                    along * HALF_SPACE_REACH * length_unit,
                );
            }
        }
        _ => {}
    }
}

/// A loop in each plane of two axes, pulled apart along y by `half_length` each way.
fn rounded<D: Dim>(half_length: f32, radius: f32, line: &mut dyn FnMut(D::Vector, D::Vector)) {
    for (across, along) in [(0, 1), (2, 1), (0, 2)].into_iter().take(2 * D::AXES - 3) {
        let on_circle = |piece: usize| {
            let (sin, cos) = sin_cos(piece as f32 * (TAU / PIECES as f32));
            (D::Vector::axis(across) * cos + D::Vector::axis(along) * sin) * radius
        };
        let cap = D::Vector::axis(1) * if along == 1 { half_length } else { 0.0 };
        for piece in 0..PIECES {
            let shift = if piece < PIECES / 2 { cap } else { -cap };
            line(on_circle(piece) + shift, on_circle(piece + 1) + shift);
            if piece % (PIECES / 2) == 0 && cap != D::Vector::ZERO {
                line(on_circle(piece) - cap, on_circle(piece) + cap);
            }
        }
    }
}
