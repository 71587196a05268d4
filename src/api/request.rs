//! What a handler is given.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::http::header::{AUTHORIZATION, AsHeaderName};
use chrono::{DateTime, Utc};
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::body::Body;
use super::dispatch::App;
use super::operation::Operation;
use super::query::Query;
use crate::app::Settings;
use crate::domain::device::Device;
use crate::domain::device::decision::Decision;
use crate::domain::error::{Code, Error, Result};
use crate::domain::workspace::Workspace;
use crate::json::input::Object;
use crate::store::Connection;

pub struct Request {
    pub app: Arc<App>,
    pub http: HttpRequest,
    pub operation: &'static Operation,
    pub id: Uuid,
    /// From `clock::unique_stamp`.
    pub arrival: i64,
    pub body: Body,
}

/// A request within a workspace.
pub struct Call {
    pub request: Request,
    pub settings: Arc<Settings>,
    /// The device that signed it, as it was then.
    pub signer: Option<Box<Device>>,
    pub notes: RefCell<Notes>,
}

/// What a handler adds to the request's log entry.
#[derive(Default)]
pub struct Notes {
    pub safe_to_repeat: bool,
    pub device_id: Option<Uuid>,
    pub decisions: Option<Vec<Decision>>,
}

impl Request {
    pub fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        str::from_utf8(self.http.headers().get(name)?.as_bytes()).ok()
    }

    pub fn bearer_token(&self) -> Result<&str> {
        match self.header(AUTHORIZATION).and_then(|value| value.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
            _ => Err(Error::new(
                Code::Unauthenticated,
                "Send a token in the header Authorization: Bearer <token>.",
            )),
        }
    }

    /// The path segment that the route calls `{name}`.
    pub fn segment(&self, name: &str) -> Option<&str> {
        let mut pairs = self.operation.path.split('/').zip(self.http.path().split('/'));
        pairs
            .find(|(pattern, _)| {
                pattern.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) == Some(name)
            })
            .map(|pair| pair.1)
    }

    /// The id in the segment `{<resource>_id}`. A malformed one names nothing, so it is a 404.
    pub fn id(&self, resource: &str) -> Result<Uuid> {
        let id = self.segment(&format!("{resource}_id")).and_then(|text| text.parse::<Hyphenated>().ok());
        id.map(Hyphenated::into_uuid).ok_or_else(|| Error::not_found(resource))
    }

    pub fn query(&self) -> Result<Query> {
        Query::parse(self.http.query_string())
    }

    /// The JSON body. No body counts as `{}`.
    pub fn object(&self) -> Result<Object> {
        self.body.object(&self.http)
    }

    /// Lends a connection for reading.
    pub async fn read<T>(&self, work: impl AsyncFnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        self.app.workspaces.database.with(work).await
    }
}

impl Call {
    pub fn new(request: Request, settings: Arc<Settings>) -> Self {
        let notes = Notes { safe_to_repeat: request.operation.traits.safe_to_repeat, ..Notes::default() };
        Self { request, settings, signer: None, notes: notes.into() }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.settings.workspace
    }

    pub fn workspace_id(&self) -> Uuid {
        self.workspace().id
    }

    pub fn device(&self) -> Result<&Device> {
        self.signer.as_deref().ok_or_else(|| Error::bug("a device's operation was not signed"))
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.workspace().clock.now()
    }
}

impl Deref for Call {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.request
    }
}
