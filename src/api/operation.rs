//! An operation: its route, who may call it, its handler, and what the OpenAPI file says of it.
//!
//! A handler that changes something is given a `Transaction`, which only the idempotency function
//! can make, and returns an answer that can be stored. So no change can go around that function.

use actix_web::http::Method;
use futures_util::future::LocalBoxFuture;
use utoipa::ToSchema;

use super::openapi::{BodyDoc, Docs, Parameter};
use super::reply::{IntoReply, Reply, Storable};
use super::request::{Call, Request};
use crate::domain::error::Result;
use crate::domain::record::Response;
use crate::domain::token::Scope;
use crate::idempotency::{Gate, Transaction};

pub struct Operation {
    pub method: Method,
    /// Segments in braces stand for any text.
    pub path: String,
    pub access: Access,
    pub handler: Handler,
    pub traits: Traits,
    pub docs: Docs,
}

#[derive(Clone, Copy)]
pub enum Access {
    /// An API token, with this scope if one is named.
    Token(Option<Scope>),
    /// A workspace's SDK key, in the body.
    SdkKey,
    /// A device's signature.
    Signature,
    /// Whoever passes this check. The workspace, if there is one, is in the path.
    Guard(for<'a> fn(&'a Request) -> Future<'a, ()>),
}

impl Access {
    pub const PUBLIC: Self = Self::Guard(|_| Box::pin(async { Ok(()) }));
}

type Future<'a, T> = LocalBoxFuture<'a, Result<T>>;
type PlainFn = dyn for<'a> Fn(&'a Request) -> Future<'a, Reply> + Send + Sync;
type ReadFn = dyn for<'a> Fn(&'a Call) -> Future<'a, Reply> + Send + Sync;
type ChangeFn = dyn for<'a, 'b> Fn(&'a mut Transaction<'b>, &'a Call) -> Future<'a, Response> + Send + Sync;

pub enum Handler {
    /// Belongs to no workspace.
    Plain(Box<PlainFn>),
    Read(Box<ReadFn>),
    Change(Box<ChangeFn>),
}

#[derive(Default)]
pub struct Traits {
    pub gate: Gate,
    /// Running it twice does no harm, so the audit does not ask for a key.
    pub safe_to_repeat: bool,
    /// Its answer must not be kept, so it runs whatever the key.
    pub ignores_keys: bool,
    /// It is still served once the server has begun to stop.
    pub answers_while_stopping: bool,
    /// Its body is a large file, which this function sizes up before the key is looked at.
    pub upload: Option<fn(&Request) -> Upload>,
}

pub struct Upload {
    pub dry_run: bool,
    /// Compared, along with the bytes, to tell a retry from another request.
    pub options: String,
    pub mebibytes: u32,
}

/// An operation that still lacks its handler.
pub struct Route {
    method: Method,
    path: String,
    access: Access,
    traits: Traits,
    docs: Docs,
}

impl Route {
    /// `line` is a method and a path, such as `GET /campaigns`.
    pub fn new(base: &str, line: &str, access: Access) -> Self {
        let (method, path) = line.split_once(' ').expect("a route is a method and a path");
        let method = method.parse().expect("a route starts with a method");
        Self {
            method,
            path: format!("{base}{path}"),
            access,
            traits: Traits::default(),
            docs: Docs::default(),
        }
    }

    /// Lists it in the OpenAPI file.
    pub fn named(mut self, id: &'static str, summary: &'static str) -> Self {
        (self.docs.id, self.docs.summary) = (Some(id), summary);
        self
    }

    pub fn described(mut self, description: &'static str) -> Self {
        self.docs.description = Some(description);
        self
    }

    pub fn query(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        self.docs.query.extend(parameters);
        self
    }

    pub fn body<T: ToSchema>(mut self) -> Self {
        self.docs.body = Some(BodyDoc::of::<T>());
        self
    }

    /// As `body`, with every field optional and without those that are `fixed`.
    pub fn patch_body<T: ToSchema>(mut self, fixed: &[&str]) -> Self {
        self.docs.body = Some(BodyDoc::patch_of::<T>(fixed));
        self
    }

    pub fn upload(mut self, size_up: fn(&Request) -> Upload) -> Self {
        (self.traits.upload, self.docs.body) = (Some(size_up), Some(BodyDoc::location_file()));
        self
    }

    pub fn safe_to_repeat(mut self) -> Self {
        self.traits.safe_to_repeat = true;
        self
    }

    pub fn ignoring_keys(mut self) -> Self {
        self.traits.ignores_keys = true;
        self
    }

    pub fn answering_while_stopping(mut self) -> Self {
        self.traits.answers_while_stopping = true;
        self
    }

    pub fn exclusive(mut self) -> Self {
        self.traits.gate = Gate::Exclusive;
        self
    }

    pub fn plain<R: IntoReply>(
        self,
        handler: impl AsyncFn(&Request) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Operation {
        self.handled::<R>(Handler::Plain(Box::new(move |request| {
            Box::pin(async move { handler(request).await?.into_reply() })
        })))
    }

    pub fn reads<R: IntoReply>(
        self,
        handler: impl AsyncFn(&Call) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Operation {
        self.handled::<R>(Handler::Read(Box::new(move |call| {
            Box::pin(async move { handler(call).await?.into_reply() })
        })))
    }

    pub fn changes<R: Storable>(
        self,
        handler: impl AsyncFn(&mut Transaction<'_>, &Call) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Operation {
        self.handled::<R>(Handler::Change(Box::new(move |tx, call| {
            Box::pin(async move { handler(tx, call).await?.into_response() })
        })))
    }

    fn handled<R: IntoReply>(self, handler: Handler) -> Operation {
        let Self { method, path, access, traits, mut docs } = self;
        docs.success = R::docs();
        Operation { method, path, access, handler, traits, docs }
    }
}

impl Operation {
    pub fn fits(&self, path: &str) -> bool {
        let (mut pattern, mut actual) = (self.path.split('/'), path.split('/'));
        loop {
            match (pattern.next(), actual.next()) {
                (None, None) => return true,
                (Some(wanted), Some(segment))
                    if wanted == segment || (wanted.starts_with('{') && !segment.is_empty()) => {}
                _ => return false,
            }
        }
    }

    /// Whether the clients under test call it, so that faults and the request log apply.
    pub fn is_for_clients(&self) -> bool {
        !matches!(self.access, Access::Guard(_))
    }

    pub fn takes_key(&self) -> bool {
        self.is_for_clients() && matches!(self.handler, Handler::Change(_)) && !self.traits.ignores_keys
    }

    pub fn is_for_devices(&self) -> bool {
        matches!(self.access, Access::SdkKey | Access::Signature)
    }
}
