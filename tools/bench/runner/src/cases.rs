//! What is run: each scene with its length, its settings and who takes part.

use bench_harness::Variant::{
    self, BottomUp, Default, Mortared, Settled, Shared, TopDown, Unrefined,
};
use bench_harness::{Entrant, FRAME_SECONDS, Job, Result, Scene};

use crate::metrics::{self, Metric};
use crate::published::{self, Published};
use crate::siege::Structure;
use crate::{cars, hard_cases, levels, ragdolls, scenes};

/// The tensile and shear strength of the mortar, in pascals.
const CEMENT: [f32; 2] = [5e5, 1e6];

#[derive(Clone, Copy)]
pub enum Peers {
    Always,
    IfThorough,
    /// Box2D and Box3D have the parts of a character controller, and no whole one.
    OnlyRapier,
    Never,
}

impl Peers {
    pub fn entrants(self, thorough: bool) -> &'static [Entrant] {
        match (self, thorough) {
            (Self::Always, _) | (Self::IfThorough, true) => &[Entrant::Rapier, Entrant::Box],
            (Self::OnlyRapier, _) => &[Entrant::Rapier],
            (Self::IfThorough, false) | (Self::Never, _) => &[],
        }
    }
}

pub struct Case {
    pub name: &'static str,
    pub scene: fn() -> Result<Scene>,
    pub variants: &'static [Variant],
    pub peers: Peers,
    /// Each figure is the median of this many runs.
    pub repeats: usize,
    /// The case before, if the two are compared and so must take turns.
    pub beside: Option<&'static str>,
    pub threads: usize,
    /// A name that selects it together with others.
    pub group: Option<&'static str>,
    /// It takes so long that a run with no options leaves it out.
    pub is_long: bool,
    /// In ms: the figure that is shown as soon as it has run.
    pub frame_time: Metric,
    pub frames: usize,
    sleeping: bool,
    watched: bool,
    snapshots: bool,
}

impl Case {
    fn timed(name: &'static str, seconds: f32, scene: fn() -> Result<Scene>) -> Self {
        Self {
            name,
            scene,
            variants: &[Default],
            peers: Peers::Always,
            repeats: 1,
            beside: None,
            threads: 1,
            group: None,
            is_long: false,
            frame_time: metrics::frame_ms,
            frames: (seconds / FRAME_SECONDS).round() as usize,
            sleeping: false,
            watched: false,
            snapshots: false,
        }
    }

    fn watched(name: &'static str, seconds: f32, scene: fn() -> Result<Scene>) -> Self {
        Self { watched: true, ..Self::timed(name, seconds, scene) }
    }

    fn published(group: &'static str, published: &Published) -> Self {
        Self {
            group: Some(group),
            is_long: published.is_long,
            frame_time: metrics::frame_ms_after_first,
            frames: published.frames,
            sleeping: published.sleeping,
            ..Self::timed(published.name, 0.0, published.scene)
        }
    }

    pub fn job(&self, entrant: Entrant, scene: Scene) -> Job {
        Job {
            entrant,
            scene,
            threads: self.threads,
            sleeping: self.sleeping,
            frames: self.frames,
            mortar: CEMENT,
            watched: self.watched,
            snapshots: self.snapshots,
        }
    }
}

pub fn all() -> Vec<Case> {
    let (timed, watched) = (Case::timed, Case::watched);
    let demolition = || scenes::masonry(Structure::Castle, 3);
    let castle = || scenes::masonry(Structure::Castle, 0);
    let large_demolition = || scenes::masonry(Structure::LargeCastle, 3);
    let large_castle = || scenes::masonry(Structure::LargeCastle, 0);
    let alone = |variants, case| Case { variants, peers: Peers::Never, ..case };
    let long = |case| Case { is_long: true, ..case };
    let mut cases = vec![
        Case { variants: &[Default, Unrefined], ..timed("demolition", 10.0, demolition) },
        Case { threads: 2, ..timed("demolition-threads", 10.0, demolition) },
        Case { sleeping: true, ..timed("demolition-sleeping", 10.0, demolition) },
        Case { repeats: 9, ..timed("first-frame", FRAME_SECONDS, demolition) },
        long(timed("large-demolition", 3.0, large_demolition)),
        long(timed("large-unstruck", 3.0, large_castle)),
        long(Case { sleeping: true, ..timed("large-demolition-sleeping", 3.0, large_demolition) }),
        long(Case { sleeping: true, ..timed("large-unstruck-sleeping", 3.0, large_castle) }),
        timed("pile", 5.0, || Ok(scenes::pile())),
        timed("joint-grid", 5.0, || Ok(scenes::net(50, |_, row| row == 0))),
        Case {
            repeats: 5,
            variants: &[Default, Unrefined],
            ..timed("circles-200", 10.0, || Ok(scenes::circles(10, 20)))
        },
        timed("circles-10000", 10.0, || Ok(scenes::circles(100, 100))),
        timed("pyramid", 12.0, || Ok(scenes::pyramid(100))),
        Case { sleeping: true, ..timed("castle-sleeping", 10.0, castle) },
        Case { variants: &[Default, Settled, Mortared], ..watched("castle", 12.0, castle) },
        Case {
            peers: Peers::IfThorough,
            beside: Some("castle"),
            ..timed("large-castle", 12.0, large_castle)
        },
        Case {
            variants: &[Default, TopDown, BottomUp],
            ..watched("five-cubes", 12.0, || Ok(scenes::column(5, 1.0, 0.0, 1.0)))
        },
        watched("ratio-100", 12.0, || Ok(scenes::column(2, 1.0, 0.0, 100.0))),
        watched("ratio-1000", 12.0, || Ok(scenes::column(2, 1.0, 0.0, 1000.0))),
        watched("off-center", 12.0, || Ok(scenes::heavy_on_light(0.02, 0.0, 0.0))),
        watched("slope", 12.0, || Ok(scenes::heavy_on_light(0.0, 10.0, 0.0))),
        watched("dropped", 12.0, || Ok(scenes::heavy_on_light(0.0, 0.0, 1.0))),
        watched("column", 12.0, || Ok(scenes::column(70, 0.5, 0.001, 1.0))),
        watched("heavy-tops", 10.0, || Ok(hard_cases::heavy_tops())),
        watched("great-square", 10.0, || Ok(hard_cases::great_square())),
        watched("load-removed", 3.0, || Ok(hard_cases::load_removed())),
        watched("overlapped", 5.0, || Ok(hard_cases::overlapped())),
        watched("confined", 10.0, || Ok(hard_cases::confined())),
        watched("card-house", 10.0, || Ok(hard_cases::card_house())),
        watched("dominoes", 20.0, || Ok(hard_cases::dominoes())),
        watched("square-stack", 10.0, || Ok(hard_cases::square_stack())),
        watched("circle-stack", 10.0, || Ok(hard_cases::circle_stack())),
        watched("ramp", 10.0, || Ok(hard_cases::ramp())),
        watched("rush", 10.0, || Ok(hard_cases::rush())),
        watched("chain", 10.0, || Ok(scenes::chain(1.0))),
        watched("chain-100", 10.0, || Ok(scenes::chain(100.0))),
        watched("loop", 10.0, || Ok(scenes::necklace())),
        watched("bridge", 10.0, || Ok(scenes::bridge())),
        watched("net", 10.0, || Ok(scenes::net(16, |column, row| column % 15 + row % 15 == 0))),
        watched("ball-and-chain", 10.0, || Ok(hard_cases::ball_and_chain())),
        watched("plank-bridge", 10.0, || Ok(hard_cases::plank_bridge())),
        watched("ragdolls-2d", 5.0, || Ok(ragdolls::flat())),
        watched("ragdolls-3d", 5.0, || Ok(ragdolls::solid())),
        watched("cars-2d", 10.0, || Ok(cars::traffic(true))),
        watched("cars-3d", 10.0, || Ok(cars::traffic(false))),
        timed("rays", 2.0, || Ok(levels::level(500_000, 0.0))),
        timed("casts", 2.0, || Ok(levels::level(50_000, 0.4))),
        Case { peers: Peers::OnlyRapier, ..timed("characters", 10.0, || Ok(levels::ruins())) },
        alone(&[Default, Mortared], timed("mortar", 10.0, demolition)),
        alone(&[Shared], timed("serial", 10.0, demolition)),
        alone(&[Shared], timed("serial-large", 3.0, large_demolition)),
        alone(&[Default, TopDown], timed("top-down", 10.0, demolition)),
        alone(&[Default], Case { snapshots: true, ..timed("snapshot", 5.0, demolition) }),
        alone(&[Default], Case { snapshots: true, ..timed("saving", 5.0, castle) }),
    ];
    for group in &published::GROUPS {
        cases.extend(group.scenes.iter().map(|scene| Case::published(group.name, scene)));
    }
    cases
}
