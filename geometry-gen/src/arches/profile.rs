//! The ring of an arch, seen from the front: its joints and its voussoirs.
//!
//! The origin is midway between the two springings of the intrados. Each half of the ring is an
//! arc. Angles are taken at its centre, from the vertical, so they fall towards the crown.

use super::section::Section;
use crate::site::check_count;
use core::f32::consts::{FRAC_PI_2, PI};
use ishigaki_core::Error;
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::{atan2, min, sin_cos, sqrt};

/// The range of a radius or a span, in metres.
pub(crate) const SIZES: [f32; 2] = [0.01, 1000.0];
/// The greatest radius, or half span, over the thickness.
pub(crate) const MAX_SLENDERNESS: f32 = 200.0;
/// The least width of a stone, over the thickness of the ring.
pub(crate) const THINNEST: f32 = 0.02;
const MAX_STONES: u32 = 1024;
const LEAST_EMBRACE: f32 = 0.1;

/// The line of an arch as a user gives it. A radius is of the centre line; a span and a rise are
/// of the intrados.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    /// One arc. An `embrace` of π makes a semicircle.
    Round { radius: f32, embrace: f32 },
    /// One arc. A `rise` of half the span makes a semicircle.
    Segment { span: f32, rise: f32 },
    /// Two arcs, with their centres on the springing line.
    Pointed { span: f32, rise: f32 },
}

/// A ring whose parameters have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    /// The radius of the intrados.
    radius: f32,
    /// How far each arc's centre lies beyond the middle of the span; 0 in a round arch.
    offset: f32,
    /// The angles at which the intrados starts and ends.
    springing: f32,
    crown: f32,
    pub thickness: f32,
    pub stones: u32,
}

impl Profile {
    pub fn new(curve: Curve, thickness: f32, stones: u32) -> Result<Self, Error> {
        let [least, most] = SIZES;
        let (size, radius, offset, springing, crown) = match curve {
            Curve::Round { radius, embrace } => {
                Error::check_range("arch radius", radius, least, most)?;
                Error::check_range("arch embrace", embrace, LEAST_EMBRACE, PI)?;
                (radius, radius - 0.5 * thickness, 0.0, 0.5 * embrace, 0.0)
            }
            Curve::Segment { span, rise } => {
                Error::check_range("arch span", span, least, most)?;
                let half = 0.5 * span;
                Error::check_range("arch rise", rise, span / 80.0, half)?;
                let springing = if rise < half { 2.0 * atan2(rise, half) } else { FRAC_PI_2 };
                (half, (half * half + rise * rise) / (2.0 * rise), 0.0, springing, 0.0)
            }
            Curve::Pointed { span, rise } => {
                Error::check_range("arch span", span, least, most)?;
                let half = 0.5 * span;
                Error::check_range("arch rise", rise, half, 2.0 * span)?;
                let offset = (rise - half) * (rise + half) / span;
                (half, half + offset, offset, FRAC_PI_2, atan2(offset, rise))
            }
        };
        Error::check_range("arch thickness", thickness, size / MAX_SLENDERNESS, size)?;
        let room = 2.0 * radius * (springing - crown) / (THINNEST * thickness);
        check_count("arch stones", stones, 2, (room as u32).clamp(2, MAX_STONES))?;
        Ok(Self { radius, offset, springing, crown, thickness, stones })
    }

    /// Whether the springing joints slope, and so need skewbacks.
    pub fn is_skewed(&self) -> bool {
        self.springing < FRAC_PI_2
    }

    /// The direction of the right springing joint, outwards.
    pub fn skew(&self) -> Vec2 {
        if self.is_skewed() { sin_cos(self.springing).into() } else { Vec2::X }
    }

    /// The widest joint that leaves most of every stone.
    pub fn widest_gap(&self) -> f32 {
        min(2.0 * self.radius * sin_cos(0.5 * self.step()).0, self.thickness) / 10.0
    }

    /// The inner and outer ends of a joint, from 0 at the left springing to `stones` at the right.
    pub fn joint(&self, index: u32) -> [Vec2; 2] {
        let from_left = self.stones.saturating_sub(index);
        let ends = self.right_joint(index.min(from_left));
        if index < from_left { ends.map(|end| Vec2::new(-end.x, end.y)) } else { ends }
    }

    /// The stone between the joints `index` and `index + 1`, less half a `gap` at each. Its first
    /// side is its soffit.
    pub fn voussoir(&self, index: u32, gap: f32) -> Section {
        let from_right = self.stones.saturating_sub(index + 1);
        let rank = index.min(from_right);
        let is_apex = self.offset > 0.0 && 2 * (rank + 1) >= self.stones;
        let right = if is_apex { self.apex_stone(rank, gap) } else { self.wedge(rank, gap) };
        if index < from_right { right.mirrored() } else { right }
    }

    /// The angle that one stone takes up.
    fn step(&self) -> f32 {
        2.0 * (self.springing - self.crown) / self.stones as f32
    }

    /// The angle that lies `rank` stones above the springing.
    fn angle(&self, rank: f32) -> f32 {
        self.crown + (self.springing - self.crown) * (1.0 - 2.0 * rank / self.stones as f32)
    }

    /// The point of the right half at `angle`, and `out` from the intrados.
    fn point(&self, angle: f32, out: f32) -> Vec2 {
        let (sin, cos) = sin_cos(angle);
        // cos(angle) − cos(springing), as a product, which keeps its digits in a flat arch.
        let half_sine = |angle: f32| sin_cos(0.5 * angle).0;
        let rise = 2.0 * half_sine(self.springing + angle) * half_sine(self.springing - angle);
        Vec2::new((self.radius + out) * sin - self.offset, self.radius * rise + out * cos)
    }

    /// The joint `rank` stones above the right springing. All are radial but that at an apex.
    fn right_joint(&self, rank: u32) -> [Vec2; 2] {
        if 2 * rank >= self.stones {
            let height = |radius: f32| sqrt((radius - self.offset) * (radius + self.offset));
            let inner = self.point(self.crown, 0.0).y;
            let outer = if self.offset > 0.0 {
                height(self.radius + self.thickness)
            } else {
                inner + self.thickness
            };
            return [inner, outer].map(|y| Vec2::new(0.0, y));
        }
        [0.0, self.thickness].map(|out| self.point(self.angle(rank as f32), out))
    }

    /// A stone between two radial joints. All of them have the same corners.
    fn wedge(&self, rank: u32, gap: f32) -> Section {
        let (sin, cos) = sin_cos(0.5 * self.step());
        let half = 0.5 * self.thickness;
        let [inner, outer] = [self.radius, self.radius + self.thickness]
            .map(|radius| radius * sin - 0.5 * gap / cos);
        let y = half * cos;
        let corners = [(-inner, -y), (inner, -y), (outer, y), (-outer, y)].map(Vec2::from);
        // The middle of the chord lies inside the centre line by R (1 − cos).
        let sag = (self.radius + half) * sin * sin / (1.0 + cos);
        let angle = self.angle(rank as f32 + 0.5);
        Section::new(self.point(angle, half - sag), -angle, &corners)
    }

    /// The top of a pointed arch: the right one of two stones, or a keystone. That has a level
    /// soffit, since a pointed one would be concave.
    fn apex_stone(&self, rank: u32, gap: f32) -> Section {
        let (bed, apex) = (self.right_joint(rank), self.right_joint(self.stones));
        if self.stones.is_multiple_of(2) {
            let ([a, d], [b, c]) = (set_back(apex, bed, gap), set_back(bed, apex, gap));
            return Section::upright(&[a, b, c, d]);
        }
        let left = |point: Vec2| Vec2::new(-point.x, point.y);
        let [inner, outer] = set_back(bed, [left(bed[0]), apex[1]], gap);
        Section::upright(&[left(inner), inner, outer, apex[1], left(outer)])
    }
}

/// The ends of a `joint`, each moved `towards` a corner until it is half a `gap` from the joint.
fn set_back(joint: [Vec2; 2], towards: [Vec2; 2], gap: f32) -> [Vec2; 2] {
    let along = joint[1] - joint[0];
    let along = along / sqrt(along.dot(along));
    [0, 1].map(|end| {
        let side = towards[end] - joint[end];
        joint[end] + side * (0.5 * gap / along.perp_dot(side).abs())
    })
}
