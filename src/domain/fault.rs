use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;
use validator::Validate;

use super::error::Result;
use super::named::named_enum;
use crate::json::input::{self, Object};
use crate::json::problems::Problems;

named_enum! {
    FaultKind {
        DropRequest = "drop_request",
        DropResponse = "drop_response",
        DelayResponse = "delay_response",
        Hold = "hold",
        ErrorBefore = "error_before",
        ErrorAfter = "error_after",
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema, sqlx::FromRow)]
pub struct Fault {
    pub id: Uuid,
    pub kind: FaultKind,
    #[schema(required)]
    pub method: Option<String>,
    #[schema(required)]
    pub path: Option<String>,
    #[schema(required)]
    pub status: Option<i32>,
    #[schema(required)]
    pub seconds: Option<f64>,
    pub times: i64,
    /// How many matching requests are still to pass first.
    pub skip: i64,
    /// How many requests it is still to apply to.
    pub remaining: i64,
    pub created_at: DateTime<Utc>,
}

#[derive(Deserialize, Validate, ToSchema)]
#[schema(example = json!({"kind": "drop_response", "method": "POST", "path": "/platform/v1/campaigns/*/notifications"}))]
pub struct FaultInput {
    #[validate(required)]
    #[schema(value_type = FaultKind, required)]
    kind: Option<FaultKind>,
    /// Default: any method.
    method: Option<String>,
    /// A whole path, in which `*` stands for one segment. Default: any path.
    #[validate(length(min = 1, max = 255))]
    #[schema(min_length = 1, max_length = 255)]
    path: Option<String>,
    /// For the two error kinds: 500, 502, 503 (the default) or 504, and 429 for `error_before`.
    status: Option<i32>,
    /// How long `hold` and `delay_response` wait, or the `Retry-After` of a 429 or 503 (default 1).
    #[validate(range(exclusive_min = 0.0, max = 120.0, message = "Send a number above 0 and at most 120."))]
    #[schema(exclusive_minimum = 0, maximum = 120)]
    seconds: Option<f64>,
    /// How many requests it applies to. Default 1.
    #[validate(range(min = 1, max = 1_000_000_000))]
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    times: Option<i64>,
    /// How many matching requests pass first. Default 0.
    #[validate(range(min = 0, max = 1_000_000_000))]
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    skip: Option<i64>,
}

impl Fault {
    /// `routes` are the methods and path patterns that faults can apply to.
    pub fn create(id: Uuid, body: Object, routes: &[(&str, &str)], now: DateTime<Utc>) -> Result<Self> {
        let (input, mut problems) = input::read::<FaultInput>(body)?;
        let Some(kind) = input.kind else { return Err(problems.into()) };
        let is_error = matches!(kind, FaultKind::ErrorBefore | FaultKind::ErrorAfter);
        let times = input.times.unwrap_or(1);
        let fault = Self {
            id,
            kind,
            method: input.method.map(|method| method.to_ascii_uppercase()),
            path: input.path,
            status: input.status.or(is_error.then_some(503)),
            seconds: input.seconds,
            times,
            skip: input.skip.unwrap_or(0),
            remaining: times,
            created_at: now,
        };
        fault.check_effect(&mut problems);
        fault.check_target(routes, &mut problems);
        problems.into_result()?;
        Ok(fault)
    }

    fn check_effect(&self, problems: &mut Problems) {
        use FaultKind::*;
        match (self.kind, self.status) {
            (_, None) | (ErrorBefore, Some(429)) | (ErrorBefore | ErrorAfter, Some(500 | 502..=504)) => {}
            (ErrorBefore, _) => problems.add("status", "Send 429, 500, 502, 503 or 504."),
            (ErrorAfter, _) => problems.add("status", "Send 500, 502, 503 or 504."),
            _ => problems.add("status", "Only error_before and error_after take a status. Leave it out."),
        }
        match (self.kind, self.seconds) {
            _ if problems.has("seconds") => {}
            (DelayResponse | Hold, None) => problems.add("seconds", "Send how many seconds to wait."),
            (DropRequest | DropResponse, Some(_)) => {
                problems.add("seconds", "A connection is dropped at once. Leave this out.");
            }
            (ErrorBefore | ErrorAfter, Some(seconds)) if seconds.fract() != 0.0 => {
                problems.add("seconds", "Retry-After counts whole seconds. Send a whole number.");
            }
            _ => {}
        }
    }

    /// A fault that can never fire would let a test pass without testing anything.
    fn check_target(&self, routes: &[(&str, &str)], problems: &mut Problems) {
        let fits = |wanted: &str, segment: &str| match wanted {
            "*" => true,
            _ if segment.starts_with('{') => Uuid::try_parse(wanted).is_ok(),
            _ => wanted == segment,
        };
        let mut reached = routes.iter().filter(|(_, pattern)| self.path_fits(pattern, fits)).peekable();
        if reached.peek().is_none() {
            problems.add(
                "path",
                "This matches no route. Send a whole path, such as /platform/v1/campaigns/*/publish.",
            );
        } else if !reached.any(|(method, _)| self.method.as_ref().is_none_or(|wanted| wanted == method)) {
            let is_known = routes.iter().any(|(method, _)| self.method.as_deref() == Some(method));
            let field = if is_known { "path" } else { "method" };
            problems.add(field, "No route has this method and path. Change one, or leave it out.");
        }
    }

    pub fn matches(&self, method: &str, path: &str) -> bool {
        self.method.as_ref().is_none_or(|wanted| wanted == method)
            && self.path_fits(path, |wanted, segment| wanted == "*" || wanted.eq_ignore_ascii_case(segment))
    }

    fn path_fits(&self, path: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
        self.path.as_ref().is_none_or(|wanted| {
            wanted.split('/').count() == path.split('/').count()
                && wanted.split('/').zip(path.split('/')).all(|(wanted, segment)| fits(wanted, segment))
        })
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.seconds.unwrap_or(1.0))
    }
}
