//! Signing in and out.

use std::rc::Rc;

use actix_web::cookie::time::Duration;
use actix_web::cookie::{Cookie, SameSite};
use actix_web::http::header::{HOST, ORIGIN, SET_COOKIE};
use chrono::TimeDelta;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{API, data, same_origin};
use crate::api::operation::{Guard, Operation, Route};
use crate::api::reply::Reply;
use crate::api::request::Request;
use crate::app::App;
use crate::app::passes::{LINK, SESSION};
use crate::domain::error::{Code, Error, Result};
use crate::domain::operator::Operator;
use crate::json::input::Body;

pub(super) fn operations() -> Vec<Operation> {
    let own_page: Guard =
        |request| Box::pin(async { same_origin::require(request).map(|()| Operator::Nobody) });
    let route = |line| Route::guarded(API, line, own_page);
    vec![
        route("GET /session").plain(describe),
        route("POST /session").plain(sign_in),
        route("DELETE /session").plain(sign_out),
    ]
}

/// A path that signs in whoever opens it first. The secret is in the fragment, which no log or link
/// preview sees.
pub async fn one_time_link(app: &App) -> Result<String> {
    Ok(format!("/console/#/link/{}", LINK.issue(app, &Operator::Admin).await?))
}

pub(super) async fn require(request: &Request) -> Result<Operator> {
    same_origin::require(request)?;
    match signed_in(request).await? {
        Operator::Nobody => Err(Error::new(Code::Unauthenticated, "Sign in to the console first.")),
        operator => Ok(operator),
    }
}

async fn signed_in(request: &Request) -> Result<Operator> {
    match request.http.cookie(&cookie_name(request)) {
        Some(cookie) => SESSION.holder(&request.app, cookie.value()).await,
        None => Ok(Operator::Nobody),
    }
}

async fn describe(request: Rc<Request>) -> Result<Reply> {
    data(&match signed_in(&request).await? {
        Operator::Nobody => json!({"signed_in": false}),
        Operator::Admin => json!({"signed_in": true}),
        Operator::Token { workspace, .. } => json!({"signed_in": true, "workspace_id": workspace}),
    })
}

#[derive(Deserialize, ToSchema)]
struct SignIn {
    link: Option<String>,
    /// Or a token with the scope `control`.
    admin_token: Option<String>,
}

async fn sign_in(request: Rc<Request>, body: Body<SignIn>) -> Result<Reply> {
    let app = &request.app;
    let SignIn { link, admin_token } = body.valid()?;
    let operator = match link {
        Some(link) if LINK.spend(app, &link).await? => Operator::Admin,
        Some(_) => {
            let message = "This link was used or has expired. Sign in with the admin token.";
            return Err(Error::new(Code::Unauthenticated, message));
        }
        None => app.identify_operator(&admin_token.unwrap_or_default()).await?,
    };
    Ok(with_cookie(&request, &SESSION.issue(app, &operator).await?, SESSION.lasts))
}

async fn sign_out(request: Rc<Request>) -> Result<Reply> {
    if let Some(cookie) = request.http.cookie(&cookie_name(&request)) {
        SESSION.spend(&request.app, cookie.value()).await?;
    }
    Ok(with_cookie(&request, "", TimeDelta::zero()))
}

/// With no `Path`, the cookie goes only to the console's API, wherever a proxy has put it.
fn with_cookie(request: &Request, secret: &str, lasts: TimeDelta) -> Reply {
    let cookie = Cookie::build(cookie_name(request), secret)
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(request.header(ORIGIN).is_some_and(|origin| origin.starts_with("https:")))
        .max_age(Duration::seconds(lasts.num_seconds()));
    Reply::empty(204).with(SET_COOKIE, cookie.finish().to_string())
}

/// Cookies ignore ports, so two servers on one machine need two names.
fn cookie_name(request: &Request) -> String {
    let port = request.header(HOST).and_then(|host| host.rsplit_once(':')?.1.parse::<u16>().ok());
    format!("bubbl_console_{}", port.unwrap_or_default())
}
