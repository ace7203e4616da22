//! Rapier in 2D and 3D, at its default settings.

/// The part that reads the same in both of Rapier's crates.
macro_rules! adapter {
    () => {
        use bench_harness::{self as bench, Census, Engine, Job, Result};

        pub struct Rapier {
            world: PhysicsWorld,
            bodies: Vec<RigidBodyHandle>,
            /// Rapier keeps a force until it is reset.
            pushed: Vec<RigidBodyHandle>,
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
                            .pose(Pose::from_parts(
                                Vector::from_slice(&body.pose.position),
                                rotation(&body.pose),
                            ))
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
                    let [on_a, on_b] = joint.anchors.map(|anchor| Vector::from_slice(&anchor));
                    let joint = PointJoint::new().local_anchor1(on_a).local_anchor2(on_b);
                    world.insert_impulse_joint(a, b, joint);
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
    use rapier2d::prelude::{RevoluteJointBuilder as PointJoint, *};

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
    use rapier3d::prelude::{SphericalJointBuilder as PointJoint, *};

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
