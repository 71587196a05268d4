use serde::Serialize;
use utoipa::ToSchema;

use super::conditional::Conditional;
use super::{object, route};
use crate::actions::devices as actions;
use crate::api::operation::Operation;
use crate::api::reply::{Data, NoContent};
use crate::api::request::Call;
use crate::domain::device::Device;
use crate::domain::device::approval::TestDeviceInput;
use crate::domain::device::attributes::{Attributes, SegmentsInput};
use crate::domain::device::config::{Config, WorkspaceConfig};
use crate::domain::error::Result;
use crate::idempotency::Transaction;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /config").named("getDeviceConfig", "Get the SDK's settings").reads(config),
        route("PUT /device")
            .named("describeDevice", "Change the attributes that are sent")
            .body::<Attributes>()
            .changes(describe),
        route("DELETE /device")
            .named("eraseDevice", "Erase the device")
            .described("Its events, answers, stored responses and log entries go with it.")
            .ignoring_keys()
            .changes(async |tx, call| actions::erase(tx, call.device()?.id).await.map(|()| NoContent)),
        route("PUT /device/segments")
            .named("setDeviceSegments", "Replace the device's segments")
            .body::<SegmentsInput>()
            .changes(set_segments),
        route("POST /test-device")
            .named("redeemTestDeviceCode", "Approve the device with a code")
            .body::<TestDeviceInput>()
            .changes(redeem),
    ]
}

async fn config(call: &Call) -> Result<Conditional<Data<Config>>> {
    Ok(Conditional::new(call, Data { data: Config::new(call.workspace(), call.device()?) }))
}

async fn describe(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<Device>> {
    Ok(Data { data: actions::describe(tx, call.device()?.id, object(call)?).await? })
}

async fn set_segments(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<Device>> {
    Ok(Data { data: actions::set_segments(tx, call.device()?.id, object(call)?).await? })
}

#[derive(Serialize, ToSchema)]
struct RedeemedCode {
    workspace: WorkspaceConfig,
}

async fn redeem(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<RedeemedCode>> {
    let device = actions::approve_by_code(tx, call.device()?.id, object(call)?).await?;
    Ok(Data { data: RedeemedCode { workspace: WorkspaceConfig::new(call.workspace(), &device) } })
}
