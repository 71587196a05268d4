//! From actix to an operation, and back.

use std::panic::AssertUnwindSafe;
use std::time::Instant;

use actix_web::dev::Payload;
use actix_web::http::header::{ALLOW, HeaderName};
use actix_web::http::{ConnectionType, Method};
use actix_web::{HttpRequest, HttpResponse, web};
use futures_util::FutureExt;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::body::Body;
use super::metrics::Metrics;
use super::operation::{Access, Operation};
use super::reply::{Content, Reply};
use super::request::Request;
use super::{device, exchange, failure, operator, platform};
use crate::app::Workspaces;
use crate::clock::unique_stamp;
use crate::domain::error::{Code, Error, Result};

pub struct App {
    pub workspaces: Workspaces,
    /// The first that fits a request wins, so a fixed segment must come before an id in its place.
    pub operations: &'static [Operation],
    pub metrics: Metrics,
    /// The requests that are running. Closed when the server is stopping.
    pub running: TaskTracker,
}

pub async fn handle(http: HttpRequest, payload: web::Payload, app: web::Data<App>) -> HttpResponse {
    let (app, id, started) = (app.into_inner(), Uuid::new_v4(), Instant::now());
    let (operation, routed) = route(app.operations, &http);
    let request = Request {
        app: app.clone(),
        http: http.clone(),
        operation,
        id,
        arrival: unique_stamp(),
        body: Body::default(),
    };
    let reporter = app.clone();
    // actix drops a handler whose client hangs up. A task of its own runs to its end.
    let task = app.running.spawn_local(Box::pin(async move {
        let served = AssertUnwindSafe(serve(request, payload.into_inner(), routed)).catch_unwind().await;
        let served = served.unwrap_or_else(|_| Err(Error::bug("the handler panicked")));
        let reply = served.unwrap_or_else(|error| failure::reply(&error, id));
        report(&reporter, &http, operation, id, &reply, started);
        reply
    }));
    let mut reply = task.await.unwrap_or_else(|error| failure::reply(&Error::bug(error), id));
    if reply.status == 405 {
        let allowed = same_route(app.operations, operation).map(|other| other.method.as_str());
        reply = reply.with(ALLOW, allowed.collect::<Vec<_>>().join(", "));
    }
    let mut response = reply.with(HeaderName::from_static("x-request-id"), id.to_string()).into_http();
    if app.running.is_closed() {
        response.head_mut().set_connection_type(ConnectionType::Close);
    }
    response
}

/// A request that fits no operation is still authenticated and logged, as a neighbour of it would be.
fn route(operations: &'static [Operation], http: &HttpRequest) -> (&'static Operation, Result<()>) {
    let (method, path) =
        (if http.method() == Method::HEAD { &Method::GET } else { http.method() }, http.path());
    let Some(first) = operations.iter().find(|operation| operation.fits(path)) else {
        let base = [platform::BASE, device::BASE].into_iter().find(|base| path.starts_with(base));
        let neighbour = operations
            .iter()
            .find(|other| other.method == Method::GET && other.path.starts_with(base.unwrap_or("/healthz")));
        let error = Error::new(Code::NotFound, "There is nothing at this path. /docs lists the operations.");
        return (neighbour.unwrap_or(&operations[0]), Err(error));
    };
    match same_route(operations, first).find(|operation| operation.method == method) {
        Some(operation) => (operation, Ok(())),
        None => (
            first,
            Err(Error::new(
                Code::MethodNotAllowed,
                format!("This path does not take {method}. See the Allow header."),
            )),
        ),
    }
}

fn same_route(
    operations: &'static [Operation],
    like: &Operation,
) -> impl Iterator<Item = &'static Operation> {
    operations.iter().filter(|other| other.path == like.path)
}

async fn serve(request: Request, payload: Payload, routed: Result<()>) -> Result<Reply> {
    if request.app.running.is_closed() && !request.operation.traits.answers_while_stopping {
        return Err(Error::new(Code::Overloaded, "The server is stopping. Retry shortly.").retry_after(1));
    }
    let admission = match request.operation.access {
        Access::Token(scope) => platform::admit(request, payload, scope, routed).await,
        Access::SdkKey => Box::pin(device::admit_install(request, payload, routed)).await,
        Access::Signature => Box::pin(device::admit_signed(request, payload, routed)).await,
        Access::Guard(check) => {
            routed?;
            check(&request).await?;
            return Box::pin(operator::answer(request, payload)).await;
        }
    };
    Ok(exchange::answer(admission?).await)
}

fn report(
    app: &App,
    http: &HttpRequest,
    operation: &Operation,
    request_id: Uuid,
    reply: &Reply,
    started: Instant,
) {
    // A dropped answer has no status, and must not pass for a 500.
    let status = if matches!(reply.content, Content::Dropped) { 0 } else { reply.status };
    let elapsed = started.elapsed();
    let is_routed = operation.fits(http.path()) && status != 405;
    app.metrics.count_request(operation.docs.id.filter(|_| is_routed).unwrap_or("other"), status, elapsed);
    let (method, path, duration_ms) =
        (http.method().as_str(), http.path(), elapsed.as_micros() as f64 / 1000.0);
    if (200..400).contains(&status) {
        tracing::debug!(%request_id, method, path, status, duration_ms, "request");
    } else {
        tracing::info!(%request_id, method, path, status, duration_ms, "request");
    }
}
