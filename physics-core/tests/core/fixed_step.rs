use ishigaki_core::{Error, FixedStep};
use proptest::prelude::*;

fn clock() -> FixedStep {
    FixedStep::new(1.0 / 60.0, 8).unwrap()
}

#[test]
fn a_long_pause_is_capped_reported_and_leaves_no_backlog() {
    let mut clock = clock();
    let tick = clock.advance(1000.0).unwrap();
    assert_eq!(tick.steps, 8);
    assert!((tick.dropped - (1000.0 - 8.0 / 60.0)).abs() < 1e-3);
    assert_eq!(clock.advance(0.0).unwrap().steps, 0);
    assert_eq!(clock.advance(1.0 / 60.0).unwrap().steps, 1);
    assert!(clock.advance(f32::MAX).unwrap().dropped.is_finite());
}

#[test]
fn ten_seconds_are_600_steps_at_any_frame_rate() {
    for hertz in [30, 60, 144, 240] {
        let mut clock = clock();
        let frame = |_| clock.advance(1.0 / hertz as f32).unwrap().steps;
        let steps: u32 = (0..10 * hertz).map(frame).sum();
        assert!(steps.abs_diff(600) <= 1, "{steps} steps at {hertz} Hz");
    }
}

#[test]
fn bad_times_are_refused_and_change_nothing() {
    let mut clock = clock();
    clock.advance(0.01).unwrap();
    let before = clock;
    assert!(matches!(clock.advance(-0.01), Err(Error::OutOfRange { .. })));
    assert!(matches!(clock.advance(f32::NAN), Err(Error::NotFinite { .. })));
    assert!(matches!(clock.advance(f32::INFINITY), Err(Error::NotFinite { .. })));
    assert_eq!(clock, before);
    assert!(FixedStep::new(0.0, 8).is_err() && FixedStep::new(0.01, 0).is_err());
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn all_time_is_stepped_dropped_or_owed(frames in prop::collection::vec(0f32..0.3, 1..100)) {
        let (mut clock, mut unspent) = (clock(), 0f64);
        for elapsed in frames {
            let tick = clock.advance(elapsed).unwrap();
            unspent += f64::from(elapsed) - f64::from(tick.dropped) - f64::from(tick.steps) / 60.0;
            prop_assert!(tick.steps <= 8 && (0.0..1.0).contains(&clock.fraction()));
            prop_assert!((unspent - f64::from(clock.fraction()) / 60.0).abs() < 1e-5);
        }
    }
}
