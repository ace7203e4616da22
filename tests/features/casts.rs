//! Rays and shape casts from shapes that touch, through one-way shapes, and with all their hits.
