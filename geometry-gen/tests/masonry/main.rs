//! The generators, judged from the outside: parry finds overlaps, and a linear program finds
//! whether dry bricks can stand.

mod known;
mod oracle;
mod properties;
mod refusals;
mod strategies;
