use std::rc::Rc;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::route;
use crate::actions::workspaces as actions;
use crate::api::operation::Operation;
use crate::api::reply::Data;
use crate::api::request::Call;
use crate::clock::real_now;
use crate::domain::error::Result;
use crate::domain::workspace::{Clock, ClockMove};
use crate::idempotency::Transaction;
use crate::json::input::Body;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/clock")
            .named("getClock", "Read a workspace's clock")
            .answers(async |call: Rc<Call>| Ok(reading(call.workspace().clock))),
        route("POST /workspaces/{workspace_id}/clock")
            .named("moveClock", "Move a workspace's clock forward")
            .described("It keeps ticking. A move of a minute or more refills the rate limits.")
            .changes(advance),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(as = Clock, example = json!({"now": "2030-06-02T09:00:01Z", "offset_seconds": 86401}))]
struct Reading {
    now: DateTime<Utc>,
    /// How far it is ahead of real time, to the nearest second.
    offset_seconds: i64,
}

fn reading(clock: Clock) -> Data<Reading> {
    Data { data: Reading { now: clock.now(), offset_seconds: (clock.0 as f64 / 1e6).round() as i64 } }
}

async fn advance(tx: &mut Transaction<'_>, body: Body<ClockMove>) -> Result<Data<Reading>> {
    Ok(reading(actions::update(tx, |workspace| workspace.move_clock(body, real_now())).await?.clock))
}
