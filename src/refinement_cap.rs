//! The cap on refinement, as a user sets it.

/// The work, in contacts, that [`RefinementCap::Automatic`] lets a solve grow to.
const AFFORDABLE_WORK: usize = 8192;
/// A solve that is already so large may still grow by one part in this many.
const LARGE_SOLVE_PARTS: usize = 16;
/// With no cap, an island gives a quarter as far, for twice the substeps.
const ANALYSIS_STRICTNESS: f32 = 4.0;

/// The most work that a step may add to keep loaded islands stiff.
///
/// A contact gives a little under load, and a joint opens a little as it is whirled about. Where that would
/// show, as under a heavy body or in a tall stack, the world *refines* that island: it solves it with
/// up to 128 times the substeps. Work is
/// counted in contacts: an island of 10 that is solved four times as finely adds 30. A joint counts
/// as sixteen. Sweeps that are repeated in an impact count too, as do the collision passes that are added
/// while small bodies tumble. The cap holds for each collision pass, of which a step usually has one.
///
/// ```
/// use ishigaki::d2::{Body, RefinementCap, Shape, Vec2, World};
///
/// let mut world = World::new();
/// let cube = Body::dynamic(Shape::cuboid(Vec2::splat(0.5)));
/// world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
/// world.add_body(cube.mass(1.0).at(Vec2::new(0.0, 0.5)))?;
/// world.add_body(cube.mass(1000.0).at(Vec2::new(0.02, 1.5)))?;
/// assert!(world.step(1.0 / 60.0)?.refinement_work > 0);
///
/// world.set_refinement_cap(RefinementCap::AtMost(0));
/// let report = world.step(1.0 / 60.0)?;
/// assert!(report.refinement_work == 0 && report.held_back);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RefinementCap {
    /// A solve may grow to the work of 8,192 contacts, or by a sixteenth if that is more. Once
    /// mortar has been used, it may treble.
    #[default]
    Automatic,
    /// So many contacts. With 0, nothing is refined, as a hard real-time step needs.
    AtMost(u32),
    /// All that any island asks for, with limits on its give that are four times as tight. It is for
    /// analysis, since a step can take seconds.
    Unlimited,
}

impl RefinementCap {
    /// By how many times the limits on what may give way are tightened.
    pub(crate) fn strictness(self) -> f32 {
        if self == Self::Unlimited { ANALYSIS_STRICTNESS } else { 1.0 }
    }

    /// The work that may be added to a solve of `usual_work`.
    pub(crate) fn extra_work(self, usual_work: usize, has_mortar: bool) -> u32 {
        match self {
            Self::Automatic => AFFORDABLE_WORK.saturating_sub(usual_work).max(if has_mortar {
                2 * usual_work
            } else {
                usual_work / LARGE_SOLVE_PARTS
            }) as u32,
            Self::AtMost(work) => work,
            Self::Unlimited => u32::MAX,
        }
    }
}
