//! Box3D, at its default settings and on its own scheduler.
//!
//! Every `unsafe` call here passes a definition that the library initialised, or an id that it
//! returned. Nothing is destroyed before the process ends.

use std::ffi::c_void;

use bench_harness::{
    Census, Engine, FRAME_SECONDS, Job, Joint, JointKind, Pose, Result, Shape, heap,
};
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

fn add_joint(world: b3WorldId, bodies: &[b3BodyId], joint: &Joint) {
    let attach = |base: &mut b3JointDef| {
        [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| bodies[index]);
        [base.localFrameA, base.localFrameB] = joint
            .frames
            .map(|frame| b3Transform { p: vector(frame.position), q: rotation(&frame) });
        base.collideConnected = joint.collide;
    };
    match joint.kind {
        JointKind::Point | JointKind::Ball { .. } => {
            let mut definition = unsafe { b3DefaultSphericalJointDef() };
            attach(&mut definition.base);
            if let JointKind::Ball { swing_limit } = joint.kind {
                definition.enableConeLimit = true;
                definition.coneAngle = swing_limit;
            }
            if let Some([lower, upper]) = joint.limits {
                definition.enableTwistLimit = true;
                definition.lowerTwistAngle = lower;
                definition.upperTwistAngle = upper;
            }
            if let Some(motor) = joint.motor {
                definition.enableMotor = true;
                definition.maxMotorTorque = motor.max_torque;
            }
            if let Some(spring) = joint.spring {
                definition.enableSpring = true;
                definition.hertz = spring.hertz;
                definition.dampingRatio = spring.damping_ratio;
            }
            unsafe { b3CreateSphericalJoint(world, &definition) };
        }
        JointKind::Hinge => {
            let mut definition = unsafe { b3DefaultRevoluteJointDef() };
            attach(&mut definition.base);
            if let Some([lower, upper]) = joint.limits {
                definition.enableLimit = true;
                definition.lowerAngle = lower;
                definition.upperAngle = upper;
            }
            if let Some(motor) = joint.motor {
                definition.enableMotor = true;
                definition.motorSpeed = motor.speed;
                definition.maxMotorTorque = motor.max_torque;
            }
            if let Some(spring) = joint.spring {
                definition.enableSpring = true;
                definition.hertz = spring.hertz;
                definition.dampingRatio = spring.damping_ratio;
            }
            unsafe { b3CreateRevoluteJoint(world, &definition) };
        }
        JointKind::Wheel => {
            let mut definition = unsafe { b3DefaultWheelJointDef() };
            attach(&mut definition.base);
            definition.enableSuspensionSpring = false;
            if let Some([lower, upper]) = joint.limits {
                definition.enableSuspensionLimit = true;
                definition.lowerSuspensionLimit = lower;
                definition.upperSuspensionLimit = upper;
            }
            if let Some(motor) = joint.motor {
                definition.enableSpinMotor = true;
                definition.spinSpeed = motor.speed;
                definition.maxSpinTorque = motor.max_torque;
            }
            if let Some(spring) = joint.spring {
                definition.enableSuspensionSpring = true;
                definition.suspensionHertz = spring.hertz;
                definition.suspensionDampingRatio = spring.damping_ratio;
            }
            unsafe { b3CreateWheelJoint(world, &definition) };
        }
    }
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
                add_joint(world, &bodies, joint);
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
