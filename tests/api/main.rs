//! The real server, over HTTP, on a real Postgres. Each test has a workspace of its own.

mod harness;

mod audit;
mod campaigns;
mod console;
mod conventions;
mod device;
mod faults;
mod limits;
mod notifications;
mod request_log;
mod workspaces;
mod idempotency;
mod idempotency_races;
mod locations;
mod openapi;
mod own_postgres;
mod program;
mod abandoned_keys;
mod monitoring;
mod outages;
mod overload;
mod postgres_tls;
mod replicas;
