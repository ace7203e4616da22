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
            let ((solid, pose), body) =
                (self.scene.placed(index), self.scene.bodies.id(self.scene.shapes[index].body));
            let mut line = |a, b| {
                draw(Segment { ends: [pose.to_world(a), pose.to_world(b)], body, joint: None })
            };
            match solid.geometry() {
                Some(geometry) => geometry.edges(|[a, b]| line(a, b)),
                None => outline(solid.shape(), self.length_unit(), &mut line),
            }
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
        Shape::Cuboid { half_extents, .. } => cuboid::<D>(half_extents, 0.0, line),
        Shape::RoundedCuboid { half_extents, radius, .. } => {
            cuboid::<D>(half_extents, radius, line)
        }
        Shape::Cylinder { half_length, radius, .. } => {
            let cap = D::Vector::axis(1) * half_length;
            let rim = |piece| on_circle::<D>([0, 2], piece) * radius;
            for piece in 0..PIECES {
                [cap, -cap]
                    .into_iter()
                    .for_each(|end| line(rim(piece) + end, rim(piece + 1) + end));
                if piece % (PIECES / 4) == 0 {
                    line(rim(piece) - cap, rim(piece) + cap);
                }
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

/// The end of so many pieces of the unit circle in the plane of two axes.
fn on_circle<D: Dim>([across, along]: [usize; 2], piece: usize) -> D::Vector {
    let (sin, cos) = sin_cos(piece as f32 * (TAU / PIECES as f32));
    D::Vector::axis(across) * cos + D::Vector::axis(along) * sin
}

fn planes<D: Dim>() -> impl Iterator<Item = [usize; 2]> {
    [[0, 1], [2, 1], [0, 2]].into_iter().take(2 * D::AXES - 3)
}

/// The edges of a box. If it has a `radius`, the rims of its flat faces and the arcs between them.
fn cuboid<D: Dim>(
    half_extents: D::Vector,
    radius: f32,
    line: &mut dyn FnMut(D::Vector, D::Vector),
) {
    for bits in 0..1 << D::AXES {
        let signs = D::Vector::from_fn(|axis| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 });
        let corner = half_extents * signs;
        for axis in (0..D::AXES).filter(|axis| bits >> axis & 1 == 0) {
            let faces =
                (0..D::AXES).filter(|&face| face != axis).take(if radius > 0.0 { 2 } else { 1 });
            for start in faces.map(|face| corner + D::Vector::axis(face) * signs * radius) {
                line(start, start * (D::Vector::splat(1.0) - D::Vector::axis(axis) * 2.0));
            }
        }
        for plane in planes::<D>().filter(|_| radius > 0.0) {
            let on_arc = |piece| corner + on_circle::<D>(plane, piece) * signs * radius;
            (0..PIECES / 4).for_each(|piece| line(on_arc(piece), on_arc(piece + 1)));
        }
    }
}

/// A loop in each plane of two axes, pulled apart along y by `half_length` each way.
fn rounded<D: Dim>(half_length: f32, radius: f32, line: &mut dyn FnMut(D::Vector, D::Vector)) {
    for plane in planes::<D>() {
        let on_loop = |piece| on_circle::<D>(plane, piece) * radius;
        let cap = D::Vector::axis(1) * if plane[1] == 1 { half_length } else { 0.0 };
        for piece in 0..PIECES {
            let shift = if piece < PIECES / 2 { cap } else { -cap };
            line(on_loop(piece) + shift, on_loop(piece + 1) + shift);
            if piece % (PIECES / 2) == 0 && cap != D::Vector::ZERO {
                line(on_loop(piece) - cap, on_loop(piece) + cap);
            }
        }
    }
}
