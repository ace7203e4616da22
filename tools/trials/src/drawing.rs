//! An SVG of the start and the end of a run, side by side and to one scale.

use glam::{DQuat, DVec2, DVec3};

use crate::run::Record;
use crate::solid::Dimension;

/// The side of each of the two square panels, in pixels.
const PANEL: f64 = 600.0;

/// Draws the engine's outlines, framed on the pieces. 3D is seen from a little above and aside.
pub fn svg(dimension: Dimension, record: &Record) -> String {
    let view = match dimension {
        Dimension::Two => DQuat::IDENTITY,
        Dimension::Three => DQuat::from_rotation_x(0.3) * DQuat::from_rotation_y(-0.45),
    };
    let project = |point: DVec3| (view * point).truncate() * DVec2::new(1.0, -1.0);
    let of_pieces = record.outlines.iter().flatten().filter(|line| line.1);
    let points = of_pieces.flat_map(|line| line.0.map(project));
    let (low, high) =
        points.fold((DVec2::MAX, DVec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let span = 1.25 * (high - low).max_element();
    let pixel = |point| ((project(point) - low.midpoint(high)) / span + 0.5) * PANEL;

    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{PANEL}' font-family='sans-serif'>\n",
        2.0 * PANEL
    );
    for (x, title, lines) in
        [(0.0, "start", &record.outlines[0]), (PANEL, "end", &record.outlines[1])]
    {
        svg += &format!("<svg x='{x}' width='{PANEL}' height='{PANEL}'>\n");
        svg += "<rect width='100%' height='100%' fill='white' stroke='silver'/>\n";
        for (color, of_piece) in [("gray", false), ("firebrick", true)] {
            svg += &format!("<path stroke='{color}' d='");
            for (ends, _) in lines.iter().filter(|line| line.1 == of_piece) {
                let [from, to] = ends.map(pixel);
                svg += &format!("M{:.1} {:.1}L{:.1} {:.1}", from.x, from.y, to.x, to.y);
            }
            svg += "'/>\n";
        }
        svg += &format!("<text x='10' y='22'>{title}; {span:.3} m across</text>\n</svg>\n");
    }
    svg + "</svg>\n"
}
