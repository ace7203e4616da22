//! Rapier in 2D and 3D, at its default settings.
//!
//! Each joint is one `GenericJoint`, which is what Rapier's named joints wrap. That has one motor
//! an axis, and none on the axes of a cone. A second joint would make up for both and cost Rapier
//! time, so it gets the lighter task in two ways:
//!
//! - A sprung hinge or ball joint has no friction.
//! - A ball joint's swing is limited about each of two axes, to a pyramid round the cone.
//!
//! It has no rolling resistance, and no event for a hit. The nearest that costs it little is the event for a touch.
//!
//! Its characters have no bodies, which its controller does not need, so its step has nothing to do for them.

/// In 1/s. So high that a motor reaches its speed within a substep if its torque allows.
const MOTOR_GAIN: f32 = 1e6;

/// The part that reads the same in both of Rapier's crates.
macro_rules! adapter {
    () => {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        use bench_harness::{
            self as bench, Batch, Census, Engine, Job, JointKind, Result, Stance, Walker,
        };

        pub struct Rapier {
            world: PhysicsWorld,
            can_sleep: bool,
            geometries: Vec<SharedShape>,
            touches: TouchCount,
            bodies: Vec<RigidBodyHandle>,
            /// Rapier keeps a force until it is reset.
            pushed: Vec<RigidBodyHandle>,
            /// A new collider wakes its body in the next step, so these are put back to sleep after it.
            new_sleepers: Vec<RigidBodyHandle>,
            controller: KinematicCharacterController,
            walkers: Vec<Character>,
        }

        /// Of the touches that have begun.
        #[derive(Default)]
        struct TouchCount(AtomicUsize);

        impl EventHandler for TouchCount {
            fn handle_collision_event(
                &self,
                _: &RigidBodySet,
                _: &ColliderSet,
                event: CollisionEvent,
                _: Option<&ContactPair>,
            ) {
                self.0.fetch_add(event.started().into(), Relaxed);
            }

            fn handle_contact_force_event(
                &self,
                _: f32,
                _: &RigidBodySet,
                _: &ColliderSet,
                _: &ContactPair,
                _: f32,
            ) {
            }

            fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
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
                bench::Geometry::Segment([from, to]) => {
                    SharedShape::segment(Vector::from_slice(from), Vector::from_slice(to))
                }
            })
        }

        fn collider(shape: bench::Shape, geometries: &[SharedShape]) -> Result<ColliderBuilder> {
            let planar = |[x, y]: [f32; 2]| Vector::from_slice(&[x, y, 0.0]);
            Ok(match shape {
                bench::Shape::Ball { radius } => ColliderBuilder::ball(radius),
                bench::Shape::Cuboid { half_extents } => cuboid(half_extents),
                bench::Shape::OffsetCuboid { half_extents: [x, y], centre } => {
                    cuboid([x, y, 0.0]).translation(planar(centre))
                }
                bench::Shape::Capsule { half_length, radius } => {
                    ColliderBuilder::capsule_y(half_length, radius)
                }
                bench::Shape::RoundedCuboid { half_extents, radius } => {
                    let inner_shape = Cuboid::new(planar(half_extents));
                    let rounded = RoundCuboid { inner_shape, border_radius: radius };
                    ColliderBuilder::new(SharedShape::new(rounded))
                }
                bench::Shape::Geometry(at) => ColliderBuilder::new(geometries[at].clone()),
                bench::Shape::Compound(_) => return Err("compounds do not nest".into()),
            })
        }

        fn groups(body: &bench::Body) -> InteractionGroups {
            let [own, met] = body.layers().unwrap_or([u32::MAX; 2]).map(Group::from_bits_retain);
            InteractionGroups::all().with_memberships(own).with_filter(met)
        }

        impl Engine for Rapier {
            fn build(job: &Job) -> Result<Self> {
                let mut world = PhysicsWorld::new();
                world.gravity = Vector::Y * job.scene.gravity;
                world.integration_parameters.dt = bench::FRAME_SECONDS;
                let character = |walker: &Walker| Character {
                    middle: Vector::from_slice(&walker.feet) + Vector::Y * (0.5 * Walker::HEIGHT),
                    fall: Vector::ZERO,
                    is_grounded: false,
                };
                let mut engine = Self {
                    world,
                    can_sleep: job.sleeping,
                    geometries: job.scene.geometries.iter().map(built).collect::<Result<_>>()?,
                    touches: TouchCount::default(),
                    bodies: Vec::with_capacity(job.scene.bodies.len()),
                    pushed: Vec::new(),
                    new_sleepers: Vec::new(),
                    controller: controller(),
                    walkers: job.scene.walkers.iter().map(character).collect(),
                };
                engine.add(&job.scene, &job.scene.first_batch())?;
                Ok(engine)
            }

            fn add(&mut self, scene: &bench::Scene, batch: &Batch) -> Result<()> {
                for body in &scene.bodies[batch.bodies.clone()] {
                    let builder = match body.density {
                        Some(_) => RigidBodyBuilder::dynamic(),
                        None if body.drive.is_some() => {
                            RigidBodyBuilder::kinematic_velocity_based()
                        }
                        None => RigidBodyBuilder::fixed(),
                    };
                    let handle = self.world.insert_body(
                        builder
                            .pose(pose(&body.pose))
                            .linvel(Vector::from_slice(&body.velocity))
                            .angvel(ABOUT_Z * body.spin)
                            .linear_damping(body.damping[0])
                            .angular_damping(body.damping[1])
                            .can_sleep(self.can_sleep)
                            .sleeping(body.starts_asleep),
                    );
                    let mut events = ActiveEvents::empty();
                    events.set(ActiveEvents::COLLISION_EVENTS, body.reports_hits);
                    for &shape in body.shapes(scene) {
                        let collider = collider(shape, &self.geometries)?
                            .density(body.density.unwrap_or(1.0))
                            .friction(body.friction(scene))
                            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
                            .restitution(scene.restitution)
                            .collision_groups(groups(body))
                            .active_events(events);
                        self.world.insert_collider(collider, Some(handle));
                    }
                    self.bodies.push(handle);
                    self.new_sleepers.extend(body.starts_asleep.then_some(handle));
                }
                for joint in &scene.joints[batch.joints.clone()] {
                    let [a, b] = joint.bodies.map(|index| self.bodies[index]);
                    self.world.insert_impulse_joint(a, b, generic(joint)?);
                }
                Ok(())
            }

            fn step(&mut self) -> Result<()> {
                self.world.step_with_events(&(), &self.touches);
                for body in self.new_sleepers.drain(..) {
                    self.world.bodies[body].sleep();
                }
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

            fn drive(&mut self, body: usize, velocity: [f32; 3], spin: f32) -> Result<()> {
                let body = &mut self.world.bodies[self.bodies[body]];
                body.set_linvel(Vector::from_slice(&velocity), true);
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

            fn hits(&mut self) -> usize {
                std::mem::take(self.touches.0.get_mut())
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
