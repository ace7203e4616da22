//! The arguments that are made differently in 2D and in 3D.

use super::input::Input;
use ishigaki::geometry::{Build, Geometry, HeightField, Hull, Material, Mesh, Outline};
use ishigaki::glam::{Vec2, Vec3};
use ishigaki::{D2, D3, Dim, Error, Joint, Shape, Storage, World};
use std::sync::LazyLock;

const MATERIALS: [Material; 2] = [Material::new(0.0, 0.8), Material::new(1.5, 0.0)];

pub trait Space: Dim {
    /// A shape that only this dimension has, or else a ball.
    fn own_shape(input: &mut Input<'_>) -> Shape<Self>;
    /// A hinge, a wheel, gears or a ball joint.
    fn own_joint(input: &mut Input<'_>, anchor: Self::Vector) -> Joint<Self>;
    /// A mesh, a height field or an outline.
    fn add_own_geometry<S: Storage>(
        input: &mut Input<'_>,
        world: &mut World<Self, S>,
    ) -> Result<Shape<Self>, Error>;
    fn built() -> Geometry<'static, Self>;
}

fn leaked<D: Dim>(description: &impl Build<D>) -> Geometry<'static, D> {
    description.build(vec![0; 1024].leak()).unwrap()
}

impl Space for D2 {
    fn own_shape(input: &mut Input<'_>) -> Shape<Self> {
        Shape::ball(input.size())
    }

    fn own_joint(input: &mut Input<'_>, anchor: Vec2) -> Joint<Self> {
        match input.below(3) {
            0 => input.freedom(Joint::<D2>::hinge(anchor).reference(0.5), true),
            1 => input.freedom(Joint::<D2>::wheel(anchor, Vec2::Y), false),
            _ => Joint::<D2>::gears([anchor, anchor + Vec2::X], input.ratio()),
        }
    }

    fn add_own_geometry<S: Storage>(
        input: &mut Input<'_>,
        world: &mut World<Self, S>,
    ) -> Result<Shape<Self>, Error> {
        let (verb, half, dip) = (input.below(6), 3.0 * input.size(), input.size());
        let notched = [(1.0, 1.0), (0.0, 0.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let points = notched.map(|(x, y)| Vec2::new(x * half, y * dip));
        let heights = [dip, 0.0, 0.0, -dip];
        let field = HeightField::profile(&heights, half);
        match verb {
            0 => world.add_geometry(&Outline::new(&points)),
            1 => world.add_geometry(&Mesh::closed_chain(&points)),
            2 => world.add_geometry(&Mesh::chain(&points[..3]).one_sided()),
            3 => world.add_geometry(&Mesh::of_segments(&points, &[[0, 1], [1, input.index(5)]])),
            4 => world.add_geometry(&field.holes(&[false, true, false]).one_sided()),
            _ => world.add_geometry(&field.materials(&MATERIALS, &[0, 1, input.index(2) as u8])),
        }
    }

    fn built() -> Geometry<'static, Self> {
        static WEDGE: LazyLock<Geometry<'static, D2>> =
            LazyLock::new(|| leaked(&Hull::new(&[Vec2::ZERO, Vec2::X, Vec2::Y])));
        *WEDGE
    }
}

impl Space for D3 {
    fn own_shape(input: &mut Input<'_>) -> Shape<Self> {
        Shape::cylinder(input.size(), input.size())
    }

    fn own_joint(input: &mut Input<'_>, anchor: Vec3) -> Joint<Self> {
        let turn = input.rotation::<D3>();
        let (wheel, ball) =
            (Joint::<D3>::wheel(anchor, Vec3::Y, Vec3::Z), Joint::ball(anchor, Vec3::Y));
        match input.below(6) {
            0 => input.freedom(Joint::<D3>::hinge(anchor, Vec3::Z).reference(turn), true),
            1 => input.freedom(wheel.local_axis(Vec3::Y).local_axle(Vec3::X), false),
            2 => input.freedom(wheel, false).steer(input.number(3.0), 1e3),
            3 => Joint::<D3>::gears([anchor, anchor + Vec3::X], [Vec3::Z; 2], input.ratio()),
            4 => input.freedom(ball.pose(turn), false),
            _ => input.freedom(ball, false).swing_limit(input.positive(3.0)),
        }
    }

    fn add_own_geometry<S: Storage>(
        input: &mut Input<'_>,
        world: &mut World<Self, S>,
    ) -> Result<Shape<Self>, Error> {
        let (verb, half, dip) = (input.below(4), 3.0 * input.size(), input.size());
        let folded = [(-1.0, 0.0, -1.0), (-1.0, 1.0, 1.0), (1.0, 0.0, 1.0), (1.0, -1.0, -1.0)];
        let points = folded.map(|(x, y, z)| Vec3::new(x * half, y * dip, z * half));
        let heights = [dip, 0.0, 0.0, 0.0, 0.0, -dip];
        let field = HeightField::new(&heights, 3, [half; 2]);
        match verb {
            0 => world.add_mesh(&points, &[[0, 1, 2], [0, 2, input.index(4)]]),
            1 => world.add_geometry(&Mesh::new(&points, &[[0, 1, 2], [0, 2, 3]]).one_sided()),
            2 => world.add_geometry(&field.holes(&[false, true]).one_sided()),
            _ => world.add_geometry(&field.materials(&MATERIALS, &[0, input.index(2) as u8])),
        }
    }

    fn built() -> Geometry<'static, Self> {
        static WEDGE: LazyLock<Geometry<'static, D3>> =
            LazyLock::new(|| leaked(&Hull::new(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z])));
        *WEDGE
    }
}
