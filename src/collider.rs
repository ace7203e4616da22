//! A shape with its surface, as a user describes it.

use crate::limits::Limits;
use ishigaki_core::math::{Rotation, Vector, max, min, sqrt};
use ishigaki_core::{Dim, Error, Pose, Shape};

/// Which shapes meet which. Two collide if each is in a layer that the other accepts.
///
/// ```
/// use ishigaki::d2::{Body, Layers, Shape};
///
/// const SHOTS: u32 = 1 << 1;
/// // Shots hit everything but each other.
/// let shot = Body::dynamic(Shape::ball(0.01)).layers(Layers::new(SHOTS, !SHOTS));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers {
    pub(crate) member_of: u32,
    pub(crate) accepts: u32,
}

impl Layers {
    /// In the first layer, and accepting all.
    pub const DEFAULT: Self = Self::new(1, u32::MAX);

    /// In the layers whose bits are set in `member_of`, colliding with those in `accepts`.
    pub const fn new(member_of: u32, accepts: u32) -> Self {
        Self { member_of, accepts }
    }

    /// The layers that the shape is in, one bit each.
    pub const fn member_of(self) -> u32 {
        self.member_of
    }

    /// The layers that it collides with.
    pub const fn accepts(self) -> u32 {
        self.accepts
    }

    pub(crate) fn meet(self, other: Self) -> bool {
        self.member_of & other.accepts != 0 && other.member_of & self.accepts != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// One shape of a body: where it sits, what it is made of, and what it collides with.
///
/// A [`Body`](crate::Body) starts with one; [`World::add_shape`](crate::World::add_shape) adds more.
/// To change one, read it with [`World::collider`](crate::World::collider), and pass the changed
/// copy to [`World::set_collider`](crate::World::set_collider).
///
/// ```
/// use ishigaki::d2::{Body, Collider, Shape, Vec2, World};
///
/// let mut world = World::new();
/// let hammer = world.add_body(Body::dynamic(Shape::capsule(0.2, 0.02)).density(600.0))?;
/// let head = Collider::new(Shape::cuboid(Vec2::new(0.08, 0.03))).at(Vec2::Y * 0.2).density(7800.0);
/// world.add_shape(hammer, head)?;
/// assert!(world.body(hammer)?.center_of_mass().y > 0.15);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Collider<D: Dim> {
    pub(crate) shape: Shape<D>,
    pub(crate) pose: Pose<D>,
    pub(crate) density: f32,
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    pub(crate) rolling_resistance: f32,
    pub(crate) surface_velocity: D::Vector,
    pub(crate) friction_combine: Option<Combine>,
    pub(crate) restitution_combine: Option<Combine>,
    pub(crate) layers: Layers,
    pub(crate) sensor: bool,
    pub(crate) reports: bool,
    /// The solid side of a one-way shape in its own frame, scaled to 127; zeros if there is none.
    pub(crate) one_way: [i8; 3],
    /// A direction was given that is not a unit vector.
    bad_one_way: bool,
}

impl<D: Dim> From<Shape<D>> for Collider<D> {
    fn from(shape: Shape<D>) -> Self {
        Self::new(shape)
    }
}

impl<D: Dim> Collider<D> {
    /// At the body's origin, with density 1,000, friction 0.5 and no bounce.
    pub const fn new(shape: Shape<D>) -> Self {
        Self {
            shape,
            pose: Pose::IDENTITY,
            density: 1000.0,
            friction: 0.5,
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_velocity: D::Vector::ZERO,
            friction_combine: None,
            restitution_combine: None,
            layers: Layers::DEFAULT,
            sensor: false,
            reports: false,
            one_way: [0; 3],
            bad_one_way: false,
        }
    }

    /// Another shape, or another size.
    pub fn with_shape(self, shape: Shape<D>) -> Self {
        Self { shape, ..self }
    }

    /// Its position in the body's frame.
    pub fn at(mut self, position: D::Vector) -> Self {
        self.pose.position = position;
        self
    }

    /// Its rotation in the body's frame.
    pub fn rotated(mut self, rotation: D::Orientation) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Its position and rotation in the body's frame at once.
    pub fn posed(self, pose: Pose<D>) -> Self {
        Self { pose, ..self }
    }

    /// Mass per volume, or per area in 2D.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// The Coulomb coefficient. Two shapes use the geometric mean of theirs, unless one has a
    /// [`friction_combine`](Self::friction_combine).
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Bounciness, from 0 to 1. Two shapes use the greater of theirs, unless one has a
    /// [`restitution_combine`](Self::restitution_combine). A bounce on the floor ends below the
    /// [`bounce_threshold`](crate::World::bounce_threshold).
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// The torque that resists a ball, capsule or cylinder rolling, over its load times its radius. About
    /// 0.01 for a hard ball on a floor, and 0.1 on grass. Two shapes use the greater of theirs.
    pub fn rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// How its friction combines with that of a shape that it touches. With `None`, the default,
    /// it leaves the choice to that shape.
    pub fn friction_combine(self, rule: impl Into<Option<Combine>>) -> Self {
        Self { friction_combine: rule.into(), ..self }
    }

    /// The same for its restitution.
    pub fn restitution_combine(self, rule: impl Into<Option<Combine>>) -> Self {
        Self { restitution_combine: rule.into(), ..self }
    }

    /// Makes it a conveyor belt: friction acts as if its surface slid at this velocity, which is in
    /// the shape's frame, while the shape stays where it is. What a running belt presses on stays awake.
    ///
    /// Every face runs the same way, the underside too. One that is at an angle to the velocity runs
    /// at the full speed up to 60°, so a mesh may climb and dip; beyond that it slows, and a face that
    /// is square to the velocity stands still. On a dynamic body it is a tank's track, which drives
    /// the body the opposite way.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let belt = Body::fixed(Shape::cuboid(Vec2::new(10.0, 0.1))).surface_velocity(Vec2::X * 2.0);
    /// let belt = world.add_body(belt)?;
    /// let parcel = world.add_body(Body::dynamic(Shape::cuboid(Vec2::splat(0.2))).at(Vec2::Y * 0.3))?;
    /// world.step(1.0)?;
    /// assert!((world.body(parcel)?.velocity().x - 2.0).abs() < 1e-3);
    ///
    /// // Switch it off.
    /// let shape = world.body(belt)?.first_shape();
    /// world.set_collider(shape, world.collider(shape)?.surface_velocity(Vec2::ZERO))?;
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    #[doc(alias = "conveyor")]
    pub fn surface_velocity(self, surface_velocity: D::Vector) -> Self {
        Self { surface_velocity, ..self }
    }

    /// What it collides with.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// A sensor stops nothing, and reports what enters and leaves it. It adds no mass to a body
    /// that has a solid shape. It does not see other sensors, and one of the two bodies must be
    /// dynamic or kinematic.
    pub fn sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Whether its touches and impacts are reported as [`Event`](crate::Event)s. Off by default.
    pub fn report_touches(self, reports: bool) -> Self {
        Self { reports, ..self }
    }

    /// Makes it a one-way platform, which stops only what lands on the side that faces `solid_side`,
    /// a unit vector in the shape's frame.
    pub fn one_way(self, solid_side: D::Vector) -> Self {
        let one_way = core::array::from_fn(|axis| (solid_side.get(axis) * 127.0) as i8);
        Self { one_way, bad_one_way: Error::check_unit("", solid_side).is_err(), ..self }
    }

    /// Undoes [`one_way`](Self::one_way).
    pub fn without_one_way(self) -> Self {
        Self { one_way: [0; 3], bad_one_way: false, ..self }
    }

    /// Its shape.
    pub fn shape(&self) -> Shape<D> {
        self.shape
    }

    /// Its pose in the body's frame.
    pub fn local_pose(&self) -> Pose<D> {
        self.pose
    }

    /// Its [`density`](Self::density).
    pub fn get_density(&self) -> f32 {
        self.density
    }

    /// Its [`friction`](Self::friction).
    pub fn get_friction(&self) -> f32 {
        self.friction
    }

    /// Its [`restitution`](Self::restitution).
    pub fn get_restitution(&self) -> f32 {
        self.restitution
    }

    /// Its [`rolling_resistance`](Self::rolling_resistance).
    pub fn get_rolling_resistance(&self) -> f32 {
        self.rolling_resistance
    }

    /// Its [`friction_combine`](Self::friction_combine).
    pub fn get_friction_combine(&self) -> Option<Combine> {
        self.friction_combine
    }

    /// Its [`restitution_combine`](Self::restitution_combine).
    pub fn get_restitution_combine(&self) -> Option<Combine> {
        self.restitution_combine
    }

    /// Its [`surface_velocity`](Self::surface_velocity).
    pub fn get_surface_velocity(&self) -> D::Vector {
        self.surface_velocity
    }

    /// Its [`layers`](Self::layers).
    pub fn get_layers(&self) -> Layers {
        self.layers
    }

    /// The solid side of a [`one_way`](Self::one_way) shape, which is kept to within a degree.
    pub fn get_one_way(&self) -> Option<D::Vector> {
        self.solid_side(D::Rotation::IDENTITY)?.direction()
    }

    /// Whether [`report_touches`](Self::report_touches) is on.
    pub fn reports_touches(&self) -> bool {
        self.reports
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.sensor
    }

    /// The collider with its rotation made exact, if all its numbers are valid.
    pub(crate) fn checked(mut self, limits: Limits) -> Result<Self, Error> {
        limits.check_shape(&self.shape)?;
        self.pose = limits.checked_pose(self.pose)?;
        Error::check_range("density", self.density, 1e-12, 1e12)?;
        Error::check_range("friction", self.friction, 0.0, 1e3)?;
        Error::check_range("restitution", self.restitution, 0.0, 1.0)?;
        Error::check_range("rolling_resistance", self.rolling_resistance, 0.0, 1e3)?;
        limits.check_velocity("surface_velocity", self.surface_velocity)?;
        if self.bad_one_way { Err(Error::not_unit("solid_side")) } else { Ok(self) }
    }

    #[inline]
    pub(crate) fn is_conveyor(&self) -> bool {
        self.surface_velocity != D::Vector::ZERO
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.one_way != [0; 3]
    }

    /// The solid side of a one-way shape that is turned by `rotation`.
    pub(crate) fn solid_side(&self, rotation: D::Rotation) -> Option<D::Vector> {
        let local = || D::Vector::from_fn(|axis| f32::from(self.one_way[axis]) / 127.0);
        self.is_one_way().then(|| rotation.apply(local()))
    }
}

/// How the friction, or the restitution, of two surfaces makes that of their contact.
///
/// A shape that has a rule overrides one that has none. If both have one, that which comes later in
/// this list wins. If neither has, friction takes the geometric mean and restitution the greater.
/// The facets of a mesh follow the rules of its collider.
///
/// ```
/// use ishigaki::d2::{Body, Combine, Shape, Vec2};
///
/// // Nothing bounces on sand, not even a rubber ball.
/// let sand = Body::fixed(Shape::half_space(Vec2::Y)).restitution_combine(Combine::Min);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// √(a b).
    GeometricMean,
    /// (a + b) / 2.
    Average,
    /// The lesser.
    Min,
    /// a b.
    Multiply,
    /// The greater.
    Max,
}

impl Combine {
    /// The rule that holds between two shapes, if either has one.
    #[inline]
    pub(crate) fn between(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        let rank = |rule: Option<Self>| rule.map(|rule| rule as u8);
        if rank(a) < rank(b) { b } else { a }
    }

    #[inline]
    pub(crate) fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::GeometricMean => sqrt(a * b),
            Self::Average => 0.5 * (a + b),
            Self::Min => min(a, b),
            Self::Multiply => a * b,
            Self::Max => max(a, b),
        }
    }
}
