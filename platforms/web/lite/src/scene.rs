//! All the state of a world.

use crate::body::Body;
use crate::joint::Joint;
use crate::list::List;
use crate::pairs::Pairs;
use crate::table::Table;

use ishigaki_core::glam::Vec2;

pub struct Scene {
    /// How many units of length make a metre.
    pub unit: f32,
    pub gravity: Vec2,
    pub bounce_threshold: f32,
    pub may_sleep: bool,

    pub bodies: Table<Body>,
    pub joints: Table<Joint>,
    pub pairs: Pairs,

    /// What a step works on: the awake bodies, their joints and contacts, and those of the contacts
    /// that have points.
    pub awake: List<usize>,
    pub awake_joints: List<usize>,
    pub near: List<usize>,
    pub touching: List<usize>,
    /// Whether a body has woken since those were listed.
    pub has_woken: bool,
    /// The length of the substep that the stored impulses are for.
    pub last_substep: f32,
}

impl Scene {
    /// It needs its settings, and the reserved body.
    pub const BLANK: Self = Self {
        unit: 0.0,
        gravity: Vec2::ZERO,
        bounce_threshold: 0.0,
        may_sleep: false,
        bodies: Table::new(),
        joints: Table::new(),
        pairs: Pairs::new(),
        awake: List::EMPTY,
        awake_joints: List::EMPTY,
        near: List::EMPTY,
        touching: List::EMPTY,
        has_woken: false,
        last_substep: 0.0,
    };
}
