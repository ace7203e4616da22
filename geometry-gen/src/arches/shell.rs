//! The plan of a true dome.
//!
//! A stone is the part of a pyramid, with its apex at the dome's centre, that lies between two
//! parallel faces. The pyramids share their sides and fill the hemisphere, so every joint is flat
//! and no stones overlap. Each stone is cut astride the +x meridian, and then turned about y.
//! A colatitude is an angle from the crown.

use super::Dome;
use super::facet::Facet;
use super::piers::Piers;
use super::profile::{MAX_SLENDERNESS, SIZES};
use crate::plan::Plan;
use crate::ring::FEWEST_BRICKS;
use crate::site::check_count;
use crate::stone::MOST_CORNERS;
use crate::{Part, Stone};
use core::f32::consts::{FRAC_PI_2, PI};
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::{Rotation, atan2, min, sin_cos, sqrt};
use ishigaki_core::{D3, Error, Pose};

const MAX_RING: u32 = 128;
const MAX_COURSES: u32 = 64;
/// The range of an eye's radius, over that of the intrados.
const EYES: [f32; 2] = [0.02, 0.9];
/// The most sides that a stone of the crown can have.
const CROWN_SIDES: u32 = MOST_CORNERS as u32 / 2;

#[derive(Clone)]
pub(super) struct Shell {
    dome: Dome,
    frame: Pose<D3>,
    drum: Piers,
    /// Those of the intrados and the extrados.
    radii: [f32; 2],
    /// The colatitude of the last course's upper corners.
    top: f32,
    /// Half the angle that a stone takes up about y.
    half_turn: f32,
}

impl Shell {
    pub fn new(dome: &Dome, frame: Pose<D3>) -> Result<Self, Error> {
        let Dome { radius, thickness, courses, ring, .. } = *dome;
        Error::check_range("dome radius", radius, SIZES[0], SIZES[1])?;
        Error::check_range("dome thickness", thickness, radius / MAX_SLENDERNESS, 0.5 * radius)?;
        check_count("dome stones", ring, FEWEST_BRICKS, MAX_RING)?;
        let radii @ [inner, outer] = [radius - 0.5 * thickness, radius + 0.5 * thickness];
        let half_turn = PI / ring as f32;
        let (sin, cos) = sin_cos(half_turn);

        let mut eye = None;
        if let Some(radius) = dome.eye {
            Error::check_range("eye radius", radius, EYES[0] * inner, EYES[1] * inner)?;
            eye = Some(atan2(radius, sqrt((inner - radius) * (inner + radius))));
        }
        // The middle of a flat bed is nearer the crown than its ends, by this angle at most. In
        // staggered work that comes off the sides of the stones above, and may take half of them.
        let bow = atan2(1.0 - cos, 2.0 * sqrt(cos));
        let room = (FRAC_PI_2 - eye.unwrap_or(0.0)) / (2.0 * bow);
        let most = if dome.is_staggered { MAX_COURSES.min(room as u32) } else { MAX_COURSES };
        check_count("dome courses", courses, 1, most)?;
        // A crown is as wide as a course.
        let top = eye.unwrap_or(FRAC_PI_2 / (2 * courses + 1) as f32);

        let names = ["drum width", "drum height", "drum courses"];
        let drum = dome
            .drum
            .map_or(Ok(Piers::NONE), |drum| drum.checked(names, thickness, 2.0 * outer))?;
        let narrowest = 2.0 * inner * sin_cos(top).0 * sin;
        let lowest = inner * (FRAC_PI_2 - top) / courses as f32;
        let widest = min(min(0.1 * min(thickness, lowest), 0.25 * narrowest), drum.widest_gap());
        Error::check_range("joint gap", dome.gap, 0.0, widest)?;
        Ok(Self { dome: *dome, frame, drum, radii, top, half_turn })
    }

    /// The sine and cosine of the colatitude of the corners on top of `level` courses.
    fn colatitude(&self, level: u32) -> (f32, f32) {
        let left = (self.dome.courses - level) as f32 / self.dome.courses as f32;
        if level == 0 { (1.0, 0.0) } else { sin_cos(self.top + (FRAC_PI_2 - self.top) * left) }
    }

    /// The middle of a stone's edge on top of `level` courses, on the sphere of radius 1.
    fn edge(&self, level: u32) -> Vec3 {
        let (sin, cos) = self.colatitude(level);
        Vec3::new(sin * sin_cos(self.half_turn).1, cos, 0.0)
    }

    /// The upward normal of the bed on top of `level` courses, `halves` of a stone round.
    fn bed(&self, level: u32, halves: i32) -> Vec3 {
        let edge = self.edge(level);
        self.turn(halves).apply(Vec3::new(-edge.y, edge.x, 0.0) / sqrt(edge.dot(edge)))
    }

    /// The inward normals of the head joints of a piece that takes up `stones` of a ring.
    fn heads(&self, stones: i32) -> [Vec3; 2] {
        [self.turn(-1).apply(Vec3::NEG_Z), self.turn(2 * stones - 1).apply(Vec3::Z)]
    }

    fn turn(&self, halves: i32) -> Quat {
        Quat::from_turn(Vec3::Y * (halves as f32 * self.half_turn))
    }

    /// The corners that `joints` leave of an inner and an outer face.
    fn cut(&self, faces: [Facet; 2], joints: impl Iterator<Item = Vec3>) -> [Facet; 2] {
        joints.fold(faces, |faces, normal| faces.map(|f| f.beyond(normal, 0.5 * self.dome.gap)))
    }

    fn voussoir(&self, level: u32) -> [Facet; 2] {
        let (foot, head) = (self.edge(level), self.edge(level + 1));
        let (middle, across) = (0.5 * (foot + head), Vec3::Z * 2.0 * self.half_turn);
        let blank = |r: f32| Facet::rectangle(middle * r, (head - foot) * (2.0 * r), across * r);
        let under: &[i32] = if self.dome.is_staggered && level > 0 { &[-1, 1] } else { &[0] };
        let beds = under.iter().map(|&halves| self.bed(level, halves));
        self.cut(self.radii.map(blank), beds.chain([-self.bed(level + 1, 0)]).chain(self.heads(1)))
    }

    /// How many pieces the crown is in. A sector must be under half a turn to be convex, and two
    /// of its sides are head joints.
    fn crown_pieces(&self) -> u32 {
        match self.dome.ring {
            _ if self.dome.eye.is_some() => 0,
            ..=CROWN_SIDES => 1,
            ring => ring.div_ceil(CROWN_SIDES - 2).max(3),
        }
    }

    /// The piece of the crown that rests on `stones` of the last course.
    fn crown(&self, stones: i32) -> [Facet; 2] {
        let (sin, cos) = self.colatitude(self.dome.courses);
        let [along, across] = [Vec3::X, Vec3::Z].map(|axis| axis * (2.0 * sin));
        let blank = |r: f32| Facet::rectangle(Vec3::Y * (cos * r), along * r, across * r);
        let heads = self.heads(stones).into_iter().filter(|_| self.crown_pieces() > 1);
        let beds = (0..stones).map(|stone| self.bed(self.dome.courses, 2 * stone));
        self.cut(self.radii.map(blank), heads.chain(beds))
    }

    /// A stone of the drum, with its underside at y = 0.
    fn ashlar(&self, height: f32) -> [Facet; 2] {
        let (sin, cos) = sin_cos(self.half_turn);
        [self.radii[0], self.radii[0] + self.drum.width].map(|radius| {
            let across = Vec3::Z * (radius * sin - 0.5 * self.dome.gap / cos);
            let up = Vec3::Y * (0.5 * height);
            Facet::rectangle(up.with_x(radius * cos), up, across)
        })
    }

    /// How many halves of a stone a course is turned by. The dome starts squarely on the drum,
    /// and the crown on the last course.
    fn stagger(&self, course: u32) -> i32 {
        let rank = course.min(self.drum.courses + self.dome.courses - 1);
        let rank = rank + u32::from(course < self.drum.courses);
        i32::from(self.dome.is_staggered && rank % 2 == 1)
    }
}

impl Plan<Stone<D3>> for Shell {
    /// How many stones of the ring have been laid.
    type Row = u32;

    fn courses(&self) -> u32 {
        self.drum.courses + self.dome.courses + self.crown_pieces().min(1)
    }

    fn row(&self, _course: u32, index: u32) -> Option<u32> {
        (index == 0).then_some(0)
    }

    fn lay(&self, course: u32, laid: &mut u32) -> Option<Stone<D3>> {
        let Dome { ring, gap, courses, .. } = self.dome;
        let is_crown = course == self.drum.courses + courses;
        let pieces = if is_crown { self.crown_pieces() } else { ring };
        let index = Some(*laid).filter(|&index| index < pieces)?;
        *laid += 1;
        let [first, next] = [index, index + 1].map(|piece| (piece * ring / pieces) as i32);

        // A drum's top is half a gap under the equator. The ground touches the stones.
        let center = self.drum.height + if self.drum.courses == 0 { -0.5 } else { 0.5 } * gap;
        let (faces, lift, part) = match course.checked_sub(self.drum.courses) {
            Some(_) if is_crown => (self.crown(next - first), center, Part::Capstone),
            Some(level) => (self.voussoir(level), center, Part::Voussoir),
            None => {
                let (bed, height) = self.drum.course(course, gap);
                (self.ashlar(height), bed, Part::Pier)
            }
        };
        // Half turns each way keep the angle small, and so its rounding.
        let halves = 2 * first + self.stagger(course);
        let halves = if halves > ring as i32 { halves - 2 * ring as i32 } else { halves };
        let turned = Pose { position: Vec3::Y * lift, rotation: self.turn(halves) };
        let corners = faces.into_iter().flat_map(Facet::corners);
        Some(Stone::around(&self.frame.compose(&turned), corners, course, part))
    }
}
