use std::rc::Rc;

use serde::Serialize;
use utoipa::ToSchema;

use super::conditional::Conditional;
use super::route;
use crate::actions::devices as actions;
use crate::api::arguments::Signer;
use crate::api::operation::Operation;
use crate::api::reply::{Data, NoContent};
use crate::api::request::Call;
use crate::domain::device::Device;
use crate::domain::device::approval::TestDeviceInput;
use crate::domain::device::attributes::{Attributes, SegmentsInput};
use crate::domain::device::config::{Config, WorkspaceConfig};
use crate::domain::error::Result;
use crate::idempotency::Transaction;
use crate::json::input::Body;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /config").named("getDeviceConfig", "Get the SDK's settings").answers(config),
        route("PUT /device").named("describeDevice", "Change the attributes that are sent").changes(describe),
        route("DELETE /device")
            .named("eraseDevice", "Erase the device")
            .described("Its events, answers, stored responses and log entries go with it. A second time it is a 404.")
            .ignoring_keys()
            .changes(erase),
        route("PUT /device/segments")
            .named("setDeviceSegments", "Replace the device's segments")
            .changes(set_segments),
        route("POST /test-device")
            .named("redeemTestDeviceCode", "Approve the device with a code")
            .changes(redeem),
    ]
}

async fn config(call: Rc<Call>, Signer(device): Signer) -> Result<Conditional<Data<Config>>> {
    Ok(Conditional::new(&call, Data { data: Config::new(call.workspace(), &device) }))
}

async fn describe(
    tx: &mut Transaction<'_>,
    Signer(device): Signer,
    body: Body<Attributes>,
) -> Result<Data<Device>> {
    Ok(Data { data: actions::describe(tx, device.id, body).await? })
}

async fn erase(tx: &mut Transaction<'_>, Signer(device): Signer) -> Result<NoContent> {
    actions::erase(tx, device.id).await.map(|()| NoContent)
}

async fn set_segments(
    tx: &mut Transaction<'_>,
    Signer(device): Signer,
    body: Body<SegmentsInput>,
) -> Result<Data<Device>> {
    Ok(Data { data: actions::set_segments(tx, device.id, body).await? })
}

#[derive(Serialize, ToSchema)]
struct RedeemedCode {
    workspace: WorkspaceConfig,
}

async fn redeem(
    tx: &mut Transaction<'_>,
    Signer(device): Signer,
    body: Body<TestDeviceInput>,
) -> Result<Data<RedeemedCode>> {
    let device = actions::approve_by_code(tx, device.id, body).await?;
    Ok(Data { data: RedeemedCode { workspace: WorkspaceConfig::new(tx.workspace, &device) } })
}
