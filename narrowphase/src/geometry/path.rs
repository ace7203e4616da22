//! The convex parts of a solid that a moving shape comes near, for a caller that judges each itself.

use super::part::Part;
use super::queries::between;
use super::tree::Probe;
use crate::{Distance, Solid, distance};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::{Dim, Pose, Shape};

/// The distance of a convex part from a moving shape, at a fraction of its travel.
type Measure<'a, D> = dyn Fn(f32) -> Distance<D> + 'a;

#[doc(hidden)]
impl<D: Dim> Solid<'_, D> {
    /// Visits each convex part that may come within `margin` of a capsule, which moves from `start` by
    /// `travel`. A negative margin is a depth. A one-sided facet is left out if the capsule is behind it.
    pub fn parts_near_path(
        &self,
        pose: &Pose<D>,
        [half_length, radius]: [f32; 2],
        start: &Pose<D>,
        travel: D::Vector,
        margin: f32,
        visit: &mut dyn FnMut(&Measure<'_, D>),
    ) {
        // All is in the solid's frame, where its parts are.
        let (start, step) = (pose.relative(start), pose.rotation.apply_inverse(travel));
        let capsule = Shape::capsule(half_length, radius);
        let poses = |fraction: f32| {
            [Pose::IDENTITY, Pose { position: start.position + step * fraction, ..start }]
        };
        let in_world = |found: Distance<D>| Distance {
            points: found.points.map(|point| pose.to_world(point)),
            normal: pose.rotation.apply(found.normal),
            ..found
        };
        if self.geometry.is_none() {
            return visit(&|fraction| in_world(distance([&self.shape, &capsule], poses(fraction))));
        }
        let (arm, reach) = (start.rotation.axes()[1] * half_length, radius + margin);
        let bounds = capsule.bounds(&start).grown(margin);
        let region = bounds.swept(step);
        let is_one_sided = self.surface().is_some_and(|surface| surface.is_one_sided());
        self.search(&Probe::Region(region), 0.0, |_, part| {
            if let Part::Facet(facet) = &part {
                if !facet.bounds().overlaps(&region) {
                    return 0.0;
                }
                // The capsule's axis stays between these heights above the facet's plane.
                let front = facet.normal();
                let (height, rise) = (front.dot(start.position - facet.0[0]), front.dot(step));
                let lowest = height + min(rise, 0.0) - front.dot(arm).abs();
                let highest = height + max(rise, 0.0) + front.dot(arm).abs();
                if lowest > reach || highest < -reach || is_one_sided && height < 0.0 {
                    return 0.0;
                }
            }
            visit(&|fraction| in_world(between(&[part, Part::Shape(&capsule)], poses(fraction))));
            0.0
        });
    }
}
