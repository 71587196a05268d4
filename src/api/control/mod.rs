//! The control API, with which a test sets the stage and then checks what happened.

mod clock;
mod devices;
mod faults;
mod requests;
mod tokens;
mod workspaces;

use super::declaration::CONTROL_BASE as BASE;
use super::operation::{Guard, Operation, Route, tagged};
use super::request::Request;
use crate::domain::error::{Code, Error, Result};

pub const ADMIN_ONLY: Guard = |request| Box::pin(admin_only(request));

pub fn operations() -> Vec<Operation> {
    tagged([
        ("Control: workspaces", workspaces::operations()),
        ("Control: workspaces", tokens::operations()),
        ("Control: clock and faults", clock::operations()),
        ("Control: clock and faults", faults::operations()),
        ("Control: request log", requests::operations()),
        ("Control: devices", devices::operations()),
    ])
}

fn route(line: &str) -> Route {
    Route::guarded(BASE, line, ADMIN_ONLY)
}

async fn admin_only(request: &Request) -> Result<()> {
    if request.app.credentials.is_admin(request.bearer_token()?) {
        return Ok(());
    }
    Err(Error::new(
        Code::Unauthenticated,
        "This is not the admin token. `bubbl-server admin-token` prints it.",
    ))
}
