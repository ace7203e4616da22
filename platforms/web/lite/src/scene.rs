//! All the state of a world.

use crate::body::Body;
use crate::joint::Joint;
use crate::limits::Limits;
use crate::pairs::Pairs;
use crate::table::Table;
use alloc::vec::Vec;
use ishigaki_core::glam::Vec2;

pub struct Scene {
    pub limits: Limits,
    pub gravity: Vec2,
    pub bounce_threshold: f32,
    pub may_sleep: bool,

    pub bodies: Table<Body>,
    pub joints: Table<Joint>,
    pub pairs: Pairs,

    /// What a step works on: the awake bodies, their joints and contacts, and those of the contacts
    /// that have points.
    pub awake: Vec<usize>,
    pub awake_joints: Vec<usize>,
    pub near: Vec<usize>,
    pub touching: Vec<usize>,
    /// Whether a body has woken since those were listed.
    pub has_woken: bool,
    /// The length of the substep that the stored impulses are for.
    pub last_substep: f32,
}

impl Scene {
    /// It needs its settings, and the reserved body.
    pub const BLANK: Self = Self {
        limits: Limits { unit: 0.0 },
        gravity: Vec2::ZERO,
        bounce_threshold: 0.0,
        may_sleep: false,
        bodies: Table::new(),
        joints: Table::new(),
        pairs: Pairs::new(),
        awake: Vec::new(),
        awake_joints: Vec::new(),
        near: Vec::new(),
        touching: Vec::new(),
        has_woken: false,
        last_substep: 0.0,
    };
}
