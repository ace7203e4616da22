//! Elastic scenes keep their energy, and no scene gains any.

use super::culprit;
use crate::judges::Ruling;
use crate::judges::energy::INTEGRATION;
use crate::judges::rest::OVERLAP;
use crate::motion::play::{Record, State};
use crate::motion::setup::{Mover, Setup};
use crate::scene::SUBSTEP;

/// The share of its greatest kinetic energy by which an elastic scene's energy may stray.
const DRIFT: f64 = 0.02;

/// Of all bodies at one moment, in joules.
struct Account {
    total: f64,
    kinetic: f64,
    /// Velocities are half a substep behind positions, which shifts the total by this either way.
    lag: f64,
}

fn energy(setup: &Setup, mover: &Mover, state: &State) -> f64 {
    state.kinetic - mover.mass * setup.gravity().dot(state.center)
}

fn accounts(setup: &Setup, record: &Record) -> Vec<Account> {
    let account = |states: &Vec<State>| {
        let bodies = || setup.movers.iter().zip(states);
        let power: f64 =
            bodies().map(|(it, now)| it.mass * setup.gravity().dot(now.velocity)).sum();
        Account {
            total: bodies().map(|(mover, state)| energy(setup, mover, state)).sum(),
            kinetic: states.iter().map(|state| state.kinetic).sum(),
            lag: power.abs() * SUBSTEP / 2.0,
        }
    };
    record.iter().map(account).collect()
}

/// Passes a `change` within ±`allowed`, and otherwise blames the body that changed most that way.
fn rule(setup: &Setup, record: &Record, step: usize, change: f64, allowed: f64) -> Ruling {
    if change.abs() <= allowed {
        return Ok(());
    }
    let share = |body: usize| {
        let at = |step: usize| energy(setup, &setup.movers[body], &record[step][body]);
        (at(step) - at(step - 1)) * change.signum()
    };
    let body = (0..setup.movers.len()).max_by(|&a, &b| share(a).total_cmp(&share(b))).unwrap_or(0);
    let (times, culprit) = (change.abs() / allowed, culprit(setup, record, step, body));
    Err(format!("{change:+.3e} J, {times:.1} times what is allowed, by {culprit}"))
}

/// The energy stays where it began.
pub fn is_kept(setup: &Setup, record: &Record) -> Ruling {
    let accounts = accounts(setup, record);
    let (first, greatest) =
        (&accounts[0], accounts.iter().map(|it| it.kinetic).fold(0.0, f64::max));
    accounts.iter().enumerate().skip(1).try_for_each(|(step, now)| {
        rule(setup, record, step, now.total - first.total, DRIFT * greatest + first.lag + now.lag)
    })
}

/// The energy never rises above its lowest so far.
pub fn never_rises(setup: &Setup, record: &Record) -> Ruling {
    // The work to lift each body out of an overlap that is itself allowed.
    let lifts = setup.movers.iter().map(|mover| mover.mass * mover.thickness());
    let lifting = setup.gravity().length() * OVERLAP * lifts.sum::<f64>();
    let accounts = accounts(setup, record);
    let mut ceiling = f64::INFINITY;
    let mut lowest = &accounts[0];
    for (step, pair) in (1..).zip(accounts.windows(2)) {
        let (before, now) = (&pair[0], &pair[1]);
        if before.total + before.lag < ceiling {
            (lowest, ceiling) = (before, before.total + before.lag);
        }
        let integration = INTEGRATION * lowest.kinetic.max(now.kinetic) + lowest.lag + now.lag;
        let gain = now.total - lowest.total;
        if gain > 0.0 || gain.is_nan() {
            rule(setup, record, step, gain, lifting + integration)?;
        }
    }
    Ok(())
}
