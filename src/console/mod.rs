//! The web console: static pages, and the API that they call.
//!
//! That API is the control and Platform APIs over again, mounted behind a session. Served that way
//! they meet no rate limit or fault and leave no log entry, so looking never disturbs a test.

mod assets;
mod map;
mod phone;
mod same_origin;
pub mod session;
mod tiles;

use serde_json::json;

pub use self::tiles::TileUrl;
use crate::api::operation::{Access, Operation, Route};
use crate::api::reply::{self, Reply};
use crate::api::request::Request;
use crate::api::{control, platform};
use crate::domain::error::Result;

const API: &str = "/console/api";

const SIGNED_IN: Access = Access::Guard(|request| Box::pin(session::require(request)));

pub fn operations(tiles: Option<&'static TileUrl>) -> Vec<Operation> {
    let platform_base = format!("{API}/workspaces/{{workspace_id}}/platform");
    let groups = [
        session::operations(),
        vec![route("GET /server").plain(async move |request| describe_server(request, tiles))],
        map::operations(),
        phone::operations(),
        mounted(control::operations(), control::BASE, API),
        mounted(platform::operations(), platform::BASE, &platform_base),
        // Last, because a file's path fits some of those above.
        assets::operations(tiles),
    ];
    groups.into_iter().flatten().collect()
}

fn route(line: &str) -> Route {
    Route::new(API, line, SIGNED_IN)
}

fn mounted(mut operations: Vec<Operation>, old_base: &str, new_base: &str) -> Vec<Operation> {
    for operation in &mut operations {
        operation.path = operation.path.replacen(old_base, new_base, 1);
        operation.access = SIGNED_IN;
        operation.docs.id = None;
    }
    operations
}

fn describe_server(request: &Request, tiles: Option<&TileUrl>) -> Result<Reply> {
    let fault_targets = request.app.operations.iter().filter(|operation| operation.is_for_clients());
    let routes: Vec<_> = fault_targets
        .map(|operation| json!({"method": operation.method.as_str(), "path": operation.path}))
        .collect();
    let tile_url = tiles.map(|tiles| &tiles.template);
    data(&json!({"version": env!("CARGO_PKG_VERSION"), "tile_url": tile_url, "routes": routes}))
}

/// The APIs' envelope, for answers that need no schema in the OpenAPI file.
fn data(data: &impl serde::Serialize) -> Result<Reply> {
    reply::json(200, &reply::Data { data }).map(Reply::from)
}
