//! The control API, with which a test sets the stage and then checks what happened.

mod clock;
mod devices;
mod faults;
mod requests;
mod tokens;
mod workspaces;

use super::operation::{Access, Operation, Route};
use super::request::Request;
use crate::domain::error::{Code, Error, Result};

pub const BASE: &str = "/control/v1";

pub const ADMIN_ONLY: Access = Access::Guard(|request| Box::pin(admin_only(request)));

pub fn operations() -> Vec<Operation> {
    super::openapi::tagged([
        ("Control: workspaces", workspaces::operations()),
        ("Control: workspaces", tokens::operations()),
        ("Control: clock and faults", clock::operations()),
        ("Control: clock and faults", faults::operations()),
        ("Control: request log", requests::operations()),
        ("Control: devices", devices::operations()),
    ])
}

fn route(line: &str) -> Route {
    Route::new(BASE, line, ADMIN_ONLY)
}

async fn admin_only(request: &Request) -> Result<()> {
    if request.app.workspaces.credentials.is_admin(request.bearer_token()?) {
        return Ok(());
    }
    Err(Error::new(
        Code::Unauthenticated,
        "This is not the admin token. `bubbl-server admin-token` prints it.",
    ))
}
