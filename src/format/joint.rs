//! The record of a joint, built in or a user's own.

use ishigaki_constraints::{Joint, JointOr, StoredJoint};
use ishigaki_core::joint::Constraint;
use ishigaki_core::{Dim, Error, Pose};
use ishigaki_solver::NoJoint;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A type of joint with which a world can be [saved](crate::World::write_bytes): [`Joint`], [`NoJoint`], or a
/// [`JointOr`] whose own joint has serde's `Serialize` and `Deserialize`. It is not for you to implement.
pub trait SavableJoint<D: Dim>: Constraint<D> {
    #[doc(hidden)]
    type Own: Serialize + DeserializeOwned;
    #[doc(hidden)]
    const HAS_OWN: bool = false;

    #[doc(hidden)]
    fn as_either(&self) -> JointOr<D, &Self::Own>;

    /// `None` if it cannot be that joint.
    #[doc(hidden)]
    fn from_either(joint: JointOr<D, Self::Own>) -> Option<Self>;
}

impl<D: Dim> SavableJoint<D> for Joint<D> {
    type Own = ();

    fn as_either(&self) -> JointOr<D, &()> {
        JointOr::BuiltIn(*self)
    }

    fn from_either(joint: JointOr<D, ()>) -> Option<Self> {
        if let JointOr::BuiltIn(joint) = joint { Some(joint) } else { None }
    }
}

impl<D: Dim> SavableJoint<D> for NoJoint {
    type Own = ();

    fn as_either(&self) -> JointOr<D, &()> {
        match *self {}
    }

    fn from_either(_: JointOr<D, ()>) -> Option<Self> {
        None
    }
}

impl<D: Dim, Own: Constraint<D> + Serialize + DeserializeOwned> SavableJoint<D>
    for JointOr<D, Own>
{
    type Own = Own;
    const HAS_OWN: bool = true;

    fn as_either(&self) -> JointOr<D, &Own> {
        match self {
            Self::BuiltIn(joint) => JointOr::BuiltIn(*joint),
            Self::Own(joint) => JointOr::Own(joint),
        }
    }

    fn from_either(joint: Self) -> Option<Self> {
        Some(joint)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "Own: Serialize", deserialize = "Own: Deserialize<'de>"))]
pub enum StoredJointOr<D: Dim, Own> {
    BuiltIn(StoredJoint<D>),
    Own(Own),
}

impl<D: Dim, Own> StoredJointOr<D, Own> {
    pub fn new(joint: JointOr<D, Own>) -> Self {
        match joint {
            JointOr::BuiltIn(joint) => Self::BuiltIn(StoredJoint::new(&joint)),
            JointOr::Own(joint) => Self::Own(joint),
        }
    }

    /// The joint between bodies at `poses`, if its settings are valid.
    pub fn load<J>(self, poses: [Pose<D>; 2], length_unit: f32) -> Result<J, Error>
    where
        J: SavableJoint<D, Own = Own>,
    {
        let (either, is_own) = match self {
            Self::BuiltIn(joint) => (JointOr::BuiltIn(joint.load(poses, length_unit)?), false),
            Self::Own(joint) => (JointOr::Own(joint), true),
        };
        let joint = J::from_either(either).ok_or(Error::invalid_bytes("joints"))?;
        if J::HAS_OWN && is_own {
            // Only a copy, since attaching may change a bit.
            joint.clone().attach(poses, length_unit)?;
        }
        Ok(joint)
    }
}
