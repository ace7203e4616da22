//! ishigaki
