//! The real server, over HTTP, on a real Postgres. Each test has a workspace of its own.

mod harness;

mod idempotency;
mod idempotency_races;
mod openapi;
