//! Arming a fault. One that could never do what it says is refused, or a test would pass untested.

use chrono::{DateTime, Utc};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Fault;
use super::FaultKind::{self, *};
use crate::domain::error::Result;
use crate::json::input::Body;
use crate::json::problems::Problems;

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"kind": "drop_response", "method": "POST", "path": "/platform/v1/campaigns/*/notifications"}))]
pub struct FaultInput {
    #[schema(value_type = FaultKind, required)]
    kind: Option<FaultKind>,
    /// Default: any method.
    method: Option<String>,
    /// A whole path, in which `*` stands for one segment. Default: any path.
    #[schema(min_length = 1, max_length = 255)]
    path: Option<String>,
    /// For the two error kinds: 500, 502, 503 (the default) or 504. `error_before` also takes 401, 403,
    /// 409, 422 and 429.
    status: Option<i32>,
    /// For the two error kinds: any `code` to send. Default: the usual one for the status.
    #[schema(min_length = 1, max_length = 100)]
    code: Option<String>,
    /// For the two error kinds: send a page of HTML, as a proxy would, in place of JSON.
    html: Option<bool>,
    /// How long `hold` and `delay_response` wait, or the `Retry-After` of a 409 (default 2), 429 or 503 (1).
    #[schema(exclusive_minimum = 0, maximum = 120)]
    seconds: Option<f64>,
    /// Apply only to the first attempt of each change, and never to a read or a retry.
    each_change: Option<bool>,
    /// The chance that it applies to a matching request.
    #[schema(exclusive_minimum = 0, maximum = 1)]
    probability: Option<f64>,
    /// With `probability`: the same seed picks the same requests. Default: a random one.
    seed: Option<i64>,
    /// How many requests it applies to, or null for all until it is disarmed. Default 1, or null with
    /// `each_change` or `probability`.
    #[schema(minimum = 1, maximum = 1_000_000_000)]
    times: Option<i64>,
    /// How many matching requests pass first. Default 0.
    #[schema(minimum = 0, maximum = 1_000_000_000)]
    skip: Option<i64>,
}

/// A method and a path pattern that faults can apply to.
pub struct Route<'a> {
    pub method: &'a str,
    pub pattern: &'a str,
    pub is_change: bool,
}

impl Fault {
    pub fn create(id: Uuid, body: Body<FaultInput>, routes: &[Route], now: DateTime<Utc>) -> Result<Self> {
        let names_times = body.fields.contains_key("times");
        let (input, mut problems) = body.read()?;
        let Some(kind) = input.kind else { return Err(problems.into()) };
        let each_change = input.each_change.unwrap_or(false);
        let lasts_by_default = each_change || input.probability.is_some();
        let times = if names_times || lasts_by_default { input.times } else { Some(1) };
        // The last bits of an id are random.
        let random_seed = i64::from(id.as_u128() as u32);
        let fault = Self {
            id,
            kind,
            method: input.method.map(|method| method.to_ascii_uppercase()),
            path: input.path,
            status: input.status.or(matches!(kind, ErrorBefore | ErrorAfter).then_some(503)),
            code: input.code,
            html: input.html.unwrap_or(false),
            seconds: input.seconds,
            each_change,
            probability: input.probability,
            seed: input.seed.or(input.probability.map(|_| random_seed)),
            times,
            skip: input.skip.unwrap_or(0),
            remaining: times,
            fired: 0,
            created_at: now,
        };
        fault.check_error(&mut problems);
        fault.check_seconds(&mut problems);
        fault.check_target(routes, &mut problems);
        if fault.seed.is_some() && fault.probability.is_none() && !problems.has("probability") {
            problems.add("seed", "A seed goes with a probability. Send both, or neither.");
        }
        problems.into_result()?;
        Ok(fault)
    }

    fn check_error(&self, problems: &mut Problems) {
        match (self.kind, self.status) {
            (ErrorBefore | ErrorAfter, Some(500 | 502..=504)) => {}
            (ErrorBefore, Some(401 | 403 | 409 | 422 | 429)) => {}
            (ErrorBefore, _) => problems.add("status", "Send 401, 403, 409, 422, 429, 500, 502, 503 or 504."),
            (ErrorAfter, _) => problems.add("status", "Send 500, 502, 503 or 504."),
            _ => {
                let sent =
                    [("status", self.status.is_some()), ("code", self.code.is_some()), ("html", self.html)];
                for (field, _) in sent.into_iter().filter(|(_, is_sent)| *is_sent) {
                    problems.add(field, "Only error_before and error_after take this. Leave it out.");
                }
            }
        }
        if self.html && self.code.is_some() && !problems.has("code") {
            problems.add("code", "A page of HTML has no code. Leave out one of the two.");
        }
    }

    fn check_seconds(&self, problems: &mut Problems) {
        let problem = match (self.kind, self.seconds) {
            _ if problems.has("seconds") || problems.has("status") => return,
            (DelayResponse | Hold, None) => "Send how many seconds to wait.",
            (DropRequest | DropResponse | CutResponse, Some(_)) => {
                "The connection is closed at once. Leave this out."
            }
            (ErrorBefore | ErrorAfter, Some(_)) if self.retry_after().is_none() => {
                "Only a 409, 429 or 503 has a Retry-After. Leave this out."
            }
            (ErrorBefore | ErrorAfter, Some(seconds)) if seconds.fract() != 0.0 => {
                "Retry-After counts whole seconds. Send a whole number."
            }
            _ => return,
        };
        problems.add("seconds", problem);
    }

    fn check_target(&self, routes: &[Route], problems: &mut Problems) {
        let fits = |wanted: &str, segment: &str| match wanted {
            "*" => true,
            _ if segment.starts_with('{') => Uuid::try_parse(wanted).is_ok(),
            _ => wanted == segment,
        };
        let on_path: Vec<_> = routes.iter().filter(|route| self.path_fits(route.pattern, fits)).collect();
        let reached: Vec<_> = on_path.iter().filter(|route| self.method_fits(route.method)).collect();
        if on_path.is_empty() {
            let message =
                "This matches no route. Send a whole path, such as /platform/v1/campaigns/*/publish.";
            problems.add("path", message);
        } else if reached.is_empty() {
            let is_known = routes.iter().any(|route| self.method_fits(route.method));
            let field = if is_known { "path" } else { "method" };
            problems.add(field, "No route has this method and path. Change one, or leave it out.");
        } else if self.each_change && !reached.iter().any(|route| route.is_change) {
            problems.add("each_change", "This method and path match only reads. Leave this out.");
        }
    }
}
