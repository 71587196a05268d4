//! The reads that need more than one call to the store.

pub mod audit;
pub mod decisions;
pub mod geofences;
pub mod locations;
pub mod nearby;
pub mod snapshots;
pub mod stats;
pub mod walks;
