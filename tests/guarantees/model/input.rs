//! Reads the arguments of one call from bytes.

use super::space::Space;
use ishigaki::math::{Rotation, Vector};
use ishigaki::{
    Axes, Body, BodyKind, Collider, Combine, Dim, Joint, Layers, Pose, Shape, Spring, Sticky,
};

pub struct Input<'a> {
    bytes: core::slice::Iter<'a, u8>,
    /// Numbers may be extreme, so a call may be out of range without being `invalid`.
    pub wild: bool,
    /// An argument has been read that must be refused.
    pub invalid: bool,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8], wild: bool) -> Self {
        Self { bytes: bytes.iter(), wild, invalid: false }
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.bytes.next().copied().unwrap_or(0)) % count
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// Mostly within `±scale`, on a grid, so that exact ties are common.
    pub fn number(&mut self, scale: f32) -> f32 {
        match self.below(256) {
            255 => {
                self.invalid = true;
                self.one_of(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY])
            }
            230.. if self.wild => {
                self.one_of(&[1e-30, 1e-9, 2e-5, 1e-3, 1e3, -9e4, 9e5, 9e6, 1e11, 3e38])
            }
            byte => ((byte + 16) % 33) as f32 / 16.0 * scale - scale,
        }
    }

    pub fn positive(&mut self, scale: f32) -> f32 {
        let number = self.number(0.9 * scale).abs();
        if number > 0.0 && number < 0.01 { number } else { number + 0.05 * scale }
    }

    pub fn size(&mut self) -> f32 {
        self.positive(0.6)
    }

    pub fn vector<V: Vector>(&mut self, scale: f32) -> V {
        V::from_fn(|_| self.number(scale))
    }

    /// The last index of a list, or now and then one past it.
    pub fn index(&mut self, len: u32) -> u32 {
        let is_past = self.one_in(8);
        self.invalid |= is_past;
        len - u32::from(!is_past)
    }

    pub fn ratio(&mut self) -> f32 {
        self.positive(4.0) * self.one_of(&[1.0, -1.0])
    }

    /// The length of a step: mostly the usual one.
    pub fn dt(&mut self, unusual: &[f32]) -> f32 {
        match self.below(16) {
            0 => self.one_of(unusual),
            1 => {
                self.invalid = true;
                self.one_of(&[-1.0, f32::NAN, 11.0])
            }
            _ => 1.0 / 60.0,
        }
    }

    pub fn rotation<D: Dim>(&mut self) -> D::Rotation {
        if self.one_in(2) {
            D::Rotation::from_turn(D::Angular::from_fn(|_| self.below(256) as f32 * 0.03))
        } else {
            D::Rotation::IDENTITY
        }
    }

    pub fn pose<D: Dim>(&mut self) -> Pose<D> {
        Pose { rotation: self.rotation::<D>(), position: self.vector(1.0) }
    }

    pub fn kind(&mut self) -> BodyKind {
        use BodyKind::{Dynamic, Fixed, Kinematic};
        self.one_of(&[Dynamic, Dynamic, Dynamic, Dynamic, Fixed, Kinematic])
    }

    pub fn shape<D: Space>(&mut self) -> Shape<D> {
        match self.below(36) {
            0..10 => Shape::ball(self.size()),
            10..22 => Shape::cuboid(D::Vector::from_fn(|_| self.size())),
            22..27 => Shape::capsule(self.size(), self.size()),
            27..31 => Shape::half_space(D::Vector::axis(1)),
            31..33 => {
                Shape::rounded_cuboid(D::Vector::from_fn(|_| self.size()), self.positive(0.2))
            }
            33..35 => D::own_shape(self),
            _ => {
                self.invalid = true;
                Shape::ball(self.one_of(&[0.0, -1.0]))
            }
        }
    }

    pub fn collider<D: Dim>(&mut self, shape: Shape<D>) -> Collider<D> {
        let collider = Collider::new(shape).report_touches(!self.one_in(3));
        match self.below(14) {
            0 => collider.sensor(true),
            1 => collider.restitution(self.positive(1.0)),
            2 => collider.friction(self.positive(2.0)).rolling_resistance(self.positive(0.1)),
            3 => collider.density(self.positive(8000.0)),
            4 => collider.layers(Layers::new(self.below(4) as u32, self.below(4) as u32)),
            5 => collider.one_way(D::Vector::axis(1)),
            6 | 7 => collider.at(self.vector(0.5)),
            8 => collider.surface_velocity(self.vector(3.0)),
            9 => {
                use Combine::{Average, GeometricMean, Max, Min, Multiply};
                let rule = self.one_of(&[GeometricMean, Average, Min, Multiply, Max]);
                collider
                    .friction(self.positive(2.0))
                    .friction_combine(rule)
                    .restitution_combine(rule)
            }
            _ => collider,
        }
    }

    pub fn body<D: Dim>(&mut self, kind: BodyKind, collider: Collider<D>) -> Body<D> {
        let body = Body::new(kind, collider).posed(self.pose());
        match self.below(8) {
            _ if kind == BodyKind::Fixed => body,
            0 => body.velocity(self.vector(3.0)),
            1 => body.velocity(self.vector(100.0)),
            2 => body.angular_velocity(self.vector(20.0)),
            3 => body.mass(self.positive(100.0)),
            4 => body.sticky(Sticky::within(self.positive(0.05))),
            _ => body,
        }
    }

    /// Gives a joint a setting of its freedom. Only some kinds have a motor that `takes_target`.
    pub fn freedom<D: Dim>(&mut self, joint: Joint<D>, takes_target: bool) -> Joint<D> {
        match self.below(8) {
            0 => joint.limits(-1.0, self.positive(1.0)),
            1 => joint.limits(-1.0, self.positive(1.0)).motor(self.positive(1.0), 1e3),
            2 => joint.friction(self.one_of(&[1e-3, 1.0, 100.0, f32::INFINITY])),
            3 => joint.sprung(Spring::hertz(self.positive(10.0), self.positive(1.0))),
            4 => joint.sprung(Spring::stiffness(self.positive(1e4), self.positive(100.0))),
            5 if takes_target => joint.motor_to(self.number(8.0), self.positive(5.0), 1e3),
            6 if takes_target => {
                joint.sprung(Spring::hertz(2.0, 0.5)).spring_rest(self.number(1.0))
            }
            _ => joint,
        }
    }

    pub fn joint<D: Space>(&mut self) -> Joint<D> {
        let anchor = self.vector(1.0);
        let joint = match self.below(13) {
            0 => Joint::weld(anchor),
            1 => Joint::rod(anchor, self.vector(1.0)).length(self.positive(1.0)),
            2 => Joint::rope(anchor, self.vector(1.0)).length(self.positive(1.0)),
            3 => Joint::drag(anchor, 1e4).target(self.vector(1.0)),
            4 => self.freedom(Joint::slider(anchor, D::Vector::axis(0)), true),
            5 => Joint::pulley(
                [anchor, self.vector(1.0)],
                [self.vector(10.0), self.vector(10.0)],
                self.positive(1.0),
            ),
            6 => Joint::lock(anchor, Axes::Y | Axes::ABOUT_Z).breaking_torque(1e3),
            7..11 => D::own_joint(self, anchor),
            _ => Joint::point(anchor),
        };
        match self.below(7) {
            0 => joint.collide(false),
            1 => joint.breaking_force(1e3),
            2 => joint.softness(self.positive(10.0), self.positive(1.0)),
            3 => joint.stiffness(self.positive(1e5), self.positive(100.0)),
            _ => joint,
        }
    }
}
