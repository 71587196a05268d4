//! The real server, over HTTP, on a real Postgres. Each test has a workspace of its own.

mod generators;
mod harness;

mod abandoned_keys;
mod audit;
mod campaigns;
mod compose;
mod connections;
mod console;
mod control_tokens;
mod conventions;
mod copies;
mod device;
mod faults;
mod hosted_postgres;
mod https;
mod idempotency;
mod idempotency_races;
mod limits;
mod locations;
mod monitoring;
mod neighbours;
mod notifications;
mod openapi;
mod outages;
mod overload;
mod own_postgres;
mod postgres_tls;
mod program;
mod released;
mod replicas;
mod request_log;
mod resets;
mod snapshots;
mod statements;
mod workspaces;
