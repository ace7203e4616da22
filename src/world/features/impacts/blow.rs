//! The impulses of one instant: all the points that strike together, and what backs them.
//!
//! It is Poisson's law of impact. In *compression*, impulses stop the points that approach. In
//! *expansion*, each is repeated, times its restitution. Friction acts in both.

use crate::world::scene::{BodyIndex, ContactIndex, Slot};
use ishigaki_core::math::{Inertia, Vector, max, recip_or_zero};
use ishigaki_core::{Dim, RigidBody};

/// The most bodies in a blow. More are left to the solver.
pub const MOST_BODIES: usize = 24;
/// The most points, and rows of joints.
const MOST_ROWS: usize = 48;
/// Normals within about a tenth of a degree are those of one plane.
const PARALLEL_COSINE: f32 = 1.0 - 2e-6;
const MOST_SWEEPS: usize = 128;
/// A phase has converged when no sweep changes a speed by this share of the fastest approach.
const CONVERGED: f32 = 1e-5;
/// It has failed if a row is then still closing at this share of it. A later blow sees to less.
const FAILED: f32 = 0.01;

/// A body that a blow can move.
#[derive(Clone, Copy)]
pub struct Member<D: Dim> {
    pub body: BodyIndex,
    inverse_mass: f32,
    inverse_inertia: D::Inertia,
    /// The change to its velocity and its spin in the present phase.
    change: (D::Vector, D::Angular),
    /// In those that have ended.
    pub total: (D::Vector, D::Angular),
}

/// One point of a contact, or one row of a joint.
#[derive(Clone, Copy)]
pub struct Row<D: Dim> {
    /// [`Slot::NONE`] for a joint.
    pub contact: ContactIndex,
    /// The ranks of its two bodies; 0 for one that is immovable.
    pub members: [u8; 2],
    /// From their centres of mass.
    pub arms: [D::Vector; 2],
    /// The Jacobian: the direction of the impulse on the second body, and of the torque on each.
    pub direction: D::Vector,
    pub axes: [D::Angular; 2],
    /// How fast it opens as the phase begins.
    pub rate: f32,
    /// How fast the second body then slides on the first.
    pub slip: D::Vector,
    pub restitution: f32,
    pub friction: f32,
    /// The least impulse of the phase.
    pub least: f32,
    impulse: f32,
    friction_impulse: D::Vector,
    /// The impulse of the phases that have ended.
    pub total: f32,
    mass: f32,
}

pub struct Blow<D: Dim> {
    /// The first stands for all that is immovable.
    members: [Member<D>; MOST_BODIES + 1],
    rows: [Row<D>; MOST_ROWS],
    member_count: usize,
    row_count: usize,
}

impl<D: Dim> Member<D> {
    const IMMOVABLE: Self = Self {
        body: BodyIndex::NONE,
        inverse_mass: 0.0,
        inverse_inertia: D::Inertia::NONE,
        change: (D::Vector::ZERO, D::Angular::ZERO),
        total: (D::Vector::ZERO, D::Angular::ZERO),
    };

    fn push(&mut self, linear: D::Vector, angular: D::Angular) {
        self.change.0 += linear * self.inverse_mass;
        self.change.1 += self.inverse_inertia.times(angular);
    }

    /// The speed that a unit impulse gives along itself.
    fn mobility(&self, linear: D::Vector, angular: D::Angular) -> f32 {
        linear.length_squared() * self.inverse_mass
            + self.inverse_inertia.times(angular).dot(angular)
    }
}

impl<D: Dim> Row<D> {
    pub const EMPTY: Self = Self {
        contact: ContactIndex::NONE,
        members: [0; 2],
        arms: [D::Vector::ZERO; 2],
        direction: D::Vector::ZERO,
        axes: [D::Angular::ZERO; 2],
        rate: 0.0,
        slip: D::Vector::ZERO,
        restitution: 0.0,
        friction: 0.0,
        least: 0.0,
        impulse: 0.0,
        friction_impulse: D::Vector::ZERO,
        total: 0.0,
        mass: 0.0,
    };

    fn pair<'a>(&self, members: &'a [Member<D>]) -> [&'a Member<D>; 2] {
        self.members.map(|rank| &members[usize::from(rank)])
    }

    /// Whether two points are of the same bodies, in the same plane, and of the same materials.
    fn is_like(&self, other: &Self) -> bool {
        (self.members, self.restitution, self.friction)
            == (other.members, other.restitution, other.friction)
            && other.contact != ContactIndex::NONE
            && self.direction.dot(other.direction) > PARALLEL_COSINE
    }

    /// By how much the phase has changed its rate.
    fn rate_change(&self, members: &[Member<D>]) -> f32 {
        let [a, b] = self.pair(members).map(|member| member.change);
        (b.0 - a.0).dot(self.direction) + b.1.dot(self.axes[1]) - a.1.dot(self.axes[0])
    }

    /// And its slip.
    fn slip_change(&self, members: &[Member<D>]) -> D::Vector {
        let [a, b] = self.pair(members).map(|member| member.change);
        let change =
            b.0 - a.0 + D::spin_cross(b.1, self.arms[1]) - D::spin_cross(a.1, self.arms[0]);
        change - self.direction * change.dot(self.direction)
    }

    fn push(&self, members: &mut [Member<D>], linear: D::Vector, angular: [D::Angular; 2]) {
        members[usize::from(self.members[0])].push(-linear, -angular[0]);
        members[usize::from(self.members[1])].push(linear, angular[1]);
    }

    fn mobility(&self, members: &[Member<D>], linear: D::Vector, angular: [D::Angular; 2]) -> f32 {
        let [a, b] = self.pair(members);
        a.mobility(linear, angular[0]) + b.mobility(linear, angular[1])
    }

    fn set_impulse(&mut self, members: &mut [Member<D>], impulse: f32) {
        let more = impulse - core::mem::replace(&mut self.impulse, impulse);
        self.push(members, self.direction * more, self.axes.map(|axis| axis * more));
    }

    /// One projected Gauss–Seidel update. Returns about how much it changed a speed.
    fn relax(&mut self, members: &mut [Member<D>]) -> f32 {
        let (old, rate) = (self.impulse, self.rate + self.rate_change(members));
        self.set_impulse(members, max(old - rate * self.mass, self.least));
        let mut moved = (self.impulse - old).abs();
        if self.friction > 0.0 {
            let (slip, old) = (self.slip + self.slip_change(members), self.friction_impulse);
            let mobility = self.mobility(members, slip, self.arms.map(|arm| D::cross(arm, slip)));
            let wanted = old - slip * (slip.length_squared() * recip_or_zero(mobility));
            let (length, most) = (wanted.length(), self.friction * self.impulse);
            self.friction_impulse = if length > most { wanted * (most / length) } else { wanted };
            let more = self.friction_impulse - old;
            self.push(members, more, self.arms.map(|arm| D::cross(arm, more)));
            moved += more.length();
        }
        moved * recip_or_zero(self.mass)
    }
}

impl<D: Dim> Blow<D> {
    pub const EMPTY: Self = Self {
        members: [Member::IMMOVABLE; MOST_BODIES + 1],
        rows: [Row::EMPTY; MOST_ROWS],
        member_count: 1,
        row_count: 0,
    };

    pub fn clear(&mut self) {
        (self.member_count, self.row_count) = (1, 0);
    }

    pub fn members(&self) -> &[Member<D>] {
        self.members.get(1..self.member_count).unwrap_or(&[])
    }

    pub fn rows(&self) -> &[Row<D>] {
        self.rows.get(..self.row_count).unwrap_or(&[])
    }

    /// The rank of a body that is in it.
    pub fn rank(&self, body: BodyIndex) -> Option<u8> {
        self.members().iter().position(|member| member.body == body).map(|at| at as u8 + 1)
    }

    /// Adds a body as it is at the time of the blow. Returns its rank, if there was room.
    pub fn add_member(&mut self, body: BodyIndex, rigid: &RigidBody<D>) -> Option<u8> {
        let RigidBody { inverse_mass, inverse_inertia, .. } = *rigid;
        *self.members.get_mut(self.member_count)? =
            Member { body, inverse_mass, inverse_inertia, ..Member::IMMOVABLE };
        self.member_count += 1;
        Some(self.member_count as u8 - 1)
    }

    /// Adds a row, if there is room.
    pub fn add_row(&mut self, mut row: Row<D>) -> Option<()> {
        row.mass = recip_or_zero(row.mobility(&self.members, row.direction, row.axes));
        if self.row_count == MOST_ROWS {
            self.drop_inner_points();
        }
        *self.rows.get_mut(self.row_count)? = row;
        self.row_count += 1;
        Some(())
    }

    /// Makes room. Of the points at which two bodies meet in one plane, as a face does on many tiles,
    /// those on the rim can do all that the others can. So only the farthest in eight directions stay.
    #[cold]
    fn drop_inner_points(&mut self) {
        let rows = self.rows();
        let is_on_rim = |rank: usize| {
            let row = &rows[rank];
            let along = D::perpendicular(row.direction);
            let across = D::spin_cross(D::Angular::from_fn(|axis| row.direction.get(axis)), along)
                * (D::AXES - 2) as f32;
            let diagonals = [along, along + across, across, across - along];
            diagonals
                .into_iter()
                .flat_map(|way| [way, -way])
                .filter(|&way| way != D::Vector::ZERO)
                .any(|way| {
                    let height = |rank: usize| (rows[rank].arms[0].dot(way), rank);
                    (0..rows.len())
                        .all(|other| !row.is_like(&rows[other]) || height(other) <= height(rank))
                })
        };
        let kept = (0..rows.len()).fold(0u64, |kept, rank| {
            kept | u64::from(rows[rank].contact == ContactIndex::NONE || is_on_rim(rank)) << rank
        });
        let count = core::mem::take(&mut self.row_count);
        for rank in (0..count).filter(|rank| kept >> rank & 1 != 0) {
            self.rows[self.row_count] = self.rows[rank];
            self.row_count += 1;
        }
    }

    /// Finds the totals of all members and rows, unless the sweeps do not converge. Adds the number of
    /// rows that it relaxes to the `work`.
    pub fn solve(&mut self, work: &mut usize) -> Option<()> {
        let (members, rows) =
            (&mut self.members[..self.member_count], &mut self.rows[..self.row_count]);
        let approach = rows.iter().fold(0.0, |fastest, row| max(fastest, -row.rate));
        // The first guess treats all points alike, so a symmetric blow is solved at once, and stays so.
        let guess = |row: &Row<D>| max(-row.rate, 0.0) * row.mass;
        rows.iter_mut().for_each(|row| row.set_impulse(members, guess(row)));
        let sum = |rate: &dyn Fn(&Row<D>) -> f32| {
            rows.iter().fold(0.0, |sum, row| sum + row.impulse * rate(row))
        };
        let scale = -sum(&|row| row.rate) * recip_or_zero(sum(&|row| row.rate_change(members)));
        rows.iter_mut().for_each(|row| row.set_impulse(members, guess(row) * scale));

        let absorbed = -converge(members, rows, approach, work)?;
        end_phase(members, rows, 1.0);
        for row in rows.iter_mut().filter(|row| row.restitution > 0.0) {
            row.least = row.restitution * row.total;
            row.set_impulse(members, row.least);
        }
        // With friction or mixed restitution the law can give back more than it took. The energy is
        // convex in the share of the expansion that is kept, so this share gives back no more.
        let released = converge(members, rows, approach, work)?;
        end_phase(
            members,
            rows,
            if released > absorbed { max(absorbed, 0.0) / released } else { 1.0 },
        );
        Some(())
    }
}

/// Sweeps until the impulses of a phase are found. Returns the energy that they add.
fn converge<D: Dim>(
    members: &mut [Member<D>],
    rows: &mut [Row<D>],
    approach: f32,
    work: &mut usize,
) -> Option<f32> {
    for _ in 0..MOST_SWEEPS {
        *work += rows.len();
        let moved = rows.iter_mut().fold(0.0, |most, row| max(most, row.relax(members)));
        if moved <= CONVERGED * approach {
            break;
        }
    }
    // An impulse works at the mean of the speeds before and after it.
    let energy = |row: &Row<D>| {
        row.impulse * (row.rate + 0.5 * row.rate_change(members))
            + row.friction_impulse.dot(row.slip + row.slip_change(members) * 0.5)
    };
    let holds = |row: &Row<D>| {
        let rate = row.rate + row.rate_change(members);
        (if row.impulse > row.least { rate.abs() } else { -rate }) <= FAILED * approach
    };
    rows.iter().all(holds).then(|| rows.iter().fold(0.0, |sum, row| sum + energy(row)))
}

/// Adds a `share` of the present phase to the totals, and begins the next.
fn end_phase<D: Dim>(members: &mut [Member<D>], rows: &mut [Row<D>], share: f32) {
    for row in rows {
        row.rate += row.rate_change(members) * share;
        row.slip += row.slip_change(members) * share;
        row.total += row.impulse * share;
        (row.impulse, row.friction_impulse) = (0.0, D::Vector::ZERO);
    }
    for member in members {
        let (linear, angular) =
            core::mem::replace(&mut member.change, Member::<D>::IMMOVABLE.change);
        member.total = (member.total.0 + linear * share, member.total.1 + angular * share);
    }
}
