//! Gears. Each wheel's angle is measured from the line between their centres, so they mesh just the
//! same on a frame that moves, and a planet rolls round its sun.

use crate::angles::{JUMP, about, wrapped};
use crate::joint::{Describe, Detail, Sink};
use crate::{Joint, JointKind};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::joint::Row;
use ishigaki_core::math::{Rotation, Vector, atan2, recip_or_zero};
use ishigaki_core::{D2, D3, Dim, Pose};

impl Joint<D2> {
    /// Makes the second body turn `ratio` times as fast as the first, about their `world_centers`.
    /// The ratio is negative for wheels that mesh on the outside, and positive for a belt. It does
    /// not hold the wheels in place: give each a hinge. The two bodies do not collide.
    pub fn gears(world_centers: [Vec2; 2], ratio: f32) -> Self {
        Self::new_gears(world_centers, [Vec2::X; 2], ratio)
    }
}

impl Joint<D3> {
    /// Makes the second body turn `ratio` times as fast as the first, about the unit `world_axes`
    /// through their `world_centers`. With like axes, the ratio is negative for wheels that mesh on
    /// the outside, and positive for a belt. It does not hold the wheels in place: give each a
    /// hinge. The two bodies do not collide.
    pub fn gears(world_centers: [Vec3; 2], world_axes: [Vec3; 2], ratio: f32) -> Self {
        Self::new_gears(world_centers, world_axes, ratio)
    }
}

impl<D: Dim> Joint<D> {
    fn new_gears(centers: [D::Vector; 2], [axis, axle]: [D::Vector; 2], ratio: f32) -> Self {
        let joint = Self::new(JointKind::Gears, centers, Describe(Self::gear_rows));
        let detail = Detail::Gears { axle, ratio, angles: [0.0; 2], slip: 0.0 };
        Self { axis, detail, collide: false, ..joint }
    }

    /// For each wheel: its angle from the line of centres, and the way in the world in which its
    /// axis would turn that line, as long as the line is far from the axis.
    pub(crate) fn mesh(&self, axle: D::Vector, poses: &[Pose<D>; 2]) -> [(f32, D::Vector); 2] {
        let line = self.gap(poses);
        let wheel = |frame: D::Rotation, axis: D::Vector| {
            let local = frame.apply_inverse(line);
            let (spoke, axis) = (D::perpendicular(axis), about::<D>(axis));
            let angle = atan2(axis.dot(D::cross(local, spoke)), local.dot(spoke));
            (angle, frame.apply(D::spin_cross(axis, local)))
        };
        [wheel(poses[0].rotation, self.axis), wheel(poses[1].rotation.compose(self.rest), axle)]
    }

    /// The second wheel's angle less `ratio` times the first's, now that they are at `angles`. A
    /// wheel that was put somewhere else meshes as it stands.
    pub(crate) fn slip_at(&self, now: [f32; 2]) -> f32 {
        let Detail::Gears { ratio, angles, slip, .. } = self.detail else { return 0.0 };
        let [first, second] = [wrapped(now[0] - angles[0]), wrapped(now[1] - angles[1])];
        let has_jumped = first.abs() > JUMP || second.abs() > JUMP || !self.is_attached();
        if has_jumped { 0.0 } else { slip + (second - ratio * first) }
    }

    pub(crate) fn gear_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let Detail::Gears { axle, ratio, .. } = self.detail else { return };
        let ([first, second], line) = (self.mesh(axle, poses), self.gap(poses));
        // The second wheel's pitch radius, or near it, makes the error a length and the force that
        // on a tooth.
        let radius = line.length() / (1.0 + ratio.abs());
        let per_radian = |way: D::Vector| way * (radius * recip_or_zero(way.length_squared()));
        let ways = [per_radian(first.1) * ratio, per_radian(second.1)];
        let mut row = Row::along(ways[0] - ways[1], radius * self.slip_at([first.0, second.0]));
        row.angular = [D::cross(line, ways[0]), D::cross(line, ways[1])];
        self.hold(row, add);
    }
}
