//! Health, metrics and the API's own documentation.

use std::sync::Arc;

use actix_web::http::header::LOCATION;
use utoipa_swagger_ui::Config;

use super::control::ADMIN_ONLY;
use super::openapi;
use super::operation::{Access, Operation, Route};
use super::reply::{JSON, Reply};
use super::request::Request;
use crate::domain::error::{Error, Result};

pub fn operations() -> Vec<Operation> {
    let public = |line| Route::new("", line, Access::PUBLIC);
    vec![
        // A supervisor that saw this fail would cut the running requests off.
        public("GET /healthz").answering_while_stopping().plain(async |_| Ok(healthy())),
        public("GET /readyz")
            .plain(async |request| request.app.workspaces.database.ping().await.map(|()| healthy())),
        public("GET /openapi.yaml").plain(specification),
        public("GET /docs").plain(async |_| Ok(Reply::empty(302).with(LOCATION, "docs/"))),
        public("GET /docs/").plain(documentation),
        public("GET /docs/{file}").plain(documentation),
        Route::new("", "GET /metrics", ADMIN_ONLY).plain(metrics),
    ]
}

fn healthy() -> Reply {
    Reply::new(200, JSON, r#"{"status":"ok"}"#)
}

async fn specification(request: &Request) -> Result<Reply> {
    Ok(Reply::new(200, "application/yaml; charset=utf-8", openapi::yaml(request.app.operations)?))
}

async fn documentation(request: &Request) -> Result<Reply> {
    // By default Swagger UI sends the file's address to an outside validator.
    let config = Arc::new(Config::from("../openapi.yaml").use_base_layout().validator_url("none"));
    let file =
        utoipa_swagger_ui::serve(request.segment("file").unwrap_or_default(), config).map_err(Error::bug)?;
    let file = file.ok_or_else(|| Error::not_found("file"))?;
    Ok(Reply::new(200, file.content_type, file.bytes.into_owned()))
}

async fn metrics(request: &Request) -> Result<Reply> {
    let text = request.app.metrics.render(request.app.workspaces.database.pool_use())?;
    Ok(Reply::new(200, "application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}
