use super::route;
use crate::actions::devices as actions;
use crate::api::operation::Operation;
use crate::api::query::paging_parameters;
use crate::api::reply::{Data, WithStatus};
use crate::api::request::Call;
use crate::domain::device::Device;
use crate::domain::device::approval::TestDeviceCode;
use crate::domain::error::Result;
use crate::domain::page::Page;
use crate::idempotency::Transaction;
use crate::json::input;
use crate::store::devices;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/devices")
            .named("listDevices", "List devices")
            .query(paging_parameters())
            .reads(list),
        route("POST /workspaces/{workspace_id}/devices/{device_id}/approve")
            .named("approveDevice", "Approve a pending device")
            .changes(approve),
        route("POST /workspaces/{workspace_id}/test-device-codes")
            .named("createTestDeviceCode", "Make a code with which a device approves itself")
            .described("It works once, within a day.")
            .changes(add_code),
    ]
}

async fn list(call: &Call) -> Result<Page<Device>> {
    let paging = call.query()?.paging()?;
    call.read(async |db| devices::list(db, call.workspace_id(), paging).await).await
}

async fn approve(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<Device>> {
    let id = call.id("device")?;
    input::expect_no_fields(call.object()?)?;
    Ok(Data { data: actions::approve(tx, id).await? })
}

async fn add_code(tx: &mut Transaction<'_>, call: &Call) -> Result<WithStatus<201, Data<TestDeviceCode>>> {
    input::expect_no_fields(call.object()?)?;
    Ok(WithStatus(Data { data: actions::add_code(tx).await? }))
}
