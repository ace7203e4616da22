//! The loads in joints, and mortar's presets and crushing strength.

use crate::{Outcome, assert_near};
use ishigaki::d2::{Body, BodyId, Load, Mortar, Shape, Vec2, World};

#[test]
fn a_bed_reads_its_load() -> Outcome {
    for mortar in [Mortar::LIME, Mortar::CEMENT, Mortar::new(1e5, 1e5).crushing(1e6)] {
        let mut world = World::new();
        let ground = world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
        let block = Body::dynamic(Shape::cuboid(Vec2::splat(0.5))).mass(100.0).at(Vec2::Y * 0.5);
        let block = world.add_body(block)?;
        world.bond(ground, block, mortar)?;
        world.settle()?;

        let loads: Vec<Load> = world.loads().collect();
        assert_eq!(
            loads,
            world.body(block)?.loads().collect::<Vec<ishigaki::Load<ishigaki::D2>>>()
        );
        let Load { bodies, point, normal, area, force, torque, center_of_pressure, bonded, .. } =
            loads[0];
        let _: ([BodyId; 2], Option<Vec2>, f32) = (bodies, center_of_pressure, torque);
        assert!(bonded && bodies == [block, ground]);
        assert_near(point.length(), 0.0);
        assert_near(normal.y * area * force.y, 981.0);
        let Load { sliding, hinging, cracking, crushing, .. } = loads[0];
        assert_near(sliding + hinging + cracking + crushing + loads[0].utilization(), 0.0);
    }
    assert_eq!(ishigaki::d3::World::new().loads().collect::<Vec<ishigaki::d3::Load>>(), []);
    Ok(())
}
