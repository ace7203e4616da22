//! The names that most programs use, once for each dimension.

macro_rules! front_door {
    ($dim:ident: $($name:ident),*) => {
        #[cfg(feature = "parallel")]
        pub use crate::Threads;
        pub use crate::{
            Axes, BodyId, BodyKind, Capacity, CharacterSettings, Combine, Error, Filter, Finding, FixedStep, JointId, JointKind, Layers, Mortar, Overlap,
            Preset, RefinementCap, ShapeId, Spring, StepReport, Sticky, Tick, Timings, Touch, Unreadable,
        };

        /// A [`World`](crate::World) that grows on the heap.
        #[cfg(feature = "alloc")]
        pub type World = crate::World<crate::$dim, crate::Growable>;

        /// A [`Snapshot`](crate::Snapshot) of a [`World`].
        #[cfg(feature = "alloc")]
        pub type Snapshot = crate::Snapshot<crate::$dim, crate::Growable>;

        /// A [`World`](crate::World) that needs no allocator. `PAIRS` counts the pairs of shapes that
        /// are near each other, `EVENTS` the events of one step, and `SHAPES` those of all bodies.
        /// `GEOMETRIES` counts hulls, outlines and meshes, and `WORDS` is the room to [build](crate::geometry) them in.
        /// `EXCLUSIONS` counts the pairs of bodies whose collision is [switched off](crate::World::set_pair_collides),
        /// and `TARGETS` the bodies that are [moved to a pose](crate::BodyMut::move_to) in one step.
        pub type FixedWorld<
            const BODIES: usize,
            const PAIRS: usize,
            const JOINTS: usize = 0,
            const EVENTS: usize = 16,
            const SHAPES: usize = BODIES,
            const GEOMETRIES: usize = 0,
            const WORDS: usize = 0,
            const EXCLUSIONS: usize = 0,
            const TARGETS: usize = 8,
        > = crate::World<crate::$dim, crate::Fixed<BODIES, PAIRS, JOINTS, EVENTS, SHAPES, GEOMETRIES, WORDS, EXCLUSIONS, TARGETS>>;

        /// A [`Snapshot`](crate::Snapshot) of a [`FixedWorld`] with the same capacities.
        pub type FixedSnapshot<
            const BODIES: usize,
            const PAIRS: usize,
            const JOINTS: usize = 0,
            const EVENTS: usize = 16,
            const SHAPES: usize = BODIES,
            const GEOMETRIES: usize = 0,
            const WORDS: usize = 0,
            const EXCLUSIONS: usize = 0,
            const TARGETS: usize = 8,
        > = crate::Snapshot<crate::$dim, crate::Fixed<BODIES, PAIRS, JOINTS, EVENTS, SHAPES, GEOMETRIES, WORDS, EXCLUSIONS, TARGETS>>;

        /// A [`BodyRef`](crate::BodyRef) of a [`World`].
        #[cfg(feature = "alloc")]
        pub type BodyRef<'a> = crate::BodyRef<'a, crate::$dim, crate::Growable>;

        /// A [`BodyMut`](crate::BodyMut) of a [`World`].
        #[cfg(feature = "alloc")]
        pub type BodyMut<'a> = crate::BodyMut<'a, crate::$dim, crate::Growable>;

        /// [`Saving`](crate::Saving) in this dimension.
        pub type Saving<'a> = crate::Saving<'a, crate::$dim>;

        /// [`Loaded`](crate::Loaded) in this dimension.
        pub type Loaded<'a> = crate::Loaded<'a, crate::$dim>;

        /// [`JointRef`](crate::JointRef) in this dimension.
        pub type JointRef<'a> = crate::JointRef<'a, crate::$dim>;

        $(
            #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ") in this dimension.")]
            pub type $name = crate::$name<crate::$dim>;
        )*
    };
    ($dim:ident) => {
        front_door!($dim: Aabb, Body, Collider, ContactInfo, Event, Hit, Joint, Load, Pose, Segment, Shape, ShapeContact,
            Character, CharacterInput, Ground);
    };
}

/// Physics in the plane: positions are `Vec2`, and a rotation is an angle in radians.
pub mod d2 {
    pub use crate::glam::Vec2;
    pub use crate::math::Rot2;
    front_door!(D2);
}

/// Physics in space: positions are `Vec3`, and a rotation is a `Quat`.
pub mod d3 {
    pub use crate::glam::{Quat, Vec3};
    front_door!(D3);
}
