//! The standard traits that the public types have. The compiler is the judge.

use ishigaki::stages::{self, Standard};
use ishigaki::{D3, Fixed, Growable, d3, masonry};
use std::fmt::{Debug, Display};
use std::hash::Hash;

macro_rules! have {
    ([$($bounds:tt)*] $($type:ty),*) => {
        const _: () = {
            const fn has<T: Clone + Debug + Send + Sync + $($bounds)*>() {}
            $(has::<$type>();)*
        };
    };
}

have!([Copy + Ord + Hash] d3::BodyId, d3::JointId, d3::ShapeId);
have!([Copy + Eq + Hash] d3::BodyKind, d3::JointKind, d3::Capacity, d3::Layers, d3::Filter);
have!([Copy + Eq + Hash] d3::Touch, masonry::BrickBond, masonry::Corners, masonry::Part);
have!([Copy + Eq] d3::Preset, masonry::Opening, masonry::Battlements, stages::PairCache);
have!([Copy + PartialEq] d3::Body, d3::Collider, d3::Shape, d3::Joint, d3::Sticky, d3::Mortar);
have!([Copy + PartialEq] d3::Pose, d3::Aabb, d3::Event, d3::Hit, d3::Overlap, d3::Segment);
have!([Copy + PartialEq] d3::FixedStep, d3::Tick, masonry::Brick<D3>, stages::Row<D3>);
have!([Copy + PartialEq + From<f32>] ishigaki::d2::Rot2);
have!([Copy + PartialEq + Display] d3::Finding);
have!([Copy + PartialEq + std::error::Error] d3::Error);
have!([Copy + Default] d3::StepReport, d3::Timings, stages::Convex, stages::Serial);
have!([Copy] d3::BodyRef<'static>, d3::JointRef<'static>, d3::ContactInfo, Standard);
have!([Copy + ishigaki::Storage] Growable, Fixed<1>, Fixed<1, 1>);
have!([PartialEq] masonry::Wall<D3>, masonry::Pyramid<D3>, masonry::Tower, masonry::Castle);
have!([Default] d3::World, d3::Snapshot, d3::FixedWorld<1, 1>, d3::FixedSnapshot<1, 1>);
have!([Default] stages::SpatialHash<D3, Growable>, stages::ImpulseSolver<D3, Growable>);
