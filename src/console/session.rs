//! Signing in and out.
//!
//! A session and a one-time link are each a pass: a random secret whose digest is kept in Postgres, so
//! that every replica honours it and none does once it is spent. The digest is keyed by the admin
//! token, so changing that token signs everybody out.

use actix_web::cookie::time::Duration;
use actix_web::cookie::{Cookie, SameSite};
use actix_web::http::header::{HOST, ORIGIN, SET_COOKIE};
use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{API, data, same_origin};
use crate::api::operation::{Access, Operation, Route};
use crate::api::reply::Reply;
use crate::api::request::Request;
use crate::app::Workspaces;
use crate::clock::real_now;
use crate::domain::device::signature::hmac_sha256;
use crate::domain::error::{Code, Error, Result};
use crate::store::console_passes;

struct Pass {
    purpose: &'static str,
    lasts: TimeDelta,
}

const SESSION: Pass = Pass { purpose: "session", lasts: TimeDelta::days(7) };
const LINK: Pass = Pass { purpose: "link", lasts: TimeDelta::days(1) };

impl Pass {
    async fn issue(&self, workspaces: &Workspaces) -> Result<String> {
        let secret = const_hex::encode(rand::random::<[u8; 16]>());
        let (digest, now) = (self.digest(workspaces, &secret), real_now());
        workspaces
            .database
            .with(async |db| console_passes::insert(db, &digest, now + self.lasts, now).await)
            .await?;
        Ok(secret)
    }

    async fn is_good(&self, workspaces: &Workspaces, secret: &str) -> Result<bool> {
        let digest = self.digest(workspaces, secret);
        workspaces.database.with(async |db| console_passes::exists(db, &digest, real_now()).await).await
    }

    /// Whether it was good until now.
    async fn spend(&self, workspaces: &Workspaces, secret: &str) -> Result<bool> {
        let digest = self.digest(workspaces, secret);
        workspaces.database.with(async |db| console_passes::delete(db, &digest, real_now()).await).await
    }

    fn digest(&self, workspaces: &Workspaces, secret: &str) -> [u8; 32] {
        let key = workspaces.credentials.admin_token.as_bytes();
        hmac_sha256(key, &[self.purpose.as_bytes(), b" ", secret.as_bytes()])
    }
}

pub(super) fn operations() -> Vec<Operation> {
    let own_page = Access::Guard(|request| Box::pin(async { same_origin::require(request) }));
    let route = |line| Route::new(API, line, own_page);
    vec![
        route("GET /session")
            .plain(async |request| data(&json!({"signed_in": is_signed_in(request).await?}))),
        route("POST /session").plain(sign_in),
        route("DELETE /session").plain(sign_out),
    ]
}

/// A path that signs in whoever opens it first. The secret is in the fragment, which no log or link
/// preview sees.
pub async fn one_time_link(workspaces: &Workspaces) -> Result<String> {
    Ok(format!("/console/#/link/{}", LINK.issue(workspaces).await?))
}

pub(super) async fn require(request: &Request) -> Result<()> {
    same_origin::require(request)?;
    let refusal = || Error::new(Code::Unauthenticated, "Sign in to the console first.");
    is_signed_in(request).await?.then_some(()).ok_or_else(refusal)
}

async fn is_signed_in(request: &Request) -> Result<bool> {
    match request.http.cookie(&cookie_name(request)) {
        Some(cookie) => SESSION.is_good(&request.app.workspaces, cookie.value()).await,
        None => Ok(false),
    }
}

async fn sign_in(request: &Request) -> Result<Reply> {
    let (workspaces, body) = (&request.app.workspaces, request.object()?);
    let text = |field| body.get(field).and_then(Value::as_str).map(str::trim);
    let (is_welcome, refusal) = match text("link") {
        Some(link) => (
            LINK.spend(workspaces, link).await?,
            "This link was used or has expired. Sign in with the admin token.",
        ),
        None => (
            workspaces.credentials.is_admin(text("admin_token").unwrap_or_default()),
            "This is not the admin token.",
        ),
    };
    if !is_welcome {
        return Err(Error::new(Code::Unauthenticated, refusal));
    }
    Ok(with_cookie(request, &SESSION.issue(workspaces).await?, SESSION.lasts))
}

async fn sign_out(request: &Request) -> Result<Reply> {
    if let Some(cookie) = request.http.cookie(&cookie_name(request)) {
        SESSION.spend(&request.app.workspaces, cookie.value()).await?;
    }
    Ok(with_cookie(request, "", TimeDelta::zero()))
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
