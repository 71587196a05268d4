//! The Platform API.

mod campaigns;
mod export;
mod import;
mod locations;
mod notifications;
mod workspace;

use super::declaration::{Access, PLATFORM_BASE as BASE};
use super::operation::{Operation, Route, tagged};
use crate::domain::token::Scope;

pub fn operations() -> Vec<Operation> {
    let groups = [
        ("Campaigns", campaigns::operations()),
        ("Notifications", notifications::operations()),
        ("Locations", import::operations()),
        ("Locations", export::operations()),
        ("Locations", locations::operations()),
        ("Workspace", workspace::operations()),
    ];
    tagged(groups)
}

fn route(line: &str, scope: Scope) -> Route {
    Route::new(BASE, line, Access::Token(Some(scope)))
}
