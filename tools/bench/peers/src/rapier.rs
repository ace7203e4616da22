//! Rapier in 2D and 3D, at its default settings.
//!
//! Each joint is one `GenericJoint`, which is what Rapier's named joints wrap. That has one motor
//! an axis, and none on the axes of a cone. A second joint would make up for both and cost Rapier
//! time, so it gets the lighter task in two ways:
//!
//! - A sprung hinge or ball joint has no friction.
//! - A ball joint's swing is limited about each of two axes, to a pyramid round the cone.

/// In 1/s. So high that a motor reaches its speed within a substep if its torque allows.
const MOTOR_GAIN: f32 = 1e6;

/// The part that reads the same in both of Rapier's crates.
macro_rules! adapter {
    () => {
        use bench_harness::{self as bench, Census, Engine, Job, JointKind, Result};

        pub struct Rapier {
            world: PhysicsWorld,
            bodies: Vec<RigidBodyHandle>,
            /// Rapier keeps a force until it is reset.
            pushed: Vec<RigidBodyHandle>,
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

        impl Engine for Rapier {
            fn build(job: &Job) -> Result<Self> {
                let mut world = PhysicsWorld::new();
                world.gravity = Vector::Y * job.scene.gravity;
                world.integration_parameters.dt = bench::FRAME_SECONDS;
                let mut bodies = Vec::with_capacity(job.scene.bodies.len());
                for body in &job.scene.bodies {
                    let builder = match body.density {
                        Some(_) => RigidBodyBuilder::dynamic(),
                        None => RigidBodyBuilder::fixed(),
                    };
                    let collider = match body.shape {
                        bench::Shape::Ball { radius } => ColliderBuilder::ball(radius),
                        bench::Shape::Cuboid { half_extents } => cuboid(half_extents),
                    };
                    let (handle, _) = world.insert(
                        builder
                            .pose(pose(&body.pose))
                            .linvel(Vector::from_slice(&body.velocity))
                            .linear_damping(body.damping[0])
                            .angular_damping(body.damping[1])
                            .can_sleep(job.sleeping),
                        collider.density(body.density.unwrap_or(1.0)).friction(job.scene.friction),
                    );
                    bodies.push(handle);
                }
                for joint in &job.scene.joints {
                    let [a, b] = joint.bodies.map(|index| bodies[index]);
                    world.insert_impulse_joint(a, b, generic(joint)?);
                }
                Ok(Self { world, bodies, pushed: Vec::new() })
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
    use rapier2d::prelude::*;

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
    use rapier3d::prelude::*;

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
