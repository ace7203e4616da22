//! A world with some of everything that can be saved.

use crate::scene::*;
use ishigaki::geometry::{HeightField, Hull, Material, Mesh, Outline};
use ishigaki::glam::{Vec2, Vec3};
use ishigaki::{
    Axes, Character, CharacterInput, CharacterSettings, Collider, Combine, D2, D3, Fixed, Layers,
    Mortar, RefinementCap, Saving, Spring, Sticky,
};

/// Capacities that hold it.
pub type Room = Fixed<64, 256, 24, 64, 72, 6, 4096, 2, 2>;

const SURFACES: [Material; 2] = [Material::new(0.2, 0.0), Material::new(0.9, 0.3)];

/// What differs between the dimensions.
pub trait Space: Dim {
    /// The joints that it has of its own, at a point.
    fn joints(at: Self::Vector) -> Vec<Joint<Self>>;

    /// A valley and a ramp that begin at the origin, and a shape that the other dimension lacks.
    fn shapes<S: Storage>(world: &mut World<Self, S>) -> Result<[Shape<Self>; 3], Error>;
}

impl Space for D2 {
    fn joints(at: Vec2) -> Vec<Joint<D2>> {
        vec![
            Joint::<D2>::hinge(at).limits(-20.0, 20.0).motor(9.0, 900.0),
            Joint::<D2>::wheel(at, Vec2::Y).sprung(Spring::hertz(3.0, 0.5)),
            Joint::<D2>::gears([at - Vec2::X, at], 2.0),
        ]
    }

    fn shapes<S: Storage>(world: &mut World<D2, S>) -> Result<[Shape<D2>; 3], Error> {
        let valley = HeightField::profile(&[2.0, 1.0, 1.1, 2.5], 2.0);
        let ramp = [Vec2::Y, Vec2::new(1.0, 0.8), Vec2::new(3.0, 0.7)];
        let dart = [Vec2::ZERO, Vec2::new(0.5, -0.3), Vec2::Y * 0.4, Vec2::new(-0.5, -0.3)];
        Ok([
            world.add_geometry(&valley)?,
            world.add_geometry(&Mesh::chain(&ramp).materials(&SURFACES, &[0, 1]))?,
            world.add_geometry(&Outline::new(&dart))?,
        ])
    }
}

impl Space for D3 {
    fn joints(at: Vec3) -> Vec<Joint<D3>> {
        vec![
            Joint::<D3>::hinge(at, Vec3::Z).limits(-20.0, 20.0).motor(9.0, 900.0),
            Joint::<D3>::wheel(at, Vec3::Y, Vec3::Z)
                .sprung(Spring::hertz(3.0, 0.5))
                .steer(0.3, 50.0),
            Joint::<D3>::gears([at - Vec3::X, at], [Vec3::Z; 2], 2.0),
            Joint::ball(at + Vec3::X, Vec3::X).swing_limit(0.5).limits(-0.2, 0.3).friction(1.0),
        ]
    }

    fn shapes<S: Storage>(world: &mut World<D3, S>) -> Result<[Shape<D3>; 3], Error> {
        let valley = HeightField::new(&[2.0, 1.0, 1.1, 2.5, 2.2, 1.2, 1.0, 2.0], 4, [2.0, 6.0]);
        let ramp = [Vec3::Y, Vec3::new(0.0, 1.0, 6.0), Vec3::new(3.0, 0.7, 6.0), xy(3.0, 0.7)];
        let ramp = Mesh::new(&ramp, &[[0, 1, 2], [0, 2, 3]]).materials(&SURFACES, &[0, 1]);
        Ok([world.add_geometry(&valley)?, world.add_geometry(&ramp)?, Shape::cylinder(0.4, 0.3)])
    }
}

/// What is kept beside the world.
#[derive(Clone, Copy)]
pub struct Fair<D: Dim> {
    pub hero: Character<D>,
    pub valley: Shape<D>,
    lift: BodyId,
    coin: BodyId,
}

fn ball<D: Dim>(radius: f32, x: f32, y: f32) -> Body<D> {
    Body::dynamic(Shape::ball(radius)).at(xy(x, y))
}

fn crate_at<D: Dim>(x: f32, y: f32) -> Body<D> {
    Body::dynamic(cube(1.0)).at(xy(x, y))
}

impl<D: Space> Fair<D> {
    pub fn build<S: Storage>(world: &mut World<D, S>) -> Result<Self, Error> {
        world.set_gravity(xy(0.0, -10.0))?;
        world.set_bounce_threshold(0.5)?;
        world.set_pair_limit(256);
        world.set_refinement_cap(RefinementCap::AtMost(300));
        world.add_body(Body::fixed(Shape::half_space(xy(0.0, 1.0))).tag(u64::MAX))?;
        let valley = Self::terrain(world)?;

        // A mortared column that a ball is on its way to, and a dry one that will sleep.
        for level in [0.5, 1.5, 2.5] {
            world.add_body(crate_at(-10.0, level))?;
        }
        world.bond_touching(Mortar::LIME.also_fixed(true))?;
        world.add_body(ball(0.4, -29.0, 8.0).velocity(xy(18.0, 0.0)).density(8000.0))?;
        world.add_body(crate_at(-40.0, 0.5).report_touches(true))?;
        world.add_body(crate_at(-40.1, 1.5).mass(9000.0).tag(7))?;

        let fruit = Sticky::within(0.01).breaking_force(9e4).also_sticky(true);
        world.add_body(ball(0.2, -45.0, 0.2).sticky(fruit))?;
        world.add_body(ball(0.2, -45.1, 0.7).damping(0.1, 0.2).gravity_scale(0.9))?;
        world.add_body(ball(0.1, -50.0, 1.0).restitution(0.9).report_touches(true))?;
        world.add_body(ball(0.1, 0.0, 9.99e5).velocity(xy(0.0, 9e4)))?;
        let ledge = Body::fixed(block(1.0, 0.4, 1.0)).one_way(xy(0.0, 1.0));
        world.add_body(ledge.at(xy(-55.0, 2.5)))?;
        world.add_body(ball(0.2, -55.0, 0.2).velocity(xy(0.0, 8.0)).lock_rotation(true))?;

        let belt = Body::fixed(block(3.0, 0.1, 1.0)).surface_velocity(xy(1.0, 0.0));
        world.add_body(belt.at(xy(-62.0, 0.1)).friction_combine(Combine::Max))?;
        let hero =
            Character::new(world, CharacterSettings::new(1.8, 0.3).mass(70.0), xy(-66.0, 0.0))?;
        let coin = world.add_body(Body::fixed(cube(3.0)).at(xy(-65.0, 1.0)).sensor(true))?;
        let lift = world.add_body(Body::kinematic(block(1.0, 0.1, 1.0)).at(xy(-70.0, 1.0)))?;
        let rider = world.add_body(crate_at(-70.0, 1.6).layers(Layers::new(2, !4)))?;
        let ghost = world.add_body(ball(0.3, -70.0, 3.0).restitution_combine(Combine::Min))?;
        world.set_pair_collides(rider, ghost, false)?;
        Self::machines(world)?;
        Ok(Self { hero, valley, lift, coin })
    }

    /// Leaves a vacant slot of geometry and of shapes.
    fn terrain<S: Storage>(world: &mut World<D, S>) -> Result<Shape<D>, Error> {
        let [valley, ramp, odd] = D::shapes(world)?;
        let points = [xy(0.4, 0.0), xy(0.0, 0.3), xyz(-0.3, -0.2, 0.3), xyz(-0.1, -0.3, -0.3)];
        let gone = world.add_hull(&points)?;
        let rock = world.add_geometry(&Hull::new(&points).rounded(0.05))?;
        world.remove_geometry(gone)?;
        world.add_body(Body::fixed(valley))?;
        world.add_body(Body::fixed(ramp).at(xy(10.0, 0.0)))?;
        let rounded = Shape::rounded_cuboid(D::Vector::splat(0.5), 0.1);
        for (shape, x, y) in [(rock, 2.3, 1.7), (odd, 2.3, 2.6), (rounded, 11.2, 1.6)] {
            world.add_body(Body::dynamic(shape).at(xyz(x, y, 3.0)).report_touches(true))?;
        }
        let handle = Body::dynamic(Shape::capsule(0.4, 0.1)).rolling_resistance(0.1);
        let hammer = world.add_body(handle.at(xy(-5.0, 1.0)))?;
        let chip = world.add_shape(hammer, Shape::ball(0.2))?;
        let head = Collider::new(block(0.3, 0.1, 0.1)).at(xy(0.1, 0.5)).density(7800.0);
        world.add_shape(hammer, head)?;
        let first = world.body(hammer)?.first_shape();
        world.set_collider(first, world.collider(first)?.density(600.0))?;
        world.remove_shape(chip)?;
        Ok(valley)
    }

    /// A ball on each kind of joint. Leaves a vacant slot of bodies and of joints.
    fn machines<S: Storage>(world: &mut World<D, S>) -> Outcome {
        let spare = world.add_body(ball(0.2, 0.0, 50.0))?;
        world.pin(spare, Joint::point(xy(0.0, 50.0)))?;
        let kinds = |at: D::Vector| {
            let beside = at + xy(1.0, 0.5);
            let shared = [
                Joint::point(beside).breaking_force(40.0),
                Joint::rod(beside, at),
                Joint::rope(beside, at).length(1.5),
                Joint::spring(beside, at, 2.0, 0.1),
                Joint::weld(beside).stiffness(1e5, 1e3).breaking_torque(1e6),
                Joint::drag(at, 2e3),
                Joint::slider(at, xy(0.6, 0.8)).motor_to(0.7, 1.0, 2e3).collide(false),
                Joint::pulley([beside, at], [beside + xy(0.0, 2.0), at + xy(0.0, 2.0)], 2.0),
                Joint::lock(at, Axes::Y | Axes::ABOUT_Z),
            ];
            shared.into_iter().chain(D::joints(at))
        };
        let mut last = None;
        for place in 0..kinds(D::Vector::ZERO).count() {
            let x = 20.0 + 4.0 * place as f32;
            let bob = world.add_body(ball(0.2, x, 9.0).velocity(xy(0.5, 0.0)))?;
            world.pin(bob, kinds(xy(x, 9.0)).nth(place).unwrap())?;
            if let Some(last) = last.replace(bob).filter(|_| place % 4 == 2) {
                world.add_joint(last, bob, Joint::rope(xy(x - 4.0, 9.0), xy(x, 9.0)))?;
            }
        }
        world.remove_body(spare)
    }

    /// What is done before the step with this number.
    pub fn prepare<S: Storage>(&mut self, world: &mut World<D, S>, step: u8) -> Outcome {
        self.hero.update(world, CharacterInput::walk(xy(2.0, 0.0)).crouch(step > 40), DT)?;
        let height = 1.0 + 1e-4 * f32::from(step.min(70)) * f32::from(step.min(70));
        world.body_mut(self.lift)?.move_to(Pose::at(xy(-70.0, height)))?;
        if step == 45 {
            world.remove_body(self.coin)?;
        }
        if step % 50 == 30 {
            let shot = world.add_body(ball(0.3, -43.0, 1.5))?;
            world.body_mut(shot)?.apply_force(xy(9e4, 0.0))?;
        }
        Ok(())
    }

    /// The fair as it is when the step with this number is about to be taken.
    pub fn before<S: Storage>(world: &mut World<D, S>, step: u8) -> Result<Self, Error> {
        let mut fair = Self::build(world)?;
        for number in 0..step {
            fair.prepare(world, number)?;
            world.step(DT)?;
        }
        fair.prepare(world, step).map(|()| fair)
    }

    pub fn save<S: Storage>(&self, world: &World<D, S>, saving: Saving<'_, D>) -> Vec<u8> {
        world.to_bytes_with(saving.characters(&[self.hero])).unwrap()
    }
}
