//! Reading JSON, with no knowledge of what it is about.

pub mod input;
pub mod problems;
pub mod raw;
pub mod schemas;
