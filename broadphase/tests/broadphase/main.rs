//! Both broadphases, against testing every box.

mod all_pairs;
mod storage;
