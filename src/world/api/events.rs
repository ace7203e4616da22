//! Reading events.

use crate::{Event, Pipeline, World};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// What happened in the last step, in an order that is the same on every run.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Event, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    /// world.add_body(Body::dynamic(Shape::ball(0.1)).at(Vec2::Y).report_touches(true))?;
    /// while !world.events().iter().any(|event| matches!(event, Event::Impact { .. })) {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn events(&self) -> &[Event<D>] {
        self.features.events.list()
    }
}
