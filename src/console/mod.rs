//! The web console: static pages, and the API that they call.
//!
//! That API is the control and Platform APIs over again, mounted behind a session. Served that way
//! they meet no rate limit or fault and leave no log entry, so looking never disturbs a test.

mod aiming;
mod assets;
mod map;
mod phone;
mod same_origin;
mod search;
pub mod session;
mod tiles;

use std::rc::Rc;

use serde_json::json;

pub use self::tiles::TileUrl;
use crate::api::declaration::{Access, CONTROL_BASE, PLATFORM_BASE};
use crate::api::operation::{Guard, Operation, Route};
use crate::api::reply::{self, Reply};
use crate::api::request::Request;
use crate::api::{control, platform};
use crate::domain::error::Result;

const API: &str = "/console/api";

const SIGNED_IN: Guard = |request| Box::pin(session::require(request));

pub fn operations(tiles: Option<&'static TileUrl>, public_url: Option<&'static str>) -> Vec<Operation> {
    let platform_base = format!("{API}/workspaces/{{workspace_id}}/platform");
    let groups = [
        session::operations(),
        vec![
            route("GET /server")
                .plain(async move |request: Rc<Request>| describe_server(&request, tiles, public_url)),
        ],
        aiming::operations(),
        map::operations(),
        phone::operations(),
        search::operations(),
        mounted(control::operations(), CONTROL_BASE, API),
        mounted(platform::operations(), PLATFORM_BASE, &platform_base),
        // Last, because a file's path fits some of those above.
        assets::operations(tiles),
    ];
    groups.into_iter().flatten().collect()
}

fn route(line: &str) -> Route {
    Route::guarded(API, line, SIGNED_IN)
}

fn mounted(mut operations: Vec<Operation>, old_base: &str, new_base: &str) -> Vec<Operation> {
    for Operation { declaration, guard, .. } in &mut operations {
        declaration.path = declaration.path.replacen(old_base, new_base, 1);
        declaration.access = Access::Guarded;
        declaration.docs.id = None;
        *guard = Some(SIGNED_IN);
    }
    operations
}

fn describe_server(request: &Request, tiles: Option<&TileUrl>, public_url: Option<&str>) -> Result<Reply> {
    let fault_targets = request.operations.iter().filter(|operation| operation.is_for_clients());
    let routes: Vec<_> = fault_targets
        .map(|operation| json!({"method": operation.method.as_str(), "path": operation.path}))
        .collect();
    let tile_url = tiles.map(|tiles| &tiles.template);
    let version = env!("CARGO_PKG_VERSION");
    data(&json!({"version": version, "public_url": public_url, "tile_url": tile_url, "routes": routes}))
}

/// The APIs' envelope, for answers that need no schema in the OpenAPI file.
fn data(data: &impl serde::Serialize) -> Result<Reply> {
    reply::json(200, &reply::Data { data }).map(Reply::from)
}
