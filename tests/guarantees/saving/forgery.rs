//! Gives any bytes a good length and checksum, loads them, and uses whatever world comes of it.
//! A property test and a fuzzer share this entry point.

use ishigaki::math::Vector;
use ishigaki::{
    Body, CharacterInput, D2, D3, Dim, Error, Filter, Growable, Mortar, Saving, Shape, World,
};

/// Where the header has the length, and the dimension.
const LENGTH: std::ops::Range<usize> = 8..16;
const DIMENSION: usize = 17;

pub fn seal(bytes: &mut [u8]) {
    let len = bytes.len() as u64;
    if let Some((covered, sum)) = bytes.split_last_chunk_mut().filter(|it| it.0.len() > DIMENSION) {
        covered[LENGTH].copy_from_slice(&len.to_le_bytes());
        *sum = twox_hash::XxHash32::oneshot(0, covered).to_le_bytes();
    }
}

/// Panics if the world does. Returns whether the bytes were loaded.
pub fn run(bytes: &[u8]) -> bool {
    let mut bytes = bytes.to_vec();
    seal(&mut bytes);
    if bytes.get(DIMENSION) == Some(&2) { load::<D2>(&bytes) } else { load::<D3>(&bytes) }.unwrap()
}

fn load<D: Dim>(bytes: &[u8]) -> Result<bool, Error> {
    let mut world = World::<D, Growable>::new();
    let ball = world.add_body(Body::dynamic(Shape::ball(0.5)))?;
    let before = world.to_bytes();
    let mut characters: Vec<_> = match world.load_bytes(bytes) {
        Ok(loaded) => loaded.characters().collect(),
        Err(error) => {
            assert!(matches!(error, Error::Unreadable(_) | Error::Unsupported { .. }), "{error:?}");
            assert_eq!((world.to_bytes(), world.body(ball)?.id()), (before, ball));
            return Ok(false);
        }
    };
    read_all(&world)?;
    for step in 0..4 {
        for character in &mut characters {
            let _ = character.update(&mut world, CharacterInput::walk(D::Vector::axis(0)), 0.02);
        }
        world.step(1.0 / 60.0)?;
        match step {
            1 => world.wake_all(),
            2 => _ = world.bond_touching(Mortar::LIME),
            _ => {}
        }
    }
    read_all(&world)?;
    world.to_bytes_with(Saving::whole().characters(&characters))?;
    world.clear();
    world.step(1.0 / 60.0)?;
    Ok(true)
}

fn read_all<D: Dim>(world: &World<D, Growable>) -> Result<(), Error> {
    for body in world.bodies() {
        let motion = [body.position(), body.interpolated_pose(0.5).position, body.velocity()];
        assert!(
            motion.iter().all(|vector| vector.abs().fold(|a, b| a + b).is_finite()),
            "{body:?}"
        );
        std::hint::black_box((body.bounds(), body.contacts().count(), body.loads().count()));
        if let Ok(near) = world.near_point(body.position(), 0.0, Filter::SOLID) {
            near.take(8).for_each(drop);
        }
    }
    world.joints().for_each(|joint| _ = std::hint::black_box((joint.anchors(), joint.angle())));
    let along = D::Vector::axis(0) * world.length_unit();
    world.cast_ray(along * -99.0 + D::Vector::axis(1), along * 199.0, Filter::SOLID).map(drop)
}
