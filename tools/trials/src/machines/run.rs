//! Plays a machine in the engine, and keeps the worst that it sees.

use std::any::Any;
use std::error::Error;

use glam::DVec3;
use ishigaki::math::Vector;
use ishigaki::{
    Axes, Body, BodyId, Collider, D2, D3, Dim, Growable, Joint, JointId, Layers, Spring, World,
};

use super::WIDEST_GAP;
use super::design::{Duty, Kind, Machine, Part, Tie};
use super::gaps::{Motion, strain, twist};
use crate::scene::{GRAVITY, STEP, SUBSTEP};
use crate::solid::{Shape, Solid};
use crate::stage::{engine_shape, narrow, pose, widen, widen_rotation};

const STEPS: usize = 300;
/// The parts of a machine pass through each other, as they may well start inside each other.
const PARTS: Layers = Layers::new(2, 1);

/// The greatest value of something, and where it was.
#[derive(Default)]
pub struct Peak {
    pub value: f64,
    pub place: String,
}

impl Peak {
    fn note(&mut self, value: f64, place: impl Fn() -> String) {
        let value = if value.is_nan() { f64::INFINITY } else { value };
        if value > self.value {
            *self = Self { value, place: place() };
        }
    }
}

/// In metres, in degrees, and as a multiple of the tolerance.
#[derive(Default)]
pub struct Worst {
    pub gap: Peak,
    pub angle: Peak,
    pub energy: Peak,
}

pub fn run(machine: &Machine, refinement: usize) -> Result<Worst, Box<dyn Error + Send + Sync>> {
    match machine.dimension {
        crate::solid::Dimension::Two => play::<D2>(machine, refinement),
        crate::solid::Dimension::Three => play::<D3>(machine, refinement),
    }
}

fn play<D: Dim>(
    machine: &Machine,
    refinement: usize,
) -> Result<Worst, Box<dyn Error + Send + Sync>> {
    let mut rig = Rig::<D>::new(machine)?;
    let (mut worst, mut ledger) =
        (Worst::default(), Ledger { lowest: f64::MAX, ..Ledger::default() });
    for step in 0..STEPS * refinement {
        let when = || format!("at {:.2} s", step as f64 * STEP / refinement as f64);
        let (motions, mut stored) = (rig.motions()?, 0.0);
        for (index, tie) in machine.ties.iter().enumerate() {
            let (strain, place) = (strain(machine, tie, &motions), || {
                format!("in joint {index}, {:?}, {}", tie.kind, when())
            });
            worst.gap.note(strain.gap, place);
            worst.angle.note(strain.angle.to_degrees(), place);
            stored += 0.5 * machine.stiffness() * strain.stretch * strain.stretch;
        }
        worst.energy.note(ledger.gain(&rig, stored)?, when);
        if !rig.world.step((STEP / refinement as f64) as f32)?.had_room() {
            return Err("a step dropped something".into());
        }
        if let (Some(tie), Some(&id), Duty::Driven) =
            (machine.ties.last(), rig.joints.last(), machine.duty)
        {
            let torque = rig.world.joint(id)?.torque();
            let torque =
                if D::AXES == 2 { f64::from(torque.get(0)) } else { widen(torque).dot(tie.axle) };
            let work = torque
                * twist(rig.motions()?[0].rotation * motions[0].rotation.inverse(), tie.axle);
            (ledger.work, ledger.turnover) = (ledger.work + work, ledger.turnover + work.abs());
        }
    }
    Ok(worst)
}

/// The account of a machine's energy, in joules.
#[derive(Default)]
struct Ledger {
    /// The motor's work, and all that has passed through it either way.
    work: f64,
    turnover: f64,
    /// Of the energy less that work, so far.
    lowest: f64,
    /// The greatest error of integration so far.
    error: f64,
}

impl Ledger {
    /// How far the energy has risen above its lowest, as a multiple of the tolerance.
    fn gain<D: Dim>(&mut self, rig: &Rig<D>, stored: f64) -> Result<f64, ishigaki::Error> {
        let (mut kinetic, mut potential, mut weight, mut power) = (0.0, stored, 0.0, 0.0);
        for (&id, part) in rig.bodies.iter().zip(&rig.parts) {
            let body = rig.world.body(id)?;
            let (velocity, spin) = (widen(body.velocity()), widen(body.angular_velocity()));
            kinetic += 0.5
                * (part.mass * velocity.length_squared()
                    + spin.dot(widen(body.angular_momentum())));
            potential += part.mass * GRAVITY * widen(body.position()).y;
            weight += part.mass * GRAVITY;
            power += part.mass * GRAVITY * velocity.y;
        }
        // Velocities are half a substep behind positions, which shifts the energy either way.
        self.error = self.error.max(0.01 * kinetic + power.abs() * SUBSTEP);
        let energy = kinetic + potential - self.work;
        self.lowest = self.lowest.min(energy);
        Ok((energy - self.lowest) / (weight * WIDEST_GAP + self.error + 0.01 * self.turnover))
    }
}

struct Rig<D: Dim> {
    world: World<D, Growable>,
    /// The machine's, and then the crate.
    parts: Vec<Part>,
    bodies: Vec<BodyId>,
    joints: Vec<JointId>,
}

impl<D: Dim> Rig<D> {
    fn new(machine: &Machine) -> Result<Self, ishigaki::Error> {
        let (mut world, mut parts) = (World::new(), machine.parts.clone());
        let reach = |sign: f64| {
            let heights = machine
                .parts
                .iter()
                .map(|it| sign * it.solid.center.y + it.solid.shape.outer_radius());
            sign * (heights.fold(f64::MIN, f64::max) + machine.fall)
        };
        if matches!(machine.duty, Duty::Dropped | Duty::Loaded) {
            let ground = Body::fixed(ishigaki::Shape::half_space(narrow(DVec3::Y)));
            world.add_body(ground.at(narrow(DVec3::Y * reach(-1.0))))?;
        }
        if machine.duty == Duty::Loaded {
            let below = parts[parts.len() / 2].solid;
            let shape = Shape::Cuboid(machine.dimension.vector(0.5, 0.5, 0.5) * machine.pitch);
            let center = below.center.with_y(reach(1.0) + shape.outer_radius());
            let mass = parts.iter().map(|part| part.mass).fold(0.0, f64::max);
            parts.push(Part { solid: Solid { shape, center, ..below }, mass });
        }
        let (mut bodies, mut joints) = (vec![], vec![]);
        for (index, Part { solid, mass }) in parts.iter().enumerate() {
            let layers = if index < machine.parts.len() { PARTS } else { Layers::DEFAULT };
            let body = Body::dynamic(Collider::new(engine_shape(solid.shape)).layers(layers));
            bodies.push(
                world
                    .add_body(body.posed(pose(solid.center, solid.rotation)).mass(*mass as f32))?,
            );
        }
        for tie in &machine.ties {
            joints.push(match tie.first {
                Some(first) => {
                    world.add_joint(bodies[first], bodies[tie.second], joint(machine, tie))?
                }
                None => world.pin(bodies[tie.second], joint(machine, tie))?,
            });
        }
        Ok(Self { world, parts, bodies, joints })
    }

    fn motions(&self) -> Result<Vec<Motion>, ishigaki::Error> {
        let motion = |(&id, part): (&BodyId, &Part)| {
            let now = self.world.body(id)?.pose();
            let rotation = widen_rotation::<D>(now.rotation) * part.solid.rotation.inverse();
            Ok(Motion { rotation, shift: widen(now.position) - rotation * part.solid.center })
        };
        self.bodies.iter().zip(&self.parts).map(motion).collect()
    }
}

/// Whichever of two joints is of the dimension wanted.
fn either<D: Dim>(flat: Joint<D2>, solid: Joint<D3>) -> Joint<D> {
    *[&flat as &dyn Any, &solid].into_iter().find_map(|it| it.downcast_ref()).expect("2D or 3D")
}

fn joint<D: Dim>(machine: &Machine, tie: &Tie) -> Joint<D> {
    let Tie { anchors: [a, b], slide, axle, .. } = *tie;
    let (play, travel) = (tie.play as f32, (0.5 * tie.play * machine.pitch) as f32);
    let (stiffness, torque) =
        (machine.stiffness() as f32, (machine.weight() * machine.pitch) as f32);
    let hinge =
        either::<D>(Joint::<D2>::hinge(narrow(a)), Joint::<D3>::hinge(narrow(a), narrow(axle)));
    match tie.kind {
        Kind::Point => Joint::point(narrow(a)),
        Kind::Weld => Joint::weld(narrow(a)),
        Kind::Rod => Joint::rod(narrow(a), narrow(b)),
        Kind::Rope => Joint::rope(narrow(a), narrow(b)),
        Kind::Spring => Joint::rod(narrow(a), narrow(b)).stiffness(stiffness, 0.01 * stiffness),
        Kind::Hinge => hinge,
        Kind::Elbow => hinge.limits(-play, play).friction(0.01 * torque),
        Kind::Motor(speed) => hinge.motor(speed as f32, 3.0 * torque),
        Kind::Ball => {
            let ball = Joint::ball(narrow(a), narrow(slide)).swing_limit(play);
            either::<D>(Joint::<D2>::hinge(narrow(a)), ball).limits(-play, play)
        }
        Kind::Slider => Joint::slider(narrow(a), narrow(slide)).limits(-travel, travel),
        Kind::Wheel => either::<D>(
            Joint::<D2>::wheel(narrow(a), narrow(slide)),
            Joint::<D3>::wheel(narrow(a), narrow(slide), narrow(axle)),
        )
        .sprung(Spring::stiffness(stiffness, 0.01 * stiffness))
        .limits(-travel, travel),
        Kind::Pulley => {
            Joint::pulley(tie.anchors.map(narrow), machine.wheels(tie).map(narrow), 1.0)
        }
        Kind::Lock => Joint::lock(narrow(a), Axes::Y),
        Kind::Gears(_) => either(
            Joint::<D2>::gears(tie.anchors.map(narrow), -2.0),
            Joint::<D3>::gears(tie.anchors.map(narrow), [narrow(axle); 2], -2.0),
        ),
    }
}
