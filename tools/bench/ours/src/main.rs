//! The worker for ishigaki: reads one job from its input and runs it. Given `growth`, it prints that
//! table instead.

mod growth;
mod lone;

use bench_harness::{Job, Result, measure, wire};

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "growth") {
        return growth::print();
    }
    let job: Job = wire::receive(&mut std::io::stdin())?;
    if job.scene.is_2d { measure::<d2::Ishigaki>(&job) } else { measure::<d3::Ishigaki>(&job) }
}

/// The part that reads the same in 2D and 3D.
macro_rules! adapter {
    () => {
        use std::time::Instant;

        use ishigaki::geometry::Mesh;
        use ishigaki::{CharacterInput, CharacterSettings, Filter, Layers, Pose, Spring};

        use bench_harness::{
            self as bench, Batch, Census, Engine, Entrant, Job, JointKind, Result, Stance, Variant,
            Walker, heap,
        };

        pub struct Ishigaki {
            world: World,
            threads: Option<Threads>,
            lone: Option<crate::lone::LoneWorker>,
            geometries: Vec<Shape>,
            bodies: Vec<BodyId>,
            walkers: Vec<Character>,
            counts: (usize, usize),
            stages: [std::time::Duration; 5],
        }

        fn bare_collider(shape: bench::Shape, geometries: &[Shape]) -> Result<Collider> {
            let planar = |[x, y]: [f32; 2]| Vector::from_slice(&[x, y, 0.0]);
            Ok(match shape {
                bench::Shape::Ball { radius } => Shape::ball(radius).into(),
                bench::Shape::Cuboid { half_extents } => {
                    Shape::cuboid(Vector::from_slice(&half_extents)).into()
                }
                bench::Shape::OffsetCuboid { half_extents, centre } => {
                    Collider::new(Shape::cuboid(planar(half_extents))).at(planar(centre))
                }
                bench::Shape::Capsule { half_length, radius } => {
                    Shape::capsule(half_length, radius).into()
                }
                bench::Shape::RoundedCuboid { half_extents, radius } => {
                    Shape::rounded_cuboid(planar(half_extents), radius).into()
                }
                bench::Shape::Geometry(index) => geometries[index].into(),
                bench::Shape::Compound(_) => return Err("compounds do not nest".into()),
            })
        }

        /// Gives a collider the material and the filter of its body.
        fn dressed(collider: Collider, body: &bench::Body, scene: &bench::Scene) -> Collider {
            let layers = body.layers().map(|[own, met]| Layers::new(own, met));
            body.density
                .map_or(collider, |density| collider.density(density))
                .friction(body.friction(scene))
                .restitution(scene.restitution)
                .rolling_resistance(body.rolling_resistance)
                .layers(layers.unwrap_or(Layers::DEFAULT))
                .report_touches(body.reports_hits)
        }

        fn described(joint: &bench::Joint, scene: &bench::Scene) -> Result<Joint> {
            let start = joint.start(&scene.bodies);
            let [x, _, z] = start.axes().map(|axis| Vector::from_slice(&axis));
            let mut ours = free_joint(joint.kind, Vector::from_slice(&start.position), x, z)?;
            if let Some([lower, upper]) = joint.limits {
                ours = ours.limits(lower, upper);
            }
            if let Some(bench::Motor { speed, max_torque }) = joint.motor {
                ours = if speed == 0.0 {
                    ours.friction(max_torque)
                } else {
                    ours.motor(speed, max_torque)
                };
            }
            if let Some(spring) = joint.spring {
                ours = ours.sprung(Spring::hertz(spring.hertz, spring.damping_ratio));
            }
            Ok(ours.collide(joint.collide))
        }

        fn add_walker(world: &mut World, walker: &Walker) -> Result<Character> {
            // Like Rapier's, it takes up a new velocity at once.
            let settings = CharacterSettings::new(Walker::HEIGHT, Walker::RADIUS)
                .step_height(Walker::STEP_HEIGHT)
                .max_slope(Walker::MAX_SLOPE)
                .acceleration(1e4)
                .air_acceleration(1e4);
            let character = Character::new(world, settings, Vector::from_slice(&walker.feet))?;
            let shape = world.body(character.body())?.first_shape();
            world.set_collider(shape, world.collider(shape)?.layers(Layers::new(2, !2)))?;
            Ok(character)
        }

        impl Engine for Ishigaki {
            fn build(job: &Job) -> Result<Self> {
                let mut world = World::new();
                world.set_gravity(Vector::Y * job.scene.gravity)?;
                world.set_sleeping(job.sleeping);
                let mut geometries = Vec::new();
                for geometry in &job.scene.geometries {
                    let points = geometry.points().iter().map(|at| Vector::from_slice(at));
                    let points: Vec<_> = points.collect();
                    geometries.push(match geometry {
                        bench::Geometry::Hull(_) => world.add_hull(&points)?,
                        _ => add_surface(&mut world, &points, geometry)?,
                    });
                }
                let threads = (job.threads > 1).then(|| Threads::new(job.threads)).transpose()?;
                let bodies = Vec::with_capacity(job.scene.bodies.len());
                let lone =
                    (job.entrant == Entrant::Ishigaki(Variant::Shared)).then(Default::default);
                let (walkers, counts, stages) = Default::default();
                let mut engine =
                    Self { world, threads, lone, geometries, bodies, walkers, counts, stages };
                engine.add(&job.scene, &job.scene.first_batch())?;
                let world = &mut engine.world;
                let walkers = job.scene.walkers.iter().map(|it| add_walker(world, it));
                engine.walkers = walkers.collect::<Result<_>>()?;
                let Entrant::Ishigaki(variant) = job.entrant else {
                    return Err("the peers have a worker of their own".into());
                };
                match variant {
                    Variant::Default | Variant::Shared => {}
                    Variant::TopDown => world.set_preset(Preset::TopDown),
                    Variant::BottomUp => world.set_preset(Preset::BottomUp),
                    Variant::Unrefined => {
                        world.set_refinement_cap(ishigaki::RefinementCap::AtMost(0))
                    }
                    Variant::Mortared => {
                        let [tensile, shear] = job.mortar;
                        world.bond_touching(Mortar::new(tensile, shear))?;
                    }
                    Variant::Settled => {
                        world.settle()?;
                    }
                }
                // No one body can be put to sleep. This takes all that would stay where they are.
                if job.scene.bodies.iter().any(|body| body.starts_asleep) {
                    world.settle_asleep()?;
                }
                Ok(engine)
            }

            fn add(&mut self, scene: &bench::Scene, batch: &Batch) -> Result<()> {
                for body in &scene.bodies[batch.bodies.clone()] {
                    let shapes = body.shapes(scene).iter();
                    let mut colliders = shapes.map(|&shape| {
                        bare_collider(shape, &self.geometries).map(|it| dressed(it, body, scene))
                    });
                    let first = colliders.next().ok_or("a body has no shape")??;
                    let builder = match body.density {
                        Some(_) => Body::dynamic(first).damping(body.damping[0], body.damping[1]),
                        None if body.drive.is_some() => Body::kinematic(first),
                        None => Body::fixed(first),
                    };
                    let placed = builder
                        .at(Vector::from_slice(&body.pose.position))
                        .rotated(rotation(&body.pose));
                    let id = self.world.add_body(placed)?;
                    for collider in colliders {
                        self.world.add_shape(id, collider?)?;
                    }
                    self.bodies.push(id);
                    // Last, since each shape moves the centre of mass, whose velocity this is.
                    if body.velocity != [0.0; 3] || body.spin != 0.0 {
                        self.drive(self.bodies.len() - 1, body.velocity, body.spin)?;
                    }
                }
                for joint in &scene.joints[batch.joints.clone()] {
                    let [a, b] = joint.bodies.map(|index| self.bodies[index]);
                    self.world.add_joint(a, b, described(joint, scene)?)?;
                }
                Ok(())
            }

            fn step(&mut self) -> Result<()> {
                let report = match (&self.threads, &self.lone) {
                    (_, Some(lone)) => self.world.step_on(lone, bench::FRAME_SECONDS)?,
                    (Some(threads), _) => self.world.step_on(threads, bench::FRAME_SECONDS)?,
                    _ => self.world.step(bench::FRAME_SECONDS)?,
                };
                self.counts = (report.touching_pairs, report.awake_bodies);
                let times = &report.timings;
                let shared = self.lone.as_ref().map(|lone| lone.take_time()).unwrap_or_default();
                self.stages =
                    [times.broadphase, times.narrowphase, times.solver, times.sleep, shared];
                Ok(())
            }

            fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()> {
                let [force, point] = [force, point].map(|vector| Vector::from_slice(&vector));
                Ok(self.world.body_mut(self.bodies[body])?.apply_force_at(force, point)?)
            }

            fn drive(&mut self, body: usize, velocity: [f32; 3], spin: f32) -> Result<()> {
                let mut body = self.world.body_mut(self.bodies[body])?;
                body.set_velocity(Vector::from_slice(&velocity))?;
                Ok(body.set_angular_velocity(ABOUT_Z * spin)?)
            }

            fn cast(&self, from: [f32; 3], travel: [f32; 3], half: f32) -> Result<Option<f32>> {
                let [from, travel] = [from, travel].map(|vector| Vector::from_slice(&vector));
                let hit = if half > 0.0 {
                    let cube = Shape::cuboid(Vector::splat(half));
                    self.world.cast_shape(cube, Pose::at(from), travel, Filter::SOLID)?
                } else {
                    self.world.cast_ray(from, travel, Filter::SOLID)?
                };
                Ok(hit.map(|hit| hit.fraction))
            }

            fn walk(&mut self, walker: usize, velocity: [f32; 3]) -> Result<()> {
                let input = CharacterInput::walk(Vector::from_slice(&velocity));
                Ok(self.walkers[walker].update(&mut self.world, input, bench::FRAME_SECONDS)?)
            }

            fn stance(&self, walker: usize) -> Result<Stance> {
                let (walker, world) = (&self.walkers[walker], &self.world);
                let body = world.body(walker.body())?;
                let feet = neutral(body.position(), body.rotation()).position;
                Ok(Stance { feet, is_grounded: walker.ground().is_some() })
            }

            fn remove(&mut self, body: usize) -> Result<()> {
                Ok(self.world.remove_body(self.bodies[body])?)
            }

            fn pose(&self, body: usize) -> Result<bench::Pose> {
                let body = self.world.body(self.bodies[body])?;
                Ok(neutral(body.position(), body.rotation()))
            }

            fn census(&self) -> Census {
                Census { touching_pairs: self.counts.0, awake_bodies: self.counts.1 }
            }

            fn hits(&mut self) -> usize {
                let events = self.world.events().iter();
                events.filter(|event| matches!(event, Event::Impact { .. })).count()
            }

            fn stage_times(&self) -> [f64; 5] {
                self.stages.map(|time| time.as_secs_f64())
            }

            fn snapshot(&mut self) -> Result<Option<bench::Snapshot>> {
                let before = heap::live();
                let mut copy = self.world.clone();
                let bytes = heap::live() - before + size_of::<World>();
                // A game reuses its snapshot: the restore undoes a real step, which is not timed.
                let start = Instant::now();
                copy.clone_from(&self.world);
                let save = start.elapsed();
                self.step()?;
                let start = Instant::now();
                self.world.clone_from(&copy);
                let save_and_restore_time = (save + start.elapsed()).as_secs_f64();
                let store = |saving| -> Result<_> {
                    let start = Instant::now();
                    let bytes = self.world.to_bytes_with(saving)?;
                    let (write_time, start) = (start.elapsed().as_secs_f64(), Instant::now());
                    let _twin = World::from_bytes(&bytes)?;
                    let read_time = start.elapsed().as_secs_f64();
                    Ok(bench::Stored { bytes: bytes.len(), write_time, read_time })
                };
                let stored = [store(ishigaki::Saving::whole())?, store(ishigaki::Saving::scene())?];
                Ok(Some(bench::Snapshot { bytes, save_and_restore_time, stored }))
            }
        }
    };
}

mod d2 {
    use ishigaki::d2::{
        Body, BodyId, Character, Collider, Event, Joint, Mortar, Preset, Shape, Threads,
        Vec2 as Vector, World,
    };

    const ABOUT_Z: f32 = 1.0;

    adapter!();

    fn add_surface(world: &mut World, points: &[Vector], line: &bench::Geometry) -> Result<Shape> {
        let chain = match line {
            bench::Geometry::Segment(_) => Mesh::chain(points),
            _ => Mesh::closed_chain(points).one_sided(),
        };
        Ok(world.add_geometry(&chain)?)
    }

    fn free_joint(kind: JointKind, anchor: Vector, x: Vector, _z: Vector) -> Result<Joint> {
        Ok(match kind {
            JointKind::Point => Joint::point(anchor),
            JointKind::Hinge => Joint::hinge(anchor),
            JointKind::Ball { .. } => return Err("a ball joint needs three dimensions".into()),
            JointKind::Wheel => Joint::wheel(anchor, x),
        })
    }

    fn rotation(pose: &bench::Pose) -> f32 {
        pose.angle()
    }

    fn neutral(position: Vector, angle: f32) -> bench::Pose {
        bench::Pose::planar(position.into(), angle)
    }
}

mod d3 {
    use ishigaki::d3::{
        Body, BodyId, Character, Collider, Event, Joint, Mortar, Preset, Quat, Shape, Threads,
        Vec3 as Vector, World,
    };

    const ABOUT_Z: Vector = Vector::Z;

    adapter!();

    fn add_surface(world: &mut World, points: &[Vector], mesh: &bench::Geometry) -> Result<Shape> {
        let bench::Geometry::Mesh(_, triangles) = mesh else { return Err("a line is 2D".into()) };
        Ok(world.add_geometry(&Mesh::new(points, triangles))?)
    }

    fn free_joint(kind: JointKind, anchor: Vector, x: Vector, z: Vector) -> Result<Joint> {
        Ok(match kind {
            JointKind::Point => Joint::point(anchor),
            JointKind::Hinge => Joint::hinge(anchor, z),
            JointKind::Ball { swing_limit } => Joint::ball(anchor, z).swing_limit(swing_limit),
            JointKind::Wheel => Joint::wheel(anchor, x, z),
        })
    }

    fn rotation(pose: &bench::Pose) -> Quat {
        Quat::from_array(pose.rotation)
    }

    fn neutral(position: Vector, rotation: Quat) -> bench::Pose {
        bench::Pose { position: position.into(), rotation: rotation.into() }
    }
}
