//! A joint, as a solver sees it.

use crate::angles::wrapped;
use crate::freedom::ARRIVED;
use crate::joint::{Detail, Pending};
use crate::{Joint, JointKind};
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::math::{Rotation, Vector, clamp};
use ishigaki_core::{Dim, Error, Pose};

impl<D: Dim> Joint<D> {
    /// Takes what is still in the world's frame into those of bodies at `poses`.
    fn localize(&mut self, poses: &[Pose<D>; 2]) {
        let (pending, [a, b]) = (core::mem::replace(&mut self.pending, Pending::NONE), poses);
        for ((anchor, pose), in_world) in self.anchors.iter_mut().zip(poses).zip(pending.anchors) {
            if in_world {
                *anchor = pose.to_local(*anchor);
            }
        }
        if pending.axis {
            self.axis = a.rotation.apply_inverse(self.axis);
        }
        if pending.reference {
            self.rest = b.rotation.inverted().compose(a.rotation);
        }
        match &mut self.detail {
            Detail::Wheel { axle, .. } | Detail::Gears { axle, .. } if pending.axle => {
                *axle = b.rotation.compose(self.rest).apply_inverse(*axle);
            }
            Detail::Lock { frame, .. } if pending.axle => *frame = a.rotation.inverted(),
            _ => {}
        }
        if self.has_length() && self.length.is_none() {
            self.length = Some(self.span(poses));
        }
    }

    /// Makes it count as attached.
    pub(crate) fn count_rows(&mut self, poses: [Pose<D>; 2]) {
        let mut rows = 0;
        self.rows(poses, |_| rows += 1);
        self.row_count = rows;
    }

    /// Whether a motor that has a target is short of it.
    fn seeks(&self, poses: &[Pose<D>; 2]) -> bool {
        let miss = match (self.detail, self.motor_target) {
            (Detail::Ball { pose, .. }, _) if D::AXES == 3 && self.motor.is_some() => {
                self.turn(poses).compose(pose.inverted()).small_turn().length()
            }
            (Detail::Wheel { axle, steering: Some((angle, torque)) }, _)
                if D::AXES == 3 && torque > 0.0 =>
            {
                wrapped(angle - self.steered_by(axle, self.turn(poses).apply(axle)))
            }
            (_, Some(target)) => {
                let target = self.limits.map_or(target, |(min, max)| clamp(target, min, max));
                target - self.position(*poses).unwrap_or(target)
            }
            _ => 0.0,
        };
        miss.abs() > ARRIVED
    }
}

impl<D: Dim> Constraint<D> for Joint<D> {
    fn attach(&mut self, poses: [Pose<D>; 2], length_unit: f32) -> Result<(), Error> {
        let mut joint = *self;
        joint.localize(&poses);
        joint.check(Some(&poses), length_unit)?;
        if !joint.is_attached() {
            joint.follow(poses);
        }
        joint.count_rows(poses);
        joint.is_seeking = joint.seeks(&poses);
        *self = joint;
        Ok(())
    }

    #[inline]
    fn rows(&self, poses: [Pose<D>; 2], mut add: impl FnMut(Row<D>)) {
        self.describe.0(self, &poses, &mut add);
    }

    fn row_count(&self) -> Option<usize> {
        self.is_attached().then_some(self.row_count.into())
    }

    fn follow(&mut self, poses: [Pose<D>; 2]) {
        match self.detail {
            Detail::Hinge { .. } => {
                let (angle, turns) = self.winding(self.turn(&poses));
                self.detail = Detail::Hinge { angle, turns };
            }
            Detail::Ball { swing_limit, pose, .. } if D::AXES == 3 && self.limits.is_some() => {
                let twist = self.limited_twist(self.turn(&poses));
                self.detail = Detail::Ball { swing_limit, twist, pose };
            }
            Detail::Gears { axle, ratio, .. } => {
                let angles = self.mesh(axle, &poses).map(|(angle, _)| angle);
                self.detail = Detail::Gears { axle, ratio, angles, slip: self.slip_at(angles) };
            }
            _ => {}
        }
        self.is_seeking = self.seeks(&poses);
    }

    fn uses_world_frame(&self) -> bool {
        self.kind == JointKind::Pulley
    }

    #[inline]
    fn anchors(&self, poses: [Pose<D>; 2]) -> [D::Vector; 2] {
        let place = |side: usize| {
            let anchor = self.anchors[side];
            if self.pending.anchors[side] { anchor } else { poses[side].to_world(anchor) }
        };
        [place(0), place(1)]
    }

    fn bodies_collide(&self) -> bool {
        self.collide
    }

    fn is_driving(&self) -> bool {
        let runs = self.motor.is_some_and(|(speed, torque)| speed != 0.0 && torque > 0.0);
        match self.kind {
            JointKind::Drag => true,
            JointKind::Wheel => runs || self.is_seeking,
            kind if kind == JointKind::Ball || self.motor_target.is_some() => {
                runs && self.is_seeking
            }
            _ => runs,
        }
    }

    fn slips_at(&self) -> f32 {
        self.max_force
    }

    fn breaks_at(&self) -> f32 {
        self.breaking_force
    }

    fn breaks_at_torque(&self) -> f32 {
        self.breaking_torque
    }

    #[inline]
    fn as_pivot(&self) -> Option<[D::Vector; 2]> {
        let turns_freely = match self.kind {
            JointKind::Hinge | JointKind::Ball => usize::from(self.row_count) == D::AXES,
            kind => kind == JointKind::Point,
        };
        let is_rigid = !self.softness.exists()
            && self.max_force == f32::INFINITY
            && self.breaking_force == f32::INFINITY;
        (turns_freely && is_rigid).then_some(self.anchors)
    }
}
