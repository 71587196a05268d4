//! The control API, with which a test sets the stage and then checks what happened.

mod clock;
mod devices;
mod faults;
mod har;
mod phones;
mod requests;
mod snapshots;
mod tokens;
mod workspaces;

use super::declaration::CONTROL_BASE as BASE;
use super::operation::{Guard, Operation, Route, tagged};

pub const OPERATOR: Guard =
    |request| Box::pin(async { request.app.identify_operator(request.bearer_token()?).await });

pub fn operations() -> Vec<Operation> {
    tagged([
        ("Control: workspaces", workspaces::operations()),
        ("Control: workspaces", snapshots::operations()),
        ("Control: workspaces", tokens::operations()),
        ("Control: clock and faults", clock::operations()),
        ("Control: clock and faults", faults::operations()),
        ("Control: request log", requests::operations()),
        ("Control: request log", har::operations()),
        ("Control: devices", devices::operations()),
        ("Control: devices", phones::operations()),
    ])
}

fn route(line: &str) -> Route {
    Route::guarded(BASE, line, OPERATOR)
}
