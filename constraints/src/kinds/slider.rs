//! The slider, or prismatic joint.

use crate::joint::{Describe, Sink};
use crate::{Joint, JointKind};
use ishigaki_core::{Dim, Pose};

impl<D: Dim> Joint<D> {
    /// Lets the second body only slide, along the unit vector `world_axis`, which turns with the
    /// first. It can have [`limits`](Self::limits), a [`motor`](Self::motor),
    /// [`friction`](Self::friction) and a [spring](Self::sprung), all in metres and newtons.
    pub fn slider(world_anchor: D::Vector, world_axis: D::Vector) -> Self {
        let joint = Self::new(JointKind::Slider, [world_anchor; 2], Describe(Self::slider_rows));
        Self { axis: world_axis, ..joint }
    }

    pub(crate) fn slider_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        self.no_turn_rows(poses, add);
        let travel = self.line_rows(poses, add);
        self.freedom_rows(travel, add);
    }
}
