//! Tells whether a world has the room and the features for some bytes, before it is changed.

use crate::format::{SavableJoint, Section, Sections, StoredCap, StoredSettings};
use crate::limits::{GREATEST_GRAVITY, LENGTH_UNITS, Limits};
use crate::world::scene::{Choices, Pairs};
use crate::{Joint, Pipeline, RefinementCap, Sticky, World};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error};

impl<D: Dim, S: Storage, P: Pipeline<D, S, Joint: SavableJoint<D>>> World<D, S, P> {
    /// `warm` is the warm state if it is to be used.
    pub(super) fn admit_bytes(
        &self,
        sections: &Sections<'_>,
        settings: &StoredSettings<D>,
        warm: Option<Section<'_>>,
        has_top_down: bool,
    ) -> Result<(), Error> {
        checked_choices(settings)?;
        let (needs, has_joints) = (&settings.needs, sections.joints.count > 0);
        let pairs = warm.map_or(sections.links.count + sections.endings.count, |warm| warm.count);
        let counts = [
            (Capacity::Bodies, sections.bodies.count, <S::Bodies<()>>::LIMIT),
            (Capacity::Shapes, sections.shape_slots.count, <S::Shapes<()>>::LIMIT),
            (Capacity::Pairs, pairs, Pairs::<S>::CAPACITY),
            (Capacity::Joints, sections.joints.count, <S::Joints<()>>::LIMIT),
            (Capacity::Events, sections.events.count, <S::Events<()>>::LIMIT),
            (Capacity::Geometries, sections.geometries.count, <S::Geometries<()>>::LIMIT),
            (Capacity::Exclusions, sections.exclusions.count, <S::Exclusions<()>>::LIMIT),
            (Capacity::Targets, sections.targets.count, <S::Targets<()>>::LIMIT),
        ];
        if let Some(&(capacity, ..)) = counts.iter().find(|(_, count, limit)| count > limit) {
            return Err(Error::Full(capacity));
        }
        let lacks = [
            (needs.mortar && !P::HAS_MORTAR, "the saved world has mortar"),
            (
                (needs.touch_events || sections.endings.count > 0) && !P::HAS_TOUCH_EVENTS,
                "the saved world has sensors or touch events",
            ),
            (needs.own_joints && !P::Joint::HAS_OWN, "the saved world has joints of a user's own"),
            (has_joints && Self::placeholder_joint().is_none(), "the saved world has joints"),
            (settings.top_down && !has_top_down, "the saved world has the top-down preset"),
        ];
        if let Some(&(_, what)) = lacks.iter().find(|(lacks, _)| *lacks) {
            return Err(Error::unsupported(what, "load it with a pipeline that has them too"));
        }
        self.checked_sticky(needs.sticking.then_some(Sticky::within(0.0))).map(drop)?;
        self.admit_geometry(sections.geometries)
    }

    /// What lies in a slot that is vacant.
    pub(super) fn placeholder_joint() -> Option<P::Joint> {
        P::Joint::from_either(Joint::point(D::Vector::ZERO).into())
    }
}

pub(super) fn checked_choices<D: Dim>(stored: &StoredSettings<D>) -> Result<Choices<D>, Error> {
    let choices = Choices {
        gravity: stored.gravity.map(|gravity| gravity.0),
        length_unit: stored.length_unit,
        bounce_threshold: stored.bounce_threshold,
        sleeping: stored.sleeping,
        pair_limit: stored.pair_limit.map(|limit| usize::try_from(limit).unwrap_or(usize::MAX)),
        refinement_cap: match stored.refinement_cap {
            StoredCap::Automatic => RefinementCap::Automatic,
            StoredCap::AtMost(work) => RefinementCap::AtMost(work),
            StoredCap::Unlimited => RefinementCap::Unlimited,
        },
    };
    // Either may have been set while the length unit was greater.
    let [least, unit] = LENGTH_UNITS;
    let checks = [
        Error::check_range("", choices.length_unit, least, unit),
        Error::check_vector("", choices.gravity.unwrap_or_default(), GREATEST_GRAVITY * unit),
        Limits { unit }.check_distance("", choices.bounce_threshold.unwrap_or_default()),
    ];
    if checks.iter().all(Result::is_ok) {
        Ok(choices)
    } else {
        Err(Error::invalid_bytes("settings"))
    }
}
