//! Vectors and rotations as a saved world holds them: their components, bit for bit.

use crate::math::{Rotation as _, Vector as AnyVector};
use crate::{Dim, Pose as AnyPose};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One float for each axis.
#[derive(Clone, Copy, Default)]
pub struct Vector<V>(pub V);

/// The cosine and the sine in 2D, and a quaternion's x, y, z and w in 3D.
#[derive(Clone, Copy)]
pub struct Rotation<D: Dim>(pub D::Rotation);

pub type Pose<D> = (Vector<<D as Dim>::Vector>, Rotation<D>);

pub fn from_pose<D: Dim>(pose: AnyPose<D>) -> Pose<D> {
    (Vector(pose.position), Rotation(pose.rotation))
}

pub fn to_pose<D: Dim>((position, rotation): Pose<D>) -> AnyPose<D> {
    AnyPose { position: position.0, rotation: rotation.0 }
}

fn write<W: Serializer>(writer: W, floats: &[f32]) -> Result<W::Ok, W::Error> {
    let mut tuple = writer.serialize_tuple(floats.len())?;
    floats.iter().try_for_each(|float| tuple.serialize_element(float))?;
    tuple.end()
}

/// The first `count` are read, and the rest are 0.
#[inline(always)]
fn read<'a, R: Deserializer<'a>>(reader: R, count: usize) -> Result<[f32; 4], R::Error> {
    match count {
        1 => Deserialize::deserialize(reader).map(|x| [x, 0.0, 0.0, 0.0]),
        2 => Deserialize::deserialize(reader).map(|(x, y)| [x, y, 0.0, 0.0]),
        3 => Deserialize::deserialize(reader).map(|(x, y, z)| [x, y, z, 0.0]),
        _ => Deserialize::deserialize(reader),
    }
}

impl<V: AnyVector> Serialize for Vector<V> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        write(writer, &[0, 1, 2].map(|axis| self.0.get(axis))[..V::AXES])
    }
}

impl<'a, V: AnyVector> Deserialize<'a> for Vector<V> {
    fn deserialize<R: Deserializer<'a>>(reader: R) -> Result<Self, R::Error> {
        read(reader, V::AXES).map(|floats| Self(V::from_fn(|axis| floats[axis])))
    }
}

impl<D: Dim> Rotation<D> {
    const COMPONENTS: usize = if D::AXES == 2 { 2 } else { 4 };
}

impl<D: Dim> Serialize for Rotation<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        write(writer, &self.0.components()[..Self::COMPONENTS])
    }
}

impl<'a, D: Dim> Deserialize<'a> for Rotation<D> {
    fn deserialize<R: Deserializer<'a>>(reader: R) -> Result<Self, R::Error> {
        read(reader, Self::COMPONENTS).map(|floats| Self(D::Rotation::from_raw(floats)))
    }
}
