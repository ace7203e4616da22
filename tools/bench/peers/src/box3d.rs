//! Box3D, at its default settings and on its own scheduler.
//!
//! Every `unsafe` call here passes a definition that the library initialised, or an id that it
//! returned. The id of a removed body is only tested for validity.

use std::ffi::c_void;

use bench_harness::{
    Batch, Census, Engine, FRAME_SECONDS, Geometry, Job, Joint, JointKind, Pose, Result, Scene,
    Shape, heap,
};
use boxddd_sys::ffi::*;

pub struct Box3d {
    world: b3WorldId,
    geometries: Vec<Built>,
    bodies: Vec<b3BodyId>,
    /// The bodies of each joint that was ever added.
    joined: Vec<[b3BodyId; 2]>,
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

#[derive(Clone, Copy)]
enum Built {
    Hull(*const b3HullData),
    Mesh(*const b3MeshData),
}

/// The library only reads the lists, whose points have the layout of its vectors.
fn built(geometry: &Geometry) -> Result<Built> {
    Ok(match geometry {
        Geometry::Hull(points) => {
            let count = points.len().try_into()?;
            Built::Hull(unsafe { b3CreateHull(points.as_ptr().cast(), count, count) })
        }
        Geometry::Mesh(vertices, triangles) => {
            let mesh = b3MeshDef {
                vertices: vertices.as_ptr().cast_mut().cast(),
                indices: triangles.as_ptr().cast_mut().cast(),
                materialIndices: std::ptr::null_mut(),
                weldTolerance: 0.0,
                vertexCount: vertices.len().try_into()?,
                triangleCount: triangles.len().try_into()?,
                weldVertices: false,
                // Its manual advises this for a grid.
                useMedianSplit: true,
                identifyEdges: true,
            };
            Built::Mesh(unsafe { b3CreateMesh(&mesh, std::ptr::null_mut(), 0) })
        }
        Geometry::Ring(_) | Geometry::Segment(_) => return Err("a line is 2D".into()),
    })
}

fn add_shape(body: b3BodyId, surface: &b3ShapeDef, shape: Shape, all: &[Built]) -> Result<()> {
    unsafe {
        match shape {
            Shape::Ball { radius } => {
                b3CreateSphereShape(body, surface, &b3Sphere { center: vector([0.0; 3]), radius })
            }
            Shape::Cuboid { half_extents: [x, y, z] } => {
                // The hull's header points into the arrays after it, so the whole is passed.
                let hull = b3MakeBoxHull(x, y, z);
                b3CreateHullShape(body, surface, (&raw const hull).cast())
            }
            Shape::Capsule { half_length, radius } => {
                let [center1, center2] = [-half_length, half_length].map(|y| vector([0.0, y, 0.0]));
                b3CreateCapsuleShape(body, surface, &b3Capsule { center1, center2, radius })
            }
            Shape::Geometry(index) => match all[index] {
                Built::Hull(hull) => b3CreateHullShape(body, surface, hull),
                Built::Mesh(mesh) => b3CreateMeshShape(body, surface, mesh, vector([1.0; 3])),
            },
            Shape::RoundedCuboid { .. } | Shape::OffsetCuboid { .. } => {
                return Err("rounded and offset boxes are 2D".into());
            }
            Shape::Compound(_) => return Err("compounds do not nest".into()),
        };
    }
    Ok(())
}

/// Stores the `fraction` of a hit in `nearest`, and cuts the cast short there.
unsafe extern "C" fn keep_hit(
    _: b3ShapeId,
    _: b3Vec3,
    _: b3Vec3,
    fraction: f32,
    _: u64,
    _: i32,
    _: i32,
    nearest: *mut c_void,
) -> f32 {
    unsafe { *nearest.cast() = Some(fraction) };
    fraction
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
            let geometries = job.scene.geometries.iter().map(built).collect::<Result<_>>()?;
            let bodies = Vec::with_capacity(job.scene.bodies.len());
            let mut engine = Self { world, geometries, bodies, joined: Vec::new() };
            engine.add(&job.scene, &job.scene.first_batch())?;
            Ok(engine)
        }
    }

    fn add(&mut self, scene: &Scene, batch: &Batch) -> Result<()> {
        for body in &scene.bodies[batch.bodies.clone()] {
            let mut definition = unsafe { b3DefaultBodyDef() };
            definition.position = vector(body.pose.position);
            definition.rotation = rotation(&body.pose);
            definition.linearVelocity = vector(body.velocity);
            definition.angularVelocity = vector([0.0, 0.0, body.spin]);
            [definition.linearDamping, definition.angularDamping] = body.damping;
            definition.isAwake = !body.starts_asleep;
            let mut surface = unsafe { b3DefaultShapeDef() };
            surface.baseMaterial.friction = body.friction(scene);
            surface.baseMaterial.restitution = scene.restitution;
            surface.baseMaterial.rollingResistance = body.rolling_resistance;
            surface.enableHitEvents = body.reports_hits;
            if let Some(layers) = body.layers() {
                [surface.filter.categoryBits, surface.filter.maskBits] = layers.map(u64::from);
            }
            if body.drive.is_some() {
                definition.type_ = b3BodyType_b3_kinematicBody;
            }
            if let Some(density) = body.density {
                definition.type_ = b3BodyType_b3_dynamicBody;
                surface.density = density;
            }
            let id = unsafe { b3CreateBody(self.world, &definition) };
            for &shape in body.shapes(scene) {
                add_shape(id, &surface, shape, &self.geometries)?;
            }
            self.bodies.push(id);
        }
        for joint in &scene.joints[batch.joints.clone()] {
            add_joint(self.world, &self.bodies, joint);
            self.joined.push(joint.bodies.map(|index| self.bodies[index]));
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        unsafe { b3World_Step(self.world, FRAME_SECONDS, crate::SUBSTEPS) };
        Ok(())
    }

    fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()> {
        unsafe { b3Body_ApplyForce(self.bodies[body], vector(force), vector(point), true) };
        Ok(())
    }

    fn drive(&mut self, body: usize, velocity: [f32; 3], spin: f32) -> Result<()> {
        unsafe { b3Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
        unsafe { b3Body_SetAngularVelocity(self.bodies[body], vector([0.0, 0.0, spin])) };
        Ok(())
    }

    fn cast(&self, origin: [f32; 3], travel: [f32; 3], half: f32) -> Result<Option<f32>> {
        let (origin, travel, filter) =
            (vector(origin), vector(travel), unsafe { b3DefaultQueryFilter() });
        if half == 0.0 {
            let found = unsafe { b3World_CastRayClosest(self.world, origin, travel, filter) };
            return Ok(found.hit.then_some(found.fraction));
        }
        let corner = |bits: usize| vector([0, 1, 2].map(|axis| [-half, half][bits >> axis & 1]));
        let (corners, mut nearest) = (std::array::from_fn::<_, 8, _>(corner), None::<f32>);
        let cube = b3ShapeProxy { points: corners.as_ptr(), count: 8, radius: 0.0 };
        let context = (&raw mut nearest).cast();
        unsafe {
            b3World_CastShape(self.world, origin, &cube, travel, filter, Some(keep_hit), context)
        };
        Ok(nearest)
    }

    fn remove(&mut self, body: usize) -> Result<()> {
        unsafe { b3DestroyBody(self.bodies[body]) };
        Ok(())
    }

    fn pose(&self, body: usize) -> Result<Pose> {
        let b3Transform { p, q } = unsafe { b3Body_GetTransform(self.bodies[body]) };
        Ok(Pose { position: [p.x, p.y, p.z], rotation: [q.v.x, q.v.y, q.v.z, q.s] })
    }

    fn hits(&mut self) -> usize {
        unsafe { b3World_GetContactEvents(self.world) }.hitCount as usize
    }

    fn census(&self) -> Census {
        let counters = unsafe { b3World_GetCounters(self.world) };
        let awake = unsafe { b3World_GetAwakeBodyCount(self.world) };
        let is_awake = |&body: &b3BodyId| unsafe { b3Body_IsValid(body) && b3Body_IsAwake(body) };
        let awake_joints = self.joined.iter().filter(|pair| pair.iter().any(is_awake)).count();
        crate::census(&counters.colorCounts, awake_joints, awake)
    }
}
