//! The generators, judged from the outside: parry finds overlaps, and a linear program finds
//! whether dry bricks can stand.

mod arches;
mod buildings;
mod ishigaki;
mod known;
mod oracle;
mod properties;
mod refusals;
mod stone_oracle;
mod strategies;
