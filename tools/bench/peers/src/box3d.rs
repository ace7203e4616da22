//! Box3D, at its default settings and on its own scheduler.
//!
//! Every `unsafe` call here passes a definition that the library initialised, or an id that it
//! returned. Nothing is destroyed before the process ends.

use std::ffi::c_void;

use bench_harness::{Census, Engine, FRAME_SECONDS, Job, Pose, Result, Shape, heap};
use boxddd_sys::ffi::*;

pub struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
}

extern "C" fn allocate(size: i32, alignment: i32) -> *mut c_void {
    heap::c_allocate(size as usize, alignment as usize)
}

fn vector([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn rotation(pose: &Pose) -> b3Quat {
    let [x, y, z, s] = pose.rotation;
    b3Quat { v: vector([x, y, z]), s }
}

impl Engine for Box3d {
    fn build(job: &Job) -> Result<Self> {
        unsafe {
            b3SetAllocator(Some(allocate), Some(heap::c_free));
            let world = b3CreateWorld(&b3WorldDef {
                gravity: vector([0.0, job.scene.gravity, 0.0]),
                enableSleep: job.sleeping,
                workerCount: job.threads.try_into()?,
                ..b3DefaultWorldDef()
            });
            let mut bodies = Vec::with_capacity(job.scene.bodies.len());
            for body in &job.scene.bodies {
                let mut definition = b3DefaultBodyDef();
                definition.position = vector(body.pose.position);
                definition.rotation = rotation(&body.pose);
                definition.linearVelocity = vector(body.velocity);
                [definition.linearDamping, definition.angularDamping] = body.damping;
                let mut surface = b3DefaultShapeDef();
                surface.baseMaterial.friction = job.scene.friction;
                if let Some(density) = body.density {
                    definition.type_ = b3BodyType_b3_dynamicBody;
                    surface.density = density;
                }
                let id = b3CreateBody(world, &definition);
                match body.shape {
                    Shape::Ball { radius } => b3CreateSphereShape(
                        id,
                        &surface,
                        &b3Sphere { center: vector([0.0; 3]), radius },
                    ),
                    Shape::Cuboid { half_extents: [x, y, z] } => {
                        // The hull's header points into the arrays after it, so the whole is passed.
                        let hull = b3MakeBoxHull(x, y, z);
                        b3CreateHullShape(id, &surface, (&raw const hull).cast())
                    }
                };
                bodies.push(id);
            }
            for joint in &job.scene.joints {
                let mut definition = b3DefaultSphericalJointDef();
                let base = &mut definition.base;
                [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| bodies[index]);
                [base.localFrameA.p, base.localFrameB.p] = joint.anchors.map(vector);
                base.collideConnected = true;
                b3CreateSphericalJoint(world, &definition);
            }
            Ok(Self { world, bodies })
        }
    }

    fn step(&mut self) -> Result<()> {
        unsafe { b3World_Step(self.world, FRAME_SECONDS, crate::SUBSTEPS) };
        Ok(())
    }

    fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()> {
        unsafe { b3Body_ApplyForce(self.bodies[body], vector(force), vector(point), true) };
        Ok(())
    }

    fn remove(&mut self, body: usize) -> Result<()> {
        unsafe { b3DestroyBody(self.bodies[body]) };
        Ok(())
    }

    fn pose(&self, body: usize) -> Result<Pose> {
        let b3Transform { p, q } = unsafe { b3Body_GetTransform(self.bodies[body]) };
        Ok(Pose { position: [p.x, p.y, p.z], rotation: [q.v.x, q.v.y, q.v.z, q.s] })
    }

    fn census(&self) -> Census {
        let counters = unsafe { b3World_GetCounters(self.world) };
        let awake = unsafe { b3World_GetAwakeBodyCount(self.world) };
        crate::census(&counters.colorCounts, counters.jointCount, awake)
    }
}
