//! Reads bytes as the input of a builder. A property test and a fuzzer share this.

use ishigaki_narrowphase::glam::{Vec2, Vec3};
use ishigaki_narrowphase::{
    Build, D2, D3, Dim, Error, Geometry, HeightField, Hull, Mesh, Outline, Pose, Shape, Solid,
};

/// Mostly a few steps of one `unit`, so that points repeat and lie in line; some a rounding off, and a few wild.
fn number(byte: u8, unit: f32) -> f32 {
    const WILD: [f32; 8] = [f32::NAN, f32::INFINITY, 1e9, -1e9, 1e-23, -0.0, 1e-40, 3e5];
    let steps = f32::from(byte % 8) - 3.0;
    match byte {
        0..128 => steps * unit,
        128..248 => steps * unit * (1.0 + f32::EPSILON * f32::from(byte / 8 - 15).powi(3)),
        _ => WILD[usize::from(byte % 8)],
    }
}

fn check<D: Dim>(description: &impl Build<D>, room: usize, probe: D::Vector) {
    let mut buffer = vec![0; room];
    let geometry = match description.build(&mut buffer) {
        Ok(geometry) => Geometry::<D>::from_words(geometry.words()).unwrap(),
        Err(error) => return assert!(!matches!(error, Error::Full(_)), "{room} words are too few"),
    };
    let (solid, pose) = (Solid::from(geometry), Pose::IDENTITY);
    assert_eq!(solid.mass_properties(1.0).mass > 0.0, !geometry.kind().is_surface());
    assert!(solid.project_point(&pose, probe).distance.is_finite());
    let hit = solid.cast_ray(&pose, probe, probe * -2.0);
    assert!(hit.is_none_or(|hit| (0.0..=1.0).contains(&hit.fraction)));
    solid.contacts(&pose, &Shape::capsule(1.0, 0.5).into(), &Pose::at(probe), 0.1, |manifold| {
        assert!(manifold.points().iter().all(|point| point.separation.is_finite()));
    });
}

pub fn run(bytes: &[u8]) {
    let [kind, scale, size, rest @ ..] = bytes else { return };
    let (unit, size) = ([1.0, 0.1, 1e-4, 777.7][usize::from(scale % 4)], usize::from(*size));
    let numbers: Vec<_> = rest.iter().map(|&byte| number(byte, unit)).collect();
    let flat: Vec<_> = numbers.chunks_exact(2).map(Vec2::from_slice).collect();
    let solid: Vec<_> = numbers.chunks_exact(3).map(Vec3::from_slice).collect();
    let indices: Vec<_> =
        rest.iter().map(|&byte| u32::from(byte) % (1 + size as u32 % 16)).collect();
    let (near, above, radius) =
        (Vec2::new(0.3, 0.7), Vec3::new(0.3, 0.7, 0.1), f32::from(scale / 128) * unit);
    match kind % 8 {
        0 => check(&Hull::<D2>::new(&flat).rounded(radius), 64 + 40 * flat.len(), near),
        1 => check(&Hull::<D3>::new(&solid).rounded(radius), 64 + 40 * solid.len(), above),
        2 => check(&Hull::<D3>::new(&solid).simplified(size), 64 + 40 * size, above),
        3 => check(&Outline::new(&flat[..flat.len().min(size % 12)]), 128 * (size % 12), near),
        4 => check(&Mesh::closed_chain(&flat), 64 + 18 * flat.len(), near),
        5 => check(&Mesh::new(&solid, indices.as_chunks().0), 64 + 19 * solid.len(), above),
        6 => check(&HeightField::profile(&numbers, unit), 64 + 12 * numbers.len(), near),
        _ => check(
            &HeightField::new(&numbers, size % 5, [unit, 1.0]),
            64 + 12 * numbers.len(),
            above,
        ),
    }
}
