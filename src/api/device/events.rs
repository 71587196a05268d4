use std::rc::Rc;

use bytes::Bytes;
use utoipa::ToSchema;

use super::route;
use crate::actions::{device_events, devices};
use crate::api::arguments::{Argument, Signer};
use crate::api::docs::{BodyDoc, Docs};
use crate::api::operation::Operation;
use crate::api::reply::{Data, WithStatus};
use crate::api::request::Call;
use crate::domain::device::event::{self, EventInput, EventResults};
use crate::domain::error::Result;
use crate::idempotency::Transaction;
use crate::json::input::Object;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /events")
            .named("reportEvents", "Report a batch of events")
            .described("One bad event never fails the batch: it is `rejected`, with its errors.")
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

/// Left as text, so that an event that cannot be parsed spoils no other.
struct Batch(Bytes);

impl Argument<Call> for Batch {
    fn declare(docs: &mut Docs) {
        docs.body = Some(BodyDoc::of::<EventBatch>());
    }

    async fn read(call: &Rc<Call>) -> Result<Self> {
        Ok(Self(call.body.json_text()))
    }
}

async fn record(
    tx: &mut Transaction<'_>,
    Signer(device): Signer,
    Batch(text): Batch,
) -> Result<WithStatus<202, Data<EventResults>>> {
    let batch = event::read_batch(&text, Object::new)?;
    let device = devices::lock_signer(tx, device.id).await?;
    Ok(WithStatus(Data { data: device_events::record(tx, &device, batch).await? }))
}
