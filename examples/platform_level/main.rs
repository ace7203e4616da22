//! Plays a scripted run through a small platform level, and films it: up stairs, along a conveyor, under a
//! beam, over a crate that is pushed into a pit, up a lift, across a gap, and down through a one-way ledge.
//!
//!     cargo run --release --example platform_level

mod level;
mod picture;
#[path = "../support/mod.rs"]
mod support;

use ishigaki::d3::{Character, CharacterInput, CharacterSettings, Event, Vec3, World};
use level::{BELT, LIFT_X, Level, TOP};
use support::{Failure, film};

const DT: f32 = 1.0 / 60.0;
const FINISH: f32 = 32.5;

/// What a player would press, with the hero's `feet` where they are.
fn play(hero: &Character, feet: Vec3, level: &Level) -> CharacterInput {
    let run = |speed| CharacterInput::walk(Vec3::X * speed);
    let stands_on = |body| hero.ground().is_some_and(|ground| ground.body == body);
    match feet.x {
        x if stands_on(level.belt) && x > BELT[0] + 0.5 => run(0.0),
        // He lets go under the beam, and stays down until he is past it.
        9.8..11.0 => run(2.0).crouch(true),
        11.0..17.6 => run(2.0),
        17.6..17.9 => run(2.0).jump(4.5),
        x if x > LIFT_X - 0.2 && stands_on(level.lift) && feet.y < TOP - 0.01 => run(0.0),
        21.7..22.0 => run(3.5).jump(5.0),
        26.3.. if stands_on(level.ledge) => run(0.0).drop_through(true),
        26.3.. if hero.ground().is_none() => run(0.0),
        FINISH.. => run(0.0),
        _ => run(3.5),
    }
}

fn main() -> Result<(), Failure> {
    let mut world = World::new();
    let mut level = Level::build(&mut world)?;
    let mut hero = Character::new(&mut world, CharacterSettings::new(1.8, 0.3), Vec3::ZERO)?;

    let mut film_crew = picture::Crew::default();
    for step in 0..870 {
        level.run_lift(&mut world, DT)?;
        let input = play(&hero, world.body(hero.body())?.position(), &level);
        hero.update(&mut world, input, DT)?;
        world.step(DT)?;

        for event in world.events().to_vec() {
            let Event::SensorEntered(touch) = event else { continue };
            let [sensor, visitor] = touch.bodies;
            if visitor == hero.body() && sensor == level.switch {
                level.lift_time.get_or_insert(0.0);
            } else if visitor == hero.body() {
                world.remove_body(sensor)?;
                level.coins.retain(|&coin| coin != sensor);
            }
        }
        if step % 3 == 0 {
            film_crew.shoot(&world, &level, &hero, step as f32 * DT)?;
        }
    }
    let (reached, missed) = (world.body(hero.body())?.position().x, level.coins.len());
    println!("ran {reached:.1} m, and missed {missed} coins");
    film(&film_crew.shots, "target/platform_level/platform_level.gif")
}
