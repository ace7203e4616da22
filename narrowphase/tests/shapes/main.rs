//! Manifolds and queries, against parry in double precision and against cases worked by hand.

mod any_input;
mod boxes;
mod builders;
mod manifolds;
mod oracle;
mod queries;
mod round;
mod scene;
mod solids;
mod specimen;
mod surfaces;
