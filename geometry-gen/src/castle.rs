//! Rectangular castles: four walls, a gate, and a tower off each corner.

use crate::bond::{BRICK, HALF, Joints, Span, THREE_QUARTERS};
use crate::face::{Face, Hole, with_voussoirs};
use crate::plan::Plan;
use crate::site::{Cell, MAX_LENGTH, Site, check_count, most_courses, site_setters};
use crate::tower::{Round, TowerPlan};
use crate::{ArchHead, Battlements, Brick, Part, Stone, Tower};
use core::f32::consts::{FRAC_1_SQRT_2, SQRT_2};
use core::fmt::Debug;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::{ceil, max, min};
use ishigaki_core::{D3, Error};

/// The greatest thickness of a brick, over its pitch. A corner brick must reach a quarter of its
/// length past the wall that it crosses.
const THICKEST_BRICK: f32 = 0.75;
/// The least wall on each side of the gate and its ring, in bricks.
const GATE_PIER: u32 = 2;
/// The greatest distance from a corner to its tower, in metres.
const MAX_CLEARANCE: f32 = 100.0;
/// The usual distance, in metres.
const DEFAULT_CLEARANCE: f32 = 0.05;
/// Half a brick in quarters, less a margin so that rounding cannot make a 2:1 brick seem thinner.
const NEARLY_HALF: f32 = 1.999;

/// Which wall's bricks fill the corners of a [`Castle`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// The corners change owner with each course, which knits the walls together.
    #[default]
    Alternating,
    /// The front and back walls own every corner, and the side walls only butt against them.
    Butted,
}

/// Four walls one brick thick, in running bond. The front wall faces +z.
///
/// ```
/// use ishigaki_geometry_gen::{Castle, Tower};
///
/// let large = Castle::new(80, 30).towers(Tower::new(48, 42).rings(2));
/// assert_eq!(large.bricks()?.len(), 24_996);
///
/// let error = Castle::new(12, 8).gate(9, 5).bricks().err().unwrap();
/// assert_eq!(error.to_string(), "gate width is out of range; pass a value from 1.0 to 8.0");
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Castle {
    site: Site<D3>,
    /// The outside length along x and along z, in bricks.
    sides: [u32; 2],
    courses: u32,
    corners: Corners,
    battlements: Option<Battlements>,
    /// Width in bricks and height in courses.
    gate: Option<(u32, u32)>,
    gate_arch: Option<ArchHead>,
    tower: Option<Tower>,
    clearance: f32,
}

impl Castle {
    /// A square of walls, `side` bricks long on the outside and `courses` high.
    pub fn new(side: u32, courses: u32) -> Self {
        Self::rectangular(side, side, courses)
    }

    /// A rectangle of walls, `width` bricks along x and `depth` along z.
    pub fn rectangular(width: u32, depth: u32, courses: u32) -> Self {
        Self {
            site: Site::new(),
            sides: [width, depth],
            courses,
            corners: Corners::Alternating,
            battlements: None,
            gate: None,
            gate_arch: None,
            tower: None,
            clearance: DEFAULT_CLEARANCE,
        }
    }

    /// Sets how the walls meet.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.corners = corners;
        self
    }

    /// Adds merlons to all four walls.
    pub fn battlements(mut self, battlements: Battlements) -> Self {
        self.battlements = Some(battlements);
        self
    }

    /// Opens the middle of the front wall, `width` bricks wide and `height` courses high, under a
    /// lintel.
    pub fn gate(mut self, width: u32, height: u32) -> Self {
        (self.gate, self.gate_arch) = (Some((width, height)), None);
        self
    }

    /// Like [`gate`](Self::gate), but under an arch that springs at `height`. The castle then
    /// yields [`stones`](Self::stones), not bricks.
    pub fn arched_gate(self, width: u32, height: u32, head: ArchHead) -> Self {
        Self { gate_arch: Some(head), ..self.gate(width, height) }
    }

    /// Stands a copy of `tower` diagonally off each corner. The castle gives it its bricks, gaps
    /// and place, so it must not set its own.
    pub fn towers(mut self, tower: Tower) -> Self {
        self.tower = Some(tower);
        self
    }

    /// Sets the distance from each corner to the circle round its tower. The default is 0.05 m.
    pub fn tower_clearance(mut self, clearance: f32) -> Self {
        self.clearance = clearance;
        self
    }

    site_setters!(Vec3, Quat);

    /// The bricks, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can. An arched gate is
    /// refused: it needs [`stones`](Self::stones).
    pub fn bricks(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Brick<D3>> + Clone + Debug + use<>, Error> {
        if self.gate_arch.is_some() {
            return Err(ArchHead::NOT_BRICKS);
        }
        Ok(self.plan()?.into_bricks())
    }

    /// The bricks, and the wedge stones of an arched gate, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D3>> + Clone + Debug + use<>, Error> {
        Ok(with_voussoirs(self.plan()?, |plan, course, index| plan.castle.voussoir(course, index)))
    }

    fn plan(&self) -> Result<CastlePlan, Error> {
        let (site, [width, depth]) = (self.site, self.sides);
        site.check(THICKEST_BRICK)?;
        Error::check_range("tower clearance", self.clearance, 0.0, MAX_CLEARANCE)?;
        if self.tower.is_some_and(|tower| tower.site != Site::new()) {
            let what = "a castle's tower has its own brick size, gaps or place";
            return Err(Error::unsupported(what, "set them on the castle"));
        }
        let tower = self.tower.map(|tower| tower.plan(site, 4)).transpose()?;

        // Towers that are too wide for a short wall would meet in front of it.
        let reach = tower.as_ref().map_or(0.0, TowerPlan::reach);
        let between_towers = 2.0 * reach - SQRT_2 * (reach + self.clearance);
        let shortest = ceil((between_towers + site.head_gap) / site.pitch()).max(3);
        let least_gate = self.gate_arch.map_or(1, |arch| arch.least_room(&site));
        let narrowest = self.gate.map_or(0, |_| 2 * GATE_PIER + least_gate);
        check_count("castle width", width, shortest.max(narrowest), MAX_LENGTH)?;
        check_count("castle depth", depth, shortest, MAX_LENGTH)?;
        let most = most_courses(2 * (width + depth));
        let lowest = match (self.gate, self.gate_arch) {
            (Some((gate_width, _)), Some(arch)) => {
                arch.check(&site, ("gate width", gate_width), width - 2 * GATE_PIER, most)?
            }
            (gate, _) => gate.map_or(1, |_| 2),
        };
        check_count("castle courses", self.courses, lowest, most)?;
        self.battlements.map_or(Ok(()), |battlements| battlements.check(width.min(depth)))?;
        if let Some((gate_width, gate_height)) = self.gate {
            check_count("gate width", gate_width, 1, width - 2 * GATE_PIER)?;
            check_count("gate height", gate_height, 1, self.courses + 1 - lowest)?;
        }

        let corner = self.sides.map(|side| 0.5 * (side as f32 * site.pitch() - site.head_gap));
        let tower_axis = corner.map(|corner| corner + (reach + self.clearance) * FRAC_1_SQRT_2);
        Ok(CastlePlan { castle: self.clone(), tower, tower_axis })
    }

    fn gate_hole(&self) -> Option<Hole> {
        let (width, height) = self.gate?;
        let span = Span::centered(width, self.sides[0]);
        Some(Hole::new(&self.site, span, [0, height], self.gate_arch))
    }

    /// The thickness of the wall on a side, `across` bricks from the outside of the opposite one.
    fn wall(&self, side: u32, across: u32) -> Cell {
        let out = 0.5 * (across as f32 * self.site.pitch() - self.site.leaf());
        Cell { middle: if side < 2 { out } else { -out }, width: self.site.leaf() }
    }

    fn voussoir(&self, course: u32, index: usize) -> Option<Stone<D3>> {
        let (site, [width, depth]) = (&self.site, self.sides);
        let face = self.gate_hole()?.voussoirs(site, width, course).nth(index)?;
        Some(site.cut(&face, 0, self.wall(0, depth), course, Part::Voussoir))
    }

    /// The next brick of a wall. Sides 0 to 3 face +z, +x, −z and −x.
    fn lay_wall(&self, course: u32, side: u32, cursor: &mut u32) -> Option<Brick<D3>> {
        let Self { site, courses, battlements, sides: [width, depth], .. } = *self;
        let along_x = side.is_multiple_of(2);
        let (length, across) = if along_x { (width, depth) } else { (depth, width) };
        let staggered = course.is_multiple_of(2) != along_x;
        let alone = course >= courses && !battlements.is_some_and(|b| b.reach_ends(across));
        let owns_corners = match self.corners {
            // If the next wall's merlons stop short of the corner, this wall fills it in every
            // course.
            _ if alone => true,
            Corners::Alternating => !staggered,
            Corners::Butted => along_x,
        };

        // From here on, in quarter bricks. A wall that yields its corners starts one thickness in:
        // for a 2:1 brick that is the stagger, and nothing is cut. Otherwise the end brick is cut
        // to a closer; where that would be a sliver, the stagger grows to three quarters.
        let thickness = site.leaf() / site.quarter();
        let stagger =
            if thickness > 1.0 && thickness < NEARLY_HALF { THREE_QUARTERS } else { HALF };
        let joints = Joints::stretchers(if staggered { stagger } else { 0 });
        let (whole, inset) = ((length * BRICK) as f32, if owns_corners { 0.0 } else { thickness });

        let holes = self.gate_hole().filter(|_| side == 0).into_iter();
        let face = Face { length, courses, battlements, holes };
        loop {
            let (span, part) = face.next(course, joints, cursor)?;
            let (from, to) = (max(span.from as f32, inset), min(span.to as f32, whole - inset));
            // What is left is a quarter or more, unless the whole brick lay in the corner.
            if to - from > 0.5 {
                let run = Cell::new(from, to, whole, site.quarter());
                let wall = self.wall(side, across);
                let (x, z) = if along_x { (run, wall) } else { (wall, run) };
                return Some(site.fill(x, z, course, part));
            }
        }
    }
}

#[derive(Clone)]
struct CastlePlan {
    castle: Castle,
    tower: Option<TowerPlan>,
    /// Of the tower at +x, +z.
    tower_axis: [f32; 2],
}

#[derive(Clone)]
enum Row {
    Wall { side: u32, cursor: u32 },
    Tower(Round),
}

impl Plan<Brick<D3>> for CastlePlan {
    type Row = Row;

    fn courses(&self) -> u32 {
        let walls = self.castle.courses + Battlements::height(self.castle.battlements);
        walls.max(self.tower.as_ref().map_or(0, Plan::courses))
    }

    fn row(&self, course: u32, index: u32) -> Option<Row> {
        let Some(index) = index.checked_sub(4) else {
            return Some(Row::Wall { side: index, cursor: 0 });
        };
        let mut round = self.tower.as_ref()?.row(course, index / 4)?;
        let [x, z] = self.tower_axis;
        round.axis = [[x, z], [x, -z], [-x, -z], [-x, z]][index as usize % 4];
        Some(Row::Tower(round))
    }

    fn lay(&self, course: u32, row: &mut Row) -> Option<Brick<D3>> {
        match row {
            Row::Wall { side, cursor } => self.castle.lay_wall(course, *side, cursor),
            Row::Tower(round) => self.tower.as_ref()?.lay(course, round),
        }
    }
}
