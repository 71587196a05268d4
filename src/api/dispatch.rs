//! From actix to an operation, and back.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use actix_web::dev::Payload;
use actix_web::http::header::{ALLOW, HeaderName};
use actix_web::http::{ConnectionType, Method};
use actix_web::{HttpRequest, HttpResponse, web};
use futures_util::FutureExt;
use uuid::Uuid;

use super::body::RawBody;
use super::declaration::{Access, DEVICE_BASE, Declaration, PLATFORM_BASE};
use super::operation::Operation;
use super::query::QueryString;
use super::reply::{Content, Reply};
use super::request::Request;
use super::{device_checks, exchange, failure, operator, platform_checks};
use crate::app::App;
use crate::clock::unique_stamp;
use crate::domain::error::{Code, Error, Result};
use crate::domain::operator::Operator;

pub struct Dispatcher {
    app: Arc<App>,
    /// The first that fits a request wins, so a fixed segment must come before an id in its place.
    operations: &'static [Operation],
    declarations: &'static [&'static Declaration],
}

impl Dispatcher {
    pub fn new(app: Arc<App>, operations: Vec<Operation>) -> Self {
        let operations: &[Operation] = operations.leak();
        let declarations =
            operations.iter().map(|operation| &operation.declaration).collect::<Vec<_>>().leak();
        Self { app, operations, declarations }
    }

    /// A request that fits no operation is still authenticated and logged, as a neighbour of it would be.
    fn route(&self, http: &HttpRequest) -> (&'static Operation, Result<()>) {
        let method = if http.method() == Method::HEAD { &Method::GET } else { http.method() };
        let Some(first) = self.operations.iter().find(|operation| operation.declaration.fits(http.path()))
        else {
            let error =
                Error::new(Code::NotFound, "There is nothing at this path. /docs lists the operations.");
            return (self.neighbour_of(http.path()), Err(error));
        };
        let message = || format!("This path does not take {method}. See the Allow header.");
        match self.on_route_of(first).find(|operation| operation.declaration.method == method) {
            Some(operation) => (operation, Ok(())),
            None => (first, Err(Error::new(Code::MethodNotAllowed, message()))),
        }
    }

    fn neighbour_of(&self, path: &str) -> &'static Operation {
        let base = [PLATFORM_BASE, DEVICE_BASE].into_iter().find(|base| path.starts_with(base));
        let is_neighbour = |Operation { declaration, .. }: &&Operation| {
            declaration.method == Method::GET && declaration.path.starts_with(base.unwrap_or("/healthz"))
        };
        self.operations.iter().find(is_neighbour).unwrap_or(&self.operations[0])
    }

    fn on_route_of(&self, like: &Operation) -> impl Iterator<Item = &'static Operation> {
        self.operations.iter().filter(|other| other.declaration.path == like.declaration.path)
    }

    fn methods_beside(&self, operation: &Operation) -> String {
        let methods = self.on_route_of(operation).map(|other| other.declaration.method.as_str());
        methods
            .map(|method| if method == "GET" { "GET, HEAD" } else { method })
            .collect::<Vec<_>>()
            .join(", ")
    }
}

pub async fn handle(
    http: HttpRequest,
    payload: web::Payload,
    dispatcher: web::Data<Dispatcher>,
) -> HttpResponse {
    let id = Uuid::new_v4();
    let started = Instant::now();
    let (operation, routed) = dispatcher.route(&http);
    let request = Request {
        app: dispatcher.app.clone(),
        http: http.clone(),
        operation: &operation.declaration,
        operations: dispatcher.declarations,
        id,
        arrival: unique_stamp(),
        operator: Operator::Nobody,
        query: QueryString::split(http.query_string()),
        body: RawBody::default(),
    };
    let app = dispatcher.app.clone();
    // actix drops a handler whose client hangs up. A task of its own runs to its end.
    let task = dispatcher.app.running.spawn_local(Box::pin(async move {
        let served =
            AssertUnwindSafe(serve(operation, request, payload.into_inner(), routed)).catch_unwind().await;
        let served = served.unwrap_or_else(|_| Err(Error::bug("the handler panicked")));
        let reply = served.unwrap_or_else(|error| failure::reply(&error, id));
        report(&app, &http, &operation.declaration, id, &reply, started);
        reply
    }));
    let mut reply = task.await.unwrap_or_else(|error| failure::reply(&Error::bug(error), id));
    if reply.status == 405 {
        reply = reply.with(ALLOW, dispatcher.methods_beside(operation));
    }
    let mut response = reply.with(HeaderName::from_static("x-request-id"), id.to_string()).into_http();
    if dispatcher.app.running.is_closed() {
        response.head_mut().set_connection_type(ConnectionType::Close);
    }
    response
}

async fn serve(
    operation: &'static Operation,
    request: Request,
    payload: Payload,
    routed: Result<()>,
) -> Result<Reply> {
    if request.app.running.is_closed() && !request.operation.traits.answers_while_stopping {
        return Err(Error::new(Code::Overloaded, "The server is stopping. Retry shortly.").retry_after(1));
    }
    let checked = match request.operation.access {
        Access::Token(scope) => platform_checks::check(operation, request, payload, scope, routed).await,
        Access::SdkKey => Box::pin(device_checks::check_install(request, payload, routed)).await,
        Access::Signature => Box::pin(device_checks::check_signed(request, payload, routed)).await,
        Access::Guarded => {
            routed?;
            return Box::pin(operator::answer(operation, request, payload)).await;
        }
    };
    Ok(exchange::answer(operation, checked?).await)
}

fn report(
    app: &App,
    http: &HttpRequest,
    operation: &Declaration,
    request_id: Uuid,
    reply: &Reply,
    started: Instant,
) {
    // A dropped answer has no status, and must not pass for a 500.
    let status = if matches!(reply.content, Content::Dropped) { 0 } else { reply.status };
    let elapsed = started.elapsed();
    let is_routed = operation.fits(http.path()) && status != 405;
    app.metrics.count_request(operation.docs.id.filter(|_| is_routed).unwrap_or("other"), status, elapsed);
    let method = http.method().as_str();
    let duration_ms = elapsed.as_micros() as f64 / 1000.0;
    if (200..400).contains(&status) {
        tracing::debug!(%request_id, method, path = http.path(), status, duration_ms, "request");
    } else {
        tracing::info!(%request_id, method, path = http.path(), status, duration_ms, "request");
    }
}
