//! Meshes, chains and height fields under moving bodies.

use crate::support::*;
use ishigaki::geometry::{HeightField, Material, Mesh};
use ishigaki::glam::{Quat, Vec2, Vec3};

in_2d_and_3d!(
    nothing_snags_on_an_inner_edge,
    bodies_rest_on_seams_and_sleep,
    a_ball_that_is_sunk_beside_a_seam_rises_without_a_spin,
    a_fast_ball_that_is_sunk_in_a_bowl_stays_in_it,
    a_point_that_lands_on_a_ridge_does_not_go_through,
    a_spike_that_sticks_through_goes_back_to_the_side_of_its_center,
    a_box_does_not_sink_into_the_foot_of_a_ramp,
    a_box_that_is_dragged_against_a_step_stays_on_its_side,
    a_one_sided_mesh_lets_bodies_up_and_holds_them,
    a_touch_is_reported_once_across_facets,
    a_turning_drum_keeps_what_is_in_it,
    a_body_on_a_mesh_wakes_when_that_goes,
    a_mesh_comes_first_when_pairs_run_out,
);

fn with_terrain<D: Space>(profile: &[[f32; 2]], friction: f32) -> (Heap<D>, BodyId) {
    let mut world = Heap::<D>::new();
    let mesh = D::terrain(&mut world, profile, |mesh| mesh);
    let floor = world.add(Body::fixed(mesh).friction(friction));
    (world, floor)
}

/// Each reaches 0.2 m down.
fn assorted<D: Space>(world: &mut Heap<D>) -> Result<Vec<Body<D>>, Error> {
    let hull =
        world.add_hull(&[corners(xyz(0.3, 0.2, 0.1)), corners(xyz(0.1, 0.2, 0.3))].concat())?;
    let log = Body::dynamic(Shape::capsule(0.4, 0.2)).rotated(turned::<D>(FRAC_PI_2));
    let shapes = [
        Shape::ball(0.2),
        cube(0.2),
        slab(0.9, 0.2),
        hull,
        Shape::rounded_cuboid(D::Vector::splat(0.15), 0.05),
    ];
    Ok(shapes.map(Body::dynamic).into_iter().chain([log]).collect())
}

fn nothing_snags_on_an_inner_edge<D: Space>() -> Outcome {
    for (kind, speed) in (0..6).flat_map(|kind| [0.3, 3.0, 30.0].map(|speed| (kind, speed))) {
        let (mut world, _) = with_terrain::<D>(&level(), 0.0);
        let (body, velocity) = (assorted(&mut world)?[kind], xyz(speed, 0.0, 0.23 * speed));
        let body = world.add(body.at(xyz(-8.0, 0.2, -2.0)).velocity(velocity));
        for _ in 0..(16.0 / speed / DT).min(600.0) as usize {
            world.run(DT);
            assert!((world.position(body).get(1) - 0.2).abs() < 0.001, "{kind} at {speed}");
        }
        assert_share(world.velocity(body), velocity, 0.002);
    }
    Ok(())
}

/// With no friction, every push on a ball passes through its centre. Right at a seam one may miss it by
/// 0.002 radii, which at the push-out speed of 3 m/s is a spin of 0.002 × 3 / (0.4 × 0.35) rad/s.
fn a_ball_that_is_sunk_beside_a_seam_rises_without_a_spin<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for _ in 0..100 {
        let (mut world, _) = with_terrain::<D>(&level(), 0.0);
        let place = xyz(dice.between(-2.0, 2.0), dice.between(0.1, 0.3), dice.between(-2.0, 2.0));
        let ball = world.add(Body::dynamic(Shape::ball(0.35)).friction(0.0).at(place));
        world.run(1.0);
        assert_near(world.body(ball)?.angular_velocity(), Vector::ZERO, 0.043);
    }
    Ok(())
}

fn a_fast_ball_that_is_sunk_in_a_bowl_stays_in_it<D: Space>() -> Outcome {
    const RADIUS: f32 = 10.0;
    let on_bowl = |angle: f32| [RADIUS * angle.sin(), -RADIUS * angle.cos()];
    let profile: Vec<_> = (-20..=20).map(|at| on_bowl(0.07 * at as f32)).collect();
    let mut dice = Dice::new();
    for _ in 0..300 {
        let mut world = Heap::<D>::new();
        let bowl = D::terrain(&mut world, &profile, |mesh| mesh.one_sided());
        world.add(Body::fixed(bowl).friction(0.0));
        let place = xy(dice.between(-0.7, 0.7), dice.between(0.13, 0.3) - RADIUS);
        let velocity = xy(dice.between(60.0, 120.0), 0.0);
        let ball = world.add(Body::dynamic(Shape::ball(0.35)).at(place).velocity(velocity));
        for _ in 0..5 {
            world.step(DT)?;
            assert!(world.position(ball).length() < RADIUS, "from {place:?} at {velocity:?}");
        }
    }
    Ok(())
}

fn bodies_rest_on_seams_and_sleep<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for (kind, round) in (0..6).flat_map(|kind| (0..10).map(move |round| (kind, round))) {
        let (mut world, _) = with_terrain::<D>(&level(), 0.5);
        let place = xyz::<D::Vector>(1.0, 0.0, 1.0)
            * dice.vector::<D::Vector>(f32::from(round as u8) * 0.1)
            + xy(0.0, 0.2);
        let body = assorted(&mut world)?[kind];
        let body = world.add(body.at(place));
        assert_eq!(world.preflight().count(), 0);
        world.run(1.5);
        assert_near(world.position(body), place, 0.001);
        assert!(world.is_asleep(), "{kind} at {place:?}");
        let load = world.body(body)?.contacts().map(|contact| contact.force.get(1)).sum();
        assert_share(load, world.body(body)?.mass() * G, 0.02);
    }
    Ok(())
}

/// A pyramid that points down, with its tip at its origin.
fn spike<D: Space>(world: &mut Heap<D>, half_width: f32) -> Result<Body<D>, Error> {
    let base = corners(xyz(half_width, 0.0, half_width))
        .into_iter()
        .map(|at: D::Vector| at + xy(0.0, 1.0));
    Ok(Body::dynamic(world.add_hull(&base.chain([D::Vector::ZERO]).collect::<Vec<_>>())?))
}

fn a_point_that_lands_on_a_ridge_does_not_go_through<D: Space>() -> Outcome {
    for (slope, half_width) in [0.05, 0.3, 1.0].into_iter().flat_map(|it| [(it, 0.1), (it, 0.7)]) {
        for speed in [1.0, 8.0, 50.0] {
            let (mut world, _) =
                with_terrain::<D>(&[[-9.0, -9.0 * slope], [0.0; 2], [9.0, -9.0 * slope]], 0.5);
            let body = spike(&mut world, half_width)?.at(xyz(0.0, 0.2, 0.3)).lock_rotation(true);
            let body = world.add(body.velocity(xy(0.0, -speed)));
            world.run(0.25);
            let tip = world.position(body);
            let height = tip.get(1) + slope * tip.get(0).abs();
            assert!(height > -0.01, "{height} at {speed} m/s, {half_width} wide, on {slope}");
        }
    }
    Ok(())
}

/// Its centre is 0.67 or 0.75 m above its tip, so the shorter way out is downwards.
fn a_spike_that_sticks_through_goes_back_to_the_side_of_its_center<D: Space>() -> Outcome {
    let (mut world, _) = with_terrain::<D>(&[[-9.0, 0.0], [9.0, 0.0]], 0.5);
    let body = spike(&mut world, 0.6)?.at(xyz(4.0, -0.55, 0.0)).lock_rotation(true);
    let body = world.add(body);
    world.run(2.0);
    assert!(world.position(body).get(1).abs() < 0.01, "{:?}", world.position(body));
    Ok(())
}

/// At speed a box sinks a little into any ramp, as it is set spinning. Two half-spaces show how far.
fn a_box_does_not_sink_into_the_foot_of_a_ramp<D: Space>() -> Outcome {
    for (rise, speed) in [0.02, 0.2, 1.0, 5.0f32]
        .into_iter()
        .flat_map(|rise| [2.0, 8.0, 25.0].map(|speed| (rise, speed)))
    {
        let normals = [xy(0.0, 1.0), xy::<D::Vector>(-rise, 1.0) / rise.hypot(1.0)];
        let depth = |mut world: Heap<D>| {
            let body =
                world.add(Body::dynamic(cube(0.25)).at(xy(-2.0, 0.25)).velocity(xy(speed, 0.0)));
            (0..70).fold(0.0, |deepest, _| {
                world.run(DT);
                let pose = world.body(body).unwrap().pose();
                let corners =
                    corners(D::Vector::splat(0.25)).into_iter().map(|at| pose.to_world(at));
                corners.flat_map(|at| normals.map(|normal| -at.dot(normal))).fold(deepest, f32::max)
            })
        };
        let mut planes = Heap::<D>::new();
        for normal in normals {
            planes.add(Body::fixed(Shape::half_space(normal)).friction(0.0));
        }
        let (mesh, _) = with_terrain::<D>(&[[-50.0, 0.0], [0.0, 0.0], [40.0, 40.0 * rise]], 0.0);
        let (found, usual) = (depth(mesh), depth(planes));
        assert!(found < usual + 0.005, "{found} and not {usual}, on {rise} at {speed}");
    }
    Ok(())
}

fn a_box_that_is_dragged_against_a_step_stays_on_its_side<D: Space>() -> Outcome {
    for (step, pull) in
        [0.05, 0.2].into_iter().flat_map(|step| [2.0, 10.0, 40.0].map(|pull| (step, pull)))
    {
        let (mut world, _) =
            with_terrain::<D>(&[[-10.0, 0.0], [0.0, 0.0], [0.0, step], [10.0, step]], 0.5);
        let body = world.add(Body::dynamic(slab(0.25, 1.0)).at(xy(-1.0, 1.0)).mass(1.0));
        for _ in 0..240 {
            let (pose, speed) = (world.body(body)?.pose(), world.velocity(body));
            let corner = pose.to_world(xy(0.25, -1.0));
            let force = (xy::<D::Vector>(1.0, -0.3) - corner - speed * 0.1) * (pull * G);
            world.body_mut(body)?.apply_force_at(force, corner)?;
            world.run(DT);
            let pose = world.body(body)?.pose();
            for at in corners(xyz(0.25, 1.0, 0.5)).into_iter().map(|corner| pose.to_world(corner)) {
                let depth = (-at.get(1)).max(at.get(0).min(step - at.get(1)));
                assert!(depth < 0.03, "{depth} at a step of {step}, pulled by {pull}");
            }
        }
    }
    Ok(())
}

fn a_one_sided_mesh_lets_bodies_up_and_holds_them<D: Space>() -> Outcome {
    for kind in 0..6 {
        let mut world = Heap::<D>::new();
        let mesh = D::terrain(&mut world, &level(), |mesh| mesh.one_sided());
        world.add(Body::fixed(mesh));
        let body = assorted(&mut world)?[kind];
        let body = world.add(body.at(xyz(0.1, -1.0, 0.3)).velocity(xy(0.0, 7.0)));
        world.run(0.5);
        assert_near(world.velocity(body), xy(0.0, 7.0 - 0.5 * G), 0.01);
        world.run(2.0);
        assert_near(world.position(body), xyz(0.1, 0.2, 0.3), 0.005);
    }
    Ok(())
}

fn a_touch_is_reported_once_across_facets<D: Space>() -> Outcome {
    for (kind, is_sensor) in (0..6).flat_map(|kind| [(kind, false), (kind, true)]) {
        let (mut world, _) = with_terrain::<D>(&level(), 0.0);
        let body = assorted(&mut world)?[kind].report_touches(true).sensor(is_sensor);
        let body = if is_sensor {
            body.gravity_scale(0.0).at(xy(-8.0, 0.1))
        } else {
            body.at(xy(-8.0, 0.2))
        };
        world.add(body.velocity(xyz(9.0, 0.0, 1.0)));
        let mut touches = |seconds| {
            let events = world.run(seconds).into_iter().filter_map(|event| match event {
                Event::TouchBegan(_) | Event::SensorEntered(_) => Some('+'),
                Event::TouchEnded(_) | Event::SensorLeft(_) => Some('-'),
                _ => None,
            });
            events.collect::<String>()
        };
        assert_eq!(touches(1.8), "+", "{kind}");
        assert_eq!(touches(1.0), "-", "{kind}");
    }
    Ok(())
}

fn a_turning_drum_keeps_what_is_in_it<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let rim: Vec<_> = (0..=24u8)
        .map(|step| {
            (Vec2::from_angle(f32::from(step % 24) * TAU / 24.0)
                * (3.0 - 0.3 * f32::from(step % 2)))
            .into()
        })
        .collect();
    let drum = D::terrain(&mut world, &rim, |mesh| mesh);
    world.add(Body::kinematic(drum).angular_velocity(about_z(1.0)));
    for side in [-2.0, 2.0].into_iter().take(2 * (D::AXES - 2)) {
        world.add(
            Body::fixed(Shape::half_space(xyz(0.0, 0.0, -side / 2.0))).at(xyz(0.0, 0.0, side)),
        );
    }
    let bodies: Vec<_> = assorted(&mut world)?
        .into_iter()
        .zip(0..)
        .map(|(body, at)| world.add(body.at(xy(0.0, 0.6 * at as f32 - 1.5))))
        .collect();
    for _ in 0..1200 {
        world.run(DT);
        assert!(
            bodies
                .iter()
                .all(|&body| (world.position(body) * xy::<D::Vector>(1.0, 1.0)).length() < 2.9)
        );
    }
    Ok(())
}

fn a_body_on_a_mesh_wakes_when_that_goes<D: Space>() -> Outcome {
    let (mut world, floor) = with_terrain::<D>(&level(), 0.5);
    let body = world.add(Body::dynamic(slab(0.9, 0.2)).at(xy(0.0, 0.2)).report_touches(true));
    world.run(1.0);
    let lower = D::terrain(&mut world, &[[-3.0, -1.0], [3.0, -1.0]], |mesh| mesh);
    let shape = world.body(floor)?.shapes().next().unwrap();
    world.set_collider(shape, Collider::new(lower))?;
    let events = world.run(2.0);
    assert!(matches!(events[..], [Event::TouchEnded(_), Event::TouchBegan(_), ..]), "{events:?}");
    assert_near(world.position(body), xy(0.0, -0.8), 0.002);
    world.remove_body(floor)?;
    assert!(matches!(world.run(0.5)[..], [Event::TouchEnded(_)]));
    assert!(world.position(body).get(1) < -1.9);
    Ok(())
}

fn a_mesh_comes_first_when_pairs_run_out<D: Space>() -> Outcome {
    let (mut world, _) = with_terrain::<D>(&level(), 0.5);
    world.set_pair_limit(12);
    let bodies: Vec<_> = (0..20u8)
        .map(|at| world.add(ball(0.2, 0.01 * f32::from(at), 0.3 + 0.41 * f32::from(at))))
        .collect();
    let mut needed = None;
    for _ in 0..120 {
        needed = needed.max(world.step(DT)?.pairs_needed);
        assert!(
            bodies.iter().all(|&body| world.position(body).get(1) > 0.0
                || world.position(body).get(0).abs() > 10.0)
        );
    }
    assert!(needed > Some(12));
    Ok(())
}

#[test]
fn nothing_snags_on_any_level_mesh_in_any_direction() -> Outcome {
    let mut dice = Dice::new();
    for case in 0..240 {
        let (mut world, tilt) = (Heap::<D3>::new(), dice.pose::<D3>(1.0).rotation);
        world.set_gravity(tilt * Vec3::NEG_Y * G)?;
        let (cell, cells) = [(0.15, 60), (0.5, 18), (2.0, 6)][case / 8 % 3];
        let mut vertex = |at: u32| {
            let on_grid = Vec2::new((at % (cells + 1)) as f32, (at / (cells + 1)) as f32);
            let flat = (on_grid - 0.5 * cells as f32 + dice.vector::<Vec2>(0.3)) * cell;
            tilt * Vec3::new(flat.x, 0.0, flat.y)
        };
        let vertices: Vec<_> = (0..(cells + 1).pow(2)).map(&mut vertex).collect();
        let firsts = (0..cells * cells).map(|at| at + at / cells).map(|at| (at, at + cells + 1));
        let triangles: Vec<_> =
            firsts.flat_map(|(a, b)| [[a, b, a + 1], [a + 1, b, b + 1]]).collect();
        let mesh = world.add_mesh(&vertices, &triangles)?;
        world.add(Body::fixed(mesh).friction(0.0));

        let (upright, lying) = (Quat::IDENTITY, Quat::from_rotation_z(FRAC_PI_2));
        let drums = [Shape::cylinder(0.2, 0.4), Shape::cylinder(0.4, 0.2)].map(Body::dynamic);
        let body = [drums.into(), assorted(&mut world)?].concat()[case % 8];
        let (speed, mut heading) = (10f32.powf(dice.between(-0.3, 1.5)), || {
            tilt * Quat::from_rotation_y(dice.between(0.0, TAU))
        });
        let (velocity, rotation) = (
            heading() * Vec3::X * speed,
            heading() * if matches!(case % 8, 1 | 7) { lying } else { upright },
        );
        let body = world.add(body.at(tilt * Vec3::Y * 0.2).rotated(rotation).velocity(velocity));
        for _ in 0..(3.0 / speed / DT).min(60.0) as usize {
            world.run(DT);
            assert_near(world.velocity(body), velocity, 0.01 + 0.002 * speed);
        }
    }
    Ok(())
}

#[test]
fn a_ball_rolls_true_across_the_diagonal_of_a_ramp() -> Outcome {
    let (mut world, slope) = (Heap::<D3>::new(), 10f32.to_radians());
    let square =
        [(-5.0, -5.0), (-5.0, 5.0), (5.0, 5.0), (5.0, -5.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
    let (ramp, tilt) =
        (world.add_mesh(&square, &[[0, 1, 2], [0, 2, 3]])?, Quat::from_rotation_z(-slope));
    world.add(Body::fixed(ramp).rotated(tilt));
    let body = world.add(Body::dynamic(Shape::ball(0.25)).at(tilt * Vec3::new(-4.0, 0.25, 0.5)));
    world.run(3.5);
    assert_share(world.velocity(body), tilt * Vec3::X * (5.0 / 7.0 * G * slope.sin() * 3.5), 0.01);
    assert_near(world.position(body).z, 0.5, 0.001);
    Ok(())
}

#[test]
fn each_facet_has_its_own_material() -> Outcome {
    let mut world = Heap::<D2>::new();
    let materials = [Material::new(0.0, 0.0), Material::new(0.5, 0.0), Material::new(0.5, 0.8)];
    let floor = world
        .add_geometry(&HeightField::profile(&[0.0; 4], 5.0).materials(&materials, &[0, 1, 2]))?;
    world.add(Body::fixed(floor));
    let puck = world.add(
        Body::dynamic(slab(0.05, 0.01)).at(xy(1.0, 0.01)).velocity(xy(5.0, 0.0)).friction(0.5),
    );
    let bouncer = world.add(ball(0.1, 12.0, 0.15).velocity(xy(0.0, -10.0)).gravity_scale(0.0));
    world.run(3.0);
    assert_near(world.position(puck).x, 5.0 + 25.0 / G, 0.1);
    assert_share(world.velocity(bouncer), xy(0.0, 8.0), 0.01);
    Ok(())
}

#[test]
fn a_ball_drops_through_a_hole_in_a_height_field() -> Outcome {
    let mut world = Heap::<D3>::new();
    let holes: Vec<_> = (0..9).map(|cell| cell == 5).collect();
    let floor = world.add_geometry(&HeightField::new(&[0.0; 16], 4, [1.0; 2]).holes(&holes))?;
    world.add(Body::fixed(floor));
    let [over, beside] =
        [2.5, 1.5].map(|x| world.add(Body::dynamic(Shape::ball(0.4)).at(xyz(x, 1.0, 1.5))));
    world.run(1.0);
    assert_near(world.velocity(over), xy(0.0, -G), 0.01);
    assert_near(world.position(beside).y, 0.4, 0.001);
    Ok(())
}

/// Hills of 12 by 12 cells, as the corners of each triangle.
fn hills() -> Vec<[Vec3; 3]> {
    let at = |x: u8, z: u8| {
        Vec3::new(
            f32::from(x) - 6.0,
            0.03 * (f32::from(x) - 6.0).powi(2) + 0.1 * f32::from((x * z) % 3),
            f32::from(z) - 6.0,
        )
    };
    let cell = |x, z| {
        [[at(x, z), at(x, z + 1), at(x + 1, z)], [at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)]]
    };
    (0..144).flat_map(|index| cell(index % 12, index / 12)).collect()
}

fn unwelded(triangles: &[[Vec3; 3]]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    (
        triangles.concat(),
        (0..triangles.len() as u32).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect(),
    )
}

#[test]
fn a_dirty_mesh_gives_the_same_bits_as_a_clean_one() -> Outcome {
    let run = |vertices: &[Vec3], triangles: &[[u32; 3]]| {
        let mut world = Heap::<D3>::new();
        let mesh = world.add_geometry(&Mesh::new(vertices, triangles))?;
        world.add(Body::fixed(mesh));
        for (body, at) in assorted(&mut world)?.into_iter().zip(0..6u8) {
            world.add(body.at(xy(f32::from(at) - 3.0, 1.0 + f32::from(at))));
        }
        world.run(3.0);
        Ok::<_, Error>(world.state_hash())
    };
    let mut welded = Vec::new();
    let mut index = |corner: Vec3| {
        if !welded.contains(&corner) {
            welded.push(corner);
        }
        welded.iter().position(|&known| known == corner).unwrap() as u32
    };
    let shared: Vec<_> = hills().into_iter().map(|triangle| triangle.map(&mut index)).collect();
    let soil =
        |[a, b, c]: [Vec3; 3]| [[b, c, a], [a, a, c], [c, b, a], [a, a.midpoint(b), b], [a; 3]];
    let (vertices, triangles) =
        unwelded(&hills().into_iter().rev().flat_map(soil).collect::<Vec<_>>());
    assert_eq!(run(&vertices, &triangles)?, run(&welded, &shared)?);
    Ok(())
}

#[test]
fn nothing_snags_at_a_t_junction() -> Outcome {
    // Strips across the way, each cut at other places than its neighbours, on a tilted floor.
    let tilt = Quat::from_euler(glam::EulerRot::XYZ, 0.3, 0.2, 0.1);
    let strip = |strip: u8| {
        let at = move |x: u8, z: u8| {
            tilt * Vec3::new(f32::from(strip + x), 0.0, 6.0 * f32::from(z) / f32::from(2 + strip))
        };
        (0..2 + strip).flat_map(move |z| {
            [[at(0, z), at(0, z + 1), at(1, z)], [at(1, z), at(0, z + 1), at(1, z + 1)]]
        })
    };
    let (vertices, triangles) = unwelded(&(0..16).flat_map(strip).collect::<Vec<_>>());
    for kind in 0..5 {
        let mut world = Heap::<D3>::new();
        world.set_gravity(tilt * Vec3::NEG_Y * G)?;
        let (mesh, velocity) =
            (world.add_mesh(&vertices, &triangles)?, tilt * Vec3::new(4.0, 0.0, 1.0));
        world.add(Body::fixed(mesh).friction(0.0));
        let body = assorted(&mut world)?[kind];
        let body =
            world.add(body.at(tilt * Vec3::new(1.5, 0.2, 1.0)).rotated(tilt).velocity(velocity));
        world.run(3.0);
        assert_share(world.velocity(body), velocity, 0.002);
    }
    Ok(())
}

/// It rocks over a ridge, so that its centre comes beneath the plane of a facet whose edge it touches.
#[test]
fn a_disk_that_rocks_on_rough_ground_gains_no_energy() -> Outcome {
    let corners = [
        [1.25, -0.0052, -0.25],
        [1.25, -0.0206, 0.0],
        [1.5, -0.0048, -0.25],
        [1.5, 0.0609, 0.0],
        [1.0, 0.0178, 0.0],
        [1.25, -0.0621, 0.25],
        [1.5, -0.0448, -0.5],
        [1.75, 0.0029, -0.25],
    ];
    let facets = [[0, 1, 2], [2, 1, 3], [0, 4, 1], [1, 5, 3], [6, 0, 2], [2, 3, 7]];
    let tilt = Quat::from_rotation_arc(Vec3::Y, Vec3::new(-0.1973, 0.9801, -0.0226).normalize());
    for turn in [0.0, 1.0, 2.5].map(Quat::from_rotation_y) {
        let mut world = ishigaki::d3::World::new();
        let ground = world.add_mesh(&corners.map(Vec3::from), &facets)?;
        world.add(Body::fixed(ground).rotated(turn).friction(0.6));
        let disk = Body::dynamic(Shape::cylinder(0.003, 0.15)).mass(1.0).friction(0.6);
        let disk =
            world.add(disk.at(turn * Vec3::new(1.3641, 0.0279, -0.128)).rotated(turn * tilt));
        let mut lowest = f32::MAX;
        for step in 0..300 {
            world.step(DT)?;
            let height = world.body(disk)?.kinetic_energy() / G + world.position(disk).y;
            lowest = lowest.min(height);
            assert!(height < lowest + 0.001, "{height} m at step {step}, after {lowest}");
        }
    }
    Ok(())
}
