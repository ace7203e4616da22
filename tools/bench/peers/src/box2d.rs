//! Box2D, at its default settings and on its own scheduler.
//!
//! Every `unsafe` call here passes a definition that the library initialised, or an id that it
//! returned. Nothing is destroyed before the process ends.

use std::ffi::c_void;

use bench_harness::{
    Census, Engine, FRAME_SECONDS, Geometry, Job, Joint, JointKind, Pose, Result, Shape, heap,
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

fn add_shape(body: b2BodyId, surface: &b2ShapeDef, shape: Shape, all: &[Geometry]) -> Result<()> {
    let polygon = |polygon: b2Polygon| unsafe { b2CreatePolygonShape(body, surface, &polygon) };
    let vectors = |points: &[[f32; 3]]| points.iter().copied().map(vector).collect::<Vec<_>>();
    unsafe {
        match shape {
            Shape::Ball { radius } => {
                b2CreateCircleShape(body, surface, &b2Circle { center: vector([0.0; 3]), radius })
            }
            Shape::Cuboid { half_extents: [x, y, _] } => polygon(b2MakeBox(x, y)),
            Shape::RoundedCuboid { half_extents: [x, y], radius } => {
                polygon(b2MakeRoundedBox(x, y, radius))
            }
            Shape::Capsule { half_length, radius } => {
                let [center1, center2] = [-half_length, half_length].map(|y| b2Vec2 { x: 0.0, y });
                b2CreateCapsuleShape(body, surface, &b2Capsule { center1, center2, radius })
            }
            Shape::Geometry(index) => match &all[index] {
                Geometry::Hull(points) => {
                    let hull = b2ComputeHull(vectors(points).as_ptr(), points.len().try_into()?);
                    polygon(b2MakePolygon(&hull, 0.0))
                }
                Geometry::Ring(points) => {
                    let points = vectors(points);
                    let chain = b2ChainDef {
                        points: points.as_ptr(),
                        count: points.len().try_into()?,
                        materials: &surface.material,
                        materialCount: 1,
                        isLoop: true,
                        ..b2DefaultChainDef()
                    };
                    b2CreateChain(body, &chain);
                    return Ok(());
                }
                Geometry::Mesh(..) => return Err("a mesh needs three dimensions".into()),
            },
        };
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
                surface.material.friction = body.friction(&job.scene);
                surface.material.restitution = job.scene.restitution;
                if body.drive.is_some() {
                    definition.type_ = b2BodyType_b2_kinematicBody;
                }
                if let Some(density) = body.density {
                    definition.type_ = b2BodyType_b2_dynamicBody;
                    surface.density = density;
                }
                let id = b2CreateBody(world, &definition);
                add_shape(id, &surface, body.shape, &job.scene.geometries)?;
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

    fn drive(&mut self, body: usize, speed: f32, spin: f32) -> Result<()> {
        unsafe { b2Body_SetLinearVelocity(self.bodies[body], vector([speed, 0.0, 0.0])) };
        unsafe { b2Body_SetAngularVelocity(self.bodies[body], spin) };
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
