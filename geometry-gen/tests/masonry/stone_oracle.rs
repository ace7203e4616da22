//! stone_oracle
