//! A machine as plain data, and the strategy that makes one. All is in SI units.

use std::f64::consts::PI;
use std::fmt;

use glam::DVec3;
use proptest::prelude::*;
use proptest::sample::select;

use crate::ranges::{linear, logarithmic, signed};
use crate::scene::GRAVITY;
use crate::solid::{Dimension, Shape, Solid};

const MOST_PARTS: usize = 24;
const MOST_LOOPS: usize = 4;

/// What is done to a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// It is pinned to the world by its first part, and let go.
    Hanging,
    /// That part is turned by a motor.
    Driven,
    /// It falls to the ground.
    Dropped,
    /// It is pinned by its first and its last part, and a heavy crate falls on it.
    Loaded,
}

impl Duty {
    /// Every duty.
    pub const ALL: [Self; 4] = [Self::Hanging, Self::Driven, Self::Dropped, Self::Loaded];
}

/// A kind of joint, with its settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Kind {
    Point,
    Weld,
    Rod,
    Rope,
    Hinge,
    /// With limits and friction.
    Elbow,
    /// A ball joint with both limits; in 2D, a hinge with limits.
    Ball,
    Slider,
    Wheel,
    Spring,
    Pulley,
    /// Of sliding along y.
    Lock,
    /// Between two wheels on this part. The second turns twice as fast, the other way.
    Gears(usize),
    /// A hinge that turns at this speed.
    Motor(f64),
}

/// The kinds that hold a part to the one that it grows from, and those that may only close a loop.
const BRANCHES: [Kind; 11] = {
    use Kind::*;
    [Point, Weld, Rod, Rope, Hinge, Elbow, Ball, Slider, Wheel, Spring, Gears(0)]
};
const BRACES: [Kind; 2] = [Kind::Pulley, Kind::Lock];

/// A dynamic body.
#[derive(Clone, Copy)]
pub struct Part {
    pub solid: Solid,
    pub mass: f64,
}

/// A joint, as it is made.
#[derive(Clone, Copy)]
pub struct Tie {
    pub kind: Kind,
    /// With `None` for the world.
    pub first: Option<usize>,
    pub second: usize,
    pub anchors: [DVec3; 2],
    /// The direction of a slider, a suspension or a limb; and the axis of a hinge or a wheel.
    pub slide: DVec3,
    pub axle: DVec3,
    /// Its limits lie this far either way: in radians, or in half pitches.
    pub play: f64,
}

/// All that is needed to run a machine and to judge it.
#[derive(Clone, Debug)]
pub struct Machine {
    /// 2D or 3D.
    pub dimension: Dimension,
    /// What is done to it.
    pub duty: Duty,
    /// How many joints close a loop.
    pub loops: usize,
    /// The distance between neighbouring parts.
    pub(super) pitch: f64,
    /// How far the machine, or its crate, falls.
    pub(super) fall: f64,
    pub(super) parts: Vec<Part>,
    pub(super) ties: Vec<Tie>,
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} kg {:?}", self.mass, self.solid)
    }
}

impl fmt::Debug for Tie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, first, second, anchors: [a, b], slide, axle, play } = self;
        write!(f, "{kind:?} {first:?} to {second} at {a:.3} {b:.3} ")?;
        write!(f, "slide {slide:.2} axle {axle:.2} play {play:.2}")
    }
}

impl Machine {
    /// Of the heaviest part to the lightest.
    pub fn mass_ratio(&self) -> f64 {
        let masses = || self.parts.iter().map(|part| part.mass);
        masses().fold(0.0, f64::max) / masses().fold(f64::MAX, f64::min)
    }

    pub(super) fn weight(&self) -> f64 {
        GRAVITY * self.parts.iter().map(|part| part.mass).sum::<f64>()
    }

    /// Of every spring, in N/m. The whole machine would stretch one by half a pitch.
    pub(super) fn stiffness(&self) -> f64 {
        2.0 * self.weight() / self.pitch
    }

    /// The wheels of a pulley: above its anchors, and out of the machine's reach.
    pub(super) fn wheels(&self, tie: &Tie) -> [DVec3; 2] {
        tie.anchors.map(|anchor| anchor + DVec3::Y * (2.0 * self.pitch * self.parts.len() as f64))
    }

    fn add_part(&mut self, center: DVec3, draw: &PartDraw, mass_ratio: f64) -> usize {
        let [x, y, z] = draw.sides.map(|side| side * self.pitch);
        let shape = if draw.is_ball {
            Shape::Ball(x)
        } else {
            Shape::Cuboid(self.dimension.vector(x, y, z))
        };
        let solid = Solid { shape, center, rotation: self.dimension.rotation(draw.turn) };
        self.parts.push(Part { solid, mass: mass_ratio.powf(draw.heaviness) });
        self.parts.len() - 1
    }

    fn add_tie(&mut self, kind: Kind, first: Option<usize>, second: usize, draw: &TieDraw) {
        let to = self.parts[second].solid.center;
        let from =
            first.map_or(to + DVec3::Y * 0.5 * self.pitch, |first| self.parts[first].solid.center);
        let anchors = match kind {
            Kind::Rod | Kind::Rope | Kind::Spring => [from.lerp(to, 0.1), to.lerp(from, 0.1)],
            Kind::Pulley | Kind::Gears(_) => [from, to],
            Kind::Wheel | Kind::Motor(_) => [to; 2],
            _ => [from.lerp(to, draw.along); 2],
        };
        let frame = self.dimension.rotation(draw.turn);
        let (slide, axle) = (frame * DVec3::X, frame * DVec3::Z);
        self.ties.push(Tie { kind, first, second, anchors, slide, axle, play: draw.play });
    }

    /// Adds a part beside an earlier one, and joins them.
    fn grow(&mut self, (part, tie): &(PartDraw, TieDraw), mass_ratio: f64) {
        let parent = ((self.parts.len() - 1) as f64 * tie.picks[0].sqrt()).round() as usize;
        let way = self.dimension.rotation(part.way) * DVec3::X * self.pitch;
        let center = self.parts[parent].solid.center + way;
        let (child, kind) =
            (self.add_part(center, part, mass_ratio), BRANCHES[tie.kind % BRANCHES.len()]);
        if kind != Kind::Gears(0) {
            return self.add_tie(kind, Some(parent), child, tie);
        }
        let beside = center + self.dimension.rotation(tie.turn) * DVec3::X * self.pitch;
        let twin = self.add_part(beside, part, mass_ratio);
        for wheel in [child, twin] {
            self.add_tie(Kind::Hinge, Some(parent), wheel, &TieDraw { along: 1.0, ..*tie });
        }
        self.add_tie(Kind::Gears(parent), Some(child), twin, tie);
    }

    /// Joins two parts that are already connected, unless they are almost in one place.
    fn close_loop(&mut self, tie: &TieDraw) {
        let [a, b] = tie.picks.map(|pick| ((self.parts.len() - 1) as f64 * pick).round() as usize);
        let kinds: Vec<_> = BRANCHES[..BRANCHES.len() - 1].iter().chain(&BRACES).collect();
        if self.parts[a].solid.center.distance(self.parts[b].solid.center) > 0.5 * self.pitch {
            self.add_tie(*kinds[tie.kind % kinds.len()], Some(a), b, tie);
            self.loops += 1;
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct PartDraw {
    is_ball: bool,
    /// Half extents, in pitches.
    sides: [f64; 3],
    turn: [f64; 3],
    /// From the part that it grows from.
    way: [f64; 3],
    heaviness: f64,
}

#[derive(Clone, Copy, Debug)]
struct TieDraw {
    kind: usize,
    picks: [f64; 2],
    along: f64,
    turn: [f64; 3],
    play: f64,
}

fn turns() -> impl Strategy<Value = [f64; 3]> {
    [signed(PI), signed(PI), signed(PI)]
}

fn parts() -> impl Strategy<Value = PartDraw> {
    let side = || logarithmic(0.5, 0.1);
    // Most are as light or as heavy as can be.
    let heaviness = linear(-1.0, 2.0).prop_map(|share| share.clamp(0.0, 1.0));
    (any::<bool>(), [side(), side(), side()], turns(), turns(), heaviness).prop_map(
        |(is_ball, sides, turn, way, heaviness)| PartDraw { is_ball, sides, turn, way, heaviness },
    )
}

fn ties() -> impl Strategy<Value = TieDraw> {
    let kinds = BRANCHES.len() * (BRANCHES.len() - 1 + BRACES.len());
    (0..kinds, [linear(0.0, 1.0), linear(1.0, 0.0)], linear(0.5, 0.9), turns(), linear(1.0, 0.2))
        .prop_map(|(kind, picks, along, turn, play)| TieDraw { kind, picks, along, turn, play })
}

pub(super) fn machines(dimension: Dimension) -> BoxedStrategy<Machine> {
    let sizes = (logarithmic(1.0, 0.1), logarithmic(1.0, 1000.0), linear(0.1, 2.0), signed(6.0));
    let branches = prop::collection::vec((parts(), ties()), 2..=MOST_PARTS);
    let loops = prop::option::of(prop::collection::vec(ties(), 1..=MOST_LOOPS));
    let build = move |(duty, (pitch, mass_ratio, fall, speed), branches, loops): (
        _,
        _,
        Vec<(_, _)>,
        Option<Vec<_>>,
    )| {
        let mut machine =
            Machine { dimension, duty, loops: 0, pitch, fall, parts: vec![], ties: vec![] };
        let (root, mount) = &branches[0];
        machine.add_part(DVec3::ZERO, root, mass_ratio);
        branches[1..].iter().for_each(|branch| machine.grow(branch, mass_ratio));
        loops.iter().flatten().for_each(|tie| machine.close_loop(tie));
        match duty {
            Duty::Dropped => {}
            Duty::Driven => machine.add_tie(Kind::Motor(speed), None, 0, mount),
            Duty::Hanging | Duty::Loaded => machine.add_tie(Kind::Point, None, 0, mount),
        }
        if duty == Duty::Loaded {
            machine.add_tie(Kind::Point, None, machine.parts.len() - 1, mount);
        }
        machine
    };
    (select(&Duty::ALL[..]), sizes, branches, loops).prop_map(build).boxed()
}
