//! Box2D, at its default settings and on its own scheduler.
//!
//! Every `unsafe` call here passes a definition that the library initialised, or an id that it
//! returned. Nothing is destroyed before the process ends.

use std::ffi::c_void;

use bench_harness::{
    Census, Engine, FRAME_SECONDS, Job, Joint, JointKind, Pose, Result, Shape, heap,
};
use boxdd_sys::ffi::*;

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

extern "C" fn allocate(size: usize, alignment: i32) -> *mut c_void {
    heap::c_allocate(size, alignment as usize)
}

unsafe extern "C" fn free(block: *mut c_void, _size: usize) {
    unsafe { heap::c_free(block) }
}

fn vector([x, y, _]: [f32; 3]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn rotation(pose: &Pose) -> b2Rot {
    let (s, c) = pose.angle().sin_cos();
    b2Rot { c, s }
}

fn add_joint(world: b2WorldId, bodies: &[b2BodyId], joint: &Joint) -> Result<()> {
    let attach = |base: &mut b2JointDef| {
        [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| bodies[index]);
        [base.localFrameA, base.localFrameB] = joint
            .frames
            .map(|frame| b2Transform { p: vector(frame.position), q: rotation(&frame) });
        base.collideConnected = joint.collide;
    };
    match joint.kind {
        JointKind::Point | JointKind::Hinge => {
            let mut definition = unsafe { b2DefaultRevoluteJointDef() };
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
            unsafe { b2CreateRevoluteJoint(world, &definition) };
        }
        JointKind::Wheel => {
            let mut definition = unsafe { b2DefaultWheelJointDef() };
            attach(&mut definition.base);
            definition.enableSpring = false;
            if let Some([lower, upper]) = joint.limits {
                definition.enableLimit = true;
                definition.lowerTranslation = lower;
                definition.upperTranslation = upper;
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
            unsafe { b2CreateWheelJoint(world, &definition) };
        }
        JointKind::Ball { .. } => return Err("a ball joint needs three dimensions".into()),
    }
    Ok(())
}

impl Engine for Box2d {
    fn build(job: &Job) -> Result<Self> {
        unsafe {
            b2SetAllocator(Some(allocate), Some(free));
            let world = b2CreateWorld(&b2WorldDef {
                gravity: vector([0.0, job.scene.gravity, 0.0]),
                enableSleep: job.sleeping,
                workerCount: job.threads.try_into()?,
                ..b2DefaultWorldDef()
            });
            let mut bodies = Vec::with_capacity(job.scene.bodies.len());
            for body in &job.scene.bodies {
                let mut definition = b2DefaultBodyDef();
                definition.position = vector(body.pose.position);
                definition.rotation = rotation(&body.pose);
                definition.linearVelocity = vector(body.velocity);
                [definition.linearDamping, definition.angularDamping] = body.damping;
                let mut surface = b2DefaultShapeDef();
                surface.material.friction = job.scene.friction;
                if let Some(density) = body.density {
                    definition.type_ = b2BodyType_b2_dynamicBody;
                    surface.density = density;
                }
                let id = b2CreateBody(world, &definition);
                match body.shape {
                    Shape::Ball { radius } => b2CreateCircleShape(
                        id,
                        &surface,
                        &b2Circle { center: vector([0.0; 3]), radius },
                    ),
                    Shape::Cuboid { half_extents: [x, y, _] } => {
                        b2CreatePolygonShape(id, &surface, &b2MakeBox(x, y))
                    }
                };
                bodies.push(id);
            }
            for joint in &job.scene.joints {
                add_joint(world, &bodies, joint)?;
            }
            Ok(Self { world, bodies })
        }
    }

    fn step(&mut self) -> Result<()> {
        unsafe { b2World_Step(self.world, FRAME_SECONDS, crate::SUBSTEPS) };
        Ok(())
    }

    fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()> {
        unsafe { b2Body_ApplyForce(self.bodies[body], vector(force), vector(point), true) };
        Ok(())
    }

    fn remove(&mut self, body: usize) -> Result<()> {
        unsafe { b2DestroyBody(self.bodies[body]) };
        Ok(())
    }

    fn pose(&self, body: usize) -> Result<Pose> {
        let b2Transform { p, q } = unsafe { b2Body_GetTransform(self.bodies[body]) };
        Ok(Pose::planar([p.x, p.y], q.s.atan2(q.c)))
    }

    fn census(&self) -> Census {
        let counters = unsafe { b2World_GetCounters(self.world) };
        let awake = unsafe { b2World_GetAwakeBodyCount(self.world) };
        crate::census(&counters.colorCounts, counters.jointCount, awake)
    }
}
