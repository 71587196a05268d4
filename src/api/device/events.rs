use serde::Serialize;
use utoipa::ToSchema;

use super::route;
use crate::actions::device_events;
use crate::api::operation::Operation;
use crate::api::reply::{Data, WithStatus};
use crate::api::request::Call;
use crate::domain::device::event::{EventInput, EventResult};
use crate::domain::error::Result;
use crate::idempotency::Transaction;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /events")
            .named("reportEvents", "Report a batch of events")
            .described("One bad event never fails the batch: it is `rejected`, with its errors.")
            .body::<EventBatch>()
            .changes(record),
    ]
}

#[derive(ToSchema)]
#[schema(example = json!({"events": [{
    "id": "b7e4c2a9-1f36-4d85-9c0e-5a8d3f6b2e17", "type": "custom", "occurred_at": "2030-06-01T09:00:00Z",
    "data": {"name": "basket.viewed", "properties": {"items": 3}}
}]}))]
#[expect(dead_code, reason = "only describes what `read_batch` accepts")]
struct EventBatch {
    #[schema(max_items = 100)]
    events: Vec<EventInput>,
}

#[derive(Serialize, ToSchema)]
struct EventResults {
    /// In the order of the batch.
    results: Vec<EventResult>,
}

async fn record(tx: &mut Transaction<'_>, call: &Call) -> Result<WithStatus<202, Data<EventResults>>> {
    let results = device_events::record(tx, call.device()?.id, &call.body.json_text()).await?;
    Ok(WithStatus(Data { data: EventResults { results } }))
}
