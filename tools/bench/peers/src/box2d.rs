//! Box2D, at its default settings and on its own scheduler.
//!
//! Every `unsafe` call here passes a definition that the library initialised, or an id that it
//! returned. The id of a removed body is only tested for validity.

use std::ffi::c_void;

use bench_harness::{
    Batch, Census, Engine, FRAME_SECONDS, Geometry, Job, Joint, JointKind, Pose, Result, Scene,
    Shape, heap,
};
use boxdd_sys::ffi::*;

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
    /// The bodies of each joint that was ever added.
    joined: Vec<[b2BodyId; 2]>,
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
            Shape::OffsetCuboid { half_extents: [x, y], centre: [right, up] } => {
                polygon(b2MakeOffsetBox(x, y, b2Vec2 { x: right, y: up }, b2Rot { c: 1.0, s: 0.0 }))
            }
            Shape::Compound(_) => return Err("compounds do not nest".into()),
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
                Geometry::Segment(ends) => {
                    let [point1, point2] = ends.map(vector);
                    b2CreateSegmentShape(body, surface, &b2Segment { point1, point2 })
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
            let bodies = Vec::with_capacity(job.scene.bodies.len());
            let mut engine = Self { world, bodies, joined: Vec::new() };
            engine.add(&job.scene, &job.scene.first_batch())?;
            Ok(engine)
        }
    }

    fn add(&mut self, scene: &Scene, batch: &Batch) -> Result<()> {
        for body in &scene.bodies[batch.bodies.clone()] {
            let mut definition = unsafe { b2DefaultBodyDef() };
            definition.position = vector(body.pose.position);
            definition.rotation = rotation(&body.pose);
            definition.linearVelocity = vector(body.velocity);
            definition.angularVelocity = body.spin;
            [definition.linearDamping, definition.angularDamping] = body.damping;
            definition.isAwake = !body.starts_asleep;
            let mut surface = unsafe { b2DefaultShapeDef() };
            surface.material.friction = body.friction(scene);
            surface.material.restitution = scene.restitution;
            surface.material.rollingResistance = body.rolling_resistance;
            surface.enableHitEvents = body.reports_hits;
            if let Some(layers) = body.layers() {
                [surface.filter.categoryBits, surface.filter.maskBits] = layers.map(u64::from);
            }
            if body.drive.is_some() {
                definition.type_ = b2BodyType_b2_kinematicBody;
            }
            if let Some(density) = body.density {
                definition.type_ = b2BodyType_b2_dynamicBody;
                surface.density = density;
            }
            let id = unsafe { b2CreateBody(self.world, &definition) };
            for &shape in body.shapes(scene) {
                add_shape(id, &surface, shape, &scene.geometries)?;
            }
            self.bodies.push(id);
        }
        for joint in &scene.joints[batch.joints.clone()] {
            add_joint(self.world, &self.bodies, joint)?;
            self.joined.push(joint.bodies.map(|index| self.bodies[index]));
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        unsafe { b2World_Step(self.world, FRAME_SECONDS, crate::SUBSTEPS) };
        Ok(())
    }

    fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()> {
        unsafe { b2Body_ApplyForce(self.bodies[body], vector(force), vector(point), true) };
        Ok(())
    }

    fn drive(&mut self, body: usize, velocity: [f32; 3], spin: f32) -> Result<()> {
        unsafe { b2Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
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

    fn hits(&mut self) -> usize {
        unsafe { b2World_GetContactEvents(self.world) }.hitCount as usize
    }

    fn census(&self) -> Census {
        let counters = unsafe { b2World_GetCounters(self.world) };
        let awake = unsafe { b2World_GetAwakeBodyCount(self.world) };
        let is_awake = |&body: &b2BodyId| unsafe { b2Body_IsValid(body) && b2Body_IsAwake(body) };
        let awake_joints = self.joined.iter().filter(|pair| pair.iter().any(is_awake)).count();
        crate::census(&counters.colorCounts, awake_joints, awake)
    }
}
