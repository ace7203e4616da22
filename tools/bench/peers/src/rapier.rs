//! Rapier in 2D and 3D, at its default settings.
//!
//! Each joint is one `GenericJoint`, which is what Rapier's named joints wrap. That has one motor
//! an axis, and none on the axes of a cone. A second joint would make up for both and cost Rapier
//! time, so it gets the lighter task in two ways:
//!
//! - A sprung hinge or ball joint has no friction.
//! - A ball joint's swing is limited about each of two axes, to a pyramid round the cone.
//!
//! Its characters have no bodies, which its controller does not need, so its step has nothing to do for them.

/// In 1/s. So high that a motor reaches its speed within a substep if its torque allows.
const MOTOR_GAIN: f32 = 1e6;

/// The part that reads the same in both of Rapier's crates.
macro_rules! adapter {
    () => {
        use bench_harness::{
            self as bench, Census, Engine, Job, JointKind, Result, Stance, Walker,
        };

        pub struct Rapier {
            world: PhysicsWorld,
            bodies: Vec<RigidBodyHandle>,
            /// Rapier keeps a force until it is reset.
            pushed: Vec<RigidBodyHandle>,
            controller: KinematicCharacterController,
            walkers: Vec<Character>,
        }

        /// The controller leaves gravity to its user.
        struct Character {
            middle: Vector,
            fall: Vector,
            is_grounded: bool,
        }

        fn controller() -> KinematicCharacterController {
            let step = CharacterLength::Absolute(Walker::STEP_HEIGHT);
            let min_width = CharacterLength::Absolute(0.5 * Walker::RADIUS);
            KinematicCharacterController {
                autostep: Some(CharacterAutostep {
                    max_height: step,
                    min_width,
                    include_dynamic_bodies: true,
                }),
                snap_to_ground: Some(step),
                max_slope_climb_angle: Walker::MAX_SLOPE,
                min_slope_slide_angle: Walker::MAX_SLOPE,
                ..Default::default()
            }
        }

        fn pose(pose: &bench::Pose) -> Pose {
            Pose::from_parts(Vector::from_slice(&pose.position), rotation(pose))
        }

        fn generic(joint: &bench::Joint) -> Result<GenericJoint> {
            let (free, limited): (&[JointAxis], _) = match joint.kind {
                JointKind::Ball { .. } if SWINGS.is_empty() => {
                    return Err("a ball joint needs three dimensions".into());
                }
                JointKind::Point | JointKind::Ball { .. } => (TURNS, SPIN),
                JointKind::Hinge => (&[SPIN], SPIN),
                JointKind::Wheel => (&[SPIN, JointAxis::LinX], JointAxis::LinX),
            };
            let locked = free.iter().fold(JointAxesMask::all(), |mask, &axis| mask - axis.into());
            let mut generic = GenericJoint::new(locked);
            [generic.local_frame1, generic.local_frame2] = joint.frames.each_ref().map(pose);
            generic.set_contacts_enabled(joint.collide);
            if let Some(limits) = joint.limits {
                generic.set_limits(limited, limits);
            }
            if let JointKind::Ball { swing_limit } = joint.kind {
                for &axis in SWINGS {
                    generic.set_limits(axis, [-swing_limit, swing_limit]);
                }
            }
            for &axis in free {
                let spring =
                    joint.spring.filter(|_| joint.kind != JointKind::Wheel || axis != SPIN);
                if let Some(bench::Spring { hertz, damping_ratio }) = spring {
                    // The default motor model multiplies both figures by the effective mass.
                    let rate = std::f32::consts::TAU * hertz;
                    generic.set_motor_position(axis, 0.0, rate * rate, 2.0 * damping_ratio * rate);
                } else if let Some(motor) = joint.motor.filter(|_| axis != JointAxis::LinX) {
                    generic.set_motor_velocity(axis, motor.speed, super::MOTOR_GAIN);
                    generic.set_motor_max_force(axis, motor.max_torque);
                }
            }
            Ok(generic)
        }

        fn built(geometry: &bench::Geometry) -> Result<SharedShape> {
            let vectors = |points: &[[f32; 3]]| {
                points.iter().map(|at| Vector::from_slice(at)).collect::<Vec<_>>()
            };
            Ok(match geometry {
                bench::Geometry::Hull(points) => {
                    SharedShape::convex_hull(&vectors(points)).ok_or("no hull")?
                }
                bench::Geometry::Mesh(vertices, triangles) => {
                    SharedShape::trimesh(vectors(vertices), triangles.clone())?
                }
                bench::Geometry::Ring(points) => {
                    SharedShape::polyline(vectors(&[points, &points[..1]].concat()), None)
                }
            })
        }

        impl Engine for Rapier {
            fn build(job: &Job) -> Result<Self> {
                let mut world = PhysicsWorld::new();
                world.gravity = Vector::Y * job.scene.gravity;
                world.integration_parameters.dt = bench::FRAME_SECONDS;
                let mut bodies = Vec::with_capacity(job.scene.bodies.len());
                let geometries: Vec<_> =
                    job.scene.geometries.iter().map(built).collect::<Result<_>>()?;
                for body in &job.scene.bodies {
                    let builder = match body.density {
                        Some(_) => RigidBodyBuilder::dynamic(),
                        None if body.drive.is_some() => {
                            RigidBodyBuilder::kinematic_velocity_based()
                        }
                        None => RigidBodyBuilder::fixed(),
                    };
                    let collider = match body.shape {
                        bench::Shape::Ball { radius } => ColliderBuilder::ball(radius),
                        bench::Shape::Cuboid { half_extents } => cuboid(half_extents),
                        bench::Shape::Capsule { half_length, radius } => {
                            ColliderBuilder::capsule_y(half_length, radius)
                        }
                        bench::Shape::RoundedCuboid { half_extents: [x, y], radius } => {
                            let inner_shape = Cuboid::new(Vector::from_slice(&[x, y, 0.0]));
                            let rounded = RoundCuboid { inner_shape, border_radius: radius };
                            ColliderBuilder::new(SharedShape::new(rounded))
                        }
                        bench::Shape::Geometry(at) => ColliderBuilder::new(geometries[at].clone()),
                    };
                    let collider = collider
                        .friction(body.friction(&job.scene))
                        .friction_combine_rule(CoefficientCombineRule::Min)
                        .restitution(job.scene.restitution);
                    let (handle, _) = world.insert(
                        builder
                            .pose(pose(&body.pose))
                            .linvel(Vector::from_slice(&body.velocity))
                            .linear_damping(body.damping[0])
                            .angular_damping(body.damping[1])
                            .can_sleep(job.sleeping),
                        collider.density(body.density.unwrap_or(1.0)),
                    );
                    bodies.push(handle);
                }
                for joint in &job.scene.joints {
                    let [a, b] = joint.bodies.map(|index| bodies[index]);
                    world.insert_impulse_joint(a, b, generic(joint)?);
                }
                let character = |walker: &Walker| Character {
                    middle: Vector::from_slice(&walker.feet) + Vector::Y * (0.5 * Walker::HEIGHT),
                    fall: Vector::ZERO,
                    is_grounded: false,
                };
                let walkers = job.scene.walkers.iter().map(character).collect();
                Ok(Self { world, bodies, pushed: Vec::new(), controller: controller(), walkers })
            }

            fn step(&mut self) -> Result<()> {
                self.world.step();
                for body in self.pushed.drain(..) {
                    self.world.bodies[body].reset_forces(false);
                    self.world.bodies[body].reset_torques(false);
                }
                Ok(())
            }

            fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()> {
                let [force, point] = [force, point].map(|vector| Vector::from_slice(&vector));
                self.world.bodies[self.bodies[body]].add_force_at_point(force, point, true);
                self.pushed.push(self.bodies[body]);
                Ok(())
            }

            fn drive(&mut self, body: usize, speed: f32, spin: f32) -> Result<()> {
                let body = &mut self.world.bodies[self.bodies[body]];
                body.set_linvel(Vector::X * speed, true);
                body.set_angvel(ABOUT_Z * spin, true);
                Ok(())
            }

            fn cast(&self, from: [f32; 3], travel: [f32; 3], half: f32) -> Result<Option<f32>> {
                let [from, travel] = [from, travel].map(|vector| Vector::from_slice(&vector));
                let (world, all) = (&self.world, QueryFilter::default());
                Ok(if half > 0.0 {
                    let (cube, pose) =
                        (Cuboid::new(Vector::splat(half)), Pose::from_translation(from));
                    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                    world
                        .cast_shape(&pose, travel, &cube, options, all)
                        .map(|hit| hit.1.time_of_impact)
                } else {
                    let hit =
                        world.cast_ray_and_get_normal(&Ray::new(from, travel), 1.0, true, all);
                    hit.map(|hit| hit.1.time_of_impact)
                })
            }

            fn walk(&mut self, walker: usize, velocity: [f32; 3]) -> Result<()> {
                let (walker, dt) = (&mut self.walkers[walker], bench::FRAME_SECONDS);
                walker.fall += self.world.gravity * dt;
                let moved = self.controller.move_shape(
                    dt,
                    &self.world.query_pipeline(),
                    &Capsule::new_y(0.5 * Walker::HEIGHT - Walker::RADIUS, Walker::RADIUS),
                    &Pose::from_translation(walker.middle),
                    (Vector::from_slice(&velocity) + walker.fall) * dt,
                    |_| {},
                );
                walker.middle += moved.translation;
                walker.is_grounded = moved.grounded;
                if moved.grounded {
                    walker.fall = Vector::ZERO;
                }
                Ok(())
            }

            fn stance(&self, walker: usize) -> Result<Stance> {
                let Character { middle, is_grounded, .. } = self.walkers[walker];
                let feet = Pose::from_translation(middle - Vector::Y * (0.5 * Walker::HEIGHT));
                Ok(Stance { feet: neutral(&feet).position, is_grounded })
            }

            fn remove(&mut self, body: usize) -> Result<()> {
                self.world.remove_body(self.bodies[body]);
                Ok(())
            }

            fn pose(&self, body: usize) -> Result<bench::Pose> {
                Ok(neutral(self.world.bodies[self.bodies[body]].position()))
            }

            fn census(&self) -> Census {
                let PhysicsWorld { bodies, colliders, .. } = &self.world;
                let is_awake = |body: &RigidBody| body.is_dynamic() && !body.is_sleeping();
                let is_solved = |pair: &&ContactPair| {
                    let parents = [pair.collider1, pair.collider2].map(|c| colliders[c].parent());
                    pair.has_any_active_contact()
                        && parents.into_iter().flatten().any(|body| is_awake(&bodies[body]))
                };
                Census {
                    touching_pairs: self.world.contact_pairs().filter(is_solved).count(),
                    awake_bodies: bodies.iter().filter(|(_, body)| is_awake(body)).count(),
                }
            }
        }
    };
}

pub mod d2 {
    use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
    use rapier2d::parry::query::ShapeCastOptions;
    use rapier2d::parry::shape::RoundCuboid;
    use rapier2d::prelude::*;

    const ABOUT_Z: f32 = 1.0;
    const SPIN: JointAxis = JointAxis::AngX;
    const SWINGS: &[JointAxis] = &[];
    const TURNS: &[JointAxis] = &[SPIN];

    adapter!();

    fn cuboid([x, y, _]: [f32; 3]) -> ColliderBuilder {
        ColliderBuilder::cuboid(x, y)
    }

    fn rotation(pose: &bench::Pose) -> Rotation {
        Rotation::new(pose.angle())
    }

    fn neutral(pose: &Pose) -> bench::Pose {
        bench::Pose::planar(pose.translation.into(), pose.rotation.angle())
    }
}

pub mod d3 {
    use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
    use rapier3d::parry::query::ShapeCastOptions;
    use rapier3d::parry::shape::RoundCuboid;
    use rapier3d::prelude::*;

    const ABOUT_Z: Vector = Vector::Z;
    const SPIN: JointAxis = JointAxis::AngZ;
    const SWINGS: &[JointAxis] = &[JointAxis::AngX, JointAxis::AngY];
    const TURNS: &[JointAxis] = &[JointAxis::AngX, JointAxis::AngY, SPIN];

    adapter!();

    fn cuboid([x, y, z]: [f32; 3]) -> ColliderBuilder {
        ColliderBuilder::cuboid(x, y, z)
    }

    fn rotation(pose: &bench::Pose) -> Rotation {
        Rotation::from_array(pose.rotation)
    }

    fn neutral(pose: &Pose) -> bench::Pose {
        bench::Pose { position: pose.translation.into(), rotation: pose.rotation.into() }
    }
}
