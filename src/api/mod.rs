//! HTTP: one table of operations, from which come the routes, the checks and the OpenAPI file.
//!
//! Each group of modules imports only from those before it.

// What an operation is.
pub mod declaration;
pub mod docs;

// What a handler is given, and what it returns.
pub mod arguments;
mod body;
mod failure;
pub mod operation;
mod query;
pub mod reply;
pub mod request;
mod wait;

// How a request reaches its handler.
mod change;
mod device_checks;
pub mod dispatch;
mod exchange;
mod fault_reply;
mod log_entry;
mod operator;
mod platform_checks;

pub mod openapi;

// The operations.
pub mod control;
mod device;
pub mod platform;
mod service;
mod swagger_ui;

use self::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let apis = [platform::operations(), device::operations(), control::operations(), service::operations()];
    apis.into_iter().flatten().collect()
}
