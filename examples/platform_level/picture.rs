//! How the level and its hero look. Nothing here affects how they move.

use ishigaki::d3::{BodyKind, Character, Error, Quat, Vec3, World};

use crate::level::{BELT, BELT_SPEED, HALF_WIDTH, LIFT_X, Level, TERRACE};
use crate::support::{Camera, Colour, Solid, solids_of};

const HERO: Colour = Colour::rgb(214, 58, 44);
const WHITE: Colour = Colour::rgb(235, 235, 232);
const GOLD: Colour = Colour::rgb(255, 205, 40);
const WOOD: Colour = Colour::rgb(168, 112, 58);
const RUBBER: Colour = Colour::rgb(58, 58, 64);
const BLUE: Colour = Colour::rgb(70, 130, 200);

/// A camera that follows the hero, and what it has seen.
#[derive(Default)]
pub struct Crew {
    pub shots: Vec<(Vec<Solid>, Camera)>,
    /// It lags behind his feet, which hides the jolts of the stairs.
    height: f32,
}

impl Crew {
    pub fn shoot(
        &mut self,
        world: &World,
        level: &Level,
        hero: &Character,
        time: f32,
    ) -> Result<(), Error> {
        let mut solids: Vec<Solid> = slats(time).collect();
        for body in world.bodies().filter(|body| body.id() != level.switch) {
            let colour = match body.id() {
                id if id == hero.body() => HERO,
                id if id == level.belt => RUBBER,
                id if id == level.lift => BLUE,
                id if id == level.ledge || body.kind() == BodyKind::Dynamic => WOOD,
                id if level.coins.contains(&id) => GOLD,
                _ => Colour::SANDSTONE,
            };
            solids.extend(solids_of(world, body, colour));
        }
        let half_stroke = 0.5 * world.body(level.lift)?.position().y;
        let middle = Vec3::new(LIFT_X, half_stroke, 0.0);
        solids.push(Solid::cylinder(half_stroke, 0.15, middle, Quat::IDENTITY, Colour::IRON));

        let body = world.body(hero.body())?;
        let (feet, crown) = (body.position(), body.bounds().max.y);
        let eye = Vec3::new(feet.x + 0.13, crown - 0.27, feet.z + 0.2);
        solids.push(Solid::ball(0.1, eye, WHITE));
        solids.push(Solid::ball(0.05, eye + Vec3::new(0.05, 0.0, 0.05), RUBBER));

        self.height += 0.15 * (feet.y - self.height);
        let target = Vec3::new(feet.x + 1.0, self.height + 0.9, 0.0);
        self.shots.push((solids, Camera { eye: target + Vec3::new(0.5, 2.2, 13.0), target }));
        Ok(())
    }
}

/// Stripes that show the conveyor running.
fn slats(time: f32) -> impl Iterator<Item = Solid> {
    (0..8u8).map(move |slat| {
        let x = BELT[0] + (0.5 * f32::from(slat) + BELT_SPEED * time) % (BELT[1] - BELT[0]);
        let half = Vec3::new(0.04, 0.06, HALF_WIDTH + 0.01);
        Solid::cuboid(half, Vec3::new(x, TERRACE - 0.055, 0.0), Quat::IDENTITY, GOLD)
    })
}
