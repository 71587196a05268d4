//! Why a request failed. HTTP statuses are chosen later, at the edge.

use std::fmt::Display;
use std::ops::Deref;

use super::named::named_enum;
use crate::json::problems::Problems;

pub type Result<T, E = Error> = std::result::Result<T, E>;

named_enum! {
    #[schema(as = ErrorCode)]
    #[expect(clippy::enum_variant_names, reason = "each is named as on the wire")]
    Code {
        BadRequest = "bad_request",
        InvalidIdempotencyKey = "invalid_idempotency_key",
        Unauthenticated = "unauthenticated",
        Forbidden = "forbidden",
        LimitExceeded = "limit_exceeded",
        NotFound = "not_found",
        MethodNotAllowed = "method_not_allowed",
        RequestTimeout = "request_timeout",
        RequestInProgress = "request_in_progress",
        WorkspaceReset = "workspace_reset",
        PayloadTooLarge = "payload_too_large",
        UnsupportedMediaType = "unsupported_media_type",
        ValidationFailed = "validation_failed",
        IdempotencyKeyReused = "idempotency_key_reused",
        RateLimited = "rate_limited",
        ServerError = "server_error",
        Overloaded = "overloaded",
        MissingSignature = "missing_signature",
        InvalidKey = "invalid_key",
        InvalidSignature = "invalid_signature",
        CredentialRevoked = "credential_revoked",
        TimestampOutOfRange = "timestamp_out_of_range",
        UnknownLocation = "unknown_location",
        UnknownNotification = "unknown_notification",
        InvalidTestDeviceCode = "invalid_test_device_code",
    }
}

/// Boxed, so that a `Result` stays small.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
pub struct Details {
    pub code: Code,
    pub message: String,
    pub problems: Option<Problems>,
    pub limit: Option<&'static str>,
    pub retry_after: Option<u32>,
    pub server_time: Option<i64>,
    /// For the server's log only.
    pub cause: Option<String>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            code,
            message,
            problems: None,
            limit: None,
            retry_after: None,
            server_time: None,
            cause: None,
        }))
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(Code::NotFound, format!("There is no such {what}. Check the id."))
    }

    pub fn invalid(path: impl Into<String>, message: impl Into<String>) -> Self {
        Problems::one(path, message).into()
    }

    pub fn limit_exceeded(limit: &'static str, most: i64) -> Self {
        let message =
            format!("This would pass the workspace's {limit} of {most}. Make room, or raise the limit.");
        let mut error = Self::new(Code::LimitExceeded, message);
        error.0.limit = Some(limit);
        error
    }

    pub fn overloaded(cause: impl Display) -> Self {
        let message = "The server or its database is away or busy. Retry shortly, with the same key.";
        Self::new(Code::Overloaded, message).retry_after(1).caused_by(cause)
    }

    pub fn bug(cause: impl Display) -> Self {
        let message = "The server failed. Its log has the cause under this request id.";
        Self::new(Code::ServerError, message).caused_by(cause)
    }

    pub fn with_problems(mut self, problems: Problems) -> Self {
        self.0.problems = Some(problems);
        self
    }

    pub fn retry_after(mut self, seconds: u32) -> Self {
        self.0.retry_after = Some(seconds);
        self
    }

    pub fn with_server_time(mut self, unix_seconds: i64) -> Self {
        self.0.server_time = Some(unix_seconds);
        self
    }

    /// In the codes that the mobile SDKs act on. One that they do not know would jam their queue.
    pub fn for_device(self) -> Self {
        match self.code {
            Code::BadRequest | Code::UnsupportedMediaType => Self::invalid("body", self.0.message),
            Code::InvalidIdempotencyKey => Self::invalid("Idempotency-Key", self.0.message),
            Code::Unauthenticated | Code::WorkspaceReset => Self::new(Code::InvalidKey, self.0.message),
            _ => self,
        }
    }

    fn caused_by(mut self, cause: impl Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    /// Whether the server is at fault, and not the request.
    pub fn is_ours(&self) -> bool {
        matches!(self.code, Code::ServerError | Code::Overloaded)
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.cause.as_ref().unwrap_or(&self.message))
    }
}

impl std::error::Error for Error {}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        let (path, first) = problems.iter().next().unwrap_or_default();
        let message = match problems.iter().count() {
            1 => format!("{path}: {first}"),
            count => format!("{path}: {first} See errors for all {count} problems."),
        };
        Self::new(Code::ValidationFailed, message).with_problems(problems)
    }
}
