//! The reads that need more than one call to the store.

pub mod audit;
pub mod locations;
pub mod nearby;
