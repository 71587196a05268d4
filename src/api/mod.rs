//! HTTP: one table of operations, from which come the routes, the checks and the OpenAPI file.
//!
//! A handler only translates. `dispatch` finds its operation; `exchange` takes a client's request
//! through faults, idempotency and the request log; `operator` serves the control API.

mod body;
pub mod control;
mod device;
pub mod dispatch;
mod exchange;
mod failure;
mod fault_reply;
mod json_size;
mod log_entry;
pub mod metrics;
pub mod openapi;
pub mod operation;
mod operator;
pub mod platform;
mod query;
pub mod reply;
pub mod request;
mod service;
mod sink;

use self::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let apis = [platform::operations(), device::operations(), control::operations(), service::operations()];
    apis.into_iter().flatten().collect()
}
