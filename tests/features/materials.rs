//! How two surfaces combine.
