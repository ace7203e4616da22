//! Distances and casts for stored geometry: the best answer over its convex parts.

use super::facet::Facet;
use super::hull::Hull;
use super::part::{Part, with_cores};
use super::tree::Probe;
use super::words::{composite, field};
use crate::cast::{DEEP_ENOUGH, advance, unless_grazed};
use crate::{Distance, Hit, Projection, Solid};
use ishigaki_core::convex::{Separation, nearest_to_origin};
use ishigaki_core::math::{Rotation, Vector, max, min, recip_or_zero};
use ishigaki_core::{Aabb, Dim, GeometryKind, Pose, Shape, ShapePair};

/// A box that is cast is grown by this factor, to stop where there is still a gap, and so a normal.
const CLEARANCE: f32 = 1.01;

/// The distance of two parts.
pub fn between<D: Dim>(parts: &[Part<'_, D>; 2], poses: [Pose<D>; 2]) -> Distance<D> {
    let unused = Shape::ball(0.0);
    let found = with_cores(parts, &ShapePair::new([&unused; 2], poses), |shapes, origin, _| {
        Separation::find(shapes).of_surfaces(shapes, origin)
    });
    found.map_or(Distance::never(poses), Distance::from)
}

pub fn bounds<D: Dim>(solid: &Solid<'_, D>, pose: &Pose<D>) -> Aabb<D> {
    let mut all = Aabb::<D> { min: D::Vector::splat(f32::MAX), max: D::Vector::splat(f32::MIN) };
    let mut add = |one: Aabb<D>| all = all.union(one);
    match solid.geometry {
        Some(geometry) if solid.has_parts() && geometry.kind().is_surface() => {
            let root = geometry.words.section(composite::NODES);
            for child in 0..4 {
                let [min, max] =
                    [0, 4].map(|row| D::Vector::from_fn(|axis| root.float(8 * axis + row + child)));
                if min.get(0) <= max.get(0) {
                    let middle = Pose { position: pose.to_world((min + max) * 0.5), ..*pose };
                    add(Shape::cuboid((max - min) * 0.5).bounds(&middle));
                }
            }
        }
        _ => solid.each_part(&mut |_, part| add(part.bounds(pose))),
    }
    all
}

pub fn parts_in<D: Dim>(
    solid: &Solid<'_, D>,
    pose: &Pose<D>,
    region: &Aabb<D>,
    visit: &mut dyn FnMut(u32, Aabb<D>),
) {
    solid.search(&Probe::Region(region.seen_from(pose)), 0.0, |index, part| {
        let (bounds, is_cut) = match part {
            Part::Facet(facet) => {
                let facet = facet.map(|corner| pose.to_world(corner));
                (facet.bounds(), facet.cuts(region))
            }
            _ => (part.bounds(pose), true),
        };
        if is_cut && bounds.overlaps(region) {
            visit(index, bounds);
        }
        0.0
    });
}

/// The least distance over all pairs of parts, if that is no more than `limit`.
pub fn distance<D: Dim>(
    solids: [&Solid<'_, D>; 2],
    poses: [Pose<D>; 2],
    limit: f32,
) -> Option<Distance<D>> {
    // The one with the larger tree is searched for each part of the other.
    let weight = |side: usize| {
        solids[side].geometry.filter(|_| solids[side].has_parts()).map(|g| g.words.0.len())
    };
    let large = usize::from(weight(1) > weight(0));
    let (mut best, relative) = (None::<Distance<D>>, poses[large].relative(&poses[1 - large]));
    let square = |best: &Option<Distance<D>>| {
        let gap = max(best.map_or(limit, |best| best.distance), 0.0);
        min(gap * gap, f32::MAX)
    };
    solids[1 - large].each_part(&mut |_, small| {
        let bounds = small.bounds(&relative);
        solids[large].search(&Probe::Near(bounds), square(&best), |_, part| {
            let is_far = |facet: &Facet<D>| {
                let theirs = facet.bounds();
                let gaps = (theirs.min - bounds.max).upper(bounds.min - theirs.max);
                gaps.upper(Vector::ZERO).length_squared() > square(&best)
            };
            if !matches!(&part, Part::Facet(facet) if is_far(facet)) {
                let found = between(&if large == 0 { [part, small] } else { [small, part] }, poses);
                if best.map_or(found.distance <= limit, |best| found.distance < best.distance) {
                    best = Some(found);
                }
            }
            square(&best)
        });
    });
    best
}

pub fn project_point<D: Dim>(
    solid: &Solid<'_, D>,
    pose: &Pose<D>,
    point: D::Vector,
) -> Projection<D> {
    let poses = [*pose, Pose::at(point)];
    let found = distance([solid, &Shape::ball(0.0).into()], poses, f32::MAX);
    let Distance { mut distance, mut normal, .. } = found.unwrap_or(Distance::never(poses));
    // From inside an outline, the way out of a piece may only lead into the next.
    if let Some(geometry) = solid.geometry.filter(|_| solid.has_parts() && distance <= 0.0)
        && geometry.kind() == GeometryKind::Outline
    {
        let (local, mut shortest) = (pose.to_local(point), D::Vector::splat(f32::MAX));
        geometry.each_rim_edge(&mut |[a, b]| {
            let way = nearest_to_origin::<D>([a - local, b - local, b - local]).0;
            if way.length_squared() < shortest.length_squared() {
                shortest = way;
            }
        });
        if let Some(way) = shortest.direction().filter(|_| shortest.length() > -distance) {
            (distance, normal) = (-shortest.length(), pose.rotation.apply(way));
        }
    }
    Projection { distance, point: point - normal * distance, normal }
}

/// Keeps the earlier of two hits. Ties go to the lower facet, so that the tree's order does not show.
fn keep_first<D: Dim>(first: &mut Option<Hit<D>>, hit: Option<Hit<D>>) -> f32 {
    let is_earlier = |hit: &Hit<D>| {
        first.is_none_or(|first| (hit.fraction, hit.facet) < (first.fraction, first.facet))
    };
    *first = hit.filter(is_earlier).or(*first);
    first.map_or(1.0, |first| first.fraction)
}

pub fn cast_ray<D: Dim>(
    solid: &Solid<'_, D>,
    pose: &Pose<D>,
    origin: D::Vector,
    travel: D::Vector,
) -> Option<Hit<D>> {
    if solid
        .geometry
        .is_some_and(|g| !g.kind().is_surface() && g.words.float(field::ROUNDING) > 0.0)
    {
        return cast(&Shape::ball(0.0).into(), &Pose::at(origin), travel, solid, pose, 0.0);
    }
    let (from, step) = (pose.to_local(origin), pose.rotation.apply_inverse(travel));
    let (surface, mut first) = (solid.surface(), None);
    let is_one_sided = surface.is_some_and(|surface| surface.is_one_sided());
    solid.search(&Probe::Sweep(Aabb { min: from, max: from }, step), 1.0, |index, part| {
        let met = match part {
            Part::Facet(facet) => facet
                .enter(from, step)
                .filter(|met| !is_one_sided || met.1.dot(facet.normal()) > 0.0),
            Part::Hull(words) => Hull::<D>::unturned(words).enter(from, step),
            Part::Shape(_) => None,
        };
        let Some((fraction, normal)) = met else { return 1.0 };
        let (point, normal) = (origin + travel * fraction, pose.rotation.apply(normal));
        let facet = surface.and_then(|surface| surface.source(index));
        keep_first(&mut first, Some(Hit { fraction, point, normal, facet }))
    });
    first
}

/// Whether a solid that is drawn in by `graze` still goes through the facet of a `hit`, and along the same
/// normal. It is a quick test, which may say no in error.
fn is_plainly_deep<D: Dim>(
    hit: &Hit<D>,
    facet: &Facet<D>,
    solid: &Solid<'_, D>,
    (start, step): (&Pose<D>, D::Vector),
    graze: f32,
) -> bool {
    let pose = Pose { position: start.position + step * hit.fraction, ..*start };
    // Drawn towards the centre by this share, the point that touches is a graze inside a convex shape.
    let share = graze / solid.shape.inner_radius();
    let inside = hit.point + (pose.to_world(solid.ball().0) - hit.point) * share;
    let met = facet.enter(inside, step * (1.0 - hit.fraction));
    if !solid.has_parts() && met.is_some_and(|(_, normal)| normal.dot(hit.normal) >= 1.0 - share) {
        return true;
    }
    // At an edge, a box can still be swept exactly. Along the normal, a smaller one has `further` to go.
    let Shape::Cuboid { half_extents, .. } = solid.shape else { return false };
    let [normal, step] = [hit.normal, step].map(|way| pose.rotation.apply_inverse(way));
    let further = (1.0 + DEEP_ENOUGH) * graze * normal.abs().fold(|a, b| a + b);
    let limit = min(further * recip_or_zero(-step.dot(normal)), 1.0 - hit.fraction);
    let half = half_extents - D::Vector::splat(graze);
    facet.map(|at| pose.to_local(at)).sweep(Vector::ZERO, half, step, limit).is_some()
}

pub fn cast<D: Dim>(
    solid: &Solid<'_, D>,
    pose: &Pose<D>,
    travel: D::Vector,
    other: &Solid<'_, D>,
    other_pose: &Pose<D>,
    graze: f32,
) -> Option<Hit<D>> {
    // All is in the other's frame, where its parts are.
    let (start, step) = (other_pose.relative(pose), other_pose.rotation.apply_inverse(travel));
    let surface = other.surface();
    let is_one_sided = surface.is_some_and(|surface| surface.is_one_sided());
    let shapes = [&solid.shape, &other.shape];
    let is_round = solid.is_round() || other.is_round();
    let measure = |parts: &[Part<'_, D>; 2], position: D::Vector| {
        between(parts, [Pose::IDENTITY, Pose { position, ..start }])
    };
    let confirm = |hit: Hit<D>, parts: &[Part<'_, D>; 2], graze: f32| {
        if let (Part::Facet(facet), true) = (&parts[0], graze > 0.0)
            && is_plainly_deep(&hit, facet, solid, (&start, step), graze)
        {
            return Some(hit);
        }
        let path = (start.position, step);
        unless_grazed(hit, &solid.shape, path, is_round, graze, &|at| measure(parts, at))
    };
    // The first hit that is deeper than a graze, and the indices of its parts.
    let search = |graze: f32| {
        let (mut first, mut indices) = (None::<Hit<D>>, [0; 2]);
        solid.each_part(&mut |own, moving| {
            let bounds = moving.bounds(&start);
            let (center, half) = ((bounds.min + bounds.max) * 0.5, (bounds.max - bounds.min) * 0.5);
            other.search(&Probe::Sweep(bounds, step), 1.0, |index, part| {
                let limit = first.map_or(1.0, |first| first.fraction);
                let mut fraction = 0.0;
                if let Part::Facet(facet) = &part {
                    // The box round the moving part meets it first, so the search starts from there.
                    match facet.sweep(center, half * CLEARANCE, step, limit) {
                        Some(entry) if !(is_one_sided && step.dot(facet.normal()) > 0.0) => {
                            fraction = entry
                        }
                        _ => return limit,
                    }
                }
                let (parts, before) = ([part, moving], first);
                let at = |position| measure(&parts, position);
                let hit = advance(shapes, start.position, step, fraction..limit, is_round, &at);
                let facet = surface.and_then(|surface| surface.source(index));
                let hit = hit.and_then(|hit| confirm(Hit { facet, ..hit }, &parts, graze));
                let limit = keep_first(&mut first, hit);
                if first != before {
                    indices = [index, own];
                }
                limit
            });
        });
        first.map(|first| (first, indices))
    };
    // The depth of an overlap is slow to find, and mostly the first touch is no graze.
    let (touch, [index, own]) = search(0.0)?;
    let parts = [other.part_at(index)?, solid.part_at(own)?];
    let hit = confirm(touch, &parts, graze).or_else(|| Some(search(graze)?.0))?;
    let (point, normal) = (other_pose.to_world(hit.point), other_pose.rotation.apply(hit.normal));
    Some(Hit { point, normal, ..hit })
}
