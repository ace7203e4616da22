//! The pictures: the loads just short of the limit, and the collapse just past it.

use std::path::Path;

use glam::{Quat, Vec3};
use ishigaki::{D3, Error, RefinementCap};

use crate::experiment::Experiment;
use crate::search::{Danger, Limit};
use crate::support::{
    Camera, Colour, Failure, Solid, film, greatest_force, heat, line_of_thrust, render, solids_of,
};
use crate::table::{DT, Motion, PATIENCE, Table};

const WOOD: Colour = Colour::rgb(150, 110, 80);
const VIEW: Vec3 = Vec3::new(0.12, 0.15, 1.0);
/// The film is taken this share past the limit, at which a fall takes ever longer to begin.
const OVERLOAD: f32 = 0.03;
const STEPS_A_SHOT: u32 = 3;
/// The seconds that are filmed before the structure counts as fallen, and after.
const FILMED: [f32; 2] = [3.0, 2.5];

/// Where the table stands, in a picture.
struct Stage {
    /// The greatest corner of the structure, as it was laid.
    extent: Vec3,
    tilt: Quat,
    /// Whether the structure is flat in front, so that its line of thrust can be drawn on it.
    is_flat: bool,
}

impl Stage {
    fn new(table: &Table<D3>, motion: Motion, is_flat: bool) -> Result<Self, Error> {
        let mut extent = Vec3::ZERO;
        for &(body, _) in &table.laid {
            extent = extent.max(table.world.body(body)?.bounds().max);
        }
        let slope = if let Motion::Tilt(slope) = motion { slope } else { 0.0 };
        Ok(Self { extent, tilt: Quat::from_rotation_z(-slope.atan()), is_flat })
    }

    /// The stones are coloured by the greatest force on each, up to `full_load`.
    fn draw(&self, table: &Table<D3>, full_load: f32) -> Result<Vec<Solid>, Error> {
        let size = self.extent.max_element();
        let half = Vec3::new(self.extent.x + 0.7 * size, 0.02 * size, self.extent.z + 0.3 * size);
        let mut solids = vec![Solid::cuboid(half, Vec3::NEG_Y * half.y, Quat::IDENTITY, WOOD)];
        let shows_thrust = self.is_flat && !table.has_fallen()?;
        for (index, &(body, _)) in table.laid.iter().enumerate() {
            let stone = table.world.body(body)?;
            let colour = heat(greatest_force(stone) / full_load).varied(index);
            solids.extend(solids_of(&table.world, stone, colour));
            if shows_thrust && stone.mass() > 0.0 {
                solids.extend(line_of_thrust(stone, 0.012 * size, |at| at.with_z(self.extent.z)));
            }
        }
        // The table's lower edge rests on the lawn.
        let lift = -(self.tilt * Vec3::new(half.x, -2.0 * half.y, 0.0)).y;
        for solid in &mut solids {
            solid.position = self.tilt * solid.position + Vec3::Y * lift;
            solid.rotation = self.tilt * solid.rotation;
        }
        Ok(solids)
    }
}

/// Writes `loads.png` and `collapse.gif` into a `folder`.
pub fn save(
    experiment: &Experiment<D3>,
    limit: Limit,
    cap: RefinementCap,
    is_flat: bool,
    folder: &Path,
) -> Result<(), Failure> {
    let (mut table, motion) = experiment.set_up(limit.stands, cap)?;
    let stage = Stage::new(&table, motion, is_flat)?;
    table.falls(Motion::Tilt(motion.push(f32::INFINITY)))?;
    let full_load = table.world.loads().map(|load| load.force.length()).fold(0.0, f32::max);
    let solids = stage.draw(&table, full_load)?;
    let camera = Camera::framing(&solids, VIEW, 16.0 / 9.0).backed_off(1.05);
    let still = folder.join("loads.png");
    render(&solids, &camera, 960, 540).save_png(&still)?;
    println!("{}", still.display());

    let excess = if experiment.danger() == Danger::More { OVERLOAD } else { -OVERLOAD };
    let (mut table, motion) = experiment.set_up(limit.falls * (1.0 + excess), cap)?;
    let (stage, mut shots) = (Stage::new(&table, motion, is_flat)?, Vec::new());
    table.settle(motion)?;
    let (mut end, mut step) = (motion.seconds() + PATIENCE, 0);
    while (step as f32 * DT) < end {
        if step % STEPS_A_SHOT == 0 {
            shots.push((stage.draw(&table, full_load)?, camera));
        }
        table.step(motion, step as f32 * DT)?;
        step += 1;
        if table.has_fallen()? {
            end = end.min(step as f32 * DT + FILMED[1]);
        }
    }
    let kept = ((FILMED[0] + FILMED[1]) / DT) as usize / STEPS_A_SHOT as usize;
    film(&shots[shots.len().saturating_sub(kept)..], &folder.join("collapse.gif").to_string_lossy())
}
