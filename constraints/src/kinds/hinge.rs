//! The hinge, and its count of whole turns.

use crate::angles::{JUMP, about, whole_turns, wrapped};
use crate::joint::{Describe, Detail, Sink};
use crate::{Joint, JointKind};
use core::f32::consts::TAU;
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::joint::Row;
use ishigaki_core::math::Rotation;
use ishigaki_core::{D2, D3, Dim, Pose};

impl Joint<D2> {
    /// A pivot at `world_anchor` that can have [`limits`](Self::limits), a [`motor`](Self::motor),
    /// [`friction`](Self::friction) and a [spring](Self::sprung).
    pub fn hinge(world_anchor: Vec2) -> Self {
        Self::new_hinge(world_anchor, Vec2::X)
    }
}

impl Joint<D3> {
    /// Lets the bodies turn only about the unit vector `world_axis` through `world_anchor`. It can
    /// have [`limits`](Self::limits), a [`motor`](Self::motor), [`friction`](Self::friction) and a
    /// [spring](Self::sprung).
    pub fn hinge(world_anchor: Vec3, world_axis: Vec3) -> Self {
        Self::new_hinge(world_anchor, world_axis)
    }
}

impl<D: Dim> Joint<D> {
    fn new_hinge(anchor: D::Vector, axis: D::Vector) -> Self {
        let joint = Self::new(JointKind::Hinge, [anchor; 2], Describe(Self::hinge_rows));
        Self { axis, detail: Detail::Hinge { angle: 0.0, turns: 0.0 }, ..joint }
    }

    /// The angle of a hinge that has made this `turn`, within ±π, and its whole turns.
    pub(crate) fn winding(&self, turn: D::Rotation) -> (f32, f32) {
        let now = self.twist(turn);
        let Detail::Hinge { angle, turns } = self.detail else { return (now, 0.0) };
        let turns = turns + whole_turns(angle - now);
        match self.limits {
            // A body that was put there has made however many turns best fit the limits.
            Some((min, max))
                if (wrapped(now - angle).abs() > JUMP || !self.is_attached())
                    && !(min..=max).contains(&(now + TAU * turns)) =>
            {
                (now, whole_turns(0.5 * (min + max) - now))
            }
            _ => (now, turns),
        }
    }

    /// The angle with its whole turns.
    pub(crate) fn wound_angle(&self, turn: D::Rotation) -> f32 {
        let (angle, turns) = self.winding(turn);
        angle + TAU * turns
    }

    pub(crate) fn hinge_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let (turn, first) = (self.turn(poses), poses[0].rotation);
        self.point_rows(poses, add);
        if D::AXES == 3 {
            self.no_tilt_rows(self.axis, turn, first, add);
        }
        let is_measured =
            self.limits.is_some() || self.motor_target.is_some() || self.spring.exists();
        let angle = if is_measured { self.wound_angle(turn) } else { 0.0 };
        self.freedom_rows(Row::about(first.apply_angular(about::<D>(self.axis)), angle), add);
    }
}
