//! A structure on a table that tilts or shakes. All is seen from the table, where its motion is only a
//! change of gravity.

use std::f32::consts::TAU;

use ishigaki::masonry::{Part, Stone};
use ishigaki::math::Vector;
use ishigaki::{Body, BodyId, Dim, Error, Growable, Mortar, RefinementCap, Shape, World};

pub const DT: f32 = 1.0 / 60.0;
/// In m/s².
const GRAVITY: f32 = 9.81;
/// Of sandstone, in kg/m³. It matters only with mortar.
const DENSITY: f32 = 2200.0;
/// What has neither fallen nor come to rest after so many seconds stands.
pub const PATIENCE: f32 = 20.0;
/// A structure has fallen once a stone has moved by this share of its height.
const FALLEN: f32 = 0.25;
/// A sine lasts for this many periods.
const CYCLES: f32 = 5.0;

/// What is put on the table.
#[derive(Clone)]
pub struct Specimen<D: Dim> {
    pub stones: Vec<Stone<D>>,
    /// Whether its piers are part of the table.
    pub has_fixed_piers: bool,
    pub friction: f32,
    pub mortar: Option<Mortar>,
}

impl<D: Dim> Specimen<D> {
    pub fn dry(stones: impl Iterator<Item = impl Into<Stone<D>>>, friction: f32) -> Self {
        let stones = stones.map(Into::into).collect();
        Self { stones, has_fixed_piers: false, friction, mortar: None }
    }

    pub fn is_fixed(&self, stone: &Stone<D>) -> bool {
        self.has_fixed_piers && stone.part() == Part::Pier
    }
}

/// What the table does. Each pushes the structure towards +x first.
#[derive(Clone, Copy)]
pub enum Motion {
    /// It stands at a slope with this tangent.
    Tilt(f32),
    /// It accelerates evenly, at so many g.
    Pulse { g: f32, seconds: f32 },
    /// Its acceleration swings to and fro, and peaks at so many g.
    Sine { g: f32, period: f32 },
}

impl Motion {
    /// The sideways load at a `time`, over the downward one.
    pub fn push(self, time: f32) -> f32 {
        match self {
            Self::Tilt(slope) => slope,
            _ if time >= self.seconds() => 0.0,
            Self::Pulse { g, .. } => g,
            Self::Sine { g, period } => g * (TAU * time / period).sin(),
        }
    }

    /// For how long it changes.
    pub fn seconds(self) -> f32 {
        match self {
            Self::Tilt(_) => 0.0,
            Self::Pulse { seconds, .. } => seconds,
            Self::Sine { period, .. } => CYCLES * period,
        }
    }

    fn gravity<V: Vector>(self, time: f32) -> V {
        let push = self.push(time);
        let down = if let Self::Tilt(_) = self { GRAVITY / push.hypot(1.0) } else { GRAVITY };
        V::axis(0) * (push * down) - V::axis(1) * down
    }
}

pub struct Table<D: Dim> {
    pub world: World<D, Growable>,
    /// Each stone's body, and where it was laid.
    pub laid: Vec<(BodyId, D::Vector)>,
    height: f32,
}

impl<D: Dim> Table<D> {
    /// Level, and with no loads worked out yet.
    pub fn new(specimen: &Specimen<D>, cap: RefinementCap) -> Result<Self, Error> {
        let (mut world, mut laid, mut height) = (World::new(), Vec::new(), 0.0);
        world.set_refinement_cap(cap);
        let top = Body::fixed(Shape::half_space(D::Vector::axis(1)));
        world.add_body(top.friction(specimen.friction))?;
        for stone in &specimen.stones {
            let body = if specimen.is_fixed(stone) {
                Body::fixed(world.add_hull(stone.corners())?).posed(stone.pose())
            } else {
                world.stone_body(*stone)?
            };
            let body = world.add_body(body.density(DENSITY).friction(specimen.friction))?;
            laid.push((body, stone.position()));
            height = stone.position().get(1).max(height);
        }
        if let Some(mortar) = specimen.mortar {
            world.bond_touching(mortar.also_fixed(true))?;
        }
        Ok(Self { world, laid, height })
    }

    /// Takes the step of a `motion` that begins at a `time`.
    pub fn step(&mut self, motion: Motion, time: f32) -> Result<(), Error> {
        self.world.set_gravity(motion.gravity(time + 0.5 * DT))?;
        self.world.step(DT).map(drop)
    }

    /// The farthest that a stone is from where it was laid.
    pub fn worst_shift(&self) -> Result<f32, Error> {
        self.laid.iter().try_fold(0.0, |worst, &(body, start)| {
            Ok((self.world.body(body)?.position() - start).length().max(worst))
        })
    }

    pub fn has_fallen(&self) -> Result<bool, Error> {
        Ok(self.worst_shift()? > FALLEN * self.height)
    }

    /// Works out the loads with which a `motion` begins.
    pub fn settle(&mut self, motion: Motion) -> Result<(), Error> {
        self.world.set_gravity(motion.gravity(f32::INFINITY))?;
        self.world.settle()
    }

    /// Whether a `motion` brings the structure down.
    pub fn falls(&mut self, motion: Motion) -> Result<bool, Error> {
        self.settle(motion)?;
        for step in 0..((motion.seconds() + PATIENCE) / DT) as u32 {
            let time = step as f32 * DT;
            self.step(motion, time)?;
            if self.has_fallen()? || self.world.is_asleep() && time > motion.seconds() {
                break;
            }
        }
        self.has_fallen()
    }
}
