//! An implementation of the Bubbl Platform API to test against.
//!
//! Each module imports only from those listed after it. `docs/architecture.md` is the tour.

pub mod cli;

mod check;
mod server;

mod console;

mod api;

mod app;

mod actions;
mod queries;

mod idempotency;
mod snapshot;

mod admission;

mod import;
pub mod local_postgres;
mod store;

mod clock;
mod hang_up;
mod https;
mod offload;

mod domain;

mod json;
mod query_string;
