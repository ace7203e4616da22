//! Masonry as iterators of bricks: walls, towers, pyramids and castles.
#![no_std]
