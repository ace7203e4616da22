//! The record of a shape with its surface.

use super::is_blank;
use crate::{Collider, Combine, Layers};
use ishigaki_core::math::Rotation as _;
use ishigaki_core::stored::{Pose, Vector, from_pose, to_pose};
use ishigaki_core::{D2, D3, Dim, Error, Shape, math::PerDim};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredCollider<D: Dim> {
    shape: StoredShape<D>,
    /// In the frame of its body, unless it is the identity.
    pose: Option<Pose<D>>,
    density: f32,
    friction: f32,
    /// Restitution and rolling resistance, unless both are zero.
    bounce: Option<[f32; 2]>,
    surface_velocity: Option<Vector<D::Vector>>,
    /// For friction and for restitution: a place in [`RULES`].
    combine: [u8; 2],
    /// Those that it is in and those that it accepts, unless they are the first and all.
    layers: Option<[u32; 2]>,
    sensor: bool,
    reports: bool,
    /// The solid side of a one-way shape, scaled to 127.
    one_way: Option<[i8; 3]>,
}

const RULES: [Option<Combine>; 6] = [
    None,
    Some(Combine::GeometricMean),
    Some(Combine::Average),
    Some(Combine::Min),
    Some(Combine::Multiply),
    Some(Combine::Max),
];

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
enum StoredShape<D: Dim> {
    Ball { radius: f32 },
    Cuboid { half_extents: Vector<D::Vector> },
    Capsule { half_length: f32, radius: f32 },
    HalfSpace { normal: Vector<D::Vector> },
    RoundedCuboid { half_extents: Vector<D::Vector>, radius: f32 },
    Cylinder { half_length: f32, radius: f32 },
    Geometry { slot: u32 },
}

/// A cylinder, in the dimension that has one.
struct Cylinder;

impl PerDim for Cylinder {
    type Input<D: Dim> = [f32; 2];
    type Output<D: Dim> = Option<Shape<D>>;

    fn d2(_: [f32; 2]) -> Option<Shape<D2>> {
        None
    }

    fn d3([half_length, radius]: [f32; 2]) -> Option<Shape<D3>> {
        Some(Shape::cylinder(half_length, radius))
    }
}

impl<D: Dim> StoredShape<D> {
    fn new(shape: Shape<D>) -> Self {
        match shape {
            Shape::Cuboid { half_extents, .. } => {
                Self::Cuboid { half_extents: Vector(half_extents) }
            }
            Shape::Capsule { half_length, radius, .. } => Self::Capsule { half_length, radius },
            Shape::HalfSpace { normal, .. } => Self::HalfSpace { normal: Vector(normal) },
            Shape::RoundedCuboid { half_extents, radius, .. } => {
                Self::RoundedCuboid { half_extents: Vector(half_extents), radius }
            }
            Shape::Cylinder { half_length, radius, .. } => Self::Cylinder { half_length, radius },
            Shape::Geometry { id, .. } => Self::Geometry { slot: id.index() as u32 },
            _ => {
                debug_assert!(
                    matches!(shape, Shape::Ball { .. }),
                    "a new shape needs a new format"
                );
                Self::Ball { radius: shape.outer_radius() }
            }
        }
    }

    fn load(self, handle: impl FnOnce(usize) -> Option<Shape<D>>) -> Option<Shape<D>> {
        Some(match self {
            Self::Ball { radius } => Shape::ball(radius),
            Self::Cuboid { half_extents } => Shape::cuboid(half_extents.0),
            Self::Capsule { half_length, radius } => Shape::capsule(half_length, radius),
            Self::HalfSpace { normal } => Shape::half_space(normal.0),
            Self::RoundedCuboid { half_extents, radius } => {
                Shape::rounded_cuboid(half_extents.0, radius)
            }
            Self::Cylinder { half_length, radius } => {
                D::specialize::<Cylinder>([half_length, radius])?
            }
            Self::Geometry { slot } => handle(slot as usize)?,
        })
    }
}

impl<D: Dim> StoredCollider<D> {
    pub fn new(collider: &Collider<D>) -> Self {
        let bits = |rotation: D::Rotation| rotation.components().map(f32::to_bits);
        let is_identity = is_blank(collider.pose.position)
            && bits(collider.pose.rotation) == bits(D::Rotation::IDENTITY);
        let (bounce, layers) =
            ([collider.restitution, collider.rolling_resistance], collider.layers);
        let place = |rule| RULES.iter().position(|&known| known == rule).unwrap_or(0) as u8;
        Self {
            shape: StoredShape::new(collider.shape),
            pose: (!is_identity).then(|| from_pose(collider.pose)),
            density: collider.density,
            friction: collider.friction,
            bounce: (!bounce.into_iter().all(is_blank)).then_some(bounce),
            surface_velocity: Some(Vector(collider.surface_velocity)).filter(|it| !is_blank(it.0)),
            combine: [collider.friction_combine, collider.restitution_combine].map(place),
            layers: (layers != Layers::new(1, u32::MAX))
                .then_some([layers.member_of, layers.accepts]),
            sensor: collider.sensor,
            reports: collider.reports,
            one_way: collider.is_one_way().then_some(collider.one_way),
        }
    }

    /// The collider, whose numbers are still to be checked. `handle` looks a slot of geometry up.
    pub fn load(
        self,
        handle: impl FnOnce(usize) -> Option<Shape<D>>,
    ) -> Result<Collider<D>, Error> {
        let rule = |place: u8| RULES.get(usize::from(place)).copied();
        let (Some(shape), [Some(friction_rule), Some(restitution_rule)]) =
            (self.shape.load(handle), self.combine.map(rule))
        else {
            return Err(Error::invalid_bytes("shapes"));
        };
        let [restitution, rolling_resistance] = self.bounce.unwrap_or_default();
        let [member_of, accepts] = self.layers.unwrap_or([1, u32::MAX]);
        let mut collider = Collider::new(shape)
            .posed(self.pose.map(to_pose).unwrap_or_default())
            .density(self.density)
            .friction(self.friction)
            .restitution(restitution)
            .rolling_resistance(rolling_resistance)
            .surface_velocity(self.surface_velocity.unwrap_or_default().0)
            .friction_combine(friction_rule)
            .restitution_combine(restitution_rule)
            .layers(Layers::new(member_of, accepts))
            .sensor(self.sensor)
            .report_touches(self.reports);
        collider.one_way = self.one_way.unwrap_or_default();
        Ok(collider)
    }
}
