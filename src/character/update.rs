//! A character's step, from top to bottom.

use super::capsule::Capsule;
use super::forecast::Forecast;
use super::planes::shortened;
use super::probe::Probe;
use super::pushing::{Load, Push, Pusher, Thrown};
use super::walking::{Walker, along_slope};
use super::{Character, CharacterInput, Ground, upright};
use crate::limits::GREATEST_SPEED;
use crate::world::{Neighbor, Neighbors};
use crate::{BodyKind, Pipeline, World};
use ishigaki_core::math::{Vector, clamp, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, Pose};

/// The range of a step, in seconds. In a shorter one, climbing a stair would take an absurd velocity.
const STEPS: (f32, f32) = (1e-4, 10.0);

/// What is known of a step while it is planned.
struct Plan<D: Dim> {
    capsule: Capsule<D>,
    dt: f32,
    gravity: D::Vector,
    /// Where the feet have got to.
    feet: D::Vector,
    /// The speed at which it has landed on its ground, or jumped off it.
    blow: f32,
}

impl<D: Dim> Character<D> {
    /// Plans the character's move for the coming step of `dt` seconds, and gives its body the velocity for it.
    ///
    /// Call it once before each [`World::step`], with the same `dt`, and after moving the platforms. The body
    /// gets there in that step, and [`ground`](Self::ground) and the rest already tell how things will be then.
    ///
    /// `dt` is from 0.0001 to 10, or 0 to do nothing. It is refused if its body, or that body's capsule, has been
    /// removed, or if the body is no longer kinematic.
    pub fn update<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &mut World<D, S, P>,
        input: CharacterInput<D>,
        dt: f32,
    ) -> Result<(), Error> {
        input.check(world.length_unit())?;
        Error::check_range("dt", dt, if dt == 0.0 { 0.0 } else { STEPS.0 }, STEPS.1)?;
        let body = self.checked_body(world)?;
        if dt == 0.0 || body.is_set_aside() {
            return Ok(());
        }
        let (gravity, pose) = (self.gravity.unwrap_or(world.gravity()), body.pose());
        // It has been teleported.
        if (pose.position - self.destination).length() > self.settings.radius {
            (self.ground, self.frame) = (None, D::Vector::ZERO);
        }
        let pose = self.turn_upright(world, pose, gravity)?;
        let capsule = Capsule::new(&pose, self.height(), self.settings.radius);
        let mut plan = Plan { capsule, dt, gravity, feet: pose.position, blow: 0.0 };

        let (start, was_crouching) = (self.ground, self.is_crouching);
        self.follow_ground(world, &plan, input.drop_through);
        plan.capsule.drops = self.drops;
        self.probing(world, &mut plan, |this, probe, plan| this.prepare(probe, plan, &input));
        self.push_bodies(world, &plan);
        self.probing(world, &mut plan, |this, probe, plan| this.travel(probe, plan));
        self.weigh_on_ground(world, &plan, start);

        if self.is_crouching != was_crouching {
            self.reshape(world)?;
        }
        self.destination = plan.feet;
        let mut velocity = (plan.feet - pose.position) / dt;
        // A move that is too far for one step, as out of a deep overlap, takes several.
        let greatest = GREATEST_SPEED * world.length_unit();
        if velocity.abs().fold(max) > greatest {
            velocity = shortened(velocity, 0.5 * greatest);
            (self.destination, self.ground) = (pose.position + velocity * dt, None);
        }
        world.body_mut(self.body)?.set_velocity(velocity)
    }

    /// Turns its body about its middle until its feet point along `gravity`. Returns its pose.
    fn turn_upright<S: Storage, P: Pipeline<D, S>>(
        &self,
        world: &mut World<D, S, P>,
        pose: Pose<D>,
        gravity: D::Vector,
    ) -> Result<Pose<D>, Error> {
        let Some(rotation) = upright::<D>(pose.rotation, gravity) else { return Ok(pose) };
        let middle = D::Vector::axis(1) * (0.5 * self.height());
        let position = Pose::<D> { position: pose.to_world(middle), rotation }.to_world(-middle);
        world.body_mut(self.body)?.set_pose(Pose { position, rotation })?;
        Ok(world.body(self.body)?.pose())
    }

    /// Takes on the velocity that its ground will have, or lets go of ground that is no more.
    fn follow_ground<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &World<D, S, P>,
        plan: &Plan<D>,
        drop_through: bool,
    ) {
        self.drops |= drop_through;
        let ground = self.ground.and_then(|ground| {
            let other = world.as_neighbor(ground.shape, plan.dt).ok()?;
            let is_walkable = ground.normal.dot(plan.capsule.up) >= self.settings.slope_limit().1;
            let forecast = self.forecast(plan);
            let mut frame = if forecast.is_certain(&other) {
                forecast.velocity(&other, plan.capsule.ankle(plan.feet), 0.0)
                    + other.surface_velocity(ground.normal)
            } else {
                forecast.surface(&other, ground.point, ground.normal, 0.0).velocity
            };
            // A dynamic body carries it only as hard as legs can, or a stone that rolled underfoot would fling it.
            if other.kind == BodyKind::Dynamic {
                let grip = self.settings.grip(plan.gravity.length());
                frame = self.frame + shortened(frame - self.frame, grip * plan.dt);
            }
            self.velocity += frame - core::mem::replace(&mut self.frame, frame);
            (is_walkable && !(self.drops && other.collider.is_one_way())).then_some(ground)
        });
        self.ground = ground;
    }

    /// All that comes before the move: ends overlaps, crouches or stands, steers and jumps.
    fn prepare(&mut self, probe: &Probe<'_, D>, plan: &mut Plan<D>, input: &CharacterInput<D>) {
        plan.capsule.sunk_in = probe.sunk_in(plan.feet);
        let (capsule, settings) = (plan.capsule, &self.settings);
        let probe = Probe { capsule, ..*probe };
        let (feet, touches) = probe.recover(plan.feet);
        (plan.feet, self.is_crushed) = (feet, touches.is_crushed);
        // A drop goes on until the ledge is too deep in it to stop it.
        self.drops &= input.drop_through || touches.is_on_one_way;

        // It may fill the room to within a tolerance.
        let rise = settings.height - settings.crouch_height - capsule.tolerance;
        self.is_crouching = input.crouch
            || self.is_crouching && rise > 0.0 && probe.sweep(feet, capsule.up * rise).is_some();
        (plan.capsule.height, plan.capsule.drops) = (self.height(), self.drops);

        let rate = self.ground.map_or(settings.air_acceleration, |_| settings.acceleration);
        let wanted = capsule.level(input.walk - (self.velocity - self.frame));
        let mut change = shortened(wanted, rate * plan.dt);
        // Steering neither climbs a steep slope nor brakes the slide down it.
        if let Some((_, normal)) = touches.steep.filter(|_| self.ground.is_none())
            && let Some(outwards) = capsule.level(normal).direction()
        {
            change += outwards * max(-change.dot(outwards), 0.0);
        }
        self.velocity += change;

        if let Some(ground) = self.ground.take_if(|_| input.jump > 0.0) {
            // It keeps its climb, or a jump up a slope would meet the slope at once.
            let own = capsule.level(self.velocity - self.frame);
            let climb = max(along_slope(own, ground.normal, capsule.up).dot(capsule.up), 0.0);
            self.velocity = self.frame + own + capsule.up * (climb + input.jump);
            plan.blow = input.jump;
        }
    }

    fn push_bodies<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &mut World<D, S, P>,
        plan: &Plan<D>,
    ) {
        let Plan { capsule, feet, dt, .. } = *plan;
        let slope_cos = self.settings.slope_limit().1;
        let (forecast, felt, thrown) = (self.forecast(plan), self.thrown, Thrown::default());
        let mut pusher = Pusher { capsule, forecast, slope_cos, felt, thrown };
        // On a slope it moves up or down too, though its velocity is level.
        let own = capsule.level(self.velocity - self.frame);
        let climb = self.ground.map_or(own, |on| along_slope(own, on.normal, capsule.up)) - own;
        let mut velocity = self.velocity + climb;
        let region = capsule.bounds(feet).swept(velocity * dt).grown(capsule.radius);
        let mut neighbors = Neighbors::new(self.shape, region, dt);
        while let Some(other) = neighbors.next(world) {
            let before = velocity;
            let push = pusher.collide(&other, &mut velocity);
            self.velocity += velocity - before;
            if let Some(push) = push {
                apply(world, push);
            }
        }
        self.thrown = pusher.thrown;
    }

    /// Flies until it lands, and then rides and walks for the rest of the step.
    fn travel(&mut self, probe: &Probe<'_, D>, plan: &mut Plan<D>) {
        let (mut probe, capsule) = (*probe, plan.capsule);
        if self.ground.is_none() {
            // The mean velocity of the step makes the parabola exact.
            let flight =
                probe.glide(plan.feet, self.velocity + plan.gravity * (0.5 * plan.dt), true);
            self.velocity = flight.planes.clip(self.velocity + plan.gravity * plan.dt);
            plan.feet = flight.feet;
            let Some((ground, time)) = flight.landing else { return };
            plan.blow = max((ground.velocity - self.velocity).dot(capsule.up), 0.0);
            self.ground = Some(ground);
            self.frame = if ground.is_firm { ground.velocity } else { self.frame };
            (probe.forecast, probe.time) = (self.forecast(plan), time);
        }

        let (left, velocity) = (plan.dt - probe.time, capsule.level(self.velocity - self.frame));
        let feet = probe.glide(plan.feet, self.frame, false).feet;
        // A shove and a walk the same way do not add up: the faster of them counts.
        let (shove, mut travel) =
            (capsule.level(feet - plan.feet - self.frame * left), velocity * left);
        if let Some(way) = shove.direction() {
            travel -= way * clamp(travel.dot(way), 0.0, shove.length());
        }
        let ground = self.ground.map(|on| Ground { point: on.point + (feet - plan.feet), ..on });
        let walker = probe.at_end().walk(Walker { feet, velocity, ground }, travel);
        if let Some(new) =
            walker.ground.filter(|new| new.is_firm && Some(new.shape) != ground.map(|on| on.shape))
        {
            self.frame = new.velocity;
        }
        (plan.feet, self.ground) = (walker.feet, walker.ground);
        self.velocity = self.frame + walker.velocity;
    }

    /// Bears on a dynamic body that it stands on, or has jumped off. It began the step on `start`.
    fn weigh_on_ground<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &mut World<D, S, P>,
        plan: &Plan<D>,
        start: Option<Ground<D>>,
    ) {
        let last = core::mem::take(&mut self.load);
        let Some(ground) = self.ground.or(start.filter(|_| plan.blow > 0.0)) else { return };
        let Ok(Neighbor { kind: BodyKind::Dynamic, rigid, .. }) =
            world.as_neighbor(ground.shape, plan.dt)
        else {
            return;
        };
        let last = last.filter(|_| start.is_some_and(|start| start.body == ground.body));
        let gravity = (plan.capsule.up, plan.gravity);
        let place = (ground.body, rigid, ground.point - self.frame * plan.dt);
        let (load, push) = Load::bear(last, place, &self.settings, gravity, plan.blow, plan.dt);
        self.load = Some(load);
        apply(world, push);
    }

    fn forecast(&self, plan: &Plan<D>) -> Forecast<D> {
        let ground = self.ground.map(|ground| ground.body);
        Forecast {
            dt: plan.dt,
            ground,
            frame: self.frame,
            feet: plan.feet,
            mass: self.settings.mass,
        }
    }

    /// Does some `work` with a probe at the start of the step.
    fn probing<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &World<D, S, P>,
        plan: &mut Plan<D>,
        work: impl FnOnce(&mut Self, &Probe<'_, D>, &mut Plan<D>),
    ) {
        let (shape, settings, dt) = (self.shape, self.settings, plan.dt);
        let search = |region, visit: &mut dyn FnMut(&Neighbor<'_, D>)| {
            let mut neighbors = Neighbors::new(shape, region, dt);
            while let Some(other) = neighbors.next(world) {
                visit(&other);
            }
        };
        let (sin, slope_cos) = settings.slope_limit();
        let probe = Probe {
            search: &search,
            settings: &settings,
            capsule: plan.capsule,
            forecast: self.forecast(plan),
            time: 0.0,
            barges: false,
            slope_cos,
            slope_tan: sin / slope_cos,
        };
        work(self, &probe, plan);
    }
}

/// Gives a body its push. One that is beyond a world's range is left to the solver, for which the
/// character's body is in the way as any kinematic one is.
fn apply<D: Dim, S: Storage, P: Pipeline<D, S>>(
    world: &mut World<D, S, P>,
    Push { body, force, point }: Push<D>,
) {
    _ = world.body_mut(body).and_then(|mut body| body.apply_force_at(force, point));
}
