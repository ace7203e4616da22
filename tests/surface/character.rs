//! The character controller, and the queries that it is made of.
