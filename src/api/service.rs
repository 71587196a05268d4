//! Health, metrics and the API's own documentation.

use std::rc::Rc;

use actix_web::http::header::LOCATION;

use super::control::OPERATOR;
use super::operation::{Operation, Route};
use super::reply::{JSON, Reply};
use super::request::Request;
use super::{openapi, swagger_ui};
use crate::domain::error::Result;

pub fn operations() -> Vec<Operation> {
    vec![
        // A supervisor that saw this fail would cut the running requests off.
        Route::public("GET /healthz").answering_while_stopping().plain(async |_| Ok(healthy())),
        Route::public("GET /readyz").plain(ready),
        Route::public("GET /openapi.yaml").plain(specification),
        Route::public("GET /docs").plain(async |_| Ok(Reply::empty(302).with(LOCATION, "docs/"))),
        Route::public("GET /docs/").plain(swagger_ui::file),
        Route::public("GET /docs/{file}").plain(swagger_ui::file),
        Route::guarded("", "GET /metrics", OPERATOR).plain(metrics),
    ]
}

fn healthy() -> Reply {
    Reply::new(200, JSON, r#"{"status":"ok"}"#)
}

async fn ready(request: Rc<Request>) -> Result<Reply> {
    request.app.look_up(async |db| Ok(db.ping().await?)).await.map(|()| healthy())
}

async fn specification(request: Rc<Request>) -> Result<Reply> {
    Ok(Reply::new(200, "application/yaml; charset=utf-8", openapi::yaml(request.operations)?))
}

async fn metrics(request: Rc<Request>) -> Result<Reply> {
    request.operator.forbid_token(true, "read the metrics of the whole server")?;
    let text = request.app.render_metrics()?;
    Ok(Reply::new(200, "application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}
